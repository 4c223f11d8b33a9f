"""Puts a row's fields into their usual form, where a file splits one up or runs several together."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from atlas import ehex
from atlas.model.codes.bases import BASE_WORDS
from atlas.read import fields
from atlas.read.columns.headings import BASE_COLUMNS, PBG_DIGITS, SKIP, UWP_DIGITS
from atlas.read.columns.trade_words import codes_for_words
from atlas.read.fields import REMARK, quoted
from atlas.read.file_warnings import FileWarnings

SOME = "+"  # as the number of gas giants: at least one

_FALSE = "FALSE|FALSCH|FAUX|FALSO|ONWAAR|FALSKT?|NEIN|NON|NEE|NEJ"  # a spreadsheet saves it in its own language
_NO_MARKS = r"""[-\u2010-\u2015\u2212.,/'"()\[\]{} ☐□○✗✘✖❌×\ufe0f]*"""
NO = re.compile(rf"(?i)\W*(?:0|N|F|N/A|NO\b.*|NONE|NOT .*|{_FALSE}|NIL|NULL|ABSENT|EMPTY)\W*|{_NO_MARKS}")
_COUNTS = {word: str(count) for count, word in enumerate(("ZERO", "ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX"))}
_DECIMAL_TECH = re.compile(r"([A-Z?])-?([\dA-Z?]{6})[-/ ]?([0-3]\d|[\dA-Z?])")
_CODE = (
    rf"(?i:{'|'.join(fields.REMARK_CODES)}|Nb|Sb|Gg|Rs.|[A-Z]:\S*)"
    r"|(?:Di|Mr)?[(\[{](?!\w{3}[-+]\d|[\dA-Z]{4}\])[A-Z].*|[A-Z][A-Za-z'_]{3}[0-9W]|[A-Z][0-9w]"
)
# More like another field than a remark.
_STRAY = r"[A-FH-Z]|[A-Z]{2,3}|[^\W\d]{4,}|Im|Zh|So|Bc\w*|\d\d?|[OBAFGKM]\d[IV]+|\{[-+ \d]*\}|\(\w{3}[-+]\d\)|\[\w{4}\]"
_ZONES = {
    **dict.fromkeys(("AZ", "AMB", "YELLOW", "ORANGE", "AMBRE", "GELB", "🟡", "🟠"), "AMBER"),
    **dict.fromkeys(("RZ", "INTERDICTED", "ROUGE", "ROT", "🔴"), "RED"),
    **dict.fromkeys(("NONE", "N/A", "SAFE", "VERT", "VERTE", "GRÜN", "🟢"), ""),
}
_FLAGS = {  # other fields, as they stand among the remarks
    field: re.compile(rf"(?i)(?<![^\s,;])[(\[]?({words})[)\]]?\.?(?![^\s,;])(?![^(\[]{{0,40}}[)\]])")
    for field, words in {
        "naval": "Nb|naval(?: base)?",
        "scout": "Sb|scout(?: base)?",
        "giants": "Gg|G|gas giant",
        "zone": "(?:amber|red|green)(?: zone)?|Amb|[AR]Z?",
    }.items()
}
_PART_OF = {"giants": "pbg", "naval": "bases", "scout": "bases"}
_OF_ANY_HEX = ("hex", "column", "row", "name", "sector", "subsector", SKIP)
_ZONE_AFTER_NAME = re.compile(r"(?i) [(\[]((?:amber|red)(?: zone)?)[)\]]$")
_GIANT_IN_WORDS = re.compile(r"(?i)\b(?:gg|gas giant)\b")


class Cells(NamedTuple):
    """Holds one row of a file: the text of each field that the file has."""

    line: int
    fields: dict[str, str]


def join_parts(rows: Sequence[Cells], file_warnings: FileWarnings) -> None:
    """Gives each row a UWP, and a PBG and bases if it has their parts."""
    if not rows:
        return
    present = rows[0].fields.keys()
    _take_flags(rows)
    for field in present & {"giants", *BASE_COLUMNS}:
        words = sorted({row[field].upper() for _, row in rows})
        if len(words) == 2 and not any(NO.fullmatch(word) or re.search(r"[\d?]", _count(word)) for word in words):
            cause = f"we cannot tell whether {' or '.join(map(quoted, words))} means no, in the column of {field}."
            file_warnings.error(rows[0].line, cause, "Write yes and no.")
    has_counts = not present.isdisjoint(PBG_DIGITS)
    has_bases = not present.isdisjoint(BASE_COLUMNS)
    if {row.get("naval") for _, row in rows} == {"N", ""}:  # the base's own letter, and not "no"
        for _, row in rows:
            row["naval"] = "yes" * bool(row["naval"])
    is_flag = len(rows) > 5 and {row.get("giants") for _, row in rows} == {"0", "1"}
    for _, row in rows:
        if "uwp" not in row:
            row["uwp"] = "{}{}{}{}{}{}{}-{}".format(*(_digit(row.get(part, "")) for part in UWP_DIGITS))
        elif row["uwp"][7:8] != "-" or len(row["uwp"]) != 9:
            row["uwp"] = _respelt_uwp(row["uwp"] + row.get("tech", "") * (len(row["uwp"].replace("-", "")) == 7))
        if has_counts:
            giants = _count(row.get("giants", "?").upper())
            is_count = giants == "?" or (giants.isdigit() and not is_flag)
            row["giants"] = "0" if NO.fullmatch(giants) else _digit(giants) if is_count else SOME
            counts = _digit(row.get("multiplier", "")) + _digit(row.get("belts", "?") or "0") + row["giants"]
            row["pbg"] = counts.replace(SOME, "?")
        if has_bases:
            row["bases"] = " ".join(part for part in BASE_COLUMNS if not NO.fullmatch(row.get(part, "")))
        if row.get("zone", "") not in ("", "A", "R"):
            word = row["zone"].upper().strip(" ().").removesuffix("ZONE").strip()
            row["zone"] = _ZONES.get(word, word)
        if row.get("remarks"):
            row["remarks"] = codes_for_words(row["remarks"])


def drop_empty_hexes(rows: list[Cells], file_warnings: FileWarnings) -> None:
    """Removes the rows with only a hex, if the table lists every hex of its map and other rows have a world."""
    empty = {
        line
        for line, row in rows
        if not (row.get("uwp") or row.get("starport"))
        and row.get("name", "").lower().strip("()") in ("", "empty")
        and all(NO.fullmatch(cell) for field, cell in row.items() if field not in _OF_ANY_HEX)
    }
    if not 0 < len(empty) < len(rows):
        return
    codes = {row["hex"].zfill(4) for _, row in rows}
    if len(codes) == len({code[:2] for code in codes}) * len({code[2:] for code in codes}) > 40:
        cause = "every hex has a row, so those with nothing more are taken as empty space."
        file_warnings.note(min(empty), cause, "To have a world rolled in one, give it a name or the UWP ???????-?.")
        rows[:] = [row for row in rows if row.line not in empty]
    else:
        for line in sorted(empty):
            file_warnings.note(
                line, "this row has only a hex.", "It is taken as a world. If it is none, remove the row."
            )


def joined_hex(text: str) -> str:
    """Returns a column and a row, such as 1,2 or 01-02, as a hex number. Other text is left as it is."""
    match = re.fullmatch(r"\(?(\d\d?) ?[-,:/ ] ?(\d\d?)\)?|(\d\d)\.(\d\d)", text)
    return "".join(number.zfill(2) for number in match.groups() if number) if match else text


def count_from_one(rows: Sequence[Cells], file_warnings: FileWarnings) -> None:
    """Moves every world by a column and a row, if the file has both a column 00 and a row 00 and no 32 or 40."""
    codes = [row["hex"] for _, row in rows]
    has_zeros = sum(code[:2] == "00" for code in codes) > 1 < sum(code[2:] == "00" for code in codes)
    if has_zeros and all(re.fullmatch("(?:[0-2][0-9]|3[01])[0-3][0-9]", code) for code in codes):
        file_warnings.note(rows[0].line, "the hexes are counted from 0000.", "Each is moved on, so that 0000 is 0101.")
        for _, row in rows:
            row["hex"] = f"{int(row['hex']) + 101:04}"


def drop_subsector_prefix(rows: Sequence[Cells], file_warnings: FileWarnings) -> None:
    """Takes the letters of a sector and a subsector, as in eC Raweh, off the names if all have them."""
    if rows[1:] and all(re.match(r"[a-z][A-P] \S", row.get("name", "")) for _, row in rows):
        cause = f"each name starts with a code for its subsector, as {quoted(rows[0].fields['name'])} does."
        file_warnings.note(rows[0].line, cause, "The code is left out.")
        for _, row in rows:
            row["name"] = row["name"][3:]


def _count(text: str) -> str:
    """Returns the number in a cell such as GG:2, YES (2), 2.0 or TWO. Other text is left as it is."""
    match = re.fullmatch(r"(?:GG[:=]?|YES\W*)? ?(\d)(?:\)|[.,]0| ?GG| GAS GIANTS?)?", text)
    return match[1] if match else _COUNTS.get(text, text)


def _digit(text: str) -> str:
    """Returns a cell as one eHex digit if it is a decimal number. Anything else odd is left to be reported."""
    return ehex.digit(int(text)) if re.fullmatch("[0-9]{2}", text) and int(text) < len(ehex.DIGITS) else text or "?"


def _respelt_uwp(text: str) -> str:
    match = _DECIMAL_TECH.fullmatch(fields.compact(text))
    return f"{match[1]}{match[2]}-{_digit(match[3])}" if match else text


def _take_flags(rows: Sequence[Cells]) -> None:
    """Moves a field with no column out of the name, the remarks or the bases. A row without it then has none."""
    present = set(rows[0].fields)
    wanted = {"zone"} - present | {field for field, whole in _PART_OF.items() if whole not in present}
    if "zone" in wanted and any(_ZONE_AFTER_NAME.search(row.get("name", "")) for _, row in rows):
        for _, row in rows:
            row["name"], row["zone"], *_ = *_ZONE_AFTER_NAME.split(row["name"]), ""
    flags = [_flags_in(row.get("remarks", ""), wanted) for _, row in rows] if wanted else []
    for field in {field for each in flags for field in each}:
        for (_, row), own in zip(rows, flags, strict=True):
            row[field] = row.get(field) or (own.get(field, "") if field == "zone" else "yes" * (field in own))
            if field in own:
                row["remarks"] = _FLAGS[field].sub("", row["remarks"])
    if present & {"giants", "pbg"} or "bases" not in present:
        return
    runs = [letters for _, row in rows if re.fullmatch(r"[A-Z .,]+", letters := row["bases"].upper())]
    is_letter = any("G" in run and len(run) > 1 and not re.search("|".join(BASE_WORDS), run.lower()) for run in runs)
    is_word = any(_GIANT_IN_WORDS.search(row["bases"]) for _, row in rows)
    for _, row in rows if is_letter or is_word else ():
        row["bases"], count = re.subn(_GIANT_IN_WORDS if is_word else "[Gg]", "", row["bases"])
        row["giants"] = row.get("giants") or "yes" * bool(count)
        row["has_g_among_bases"] = "yes" * (not is_word)


def _flags_in(remarks: str, fields: Collection[str]) -> dict[str, str]:
    """Returns the flag for each field that has one. In prose, as in "A red giant", only Nb, Sb, Gg and G count."""
    found = {field: match[1] for field in fields if (match := _FLAGS[field].search(remarks))}
    for flag in _FLAGS.values() if found else ():
        remarks = flag.sub("", remarks)
    if found and not all(re.fullmatch(_CODE, each) for each in REMARK.findall(codes_for_words(remarks))):
        return {field: flag for field, flag in found.items() if field != "zone" and len(flag) < 3}
    return found


def keep_only_codes(rows: Sequence[Cells], file_warnings: FileWarnings, *, is_titled: bool) -> None:
    """Clears from the remarks what is no code. A cell under a heading such as Notes goes whole: it may be private."""
    for line, row in rows:
        tokens = REMARK.findall(row.get("remarks", ""))
        odd = [each for each in tokens if not re.fullmatch(_CODE, each) and (is_titled or re.fullmatch(_STRAY, each))]
        if odd:
            row["remarks"] = "" if is_titled else " ".join(each for each in tokens if each not in odd)
            outcome = "The cell is left out." if is_titled else "It is left out."
            file_warnings.note(line, f"{quoted(' '.join(odd))} is among the trade codes, but is not one.", outcome)
