"""Lists what a volume of the gazetteer holds, in order."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from atlas.hexes import SUBSECTORS, Hex
from atlas.model.names.folding import alphabetical
from atlas.model.starmap import Listing, StarMap
from atlas.model.system import System
from atlas.theme.words import load_words
from atlas.views.book import parts
from atlas.views.book.parts import ListEntry, RunningHead
from atlas.views.book.wording import say
from atlas.views.history.pages import log_page, timeline_page
from atlas.views.lore.encyclopedia import TOPICS, board_worlds, index_lines
from atlas.views.page_records import PageLink, SectorPage, SubsectorPage, SystemPage
from atlas.views.pages import NEARBY_PARSECS, Pages
from atlas.views.urls import anchor

NEIGHBOURS = 8
_SUBSECTORS_A_DIGEST = 4
_DATED_A_PART = 30


class BookSection(NamedTuple):
    head: RunningHead | None
    contents: Sequence[parts.AnyContent]
    lines: Sequence[ListEntry] = ()  # for the table of contents
    left_hand: bool = False  # it must start on a left-hand page


class Outline:
    def __init__(self, pages: Pages, sector: SectorPage) -> None:
        self.pages, self.frame = pages, pages.frame
        # Trade routes would crowd a whole sector on one page.
        self.sector = replace(sector, starmap=pages.map_index.cut(sector.title.hexes, trade=False))
        self._book = self.frame.settings.book
        wanted = [letter for letter in sector.title.subsectors if letter in (self._book.subsectors or SUBSECTORS)]
        self._is_whole = sector.title.is_whole  # a thin book has no pages to spare for keeping maps on the left
        subsectors = (pages.subsector(sector.title, letter) for letter in wanted)
        self._chapters = [page for page in subsectors if page.listings or page.article]
        self._listings = [listing for page in self._chapters for listing in page.listings]
        held = {listing.system.allegiance for listing in self._listings}
        self._polities = [page for page in pages.polities() if page.polity.code in held or page.article]
        self._polities.sort(key=lambda page: not page.polity.power)  # states first
        letters = "".join(page.address.key for page in self._chapters)
        free = [article for article in pages.atlas.edition.articles if article.about.kind == "page"]
        printed = tuple(article.about.key for article in free if article.in_book)
        codes = tuple(page.polity.code for page in self._polities)
        self.volume = parts.Volume(sector.title.slug, letters, codes, printed if len(printed) < len(free) else None)
        self.title = self._say("title.referee_volume" if self.frame.referee else "title.volume", name=sector.name)

    def sections(self) -> list[BookSection]:
        """Returns the volume's sections; the contents and the index have no page numbers yet."""
        body = [self._front(), *map(self._chapter, self._chapters), *self._digest(), *self._history(), *self._back()]
        contents = parts.Contents(tuple(line for section in body for line in section.lines))
        return [self._cover(), BookSection(RunningHead(self._say("title.contents")), [contents]), *body]

    def _cover(self) -> BookSection:
        some = tuple(page.name for page in self._chapters) if self._book.subsectors else ()
        stars = replace(self.sector.starmap, listings=tuple(map(_as_star, self.sector.starmap.listings)))
        return BookSection(None, [parts.Cover(self.sector.title, some, len(self._listings), stars)])

    def _front(self) -> BookSection:
        introduction, sector = self.pages.home().article, self.sector
        names = ["introduction", "guide"] if introduction else ["guide"]
        lines, overview = [ListEntry(name, self._say(f"title.{name}")) for name in names], None
        # A lone subsector's chapter has the same map and figures.
        if len(sector.subsectors) > 1 or sector.article or sector.mentions:
            overview = parts.Overview(sector, tuple(replace(page, starmap=StarMap()) for page in self._chapters))
            lines.append(
                ListEntry(anchor(sector.address), self._say("title.sector" if self._is_whole else "title.region"))
            )
        if self._polities:
            lines.append(ListEntry("polities", self._say("title.polities")))
            lines += [ListEntry(anchor(page.address), page.name, inset=True) for page in self._polities if page.article]
        guide, polities = parts.Guide(introduction, self.pages.key_scope()), parts.Polities(tuple(self._polities))
        return BookSection(
            RunningHead(self._say("title.introduction")), [parts.OpeningPages(guide, overview, polities)], lines
        )

    def _chapter(self, page: SubsectorPage) -> BookSection:
        contents: list[parts.AnyContent] = [parts.Chapter(page)]
        if not self._book.compact:
            contents += [parts.Entries(tuple(strip)) for strip in self._strips(page)]
        letter = page.address.key
        line = ListEntry(anchor(page.address), page.name, code=letter, systems=len(page.listings))
        return BookSection(RunningHead(page.name, letter), contents, [line], left_hand=self._is_whole)

    def _strips(self, page: SubsectorPage) -> list[list[SystemPage]]:
        """Returns a chapter's entries, with a part for each column of hexes, so that an edit redoes few of them.

        Unsurveyed systems share pages, so none of them starts a part.
        """
        strips: list[list[SystemPage]] = []
        current = None
        for each in (entry(self.pages, listing.at) for listing in page.listings):
            strip = each.at.x
            if not strips or (strip != current and each.system.mainworld):
                strips.append([])
                current = strip
            strips[-1].append(each)
        return strips

    def _digest(self) -> Iterator[BookSection]:
        if not (self._book.compact and self._listings):
            return
        subsectors = [
            (PageLink(page.address, page.name), tuple(entry(self.pages, listing.at) for listing in page.listings))
            for page in self._chapters
            if page.listings
        ]
        starts = range(0, len(subsectors), _SUBSECTORS_A_DIGEST)
        yield self._titled(
            "digest", *(parts.Digest(tuple(subsectors[n : n + _SUBSECTORS_A_DIGEST]), not n) for n in starts)
        )

    def _history(self) -> Iterator[BookSection]:
        words = load_words(self.frame.theme)
        entries, events = log_page(self.pages).items, timeline_page(self.pages).items
        for name, contents in (
            ("log", [parts.Log(entries[n : n + _DATED_A_PART], not n) for n in range(0, len(entries), _DATED_A_PART)]),
            (
                "timeline",
                [parts.Timeline(events[n : n + _DATED_A_PART], not n) for n in range(0, len(events), _DATED_A_PART)],
            ),
        ):
            if contents:
                title = words[f"history.{name}_title"]
                yield BookSection(RunningHead(title), contents, [ListEntry(name, title)])

    def _back(self) -> Iterator[BookSection]:
        free = sorted(
            self.pages.free_pages(), key=lambda page: alphabetical(page.article.folder)[1] if page.article else ""
        )
        words = load_words(self.frame.theme)
        essays = tuple(
            parts.Essay(
                anchor(page.address),
                words.say("secret.title", title=page.name) if article.secret else page.name,
                article,
            )
            for page in free
            if (article := page.article) and article.in_book
        )
        if essays:
            titles = [ListEntry(essay.anchor, essay.title) for essay in essays]
            yield BookSection(RunningHead(self._say("title.appendices")), [parts.Essays(essays)], titles)
        yield from self._encyclopedia()
        if self._listings:
            listings = sorted(self._listings, key=lambda each: (*alphabetical(each.system.name), each.at))
            lines = (
                ListEntry(
                    anchor(each.address), each.system.name, code=each.system.hex, initial=_initial(each.system.name)
                )
                for each in listings
            )
            yield self._titled("index", parts.Index(tuple(lines)))
        yield self._titled("credits", parts.Credits(self.sector.name))._replace(head=None, left_hand=self._is_whole)

    def _encyclopedia(self) -> Iterator[BookSection]:
        """Returns the encyclopedia's sections.

        The compact book, which has only each world's summary, does without.
        """
        if self._book.compact:
            return
        words = load_words(self.frame.theme)
        sector = next(each for each in self.pages.atlas.edition.sectors if each.slug == self.sector.title.slug)
        for topic in TOPICS:
            lines = tuple(
                ListEntry(
                    anchor(line.world.address),
                    words.say("encyclopedia.marked", name=line.filed_as) if line.secret else line.filed_as,
                    code=line.world.name,
                )
                for line in index_lines(self.pages, sector, topic, (each.system.hex for each in self._listings))
            )
            if lines:
                title = words[f"lore.{topic}"]
                yield BookSection(RunningHead(title), [parts.LoreIndex(topic, lines)], [ListEntry(topic, title)])
        boards = [(page, board_worlds(self.pages, (each.at for each in page.listings))) for page in self._chapters]
        title = words["board.title"]
        if contents := [parts.JobBoard(f"{title}: {page.name}", worlds) for page, worlds in boards if worlds]:
            yield BookSection(RunningHead(title), contents, [ListEntry("board", title)])

    def _titled(self, name: str, *contents: parts.AnyContent) -> BookSection:
        title = self._say(f"title.{name}")
        return BookSection(RunningHead(title), contents, [ListEntry(name, title)])

    def _say(self, key: str, **values: object) -> str:
        return say(self.frame.theme, key, **values)


def entry(pages: Pages, at: Hex) -> SystemPage:
    """Returns a system's page without what the book leaves out, so that fewer edits elsewhere touch it."""
    listings = pages.map_index.listings
    around = sorted((at.distance(near), near) for near in at.within(NEARBY_PARSECS) if near in listings)
    nearest = StarMap(listings=tuple(listings[near] for _, near in around[: NEIGHBOURS + 1]))
    page = pages.system(at, jump=0)  # which spares cutting out a map
    return replace(page, jump=NEARBY_PARSECS, starmap=nearest, partners=(), previous=None, next=None, further=())


def _as_star(listing: Listing) -> Listing:
    """Returns as much of a system as the cover shows, its population and its star, so that few edits redraw that."""
    system = listing.system
    return replace(
        listing, system=System(hex=system.hex, name="", uwp=f"????{system.uwp[4]}??-?", stellar=system.stellar)
    )


def _initial(name: str) -> str:
    first = alphabetical(name)[1][:1].upper()
    return "0–9" if first.isdigit() else first or "–"
