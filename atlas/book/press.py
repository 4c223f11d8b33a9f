"""Runs WeasyPrint: templates go in, and printed pages come out."""

import logging
import os
import re
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from typing import Any, Self

from markupsafe import Markup
from weasyprint import HTML

from atlas.book.leaves import Hotspot, hotspots, read_leaf
from atlas.book.lettering import Drawing, Font, width_px
from atlas.book.paper import PAPERS, PX_PER_MM
from atlas.book.parts import Volume
from atlas.book.photos import for_print
from atlas.book.printed import Printed
from atlas.book.supplies import Fetcher, stylesheet
from atlas.book.tables import set_rows
from atlas.book.wording import palette, say
from atlas.diagnostics import NOWHERE, AtlasError, Problem
from atlas.draw.figure import Figure
from atlas.draw.style import make_style
from atlas.fonts import SANS
from atlas.hexes import Hex
from atlas.model.notes import Address, Article
from atlas.model.starmap import Listing
from atlas.views.records import Frame
from atlas.views.templates import render
from atlas.views.urls import BookUrls, anchor

_ZOOM_STEP, _LEAST_ZOOM = 0.94, 0.3
_LINK = re.compile(r'<a href="xref:([^"]*)".*?</a>', re.DOTALL)


class Press:
    """Prints one part. Templates know it as `press`, and call `figure`, `picture`, `article`, `lines` and `holds`."""

    def __init__(self, frame: Frame, volume: Volume | None = None) -> None:
        self.frame = frame
        self.volume = volume
        self.paper = PAPERS[frame.settings.paper]
        self.style = make_style(frame.theme, palette(frame.settings))
        self._fetcher = Fetcher(frame.theme)
        self._images: dict[str, Any] = {}  # WeasyPrint's cache, which is how it takes an image that is already parsed
        self._hotspots: dict[str, list[Hotspot]] = {}
        self._log = _Log()

    def __enter__(self) -> Self:
        logging.getLogger("weasyprint").addHandler(self._log)
        return self

    def __exit__(self, *_: object) -> None:
        logging.getLogger("weasyprint").removeHandler(self._log)

    def lay_out(self, template: str, **context: Any) -> Any:
        """A WeasyPrint document, whose pages can be counted before they are printed."""
        theme = self.frame.theme
        shared = {
            "press": self,
            "frame": self.frame,
            "paper": self.paper,
            "urls": BookUrls(),
            "say": partial(say, theme),
        }
        html = HTML(string=render(theme, f"book/{template}.html", **shared | context), url_fetcher=self._fetcher)
        return html.render(font_config=self._fonts, stylesheets=[self._stylesheet[0]], cache=self._images)

    def print(self, document: Any, zoom: float = 1) -> Printed:
        """Whatever WeasyPrint could not draw is an error, never a gap."""
        leaves = [read_leaf(page, self._hotspots, zoom) for page in document.pages]
        for page in document.pages:
            page.links, page.anchors, page.bookmarks = [], {}, []  # the binder adds them
        pdf = document.write_pdf(zoom=zoom)
        failures = [f"{url} is not a file of the theme" for url in self._fetcher.refused] or self._log.failures
        if failures:
            remedy = "Pictures and styles must be in the campaign or its theme. Mend this one, or take it out."
            raise AtlasError(*(Problem(NOWHERE, f"a page cannot be printed: {each}.", remedy) for each in failures))
        return Printed(pdf, leaves, "".join(sorted(self._log.unprintable)))

    def print_on_one_page(self, template: str, *, landscape: bool = False, **context: Any) -> Printed:
        """A loose sheet, reduced as far as it must be."""
        zoom = 1.0
        while True:
            document = self.lay_out(template, paper=self.paper.sheet(zoom, landscape=landscape), **context)
            if len(document.pages) == 1 or zoom < _LEAST_ZOOM:
                return self.print(document, zoom=zoom)
            zoom *= _ZOOM_STEP

    def figure(self, figure: Figure, first: Hex | None = None, listings: Iterable[Listing] = ()) -> str:
        """The address of a figure. A link to it leads to the listings, if `first` is the hex at its top left."""
        url = f"figure:{len(self._images)}"
        self._images[url] = Drawing(figure, self._fonts, self._fetcher)
        self._hotspots[url] = hotspots(figure, first, listings) if first else []
        return url

    def picture(self, data: bytes) -> str:
        url = f"picture:{len(self._fetcher.handed)}"
        self._fetcher.handed[url] = data
        return url

    def holds(self, address: Address) -> bool:
        """Whether the subject has a page number in this book."""
        return self.volume is not None and self.volume.holds(address)

    def article(self, article: Article, top_heading: int) -> Markup:
        """The referee's notes, with room for a page number after each link."""
        urls = BookUrls()
        for picture in article.pictures:
            if (url := urls.picture(picture.name)) not in self._fetcher.handed:
                self._fetcher.handed[url] = for_print(picture, grey=self.frame.settings.book.monochrome)
        paged = {anchor(address) for address in article.links if self.holds(address) and address != article.about}

        def with_page(link: re.Match[str]) -> str:
            return f'{link[0]}\u2060<a class="page see" href="xref:{link[1]}"></a>' if link[1] in paged else link[0]

        return Markup(_LINK.sub(with_page, urls.article(article, top_heading)))

    def lines(self, rows: Iterable[Sequence[object]], aligns: str, width_mm: float) -> list[str]:
        """Rows of cells as the text of a `.lines` table."""
        em, fonts = self.paper.type_px, self._fonts
        font = Font(SANS, em)
        return set_rows(rows, aligns, width_mm * PX_PER_MM / em, lambda text: width_px(text, font, fonts) / em)

    @cached_property
    def _stylesheet(self) -> tuple[Any, Any]:
        return stylesheet(self.frame.theme, self.frame.settings.paper, palette(self.frame.settings), os.getpid())

    @property
    def _fonts(self) -> Any:
        return self._stylesheet[1]


class _Log(logging.Handler):
    """WeasyPrint logs a failure and carries on."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.failures: list[str] = []
        self.unprintable: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if str(record.msg).startswith(".notdef") and isinstance(record.args, tuple):
            self.unprintable.add(str(record.args[0]))
        elif record.levelno >= logging.ERROR:
            self.failures.append(record.getMessage().rstrip("."))
