"""Binds printed parts into one PDF.

A part is laid out without knowing where it will fall, so that an edit elsewhere leaves it cached. Whatever depends on
its place is added here: the gutter, the master page behind it, page numbers, links and bookmarks.
"""

from collections.abc import Iterable, Sequence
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
    side: PartPage
    master: PartPage | None = None  # the running head and folio
    shift: float = 0  # points to the right, to leave a gutter
    backdrop: tuple[PartPage, str] | None = None  # a page to show part of, and the operators that frame it


def part_pages(printed: RenderedPdf) -> list[PartPage]:
    return [PartPage(printed, number) for number in range(len(printed.page_links))]


def page_numbers(pages: Sequence[PlacedPage]) -> dict[str, int]:
    """Returns the page that each anchor is on. Pages are numbered from the cover, as a PDF viewer counts them."""
    numbered = reversed(list(enumerate(pages, 1)))
    return {anchor.name: number for number, placed in numbered for anchor in placed.side.links_and_anchors.anchors}


def merge_pages(pages: Sequence[PlacedPage], title: str, language: str, *, spreads: bool = False) -> bytes:
    merger = _Merger(pages)
    book = merger.book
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


class _Merger:
    def __init__(self, pages: Sequence[PlacedPage]) -> None:
        self.book = Pdf.new()
        self._digits = find_shaper(SANS, 400, False)
        self._opened: dict[int, tuple[RenderedPdf, list[Page], Pdf]] = {}
        self._forms: dict[tuple[int, int], Object] = {}
        self._numbers = page_numbers(pages)
        for placed in pages:
            self.book.pages.append(self._page(placed.side))
        copies = list(self.book.pages)
        self._places = {
            anchor.name: self.book.make_indirect(_place(copy, anchor.y))
            for placed, copy in reversed(list(zip(pages, copies, strict=True)))
            for anchor in placed.side.links_and_anchors.anchors
        }
        for number, (placed, copy) in enumerate(zip(pages, copies, strict=True), 1):
            self._finish(placed, copy, number)
        self._add_bookmarks(zip(pages, copies, strict=True))
        self._add_fonts(pages, copies)

    def _add_fonts(self, pages: Sequence[PlacedPage], copies: list[Page]) -> None:
        """Embeds each of our typefaces once, and offers it to every page. A part's pages share their resources."""
        glyphs: Glyphs = {
            self._digits.face: dict(each for digit in "0123456789" for each in self._digits[digit].glyphs)
        }
        for printed, _, _ in self._opened.values():
            add_glyphs(glyphs, printed.glyphs)
        fonts = {font_name(face): embed_font(self.book, face, used) for face, used in sorted(glyphs.items())}
        firsts = {id(placed.side.printed): copy.obj for placed, copy in zip(pages, copies, strict=True)}
        for each in (*firsts.values(), *self._forms.values()):
            for name, font in fonts.items():
                each.Resources.Font[name] = font

    def _page(self, side: PartPage) -> Page:
        if id(side.printed) not in self._opened:
            opened = Pdf.open(BytesIO(side.printed.pdf))
            self._opened[id(side.printed)] = side.printed, list(opened.pages), opened
        return self._opened[id(side.printed)][1][side.number]

    def _finish(self, placed: PlacedPage, page: Page, number: int) -> None:
        shift = f"q 1 0 0 1 {placed.shift:.2f} 0 cm"
        under = over = ""
        if placed.backdrop:
            under = f"q {placed.backdrop[1]} {self._form(placed.backdrop[0], page)} Do Q"
        if placed.master:
            under = f"q {self._form(placed.master, page)} Do Q"
            over = self._stamps(placed.master.links_and_anchors.slots, number)
        stamps = self._stamps(placed.side.links_and_anchors.slots, number)
        before, after = f"{under} {shift} q\n", f"\nQ {stamps} Q {over}"
        page.Contents = Array(
            [self.book.make_stream(before.encode()), page.Contents, self.book.make_stream(after.encode())]
        )
        if links := [
            made for link in placed.side.links_and_anchors.links if (made := self._link(link, placed.shift)) is not None
        ]:
            page.Annots = Array(links)

    def _form(self, side: PartPage, page: Page) -> Name:
        """Returns a page that is stored once, however many others show it."""
        key = id(side.printed), side.number
        if key not in self._forms:
            self._forms[key] = self.book.copy_foreign(self._page(side).as_form_xobject())
        return page.add_resource(self._forms[key], Name.XObject, Name(f"/Master{self._forms[key].objgen[0]}"))

    def _stamps(self, slots: list[PageNumberSlot], here: int) -> str:
        stamps, font = "", font_name(self._digits.face)
        for slot in slots:
            if number := here if slot.target == HERE else self._numbers.get(slot.target.removeprefix("xref:")):
                digits = self._digits[str(number)]
                x = slot.x - slot.align * digits.width * slot.size
                colour = "{:.3f} {:.3f} {:.3f} rg".format(*slot.colour)
                stamps += (
                    f"BT {colour} {font} {slot.size:.2f} Tf {x:.2f} {slot.baseline:.2f} Td[<{digits.shown}>]TJ ET\n"
                )
        return stamps

    def _link(self, link: PdfLink, shift: float) -> Object | None:
        left, bottom, right, top = link.box
        box = f"{left + shift:.1f} {bottom:.1f} {right + shift:.1f} {top:.1f}"
        made = Object.parse(f"<</Type/Annot/Subtype/Link/Border[0 0 0]/Rect[{box}]>>".encode())
        if not link.target.startswith("xref:"):
            made.A = Dictionary(S=Name.URI, URI=link.target)
        elif (place := self._places.get(link.target.removeprefix("xref:"))) is not None:
            made.Dest = place
        else:
            return None  # its subject is in another volume, or was left out of this one
        return self.book.make_indirect(made)

    def _add_bookmarks(self, pages: Iterable[tuple[PlacedPage, Page]]) -> None:
        with self.book.open_outline() as outline:
            open_levels = [(0, outline.root)]
            for placed, page in pages:
                for bookmark in placed.side.links_and_anchors.bookmarks:
                    while open_levels[-1][0] >= bookmark.level:
                        open_levels.pop()
                    item = OutlineItem(bookmark.label, _place(page, bookmark.y))
                    item.is_closed = True
                    open_levels[-1][1].append(item)
                    open_levels.append((bookmark.level, item.children))


def _place(page: Page, y: float) -> Array:
    return Array([page.obj, Name.XYZ, 0, round(y), 0])
