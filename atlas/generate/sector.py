"""From a sector's plan to its survey: the baseline, and the referee's edits on top."""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from atlas.diagnostics import Report
from atlas.generate.baseline import Customs, make_baseline
from atlas.generate.politics import check_polities, claims, dissolved, holders, with_polities
from atlas.generate.revising import Revision, next_step, revise
from atlas.generate.settings import check_settings
from atlas.hexes import SUBSECTORS, Hex
from atlas.model.campaign import SectorPlan
from atlas.model.frozen import Baseline, Origin
from atlas.model.given import Given, Naming, Request
from atlas.model.sector import NON_ALIGNED, Polity, Sector, Traffic
from atlas.model.system import System, Visibility
from atlas.rules.names import clashes
from atlas.work.runner import Runner


def survey_sector(plan: SectorPlan, runner: Runner, report: Report, only: str | None = None) -> Sector:
    """With `only`, that hex alone is grown. The others are bare rows, enough to find one by its name."""
    baseline = make_baseline(plan, runner)
    revisions = plan_revisions(plan, baseline)
    wanted = {code: revision for code, revision in revisions.items() if only in (None, code)}
    grown = dict(zip(wanted, revise(wanted.values(), runner, plan.name), strict=True))
    systems = [grown.get(code) or _bare(revision) for code, revision in revisions.items()]
    sector = _assembled(plan, baseline, systems)
    check_polities(baseline.sector, sector, plan.polities, report)
    check_settings(plan, baseline, report)
    return sector


def request_for(plan: SectorPlan, runner: Runner, code: str) -> Request | None:
    """What grows the system in one hex. None if it is stored, so that no dice are thrown for it."""
    step = next_step(plan_revisions(plan, make_baseline(plan, runner))[code])
    return step if isinstance(step, Request) else None


def plan_revisions(plan: SectorPlan, baseline: Baseline) -> dict[str, Revision]:
    """For each hex that holds a system, in hex order, where it comes from and what the referee changes."""
    edits = {edit.hex: edit for edit in plan.edits}
    origins = baseline.origins | dict(_added(plan, baseline))
    claimed, gone = claims(baseline.sector, plan.polities), dissolved(plan.polities)
    free = _non_aligned(baseline) if gone else NON_ALIGNED
    revisions = {}
    for code, origin in sorted(origins.items()):
        edit = edits.get(code) or Given(hex=code)
        if plan.polities and edit.allegiance is None:
            old = origin.request.given.allegiance
            new = claimed.get(Hex.parse(code), free if old in gone else old)
            edit = replace(edit, allegiance=None if new == old else new)
        if not edit.empty:
            name = edit.name or next((body.name for body in edit.bodies if body.mainworld), None)
            # Who may see a system is no part of what it is, so revealing one never grows it again.
            revisions[code] = Revision(origin, replace(edit, name=name, visibility=None))
    return revisions


def _added(plan: SectorPlan, baseline: Baseline) -> Iterator[tuple[str, Origin]]:
    """The systems that edits put in empty hexes. Each belongs to whoever's border it is inside."""
    codes = [edit.hex for edit in plan.edits if edit.hex not in baseline.origins]
    if not codes:
        return
    customs = Customs(plan, baseline.sector, baseline.styles)
    held, free = holders(baseline.sector), _non_aligned(baseline)
    given = [origin.request for origin in baseline.origins.values()]
    avoid = clashes(baseline.seed, [name for each in given for name in (each.given.name, *each.naming.words) if name])
    frozen = plan.frozen.added if plan.frozen else {}
    for code in codes:
        allegiance = held.get(at := Hex.parse(code), free)
        naming = Naming(customs.naming(at, allegiance).style, avoid=avoid.get(code, ()))
        row = Given(hex=code, allegiance=allegiance)
        request = Request(given=row, seed=baseline.seed, rules=customs.rules(at), naming=naming)
        yield code, frozen.get(code) or Origin(request)


def _non_aligned(baseline: Baseline) -> str:
    """The code that this sector uses for worlds that belong to nobody."""
    codes = Counter(origin.request.given.allegiance or "" for origin in baseline.origins.values())
    free = (code for code, _ in codes.most_common() if code[:2] in ("", NON_ALIGNED))
    return next((code for code in free if not Polity(code=code, name=code).power), NON_ALIGNED)


def _bare(revision: Revision) -> System:
    step = next_step(revision)
    if not isinstance(step, Request):
        return (step if isinstance(step, System) else step.system).row()
    return System(hex=step.given.hex, name=step.given.name or "", allegiance=step.given.allegiance or "")


def _assembled(plan: SectorPlan, baseline: Baseline, systems: list[System]) -> Sector:
    chosen = {edit.hex: edit.visibility for edit in plan.edits if edit.visibility}
    veiled = tuple(replace(system, visibility=_visibility(plan, chosen, system)) for system in systems)
    sector = with_polities(replace(baseline.sector, systems=veiled), plan.polities, plan.edits)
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
        traffic=_traffic(plan.traffic, sector.traffic),
        veils=_veils(plan, sector.veils),
    )


def _veils(plan: SectorPlan, supplied: Mapping[str, Visibility]) -> dict[str, Visibility]:
    """As with a system, what an imported survey kept secret stays so unless it is opened up by its own letter."""
    own = {letter: each.visibility for letter, each in plan.subsectors.items()}
    veils = {letter: own.get(letter) or supplied.get(letter) or plan.visibility for letter in SUBSECTORS}
    return {letter: veil for letter, veil in veils.items() if veil != "known"}


def _traffic(asked: Traffic, supplied: Traffic) -> Traffic:
    """An imported survey has settings of its own, and an import with routes needs no couriers."""
    return supplied if asked == Traffic() else replace(asked, couriers=asked.couriers and supplied.couriers)


def _visibility(plan: SectorPlan, chosen: Mapping[str, Visibility], system: System) -> Visibility:
    """What an imported survey kept secret stays so, unless the system itself is opened up."""
    if system.hex in chosen or system.visibility != "known":
        return chosen.get(system.hex, system.visibility)
    subsector = plan.subsectors.get(Hex.parse(system.hex).subsector)
    return (subsector and subsector.visibility) or plan.visibility
