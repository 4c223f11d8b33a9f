"""Measures and writes single lines through Pango, for text that our own typefaces cannot set."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from weasyprint.css.properties import INITIAL_VALUES
from weasyprint.draw.text import draw_emojis, draw_first_line
from weasyprint.matrix import Matrix
from weasyprint.svg.text import Style, TextBox
from weasyprint.text.ffi import pango
from weasyprint.text.fonts import FontConfiguration
from weasyprint.text.line_break import Layout, line_size


class PangoFont(NamedTuple):
    families: str
    size_px: float
    weight: int = 400
    style: str = "normal"
    spacing_px: float = 0

    @property
    def family_names(self) -> list[str]:
        return [family.strip(" '\"") for family in self.families.split(",")]


@lru_cache(maxsize=8192)
def width_px(text: str, font: PangoFont, fonts: Any) -> float:
    return _shaped(text, font, fonts)[1]


def printable(characters: Iterable[str]) -> set[str]:
    """Returns the characters that some font on this machine can print."""
    fonts = FontConfiguration()

    def has_glyph(character: str) -> bool:
        line, _ = _shaped(character, PangoFont("sans-serif", 12), fonts)[0].get_first_line()
        return not line.runs[0].data.glyphs.glyphs[0].glyph & pango.PANGO_GLYPH_UNKNOWN_FLAG

    return set(filter(has_glyph, characters))


def write_line(stream: Any, text: str, font: PangoFont, fonts: Any, place: tuple[float, float], anchor: float) -> None:
    """Writes a line of text on a PDF page.

    `place` is on the baseline, and `anchor` is the share of the text that lies left of it.
    """
    layout, width = _shaped(text, font, fonts)
    x, y = place[0] - anchor * width, place[1]
    box = TextBox(layout, layout.style)
    box.baseline = font.size_px
    stream.begin_text()
    emojis = draw_first_line(stream, box, "none", "none", Matrix(d=-1, e=x, f=y))
    stream.end_text()
    draw_emojis(stream, layout.style, x, y, emojis)


def _shaped(text: str, font: PangoFont, fonts: Any) -> tuple[Any, float]:
    layout = _layout(font, fonts)
    layout.set_text(text)
    return layout, line_size(layout.get_first_line()[0], layout.style)[0]


@lru_cache(maxsize=128)
def _layout(font: PangoFont, fonts: Any) -> Any:
    style = Style(
        INITIAL_VALUES,
        font_family=font.family_names,
        font_size=font.size_px,
        font_weight=font.weight,
        font_style=font.style,
        letter_spacing=font.spacing_px or "normal",
    )
    style.font_config = fonts
    return Layout(style)
