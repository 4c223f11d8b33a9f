"""Reads the metadata that is not XML, MSEC files and a data file's own comments, as the XML that would say the same."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence

from atlas.hexes import Hex
from atlas.model.inputs.given import GivenSystem
from atlas.read.fields import quoted
from atlas.read.file_warnings import FileWarnings
from atlas.read.metadata.xml import Element

_COMMENT = re.compile(
    r"#\s*(name|sector|abbreviation|credits|author|source|publisher|alleg|subsector [a-p])\s*:(.*)", re.I
)
_POSITION = re.compile(r"#\s*(-?\d{1,4}) ?, ?(-?\d{1,4})\s*")
_HEADING = re.compile(r"[@#]\s*SUB[-_ ]?SECTOR(?: ([A-P]))?:(.*?)(?:\bSECTOR:(.*))?", re.IGNORECASE)
_ROUTE = re.compile(r"(?:([-+]?\d) ([-+]?\d) )?(\d{4}) (?:([-+]?\d) ([-+]?\d) )?(\d{4})(?: (\S+))?")
_ROUTE_KEYS = ("startoffsetx", "startoffsety", "start", "endoffsetx", "endoffsety", "end", "color")
_UNUSED_IN_MSEC = re.compile(r"domain|alpha|beta|gamma|delta|base|\d{4}")
_UNUSED_OPTION = re.compile(r"|low|left|right|[-+]\d+|(?:subsec|quad|sect|custom).*")
_GROUPED = ("allegiance", "subsector", "route", "border", "region", "label")


def _add(sector: Element, tag: str, line: int, text: str = "", **attributes: str) -> None:
    element = Element(tag, line, attributes, pieces=[text.strip(' \t"')])
    sector.children.append(Element(f"{tag}s", line, children=[element]) if tag in _GROUPED else element)


def from_comments(lines: Sequence[str], rows: Sequence[GivenSystem]) -> Element:
    """Reads lines such as `# Name:`, and `@SUB-SECTOR:` headings, which are about the worlds below them."""
    sector, hexes = Element("sector"), sorted([(row.place.line, row.hex) for row in rows])
    for number, line in enumerate(lines, 1):
        if not (line := line.strip(' \t",;')).startswith(("#", "@")):
            continue
        if heading := _HEADING.fullmatch(line):
            below = bisect(hexes, (number, ""))
            letter = heading[1] or (Hex.parse(hexes[below][1]).subsector if below < len(hexes) else "")
            _add(sector, "subsector", number, heading[2], index=letter)
            _add(sector, "name", number, heading[3] or "")
        elif position := _POSITION.fullmatch(line):
            _add(sector, "x", number, position[1])
            _add(sector, "y", number, position[2])
        elif comment := _COMMENT.fullmatch(line):
            key, value = comment[1].lower(), comment[2].strip()
            if key == "alleg":
                code, _, name = value.partition(":")
                _add(sector, "allegiance", number, name, code=code)
            elif key in ("name", "sector"):
                _add(sector, "name", number, re.sub(r" \([a-z]{2}\)$", "", value))  # without its language
            elif key.startswith("subsector"):
                _add(sector, "subsector", number, value, index=key[-1])
            elif key == "credits":
                _add(sector, key, number, value)
            else:
                sector.attributes.setdefault(key, value)
    return sector


def from_msec(text: str, file_warnings: FileWarnings) -> Element:
    sector = Element("sector")
    for number, words in _statements(text):
        if words[0].lower() == "subsector" and words[2:] and len(words[1]) == 1:  # the letter alone is enough
            del words[0]
        key, value = words[0].lower(), " ".join(words[1:])
        if key == "sector":
            _add(sector, "name", number, value)
        elif re.fullmatch("[a-p]", key):
            _add(sector, "subsector", number, value, index=key)
        elif key == "ally" and words[2:]:
            _add(sector, "allegiance", number, " ".join(words[2:]), code=words[1])
        elif key == "route" and (route := _ROUTE.fullmatch(value)):
            _add(sector, key, number, **dict(zip(_ROUTE_KEYS, route.groups(""), strict=True)))
        elif key in ("border", "region") and value:
            colour = "" if words[-1].isdigit() else words.pop()
            _add(sector, key, number, " ".join(words[1:]), color=colour)
        elif key == "label" and words[2:]:
            options = [each for each in re.split("[,/]", words[1][4:].lower()) if not _UNUSED_OPTION.fullmatch(each)]
            style = {"size" if each in ("large", "small") else "color": each for each in options}
            _add(sector, key, number, " ".join(words[2:]), hex=words[1][:4], **style)
        elif not _UNUSED_IN_MSEC.fullmatch(key):
            file_warnings.note(number, f"{quoted(' '.join(words))} is not a line of MSEC.", "The line is skipped.")
    return sector


def _statements(text: str) -> Iterator[tuple[int, list[str]]]:
    """Yields each statement's line and words. A path may go on in lines that are indented."""
    start, words = 0, list[str]()
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if words and line[0].isspace() and words[0].lower() in ("border", "region") and words[-1].isdigit():
            words += line.split()
            continue
        if words:
            yield start, words
        start, words = number, line.split()
    if words:
        yield start, words
