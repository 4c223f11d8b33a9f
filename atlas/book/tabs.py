"""Tables set as lines of text with tab stops.

WeasyPrint takes as long over one table cell as over a whole line, and the book has a hundred thousand cells.
"""

import math
from collections.abc import Callable, Iterable, Sequence

Measure = Callable[[str], float]
"""The width of a text, in tab stops."""

_FIGURE_SPACE = "\u2007"
_GAP = 0.5  # the least between two columns
_CLEAR = 0.3  # Pango skips a stop that is less than a space away, so no text may end that close before one
_PAST = 0.08  # nor so close after one that rounding could put it before


def tabbed(rows: Iterable[Sequence[object]], aligns: str, width: int, measure: Measure) -> list[str]:
    """Each row as text that fills so many stops. A row has several lines if a cell is too long for its column.

    `aligns` has a letter for each column: l for left, r for right, or w for a wide column that takes any room left.
    """
    table = [[str(cell).replace("\t", " ").replace("\n", " ") for cell in row] for row in rows]
    if not table:
        return []
    needed = [max(map(measure, column)) for column in zip(*table, strict=True)]
    stops = _share([math.ceil(each + _GAP) if each else 0 for each in needed], aligns, width)
    set_rows = []
    for row in table:
        cells = [_wrap(cell, room - _GAP, measure) for cell, room in zip(row, stops, strict=True)]
        lines = ([cell[n] if n < len(cell) else "" for cell in cells] for n in range(max(map(len, cells))))
        set_rows.append("\n".join(_line(line, aligns, stops, measure) for line in lines))
    return set_rows


def _share(stops: list[int], aligns: str, width: int) -> list[int]:
    """Narrow the widest columns until all fit; or else loosen them, and give the rest to the wide ones."""
    while sum(stops) > width:
        stops[stops.index(max(stops))] -= 1
    used = [n for n, room in enumerate(stops[:-1]) if room]
    wide = [n for n in range(len(stops)) if aligns[n] == "w"]
    takers = (used if sum(stops) + len(used) <= width else []) + wide * width
    for n in takers[: width - sum(stops)]:
        stops[n] += 1
    return stops


def _wrap(text: str, room: float, measure: Measure) -> list[str]:
    if not text or measure(text) <= room:
        return [text]
    end = 1
    while measure(text[: end + 1]) <= room:
        end += 1
    if (space := text.rfind(" ", 0, end + 1)) > 0:
        end = space
    rest = text[end:].lstrip()
    return [text[:end], *(_wrap(rest, room, measure) if rest else ())]


def _line(cells: list[str], aligns: str, stops: list[int], measure: Measure) -> str:
    line = ""
    for n, (text, room) in enumerate(zip(cells, stops, strict=True)):
        width = measure(text)
        if aligns[n] == "r" and text:
            spare = room - width - (0 if n == len(stops) - 1 else _GAP)
            for space in (_FIGURE_SPACE, " "):
                count = int(spare / measure(space))
                text, width, spare = space * count + text, width + count * measure(space), spare % measure(space)
        while text and not _PAST < width % 1 < 1 - _CLEAR:
            text, width = text + " ", width + measure(" ")
        line += text + "\t" * (room - int(width))
    return line.rstrip("\t ")
