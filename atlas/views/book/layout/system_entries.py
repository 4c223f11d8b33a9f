"""Lays out a system's entry: in full, as a sheet to hand out, or in brief."""

import math
from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from atlas.diagnostics import user_error
from atlas.draw.orbit_chart.chart import orbit_chart
from atlas.draw.surface.facts import surface_facts
from atlas.draw.surface.picture import surface_picture
from atlas.draw.surface.place_labels import surface_labels
from atlas.draw.svg.figure import Figure
from atlas.model.notes import Article
from atlas.pdf.paper import PX_PER_MM, PageSize
from atlas.pdf.rendered import RenderedPdf
from atlas.pdf.renderer import filled_share
from atlas.theme.words import Term, Words, load_words
from atlas.views.blocks import Section
from atlas.views.book.layout.part_renderer import PartRenderer
from atlas.views.book.outline import NEIGHBOURS
from atlas.views.book.parts import Digest
from atlas.views.lore.cards import custom_terms, port_terms
from atlas.views.page_records import SystemPage
from atlas.views.system.bodies import BodyView, StarView
from atlas.views.system.sections import system_sections
from atlas.views.system.view import Neighbour, SystemView, view_system
from atlas.views.urls import anchor

# Classes in the stylesheet, each with about the height that it gives an entry, as a share of its estimate.
_FITS = {"airy ample": 1.23, "airy": 1.12, "roomy": 0.98, "snug": 0.89, "tight": 0.79}
_TIGHTER = dict(pairwise(_FITS))
_LINE_EMS, _LETTER_EMS = 1.3, 0.46  # of table text
_FIXED_LINES = 11.5  # the header and the headings
_LORE_SECTIONS = ("features", "places", "people", "jobs")
_FEW_LINES = 0.2  # of a page
_MOST_MISJUDGED = 1.1  # how far an estimate may be too high
_LONGEST_SHEET_NOTE = 900  # characters


class Entry(NamedTuple):
    page: SystemPage
    view: SystemView
    sections: list[Section]
    profile: list[Term]
    stars: list[tuple[StarView, list[BodyView]]]
    neighbours: list[Neighbour]
    notes: Article | None
    orbits: Figure | None
    surface: str | None  # the picture's address
    place_labels: Figure | None
    fit: str = "roomy"
    has_lore: bool = True  # besides the summary
    fills_pages: bool = False  # it starts a page, and nothing follows it on its last


def entries(renderer: PartRenderer, pages: Iterable[SystemPage]) -> RenderedPdf:
    """Lays out each entry in the roomiest setting that keeps it to its pages.

    One with long notes runs on, and is tightened only if that saves it a nearly empty page.
    """
    trying: dict[str, list[Entry]] = {}  # by the anchor of the entry that starts a page
    for surveyed, group in groupby(pages, lambda page: page.system.mainworld is not None):
        # There is little to say of an unsurveyed system, so several share a page.
        if surveyed:
            runs = [
                [_likely_fit(make_entry(renderer, page), renderer.paper, _pages_allowed(renderer.paper, page))]
                for page in group
            ]
        else:
            runs = [[make_entry(renderer, page)._replace(fit="tight") for page in group]]
        trying |= {anchor(run[0].page.address): run for run in runs}
    best: dict[str, list[Any]] = {}
    while trying:
        document = renderer.lay_out_template("entries", runs=trying.values())
        starts = [_first_page(document, name) for name in trying]
        for name, (start, end) in zip(trying, pairwise([*starts, len(document.pages)]), strict=True):
            if name not in best or end - start < len(best[name]):
                best[name] = document.pages[start:end]
        trying = {
            name: [entry._replace(fit=_TIGHTER[entry.fit])]
            for name, (entry, *others) in trying.items()
            if entry.fit in _TIGHTER and not others and _is_worth_tightening(entry, best[name], renderer.paper)
        }
    return renderer.write(document.copy([page for pages in best.values() for page in pages]))


def _first_page(document: Any, name: str) -> int:
    """Returns where the entry with an anchor starts."""
    for number, page in enumerate(document.pages):
        if name in page.anchors:
            return number
    raise user_error(
        "the theme leaves a system's entry out of the book, or gives it no id.",
        'In book/system.html, keep id="{{ page.address|anchor }}" on an element that book/extra.css does not hide.',
    )


def _is_worth_tightening(entry: Entry, pages: list[Any], paper: PageSize) -> bool:
    """Returns whether an entry might yet fit the pages that it is allowed, or ends with a few lines on their own."""
    allowed = _pages_allowed(paper, entry.page)
    if len(pages) == allowed + 1 and _share_of_page(entry, paper) * _FITS["tight"] < allowed * _MOST_MISJUDGED:
        return True
    return len(pages) > 1 and filled_share(pages[-1]) < _FEW_LINES


def _pages_allowed(paper: PageSize, page: SystemPage) -> int:
    """Returns how many pages an entry may take.

    A world with people in its lore takes twice the room.
    """
    return paper.entry_pages * (2 if page.lore.people else 1)


def system_sheet(renderer: PartRenderer, page: SystemPage) -> RenderedPdf:
    """Lays out an entry on one page.

    Long notes are left to the book, and lore other than the summary to the port-call sheet.
    """
    notes = page.article
    brief = notes and not notes.pictures and len(notes.text) <= _LONGEST_SHEET_NOTE
    entry = make_entry(renderer, page)._replace(notes=notes if brief else None, has_lore=False)
    entry = entry._replace(sections=[each for each in entry.sections if each.id not in _LORE_SECTIONS])
    paper = renderer.paper.sheet(1)
    if (share := _share_of_page(entry, paper) * _FITS["tight"]) > 1:
        return renderer.write_one_page("handouts/system", zoom=share**-0.6, entry=entry._replace(fit="tight"))
    return renderer.write_one_page("handouts/system", entry=_likely_fit(entry, paper, 1))


def digest(renderer: PartRenderer, content: Digest) -> RenderedPdf:
    subsectors = [(link, [(page, view_system(page)) for page in pages]) for link, pages in content.subsectors]
    return renderer.write(renderer.lay_out_template("digest", part=content, subsectors=subsectors))


def make_entry(renderer: PartRenderer, page: SystemPage, *, chart: bool = True) -> Entry:
    view, facts = view_system(page), surface_facts(page.system, page.lore)
    monochrome = renderer.frame.settings.book.monochrome
    return Entry(
        page=page,
        view=view,
        sections=system_sections(view, "book"),
        profile=view.profile + _standing(view, load_words(renderer.frame.theme)),
        stars=[(star, list(filter(_has_row, star.bodies))) for star in view.stars],
        neighbours=view.neighbours[:NEIGHBOURS],
        notes=page.article,
        orbits=orbit_chart(page.system, renderer.style) if chart and page.system.stars else None,
        surface=renderer.kit.picture(surface_picture(facts, monochrome=monochrome)) if facts else None,
        place_labels=surface_labels(page.lore, renderer.style),
    )


def _likely_fit(entry: Entry, paper: PageSize, pages: int) -> Entry:
    """Guesses the setting that will fit, so that few entries are laid out twice."""
    needed = _share_of_page(entry, paper) / pages
    fits = [
        fit for fit, share in _FITS.items() if needed * share <= 1 and ("ample" not in fit or paper.entry_pages == 1)
    ]
    return entry._replace(fit=fits[0] if fits else "roomy" if entry.notes else "airy", fills_pages=True)


def _share_of_page(entry: Entry, paper: PageSize) -> float:
    width, height = (length * PX_PER_MM / paper.type_px for length in (paper.text_width, paper.text_height))

    def lines(texts: Iterable[str], ems: float) -> int:
        return sum(math.ceil(len(text) * _LETTER_EMS / ems) for text in texts)

    view, notes = entry.view, entry.notes
    terms = max(lines((term.text for term in each), width * 0.483 - 10) for each in (entry.profile, view.arrival))
    opening = max(width / 4 / _LINE_EMS, 1.2 * lines([view.description], width * 0.4))
    tables = sum(1 + len(bodies) for _, bodies in entry.stars) + len(entry.neighbours) / 2
    chart = width * entry.orbits.height / entry.orbits.width / _LINE_EMS if entry.orbits else 0
    printed = [section for section in entry.sections if section.id != "arrival"]  # its terms are counted above
    blocks = [text for section in printed for block in section.blocks if not block.cards for text in block.texts]
    cards = [" ".join(card.texts) for section in printed for block in section.blocks for card in block.cards]
    across = 2 if paper.text_width > 140 else 1
    told = (1.15 * lines(cards, width * 0.93 / across) + 1.3 * len(cards)) / across
    if entry.has_lore:
        told += lines(
            (term.text for term in (*port_terms(view.lore, view.words), *custom_terms(view.lore, view.words))),
            width - 10,
        )
    extras = [*view.footnotes, *blocks, *([notes.text + notes.secret_text] if notes else [])]
    written = 1.3 * lines(extras, width * 0.85) + 2 * bool(notes) + 2 * sum(bool(s.blocks) for s in printed)
    return (_FIXED_LINES + opening + terms + tables + chart + written + told) * _LINE_EMS / height


def _has_row(body: BodyView) -> bool:
    """Returns whether a body has a row in the table.

    An ordinary moon is only counted, in its planet's row.
    """
    return not body.moon or body.mainworld or body.hidden or body.body.counted


def _standing(view: SystemView, words: Words) -> list[Term]:
    """Returns bases and remarks, which follow the profile."""
    wanted = [words["label.base"], words["label.highport"], *[words["label.zone"]] * bool(view.system.zone_reason)]
    terms = [term for term in view.society if term.label in wanted]
    if view.remarks:
        terms.append(words.term("remarks", ", ".join(term.label for term in view.remarks)))
    return terms
