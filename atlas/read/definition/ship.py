"""Turns the `[ship]` table into a ship, and refuses one that could not be built."""

from atlas.diagnostics import Report
from atlas.model.travel.ship import Ship
from atlas.read.definition.schema import ShipTable
from atlas.read.definition.validate_toml import TomlDocument

_SCALED = ("cargo_tons", "staterooms", "low_berths", "monthly_cost_cr")
_SPACE_TONS = {"staterooms": 4, "low_berths": 0.5, "cargo_tons": 1}  # that one of each takes up


def read_ship(table: ShipTable, document: TomlDocument, report: Report) -> Ship:
    """Returns the ship. What is left out is the usual trader's, in proportion to the hull and as far as it fits."""
    given, usual = table.model_dump(exclude_none=True), Ship()
    tons, jump = given.get("tons", usual.tons), given.get("jump", usual.jump)
    one_jump = tons * jump / 10
    values = {key: getattr(usual, key) * tons // usual.tons for key in _SCALED} | {"fuel_tons": one_jump} | given
    room = tons - values["fuel_tons"]
    for key, each_tons in sorted(_SPACE_TONS.items(), key=lambda item: item[0] not in given):
        values[key] = values[key] if key in given else min(values[key], max(0, int(room / each_tons)))
        room -= values[key] * each_tons
    ship = Ship(**values)
    if ship.range_parsecs < jump:
        cause = f"a jump-{jump} ship of {tons:,} tons burns {one_jump:,g} tons in one jump, and this tank holds less."
        report.error(document.place("ship", "fuel_tons"), cause, "Give it a larger tank, or a lower jump.")
    elif room < 0:
        cause = f"the fuel, cargo and berths take {tons - room:,g} tons, and the ship has only {tons:,}."
        key = max(("fuel_tons", *_SPACE_TONS), key=lambda key: given.get(key, 0))
        report.error(
            document.place("ship", key), cause, "Raise its tons, or lower one of those. A stateroom is 4 tons."
        )
    return ship
