"""Single lines of text, shaped by Pango, and figures that are lettered with them.

WeasyPrint sets the text of an SVG one letter at a time. That is slow, loses the kerning, and breaks up scripts whose
letters join, so we draw each label as one run. This is the only module that reaches inside WeasyPrint.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple
from xml.etree import ElementTree

from weasyprint.css.properties import INITIAL_VALUES
from weasyprint.draw.text import draw_emojis, draw_first_line
from weasyprint.matrix import Matrix
from weasyprint.svg import SVG
from weasyprint.svg.text import Style, TextBox
from weasyprint.svg.utils import color, size
from weasyprint.text.ffi import pango
from weasyprint.text.fonts import FontConfiguration
from weasyprint.text.line_break import Layout, line_size

from atlas.draw.figure import Figure

_WEIGHTS = {"normal": "400", "bold": "700"}
_ANCHORS = {"middle": 0.5, "end": 1.0}


class Font(NamedTuple):
    families: str
    size_px: float
    weight: int = 400
    style: str = "normal"
    spacing_px: float = 0


@lru_cache(maxsize=8192)
def width_px(text: str, font: Font, font_config: Any) -> float:
    return _shaped(text, font, font_config)[1]


def printable(characters: Iterable[str]) -> set[str]:
    """Those that some font on this machine can print."""
    fonts = FontConfiguration()

    def has_glyph(character: str) -> bool:
        line, _ = _shaped(character, Font("sans-serif", 12), fonts)[0].get_first_line()
        return not line.runs[0].data.glyphs.glyphs[0].glyph & pango.PANGO_GLYPH_UNKNOWN_FLAG

    return set(filter(has_glyph, characters))


class Drawing(SVG):  # type: ignore[misc]
    """One of our figures, in the shape of a WeasyPrint image."""

    def __init__(self, figure: Figure, font_config: Any, fetcher: Any) -> None:
        super().__init__(ElementTree.fromstring(figure.svg), None, font_config, fetcher)
        self.figure = figure

    def get_intrinsic_size(self, *_: float) -> tuple[float, float, float]:
        return self.figure.width, self.figure.height, self.figure.width / self.figure.height

    def draw(self, stream: Any, width: float, height: float, _style: Any) -> None:
        super().draw(stream, width, height, None, None)

    def draw_node(self, node: Any, font_size: float, *others: Any, **named: Any) -> None:
        if node.tag != "text":
            super().draw_node(node, font_size, *others, **named)
        elif node.visible and node.text:
            with self.stream.stacked():
                self._draw_label(node, size(node.get("font-size", "1em"), font_size, font_size))

    def _draw_label(self, node: Any, font_size: float) -> None:
        weight = node.get("font-weight", "normal")
        font = Font(
            node.get("font-family", "sans-serif"),
            font_size,
            int(_WEIGHTS.get(weight, weight)),
            node.get("font-style", "normal"),
            self.length(node.get("letter-spacing"), font_size),
        )
        layout, width = _shaped(node.text, font, self.font_config)
        x, y = self.point(node.get("x"), node.get("y"), font_size)
        x -= width * _ANCHORS.get(node.get("text-anchor"), 0)
        self.transform(node, font_size)
        self.stream.set_color(color(node.get("fill", "black")))
        self.stream.begin_text()
        label = TextBox(layout, layout.style)
        label.baseline = font_size
        emojis = draw_first_line(self.stream, label, "none", "none", Matrix(d=-1, e=x, f=y))
        self.stream.end_text()
        draw_emojis(self.stream, layout.style, x, y, emojis)


def _shaped(text: str, font: Font, font_config: Any) -> tuple[Any, float]:
    layout = _layout(font, font_config)
    layout.set_text(text)
    return layout, line_size(layout.get_first_line()[0], layout.style)[0]


@lru_cache(maxsize=128)
def _layout(font: Font, font_config: Any) -> Any:
    style = Style(
        INITIAL_VALUES,
        font_family=[family.strip(" '\"") for family in font.families.split(",")],
        font_size=font.size_px,
        font_weight=font.weight,
        font_style=font.style,
        letter_spacing=font.spacing_px or "normal",
    )
    style.font_config = font_config
    return Layout(style)
