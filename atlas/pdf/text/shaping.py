"""Shapes words in our own typefaces with HarfBuzz, each word once."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple
from unicodedata import category

import uharfbuzz

from atlas.fonts import FACES

Glyphs = dict[int, dict[int, str]]
"""The text that each glyph stands for, by the face's place in FACES and the glyph's id."""

_PADDING = " \u2007\u202f"
_WORD_OR_PADDING = re.compile(f"[{_PADDING}]+|[^{_PADDING}]+")
_MOST_WORDS = 50_000  # remembered for each face, which is about 20 MB


class NeedsPango(Exception):
    """Says that a text needs another font, or more than a row of glyphs on one baseline."""


class Word(NamedTuple):
    width: float  # ems
    shown: str  # as operands of PDF's TJ operator
    glyphs: tuple[tuple[int, str], ...]


class Shaper(dict[str, Word]):
    """Maps a word to its glyphs in one face. Every face has 1,000 units to the em, as PDF does."""

    def __init__(self, face: int, language: str, ligatures: bool) -> None:
        self.face, self._language, self._features = face, language, {"liga": ligatures}
        self._font = harfbuzz_font(face)
        self._space = self._font.get_nominal_glyph(ord(" "))
        extents = self._font.get_font_extents("ltr")
        self.ascent: float = extents.ascender / 1000
        self.descent: float = -extents.descender / 1000

    def width(self, words: list[str]) -> float:
        return sum([self[word].width for word in words])

    def __missing__(self, text: str) -> Word:
        if not text.isprintable() and any(category(each)[0] == "C" or each in "\u2028\u2029" for each in text):
            raise NeedsPango(text)
        buffer = uharfbuzz.Buffer()
        buffer.add_codepoints(list(map(ord, text)))
        buffer.language = self._language
        buffer.guess_segment_properties()
        uharfbuzz.shape(self._font, buffer, self._features)
        infos, positions = buffer.glyph_infos, buffer.glyph_positions
        texts = [text[start:end] for start, end in pairwise([*(info.cluster for info in infos), len(text)])]
        glyphs = []
        for info, position, stands_for in zip(infos, positions, texts, strict=True):
            if not (info.codepoint and stands_for) or position.x_offset or position.y_offset:
                raise NeedsPango(text)
            glyphs.append((self._space, " ") if stands_for.isspace() else (info.codepoint, stands_for))
        advances = [position.x_advance for position in positions]
        if text.isspace():  # a reader who copies a table wants one space between its cells
            glyphs, advances = glyphs[:1], [sum(advances)]
        shown = "".join(
            f"{glyph:04x}>{kern}<" if (kern := self._font.get_glyph_h_advance(glyph) - advance) else f"{glyph:04x}"
            for (glyph, _), advance in zip(glyphs, advances, strict=True)
        )
        if len(self) > _MOST_WORDS:
            self.clear()
        self[text] = word = Word(sum(advances) / 1000, shown, tuple(glyphs))
        return word


@cache
def find_shaper(family: str, weight: int, italic: bool, language: str = "en", ligatures: bool = True) -> Shaper:
    for number, face in enumerate(FACES):
        if (face.family, face.weight, face.italic) == (family, weight, italic):
            return Shaper(number, language, ligatures)
    raise NeedsPango(family)


@cache
def harfbuzz_font(face: int) -> uharfbuzz.Font:
    return uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob(FACES[face].ttf.read_bytes())))


def split_words(line: str) -> list[str]:
    """Returns the words of a line, and the runs of spaces between them."""
    return _WORD_OR_PADDING.findall(line)


def font_name(face: int) -> str:
    """Returns the name by which a page's operators select a face. Merging adds the font."""
    return f"/Atlas{face}"


def add_glyphs(used: Glyphs, more: Glyphs) -> None:
    for face, glyphs in more.items():
        used.setdefault(face, {}).update(glyphs)
