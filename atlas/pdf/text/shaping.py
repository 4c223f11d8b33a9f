"""Shapes words in our own typefaces with HarfBuzz, each word once."""

import re
from collections.abc import Iterable
from functools import cache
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
        self._buffer, self._placed = uharfbuzz.Buffer(), cache(self._place)
        self._space = self._font.get_nominal_glyph(ord(" "))
        extents = self._font.get_font_extents("ltr")
        self.ascent: float = extents.ascender / 1000
        self.descent: float = -extents.descender / 1000

    def width(self, words: list[str]) -> float:
        return sum([self[word].width for word in words])

    def __missing__(self, text: str) -> Word:
        if not text.isprintable() and any(category(each)[0] == "C" or each in "\u2028\u2029" for each in text):
            raise NeedsPango(text)
        buffer = self._buffer
        buffer.clear_contents()
        buffer.add_str(text)
        buffer.language = self._language
        buffer.guess_segment_properties()
        uharfbuzz.shape(self._font, buffer, self._features)
        infos, positions = buffer.glyph_infos, buffer.glyph_positions
        ends = [*[info.cluster for info in infos[1:]], len(text)]
        placed = [
            self._placed(info.codepoint, text[info.cluster : end], position.position)
            for info, position, end in zip(infos, positions, ends, strict=True)
        ]
        if len(placed) > 1 and text.isspace():  # a reader who copies a table wants one space between its cells
            placed = [self._place(self._space, " ", (0, 0, sum(advance for advance, _, _ in placed), 0))]
        if len(self) > _MOST_WORDS:
            self.clear()
        advances, shown, glyphs = zip(*placed, strict=True)
        self[text] = word = Word(sum(advances) / 1000, "".join(shown), glyphs)
        return word

    def _place(self, glyph: int, text: str, position: tuple[int, int, int, int]) -> tuple[int, str, tuple[int, str]]:
        """Returns a glyph's advance, its operands, and the glyph with the text that it stands for."""
        x_offset, y_offset, advance, _ = position
        if not (glyph and text) or x_offset or y_offset:
            raise NeedsPango(text)
        if text.isspace():
            glyph, text = self._space, " "
        kern = self._font.get_glyph_h_advance(glyph) - advance
        return advance, f"{glyph:04x}>{kern}<" if kern else f"{glyph:04x}", (glyph, text)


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


def add_glyphs(used: Glyphs, face: int, glyphs: Iterable[tuple[int, str]]) -> None:
    """Notes glyphs as used. One that stands for several texts keeps the plainest, which is what people search for."""
    known = used.setdefault(face, {})
    for glyph, text in glyphs:
        before = known.setdefault(glyph, text)
        if text != before:
            known[glyph] = min(text, before, key=lambda each: (not each, len(each), each))
