"""Turns a row's cells into what is given about a system.

Published files are full of slips. Only the hex, the shape of the UWP and our limits can stop a row: for anything
else we keep what can be understood, and warn.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TypeVar

from atlas import ehex, limits
from atlas.diagnostics import SourceLocation
from atlas.model.codes.bases import BASES, OTHER_BASES
from atlas.model.codes.uwp import UNKNOWN_PBG, UNKNOWN_UWP
from atlas.model.inputs.given import GivenStar, GivenSystem
from atlas.model.system import Zone
from atlas.read import fields
from atlas.read.columns.cells import SOME, Cells
from atlas.read.fields import FieldError, quoted
from atlas.read.file_warnings import FileWarnings, listed

T = TypeVar("T")

_STAND_IN_NAME = re.compile(r"[.?-]*|[A-P]-[0-9]{1,2}")
_PLAIN_UWP = re.compile(r"[A-EX?][0-9A-F?]{2}[0-9A?][0-9A-F?][0-9A-H?]{2}-[0-9A-H?]")  # needs no more checks
_NO_ALLEGIANCE = re.compile(r"[?-]*|XXXX", re.IGNORECASE)


def read_rows(rows: Sequence[Cells], file_warnings: FileWarnings) -> tuple[GivenSystem, ...]:
    """Returns the rows in hex order. Of two for one hex the last is kept, as on Traveller Map."""
    _check_zones(rows, file_warnings)
    by_hex: dict[str, GivenSystem] = {}
    dropped: dict[str, list[int]] = {}
    for cells in rows:
        if given := _Row(cells, file_warnings).given():
            if earlier := by_hex.get(given.hex):
                dropped.setdefault(given.hex, []).append(earlier.place.line)
            by_hex[given.hex] = given
    if dropped:
        clashes = [f"{code} on lines {listed(lines)} and {by_hex[code].place.line}" for code, lines in dropped.items()]
        first = by_hex[next(iter(dropped))].place.line
        file_warnings.note(first, f"worlds share a hex: {'; '.join(clashes)}.", "The last one is kept.")
    return tuple(by_hex[code] for code in sorted(by_hex))


def _check_zones(rows: Sequence[Cells], file_warnings: FileWarnings) -> None:
    """Refuses a column in which we know none of the zones, since it would turn them all green."""
    texts = set()
    for text in filter(None, (row.get("zone") for _, row in rows)):
        with suppress(FieldError):
            fields.zone(text)
            return
        texts.add(text)
    if len(texts) > 1 and not all(len(text) == 1 and text.isalpha() for text in texts):  # old files have odd letters
        cause = f"the column of zones has {listed(sorted(map(quoted, texts)))}, and we know none of them."
        file_warnings.error(rows[0].line, cause, "Write green, amber and red. If they are no zones, rename the column.")


class _Row:
    def __init__(self, cells: Cells, file_warnings: FileWarnings) -> None:
        self.line, self.cells = cells
        self.file_warnings = file_warnings

    def given(self) -> GivenSystem | None:
        errors = self.file_warnings.errors
        code = self.required("hex", fields.hex) or ""
        name = self.required("name", fields.name) or ""
        zone, zone_letter = self.zone()
        stellar, stars = self.stars()
        given = GivenSystem(
            hex=code,
            name=None if name == code or _STAND_IN_NAME.fullmatch(name) else name,
            uwp=self.required("uwp", self.uwp) or UNKNOWN_UWP,
            bases=self.required("base_letters", self.bases),
            remarks=self.required("remarks", fields.remarks),
            zone=zone,
            zone_letter=zone_letter,
            pbg=self.optional("pbg", _pbg) or UNKNOWN_PBG,
            has_giant=self.cells.get("giants") == SOME,
            allegiance=self.required("allegiance", _allegiance),
            stellar=stellar,
            stars=stars,
            worlds=self.worlds(),
            ix=self.optional("ix", fields.integer),
            ex=self.optional("ex", fields.ex),
            cx=self.optional("cx", fields.cx),
            nobility=self.optional("nobility", fields.nobility),
            ru=self.optional("ru", fields.integer),
            place=SourceLocation(self.file_warnings.file, self.line),
        )
        return given if self.file_warnings.errors == errors else None

    def required(self, field: str, parse: Callable[[str], T]) -> T | None:
        """Returns the field's value, or None if the file has no such column. A fault is an error."""
        try:
            return parse(self.cells[field]) if field in self.cells else None
        except FieldError as error:
            self.file_warnings.error(self.line, error.cause, error.remedy)
            return None

    def optional(self, field: str, parse: Callable[[str], T | None]) -> T | None:
        """Returns the field's value, or None if it is unknown. A fault is a warning."""
        try:
            return parse(self.cells[field]) if field in self.cells else None
        except FieldError as error:
            self.file_warnings.note(self.line, error.cause, f"It is taken as unknown. {error.remedy}")
            return None

    def uwp(self, text: str) -> str:
        if _PLAIN_UWP.fullmatch(text):
            return text
        if not text.strip("?"):
            return UNKNOWN_UWP
        profile = fields.uwp_shape(text)
        try:
            return fields.uwp(profile)
        except FieldError as error:
            legal = (profile[0] if profile[0] in fields.PORTS else "?") + re.sub("[IO]", "?", profile[1:])
            outcome = "The digit is kept as it is." if legal == profile else "The digit is taken as unknown."
            self.file_warnings.note(self.line, f"{error.cause} {error.remedy}", outcome)
            return legal

    def bases(self, text: str) -> str:
        if not text:
            return ""
        if set(text) - set(BASES + OTHER_BASES):
            cause = f"{quoted(self.cells['bases'])} is not a standard base code."
            self.file_warnings.note(self.line, cause, "The code is kept as it is.")
        return "".join(dict.fromkeys(re.findall("[A-Za-z0-9*]", text)))

    def zone(self) -> tuple[Zone | None, str]:
        if "zone" not in self.cells:
            return None, ""
        try:
            return fields.zone(self.cells["zone"])
        except FieldError as error:
            self.file_warnings.note(self.line, error.cause, "It is shown as green. The zones are G, A, R, B, U and F.")
            letter = fields.compact(self.cells["zone"])
            return "green", letter if re.fullmatch("[A-Z]", letter) else ""

    def stars(self) -> tuple[str | None, tuple[GivenStar, ...]]:
        text = self.cells.get("stars", "")
        stars, strays = fields.scan_stars(text)
        if len(stars) > limits.STARS:
            self.required("stars", fields.stars)
        if strays:
            self.file_warnings.note(self.line, f"{quoted(strays)} is not a star.", "Only the other stars are read.")
        known = [star.spectral for star in stars if star.spectral]
        if not known:
            return None, ()
        return " ".join(known) if strays or len(text) > limits.NAME_CHARACTERS else text, stars

    def worlds(self) -> int | None:
        count = self.optional("worlds", _count)
        if count and count > limits.WORLDS:
            self.file_warnings.error(
                self.line, f"{count} worlds are over the limit of {limits.WORLDS} in a system.", "Lower W."
            )
        return count or None


@lru_cache(4096)
def _pbg(text: str) -> str | None:
    # A spreadsheet takes 012 for a number, and saves it as 12.
    number = re.fullmatch(r"'?([0-9]{1,3})(?:[.,]0+)?", text)
    return fields.pbg(number[1].zfill(3) if number else text) if text.strip("-?") else None


@lru_cache(4096)
def _allegiance(text: str) -> str:
    code = fields.name(text).translate(fields.DASHES)
    return "" if _NO_ALLEGIANCE.fullmatch(code) else code


@lru_cache(4096)
def _count(text: str) -> int | None:
    """Parses W, which is decimal, although some files write it as one eHex digit."""
    digit = fields.compact(text).replace("X", "?")
    count = ehex.value(digit) or fields.integer(digit)
    if count and count < 0:
        raise FieldError(f"{quoted(text)} is not a number of worlds.", "Write 1 or more.")
    return count
