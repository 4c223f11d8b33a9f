"""Finds empty space on a map for the names of polities, regions and the like."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import ceil, dist, floor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from atlas.draw.canvas import Layer
from atlas.draw.geometry import Box, Point, between, bounds, centre
from atlas.draw.lettering import ASCENT, DESCENT, Font, wrap
from atlas.hexes import Hex

_CELL = 6
_LEADING = 1.1
_SHRINKING = (1, 0.8, 0.64, 0.5)
# What a place is worth, in units of distance from the wished one.
_SMALLER, _EXTRA_LINE, _BREAKS_ROUTE, _ABROAD = 130, 25, 1500, 900


class Wish(NamedTuple):
    """A label, and where it would like to be."""

    text: str
    font: Font
    near: Point
    reach: float  # how far it may stray
    home: Sequence[Hex] = ()  # it would rather be over these
    steps: int = len(_SHRINKING)  # how many sizes it may try
    href: str = ""


class Space:
    """A coarse picture of a map: what is taken, and what a label had better not cover."""

    def __init__(self, view: Box, margin: float) -> None:
        self._view, self._margin = view, margin
        shape = ceil(view.height / _CELL), ceil(view.width / _CELL)
        self._taken = np.zeros(shape, np.bool_)
        self._busy = np.zeros(shape, np.bool_)

    def take(self, boxes: Iterable[Box]) -> None:
        for box in boxes:
            self._taken[self._cells(box.grown(self._margin))] = True

    def cross(self, lines: Iterable[Sequence[Point]], width: float, *, breakable: bool = False) -> None:
        """Mark lines. A label keeps off them, unless they can be broken around it and there is no better place."""
        marks = self._busy if breakable else self._taken
        for line in lines:
            for start, end in pairwise(line):
                steps = ceil(dist(start, end) / (4 * _CELL)) or 1
                stops = [between(start, end, step / steps) for step in range(steps + 1)]
                for (x, y), (to_x, to_y) in pairwise(stops):
                    piece = Box(min(x, to_x), min(y, to_y), max(x, to_x), max(y, to_y))
                    marks[self._cells(piece.grown(width / 2 + self._margin / 2))] = True

    def write(self, layer: Layer, wish: Wish) -> list[Box]:
        """Write a label in the best free place, and return its box. With no such place, it is left out."""
        found = self._find(wish)
        if not found:
            return []
        lines, font, box = found
        if wish.href:
            layer = layer.link(wish.href, wish.text)
        for number, text in enumerate(lines):
            layer.write(font, text, box.middle[0], box.top + (ASCENT + number * _LEADING) * font.size)
        self.take([box.grown(font.size / 5)])
        return [box]

    def _find(self, wish: Wish) -> tuple[list[str], Font, Box] | None:
        settings = _settings(wish.text)
        window = self._cells(Box.around(*wish.near, wish.reach + wish.font.width(max(settings[0], key=len)) / 2))
        taken = _running_sums(self._taken[window])
        dislike = _running_sums(self._busy[window] * _BREAKS_ROUTE + self._abroad(wish.home)[window] * _ABROAD)
        left, top = self._view.left + window[1].start * _CELL, self._view.top + window[0].start * _CELL
        best, least = None, np.inf
        for step, share in enumerate(_SHRINKING[: wish.steps]):
            font = wish.font.sized(wish.font.size * share)
            for lines in settings:
                handicap = step * _SMALLER + (len(lines) - 1) * _EXTRA_LINE
                width = max(map(font.width, lines))
                height = font.size * (ASCENT + DESCENT + (len(lines) - 1) * _LEADING)
                rows, columns = ceil(height / _CELL), ceil((width + font.size / 4) / _CELL)
                if handicap >= least:
                    continue
                down, across = np.nonzero(_box_sums(taken, rows, columns) == 0)
                xs, ys = left + (across + columns / 2) * _CELL, top + (down + rows / 2) * _CELL
                gaps = [
                    np.maximum(abs(xs - wish.near[0]) - width / 2, 0),
                    np.maximum(abs(ys - wish.near[1]) - height / 2, 0),
                ]
                costs = handicap + np.hypot(xs - wish.near[0], ys - wish.near[1])
                costs += _box_sums(dislike, rows, columns)[down, across] / (rows * columns)
                costs[np.hypot(*gaps) > wish.reach] = np.inf
                if len(costs) and costs.min() < least:
                    least, x, y = costs.min(), float(xs[costs.argmin()]), float(ys[costs.argmin()])
                    best = lines, font, Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
        return best

    def _abroad(self, home: Sequence[Hex]) -> NDArray[np.bool_]:
        abroad = np.full(self._taken.shape, bool(home))
        for at in home:
            abroad[self._cells(Box.around(*centre(at), 47))] = False
        return abroad

    def _cells(self, box: Box) -> tuple[slice, slice]:
        left, top = self._view.left, self._view.top
        return (
            slice(max(0, floor((box.top - top) / _CELL)), max(0, ceil((box.bottom - top) / _CELL))),
            slice(max(0, floor((box.left - left) / _CELL)), max(0, ceil((box.right - left) / _CELL))),
        )


def middle_of(hexes: Sequence[Hex]) -> Point:
    """The centre of the hex nearest to the middle of these, which is inside even a crescent."""
    middle = bounds(hexes).middle
    return min(map(centre, hexes), key=lambda point: dist(point, middle))


def _settings(text: str) -> list[list[str]]:
    """The ways to break a label into lines. One that has line breaks of its own keeps them."""
    if "\n" in text:
        return [[line.strip() for line in text.splitlines() if line.strip()]]
    ways = [wrap(text, lines) for lines in (1, 2, 3)]
    return [lines for number, lines in enumerate(ways, 1) if len(lines) == number]


def _running_sums(cells: NDArray[np.bool_ | np.int_]) -> NDArray[np.int32]:
    sums = np.zeros((cells.shape[0] + 1, cells.shape[1] + 1), np.int32)
    sums[1:, 1:] = cells.cumsum(0, np.int32).cumsum(1, np.int32)
    return sums


def _box_sums(sums: NDArray[np.int32], rows: int, columns: int) -> NDArray[np.int32]:
    """The total in a box of this size at every place where it fits."""
    return sums[rows:, columns:] - sums[:-rows, columns:] - sums[rows:, :-columns] + sums[:-rows, :-columns]
