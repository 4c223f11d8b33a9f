"""Writes outlines as SVG path data. Text fonts lack stars and the like, so every symbol is drawn."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import cos, dist, radians, sin

from atlas.draw.svg.geometry import COLUMN, PARSEC, Box, Point, corners, outlines
from atlas.hexes import Hex
from atlas.model.starmap import per_hex

# Clockwise from the upper left.
HEX_EDGES = ("l57.7 0", "l28.9 50", "l-28.9 50", "l-57.7 0", "l-28.9-50", "l28.9-50")
# Across, down and radius of each rock in a belt's symbol.
_SCATTER = (
    (-0.75, -0.35, 0.25),
    (-0.05, -0.7, 0.2),
    (0.7, -0.45, 0.24),
    (0.05, 0.02, 0.3),
    (-0.6, 0.55, 0.2),
    (0.8, 0.35, 0.19),
    (0.2, 0.78, 0.22),
)


def move(x: float, y: float) -> str:
    return f"M{x:.1f} {y:.1f}"


def line(points: Sequence[Point]) -> str:
    """Returns a line through the points, closed if it ends where it starts."""
    closed = len(points) > 2 and dist(points[0], points[-1]) < 0.01
    return "M" + " ".join([f"{x:.1f} {y:.1f}" for x, y in points]) + ("z" if closed else "")


def polygon(points: Sequence[Point]) -> str:
    return line([*points, points[0]])


@per_hex
def hexagon(at: Hex) -> str:
    return move(*corners(at)[0]) + "h57.7l28.9 50-28.9 50h-57.7l-28.9-50z"


def area(hexes: Iterable[Hex]) -> str:
    """Returns the outline of some hexes, to fill."""
    hexes = list(hexes)
    left, top = hexes[0].x - hexes[0].x % 2, hexes[0].y
    rings = _area_at_origin(tuple([(x - left, y - top) for x, y in hexes]))
    return "".join(move(x + left * COLUMN, y + top * PARSEC) + ring for (x, y), ring in rings)


@lru_cache(maxsize=256)
def _area_at_origin(hexes: tuple[tuple[int, int], ...]) -> list[tuple[Point, str]]:
    """Returns the outline of a shape at the origin. It is cached, since most jump maps have the same one."""
    return [(ring[0], f"l{_steps(ring[:-1])}z") for ring in outlines([Hex(*at) for at in hexes])]


def rectangle(box: Box) -> str:
    return f"{move(box.left, box.top)}H{box.right:.1f}V{box.bottom:.1f}H{box.left:.1f}z"


def disc(x: float, y: float, radius: float) -> str:
    return move(x - radius, y) + _round(radius)


@lru_cache(maxsize=256)
def _round(radius: float) -> str:
    arc = f"a{radius:.3g} {radius:.3g} 0 1 0"
    return f"{arc} {2 * radius:.4g} 0{arc} {-2 * radius:.4g} 0z"


def on_circle(x: float, y: float, radius: float, degrees: float) -> Point:
    """Returns a point on a circle; degrees count clockwise from straight up."""
    return x + radius * sin(radians(degrees)), y - radius * cos(radians(degrees))


def arc(x: float, y: float, radius: float, start: float, end: float) -> str:
    """Returns an arc, clockwise between two bearings in degrees."""
    to_x, to_y = on_circle(x, y, radius, end)
    large = int(end - start > 180)
    return f"{move(*on_circle(x, y, radius, start))}A{radius:.4g} {radius:.4g} 0 {large} 1 {to_x:.1f} {to_y:.1f}"


def star(x: float, y: float, radius: float, points: int, waist: float, turn: float = 0) -> str:
    """Returns the outline of a star.

    `waist` is the inner corners' share of the radius: 0.5 makes three points a triangle, 0.71 four a diamond.
    """
    return move(x, y) + _star(radius, points, waist, turn)


@lru_cache(maxsize=64)
def _star(radius: float, points: int, waist: float, turn: float) -> str:
    tips = [on_circle(0, 0, radius * (waist if n % 2 else 1), turn + 180 * n / points) for n in range(2 * points)]
    return "m" + _steps([(0, 0), *tips]) + "z"


def _steps(points: Iterable[Point]) -> str:
    tenths = [(round(10 * x), round(10 * y)) for x, y in points]  # first, so that the errors do not add up
    return " ".join([_step(x - from_x, y - from_y) for (from_x, from_y), (x, y) in pairwise(tenths)])


@lru_cache(maxsize=1024)
def _step(across_tenths: int, down_tenths: int) -> str:
    return f"{across_tenths / 10:g} {down_tenths / 10:g}"


def asterisk(x: float, y: float, radius: float) -> str:
    return "".join(line([on_circle(x, y, radius, turn), on_circle(x, y, -radius, turn)]) for turn in (0, 60, 120))


def scatter(x: float, y: float, radius: float) -> str:
    return "".join(disc(x + across * radius, y + down * radius, size * radius) for across, down, size in _SCATTER)
