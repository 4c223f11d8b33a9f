"""Cuts plain text as a legacy SEC file. Published ones are too ragged, and too full of slips, to show their columns."""

import re
from collections.abc import Sequence

from atlas.read.columns.cuts import Column, between
from atlas.read.columns.field_scores import STAR, fit, tally, with_other_fields

PBG = r"[\dX?][\dA-FX?]{2}|[A-F]\d\d"

_FIELDS = ("uwp", "bases", "remarks", "zone", "pbg", "allegiance", "stars")  # after the name and the hex
_UWP = r"[A-Z?][\dA-Z?]{6}-(?:[\dA-Z?-]|[0-3]\d)?(?!\S)"
_BASE = r"\s{1,2}(?:\S|NS|NW|KM|CK|RT)(?!\S)|"
_ZONE = r"[AR]\s*+|[A-Z-]\s{0,4}|"  # another lone letter, far from the PBG, is a remark
# A0 and K8 are allegiances too, so a star takes that place only if the columns say that it is blank.
_ALLEGIANCE = (
    rf"\s{{0,2}}(?![OBAFGKM]\d [IV]+[AB]?\b)\S\S(?=\s|$|[OBAFGKM]\d)|(?!\s*(?:{STAR}|D\s*$))\s*\S{{1,4}}(?!\S)|"
)
_STARTS = {
    ("name", "hex"): rf"(\d{{4}})(\s*{_UWP})({_BASE})",
    ("hex", "name"): rf"^\s*\d{{4}}(\s.*?)(\s{_UWP})({_BASE})",
}
_REST = rf"(?<!\S)({_ZONE})({PBG})(?=\s|$|[A-Z?-]\S)({_ALLEGIANCE})()"  # these may touch, as in A412Im


def cut_as_sec(lines: Sequence[str]) -> tuple[Column, ...]:
    """Returns a column of the masked lines for each field, or none if they are in some other order."""
    first, pattern = next((each for each in _STARTS.items() if re.search(each[1], lines[0])), ((), "$^"))
    find_start, find_rest, rows, whole = re.compile(pattern).search, re.compile(_REST).search, [], 0
    for line in lines:
        if not (start := find_start(line)) or ("}" in line and re.search(r"\} *\(\S*\) *\[", line)):  # T5's
            return ()
        rest = find_rest(line, start.end())
        ends = map(rest.start, (1, 2, 3, 4)) if rest else [len(line)] * 4
        rows.append((0, *map(start.start, (1, 2, 3)), start.end(), *ends, len(line)))
        whole += bool(rest)
    cuts, columns = list(zip(*rows, strict=True)), []
    for field, begin, end in zip((*first, *_FIELDS) if whole > len(lines) / 2 else (), cuts, cuts[1:], strict=False):
        cells = between(lines, begin, end)
        columns.append(Column(field, begin, end, cells, fit(field, tally(cells))))
    return tuple(columns)


def share_odd(columns: Sequence[Column]) -> float:
    """Returns the largest share of rows, in any column, that do not have what a SEC file has there."""
    odd = (each.fit.misfits + (with_other_fields(each.cells) if each.field == "name" else 0) for each in columns)
    return max(odd) / len(columns[0].cells)


def is_clean(columns: Sequence[Column]) -> bool:
    """Returns whether the short codes are so plainly a SEC file's that no other reading need be tried."""
    codes = (column for column in columns if column.field in ("bases", "zone", "allegiance"))
    return share_odd(columns) <= 0.02 and not any(column.fit.misfits for column in codes)
