"""Keeps lines out of labels. A line is broken around a label, which needs no halo and prints on any background."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist

from atlas.draw.svg.geometry import PARSEC, Box, Point, between
from atlas.draw.svg.shapes import line


class LabelGaps:
    """Holds the boxes that no line may enter, each with a margin."""

    def __init__(self, boxes: Iterable[Box], margin: float) -> None:
        self._margin = margin
        self._cells: dict[tuple[int, int], list[Box]] = defaultdict(list)
        for box in boxes:
            box, cells = _grown_in_cells(box, margin)
            for cell in cells:
                self._cells[cell].append(box)

    def path(self, points: Sequence[Point]) -> str:
        """Returns what is left of a line through these points."""
        runs: list[list[Point]] = []
        for start, end in pairwise(points):
            for first, last in self._clear_parts(start, end):
                if runs and runs[-1][-1] == first:
                    runs[-1].append(last)
                else:
                    runs.append([first, last])
        return "".join(map(line, runs))

    def _clear_parts(self, start: Point, end: Point) -> Iterator[tuple[Point, Point]]:
        left, right = (start[0], end[0]) if start[0] < end[0] else (end[0], start[0])
        top, bottom = (start[1], end[1]) if start[1] < end[1] else (end[1], start[1])
        crossings = [
            crossing
            for cell in _cells(left, top, right, bottom)
            for box in self._cells.get(cell, ())
            if box[0] < right and box[2] > left and box[1] < bottom and box[3] > top
            if (crossing := _crossing(start, end, box))
        ]
        if not crossings:
            yield start, end
            return
        crumb = 2 * self._margin / dist(start, end)  # a shorter piece would look like dirt
        reached = 0.0
        for enters, leaves in [*sorted(crossings), (1.0, 1.0)]:
            if enters - reached > crumb:
                yield (
                    between(start, end, reached) if reached else start,
                    between(start, end, enters) if enters < 1 else end,
                )
            reached = max(reached, leaves)


@lru_cache(maxsize=16384)
def _grown_in_cells(box: Box, margin: float) -> tuple[Box, list[tuple[int, int]]]:
    box = box.grown(margin)
    return box, _cells(*box)


def _cells(left: float, top: float, right: float, bottom: float) -> list[tuple[int, int]]:
    rows = range(int(top // PARSEC), int(bottom // PARSEC) + 1)
    return [(column, row) for column in range(int(left // PARSEC), int(right // PARSEC) + 1) for row in rows]


def _crossing(start: Point, end: Point, box: Box) -> tuple[float, float] | None:
    """Returns how far along a line it enters and leaves a box that its own bounding box overlaps (Liang and Barsky)."""
    enters, leaves = 0.0, 1.0
    for axis in (0, 1):
        if run := end[axis] - start[axis]:
            near, far = (box[axis] - start[axis]) / run, (box[axis + 2] - start[axis]) / run
            if run < 0:
                near, far = far, near
            enters = near if near > enters else enters  # several times quicker than max()
            leaves = far if far < leaves else leaves
    return (enters, leaves) if enters < leaves else None
