"""Provides what a template can call, as `kit`. A theme may come from a stranger, so nothing here leads to the disk."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, partial

from markupsafe import Markup

from atlas.draw.svg.figure import Figure
from atlas.fonts import SANS
from atlas.hexes import Hex
from atlas.model.notes import Address, Article, Picture
from atlas.model.settings import Settings
from atlas.model.starmap import Listing
from atlas.pdf.page_links import hotspots
from atlas.pdf.paper import PAPERS, PX_PER_MM
from atlas.pdf.renderer import PdfRenderer
from atlas.pdf.text.tables import set_rows
from atlas.views.book.layout.pictures import for_print
from atlas.views.book.parts import Volume
from atlas.views.urls import BookUrls, anchor

_LINK = re.compile(r'<a href="xref:([^"]*)"[^>]*>(.*?)</a>', re.DOTALL)


class TemplateHelpers:
    def __init__(self, pdf: PdfRenderer, settings: Settings, volume: Volume | None) -> None:
        self._pdf, self._settings = pdf, settings
        self._measure = cache(partial(pdf.text_width_ems, family=SANS))
        self.volume = volume

    def figure(self, figure: Figure, first: Hex | None = None, listings: Iterable[Listing] = ()) -> str:
        """Returns the address of a figure.

        A link to it leads to the listings, if `first` is the hex at its top left.
        """
        targets = {listing.at: BookUrls().link(listing.address) for listing in listings}
        return self._pdf.add_figure(figure, hotspots(figure, first, targets) if first else [])

    def picture(self, data: bytes) -> str:
        return self._pdf.add_picture(data)

    def holds(self, address: Address) -> bool:
        """Returns whether the subject has a page number in this book."""
        return self.volume is not None and self.volume.holds(address)

    def article(self, article: Article, top_heading: int) -> Markup:
        """Returns the referee's notes, with room for a page number after each link.

        A link out of the book is only text.
        """
        urls, handed = BookUrls(), self._pdf.pictures
        for picture in article.pictures:
            # A template cannot make a Picture, and so cannot name a path of its own.
            if isinstance(picture, Picture) and (url := urls.picture(picture.name)) not in handed:
                handed[url] = for_print(picture, grey=self._settings.book.monochrome)
        paged = {anchor(address) for address in article.links if self.holds(address) and address != article.about}

        def with_page(link: re.Match[str]) -> str:
            return f'{link[0]}\u2060<a class="page see" href="xref:{link[1]}"></a>' if link[1] in paged else link[2]

        return Markup(_LINK.sub(with_page, urls.article(article, top_heading)))

    def lines(
        self, rows: Iterable[Sequence[object]], aligns: str, width_mm: float, *, close: bool = False
    ) -> list[str]:
        """Returns rows of cells as the text of a `.lines` table."""
        em = PAPERS[self._settings.paper].type_px
        return set_rows(rows, aligns, width_mm * PX_PER_MM / em, self._measure, close=close)
