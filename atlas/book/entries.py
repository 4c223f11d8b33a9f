"""A system's entry: in full, as a sheet to hand out, or in brief."""

from collections.abc import Iterable
from typing import Any

from atlas.book.outline import NEIGHBOURS
from atlas.book.parts import Digest
from atlas.book.press import Press
from atlas.book.printed import Printed
from atlas.draw.orbits import orbit_chart
from atlas.draw.planet import surface_facts
from atlas.draw.surface import surface_picture
from atlas.views.bodies import BodyView
from atlas.views.records import SystemPage
from atlas.views.system import SystemView, view_system
from atlas.views.words import Term, Words, load_words

_FITS = ("roomy", "snug", "tight")  # classes in the stylesheet, each of which takes less of the page
_LONGEST_SHEET_NOTE = 900  # characters


def entries(press: Press, pages: Iterable[SystemPage]) -> Printed:
    return press.print(*(_fitted(press, _context(press, page)) for page in pages))


def sheet(press: Press, page: SystemPage) -> Printed:
    """Long notes are left to the book."""
    article = page.article
    brief = article and not article.pictures and len(article.text) <= _LONGEST_SHEET_NOTE
    context: dict[str, Any] = _context(press, page) | {"notes": article if brief else None}
    return press.print_on_one_page("handouts/system", fit="snug", **context)


def digest(press: Press, content: Digest) -> Printed:
    subsectors = [(link, [(page, view_system(page)) for page in pages]) for link, pages in content.subsectors]
    return press.print(press.lay_out("digest", part=content, subsectors=subsectors))


def _context(press: Press, page: SystemPage) -> dict[str, Any]:
    view, facts = view_system(page), surface_facts(page.system)
    monochrome = press.frame.settings.book.monochrome
    return {
        "page": page,
        "view": view,
        "notes": page.article,
        "standing": _standing(view, load_words(press.frame.theme)),
        # A minor moon is only counted, in its planet's row.
        "stars": [(star, [body for body in star.bodies if _has_row(body)]) for star in view.stars],
        "neighbours": view.neighbours[:NEIGHBOURS],
        "orbits": orbit_chart(page.system, press.style) if page.system.stars else None,
        "surface": press.picture(surface_picture(facts, monochrome=monochrome)) if facts else None,
    }


def _has_row(body: BodyView) -> bool:
    return not body.moon or body.mainworld or body.hidden or body.body.counted


def _standing(view: SystemView, words: Words) -> list[Term]:
    """Bases and remarks, which follow the profile."""
    terms = [term for term in view.society if term.label == words["label.base"]]
    if view.remarks:
        terms.append(words.term("remarks", ", ".join(term.label for term in view.remarks)))
    return terms


def _fitted(press: Press, context: dict[str, Any]) -> Any:
    """The roomiest setting that keeps an entry to its pages. One with long notes runs on, and so can stay roomy."""
    tried = []
    for fit in _FITS:
        tried.append(press.lay_out("entry", fit=fit, **context))
        if len(tried[-1].pages) <= press.paper.entry_pages:
            break
    return min(tried, key=lambda document: len(document.pages))
