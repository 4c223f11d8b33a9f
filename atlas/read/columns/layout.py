"""Works out a table's columns, by scoring the ways to cut its rows into fields.

A reading goes from left to right through all the rows at once. Each step takes the text up to a gap that runs down
the whole table, or, where rows do not line up, takes off each row as much as looks like the field. The reading with the
most points wins, unless another comes close on the rows where the two differ.
"""

import re
from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import compress
from operator import attrgetter
from typing import NamedTuple

from atlas.read.columns import parse_sec_line
from atlas.read.columns.cuts import Column, Rows, between
from atlas.read.columns.field_scores import FIELDS, Fit, is_blank, looks_like, masked, with_other_fields
from atlas.read.columns.headings import PBG_DIGITS, SKIP, UWP_DIGITS, has_world

# All in points.
_COLUMN_COST, _SKIP_COST, _CELL_COST = 2, 4, 1  # so that nothing is cut in two for no gain
_NAMED = 8  # for a field that a header or the referee says is there
_MARGIN, _MARGIN_A_ROW = 3, 0.5  # by which the best reading must beat the next
_SEC_MARGIN = 6  # and one a row, by which it must beat the reading as SEC. It is doubled for a very few rows

_MOST_READINGS, _MOST_CUTS, MOST_LINES = 24, 400, 2 * 32 * 40
_EXCLUDES = {"pbg": PBG_DIGITS, "giants": ("pbg",), "belts": ("pbg",)}
# Text that does not line up is trusted only in this order, which takes in those of SEC, T5 and the first rule books.
_CUSTOMARY = (
    *("name", "hex", "name", "uwp", "bases", "remarks", "ix", "ex", "cx", "nobility", "bases", "giants", "zone", "pbg"),
    *("worlds", "allegiance", "zone", "giants", "stars", "ix", "ex", "cx", "nobility", "worlds", "ru", "name"),
)
_UNFIT_CODE = re.compile(r"\w(?:[1-9A].* AS|\w[0-9].* FL|\w[4-9].* NA)\b")  # after a UWP
_POINTS = attrgetter("points")


class Layout(NamedTuple):
    fields: tuple[str, ...]
    columns: Sequence[Sequence[str]] = ()  # as plain text was cut
    doubt: str = ""  # why it cannot be trusted
    is_sec: bool = False


class _Reading(NamedTuple):
    points: float = 0
    columns: tuple[Column, ...] = ()
    used: frozenset[str] = frozenset()  # the fields that can no longer come
    place: int = 0  # in the order that it follows


def of_cells(table: Sequence[Sequence[str]]) -> Layout:
    """Returns a field for each column of a table whose cells are already apart."""
    rows = Rows(["".join(" ".join(masked(cell).split()) + "\t" for cell in row) for row in table], is_plain=False)
    columns, doubt = _search(rows, (), is_ragged=False)
    is_one = [rows.gaps.index(column.end) == rows.gaps.index(column.start) + 1 for column in columns]
    fields = ([column.field] if one else UWP_DIGITS for column, one in zip(columns, is_one, strict=True))
    named = tuple(field for each in fields for field in each)
    return Layout(named, doubt=doubt or _bases_as_remarks(named, list(zip(*table, strict=False))))


def of_text(lines: Sequence[str], order: Sequence[str], *, is_typed: bool) -> Layout:
    """Cuts plain text. `order` is that of its header, or of the `columns` key if it `is_typed`."""
    rows = Rows(list(map(masked, lines)), is_plain=True)
    sec, named = parse_sec_line.cut_as_sec(rows.texts), [field for field in order if is_typed or field != SKIP]
    if named != [column.field for column in sec if is_typed or column.field in named]:
        sec = ()
    columns, doubt = sec, ""
    if not (sec and (is_typed or parse_sec_line.is_clean(sec))):
        columns, doubt = _cut_text(rows, order)
        if doubt and order and not is_typed:
            columns, doubt = _cut_text(rows, ())
        lead = sum(map(_points, columns)) - sum(map(_points, sec))
        is_only_slips = doubt and _held(columns) == _held(sec)
        could_be_sec = sec and (len(lines) < 3 or parse_sec_line.share_odd(sec) < 0.6)
        if could_be_sec and (
            is_only_slips or lead <= _SEC_MARGIN * (1 + (len(lines) < 4)) + _rows_that_differ(columns, sec)
        ):
            columns, doubt = sec, ""
    doubt = doubt or _swallowed_field(columns)
    kept = [column for column in columns if column.fit.filled or columns is sec]
    cells = [between(lines, column.start, column.end) for column in kept]
    named = [column.field for column in kept]
    doubt = doubt or ("" if columns is sec or order else _bases_as_remarks(named, cells))
    return Layout(tuple(named), cells, "" if is_typed else doubt, columns is sec)


def _bases_as_remarks(fields: Sequence[str], columns: Sequence[Sequence[str]]) -> str:
    """Returns a doubt if the only remark is IN, which in capitals is also two bases."""
    remarks = dict(zip(fields, columns, strict=False)).get("remarks", ()) if "bases" not in fields else ()
    return "IN could be bases or a remark." * ({cell.strip() for cell in remarks if not is_blank(cell)} == {"IN"})


def _swallowed_field(columns: Sequence[Column]) -> str:
    """Returns a doubt if the remarks seem to hold an allegiance that is otherwise lacking, or the stars a zone."""
    cells = {column.field: column.cells for column in columns if column.fit.filled}
    if "zone" not in cells and any(cell.endswith((" A", " R")) for cell in cells.get("stars", ())):
        return "a letter after the stars could be the zone."
    pairs = zip(cells.get("uwp", ()), cells.get("remarks", ()), strict=False) if "allegiance" not in cells else ()
    if sum(bool(_UNFIT_CODE.match(f"{uwp} {codes}")) for uwp, codes in pairs) > max(1, len(columns[0].cells) / 3):
        return "As, Fl or Na among the trade codes does not fit the UWP, and could be the allegiance."
    return ""


def _cut_text(rows: Rows, order: Sequence[str]) -> tuple[tuple[Column, ...], str]:
    """Cuts padded text where it lines up, unless ragged cuts explain more of it."""
    columns, doubt = _search(rows, order, is_ragged=False)
    if rows.is_padded and not doubt and not _unexplained(columns):
        return columns, doubt
    ragged, other_doubt = _search(rows, order, is_ragged=True)
    is_no_better = other_doubt if doubt else _unexplained(columns) <= _unexplained(ragged)
    return (columns, doubt) if rows.is_padded and is_no_better and has_world(_held(columns)) else (ragged, other_doubt)


def _search(rows: Rows, order: Sequence[str], *, is_ragged: bool) -> tuple[tuple[Column, ...], str]:
    """Returns the best reading that keeps to the order if there is one, and any reason to doubt it."""
    reached, is_named = {rows.gaps[0]: [_Reading()]}, bool(order)
    order = order or _CUSTOMARY * is_ragged
    for _ in range(0 if rows.is_plain and len(rows.texts) > MOST_LINES else _MOST_CUTS):
        if (start := min(reached, key=sum, default=rows.end)) == rows.end:
            break
        readings = nlargest(_MOST_READINGS, reached.pop(start), key=_POINTS)
        used = frozenset.intersection(*(reading.used for reading in readings))
        ahead = order[min(reading.place for reading in readings) :] if order else FIELDS
        fields = [field for field in dict.fromkeys((*ahead, SKIP)) if field not in used]
        for column in rows.columns_from(start, fields, is_ragged=is_ragged, is_named=is_named):
            if longer := list(_extended(readings, column, order, is_named)):
                reached.setdefault(column.end, []).extend(longer)
    ended = reached.get(rows.end) or [_Reading(0, (Column(SKIP, rows.gaps[0], rows.end, rows.texts, Fit(0, 1, 0)),))]
    whole = [each for each in ended if has_world([column.field for column in each.columns])]
    best, *others = nlargest(_MOST_READINGS, whole or ended, key=_POINTS)
    shown = [column for column in best.columns if column.fit.filled or not rows.is_plain]
    return best.columns, (_close_rival(rows, best, others, shown) or _odd_column(rows, shown)) if whole else "no worlds"


def _extended(readings: list[_Reading], column: Column, order: Sequence[str], is_named: bool) -> Iterator[_Reading]:
    """Yields each reading with one more column, unless it has that field already or has passed its place."""
    field = column.field
    has_place = bool(order and column.fit.filled and (is_named or field != SKIP))
    gain = _points(column) + _NAMED * (has_place and is_named)
    taken = () if field == SKIP else (field, "sector", *_EXCLUDES.get(field, ()) * (not is_named))
    for points, columns, used, place in readings:
        if field not in used and (not has_place or field in order[place:]):
            after = order.index(field, place) + 1 if has_place else place
            yield _Reading(points + gain, (*columns, column), used.union(taken), after)


def _points(column: Column) -> float:
    points, filled, _ = column.fit
    return filled and points - _CELL_COST * filled - (_SKIP_COST if column.field == SKIP else _COLUMN_COST)


def _held(columns: Sequence[Column]) -> list[str]:
    return [column.field for column in columns if column.fit.filled and column.field != SKIP]


def _unexplained(columns: Sequence[Column]) -> int:
    return sum(column.fit.filled if column.field == SKIP else column.fit.misfits for column in columns)


def _rows_that_differ(one: Sequence[Column], other: Sequence[Column], *, is_padded: bool = True) -> int:
    """Counts the rows that two readings read differently. With no padding, a base or zone letter is settled later."""
    ones, others = (
        {(row, column.field, cell) for column in own for row, cell in enumerate(column.cells) if not is_blank(cell)}
        for own in ([each for each in one if each not in other], [each for each in other if each not in one])
    )
    later = {(field, letter) for field in ("bases", "zone") for letter in "ABR" if not is_padded}
    return len({row for row, field, cell in ones ^ others if field != SKIP and (field, cell) not in later})


def _close_rival(rows: Rows, best: _Reading, others: Sequence[_Reading], shown: Sequence[Column]) -> str:
    """Returns where the best reading parts from one that is nearly as good."""
    for other in others:
        count = _rows_that_differ(best.columns, other.columns, is_padded=rows.is_padded)
        if count and best.points - other.points < _MARGIN + _MARGIN_A_ROW * count:
            at = next((at for at, each in enumerate(shown) if each.fit.filled and each not in other.columns), 0)
            rival = next((each.field for each in other.columns if each.fit.filled and each not in shown), SKIP)
            choices = f"{shown[at].field} or {rival}".replace(SKIP, "something that we do not use")
            if rival == shown[at].field:
                return f"we cannot tell where column {at + 1} ends."
            return f"column {at + 1} could hold {choices}."
    return ""


def _odd_column(rows: Rows, shown: Sequence[Column]) -> str:
    """Returns which column seems to have been cut with another field, or to be left out with one."""
    for at, (field, start, _, cells, fit) in enumerate(shown):
        odd, allowed = fit.misfits * rows.is_plain, max(1, len(cells) / 20) * rows.is_padded
        if field == SKIP and not rows.says_nothing(cells):
            is_names = all(each.field != "name" for each in shown) and looks_like("name", cells)
            odd = with_other_fields(cells)
            odd = len(cells) if is_names or odd == fit.filled > 0 else odd
        elif field == "name" and rows.is_plain:
            odd += with_other_fields([cell for cell in cells if " " in cell or cells.count(cell) > 2])
            first = min(start)  # a letter that stands before where all other names start is not part of one
            is_ahead = rows.is_padded and start.count(first) == 1 and len(set(start)) == 2
            odd += len(cells) * (is_ahead and cells[start.index(first)][1:2] == " ")
        elif field == "allegiance":  # a few may be stars, and one out of line may be the end of a name
            is_out_of_line = rows.is_plain and shown[at - 1].field == "name" and len(set(compress(start, cells))) > 1
            odd += len(cells) * (is_out_of_line or fit.filled < min(3, len(cells) / 2))
        elif field in ("hex", "uwp") and rows.is_plain:
            odd, allowed = odd + len(cells) - fit.filled, 0
        if odd > allowed:
            return f"we cannot tell what column {at + 1} holds."
    return ""
