"""Finds a sector's metadata, and reads what it says of the sector."""

import html
import re
from collections.abc import Iterator, Sequence
from pathlib import Path, PureWindowsPath

from atlas import hexes
from atlas.diagnostics import AtlasError, Report, SourceLocation, did_you_mean, user_error
from atlas.model.codes.allegiances import STANDARD
from atlas.model.sector import Polity, Sector
from atlas.read import fields
from atlas.read.file_warnings import FileWarnings
from atlas.read.metadata.overlays import Overlays
from atlas.read.metadata.plain_metadata import from_msec
from atlas.read.metadata.xml import Element, read_xml
from atlas.read.text import one_line, read_bytes, read_text

Source = tuple[Path, Element]  # a file, and the Sector element in it

_TAG = re.compile(r"<(script|style)\b.*?(?:</\1\s*>|\Z)|<!--.*?(?:-->|\Z)|</?([a-z]\w*+)[^<>]*>", re.DOTALL | re.I)
_BLOCK_TAGS = {"br", "p", "div", "li", "tr", "td", "hr"}


def read_metadata(data: Path, named: Path | None, comments: Element, report: Report) -> tuple[Sector, list[Path]]:
    """Returns the sector that the data file's metadata describes, bare if there is none, and its files.

    The data file's own comments come last, and only fill in what its metadata leaves out.
    """
    sources = _from_named(data, named, report) if named else _from_folder(data, report)
    sector = Sector(name="")
    for path, element in ((data, comments), *sources):
        file_warnings = FileWarnings(str(path), report)
        sector = _describe(sector, element, file_warnings)
        file_warnings.warn()
    return sector, [path for path, _ in sources]


def _from_named(data: Path, named: Path, report: Report) -> list[Source]:
    path = _in_any_case(named) or named
    text = read_text(path)
    statement = r"(?im)^[ \t]*(?:sector|ally|route|border|label|[a-p]) "
    if not re.match(r"\W*<", text) and (path.suffix.lower() == ".msec" or re.search(statement, text)):
        file_warnings = FileWarnings(str(path), report)
        root = from_msec(text, file_warnings)
        file_warnings.warn()
    else:
        root = _read_root(path)
    if root.tag == "sector":
        return [(path, root)]
    if sources := _from_index(data, path, root):
        return sources
    files = [file for entry in root.find("sector") if (file := entry.first_text("datafile"))]
    raise user_error(
        f"this index has no sector whose DataFile is {data.name}.",
        did_you_mean(data.name, files, "Name the sector's own XML file instead."),
        SourceLocation(str(path)),
    )


def _from_folder(data: Path, report: Report) -> list[Source]:
    """Finds the XML or MSEC of the same name, or an index that lists the data file, or the XML of a longer name."""
    own = _own_xml(data) or _in_any_case(data.with_suffix(".msec"))
    sources = _from_named(data, own, report) if own and own != data else []
    if sources and sources[0][1].first_text("x"):  # otherwise an index may know the position
        return sources
    others = [path for path in _files(data.parent, ".xml") if path not in (data, own)]
    # Old data files had names of eight letters: chtierab.sec goes with Chtierabl.xml.
    longer = [path for path in others if len(data.stem) == 8 and path.stem.lower().startswith(data.stem.lower())]
    return (
        _from_any_index(data, others) or sources or (_from_named(data, longer[0], report) if len(longer) == 1 else [])
    )


def _from_any_index(data: Path, paths: Sequence[Path]) -> list[Source]:
    for path in paths:
        try:
            root = read_xml(path) if re.search(b"<Sectors[\\s>]", read_bytes(path)) else Element("")
        except AtlasError:
            continue  # nobody asked for this file, so its faults are not ours to report
        if sources := _from_index(data, path, root):
            return sources
    return []


def _from_index(data: Path, path: Path, index: Element) -> list[Source]:
    """Returns the entry for the data file, and then the sector's own XML."""
    for entry in index.find("sector"):
        if _is_entry_for(entry, data):
            own = _own_xml(data, entry.first_text("metadatafile"))
            return [(path, entry), (own, _read_root(own))] if own and own != path else [(path, entry)]
    return []


def _own_xml(data: Path, file: str = "") -> Path | None:
    return _in_any_case(data.parent / (_last_part(file) or f"{data.stem}.xml"))


def _is_entry_for(entry: Element, data: Path) -> bool:
    if file := entry.first_text("datafile"):
        return _last_part(file).casefold() == data.name.casefold()
    return entry.first_text("name").casefold() == data.stem.casefold()


def _last_part(file: str) -> str:
    """Returns the file's name alone, so that an index cannot send us to another folder."""
    return PureWindowsPath(file).name


def _files(folder: Path, ending: str) -> list[Path]:
    """Returns the files whose names end so, in any letter case."""
    try:
        paths = (path for path in folder.iterdir() if path.name.casefold().endswith(ending.casefold()))
        return sorted(filter(Path.is_file, paths))
    except OSError:
        return []


def _in_any_case(path: Path) -> Path | None:
    alike = [other for other in _files(path.parent, path.name) if other.name.casefold() == path.name.casefold()]
    return path if path in alike else next(iter(alike), None)


def _read_root(path: Path) -> Element:
    root = read_xml(path)
    if root.tag not in ("sector", "sectors"):
        raise user_error(
            f"this is not sector metadata: its root is {fields.quoted(root.tag)}.",
            "The root must be Sector, or Sectors for an index.",
            SourceLocation(str(path), root.line),
        )
    return root


def _describe(sector: Sector, element: Element, file_warnings: FileWarnings) -> Sector:
    """Returns the sector with what the element says, over what an index entry has said before it."""
    position = _position(element, file_warnings)
    polities = {polity.code: polity for polity in (*sector.polities, *_polities(element, file_warnings))}
    names = {code: known.name for code, known in STANDARD.items()} | {p.code: p.name for p in polities.values()}
    overlays = Overlays(element, file_warnings)
    subsectors = {
        letter: name
        for subsector in element.find("subsectors", "subsector")
        if (letter := subsector.get("index").upper()) in set(hexes.SUBSECTORS)
        and (name := _name(subsector, subsector.text, file_warnings)).strip("?")
    }
    return Sector(
        name=_name(element, element.first_text("name"), file_warnings) or sector.name,
        abbreviation=_name(element, element.get("abbreviation"), file_warnings) or sector.abbreviation,
        position=position or sector.position,
        subsectors=dict(sorted((sector.subsectors | subsectors).items())),
        credits=_credits(element) or sector.credits,
        polities=tuple(polities.values()),
        borders=tuple(overlays.borders(names)) or sector.borders,
        routes=tuple(overlays.routes()) or sector.routes,
        labels=tuple(overlays.labels()) or sector.labels,
    )


def _name(element: Element, text: str, file_warnings: FileWarnings) -> str:
    try:
        return fields.name(text)
    except fields.FieldError as error:
        file_warnings.error(element.line, error.cause, error.remedy)
        return ""


def _position(element: Element, file_warnings: FileWarnings) -> hexes.Position | None:
    x, y = (fields.compact(element.first_text(axis)) for axis in "xy")
    if all(re.fullmatch("[+-]?[0-9]{1,4}", number) for number in (x, y)):
        return int(x), int(y)
    if x or y:
        file_warnings.note(element.line, "X and Y are not both whole numbers.", "The position is ignored.")
    return None


def _polities(element: Element, file_warnings: FileWarnings) -> Iterator[Polity]:
    for entry in element.find("allegiances", "allegiance"):
        code, name, parent = (
            _name(entry, text, file_warnings) for text in (entry.get("code"), entry.text, entry.get("base"))
        )
        if code.strip("-?"):
            yield Polity(code=code, name=name or code, parent=parent if parent not in ("", code) else None)


def _credits(element: Element) -> str:
    """Returns the credits as plain text, or else the author and source that the data is attributed to."""
    markup = " ".join(credits.text for credits in element.find("credits"))
    text = _TAG.sub(lambda tag: " " if (tag[2] or "").lower() in _BLOCK_TAGS else "", markup)
    if text := one_line(html.unescape(text)):
        return text
    attributed = [*element.find("datafile"), element][0]
    return ", ".join(filter(None, map(attributed.get, ("author", "source", "publisher"))))
