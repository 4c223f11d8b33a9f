"""Lines up plain text for a terminal."""

import textwrap
import unicodedata
from collections.abc import Iterable, Sequence

_GAP = "  "
_NARROWEST = 24


def columns(rows: Iterable[Sequence[object]], width: int, indent: int = 2) -> str:
    """Rows of cells as aligned lines. The last column wraps to fit the width, and empty columns are left out."""
    table = [[printable(str(cell)) for cell in row] for row in rows]
    if not table:
        return ""
    widths = [max(map(_cells, column)) for column in zip(*table, strict=True)][:-1]
    margin = indent + sum(each + len(_GAP) for each in widths if each)
    lines = []
    for *cells, last in table:
        start = "".join(
            cell + " " * (each - _cells(cell)) + _GAP for cell, each in zip(cells, widths, strict=True) if each
        )
        first, *rest = textwrap.wrap(last, max(width - margin, _NARROWEST), break_on_hyphens=False) or [""]
        lines += [(" " * indent + start + first).rstrip(), *(" " * margin + line for line in rest)]
    return "\n".join(lines)


def printable(text: str) -> str:
    """The text without control characters, which a terminal would obey."""
    return "".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in text)


def _cells(text: str) -> int:
    """How many cells of a terminal the text fills."""
    return sum(
        1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text if not unicodedata.combining(letter)
    )
