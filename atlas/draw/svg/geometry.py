"""Works out where hexes lie on a drawing. A parsec is 100 units, and y grows downward."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from math import ceil, dist, floor, sqrt
from typing import NamedTuple

from atlas.hexes import Hex
from atlas.model.starmap import neighbours, per_hex

Point = tuple[float, float]

PARSEC = 100
RADIUS = PARSEC / sqrt(3)
COLUMN = 1.5 * RADIUS

# A hex's corners, in steps of half a radius and half a parsec. Edge n runs from corner n and faces neighbour n.
_CORNERS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, x: float, y: float, reach: float) -> "Box":
        return cls(x - reach, y - reach, x + reach, y + reach)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)


def centre(at: Hex) -> Point:
    return at.x * COLUMN, at.y * PARSEC + (0 if at.x % 2 else PARSEC / 2)


@per_hex
def corners(at: Hex) -> list[Point]:
    """Returns a hex's corners, clockwise from the upper left."""
    x, y = centre(at)
    return [(x + across * RADIUS / 2, y + down * PARSEC / 2) for across, down in _CORNERS]


def hex_at(point: Point) -> Hex:
    x, y = point
    left = int(x // COLUMN)
    one = Hex(left, round(y / PARSEC - (0 if left % 2 else 0.5)))
    other = Hex(left + 1, round(y / PARSEC - (0.5 if left % 2 else 0)))
    return one if dist(centre(one), point) <= dist(centre(other), point) else other


def hexes_under(box: Box) -> list[Hex]:
    """Returns the hexes that a box may touch."""
    hexes = []
    for column in range(ceil((box.left - RADIUS) / COLUMN), floor((box.right + RADIUS) / COLUMN) + 1):
        drop = 0 if column % 2 else 0.5
        rows = range(round(box.top / PARSEC - drop), round(box.bottom / PARSEC - drop) + 1)
        hexes += [Hex(column, row) for row in rows]
    return hexes


def bounds(hexes: Iterable[Hex]) -> Box:
    xs, ys = zip(*map(centre, hexes), strict=True)
    return Box(min(xs) - RADIUS, min(ys) - PARSEC / 2, max(xs) + RADIUS, max(ys) + PARSEC / 2)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def outlines(hexes: Collection[Hex], beyond: Iterable[Hex] = (), inset: float = 0) -> list[list[Point]]:
    """Returns the lines around a territory, drawn `inset` inside its edges and left open where it goes on `beyond`.

    A closed line ends on the point that it starts from.
    """
    inside = {*hexes, *beyond}
    edges: dict[tuple[int, int], tuple[tuple[int, int], Point, Point]] = {}
    for at in hexes:
        if inside.issuperset(around := neighbours(at)):
            continue
        for side, outside in enumerate(around):
            if outside not in inside:
                following = (side + 1) % 6
                start, first = _corner(at, side, outside, around[side - 1] in inside, inset)
                end, last = _corner(at, following, outside, around[following] in inside, inset)
                edges[start] = end, first, last
    ends = {end for end, _, _ in edges.values()}
    lines = []
    for corner in sorted(edges, key=ends.__contains__):  # open lines first, from their loose ends
        if corner in edges:
            line = [edges[corner][1]]
            while corner in edges:
                corner, _, point = edges.pop(corner)
                line.append(point)
            lines.append(line)
    return lines


@lru_cache(maxsize=16384)
def _corner(at: Hex, number: int, outside: Hex, concave: bool, inset: float) -> tuple[tuple[int, int], Point]:
    """Returns a corner in whole steps, on which adjacent hexes agree, and where the inset line turns at it."""
    across, down = _CORNERS[number]
    steps = 3 * at.x + across, 2 * at.y + 1 - at.x % 2 + down
    point = steps[0] * RADIUS / 2, steps[1] * PARSEC / 2
    share = inset / (PARSEC / 2)
    return steps, between(point, centre(outside), -share) if concave else between(point, centre(at), share)
