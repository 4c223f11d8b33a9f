"""Turns the [[changes]] tables of a definition into records."""

import re
from collections.abc import Iterator, Sequence

from atlas.diagnostics import Report, SourceLocation
from atlas.model.inputs.campaign import Change
from atlas.model.inputs.given import GivenSystem
from atlas.model.notes import Note
from atlas.read import fields
from atlas.read.definition.plan import polity_plan
from atlas.read.definition.schema import ChangeTable, SystemChangeTable
from atlas.read.definition.validate_toml import TomlDocument


def read_changes(
    document: TomlDocument, tables: Sequence[ChangeTable], sector: str, report: Report
) -> Iterator[Change]:
    """Reads a definition's dated changes.

    `sector` is the name of the sector that the file defines, if it defines one.
    """
    for number, table in enumerate(tables):
        keys: tuple[str, int] = ("changes", number)
        if not (table.news.strip() or table.systems or table.polities):
            remedy = 'Add news = "…", or a table such as [changes.systems.0116] below it.'
            report.error(document.place(*keys), "this change changes nothing.", remedy)
        yield Change(
            date=table.date,
            place=document.place(*keys),
            sector=table.sector or sector,
            news=_news(table, document, document.place(*keys, "news")),
            at=table.at or "",
            systems=tuple(
                _edit(key, each, document.place(*keys, "systems", key)) for key, each in table.systems.items()
            ),
            polities=tuple(
                polity_plan(code, each, document.place(*keys, "polities", code))
                for code, each in table.polities.items()
            ),
        )


def _news(table: ChangeTable, document: TomlDocument, place: SourceLocation) -> Note:
    """Returns a change's news as a note.

    The news is a note like any other, on the lines where it stands in the file.
    """
    starts_below = bool(re.search(r"=\s*(\"\"\"|''')\s*$", document.lines[place.line - 1]))
    return Note(
        place=place,
        root=str(document.path.parent),
        folders=(),
        name="",
        text=table.news,
        first_line=place.line + starts_below,
        date=table.date,
    )


def _edit(typed: str, table: SystemChangeTable, place: SourceLocation) -> GivenSystem:
    zone, zone_letter = (None, "") if table.zone is None else fields.zone(table.zone)
    remarks = None if table.remarks is None else fields.remarks(table.remarks)
    others = table.model_dump(exclude={"zone", "remarks"})
    return GivenSystem(hex=typed, zone=zone, zone_letter=zone_letter, remarks=remarks, place=place, **others)
