"""Which hexes a map shows."""

from collections.abc import Iterable

from atlas.hexes import Hex

_LEAST_COLUMNS, _LEAST_ROWS = 7, 4


def surroundings(hexes: Iterable[Hex]) -> list[Hex]:
    """The block of hexes that holds these with one to spare on every side, or more if it would be tiny."""
    xs, ys = zip(*hexes, strict=True)
    return [Hex(x, y) for x in _span(xs, _LEAST_COLUMNS) for y in _span(ys, _LEAST_ROWS)]


def _span(numbers: tuple[int, ...], least: int) -> range:
    spare = max(1, (least - max(numbers) + min(numbers)) // 2)
    return range(min(numbers) - spare, max(numbers) + spare + 1)
