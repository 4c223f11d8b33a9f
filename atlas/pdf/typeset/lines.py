"""Breaks a paragraph into lines."""

import re
from math import inf
from typing import NamedTuple

from atlas.pdf.text.shaping import split_words
from atlas.pdf.typeset.styles import Font, Unsupported

_WHITE_SPACE, _BLANKS = re.compile(r"[ \t\n]{2,}|[\t\n]"), re.compile(r"[ \t]{2,}|\t")
# A line may end after a space, after a hyphen or a stroke between words, and after a dash.
_BREAKS = re.compile(r"(?<= )|(?<=\w[-/])(?=[^\W\d])|(?<=[–—])(?=\w)")
_ROUNDING_PX = 1e-6


class Span(NamedTuple):
    """Holds the words of a line that share a font."""

    font: Font
    words: list[str]

    @property
    def width(self) -> float:
        return self.font.shaper.width(self.words) * self.font.size + (self.font.badge.width if self.font.badge else 0)


Line = list[Span]


def break_lines(runs: list[tuple[str, Font]], white_space: str, width: float) -> list[Line]:
    """Returns the lines of a text that is given as runs of one font each."""
    paragraphs: list[list[tuple[str, Font]]] = [[]]
    for text, font in runs:
        if white_space != "pre":
            text = (_BLANKS if white_space == "pre-line" else _WHITE_SPACE).sub(" ", text)
        first, *others = text.split("\n")
        paragraphs[-1].append((first, font))
        paragraphs += [[(each, font)] for each in others]
    lines: list[Line] = []
    for paragraph in paragraphs:
        if white_space == "pre":
            lines.append([Span(font, split_words(text)) for text, font in paragraph if text])
        else:
            lines += _fill(paragraph, inf if white_space == "nowrap" else width + _ROUNDING_PX)
    return lines if lines[-1] else lines[:-1]


def _fill(runs: list[tuple[str, Font]], width: float) -> list[Line]:
    """Puts as much on each line as fits."""
    words: list[tuple[str, Font]] = []
    starts = [0]  # of each line, among the words
    last_break, reached, reached_at_break, after_space = 0, 0.0, 0.0, True
    for text, font in runs:
        shaper, size = font.shaper, font.size
        space = shaper[" "].width * size
        text = text.lstrip(" ") if after_space else text
        for number, word in enumerate([text] if font.badge else _BREAKS.split(text)):
            if not word:
                continue
            if number or after_space:
                last_break, reached_at_break = len(words), reached
            words.append((word, font))
            reached += shaper[word].width * size + (font.badge.width if font.badge else 0)
            after_space = word[-1] == " "
            if reached - space * after_space > width:
                reached -= reached_at_break
                if last_break == starts[-1] or reached - space * after_space > width:
                    raise Unsupported  # a word that is wider than the line
                starts.append(last_break)
    return [_spans(words[start:end]) for start, end in zip(starts, [*starts[1:], len(words)], strict=True)]


def _spans(words: list[tuple[str, Font]]) -> Line:
    line: Line = []
    if words:
        words[-1] = words[-1][0].rstrip(" "), words[-1][1]
        words = words if words[-1][0] else words[:-1]
    for word, font in words:
        if line and line[-1].font is font and not font.badge:
            line[-1].words.append(word)
        else:
            line.append(Span(font, [word]))
    return line
