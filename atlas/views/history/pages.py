"""Makes the records of the log and of the timeline."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from atlas.analysis.analyse import border_map
from atlas.draw.hexmap.surroundings import surroundings
from atlas.hexes import Hex
from atlas.model.history import Event
from atlas.model.notes import Address
from atlas.model.starmap import MapIndex
from atlas.theme.words import load_words
from atlas.views.history.index import difference_text
from atlas.views.history.records import LogItem, LogPage, Outcome, TimelineItem, TimelinePage
from atlas.views.page_records import PageLink
from atlas.views.pages import Pages


def log_page(pages: Pages) -> LogPage:
    def links(hexes: Iterable[Hex]) -> tuple[PageLink, ...]:
        return tuple(pages.link(pages.map_index.listings[at].address) for at in hexes)

    items = (
        LogItem(
            address=entry.address,
            date=str(entry.date),
            title=article.title if article.title != str(entry.date) else "",
            article=article,
            stops=links(entry.stops),
            revealed=links(entry.revealed),
            secrecy=entry.secrecy,
        )
        for entry in pages.atlas.edition.history.entries
        for article in [pages.articles[entry.address]]
    )
    return LogPage(pages.frame, tuple(items))


def timeline_page(pages: Pages) -> TimelinePage:
    return TimelinePage(pages.frame, tuple(_item(event, pages) for event in pages.atlas.edition.history.events))


def _item(event: Event, pages: Pages) -> TimelineItem:
    sides = (event.before, event.after) if event.moved else ()
    return TimelineItem(
        address=event.address,
        date=str(event.date),
        article=pages.articles[event.address],
        outcomes=tuple(_outcomes(event, pages)),
        secrecy=event.secrecy,
        moved=event.moved,
        maps=tuple(MapIndex(border_map(side)).cut(surroundings(event.moved)) for side in sides),
    )


def _outcomes(event: Event, pages: Pages) -> Iterator[Outcome]:
    """Returns the lines that say what a change did.

    Worlds to which the same thing happened share a line, and so does all that happened to the same worlds.
    """
    words = load_words(pages.frame.theme)
    subjects: dict[str, list[tuple[str, Address | None]]] = defaultdict(list)
    for each in event.differences:
        subjects[difference_text(each, words)].append(
            (each.name or each.about.key, each.about if pages.has(each.about) else None)
        )
    texts = defaultdict(list)
    for text, named in subjects.items():
        texts[tuple(named)].append(text)
    return (Outcome(named, "; ".join(each)) for named, each in texts.items())
