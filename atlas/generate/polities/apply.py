"""Lays the referee's polities over the rolled or imported ones."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from atlas.diagnostics import Report, did_you_mean
from atlas.generate.edits.in_place import with_row
from atlas.hexes import Hex
from atlas.model.inputs.campaign import PolityPlan, SectorPlan
from atlas.model.inputs.given import GivenSystem
from atlas.model.sector import NON_ALIGNED, Border, Polity, Sector
from atlas.model.stored.frozen import Baseline
from atlas.model.system import System
from atlas.model.territory import connected_parts
from atlas.rules.t5_extensions import CAPITALS


def without_replaced_polities(plan: SectorPlan, baseline: Baseline) -> SectorPlan:
    """Returns the plan with the rolled polities removed, if one that the referee adds is to replace them.

    They are rolled all the same, so no world is renamed. One that has a table of its own stays.
    """
    typed, rolled = {polity.code for polity in plan.polities}, baseline.styles.keys()
    if not plan.typed_polities_replace or typed <= {*rolled, NON_ALIGNED}:
        return plan
    removed = (PolityPlan(code=code, remove=True) for code in rolled if code not in typed)
    return replace(plan, polities=(*removed, *plan.polities))


def claims(sector: Sector, plans: Sequence[PolityPlan]) -> dict[Hex, str]:
    """Returns the hexes that the referee hands out, and to whom.

    A listed hex beats a radius, and then the later plan wins.
    """
    capitals = {polity.code: polity.capital for polity in sector.polities}
    kept = [plan for plan in plans if not plan.remove]
    claimed: dict[Hex, str] = {}
    for plan in kept:
        if plan.radius is not None and (capital := plan.capital or capitals.get(plan.code)):
            claimed |= {at: plan.code for at in Hex.parse(capital).within(plan.radius) if at.position == (0, 0)}
    claimed |= {Hex.parse(code): plan.code for plan in kept for code in plan.hexes}
    return claimed | {Hex.parse(plan.capital): plan.code for plan in kept if plan.capital}


def dissolved(plans: Sequence[PolityPlan]) -> set[str]:
    """Returns the codes that lose what they held: a radius takes the place of the old territory."""
    return {plan.code for plan in plans if plan.remove or plan.radius is not None}


def new_allegiances(
    sector: Sector, plans: Sequence[PolityPlan], held: Mapping[str, str | None], free: str
) -> dict[str, str]:
    """Returns the new allegiance of each world that the plans hand over. `held` has the old ones, by hex."""
    claimed, gone = claims(sector, plans), dissolved(plans)
    owners = {code: claimed.get(Hex.parse(code), free if old in gone else old) for code, old in held.items() if plans}
    return {code: new for code, new in owners.items() if new is not None and new != held[code]}


def non_aligned_code(allegiances: Iterable[str | None]) -> str:
    """Returns the code that these worlds use for one that belongs to nobody."""
    codes = Counter(code or "" for code in allegiances)
    free = (code for code, _ in codes.most_common() if code[:2] in ("", NON_ALIGNED))
    return next((code for code in free if not Polity(code=code, name=code).power), NON_ALIGNED)


def holders(sector: Sector) -> dict[Hex, str]:
    """Returns whose border each hex is inside. Where borders nest, the smallest counts."""
    borders = sorted(sector.borders, key=lambda border: -len(border.hexes))
    return {
        at: border.allegiance for border in borders if border.allegiance and not border.region for at in border.hexes
    }


def with_polities(
    sector: Sector, plans: Sequence[PolityPlan], edits: Sequence[GivenSystem], *, keep_zones: bool = False
) -> Sector:
    """Returns the sector with the referee's polities and borders, and with every capital marked."""
    polities = {polity.code: polity for polity in sector.polities}
    bordered = {border.allegiance for border in sector.borders}
    for plan in plans:
        old = polities.get(plan.code) or Polity(code=plan.code, name=plan.code)
        polities[plan.code] = replace(
            old,
            name=plan.name or old.name,
            colour=plan.colour or old.colour,
            capital=plan.capital or old.capital,
            outline=old.outline or not (plan.code in bordered or plan.hexes or plan.radius is not None),
        )
    removed = {plan.code for plan in plans if plan.remove}
    changed = replace(
        sector,
        polities=tuple(polity for code, polity in polities.items() if code not in removed),
        borders=tuple(_borders(sector, plans, polities)) if plans else sector.borders,
        routes=tuple(route for route in sector.routes if route.allegiance not in removed),
    )
    moved = {plan.code for plan in plans if plan.capital}
    former = {polity.capital for polity in sector.polities} | {s.hex for s in sector.systems if s.allegiance in moved}
    changed = _with_capitals(changed, former - {edit.hex for edit in edits if "Cx" in (edit.remarks or ())})
    return changed if keep_zones else replace(changed, systems=tuple(map(_open_to_visitors, changed.systems)))


def _with_capitals(sector: Sector, former: Container[str | None]) -> Sector:
    """Returns the sector with Cx on each capital, and off each former one.

    A polity whose capital was emptied or given away has none, since choosing another would change that system.
    """
    allegiances = {system.hex: system.allegiance for system in sector.systems}
    polities = tuple(
        polity if allegiances.get(polity.capital or "") == polity.code else replace(polity, capital=None)
        for polity in sector.polities
    )
    capitals = {polity.capital for polity in polities}

    def marked(system: System) -> System:
        if system.hex in capitals and "Cx" not in system.remarks:
            return with_row(system, replace(system, remarks=(*system.remarks, "Cx")))
        if system.hex not in capitals and system.hex in former and "Cx" in system.remarks:
            return with_row(system, replace(system, remarks=tuple(code for code in system.remarks if code != "Cx")))
        return system

    return replace(sector, polities=polities, systems=tuple(map(marked, sector.systems)))


def _open_to_visitors(system: System) -> System:
    """Returns a capital without a red zone that the dice gave it."""
    if system.zone == "red" and system.zone_reason and any(code in CAPITALS for code in system.remarks):
        return with_row(system, replace(system, zone="green"))
    return system


def _borders(sector: Sector, plans: Sequence[PolityPlan], polities: Mapping[str, Polity]) -> Iterator[Border]:
    claimed, gone = claims(sector, plans), dissolved(plans)
    by_code = {plan.code: plan for plan in plans}
    # Where borders follow the worlds, the claims have their effect through the worlds' allegiances.
    unbordered = {code for code, polity in polities.items() if sector.outline_polities or polity.outline}
    gains = {code: {at for at in claimed if claimed[at] == code} for code in by_code if code not in unbordered}
    ceded = _without_secret_enclaves(claimed, sector)
    for border in sorted(sector.borders, key=lambda border: -len(border.hexes)):
        if border.region:
            yield border
        elif border.allegiance not in gone:
            hexes = {at for at in border.hexes if ceded.get(at, border.allegiance) == border.allegiance}
            if hexes := hexes | gains.pop(border.allegiance, set()):
                yield _changed(border, hexes, by_code.get(border.allegiance))
    for code, hexes in gains.items():
        if hexes and polities[code].power:
            yield Border(
                hexes=tuple(sorted(hexes)), allegiance=code, colour=polities[code].colour, label=polities[code].name
            )


def _without_secret_enclaves(claimed: dict[Hex, str], sector: Sector) -> dict[Hex, str]:
    """Returns the claims, less any enclave that holds only unseen systems.

    A hole in the border around an enclave of unseen systems would show the players where they are.
    """
    known = {Hex.parse(system.hex): system.visibility == "known" for system in sector.systems}
    enclaves = (
        piece
        for code in set(claimed.values())
        for piece in connected_parts(at for at in claimed if claimed[at] == code)
    )
    secret = {at for piece in enclaves if {known[at] for at in piece if at in known} == {False} for at in piece}
    return {at: code for at, code in claimed.items() if at not in secret}


def _changed(border: Border, hexes: set[Hex], plan: PolityPlan | None) -> Border:
    if plan:
        border = replace(
            border, colour=plan.colour or border.colour, label=border.label and (plan.name or border.label)
        )
    lost = border.label_at in border.hexes and border.label_at not in hexes
    return replace(border, hexes=tuple(sorted(hexes)), label_at=None if lost else border.label_at)


def check_polities(before: Sector, after: Sector, plans: Sequence[PolityPlan], report: Report) -> None:
    allegiances = {system.hex: system.allegiance for system in after.systems}
    capitals = {polity.code: polity.capital for polity in before.polities}
    for plan in plans:
        if plan.capital and plan.capital not in allegiances and not plan.remove:
            remedy = f"Choose a hex that holds a system, or add one with [systems.{plan.capital}]."
            report.error(plan.place, f"the capital of {plan.code} is at {plan.capital}, which is empty.", remedy)
        elif plan.radius is not None and not (plan.capital or capitals.get(plan.code)):
            remedy = 'Add the hex that the radius is measured from, as in capital = "0116".'
            report.error(plan.place, f"{plan.code} has a radius but no capital.", remedy)
        elif plan.code not in capitals and not (plan.remove or plan.code in allegiances.values()):
            remedy = did_you_mean(plan.code, filter(None, capitals), "Give it a capital and a radius, or some hexes.")
            report.warn(plan.place, f"no world belongs to {plan.code}.", remedy)
