"""Reads a spreadsheet's file as lines of tab-delimited text, one for each row."""

import io
import re
import zipfile
from collections.abc import Iterator
from itertools import takewhile

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from atlas.diagnostics import SourceLocation, user_error
from atlas.read.columns.grid import holds_uwp
from atlas.read.fields import quoted
from atlas.read.file_warnings import FileWarnings, listed
from atlas.read.text import MEGABYTE, one_line

_MOST_MB = 128  # unpacked
_MOST_CELLS = 20_000_000  # up to the farthest that is filled: the library sets aside room for them all
_SAVE_AS = "Save it from the spreadsheet as .xlsx, .ods or CSV."


def read_workbook(content: bytes, file_warnings: FileWarnings) -> str:
    """Returns the first sheet in view that has worlds."""
    place = SourceLocation(file_warnings.file)
    try:
        if content.startswith(b"PK") and _is_too_large(content):
            raise user_error("this spreadsheet is far too large.", "Copy the worlds alone into a new one.", place)
        sheets = dict(_sheets(content))
    except (CalamineError, zipfile.BadZipFile, OSError, ValueError, RuntimeError, EOFError):
        raise user_error("this is neither text nor a spreadsheet that we can open.", _SAVE_AS, place) from None
    names = [name for name, text in sheets.items() if holds_uwp(text)] or list(sheets) or [""]
    if names[1:] and holds_uwp(sheets[names[1]]):
        first, *others = map(quoted, names)
        if len({_header(sheets[name]) for name in names}) < len(names):  # parts of one table, or one may be private
            remedy = "Put them all in one sheet, or hide the sheets that are not to be read."
            raise user_error(f"there are worlds in the sheets {listed([first, *others])}.", remedy, place)
        cause = f"only the sheet {first} is read, and there are worlds in {listed(others)}."
        file_warnings.note(0, cause, "To have them all, put them in one sheet.")
    return sheets.get(names[0], "")


def _header(sheet: str) -> str:
    """Returns the last line with any text above the first world."""
    above = takewhile(lambda line: not holds_uwp(line), sheet.split("\n"))
    return ["", *filter(None, map(str.strip, above))][-1]


def _sheets(content: bytes) -> Iterator[tuple[str, str]]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    for sheet in workbook.sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible:
            rows = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(skip_empty_area=False)
            yield sheet.name, "\n".join("\t".join(map(_text, row)) for row in rows)


def _text(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else one_line(str(value))


def _is_too_large(content: bytes) -> bool:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > _MOST_MB * MEGABYTE:
            return True
        for name in (name for name in archive.namelist() if "worksheets/" in name):
            cells = re.findall(rb'<c [^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>/]*>', archive.read(name))
            width = max((26 ** len(letters) for letters, _ in cells), default=0)
            if width * max((int(row) for _, row in cells), default=0) > _MOST_CELLS:
                return True
    return False
