"""Makes a sector's survey from its plan: the baseline, and the referee's edits on top."""

from collections.abc import Collection, Iterator, Mapping

from msgspec.structs import replace

from atlas.diagnostics import Report
from atlas.generate.baseline import HexSettings, make_baseline
from atlas.generate.edits.apply import SystemEdit, apply_edits, next_step
from atlas.generate.edits.body_names import with_names_matched
from atlas.generate.edits.merge import sets_only_visibility
from atlas.generate.edits.society import SocietyJob
from atlas.generate.extent import check_extent, cut_to_extent
from atlas.generate.polities.apply import (
    check_polities,
    holders,
    new_allegiances,
    non_aligned_code,
    with_polities,
    without_replaced_polities,
)
from atlas.generate.setting_warnings import check_settings
from atlas.hexes import SUBSECTORS, Hex
from atlas.jobs.runner import Runner
from atlas.model.inputs.campaign import SectorPlan
from atlas.model.inputs.given import GivenSystem, Naming, SystemRequest
from atlas.model.sector import RouteSettings, Sector
from atlas.model.stored.frozen import Baseline, SystemSource
from atlas.model.system import System, Visibility
from atlas.rules.names.generator import clashes


def survey_sector(plan: SectorPlan, runner: Runner, report: Report, only: Collection[str] | None = None) -> Sector:
    """Returns a sector's survey.

    With `only`, those hexes alone are grown. The others are bare rows, enough to find one by its name.
    """
    baseline = make_baseline(plan, runner)
    plan, letters = without_replaced_polities(plan, baseline), plan.extent or baseline.sector.letters
    system_edits = plan_edits(plan, baseline, report)
    wanted = {
        code: system_edit
        for code, system_edit in system_edits.items()
        if (only is None or code in only) and Hex.parse(code).subsector in letters
    }
    grown = dict(zip(wanted, apply_edits(wanted.values(), runner, plan.name), strict=True))
    systems = [grown.get(code) or _bare(system_edit) for code, system_edit in system_edits.items()]
    sector = _assembled(plan, baseline, systems)
    check_polities(baseline.sector, sector, plan.polities, report)
    check_settings(plan, baseline, report)
    check_extent(plan, letters, report)
    return cut_to_extent(sector, letters)


def request_for(plan: SectorPlan, runner: Runner, code: str) -> SystemRequest | None:
    """Returns the request that generates one hex's system. None if it is stored, so that no dice are thrown for it."""
    step = next_step(plan_edits(plan, make_baseline(plan, runner))[code])
    if isinstance(step, SocietyJob):
        return None if step.stored else step.edited
    return step if isinstance(step, SystemRequest) else None


def plan_edits(plan: SectorPlan, baseline: Baseline, report: Report | None = None) -> dict[str, SystemEdit]:
    """Returns each system's source and the referee's changes to it, in hex order."""
    plan = without_replaced_polities(plan, baseline)
    edits = {edit.hex: edit for edit in plan.edits}
    origins = baseline.origins | dict(_added(plan, baseline))
    held = {code: origin.request.given.allegiance for code, origin in origins.items()}
    owners = new_allegiances(baseline.sector, plan.polities, held, _non_aligned(baseline))
    system_edits = {}
    for code, origin in sorted(origins.items()):
        edit = edits.get(code) or GivenSystem(hex=code)
        if edit.allegiance is None and code in owners:
            edit = replace(edit, allegiance=owners[code])
        if not edit.empty:
            name = edit.name or next((body.name for body in edit.bodies if body.mainworld), None)
            # Who may see a system is no part of what it is, so revealing one never grows it again.
            system_edit = SystemEdit(origin, replace(edit, name=name, visibility=None, present=False))
            system_edits[code] = with_names_matched(system_edit, report or Report()) if edit.bodies else system_edit
    return system_edits


def _added(plan: SectorPlan, baseline: Baseline) -> Iterator[tuple[str, SystemSource]]:
    """Yields the systems that edits put in empty hexes. Each belongs to whoever's border it is inside."""
    frozen = plan.frozen.added if plan.frozen else {}
    adding = (edit for edit in plan.edits if edit.hex in frozen or not sets_only_visibility(edit))
    codes = [edit.hex for edit in adding if edit.hex not in baseline.origins]
    if not codes:
        return
    hex_settings = HexSettings(plan, baseline.sector, baseline.styles)
    held, free = holders(baseline.sector), _non_aligned(baseline)
    given = [origin.request for origin in baseline.origins.values()]
    avoid = clashes(baseline.seed, [name for each in given for name in (each.given.name, *each.naming.words) if name])
    for code in codes:
        allegiance = held.get(at := Hex.parse(code), free)
        naming = Naming(hex_settings.naming(at, allegiance).style, avoid=avoid.get(code, ()))
        row = GivenSystem(hex=code, allegiance=allegiance)
        request = SystemRequest(given=row, seed=baseline.seed, rules=hex_settings.rules(at), naming=naming)
        yield code, frozen.get(code) or SystemSource(request)


def _non_aligned(baseline: Baseline) -> str:
    return non_aligned_code(origin.request.given.allegiance for origin in baseline.origins.values())


def _bare(system_edit: SystemEdit) -> System:
    step = next_step(system_edit)
    if isinstance(step, SocietyJob):
        step = step.edited
    if not isinstance(step, SystemRequest):
        return (step if isinstance(step, System) else step.system).row()
    return System(hex=step.given.hex, name=step.given.name or "", allegiance=step.given.allegiance or "")


def _assembled(plan: SectorPlan, baseline: Baseline, systems: list[System]) -> Sector:
    chosen = {edit.hex: edit.visibility for edit in plan.edits if edit.visibility}
    with_visibility = tuple(replace(system, visibility=_visibility(plan, chosen, system)) for system in systems)
    sector = with_polities(replace(baseline.sector, systems=with_visibility), plan.polities, plan.edits)
    emptied = {Hex.parse(edit.hex) for edit in plan.edits if edit.empty and edit.hex in baseline.origins}
    routes = (route for route in sector.routes if route.start not in emptied and route.end not in emptied)
    names = sector.subsectors | {letter: each.name for letter, each in plan.subsectors.items() if each.name}
    return replace(
        sector,
        name=plan.name,
        slug=plan.slug,
        position=plan.position,
        credits=" ".join(dict.fromkeys(filter(None, (plan.credits, sector.credits)))),
        subsectors=dict(sorted(names.items())),
        routes=(*routes, *plan.routes),
        labels=(*sector.labels, *plan.labels),
        traffic=_route_settings(plan.traffic, sector.traffic),
        subsector_visibility=_subsector_visibility(plan, sector.subsector_visibility),
    )


def _subsector_visibility(plan: SectorPlan, supplied: Mapping[str, Visibility]) -> dict[str, Visibility]:
    """Returns the visibility of each subsector that is not known.

    As with a system, what an imported survey kept secret stays so unless it is opened up by its own letter.
    """
    own = {letter: each.visibility for letter, each in plan.subsectors.items()}
    subsector_visibility = {letter: own.get(letter) or supplied.get(letter) or plan.visibility for letter in SUBSECTORS}
    return {letter: each for letter, each in subsector_visibility.items() if each != "known"}


def _route_settings(asked: RouteSettings, supplied: RouteSettings) -> RouteSettings:
    """Returns the settings for a sector's computed routes.

    An imported survey has settings of its own, and an import with routes needs no couriers.
    """
    return supplied if asked == RouteSettings() else replace(asked, couriers=asked.couriers and supplied.couriers)


def _visibility(plan: SectorPlan, chosen: Mapping[str, Visibility], system: System) -> Visibility:
    """Returns a system's visibility.

    What an imported survey kept secret stays so, unless the system itself is opened up.
    """
    if system.hex in chosen or system.visibility != "known":
        return chosen.get(system.hex, system.visibility)
    subsector = plan.subsectors.get(Hex.parse(system.hex).subsector)
    return (subsector and subsector.visibility) or plan.visibility
