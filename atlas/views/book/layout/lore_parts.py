"""Sets the port-call sheet, the job notice, the job board and the indexes of the encyclopedia."""

import math
from collections.abc import Sequence
from typing import Any

from atlas.pdf.paper import PX_PER_MM
from atlas.pdf.rendered import RenderedPdf
from atlas.theme.words import Words, load_words
from atlas.views.book import parts
from atlas.views.book.layout.part_renderer import PartRenderer
from atlas.views.book.layout.system_entries import make_entry
from atlas.views.commerce.wording import credits
from atlas.views.lore.cards import job_card
from atlas.views.lore.encyclopedia import BoardWorld

_CALL_SECTIONS = ("essentials", "arrival", "features", "places", "people", "jobs")
_CHARACTERS_A_SQUARE_EM = 1.1  # of a full call sheet, with its picture and headings
_GAP_MM, _LINE_EMS, _TITLE_LINES = 6, 1.25, 7


def call_sheet(renderer: PartRenderer, sheet: parts.CallSheet) -> RenderedPdf:
    """Lays out a port-call sheet. It starts at about the size that will fit, so that it is seldom laid out twice."""
    entry = make_entry(renderer, sheet.page, chart=False)
    entry = entry._replace(
        sections=[each for each in entry.sections if each.id in _CALL_SECTIONS], fit="snug", profile=[]
    )
    paper = renderer.paper.sheet(1)
    room = paper.text_width * paper.text_height * (PX_PER_MM / paper.type_px) ** 2 * _CHARACTERS_A_SQUARE_EM
    blocks = [*sheet.blocks, *(block for section in entry.sections for block in section.blocks)]
    length = len(entry.view.description) + sum(len(text) for block in blocks for text in block.texts)
    return renderer.write_one_page(
        "handouts/call", zoom=min(1, (room / max(length, 1)) ** 0.5), entry=entry, part=sheet
    )


def job_notice(renderer: PartRenderer, notice: parts.JobNotice) -> RenderedPdf:
    words, job = load_words(renderer.frame.theme), notice.job
    there = f"{notice.there.name} ({notice.there.address.key})" if notice.there else ""
    values = {"pay": credits(job.pay_cr, words), "within": words.unit("days", job.days), "destination": there}
    terms = [(words[f"notice.{key}"], text) for key, text in (values | {"apply": job.patron}).items() if text]
    return renderer.write_one_page("handouts/job", part=notice, terms=terms)


def board_context(renderer: PartRenderer, board: parts.JobBoard) -> dict[str, Any]:
    """Returns what the job board's template needs.

    A sheet has each job in full. The book, whose entries have those, gives a line to each.
    """
    words = load_words(renderer.frame.theme)
    if not renderer.kit.volume:
        cards = [[job_card(n, job, each.named, words) for n, job in enumerate(each.jobs)] for each in board.worlds]
        return {"worlds": list(zip(board.worlds, cards, strict=True))}
    heads = [words[f"board.{key}"] for key in ("hex", "world", "job", "patron", "where", "pay", "days")]
    rows = [row for world in board.worlds for row in _board_rows(world, words)]
    return {"lines": renderer.kit.lines([heads, *rows], "lwwwwrr", renderer.paper.text_width)}


def _board_rows(world: BoardWorld, words: Words) -> list[Sequence[object]]:
    return [
        (
            *((world.world.address.key, world.world.name) if not number else ("", "")),
            job.title,
            job.patron,
            there.name if (there := world.named.get(job.destination or "")) else "",
            credits(job.pay_cr, words),
            job.days,
        )
        for number, job in enumerate(world.jobs)
    ]


def index_context(renderer: PartRenderer, index: parts.LoreIndex) -> dict[str, Any]:
    """Cuts the lines into pages of columns. Each column is one run of text, since thousands of links would be slow."""
    paper = renderer.paper
    across = 3 if paper.text_width > 150 else 2
    width = (paper.text_width - _GAP_MM * (across - 1)) / across
    rows = renderer.kit.lines([(line.label, line.code, line.page) for line in index.lines], "wwr", width)
    depth = int(paper.text_height * PX_PER_MM / paper.type_px / _LINE_EMS) - 1
    pages: list[list[str]] = []
    while rows:
        room = depth - _TITLE_LINES * (not pages)
        # The last page's columns are made as short, and so as even, as they can be.
        least = min(room, math.ceil(sum(row.count("\n") + 1 for row in rows) / across))
        fitting = (each for each in range(least, room) if not _columns(rows, each, across)[1])
        columns, rows = _columns(rows, next(fitting, room), across)
        pages.append(columns)
    return {"pages": pages, "width": width, "gap": _GAP_MM}


def _columns(rows: list[str], depth: int, across: int) -> tuple[list[str], list[str]]:
    """Returns the text of one page's columns, each of so many lines, and the rows that are left over."""
    columns: list[list[str]] = [[]]
    for number, row in enumerate(rows):
        if columns[-1] and len(columns[-1]) + row.count("\n") >= depth:
            if len(columns) == across:
                return ["\n".join(column) for column in columns], rows[number:]
            columns.append([])
        columns[-1] += row.split("\n")
    return ["\n".join(column) for column in columns], []
