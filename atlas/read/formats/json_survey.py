"""Reads our JSON export back. It may have been edited by hand, so nothing in it is taken on trust."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from atlas import limits
from atlas.diagnostics import Report, SourceLocation, user_error
from atlas.model.inputs.campaign import Imported
from atlas.model.lore import Lore
from atlas.model.sector import Sector
from atlas.model.stored.json_survey import FORMAT
from atlas.model.system import System
from atlas.read.fields import FieldError, quoted
from atlas.read.formats.json_checks import lore_faults, sector_faults, system_faults
from atlas.read.text import one_line, read_text

T = TypeVar("T")

_REMEDY = "Correct it, or write the file afresh with atlas export --format json."
_LARGEST_NUMBER = 1e50
_PROSE_KEYS = (
    "credits", "summary", "text", "secret", "services", "customs", "warning", "aim", "role", "manner", "want", "twists",
    "note",
)  # fmt: skip
_SUFFIX_CHARACTERS = 20  # a star or a belt may be called after its system, with a word added


class _UnparsedSurvey(Struct):
    """Holds a survey with its sectors left as text, so that each system can be read and reported on alone."""

    format: int
    sectors: list[dict[str, Raw]] = []


class _SystemLore(Struct):
    lore: Raw = Raw()


def is_survey(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            start = re.sub(rb"[^!-~]", b"", file.read(1024))
    except OSError:
        return False
    return start.startswith((b'{"', b"[{")) or start in (b"{}", b"[]")


def read_survey(path: Path, report: Report) -> list[Imported]:
    data = read_text(path, limits.SURVEY_MB).encode()
    place = SourceLocation(str(path))
    try:
        outline = msgspec.json.decode(data, type=_UnparsedSurvey)
    except msgspec.ValidationError as error:
        remedy = f"{_REMEDY} If it is another program's, save its worlds as CSV, with columns for Hex and UWP."
        raise user_error(f"this JSON is not one of our surveys: {error}.", remedy, place) from None
    except (msgspec.DecodeError, RecursionError) as error:
        byte = re.search(r" \(byte (\d+)\)", str(error))
        line = data.count(b"\n", 0, int(byte[1]) if byte else None) + 1
        cause = str(error).replace(byte[0], "") if byte else "the JSON is cut short, or nested too deeply"
        raise user_error(f"{cause}.", _REMEDY, SourceLocation(str(path), line)) from None
    if outline.format != FORMAT:
        raise user_error(
            f"this survey is in format {outline.format}, and we read format {FORMAT}.",
            "Install the release of Sector Atlas that wrote it, or a later one.",
            place,
        )
    if len(outline.sectors) > limits.SECTORS:
        raise user_error(f"the survey is over the limit of {limits.SECTORS} sectors.", "Split it.", place)
    if not outline.sectors:
        raise user_error("the survey has no sectors.", _REMEDY, place)
    reader = _Reader(str(path), data, report)
    return [imported for parts in outline.sectors if (imported := reader.sector(parts))]


class _Reader:
    def __init__(self, file: str, data: bytes, report: Report) -> None:
        self._file = file
        self._data = data
        self._report = report
        self._offset = 0
        self._line = 1

    def sector(self, parts: dict[str, Raw]) -> Imported | None:
        place = SourceLocation(self._file)
        head = msgspec.json.encode(
            {key: value for key, value in parts.items() if key not in ("systems", "slug", "lore")}
        )
        sector = self._record(head, Sector, sector_faults, place)
        try:
            texts = msgspec.json.decode(parts.get("systems", b""), type=list[Raw])
        except msgspec.DecodeError:
            self._report.error(place, "a sector has no list of systems.", _REMEDY)
            return None
        systems: dict[str, System] = {}
        lore: dict[str, Lore] = {}
        for text in map(bytes, texts):
            place = self._place_of(text)
            if system := self._record(text, System, system_faults, place):
                if system.hex in systems:
                    self._report.error(place, f"this is a second system in hex {system.hex}.", "Remove one of them.")
                stellar = system.stellar or " ".join(star.spectral for star in system.stars)
                systems[system.hex] = replace(system, stellar=stellar)
                # A system whose lore is null has none. One with no such field, from before there was any, rolls it.
                if own := bytes(msgspec.json.decode(text, type=_SystemLore).lore):
                    found = None if own == b"null" else self._record(own, Lore, partial(lore_faults, system.hex), place)
                    lore[system.hex] = found or Lore()
        if not sector:
            return None
        return Imported(sector=replace(sector, systems=tuple(systems[code] for code in sorted(systems)), lore=lore))

    def _place_of(self, text: bytes) -> SourceLocation:
        """Returns a system's line. Systems come in the file's order, so each search goes on from the last."""
        start = self._data.index(text, self._offset)
        place = SourceLocation(self._file, self._line + self._data.count(b"\n", self._offset, start))
        self._offset, self._line = start + len(text), place.line + text.count(b"\n")
        return place

    def _record(
        self, text: bytes, kind: type[T], check: Callable[[T], Iterable[str]], place: SourceLocation
    ) -> T | None:
        try:
            record = msgspec.convert(_screened(_without_lore(msgspec.json.decode(text))), kind)
            faults = list(check(record))
        except (msgspec.DecodeError, RecursionError) as error:
            faults = [f"this {kind.__name__.lower()} cannot be read: {one_line(str(error))[:200]}."]
        except FieldError as error:
            faults = [error.cause]
        for fault in faults:
            self._report.error(place, fault, _REMEDY)
        return None if faults else record


def _without_lore(value: Any) -> Any:
    return {key: each for key, each in value.items() if key != "lore"} if isinstance(value, dict) else value


def _screened(value: Any, key: str = "") -> Any:
    """Returns the JSON value without its nulls, which leave a field at its default. Refuses huge text or numbers."""
    if isinstance(value, dict):
        return {name: _screened(each, name) for name, each in value.items() if each is not None}
    if isinstance(value, list):
        return [_screened(each, key) for each in value]
    if isinstance(value, str):
        if len(value) > limits.NAME_CHARACTERS + _SUFFIX_CHARACTERS and key not in _PROSE_KEYS:
            raise FieldError(f"{quoted(key)} is over the limit of {limits.NAME_CHARACTERS} characters.")
        if not value.isprintable():
            return "\n".join(map(one_line, value.splitlines())) if key in ("text", "credits") else one_line(value)
    elif value and abs(value) > _LARGEST_NUMBER:
        raise FieldError(f"{quoted(key)} is far too large.")
    return value
