"""Merges rendered parts into one PDF.

A part is laid out without knowing where it will fall, so that an edit elsewhere leaves it cached. Whatever depends on
its place is added here: the gutter, the master page behind it, page numbers, links and bookmarks.
"""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from io import BytesIO
from typing import NamedTuple

from pikepdf import Array, Dictionary, Name, Object, ObjectStreamMode, OutlineItem, Page, Pdf, StreamDecodeLevel

from atlas.fonts import SANS
from atlas.pdf.rendered import HERE, PageLinks, PageNumberSlot, PdfLink, RenderedPdf
from atlas.pdf.text.embedding import embed_font
from atlas.pdf.text.shaping import Glyphs, add_glyphs, find_shaper, font_name


class PartPage(NamedTuple):
    """Identifies one page of one part."""

    printed: RenderedPdf
    number: int

    @property
    def links_and_anchors(self) -> PageLinks:
        return self.printed.page_links[self.number]


class PlacedPage(NamedTuple):
    """Holds a page of a part, and what its place in the book adds to it."""

    side: PartPage
    master: PartPage | None = None  # the running head and folio
    shift: float = 0  # points to the right, to leave a gutter
    backdrop: tuple[PartPage, str] | None = None  # a page to show part of, and the operators that frame it

    @property
    def background(self) -> PartPage | None:
        return self.backdrop[0] if self.backdrop else self.master


def part_pages(printed: RenderedPdf) -> list[PartPage]:
    return [PartPage(printed, number) for number in range(len(printed.page_links))]


def page_numbers(pages: Sequence[PlacedPage]) -> dict[str, int]:
    """Returns the page that each anchor is on. Pages are numbered from the cover, as a PDF viewer counts them."""
    numbered = reversed(list(enumerate(pages, 1)))
    return {anchor.name: number for number, placed in numbered for anchor in placed.side.links_and_anchors.anchors}


def merge_pages(pages: Sequence[PlacedPage], title: str, language: str) -> bytes:
    merger = Merger()
    merger.add(pages, 1)
    return merger.save(title, language)


class Merger:
    """Takes the pages of a book in runs, in any order, so that it can work while the last are being laid out."""

    def __init__(self) -> None:
        self.book = Pdf.new()
        shaper = find_shaper(SANS, 400, False)
        self._digits, self._digit_font = {digit: shaper[digit] for digit in "0123456789"}, shaper.face
        self._parts: dict[int, RenderedPdf] = {}
        self._sources: dict[int, Pdf] = {}
        self._forms: dict[tuple[int, int], Object] = {}
        self._openings: dict[str, Object] = {}
        self._pages: dict[int, tuple[PlacedPage, Object]] = {}  # by their numbers
        self._places: dict[str, tuple[int, Object]] = {}  # each anchor's page number and destination, by its address
        self._waiting: list[int] = []  # the pages that refer to one which has not come yet

    def add(self, pages: Sequence[PlacedPage], first_number: int) -> None:
        at = sum(number < first_number for number in self._pages)
        self.book.pages[at:at] = [self._page(placed.side) for placed in pages]
        copies = self.book.pages[at : at + len(pages)]
        for number, (placed, copy) in enumerate(zip(pages, copies, strict=True), first_number):
            self._pages[number] = placed, copy.obj
            for anchor in placed.side.links_and_anchors.anchors:
                if number < self._places.get(address := f"xref:{anchor.name}", (math.inf,))[0]:
                    self._places[address] = number, self.book.make_indirect(_destination(copy.obj, anchor.y))
        for number, placed in enumerate(pages, first_number):
            if all(link.target in self._places for link in placed.side.links_and_anchors.links):
                self._finish(number)
            else:
                self._waiting.append(number)

    def save(self, title: str, language: str, *, spreads: bool = False) -> bytes:
        book, pages = self.book, [self._pages[number] for number in sorted(self._pages)]
        for number in self._waiting:
            self._finish(number)
        self._add_bookmarks(pages)
        self._add_fonts({id(placed.side.printed): copy for placed, copy in pages})
        book.docinfo[Name.Title] = title
        book.docinfo[Name.Creator] = "Sector Atlas"
        book.Root.Lang = language
        book.Root.ViewerPreferences = Dictionary(DisplayDocTitle=True)
        if spreads:
            book.Root.PageLayout = Name.TwoPageRight
            book.Root.PageMode = Name.UseOutlines
        saved = BytesIO()
        book.save(
            saved,
            deterministic_id=True,
            object_stream_mode=ObjectStreamMode.generate,
            stream_decode_level=StreamDecodeLevel.none,
        )
        return saved.getvalue()

    def _page(self, side: PartPage) -> Page:
        if (key := id(side.printed)) not in self._parts:
            self._parts[key], self._sources[key] = side.printed, Pdf.open(BytesIO(side.printed.pdf))
        return self._sources[key].pages[side.number]

    def _add_fonts(self, pages: dict[int, Object]) -> None:
        """Embeds each of our typefaces once. `pages` has one of each part, since a part's pages share their fonts."""
        glyphs: Glyphs = {}
        add_glyphs(glyphs, self._digit_font, (each for word in self._digits.values() for each in word.glyphs))
        for part in self._parts.values():
            for face, used in part.glyphs.items():
                add_glyphs(glyphs, face, used.items())
        fonts = {face: embed_font(self.book, face, used) for face, used in sorted(glyphs.items())}
        for key, page in (*pages.items(), *((key, form) for (key, _), form in self._forms.items())):
            offered = page.Resources.Font
            for name, face in (self._parts[key].faces | {font_name(self._digit_font): self._digit_font}).items():
                offered[name] = fonts[face]

    def _finish(self, number: int) -> None:
        """Gives a page its master, its gutter, its page numbers and its links."""
        placed, page = self._pages[number]
        own = placed.side.links_and_anchors
        folio = self._page_number_operators(placed.master.links_and_anchors.slots, number) if placed.master else ""
        closing = self.book.make_stream(f"\nQ {self._page_number_operators(own.slots, number)} Q {folio}".encode())
        # A page that is used again, as the ruled one is, comes as a copy of its last use, so this asks the original.
        contents = self.book.copy_foreign(self._page(placed.side).Contents)
        page.Contents = Array([self._opening(placed, page), contents, closing])
        if links := [made for link in own.links if (made := self._link(link, placed.shift)) is not None]:
            page.Annots = Array(links)

    def _opening(self, placed: PlacedPage, page: Object) -> Object:
        """Returns the stream that draws what lies behind a page, and moves the page. Many pages share one."""
        under = ""
        if behind := placed.background:
            if (key := (id(behind.printed), behind.number)) not in self._forms:
                self._forms[key] = self.book.copy_foreign(self._page(behind).as_form_xobject())
            name = f"/Master{list(self._forms).index(key)}"
            page.Resources.XObject[name] = self._forms[key]
            under = f"q {placed.backdrop[1] if placed.backdrop else ''} {name} Do Q"
        if (operators := f"{under} q 1 0 0 1 {placed.shift:.2f} 0 cm q\n") not in self._openings:
            self._openings[operators] = self.book.make_stream(operators.encode())
        return self._openings[operators]

    def _page_number_operators(self, slots: list[PageNumberSlot], here: int) -> str:
        operators = ""
        for slot in slots:
            if number := here if slot.target == HERE else self._places.get(slot.target, (0,))[0]:
                shown = "".join([self._digits[digit].shown for digit in str(number)])
                x = slot.x - slot.align * len(str(number)) * self._digits["0"].width * slot.size
                state = _text_state(slot.colour, self._digit_font, slot.size)
                operators += f"BT {state} {x:.2f} {slot.baseline:.2f} Td[<{shown}>]TJ ET\n"
        return operators

    def _link(self, link: PdfLink, shift: float) -> Object | None:
        left, bottom, right, top = link.box
        box = f"{left + shift:.1f} {bottom:.1f} {right + shift:.1f} {top:.1f}"
        made = Object.parse(f"<</Type/Annot/Subtype/Link/Border[0 0 0]/Rect[{box}]>>".encode())
        if not link.target.startswith("xref:"):
            made.A = Dictionary(S=Name.URI, URI=link.target)
        elif link.target in self._places:
            made.Dest = self._places[link.target][1]
        else:
            return None  # its subject is in another volume, or was left out of this one
        return self.book.make_indirect(made)

    def _add_bookmarks(self, pages: Iterable[tuple[PlacedPage, Object]]) -> None:
        with self.book.open_outline() as outline:
            open_levels = [(0, outline.root)]
            for placed, page in pages:
                for bookmark in placed.side.links_and_anchors.bookmarks:
                    while open_levels[-1][0] >= bookmark.level:
                        open_levels.pop()
                    item = OutlineItem(bookmark.label, _destination(page, bookmark.y))
                    item.is_closed = True
                    open_levels[-1][1].append(item)
                    open_levels.append((bookmark.level, item.children))


@cache
def _text_state(colour: tuple[float, float, float], face: int, size: float) -> str:
    red, green, blue = colour
    return f"{red:.3f} {green:.3f} {blue:.3f} rg {font_name(face)} {size:.2f} Tf"


def _destination(page: Object, y: float) -> Array:
    return Array([page, Name.XYZ, 0, round(y), 0])
