"""Makes each system what its edit asks for. Of a stored system, as much is kept as the edit allows."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from atlas import ehex
from atlas.diagnostics import NOWHERE
from atlas.generate.edits import edited, given_row, lists_every_world, named, open_part, settings_of, without_places
from atlas.generate.grafting import Graft, graft
from atlas.generate.relabelling import bodies_relabelled, relabelled, with_row
from atlas.generate.system import grow
from atlas.model.frozen import Origin
from atlas.model.given import Given, GivenBody, Request
from atlas.model.system import System
from atlas.work.runner import Runner

GROW_MS = 1.3


class Revision(NamedTuple):
    origin: Origin
    edit: Given


def revise(revisions: Iterable[Revision], runner: Runner, sector_name: str) -> list[System]:
    steps = [(revision, next_step(revision)) for revision in revisions]
    requests = [step for _, step in steps if isinstance(step, Request)]
    made = {
        Request: iter(runner.map(grow, requests, each_ms=GROW_MS, label=f"Surveying {sector_name}")),
        Graft: iter(runner.map(graft, [step for _, step in steps if isinstance(step, Graft)], each_ms=2 * GROW_MS)),
    }
    return [_marked(step if isinstance(step, System) else next(made[type(step)]), each) for each, step in steps]


def next_step(revision: Revision) -> System | Request | Graft:
    """The system, if a stored one will serve; or else what makes it."""
    origin, edit = revision
    step = _from_store(origin, edit)
    if isinstance(step, System) or (public := open_part(edit)) == edit:
        return step
    # Players must see the same with a secret as without it.
    secrets = [table for table in edit.bodies if table not in public.bodies]
    step = _from_store(origin, public)
    if isinstance(step, Request):
        whole = replace(step.given, bodies=edit.bodies)
        names = {table.name for table in secrets if table == GivenBody(name=table.name, hidden=True, place=table.place)}
        # The rules put secrets on top, but know no rolled body by name, and would take a file's W for the referee's.
        if not (lists_every_world(whole) or (names and any(body.name in names for body in grow(step).bodies))):
            return replace(step, given=whole)
        step = grow(step)
    return _graft_onto(step, secrets, revision)


def _graft_onto(system: System, secrets: list[GivenBody], revision: Revision) -> Graft:
    """A table that picks out one of the system's bodies hides it. The others are new."""
    new = []
    for table in secrets:
        if changed := bodies_relabelled(system, (replace(table, place=NOWHERE),), ()):
            system = changed
        else:
            new.append(table)
    request = _regrowing(revision.origin, system, Given(hex=system.hex))
    planets = tuple(table for table in revision.edit.bodies if table.name and table not in new)  # for moon_of
    return Graft(system, replace(request, given=replace(request.given, bodies=planets)), tuple(new))


def _from_store(origin: Origin, edit: Given) -> System | Request:
    plain = without_places(edit) if origin.versions else edit
    if exact := next((version for version in origin.versions if version.edit == plain), None):
        return exact.system
    near = [version for version in reversed(origin.versions) if _builds_on(plain, version.edit)]
    for version in near:
        if system := relabelled(version, plain):
            return with_row(system, edited(replace(origin.request, given=given_row(version.system)), edit).given)
    return _regrowing(origin, near[0].system, edit) if near else named(edited(origin.request, edit))


def _regrowing(origin: Origin, system: System, edit: Given) -> Request:
    row = given_row(system)
    request = edited(replace(origin.request, given=row, rules=row.rules or origin.request.rules), edit)
    if request.imported:
        return request
    # Remarks that were rolled, such as Co, are not the referee's: they must not hold a changed world in its orbit.
    return replace(request, given=replace(request.given, remarks=edit.remarks))


def _builds_on(edit: Given, earlier: Given) -> bool:
    """Whether the edit sets all that the earlier one did, so that nothing has to be taken back."""
    digits = zip(edit.uwp + edit.pbg, earlier.uwp + earlier.pbg, strict=True)
    return (
        edit.reroll == earlier.reroll
        and earlier.hidden_bases in (None, edit.hidden_bases)
        and settings_of(edit).keys() >= settings_of(earlier).keys()
        and all(now != ehex.UNKNOWN or was == ehex.UNKNOWN for now, was in digits)
    )


def _marked(system: System, revision: Revision) -> System:
    """Says whether an imported row's name is ours."""
    request, versions = revision.origin.request, revision.origin.versions
    was_blank = not request.given.name or (versions and "name" in versions[0].system.rolled)
    ours = bool(request.imported and was_blank and system.name and not revision.edit.name)
    if ours == ("name" in system.rolled):
        return system
    return replace(system, rolled=("name", *system.rolled) if ours else tuple(r for r in system.rolled if r != "name"))
