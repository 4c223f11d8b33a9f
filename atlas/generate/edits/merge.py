"""Lays an edit over what is already given. What the edit leaves open stays as it was."""

from itertools import zip_longest
from typing import Any

from msgspec.structs import replace

from atlas import ehex
from atlas.diagnostics import NO_LOCATION
from atlas.generate.edits.derived_fields import update_derived_fields
from atlas.generate.row_fields import is_anomaly, overlay
from atlas.model.inputs.given import GivenStar, GivenSystem, SystemRequest
from atlas.model.system import System
from atlas.rules.names.generator import system_name
from atlas.rules.rulesets import NAMES, mainworld_rules

_NOTHING = GivenSystem(hex="")
_NO_STAR = GivenStar()
# Edits to these leave the stars and bodies where they are.
SMALL_FIELDS = (
    *("name", "bases", "hidden_bases", "remarks", "zone", "zone_letter", "allegiance"),
    *("ix", "ex", "cx", "nobility", "ru"),
)


def settings_of(edit: GivenSystem) -> dict[str, Any]:
    """Returns the fields that an edit sets."""
    fields = (field for field in edit.__struct_fields__ if field not in ("hex", "place"))
    return {field: getattr(edit, field) for field in fields if getattr(edit, field) != getattr(_NOTHING, field)}


def sets_only_visibility(edit: GivenSystem) -> bool:
    """Returns whether the edit says who may see the hex and nothing else, which puts no system in an empty one."""
    return settings_of(edit).keys() == {"visibility"}


def merge_edit(request: SystemRequest, edit: GivenSystem) -> SystemRequest:
    if edit == GivenSystem(hex=edit.hex):
        return request
    row, changes = request.given, settings_of(edit)
    changes |= {"uwp": overlay(edit.uwp, row.uwp), "pbg": overlay(edit.pbg, row.pbg), "place": edit.place}
    if edit.zone:
        changes["zone_letter"] = edit.zone_letter
    if edit.stars:
        changes["stars"], changes["stellar"] = _stars(row, edit)
    rules = edit.rules or request.rules
    given = update_derived_fields(row, replace(row, **changes), edit, mainworld_rules(rules))
    return replace(request, given=given, rules=rules)


def with_rolled_name(request: SystemRequest) -> SystemRequest:
    """Returns the request with a rolled name, unless it has one or is to stay unsurveyed."""
    given = request.given
    if given.name:
        return request
    unsurveyed = request.keep_unknown or is_anomaly(given)
    name = "" if unsurveyed else system_name(request.seed, given.hex, request.naming, given.reroll)
    return replace(request, given=replace(given, name=name))


def given_row(system: System) -> GivenSystem:
    """Returns a whole system as a sector file would give it. Hidden bodies are not counted, as they come on top."""
    hidden = [body.kind for body in system.bodies if body.hidden and body.counted]
    counts = zip(system.counts, (0, hidden.count("belt"), hidden.count("gas_giant")), strict=True)
    return GivenSystem(
        hex=system.hex,
        uwp=system.uwp,
        pbg="".join(ehex.UNKNOWN if count is None else ehex.digit(max(0, count - less)) for count, less in counts),
        worlds=system.worlds and system.worlds - len(hidden),
        stellar=system.stellar or None,
        stars=tuple(GivenStar(spectral=star.spectral, name=star.name) for star in system.stars),
        rules=system.rules if system.rules in NAMES else None,
        **{field: getattr(system, field) for field in SMALL_FIELDS},
    )


def without_row_changes(edit: GivenSystem) -> GivenSystem:
    """Returns the edit without its small changes."""
    return GivenSystem(
        hex=edit.hex, **{field: value for field, value in settings_of(edit).items() if field not in SMALL_FIELDS}
    )


def without_hidden_bodies(edit: GivenSystem) -> GivenSystem:
    """Returns the edit without the hidden bodies that come on top. None does if every one of the worlds is typed."""
    if lists_every_world(edit):
        return edit
    hidden = {body.name.casefold() for body in edit.bodies if body.hidden and body.name}
    bodies = (body for body in edit.bodies if not body.hidden and (body.moon_of or "").casefold() not in hidden)
    return replace(edit, bodies=tuple(bodies))


def lists_every_world(given: GivenSystem) -> bool:
    others = (body for body in given.bodies if not (body.moon_of or body.mainworld))
    return given.worlds == 1 + sum(body.hidden or not body.name or body.name != given.name for body in others)


def without_source_locations(given: GivenSystem) -> GivenSystem:
    """Returns the edit without its line numbers, so that moving an edit to another line leaves it the same edit."""
    stars = tuple(replace(star, place=NO_LOCATION) for star in given.stars)
    bodies = tuple(replace(body, place=NO_LOCATION) for body in given.bodies)
    return replace(given, stars=stars, bodies=bodies, place=NO_LOCATION)


def _stars(row: GivenSystem, edit: GivenSystem) -> tuple[tuple[GivenStar, ...], str | None]:
    """Returns the stars after an edit.

    Stars that all have a class replace the old ones. Otherwise each changes the one in its place.
    """
    if edit.stellar:
        return edit.stars, edit.stellar
    stars = tuple(
        replace(new, spectral=new.spectral or old.spectral, name=new.name or old.name)
        for old, new in zip_longest(row.stars, edit.stars, fillvalue=_NO_STAR)
    )
    classes = [star.spectral or "" for star in stars]
    if classes == [star.spectral for star in row.stars]:
        return stars, row.stellar
    return stars, " ".join(classes) if all(classes) else None
