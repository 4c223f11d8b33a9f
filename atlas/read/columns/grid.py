"""Finds a file's table: how its cells are separated, its header if it has one, and its rows."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from atlas.read.columns.field_scores import AFTER_UWP, IN_BRACKETS, masked
from atlas.read.columns.headings import UWP_DIGITS, field_of, has_world, headed_fields, order_in
from atlas.read.columns.labelled_values import BULLET, labelled_table, with_labels
from atlas.read.columns.markup import without_markup
from atlas.read.columns.parse_sec_line import PBG
from atlas.read.fields import DASHES, quoted
from atlas.read.file_warnings import FileWarnings

Record = tuple[int, list[str]]  # a line number, and the cells as they stand

LIKE_A_UWP = re.compile(r"(?<![A-Z0-9?-])[A-HXY?][0-9A-Z?]{6}[-/](?:[0-9A-Z?]|[0-3]\d)(?![A-Za-z0-9])")
_SPELLINGS = [  # of a UWP: the usual one, with its hyphen lost, in groups, and with its digits apart
    (rf"(?i)(?:(?<![^\s,;|\"*`(\[])|(?<=\d{{4}})|(?<=\d{{4}}-)){spelling}(?![^\s,;|\"*`)\]])")
    for spelling in (
        r"(?:[A-Z?]-?(?=\w*[\d?]|XXX|\w{6}-\w\b)[\dA-Z?]{6}(?:[-/](?:[0-3]\d|[\dA-Z?-])|-))",
        r"[A-EX?](?=\w*\d\w*\d)[\dA-Z?]{6}(?P<gap> - | *TL[- ]?| ?)(?:[0-3]\d|[\dA-Z?])",
        r"[A-EX][- ](?=[\w -]{0,5}\d)[\dA-F]{3}[- ]?[\dA-L]{3}(?P<gap>[- ])(?:[0-3]\d|[\dA-L])",
        r"[A-EX](?:[-\s,;|\"]{1,5}(?:[\dA-L]|[12]\d)){7}",
    )
]
_MARK = re.compile(rf"{BULLET}|\*\*|\[/?b\]")
_HEX_AND_UWP_IN_BRACKETS = re.compile(r"[(\[](\d{4},? \w{7}-\w\w?)[)\]]")
_IN_A_HEADER = re.compile("uwp|upp|profile|port|hydro")
_DELIMITERS = "\t,;|"
# Two ways to stop a spreadsheet computing a cell.
_KEPT_AS_TEXT = re.compile(r"""^ *'(?='*+[-=+@])|^ *="([0-9A-F]*)"$""")
_HEX = re.compile(r"(?<![\d:])\d{4},?(?!\S)|\d{4}[A-Z?]\w{6}-")
# Other ways to write one: (0304), 0304:, (3,4), and 304 where a spreadsheet dropped the zero.
_ODD_HEX = re.compile(
    r"(?<!\S)[(\[]?(\d\d)(\d\d)[-)\]:.]+(?!\S)|\((\d\d?), ?(\d\d?)\):?|(?:^| )(\d)(\d\d)(?:(?=\s*$)|(?<=^\d{3})\s)"
)
_PBG = re.compile(rf"(?:(?<!\S)|(?<=\s[A-Z-]))(?:{PBG})(?=\s|$|[A-Z?-]\S(?:\s|$|[OBAFGKM]\d))")
_AS_IN_PROSE = re.compile(r'[^,;|\t"]+(?:, [^\s,][^,;|\t"]*)+')  # commas, and no place kept for an empty cell
_PROSE = re.compile(r"\d{4}(?: [a-z]+){3,} $")  # as in: 0304 was changed from
# What follows a hex number in a damaged row: the start of a UWP, or anything at all and then padding and a PBG.
_DAMAGED_UWP = re.compile(r"\d{4}\s+(?:[A-EX?][\w?]{0,3}\d\S*|[^\d\s]\S*+(?=.*\s\s\d{3}\s+\S\S))", re.IGNORECASE)


class Grid(NamedTuple):
    records: list[Record]
    headings: Sequence[str] = ()
    header_line: int = 0
    is_plain: bool = False  # it has no separator, so each line is one cell until its columns are worked out
    order: tuple[str, ...] = ()  # the fields that a header in plain text names


def holds_uwp(line: str) -> bool:
    return any(re.search(spelling, line) for spelling in _SPELLINGS)


def find_grid(lines: Sequence[str], file_warnings: FileWarnings) -> Grid | None:
    """Returns the table, or None if there is no header and no line is a world."""
    lines = without_markup(lines)
    if grid := _under_header(lines, file_warnings):
        return grid
    lines = _HEX_AND_UWP_IN_BRACKETS.sub(r" \1 ", "\n".join(lines)).split("\n")
    found = _found(_SPELLINGS[0], lines)
    if len(found) < sum(map(bool, lines)) / 3:
        found = max((_found(each, lines) for each in _SPELLINGS), key=len)
    lines = with_labels(lines, found)
    if len(re.findall(r"(?:U[WP]P|PROFILE)[:=]", " ".join([lines[at - 1] for at in found]).upper())) > len(found) / 2:
        records, headings = labelled_table(lines)
        return Grid(records, headings, records[0][0])
    for delimiter in _DELIMITERS:
        if any(delimiter in lines[number - 1] for number in found) and _is_delimited(found.values(), delimiter):
            return _without_header(lines, min(found), delimiter, file_warnings)
    return _plain(lines, found, file_warnings)


def _found(uwp: str, lines: Sequence[str]) -> dict[int, re.Match[str]]:
    search = re.compile(uwp).search
    return {number: match for number, line in enumerate(lines, 1) if (match := search(masked(line)))}


def _under_header(lines: Sequence[str], file_warnings: FileWarnings) -> Grid | None:
    for index, line in enumerate(lines):
        if not _IN_A_HEADER.search(line.lower()):
            continue
        for headings, records in _readings(lines, index, file_warnings):
            below = re.split(f"[{_DELIMITERS}]", "".join(lines[index + 1 : index + 2]))
            fields = headed_fields(headings)
            is_header = has_world(fields) or ("hex" in fields and len(set(fields) & set(UWP_DIGITS)) > 3)
            if is_header and not has_world(headed_fields(below)):  # the lower of two counts
                for number, above in enumerate(lines[:index], 1):
                    if LIKE_A_UWP.search(above):
                        cause = "this looks like a world, but is above the header."
                        file_warnings.error(number, cause, "Move it down.")
                return Grid(list(records), headings, index + 1)
    return None


def _readings(
    lines: Sequence[str], index: int, file_warnings: FileWarnings
) -> Iterator[tuple[list[str], Iterable[Record]]]:
    """Yields each way in which this line could be a header, with the records that would lie under it."""
    header = lines[index]
    for delimiter in _DELIMITERS:
        if delimiter in header:
            yield header.split(delimiter), _delimited(lines, index + 1, delimiter, file_warnings)
    below = next((number for number in range(index + 1, len(lines)) if lines[number].strip()), index)
    rule = lines[below].translate(DASHES).expandtabs()
    # The header of a legacy file is no guide to its widths.
    if re.fullmatch(r"[-=\s]+", rule) and not re.search("upp code|planetname", header, re.IGNORECASE):
        spans = [run.span() for run in re.finditer("[-=]+", rule)]
        yield _cut(header.expandtabs(), spans), _ruled(lines, below, spans, file_warnings)


def _is_delimited(uwps: Collection[re.Match[str]], delimiter: str) -> bool:
    """Returns whether nearly every UWP is in the same column, with nothing else there but its codes."""
    if len({uwp.string.count(",") for uwp in uwps}) > 1 and all(_AS_IN_PROSE.fullmatch(uwp.string) for uwp in uwps):
        return False
    places: Counter[int | None] = Counter()
    for match in uwps:
        before, after = match.string[: match.start()], match.string[match.end() :]
        after = after if after.lstrip(' "*`').startswith(delimiter) else re.sub(f"^{AFTER_UWP}", "", after)
        sides = before.rstrip(' "*`')[-1:] + after.lstrip(' "*`')[:1]
        places[re.sub('"[^"]*"', "", before).count(delimiter) if set(sides) == {delimiter} else None] += 1
    usual = max((count for place, count in places.items() if place is not None), default=0)
    return usual > (0.9 if delimiter == "\t" else 0.5) * places.total()


def _without_header(lines: Sequence[str], first: int, delimiter: str, file_warnings: FileWarnings) -> Grid:
    """Returns the rows from the first world on. The line above may be a header in words that we mostly do not know."""
    above = [number for number in range(1, first) if delimiter in lines[number - 1] and lines[number - 1].strip("-|: ")]
    headings = lines[above[-1] - 1].split(delimiter) if above else []
    if any(map(field_of, headings)) and not re.search(r"\d{3}", "".join(headings)):
        return Grid(list(_delimited(lines, above[-1], delimiter, file_warnings)), headings, above[-1])
    return Grid(list(_delimited(lines, min(above, default=first) - 1, delimiter, file_warnings)))


def _delimited(lines: Sequence[str], start: int, delimiter: str, file_warnings: FileWarnings) -> Iterator[Record]:
    if delimiter == "\t":
        all_quoted = lines[max(start - 1, 0)].lstrip().startswith('"')
        for number, line in enumerate(lines[start:], start + 1):
            cells = line.split("\t")
            if '"' in line or "'" in line:
                cells = [_KEPT_AS_TEXT.sub(r"\1", _unquoted(cell, all_quoted)) for cell in cells]
            yield number, cells
        return
    is_spaced = any(' "' in line for line in lines)
    reader = csv.reader((line + "\n" for line in lines[start:]), delimiter=delimiter, skipinitialspace=is_spaced)
    number = start + 1
    try:
        for cells in reader:
            if any(LIKE_A_UWP.search(cell) and delimiter in cell and "\n" in cell for cell in cells):
                file_warnings.error(number, "a quotation mark here is not closed.", "Close it, or remove it.")
            else:
                yield number, [_KEPT_AS_TEXT.sub(r"\1", cell) for cell in cells]
            number = start + 1 + reader.line_num
    except csv.Error:
        file_warnings.error(number, "a cell that starts here is far too long.", "Look for an unclosed quotation mark.")


def _unquoted(cell: str, all_quoted: bool) -> str:
    """Removes the quotes that a spreadsheet puts round a cell with a comma or a quotation mark. T5 has no others."""
    match = re.fullmatch(r'\s*"((?:[^"]|"")*+)"\s*', cell) if '"' in cell else None
    if match and (all_quoted or re.search('[",;]', match[1])):
        return match[1].replace('""', '"')
    return cell


def _cut(line: str, spans: Sequence[tuple[int, int]]) -> list[str]:
    """Returns the cell under each run of hyphens. The last may overrun them."""
    return [line[start:end] for start, end in spans[:-1]] + [line[spans[-1][0] :]]


def _ruled(
    lines: Sequence[str], rule: int, spans: Sequence[tuple[int, int]], file_warnings: FileWarnings
) -> Iterator[Record]:
    gaps = list(zip([0] + [end for _, end in spans], [start for start, _ in spans], strict=False))
    for number, line in enumerate(map(str.expandtabs, lines[rule + 1 :]), rule + 2):
        if not (strays := [start for start, end in gaps if line[start:end].strip()]):
            yield number, _cut(line, spans)
        elif LIKE_A_UWP.search(line) or re.match(r"\s*\d{3,4}\s", line):
            file_warnings.error(
                number,
                f"there is text between two columns, at character {strays[0] + 1}.",
                "Keep each value under its own hyphens, or widen the column on every line.",
            )
        else:
            yield number, [line]


def _plain(lines: Sequence[str], uwps: dict[int, re.Match[str]], file_warnings: FileWarnings) -> Grid | None:
    """Keeps the lines that have a hex and a UWP. Prose, and other programs' $ and @ lines, are skipped."""
    worlds = {}
    for number, match in _without_notes(uwps).items():
        line, before = lines[number - 1], lines[number - 1][: match.start()]
        if match.lastgroup:  # the tech level stands apart, or has no hyphen
            uwp = f"{re.sub('[- ]', '', match[0])[:7]}-{line[match.end('gap') : match.end()]}"
            line = before + uwp.ljust(len(match[0])) + line[match.end() :]
        if "(" in line or "[" in line:
            line = before + re.sub(IN_BRACKETS, r" \1 ", line[len(before) :])
        has_hex = _HEX.search(match.string)
        if not has_hex and (odd := _ODD_HEX.search(before[:200])):
            code = "".join(part.zfill(2) for part in odd.groups() if part)
            line = line[: odd.start()] + code.ljust(len(odd[0])) + line[odd.end() :]
        elif not has_hex or (before[-2:-1].islower() and _PROSE.search(before[-200:])):
            continue
        worlds[number] = _MARK.sub(lambda mark: " " * len(mark[0]), line).expandtabs()
    for number, line in enumerate(lines, 1):
        if line and number not in worlds:
            _report_near_miss(number, line.translate(DASHES), number in uwps, file_warnings)
    if not worlds:
        return None
    worlds = _with_names_from_above(worlds, lines)
    orders = [order for line in lines[: min(worlds) - 1][-5:] if has_world(order := order_in(line))]
    return Grid(
        [(number, [line]) for number, line in worlds.items()], is_plain=True, order=orders[-1] if orders else ()
    )


def _with_names_from_above(worlds: dict[int, str], lines: Sequence[str]) -> dict[int, str]:
    """Puts a name before each line, if all start with a hex and a UWP and have a few words on the line above."""
    if len(worlds) < 3 or not all(re.match(r" *\d{4} +\w{7}-", line) and at > 1 for at, line in worlds.items()):
        return worlds
    names = [_MARK.sub("", lines[number - 2]).strip(" \t:") for number in worlds]
    is_below = "".join(lines[max(worlds) : max(worlds) + 1]).strip()  # then the lines may be about the world above
    if is_below or len(set(names)) < len(names) or not all(re.fullmatch(r"[^\W\d]\S*(?: \S+){0,2}", n) for n in names):
        return worlds
    width = max(map(len, names))
    return {number: f"{name:{width}}  {line}" for name, (number, line) in zip(names, worlds.items(), strict=True)}


def _without_notes(uwps: dict[int, re.Match[str]]) -> dict[int, re.Match[str]]:
    """Drops a line with neither a hex just before its UWP nor a PBG after it, where most have both: it is a note."""
    beside = {number for number, uwp in uwps.items() if uwp.string[: uwp.start()].rstrip()[-3:].isdigit()}
    if len(beside) in (0, len(uwps)):
        return uwps
    whole = {number for number, uwp in uwps.items() if _PBG.search(uwp.string, uwp.end())}
    is_usual = len(beside & whole) >= len(uwps) / 2
    return {number: uwp for number, uwp in uwps.items() if not is_usual or number in beside or number in whole}


def _report_near_miss(number: int, line: str, has_uwp: bool, file_warnings: FileWarnings) -> None:
    """Reports a line that is nearly a world: as an error if it has a PBG, since without one it may be prose."""
    uwp = LIKE_A_UWP.search(line) or _DAMAGED_UWP.search(line)
    if uwp and _PBG.search(line.upper(), uwp.end()):
        file_warnings.error(
            number,
            f"{quoted(line)} looks like a world, but has no hex number followed by a UWP.",
            "A world is written like this: Orlith 0304 B574633-9  S Ag Ni  A  412 Im G2 V",
        )
    elif uwp or (has_uwp and re.search(r"\d", line)):
        file_warnings.note(number, f"{quoted(line)} has no hex number followed by a UWP.", "The line is skipped.")
