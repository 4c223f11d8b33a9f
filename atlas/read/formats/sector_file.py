"""Reads a sector data file in any of the formats, which are told apart by content and never by name."""

import re
from collections.abc import Collection
from pathlib import Path

from msgspec.structs import replace

from atlas import limits
from atlas.diagnostics import Report, SourceLocation, user_error
from atlas.model.inputs.campaign import NO_HINTS, Imported, ImportHints
from atlas.model.sector import Sector
from atlas.read.columns.cells import Cells
from atlas.read.columns.grid import LIKE_A_UWP
from atlas.read.columns.table import read_table
from atlas.read.fields import DASHES, quoted
from atlas.read.file_warnings import FileWarnings, listed
from atlas.read.formats.base_letters import convert_bases
from atlas.read.formats.cells_to_system import read_rows
from atlas.read.formats.json_survey import is_survey, read_survey
from atlas.read.formats.plain_rows import complete_rows
from atlas.read.formats.polities import resolve_polities
from atlas.read.metadata.plain_metadata import from_comments
from atlas.read.metadata.sector_xml import read_metadata
from atlas.read.text import one_line, read_bytes, read_text

_FORMATS = (
    "The file should have a hex and a UWP on each line: a T5 tab or column table, a legacy SEC file, CSV, "
    "a Markdown table, or a spreadsheet in .xlsx or .ods. Our JSON will do too."
)
_LINE_CHARACTERS = 10_000
_COMMENT = re.compile(r'#|[\s"]*+# ')
# These are no comments: a header whose first column numbers the rows, and a world's name above its labelled values.
_HEADING = re.compile(r"#[,;\t].*\bU[WP]P\b|#+ .*\n\n?[-* ]*(?:Hex|U[WP]P)\**:", re.IGNORECASE)
_WORD_PROCESSED_UWP = re.compile("[\u2010-\u2015\u2212](?<=[0-9A-Z?]{7}.)")
_QUOTES = str.maketrans("‘’“”", "''\"\"")


def read_imports(
    path: Path,
    report: Report,
    metadata: Path | None = None,
    defined: Collection[str] = (),
    hints: ImportHints = NO_HINTS,
) -> list[Imported]:
    """Returns the sectors in a file: one, unless it is our export of several. Every fault goes into the report.

    `defined` has the codes of the polities that the referee defines, which the file need not declare.
    """
    with report.collect_errors():
        if is_survey(path):
            return read_survey(path, report)
        return _read_sector_file(path, report, metadata, defined, hints)
    return []


def _read_sector_file(
    path: Path, report: Report, metadata: Path | None, defined: Collection[str], hints: ImportHints
) -> list[Imported]:
    place, file_warnings = SourceLocation(str(path)), FileWarnings(str(path), report)
    text = _text(path, file_warnings)
    lines = _without_comments(text, file_warnings)
    table = read_table(lines, hints.columns, file_warnings)
    if table and table.is_legacy:
        table = table._replace(rows=complete_rows(table, lines, hints.base_codes, file_warnings))
    # A row that starts with # comes first, so that it never displaces another in its hex.
    found_cells = sorted(table.rows, key=lambda row: not text[row.line - 1].startswith("#")) if table else []
    base_codes = convert_bases(found_cells, hints.base_codes, bool(table and table.is_legacy), file_warnings)
    groups = _by_sector(found_cells, file_warnings)
    if len(groups) > limits.SECTORS:
        raise user_error(f"the file is over the limit of {limits.SECTORS} sectors.", "Split it.", place)
    found = []
    for name, cells in groups.items():
        rows = read_rows(cells, file_warnings)
        sector, files = (
            (Sector(name=name), []) if name else read_metadata(path, metadata, from_comments(text, rows), report)
        )
        if not rows and not file_warnings.errors:
            # Some published sectors are empty. Their files have a header, or else only comments and some metadata.
            if table is None and (any(map(str.strip, lines)) or not sector.name):
                raise user_error("this is not a sector file: no line of it is a world.", _FORMATS, place)
            file_warnings.note(0, "the file lists no worlds.", "The sector is empty.")
        sector = replace(sector, name=sector.name or one_line(path.stem) or "Sector")
        imported = resolve_polities(sector, rows, defined, file_warnings)
        imported = replace(imported, reading=table.reading if table else "", base_codes=base_codes)
        found.append(replace(imported, metadata_files=tuple(map(str, files))))
    file_warnings.warn()
    return found


def _text(path: Path, file_warnings: FileWarnings) -> list[str]:
    """Returns the file's lines."""
    place, content = SourceLocation(str(path)), read_bytes(path)
    if content.startswith((b"{\\rtf", b"%PDF")):
        raise user_error("this is not a text file.", "Save it as plain text.", place)
    if content.startswith((b"PK\x03", b"\xd0\xcf\x11")):
        from atlas.read.formats.workbook import read_workbook

        text = read_workbook(content, file_warnings)
    else:
        text = read_text(path).replace("\xa0", " ")
    if re.match(r"\s*+<(\?xml|Sectors?\b)", text):
        remedy = "Name the sector's data file instead. The XML beside it is read with it."
        raise user_error("this is XML, which holds no worlds.", remedy, place)
    if _WORD_PROCESSED_UWP.search(text):  # then the curly quotes in its names are not the author's choice either
        text = text.translate(DASHES | _QUOTES)
    lines = [line[:_LINE_CHARACTERS] if "#" in line and _COMMENT.match(line) else line for line in text.split("\n")]
    if number := next((n for n, line in enumerate(lines, 1) if len(line.rstrip()) > _LINE_CHARACTERS), 0):
        raise user_error(
            f"this line is over the limit of {_LINE_CHARACTERS:,} characters.",
            f"A row is one line, and a name in it has at most {limits.NAME_CHARACTERS} characters. {_FORMATS}",
            SourceLocation(place.file, number),
        )
    return lines


def _without_comments(lines: list[str], file_warnings: FileWarnings) -> list[str]:
    """Returns the lines with the comments left blank. A # may also start a world's name, as in #9 Station."""
    kept = [line[:_LINE_CHARACTERS] if line.strip() else "" for line in lines]
    for number, line in enumerate(lines, 1):
        if "#" in line and _COMMENT.match(line) and not _HEADING.match("\n".join(lines[number - 1 : number + 2])):
            is_world = bool(LIKE_A_UWP.search(line) and re.search(r"(?<![\w-])\d{3,4}(?![\w-])", line))
            if is_world and not re.match(r'[\s"]*#(?:[\s#]|\d{3,4}\b)', line):
                outcome = "It is read as a world. To leave it out, put a space after the #."
                file_warnings.note(number, f"{quoted(line)} starts with #, but has a hex and a UWP.", outcome)
                continue
            kept[number - 1] = ""
            if is_world:
                outcome = "It is left out. If it is a world, take away the #."
                file_warnings.note(number, f"{quoted(line)} is a comment, but has a hex and a UWP.", outcome)
    return kept


def _by_sector(cells: list[Cells], file_warnings: FileWarnings) -> dict[str, list[Cells]]:
    """Returns the rows under each name in the Sector column, or under no name if the file is of one sector."""
    groups: dict[str, list[Cells]] = {}
    for row in cells:
        groups.setdefault(row.fields.get("sector", "")[: limits.NAME_CHARACTERS], []).append(row)
    # A slip in that column does not make a second sector. Two worlds in one hex, each in its own sector, do.
    hexes_apart = sum(len({row.fields["hex"] for row in group}) for group in groups.values())
    if "" not in groups and hexes_apart > len({row.fields["hex"] for row in cells}):
        return groups
    if len(names := list(filter(None, groups))) > 1:
        file_warnings.note(
            groups[names[1]][0].line, f"the Sector column has {listed(names)}.", "They are read as one sector."
        )
    return {"": cells}
