"""Sets tables as lines of text, padded with spaces of known widths.

WeasyPrint takes as long over one table cell as over a whole line, and the book has a hundred thousand cells.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest

Measure = Callable[[str], float]
"""The width of a text in ems."""

# Source Sans Pro's digits and figure space, its word space and its narrow space, in thousandths of an em.
_DIGIT, _WORD, _NARROW = 497, 200, 125
_OTHER_SCRIPT = re.compile("[\u0530-\u1cff\u2e80-\ufaff\ufb13-\U0010ffff]")  # not Latin, Greek or Cyrillic
# Two unseen marks of direction, which end a cell in such a script. Without them Pango would take the padding from
# that script's font, and after Hebrew or Arabic the numbers that follow would change places.
_END_OF_SCRIPT = "\u200f\u200e"
_LEAST_GAP, _MOST_GAP = 0.7, 1.8  # ems between columns


def set_rows(
    rows: Iterable[Sequence[object]], aligns: str, width: float, measure: Measure, *, close: bool = False
) -> list[str]:
    """Returns each row as text so many ems wide. A row has several lines if a cell is too long for its column.

    `aligns` has a letter for each column: l for left, r for right, or w for a wide column that takes any room left.
    Empty columns are left out. With `close`, the gaps between columns stay narrow however much room there is.
    """
    table = [[str(cell).replace("\n", " ").replace("\t", " ") for cell in row] for row in rows]
    used = [n for n, column in enumerate(zip(*table, strict=True)) if any(column)]
    table, aligns = [[row[n] for n in used] for row in table], "".join(aligns[n] for n in used)
    widths, gap = _share([max(map(measure, column)) for column in zip(*table, strict=True)], aligns, width, close)
    set_table = []
    for row in table:
        cells = (_wrap(cell, room, measure) for cell, room in zip(row, widths, strict=True))
        lines = zip_longest(*cells, fillvalue="")
        set_table.append("\n".join(_line(line, aligns, widths, gap, measure) for line in lines))
    return set_table


def _share(needed: list[float], aligns: str, width: float, close: bool) -> tuple[list[float], float]:
    """Returns the columns' widths and the gap between them. If they cannot all fit, the widest give way."""
    gaps = max(len(needed) - 1, 1)
    gap = _LEAST_GAP if close else min(max((width - sum(needed)) / gaps * 0.7, _LEAST_GAP), _MOST_GAP)
    room = width - gap * gaps
    if (spare := room - sum(needed)) >= 0:
        return [
            each + spare / aligns.count("w") if a == "w" else each for each, a in zip(needed, aligns, strict=True)
        ], gap
    ordered = sorted(needed)
    most = max((room - sum(ordered[:n])) / (len(ordered) - n) for n in range(len(ordered)))
    return [min(each, most) for each in needed], gap


def _wrap(text: str, room: float, measure: Measure) -> list[str]:
    """Breaks a cell at its spaces, and within a word that is wider than the column."""
    lines = []
    while len(text) > 1 and measure(text) > room:
        spaces = [n for n, character in enumerate(text) if character == " " and n]
        letters = range(1, min(spaces, default=len(text)))
        end = _last_fitting(text, spaces, room, measure) or _last_fitting(text, letters, room, measure) or 1
        lines.append(text[:end])
        text = text[end:].lstrip(" ")
    return [*lines, text]


def _last_fitting(text: str, ends: Sequence[int], room: float, measure: Measure) -> int:
    """Returns the last of the places up to which a text fits, or 0."""
    fitting = bisect_right(ends, room, key=lambda end: measure(text[:end]))
    return ends[fitting - 1] if fitting else 0


def _line(cells: Sequence[str], aligns: str, widths: list[float], gap: float, measure: Measure) -> str:
    line, reached, left = "", 0.0, 0.0
    for text, align, room in zip(cells, aligns, widths, strict=True):
        if text:
            width = measure(text)
            spaces, filled = _spaces(round(1000 * (left + (room - width if align == "r" else 0) - reached)))
            line += spaces + text + (_END_OF_SCRIPT if _OTHER_SCRIPT.search(text) else "")
            reached += filled / 1000 + width
        left += room + gap
    return line


@lru_cache(maxsize=4096)
def _spaces(width: int) -> tuple[str, int]:
    """Returns the run of spaces that comes nearest to a width, and its own width.

    Word spaces are last, to end the run.
    """
    figures = max(width // _DIGIT - 1, 0)
    rest = width - figures * _DIGIT
    mixes = [(max(round((rest - narrow * _NARROW) / _WORD), 0), narrow) for narrow in range(5)]
    words, narrow = min(mixes, key=lambda mix: abs(rest - mix[0] * _WORD - mix[1] * _NARROW))
    return (
        "\u2007" * figures + "\u202f" * narrow + " " * words,
        figures * _DIGIT + words * _WORD + narrow * _NARROW,
    )
