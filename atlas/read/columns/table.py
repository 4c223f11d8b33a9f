"""Reads a table of worlds into the text of each field, and stops where it cannot tell one column from another."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from atlas.diagnostics import SourceLocation, user_error
from atlas.model.names.privacy import setting_privacy
from atlas.read.columns.cells import (
    Cells,
    count_from_one,
    drop_empty_hexes,
    drop_subsector_prefix,
    join_parts,
    joined_hex,
    keep_only_codes,
)
from atlas.read.columns.field_scores import is_blank, looks_like
from atlas.read.columns.grid import LIKE_A_UWP, Grid, Record, find_grid, holds_uwp
from atlas.read.columns.headings import BASE_COLUMNS, MOST_COLUMNS, SKIP, UWP_DIGITS, field_of, has_world, headed_fields
from atlas.read.columns.layout import MOST_LINES, Layout, of_cells, of_text
from atlas.read.columns.tidy_columns import columns_of, tidied, with_columns, with_uwps_apart, without_ticks
from atlas.read.fields import DASHES, quoted
from atlas.read.file_warnings import FileWarnings, listed
from atlas.read.text import one_line

_UNDER_ANY_HEADING = ("hex", "uwp", "remarks", "zone", "stars", "giants")  # no private note looks like these
_NOTES = re.compile(r"(?i)note|comment|descr|secret|hidden|private|referee|\bgm")
_HEX_AND_UWP = re.compile(rf"(?<!\S)\d{{3,4}}\s.{{0,80}}?{LIKE_A_UWP.pattern}")
_SET_COLUMNS = 'To read it otherwise, set columns in sector.toml, or give --columns; "atlas check" shows the line.'


class Table(NamedTuple):
    rows: list[Cells]
    is_legacy: bool  # it is plain text with no header, as a SEC file is
    reading: str  # how the first row was read, unless the header or the referee said so
    order: Sequence[str]  # of the fields in plain text, which may have bases or a zone in no column of their own


def read_table(lines: Sequence[str], columns: Sequence[str], file_warnings: FileWarnings) -> Table | None:
    """Returns the table, or None if the file has none. `columns` is what the referee says that the columns hold."""
    grid = find_grid(lines, file_warnings)
    if not grid:
        return None
    if not grid.is_plain and "hex" not in headed_fields(grid.headings):
        grid = tidied(grid, file_warnings)
    if not grid.records and not grid.headings:
        return None
    grid = without_ticks(grid if grid.is_plain else with_uwps_apart(grid, file_warnings))
    layout = _layout(grid, columns, file_warnings.file)
    if grid.is_plain:
        grid = with_columns(grid, layout.columns)
    if not columns:
        _warn_of_unused(grid, layout, file_warnings)
    rows = _rows(grid, layout.fields, file_warnings)
    drop_empty_hexes(rows, file_warnings)
    join_parts(rows, file_warnings)
    count_from_one(rows, file_warnings)
    drop_subsector_prefix(rows, file_warnings)
    headed = headed_fields(grid.headings)
    is_as_headed = ("remarks", "remarks") in zip(headed, layout.fields, strict=False)
    if not (is_as_headed or columns or layout.is_sec):
        keep_only_codes(rows, file_warnings, is_titled=bool(grid.headings))
    is_worked_out = not columns and [field or SKIP for field in headed] != list(layout.fields)
    lacking = [field for field in ("bases", "zone") if field not in layout.fields]
    order = columns or grid.order or " ".join(layout.fields).replace("uwp", " ".join(["uwp", *lacking])).split()
    return Table(rows, grid.is_plain, _shown(grid, layout.fields) if is_worked_out else "", order)


def _worlds(grid: Grid) -> list[Record]:
    """Returns the rows to judge the columns by. Under a header there may also be footnotes and totals."""
    worlds = [record for record in grid.records if not grid.headings or holds_uwp(" ".join(record[1]))]
    return worlds or [record for record in grid.records if sum(map(str.isdigit, record[1])) > 3]


def _layout(grid: Grid, typed: Sequence[str], file: str) -> Layout:
    if not typed and all(headed := headed_fields(grid.headings)) and has_world(headed):
        return Layout(tuple(filter(None, headed)))
    worlds = _worlds(grid)
    columns, place = columns_of(worlds), SourceLocation(file, worlds[0][0] if worlds else grid.header_line)
    if not grid.headings and len(columns) > MOST_COLUMNS:
        raise user_error(f"this table has over {MOST_COLUMNS} columns and no header.", "Add a header.", place)
    if worlds and not typed and _is_side_by_side(grid, worlds):
        raise user_error("this line has more than one world.", "Give each world a line of its own.", place)
    if grid.is_plain:
        layout = of_text(columns[0], typed or grid.order, is_typed=bool(typed))
        if len(worlds) > MOST_LINES and not layout.is_sec:
            cause = f"plain text that is not SEC may have {MOST_LINES:,} worlds, and this has {len(worlds):,}."
            raise user_error(cause, "Give each sector a file of its own, or save it as CSV with a header.", place)
    elif typed and (fields := _as_typed(typed, max(len(grid.headings), len(columns)), columns)):
        return Layout(fields)
    else:
        layout = _by_header(grid.headings, columns) if grid.headings else of_cells([cells for _, cells in worlds])
    if typed and not (grid.is_plain and has_world(layout.fields)):
        cause = f"columns names {len(typed)} columns, which do not match the {len(layout.fields)} of this file."
    elif not has_world(layout.fields):
        cause = f"no column of this table looks like {'UWPs' if 'hex' in layout.fields else 'hex numbers'}."
    elif not (cause := layout.doubt):
        return layout
    shown = _shown(with_columns(grid, layout.columns) if grid.is_plain else grid, layout.fields)
    remedy = 'Correct that last line if need be, and put it in sector.toml. For a bare file, give --columns "…".'
    raise user_error(cause, f"{shown}\n  {remedy}", place)


def _is_side_by_side(grid: Grid, worlds: Sequence[Record]) -> bool:
    """Returns whether every line but perhaps the last has two hexes and two UWPs, under the same headings if any."""
    headings = [heading.lower() for heading in grid.headings if field_of(heading) == "uwp"]
    has_two = (len(_HEX_AND_UWP.findall(" ".join(cells))) > 1 for _, cells in worlds[:-1] or worlds)
    return (not grid.headings or len(set(headings)) < len(headings)) and all(has_two)


def _as_typed(typed: Sequence[str], width: int, columns: Sequence[Sequence[str]]) -> tuple[str, ...] | None:
    """Returns the referee's field for each column. Columns that are empty may be named, or not."""
    filled = [index for index, column in enumerate(columns) if any(map(str.strip, column))]
    if len(typed) == width or len(filled) != len(typed) > max(filled, default=0):
        return (*typed, *[SKIP] * width)[:width]
    if len(typed) == len(filled):
        return tuple(typed[filled.index(index)] if index in filled else SKIP for index in range(width))
    return None


def _by_header(headings: Sequence[str], columns: Sequence[Sequence[str]]) -> Layout:
    """Reads the headings. A column under one that we do not know may still plainly hold a field that is lacking."""
    fields, trusted = headed_fields(headings), list(headings)
    for field in ("remarks", "zone", "name"):  # as with Remarks in prose beside Trade Codes, or World # beside Planet
        rivals = [
            at
            for at, heading in enumerate(headings[: len(columns)])
            if field in (fields[at], field_of(heading)) or (field == "remarks" and not fields[at])
        ]
        fitting = [at for at in rivals if rivals[1:] and looks_like(field, columns[at])]
        if fitting and not any(fields[at] for at in fitting):
            trusted = ["" if own == field else heading for own, heading in zip(fields, trusted, strict=True)]
    fields = headed_fields(trusted)
    doubt = ""
    for at, column in enumerate(columns[: len(fields)]):
        held = {*fields, *["giants"] * ("pbg" in fields), *["bases"] * any(each in BASE_COLUMNS for each in fields)}
        doubtful = ("bases", "name") * (len(column) > 2 and not _NOTES.search(headings[at]))
        lacking = (field for field in (*_UNDER_ANY_HEADING[2 * has_world(fields) :], *doubtful) if field not in held)
        if not fields[at]:
            fields[at] = next((field for field in lacking if looks_like(field, column)), None)
            if fields[at] in doubtful:
                doubt = doubt or f"we do not know the heading {quoted(headings[at])}, which could mean {fields[at]}."
    return Layout(tuple(field or SKIP for field in fields), doubt=doubt)


def _shown(grid: Grid, fields: Sequence[str]) -> str:
    """Returns how the first row was read, and the `columns` line that says the same."""
    worlds = _worlds(grid) or [(0, [])]
    lines = [f"Line {worlds[0][0]} was read as:"]
    for number, (field, column) in enumerate(zip(fields, columns_of(worlds), strict=False), 1):
        example = next((cell for cell in column if not is_blank(cell)), "")
        below = f", but {quoted(example)} below" if example else ""
        shown = f"empty{below}" if is_blank(column[0]) else quoted(example)
        lines.append(f"  {number:2}  {field:10}  {shown}")
    return "\n  ".join([*lines, f'columns = "{" ".join(fields)}"'])


def _warn_of_unused(grid: Grid, layout: Layout, file_warnings: FileWarnings) -> None:
    skipped = [index for index, field in enumerate(layout.fields) if field == SKIP]
    if unused := [quoted(grid.headings[index]) for index in skipped if grid.headings and grid.headings[index].strip()]:
        file_warnings.note(
            grid.header_line,
            f"there is no use for the column {listed(unused)}.",
            "It is left out. The usual headings are Hex, Name, UWP, Bases, Remarks, Zone, PBG, "
            "Allegiance, Stars, {Ix}, (Ex), [Cx], Nobility, W and RU.",
        )
    for index in skipped if not grid.headings else ():
        for line, cells in [record for record in grid.records if not is_blank(record[1][index])][:1]:
            cause = f"column {index + 1}, with {quoted(cells[index])}, holds nothing that we know."
            file_warnings.note(line, cause, f"Column {index + 1} is left out. {_SET_COLUMNS}")


def _rows(grid: Grid, fields: Sequence[str], file_warnings: FileWarnings) -> list[Cells]:
    repeated = {field for field in fields if fields.count(field) > 1} - {SKIP}
    unread = [(index, name.strip()) for index, name in enumerate(grid.headings) if fields[index] == SKIP]
    rows, is_other_table = [], False
    for number, record in grid.records:
        if not "".join(record).strip("-=: \t"):
            continue
        cells = [*map(_plain, record), *[""] * (len(fields) - len(record))]
        row = dict(zip(fields, cells, strict=False))
        for field in repeated:
            row[field] = one_line(" ".join(cell for each, cell in zip(fields, cells, strict=False) if each == field))
        if not row.get("hex", "").isdigit():
            row["hex"] = joined_hex(row["hex"] if "hex" in row else f"{row['column']} {row['row']}".strip())
        if not row["hex"].isdigit() and field_of(row["hex"]) == "hex" and not holds_uwp(" ".join(cells)):
            continue  # the header again, where files were joined
        if is_other_table or not row["hex"].isdigit():  # a row of words heads it, as in From, To, Parsecs
            line = " ".join(cells)
            is_heading = sum(map(bool, cells)) > 1 and not re.search(r"\d", line)
            is_other_table = (is_other_table or is_heading) and not holds_uwp(line)
        if is_other_table or not _is_world(row, cells):
            file_warnings.note(number, f"{quoted(' '.join(cells))} is not a world.", "The line is skipped.")
        elif any(cells[len(fields) :]):
            file_warnings.error(
                number,
                f"this row has {len(cells)} cells, and the header has {len(fields)}.",
                "Remove the extra ones. In CSV, put quotation marks round a cell that holds the separator.",
            )
        else:
            for index, heading in unread:
                _check_unread(number, heading, cells[index], file_warnings)
            rows.append(Cells(number, row))
    return rows


def _check_unread(line: int, heading: str, cell: str, file_warnings: FileWarnings) -> None:
    """Reports a cell that we do not read, if it has no heading or says that the row is private, as in Hidden: yes."""
    if cell and not heading:
        file_warnings.note(line, f"{quoted(cell)} is in a column with no heading.", "The cell is left out.")
    elif cell and setting_privacy(heading, ["yes" if cell.casefold() in ("x", "✓", "✔") else cell]) == "secret":
        file_warnings.error(
            line,
            f"the column {quoted(heading)} marks this world as private, and a sector file cannot hide one.",
            'In sector.toml, give its system visibility = "hidden", or leave it public. Then clear the cell.',
        )


@lru_cache(4096)
def _plain(cell: str) -> str:
    """Returns the cell on one line. A lone hyphen, or a program's empty list, is an empty cell."""
    cell = one_line(cell)
    return "" if len(cell) < 3 and cell.translate(DASHES) in ("-", "[]") else cell


def _is_world(row: dict[str, str], cells: list[str]) -> bool:
    """Returns whether a row has a hex number, a UWP, or text where both should be. A footnote or a total has none."""
    return bool(
        (
            row["hex"].isdigit()
            and len(row["hex"]) in (3, 4)
            and (row.get("uwp") or "total" not in map(str.lower, cells))
        )
        or all(map(row.get, UWP_DIGITS[:-1]))
        or (row["hex"] and row.get("uwp") and sum(map(bool, cells)) > 2)
        or (LIKE_A_UWP.search(line := " ".join(cells)) and (any(cells[1:]) or re.search(r"\b\d{3,4}\b", line)))
    )
