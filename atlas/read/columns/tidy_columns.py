"""Rewrites a table's columns so that each holds the values of one field."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import compress, zip_longest

from atlas.hexes import is_code
from atlas.read.columns.cells import NO
from atlas.read.columns.field_scores import UWP_AND_MORE, is_blank, looks_like
from atlas.read.columns.grid import Grid, Record, holds_uwp
from atlas.read.columns.headings import field_of, headed_fields
from atlas.read.fields import DASHES, REMARK_CODES, quoted
from atlas.read.file_warnings import FileWarnings

_HEX_AND_NAME = re.compile(r"(\d{4})[-: ]+([^\W\d].*)|([^\W\d].*?) \((\d{4})\)")
_TICK = re.compile(r"(?i)[XY1✓✔✅☑*•]|YES|TRUE")
_AFTER_UWP = ("bases", "codes", "zone", "gg")  # each is a heading, and a group of UWP_AND_MORE
_AS_THE_ZONE = 'It is read as the zone. To say which, put a hyphen for the other: "A -" is a base, and "- A" the zone.'
# Headings that are one value of a field.
_VALUES = dict.fromkeys(REMARK_CODES, "remarks") | {"amber": "zone", "red": "zone", "n": "bases", "s": "bases"}


def columns_of(records: Sequence[Record]) -> list[Sequence[str]]:
    return list(zip_longest(*(cells for _, cells in records), fillvalue=""))


def tidied(grid: Grid, file_warnings: FileWarnings) -> Grid:
    """Keeps the worlds of a delimited file with no header, and splits the columns that hold two fields."""
    records = []
    for number, cells in grid.records:
        line = " ".join(cells).translate(DASHES)
        if grid.headings or holds_uwp(line) or any(re.fullmatch(r"\s*\d{4}\s*", cell) for cell in cells):
            records.append((number, cells))
        elif line.strip(" -=:"):
            file_warnings.note(number, f"{quoted(line)} is not a world.", "The line is skipped.")
    columns: list[Sequence[str]] = []
    headings = list(grid.headings)
    for column in columns_of(records):
        both = [_HEX_AND_NAME.fullmatch(cell.strip()) for cell in column]
        if not headings and _has_zone_and_giant(column):
            columns += [[re.sub(other, "", cell.upper()) for cell in column] for other in ("G", "[AR]")]
        elif len(codes := {match[1] or match[4] for match in both if match}) > 0.7 * len(column) and all(
            map(is_code, codes)
        ):
            headings[len(columns) : len(columns) + 1] = ["Hex", "Name"] * bool(headings)
            columns += [[match[1] or match[4] if match else cell for match, cell in zip(both, column, strict=True)]]
            columns += [[match[2] or match[3] if match else "" for match in both]]
        else:
            columns.append(column)
    return with_columns(grid._replace(records=records, headings=headings), columns)


def with_uwps_apart(grid: Grid, file_warnings: FileWarnings) -> Grid:
    """Moves the bases, trade codes, zone and gas giant that follow a UWP in its cell to their own columns."""
    columns, headings, fields = columns_of(grid.records), list(grid.headings), headed_fields(grid.headings)
    for at, column in enumerate(columns):
        if (headings and fields[at : at + 1] != ["uwp"]) or not re.search(r"-\w\w? +\S", "\n".join(column)):
            continue
        parts = [re.fullmatch(UWP_AND_MORE, cell.translate(DASHES)) or defaultdict(str, uwp=cell) for cell in column]
        found = {key: [re.sub(r"[][()]", "", each[key]).strip(" ,") for each in parts] for key in _AFTER_UWP}
        has_zones = "zone" in fields or any(looks_like("zone", each) for each in columns if not headings)
        for row, (line, _) in enumerate(grid.records):
            if (letter := "".join(found[key][row] for key in _AFTER_UWP[:3]).upper()) in ("A", "R"):
                if has_zones:
                    found["bases"][row], found["zone"][row] = letter, ""
                elif "bases" not in fields and parts[row]["uwp"][0].upper() in "ABC":
                    file_warnings.note(line, f"{quoted(letter)} could be the zone or a base.", _AS_THE_ZONE)
        if found := {key: cells for key, cells in found.items() if not all(map(is_blank, cells))}:
            for key in [key for key in found if field_of(key) in fields[: len(columns)]]:
                own = fields.index(field_of(key))
                pairs = zip(found.pop(key), columns[own], strict=True)
                columns[own] = [cell if more in cell.split() else f"{more} {cell}" for more, cell in pairs]
            columns[at : at + 1] = [[each["uwp"] for each in parts], *found.values()]
            headings[at + 1 : at + 1] = found if headings else ()
            return with_columns(grid._replace(headings=headings), columns)
    return grid


def with_columns(grid: Grid, columns: Sequence[Sequence[str]]) -> Grid:
    return grid._replace(records=[(line, cells) for (line, _), *cells in zip(grid.records, *columns, strict=True)])


def _has_zone_and_giant(column: Sequence[str]) -> bool:
    """Returns whether cells hold a zone and then G. It is a green zone instead if all have one letter in one place."""
    cells = {cell.upper().rstrip() for cell in column}
    if not all(re.fullmatch(" *[AR]? *G?", cell) for cell in cells) or not re.search("G.*[AR]|[AR].*G", "".join(cells)):
        return False
    return len(set(map(len, cells))) > 1


def without_ticks(grid: Grid) -> Grid:
    """Turns ticks under a heading such as Ag, Amber or N into that value, in a numbered column of its field."""
    values = [heading.lower().strip(" ?").removesuffix(" zone") for heading in grid.headings]
    if all(field_of(value) for value in values if value in _VALUES):
        return grid
    headings, columns, fields = list(grid.headings), columns_of(grid.records), set(map(field_of, grid.headings))
    is_world = [holds_uwp(" ".join(cells)) for _, cells in grid.records]
    for at, (value, column) in enumerate(zip(values, columns, strict=False)):
        cells = [cell.strip().lower() for cell in column]
        no = "" if "" in compress(cells, is_world) and "y" not in cells else "n"  # among blanks, N is the base
        ticks = [bool(_TICK.fullmatch(cell)) or value == cell != no for cell in cells]
        others = [cell for cell, *row in zip(cells, ticks, is_world, strict=True) if row == [False, True]]
        if value in _VALUES and _VALUES[value] not in fields and all(map(NO.fullmatch, others)):
            headings[at], columns[at] = f"{_VALUES[value]} {at}", [value.title() * tick for tick in ticks]
    return with_columns(grid._replace(headings=headings), columns)
