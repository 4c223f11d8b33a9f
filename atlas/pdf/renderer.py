"""Lays out HTML with WeasyPrint, and writes the pages as PDF."""

import hashlib
import logging
import math
import os
import zlib
from contextlib import suppress
from functools import lru_cache
from typing import Any, Self
from xml.etree.ElementTree import Element, SubElement

from cssselect2 import ElementWrapper
from msgspec import msgpack
from weasyprint import DEFAULT_OPTIONS, HTML
from weasyprint.css import find_stylesheets
from weasyprint.formatting_structure.boxes import LineBox, ReplacedBox
from weasyprint.images import get_image_from_uri

from atlas.draw.svg.figure import Figure
from atlas.pdf.drawing import Drawing, DrawingImage
from atlas.pdf.page_links import read_page_links
from atlas.pdf.rendered import PdfLink, RenderedPdf
from atlas.pdf.resources import Fetcher, parse_stylesheet
from atlas.pdf.svg_painter import paint_figure
from atlas.pdf.text.fallback import PangoFont, width_px
from atlas.pdf.text.shaping import Glyphs, NeedsPango, add_glyphs, find_shaper, font_name, split_words
from atlas.pdf.text.shared_fonts import DocumentFonts
from atlas.pdf.typeset.document import Typesetter
from atlas.pdf.typeset.embeds import embed_rules
from atlas.theme.lookup import Theme

_typesetter = lru_cache(maxsize=4)(Typesetter)


class PdfRenderer:
    """Renders documents that share a stylesheet, figures and pictures. Use it in a `with` block."""

    def __init__(self, theme: Theme, css: str) -> None:
        self._stylesheet, self._fonts = parse_stylesheet(theme, css, os.getpid())
        self._fetcher = Fetcher(theme)
        self._images: dict[str, Any] = {}  # WeasyPrint's cache, which is how it takes an image that is already parsed
        self._drawings: dict[str, Drawing] = {}
        self._glyphs: Glyphs = {}
        self._log = _Log()
        self.pictures = self._fetcher.handed  # the bytes that each address stands for

    def __enter__(self) -> Self:
        logging.getLogger("weasyprint").addHandler(self._log)
        return self

    def __exit__(self, *_: object) -> None:
        logging.getLogger("weasyprint").removeHandler(self._log)

    def add_figure(self, figure: Figure, links: list[PdfLink]) -> str:
        """Returns the address by which an <img> shows the figure."""
        if (url := _address("figure", (figure, links))) not in self._drawings:
            self._drawings[url] = paint_figure(figure, links)
        return url

    def add_picture(self, data: bytes) -> str:
        """Returns the address by which an <img> shows a PNG or JPEG."""
        self.pictures[url := _address("picture", data)] = data
        return url

    def add_drawing(self, drawing: Drawing) -> str:
        self._drawings[url := _address("drawing", drawing)] = drawing
        return url

    def image_ratio(self, url: str) -> float | None:
        """Returns the width over the height of an image that can be part of a drawing."""
        if drawing := self._drawings.get(url):
            return None if drawing.links else drawing.width / drawing.height
        return image.ratio if url in self.pictures and (image := self._image(url)) else None

    def text_width_ems(self, text: str, family: str) -> float:
        with suppress(NeedsPango):
            return find_shaper(family, 400, False).width(split_words(text))
        return width_px(text, PangoFont(family, 100), self._fonts) / 100

    def lay_out(self, html: str) -> Any:
        """Returns a WeasyPrint document, whose pages can be counted before they are written."""
        source = HTML(string=html, url_fetcher=self._fetcher)
        root = source.wrapper_element
        own_sheets = find_stylesheets(root, "print", self._fetcher, source.base_url, self._fonts, {}, {}, [], [])
        _typesetter(self._stylesheet, self._fonts).typeset(root, self, own_sheets)
        return self.render(source.etree_element)

    def render(self, root: Element) -> Any:
        """Lays out a parsed document."""
        if rules := embed_rules(root):
            SubElement(root, "style").text = rules
        for url in self._drawings:
            self._image(url)
        source = HTML(string="", url_fetcher=self._fetcher)
        source.etree_element, source.wrapper_element = root, ElementWrapper.from_html_root(root)
        source.base_url = next((base.get("href") for base in root.iter("base")), None)
        return source.render(font_config=self._fonts, stylesheets=[self._stylesheet], cache=self._images)

    def write(self, document: Any, zoom: float = 1) -> RenderedPdf:
        """Writes a document as PDF. Whatever WeasyPrint could not draw is an error, never a gap."""
        links = [read_page_links(page, zoom) for page in document.pages]
        for page in document.pages:
            page.links, page.anchors, page.bookmarks = [], {}, []  # merging adds them
        document.fonts = DocumentFonts()
        pdf = document.write_pdf(zoom=zoom, uncompressed_pdf=True, finisher=_deflate)
        self._fetcher.stop_on_failures(self._log.failures)
        names = {font_name(face): face for face in self._glyphs}
        for name, (face, glyphs) in document.fonts.shared().items():
            names[f"/{name}"] = face
            add_glyphs(self._glyphs, face, glyphs.items())
        return RenderedPdf(pdf, links, names, self._glyphs, "".join(sorted(self._log.unprintable)))

    def _image(self, url: str) -> Any:
        if url in self._drawings and url not in self._images:
            self._images[url] = DrawingImage(self._drawings[url], self._fonts, self._image, self._glyphs)
        return get_image_from_uri(self._images, self._fetcher, DEFAULT_OPTIONS, url)


def _address(scheme: str, content: object) -> str:
    """Names a thing by its content, so that a second try at a page does not paint or store it again."""
    return f"{scheme}:{hashlib.sha256(msgpack.encode(content)).hexdigest()[:24]}"


def filled_share(page: Any) -> float:
    """Returns how far down the text area of a page its lowest line or picture reaches, from 0 to 1."""
    area = page._page_box
    printed = (box for box in area.children[0].descendants() if isinstance(box, LineBox | ReplacedBox))
    lowest = max((box.position_y + box.height for box in printed), default=0)
    return float((lowest - area.content_box_y()) / area.height)


def shortest_piece_px(document: Any, css_class: str) -> float:
    """Returns the least height that an element of a class has on any page that it is on."""

    def heights(page: Any) -> list[float]:
        boxes = page._page_box.children[0].descendants()
        return [box.height for box in boxes if box.element is not None and box.element.get("class") == css_class]

    return min((max(each) for each in map(heights, document.pages) if each), default=math.inf)


def _deflate(_document: Any, pdf: Any) -> None:
    """Compresses the streams here, since WeasyPrint takes four times as long to save a further two per cent."""
    for stream in pdf.objects:
        if hasattr(stream, "stream") and "Filter" not in stream.extra:
            data = stream.data
            stream.stream = [zlib.compress(data[data.index(b"\nstream\n") + 8 : -len(b"\nendstream")], 5)]
            stream.extra["Filter"] = "/FlateDecode"


class _Log(logging.Handler):
    """Collects WeasyPrint's log, since it only logs a failure and carries on."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.failures: list[str] = []
        self.unprintable: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if str(record.msg).startswith(".notdef") and isinstance(record.args, tuple):
            self.unprintable.add(str(record.args[0]))
        elif record.levelno >= logging.ERROR:
            self.failures.append(record.getMessage().rstrip("."))
