"""Tells the referee what `atlas new --from` took from a file, and what is left to the dice."""

from collections.abc import Callable

from atlas.model.inputs.campaign import ImportHints, SectorPlan
from atlas.model.inputs.given import GivenSystem

_IS_GIVEN: dict[str, Callable[[GivenSystem], object]] = {
    "names": lambda row: row.name,
    "UWPs": lambda row: "?" not in row.uwp,
    "bases": lambda row: row.bases is not None,
    "trade codes": lambda row: row.remarks is not None,
    "zones": lambda row: row.zone,
    "population multipliers": lambda row: row.pbg[0] != "?",
    "belts": lambda row: row.pbg[1] != "?",
    "gas giants": lambda row: row.pbg[2] != "?" or row.has_giant,
    "stars": lambda row: row.stars,
}


def import_summary(file: str, plan: SectorPlan, hints: ImportHints) -> list[str]:
    if not (imported := plan.imported) or not (rows := imported.rows):
        return [f"Took every system from {file}, and rolled nothing."]
    given = {field: sum(map(bool, map(test, rows))) for field, test in _IS_GIVEN.items()}
    taken = [field for field, count in given.items() if count] + ["allegiances"] * any(row.allegiance for row in rows)
    rolled = [
        f"{field} for {len(rows) - count} of them" if count else field
        for field, count in given.items()
        if count < len(rows) and field != "trade codes"  # those follow from the UWP
    ]
    rolled += ["how many gas giants"] * any(row.has_giant for row in rows)
    sector = imported.sector
    metadata = {"subsector names": sector.subsectors, "borders": sector.borders, "routes": sector.routes}
    taken += [name for name, found in metadata.items() if found]
    lines = [f"Took {len(rows)} system{'s' * (len(rows) > 1)} from {file}: {', '.join(['hexes', *taken])}."]
    lines.append(f"Rolled: {', '.join([*rolled, 'the other planets and moons'])}.")
    if hints.base_codes:
        lines.append(f"Read its base letters as {hints.base_codes} ones. If they are not, change base_codes.")
    return lines + [imported.reading] * bool(imported.reading)
