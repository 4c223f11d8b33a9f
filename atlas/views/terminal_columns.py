"""Lines up plain text for a terminal."""

import textwrap
import unicodedata
from collections.abc import Iterable, Sequence

from rich.cells import cell_len

_GAP = "  "
_NARROWEST = 24


def columns(rows: Iterable[Sequence[object]], width: int, indent: int = 2, aligns: str = "") -> str:
    """Returns rows of cells as aligned lines. The last column wraps, and empty columns are left out.

    An r in `aligns` sets that column to the right.
    """
    table = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    margin = indent + sum(each + len(_GAP) for each in widths[:-1] if each)
    lines = []
    for row in table:
        gaps = [" " * (each - cell_len(cell)) for cell, each in zip(row, widths, strict=True)]
        *cells, last = (gaps[n] + cell if aligns[n : n + 1] == "r" else cell + gaps[n] for n, cell in enumerate(row))
        first, *rest = textwrap.wrap(last, max(width - margin, _NARROWEST), break_on_hyphens=False) or [""]
        start = " " * indent + "".join(cell + _GAP for cell in cells if cell)
        lines += [(start + first).rstrip(), *(" " * margin + line for line in rest)]
    return "\n".join(lines)


def printable(text: str) -> str:
    """Returns the text without control characters, which a terminal would obey."""
    return "".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in text)
