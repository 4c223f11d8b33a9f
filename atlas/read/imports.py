"""A sector data file in any of the formats, which are told apart by content and never by name."""

import re
from pathlib import Path

from msgspec.structs import replace

from atlas import limits
from atlas.diagnostics import AtlasError, Place, Report, refusal
from atlas.model.campaign import Imported
from atlas.model.sector import Sector
from atlas.read.legacy import read_legacy
from atlas.read.metadata import read_metadata
from atlas.read.oddities import Oddities
from atlas.read.polities import settle_polities
from atlas.read.rows import read_rows
from atlas.read.survey import is_survey, read_survey
from atlas.read.tables import Cells, read_table
from atlas.read.text import one_line, read_text

_FORMATS = "It should be a T5 tab or column table, a legacy SEC file, CSV with Hex and UWP columns, or our JSON."


def read_imports(path: Path, report: Report, metadata: Path | None = None) -> list[Imported]:
    """The sectors in a file: one, unless it is our export of several. Every fault goes into the report."""
    try:
        if is_survey(path):
            return read_survey(path, report)
        return _read_sector_file(path, report, metadata)
    except AtlasError as error:
        report.problems.extend(error.problems)
        return []


def _read_sector_file(path: Path, report: Report, metadata: Path | None) -> list[Imported]:
    oddities = Oddities(str(path), report)
    groups = _by_sector(_read_cells(read_text(path), oddities))
    if len(groups) > limits.SECTORS:
        raise refusal(f"the file is over the limit of {limits.SECTORS} sectors.", "Split it.", Place(str(path)))
    found = []
    for name, cells in groups.items():
        rows = read_rows(cells, oddities)
        imported = Imported(sector=Sector(name=name)) if name else read_metadata(path, metadata, report)
        sector = replace(imported.sector, name=imported.sector.name or one_line(path.stem) or "Sector")
        found.append(settle_polities(replace(imported, sector=sector, rows=rows), oddities))
    oddities.warn()
    return found


def _read_cells(text: str, oddities: Oddities) -> list[Cells]:
    if re.match(r"\s*<(\?xml|Sectors?\b)", text):
        raise refusal(
            "this is XML, which holds no worlds.",
            "Name the sector's data file instead. The XML beside it is read with it.",
            Place(oddities.file),
        )
    lines = ["" if line.startswith("#") else line for line in text.split("\n")]
    cells = read_table(lines, oddities)
    if cells is None:
        cells = read_legacy(lines, oddities)
        if not cells and not oddities.errors:
            raise refusal("this is not a sector file: no line of it is a world.", _FORMATS, Place(oddities.file))
    elif not cells and not oddities.errors:
        oddities.note(0, "the table has a header but no worlds.", "The sector is empty.")
    return cells


def _by_sector(cells: list[Cells]) -> dict[str, list[Cells]]:
    """The rows under each name in the Sector column, or under no name if the file is of one sector."""
    groups: dict[str, list[Cells]] = {}
    for row in cells:
        groups.setdefault(row.fields.get("sector", "")[: limits.NAME_CHARACTERS], []).append(row)
    # A slip in that column does not make a second sector. Two worlds in one hex, each in its own sector, do.
    hexes_apart = sum(len({row.fields["hex"] for row in group}) for group in groups.values())
    return groups if "" not in groups and hexes_apart > len({row.fields["hex"] for row in cells}) else {"": cells}
