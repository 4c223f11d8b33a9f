"""Applies an edit to a mainworld's people and port, and leaves every body where it was and named as it was."""

from msgspec import Struct
from msgspec.structs import replace

from atlas import ehex
from atlas.diagnostics import AtlasError
from atlas.generate.edits.in_place import with_bodies, with_row
from atlas.generate.system.generate_system import generate_system
from atlas.model.codes.uwp import UNKNOWN_UWP, parse_uwp
from atlas.model.inputs.given import GivenSystem, SystemRequest
from atlas.model.system import Body, Fact, System
from atlas.rules import rule_waivers
from atlas.rules.planets import climate, habitats
from atlas.rules.trade_codes import CLIMATE_OFFSETS, CONDITIONS, PLACEMENT_CODES, TEMPERATE_CODES

_PHYSICAL = slice(1, 4)  # of a UWP: size, atmosphere and hydrographics
_HABITAT_FACTS = ("habitat_volume_vt", "habitat_capacity")


class SocietyJob(Struct, frozen=True):
    """Holds an edit to a world's people, which moves no body.

    `edited` gives the new row. The bodies come from `stored`, or else from growing `unedited`.
    """

    edited: SystemRequest
    stored: System | None = None
    unedited: SystemRequest | None = None


def without_society(edit: GivenSystem) -> GivenSystem:
    """Returns the edit without its UWP, and without the other fields that limit the rolls for people and port."""
    return replace(edit, uwp=UNKNOWN_UWP, pbg=ehex.UNKNOWN + edit.pbg[1:], bases=None, ex=None)


def is_same_world(uwp: str, system: System) -> bool:
    """Returns whether the physical digits that a UWP gives are those of the system's mainworld."""
    return bool(system.mainworld) and _agrees(uwp[_PHYSICAL], system.uwp[_PHYSICAL])


def with_society_of(edit: GivenSystem, earlier: GivenSystem, system: System) -> GivenSystem:
    """Returns the edit with the UWP and PBG of the earlier one that made `system`, where nothing physical differs."""
    uwp = earlier.uwp if is_same_world(edit.uwp, system) else edit.uwp
    is_same_count = edit.pbg[1:] == earlier.pbg[1:] or _agrees(edit.pbg[1:], system.pbg[1:])
    return replace(edit, uwp=uwp, pbg=earlier.pbg if is_same_count else edit.pbg)


def with_digits_restored(edit: GivenSystem, earlier: GivenSystem, unedited: System) -> GivenSystem:
    """Returns the edit with the unedited value of each social digit that the earlier edit gave and this does not."""
    digits = [
        first if now == ehex.UNKNOWN != was else now
        for now, was, first in zip(edit.uwp, earlier.uwp, unedited.uwp, strict=True)
    ]
    digits[_PHYSICAL] = edit.uwp[_PHYSICAL]
    return replace(edit, uwp="".join(digits))


def apply_society(job: SocietyJob) -> System:
    edited = generate_system(job.edited)
    if job.stored:
        return resettled(job.stored, edited, job.edited.given)
    try:
        before = generate_system(job.unedited or job.edited)
    except AtlasError:  # a typed body needs the typed digits
        return edited
    if not is_same_world(edited.uwp, before) or _layout(before) == _layout(edited) or _needs_moving(before, edited):
        return edited
    return resettled(before, edited, job.edited.given)


def _agrees(given: str, digits: str) -> bool:
    return all(each in (ehex.UNKNOWN, digit) for each, digit in zip(given, digits, strict=True))


def _layout(system: System) -> list[object]:
    bodies = [(body.name, body.au, body.diameter_km) for body in system.bodies if not body.hidden]
    return [system.stellar, *bodies]


def _is_temperate(system: System) -> bool:
    return not set(TEMPERATE_CODES).isdisjoint(system.shown_remarks)


def _needs_moving(before: System, edited: System) -> bool:
    """Returns whether the world has become a farming or rich one, in a place too hot or cold for that."""
    least_k, most_k = climate.TEMPERATE_K
    was_k, now_k = ((each.mainworld and each.mainworld.temperature_k) or 0 for each in (before, edited))
    is_new = _is_temperate(edited) and not _is_temperate(before)
    return is_new and least_k <= now_k <= most_k and not least_k <= was_k <= most_k


def resettled(system: System, edited: System, given: GivenSystem, *, shrink_others: bool = True) -> System:
    """Returns the system with the edited row. Worlds that would outnumber the mainworld shrink, unless typed."""
    main, most = edited.mainworld, edited.profile.population or 0
    typed = {parse_uwp(table.uwp).population for table in given.bodies if table.uwp}

    replaced = ("highport", "zone_reason") if edited.zone_reason else ("highport",)

    def change(body: Body) -> Body:
        if body.mainworld and main:
            remarks = _with_placement(main.remarks, body.remarks)
            kept = (fact for fact in body.facts if fact.key not in replaced)
            facts = (*kept, *(fact for fact in main.facts if fact.key in replaced))
            return _with_people(replace(body, remarks=remarks, facts=facts), edited.uwp, edited.population or 0)
        population = body.profile.population or 0
        is_too_many = shrink_others and population > most and population not in typed
        return _shrunk(body, max(most - 1, 0)) if is_too_many else body

    row = replace(edited, remarks=_with_placement(edited.remarks, system.remarks))
    changed = with_bodies(with_row(replace(system, uwp=edited.uwp, pbg=edited.pbg[0] + system.pbg[1:]), row), change)
    return replace(changed, exceptions=_exceptions(changed, _needs_moving(system, edited)))


def _with_placement(remarks: tuple[str, ...], earlier: tuple[str, ...]) -> tuple[str, ...]:
    """Returns the remarks with the climate and orbit codes of the earlier ones, which follow the trade codes."""
    placement = [code for code in earlier if code in PLACEMENT_CODES]
    if PLACEMENT_CODES.intersection(remarks) == set(placement):
        return remarks
    others = (code for code in remarks if code not in PLACEMENT_CODES and code not in CONDITIONS)
    return (*(code for code in remarks if code in CONDITIONS), *placement, *others)


def _shrunk(body: Body, population: int) -> Body:
    uwp = body.uwp or UNKNOWN_UWP
    if population:
        return _with_people(body, uwp[:4] + ehex.digit(population) + uwp[5:], 10**population)
    remarks = tuple(code for code in body.remarks if code in PLACEMENT_CODES)
    return _with_people(replace(body, remarks=remarks), f"Y{uwp[_PHYSICAL]}000-0", 0)


def _with_people(body: Body, uwp: str, people: int) -> Body:
    """Returns the body with another UWP, and with habitats to suit if it needs them."""
    profile = parse_uwp(uwp)
    facts = [fact for fact in body.facts if fact.key not in _HABITAT_FACTS]
    if profile.population and habitats.needs_habitats(profile):
        facts += map(Fact, _HABITAT_FACTS, map(float, habitats.habitats_for(people, profile.tech or 0)))
    return replace(body, uwp=uwp, facts=tuple(facts))


def _exceptions(system: System, too_hot_or_cold: bool) -> tuple[str, ...]:
    main, found = system.mainworld, set(system.exceptions) - {rule_waivers.OUTNUMBERED}
    if any(
        (body.profile.population or 0) > (system.profile.population or 0) for body in system.bodies if not body.hidden
    ):
        found.add(rule_waivers.OUTNUMBERED)
    if not _is_temperate(system):
        found.discard(rule_waivers.NOT_TEMPERATE)
    elif too_hot_or_cold and main and CLIMATE_OFFSETS.keys().isdisjoint(main.remarks):
        found.add(rule_waivers.NOT_TEMPERATE)
    return tuple(each for each in dict.fromkeys((*rule_waivers.EXPLANATIONS, *system.exceptions)) if each in found)
