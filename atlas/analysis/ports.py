"""Extracts what trade and couriers need of a world. Its name is left out, so renaming keeps the routes cached."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from atlas.hexes import Hex
from atlas.model.sector import RouteSettings
from atlas.model.system import System
from atlas.rules.refuelling import starport_class
from atlas.rules.t5_extensions import CAPITALS

_CLOSED = frozenset({"Ba", "Di", "Fo"})
_TRADED = {*CAPITALS, "Ag", "In", "Ni", "Na", "As", "De", "Fl", "He", "Ic", "Oc", "Va", "Wa"}


class Port(Struct, frozen=True, kw_only=True, array_like=True, gc=False):
    at: Hex
    starport: str  # A to E, or X
    population: int
    tech: int
    importance: int
    codes: tuple[str, ...]
    allegiance: str
    power: str  # empty for a world with no allies
    traffic: RouteSettings


def port_of(system: System, at: Hex, power: str, traffic: RouteSettings) -> Port | None:
    """Returns the world's port, or None if ships do not call or too little is known."""
    profile = system.profile
    if profile.port is None or not profile.population or profile.tech is None:
        return None
    remarks = system.shown_remarks
    if system.zone == "red" or not _CLOSED.isdisjoint(remarks):
        return None
    return Port(
        at=at,
        starport=starport_class(system),
        population=profile.population,
        tech=profile.tech,
        importance=system.ix or 0,
        codes=tuple(code for code in remarks if code in _TRADED),
        allegiance=system.allegiance,
        power=power,
        traffic=traffic,
    )


def pairs_within(hexes: Sequence[Hex], parsecs: int) -> Iterator[tuple[int, int, int]]:
    """Yields each pair up to that far apart, as two places in the list, lower first, and their distance."""
    # In skewed rows, as in Hex.distance, a pair lies in one square of this size or in two that touch.
    squares: dict[tuple[int, int], list[tuple[int, int, int]]] = defaultdict(list)
    for number, (x, y) in enumerate(hexes):
        row = y - (x + 1) // 2
        column, band = x // parsecs, row // parsecs
        for across in (column - 1, column, column + 1):
            for down in (band - 1, band, band + 1):
                for other, other_x, other_row in squares.get((across, down), ()):
                    dx, dy = x - other_x, row - other_row
                    if (distance := (abs(dx) + abs(dy) + abs(dx + dy)) // 2) <= parsecs:
                        yield other, number, distance
        squares[column, band].append((number, x, row))
