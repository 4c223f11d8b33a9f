"""Defines the parts that are laid out apart. Each is a cache key, so it holds only what its pages show."""

from msgspec import Struct

from atlas.hexes import Hex
from atlas.model.lore import Job, Lore
from atlas.model.notes import Address, Article
from atlas.model.settings import HandoutKind
from atlas.model.starmap import SectorTitle, StarMap
from atlas.model.system import System
from atlas.views import page_records
from atlas.views.blocks import Block
from atlas.views.history.records import LogItem, TimelineItem
from atlas.views.lore.encyclopedia import BoardWorld
from atlas.views.page_records import KeyScope, PageLink, SiteContext


class Volume(Struct, frozen=True):
    """Says what one book covers, and so what a cross-reference can give a page number for."""

    sector: str  # a slug
    letters: str
    polities: tuple[str, ...]
    pages: tuple[str, ...] | None = None  # the keys of its free pages, if it lacks any

    def holds(self, address: Address) -> bool:
        if address.kind == "polity":
            return address.key in self.polities
        if address.kind in ("subsector", "system"):
            letter = address.key if address.kind == "subsector" else Hex.parse(address.key).subsector
            return address.sector == self.sector and letter in self.letters
        if address.kind == "page":
            return self.pages is None or address.key in self.pages
        return address.kind in ("log", "change") or address == Address("sector", self.sector)


class Content(Struct, frozen=True, tag=True):
    pass


class Cover(Content, frozen=True):
    sector: SectorTitle
    subsectors: tuple[str, ...]  # their names, when the book has only some
    systems: int
    starmap: StarMap


class ListEntry(Struct, frozen=True, gc=False):
    """Holds one line of the contents or the index."""

    anchor: str
    label: str
    page: int = 0
    code: str = ""  # a subsector's letter, or a hex
    systems: int = 0
    initial: str = ""  # the letter that it is indexed under
    inset: bool = False


class Contents(Content, frozen=True):
    lines: tuple[ListEntry, ...]


class Guide(Struct, frozen=True):
    """Holds the introduction, and the key that says how to read the book.

    The key follows straight on from the introduction, which is seldom long enough for a page.
    """

    introduction: Article | None
    key: KeyScope


class Overview(Struct, frozen=True):
    page: page_records.SectorPage
    subsectors: tuple[page_records.SubsectorPage, ...]  # without their maps


class Polities(Struct, frozen=True):
    pages: tuple[page_records.PolityPage, ...]


class OpeningPages(Content, frozen=True):
    """Holds what comes between the contents and the first chapter."""

    guide: Guide
    overview: Overview | None
    polities: Polities


class Chapter(Content, frozen=True):
    """Holds a subsector's map, and the pages that face and follow it."""

    page: page_records.SubsectorPage


class Entries(Content, frozen=True):
    pages: tuple[page_records.SystemPage, ...]


class SystemSheet(Content, frozen=True):
    """Holds an entry on exactly one page, to hand out."""

    page: page_records.SystemPage


class Digest(Content, frozen=True):
    """Holds the short entries of the compact book."""

    subsectors: tuple[tuple[PageLink, tuple[page_records.SystemPage, ...]], ...]
    first: bool


class Essay(Struct, frozen=True):
    anchor: str
    title: str
    article: Article


class Essays(Content, frozen=True):
    """Holds the free pages."""

    essays: tuple[Essay, ...]


class Log(Content, frozen=True):
    items: tuple[LogItem, ...]
    first: bool


class Timeline(Content, frozen=True):
    items: tuple[TimelineItem, ...]
    first: bool


class Index(Content, frozen=True):
    lines: tuple[ListEntry, ...]


class Credits(Content, frozen=True):
    name: str


class RunningHead(Struct, frozen=True):
    title: str
    letter: str = ""  # for a thumb tab


class Masters(Content, frozen=True):
    """Stands for a ruled page to fill a gap, then a left-hand and a right-hand page for each running head."""

    volume: str
    heads: tuple[RunningHead, ...]


class FigureHandout(Content, frozen=True):
    """Holds a handout that is built around one figure."""

    kind: HandoutKind
    title: str
    starmap: StarMap = StarMap()
    subsector: page_records.SubsectorPage | None = None
    sector: SectorTitle | None = None
    system: System | None = None
    lore: Lore = Lore()
    hexes: tuple[Hex, ...] = ()  # the centre, the stops or the chosen systems
    jump: int = 0
    key: KeyScope = KeyScope()
    lead: str = ""
    blocks: list[Block] = []


class MarketSheet(Content, frozen=True):
    """Holds one week's throws at one port, for one page."""

    title: str
    kicker: str
    opening: list[Block]
    pairs: list[tuple[list[Block], list[Block]]]  # side by side


class CallSheet(Content, frozen=True):
    """Holds the one page to put on the table when the ship lands."""

    page: page_records.SystemPage
    blocks: list[Block] = []  # the news of the day, at its foot


class JobNotice(Content, frozen=True):
    world: PageLink
    job: Job
    there: PageLink | None


class JobBoard(Content, frozen=True):
    title: str
    worlds: tuple[BoardWorld, ...]


class LoreIndex(Content, frozen=True):
    """Holds the people, the factions or the places of the encyclopedia."""

    topic: str
    lines: tuple[ListEntry, ...]


class Tiles(Content, frozen=True):
    """Stands for the sheets that a poster is cut into, without the poster."""


BookContent = Cover | Contents | OpeningPages | Chapter | Digest | Essays | Index | Credits | Masters
LoreContent = CallSheet | JobNotice | JobBoard | LoreIndex
AnyContent = BookContent | LoreContent | Log | Timeline | Entries | SystemSheet | FigureHandout | MarketSheet | Tiles


class Part(Struct, frozen=True):
    frame: SiteContext
    content: AnyContent
    volume: Volume | None = None  # None for a handout
