"""Defines a rendered part: a run of pages, and what merging must add to them.

Lengths are PDF points from the bottom left corner of the page, except within a drawing.
"""

from msgspec import Struct

HERE = "xref:here"  # as a link's target: the page that it is on


class Anchor(Struct, frozen=True, gc=False):
    name: str
    y: float


class Bookmark(Struct, frozen=True, gc=False):
    level: int
    label: str
    y: float


class PdfLink(Struct, frozen=True, gc=False):
    target: str  # "xref:" and an anchor's name, or an outside address
    box: tuple[float, float, float, float]  # left, bottom, right and top


class PageNumberSlot(Struct, frozen=True, gc=False):
    """Marks the room for a link's page number, which is not known until the parts are merged."""

    target: str
    x: float
    baseline: float
    align: float  # the share of the number that lies left of x
    size: float
    colour: tuple[float, float, float]


class PageLinks(Struct, frozen=True):
    """Holds the links and anchors on one page."""

    anchors: list[Anchor]
    bookmarks: list[Bookmark]
    links: list[PdfLink]
    slots: list[PageNumberSlot]


class RenderedPdf(Struct, frozen=True):
    pdf: bytes
    page_links: list[PageLinks]
    # Merging embeds our own typefaces. Each is given by its place in FACES.
    faces: dict[str, int]  # by the names that the pages know them by
    glyphs: dict[int, dict[int, str]]  # the text of each glyph that is shown
    unprintable: str = ""  # the characters that no font on this machine has
