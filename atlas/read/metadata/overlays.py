"""Reads what a metadata file draws over the map: borders, regions, routes and labels."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import TypeVar, get_args

from atlas import limits
from atlas.hexes import COLUMNS, ROWS, Hex
from atlas.model.sector import Border, Label, LineStyle, Route
from atlas.read import fields
from atlas.read.fields import FieldError, quoted
from atlas.read.file_warnings import FileWarnings
from atlas.read.metadata.border_paths import enclosed_hexes
from atlas.read.metadata.stylesheet import Stylesheet
from atlas.read.metadata.xml import Element
from atlas.read.text import one_line

Word = TypeVar("Word", bound=str)

LINE_STYLES: tuple[LineStyle, ...] = get_args(LineStyle)
MOST_OFFSET_PARSECS = 40
MOST_WIDTH = 10


class Overlays:
    """Reads the overlays. A mistake in one costs that value, or at worst that element, and earns a warning."""

    def __init__(self, sector: Element, file_warnings: FileWarnings) -> None:
        self._sector = sector
        self._oddities = file_warnings
        self._stylesheet = Stylesheet("\n".join(sheet.text for sheet in sector.find("stylesheet")))

    def borders(self, names: Mapping[str, str]) -> Iterator[Border]:
        """Reads borders and regions.

        `names` has the name of each allegiance, which is the label unless one is given.
        """
        for element in [*self._sector.find("borders", "border"), *self._sector.find("regions", "region")]:
            path = [at for word in element.text.replace(",", " ").split() if (at := self._hex(element, word))]
            inside = enclosed_hexes(path) if path else set()
            if not (hexes := tuple(sorted([at for at in inside if 0 < at.x <= COLUMNS and 0 < at.y <= ROWS]))):
                continue
            allegiance = self._text(element, element.get("allegiance"))
            style = self._style(element, allegiance)
            label = self._text(element, element.get("label")) or names.get(allegiance, "")
            position = element.get("labelposition")
            yield Border(
                hexes=hexes,
                beyond=tuple(sorted(inside.difference(hexes))),
                allegiance=allegiance,
                colour=self._colour(element, style.get("color", "")),
                style=self._word(element, style.get("style", ""), LINE_STYLES) or "solid",
                region=element.tag == "region",
                label="" if element.get("showlabel").lower() in ("false", "0") else label,
                label_at=self._hex(element, position) if position else None,
                label_offset=self._offset(element, "labeloffset"),
            )

    def routes(self) -> Iterator[Route]:
        for element in self._sector.find("routes", "route"):
            start, end = self._route_end(element, "start"), self._route_end(element, "end")
            allegiance = self._text(element, element.get("allegiance"))
            purpose = self._text(element, element.get("type"))
            style = self._style(element, allegiance or purpose or "Im")
            if start and end and start != end:
                yield Route(
                    start=start,
                    end=end,
                    allegiance=allegiance,
                    purpose=purpose,
                    colour=self._colour(element, style.get("color", "")),
                    style=self._word(element, style.get("style", ""), LINE_STYLES) or "solid",
                    width=abs(self._number(element, style.get("width", ""), MOST_WIDTH)) or 1.0,
                )

    def labels(self) -> Iterator[Label]:
        for element in self._sector.find("labels", "label"):
            text = "\n".join(filter(None, map(one_line, element.text.splitlines())))
            if element.get("wrap").lower() in ("true", "1"):
                text = re.sub(r" (?![a-z])", "\n", text)  # small words stay with the word before
            if self._text(element, text) and (at := self._hex(element, element.get("hex"))):
                yield Label(
                    text=text,
                    at=at,
                    colour=self._colour(element, element.get("color")),
                    size=self._word(element, element.get("size"), ("small", "medium", "large")) or "medium",
                    offset=self._offset(element, "offset"),
                )

    def _style(self, element: Element, name: str) -> dict[str, str]:
        own = {key: value for key in ("color", "style", "width") if (value := element.get(key))}
        return self._stylesheet.values(element.tag, name) | own

    def _text(self, element: Element, text: str) -> str:
        if len(text) <= limits.NAME_CHARACTERS:
            return text
        cause = f"{quoted(text)} is over the limit of {limits.NAME_CHARACTERS} characters."
        self._oddities.error(element.line, cause, "Shorten it.")
        return ""

    def _hex(self, element: Element, text: str) -> Hex | None:
        """Parses a hex number, which here may lie outside the sector."""
        if len(text) < 5 and text.isascii() and text.isdigit():
            return Hex.parse(text.zfill(4))
        self._oddities.note(element.line, f"{quoted(text)} is not a hex number.", "It is left off the map.")
        return None

    def _route_end(self, element: Element, end: str) -> Hex | None:
        at = self._hex(element, element.get(end))
        x, y = [self._number(element, element.get(f"{end}offset{axis}"), limits.ROUTE_SECTORS) for axis in "xy"]
        return at.moved((int(x), int(y))) if at and (x or y) else at

    def _offset(self, element: Element, prefix: str) -> tuple[float, float]:
        x, y = (self._number(element, element.get(prefix + axis), MOST_OFFSET_PARSECS) for axis in "xy")
        return x, y

    def _number(self, element: Element, text: str, most: int) -> float:
        if not text:
            return 0.0
        try:
            number = float(fields.compact(text).replace(",", ".") or 0)
        except ValueError:
            number = math.nan
        if abs(number) <= most:
            return number
        self._oddities.note(element.line, f"{quoted(text)} is not a number up to {most}.", "The number is ignored.")
        return 0

    def _colour(self, element: Element, text: str) -> str | None:
        try:
            return fields.colour(text) if text else None
        except FieldError as error:
            self._oddities.note(element.line, f"{error.cause} {error.remedy}", "The theme's colour is used.")
            return None

    def _word(self, element: Element, text: str, choices: tuple[Word, ...]) -> Word | None:
        if not text:
            return None
        if not (found := next((choice for choice in choices if choice == text.lower()), None)):
            self._oddities.note(element.line, f"{quoted(text)} is not {' or '.join(choices)}.", "The word is ignored.")
        return found
