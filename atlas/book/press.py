"""Runs WeasyPrint: templates go in, and printed pages come out."""

import logging
import os
import zlib
from typing import Any, Self

from weasyprint import HTML

from atlas.book.kit import Kit, Stock
from atlas.book.leaves import read_leaf
from atlas.book.paper import PAPERS
from atlas.book.parts import Volume
from atlas.book.printed import Printed
from atlas.book.supplies import Fetcher, stylesheet
from atlas.book.wording import palette, say
from atlas.draw.style import make_style
from atlas.views.records import Frame
from atlas.views.templates import render
from atlas.views.urls import BookUrls

_ZOOM_STEP, _LEAST_ZOOM = 0.93, 0.3


class Press:
    """Prints one part, inside a `with` block."""

    def __init__(self, frame: Frame, volume: Volume | None = None) -> None:
        theme, settings = frame.theme, frame.settings
        self.frame = frame
        self.paper = PAPERS[settings.paper]
        self.style = make_style(theme, palette(settings))
        self._stylesheet, fonts = stylesheet(theme, settings.paper, palette(settings), os.getpid())
        self._stock = Stock(Fetcher(theme), fonts)
        self.kit = Kit(self._stock, settings, volume)
        self._log = _Log()

    def __enter__(self) -> Self:
        logging.getLogger("weasyprint").addHandler(self._log)
        return self

    def __exit__(self, *_: object) -> None:
        logging.getLogger("weasyprint").removeHandler(self._log)

    def lay_out(self, template: str, **context: Any) -> Any:
        """A WeasyPrint document, whose pages can be counted before they are printed."""
        theme, stock = self.frame.theme, self._stock
        shared = {"kit": self.kit, "frame": self.frame, "paper": self.paper, "urls": BookUrls()}
        text = render(theme, f"book/{template}.html", say=self._say, **shared | context)
        html = HTML(string=text, url_fetcher=stock.fetcher)
        return html.render(font_config=stock.fonts, stylesheets=[self._stylesheet], cache=stock.images)

    def print(self, document: Any, zoom: float = 1) -> Printed:
        """Whatever WeasyPrint could not draw is an error, never a gap."""
        leaves = [read_leaf(page, self._stock.hotspots, zoom) for page in document.pages]
        for page in document.pages:
            page.links, page.anchors, page.bookmarks = [], {}, []  # the binder adds them
        pdf = document.write_pdf(zoom=zoom, uncompressed_pdf=True, finisher=_deflate)
        self._stock.fetcher.stop_on_failures(self._log.failures)
        return Printed(pdf, leaves, "".join(sorted(self._log.unprintable)))

    def print_on_one_page(self, template: str, *, zoom: float = 1, landscape: bool = False, **context: Any) -> Printed:
        """A loose sheet, reduced as far as it must be."""
        while True:
            document = self.lay_out(template, paper=self.paper.sheet(zoom, landscape=landscape), **context)
            if len(document.pages) == 1 or zoom < _LEAST_ZOOM:
                return self.print(document, zoom)
            zoom *= _ZOOM_STEP

    def _say(self, key: str, **values: object) -> str:
        return say(self.frame.theme, key, **values)


def _deflate(_document: Any, pdf: Any) -> None:
    """Compress the streams here, since WeasyPrint takes four times as long to save a further two per cent."""
    for stream in pdf.objects:
        if hasattr(stream, "stream") and "Filter" not in stream.extra:
            data = stream.data
            stream.stream = [zlib.compress(data[data.index(b"\nstream\n") + 8 : -len(b"\nendstream")], 5)]
            stream.extra["Filter"] = "/FlateDecode"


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
