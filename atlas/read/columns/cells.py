"""Puts a row's fields into their usual form, where a file splits one up or runs several together."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from atlas import ehex
from atlas.model.codes.bases import BASE_WORDS
from atlas.read import fields
from atlas.read.columns.headings import BASE_COLUMNS, PBG_DIGITS, UWP_DIGITS
from atlas.read.columns.trade_words import codes_for_words
from atlas.read.fields import quoted
from atlas.read.file_warnings import FileWarnings

SOME = "+"  # as the number of gas giants: at least one

_FALSE = "FALSE|FALSCH|FAUX|FALSO|ONWAAR|FALSKT?|NEIN|NON|NEE|NEJ"  # a spreadsheet saves it in its own language
_NO = re.compile(rf"(?i)\W*(?:0|N|F|N/A|NO\b.*|NONE|NOT .*|{_FALSE}|NIL|NULL|ABSENT|EMPTY)?\W*(?<![✓✔✅☑*+•●?])")
_DECIMAL_TECH = re.compile(r"([A-Z?])-?([\dA-Z?]{6})[-/ ]?([0-3]\d|[\dA-Z?])")
_CODE = (
    rf"(?i:{'|'.join(fields.REMARK_CODES)}|Nb|Sb|Gg|Rs.|[A-Z]:\S*)"
    r"|(?:Di|Mr)?[(\[{](?!\w{3}[-+]\d|[\dA-Z]{4}\])[A-Z].*|[A-Z][A-Za-z'_]{3}[0-9W]|[A-Z][0-9w]"
)
# More like another field than a remark.
_STRAY = r"[A-FH-Z]|[A-Z]{2,3}|[^\W\d]{4,}|Im|Zh|So|Bc\w*|\d\d?|[OBAFGKM]\d[IV]+|\{[-+ \d]*\}|\(\w{3}[-+]\d\)|\[\w{4}\]"
_FLAGS = {"NB": "naval", "SB": "scout", "GG": "giants", "G": "giants"}  # as they stand among the remarks
_ZONES = {"AZ": "A", "AMB": "A", "YELLOW": "A", "RZ": "R", "NONE": "", "SAFE": ""}


class Cells(NamedTuple):
    """Holds one row of a file: the text of each field that the file has."""

    line: int
    fields: dict[str, str]


def join_parts(rows: Sequence[Cells], file_warnings: FileWarnings) -> None:
    """Gives each row a UWP, and a PBG and bases if it has their parts."""
    if not rows:
        return
    present = rows[0].fields.keys()
    if "pbg" not in present:
        _take_flags(rows)
    for field in present & {"giants", *BASE_COLUMNS}:
        words = sorted({row[field].upper() for _, row in rows})
        if len(words) == 2 and all(word.isalpha() and not _NO.fullmatch(word) for word in words):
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
            giants = row["giants"].upper() if "giants" in row else "?"
            is_count = giants == "?" or (giants.isdigit() and not is_flag)
            row["giants"] = "0" if _NO.fullmatch(giants) else _digit(giants) if is_count else SOME
            counts = _digit(row.get("multiplier", "")) + _digit(row.get("belts", "?") or "0") + row["giants"]
            row["pbg"] = counts.replace(SOME, "?")
        if has_bases:
            row["bases"] = " ".join(part for part in BASE_COLUMNS if not _NO.fullmatch(row.get(part, "")))
        if len(row.get("zone", "")) > 1:
            word = row["zone"].upper().removesuffix("ZONE").strip(" ()")
            row["zone"] = _ZONES.get(word, word)
        if row.get("remarks"):
            row["remarks"] = codes_for_words(row["remarks"])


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


def _digit(text: str) -> str:
    """Returns a cell as one eHex digit if it is a decimal number. Anything else odd is left to be reported."""
    return ehex.digit(int(text)) if re.fullmatch("[0-9]{2}", text) and int(text) < len(ehex.DIGITS) else text or "?"


def _respelt_uwp(text: str) -> str:
    match = _DECIMAL_TECH.fullmatch(fields.compact(text))
    return f"{match[1]}{match[2]}-{_digit(match[3])}" if match else text


def _take_flags(rows: Sequence[Cells]) -> None:
    """Moves Nb, Sb and G out of the remarks, and G out of a run of base letters. A row without one then has none."""
    present = set(rows[0].fields)
    wanted = {flag for flag, field in _FLAGS.items() if ("giants" if field == "giants" else "bases") not in present}
    flags = [wanted.intersection(fields.REMARK.findall(row.get("remarks", "").upper())) for _, row in rows]
    used = {_FLAGS[flag] for each in flags for flag in each}
    runs = [letters for _, row in rows if re.fullmatch(r"[A-Z .,]+", letters := row.get("bases", "").upper())]
    runs = [run for run in runs if not re.search("|".join(BASE_WORDS), run, re.IGNORECASE)]
    in_bases = "giants" not in present and any("G" in run and len(run) > 1 for run in runs)
    for (_, row), own in zip(rows, flags, strict=True):
        if own:
            row["remarks"] = " ".join(each for each in fields.REMARK.findall(row["remarks"]) if each.upper() not in own)
        row |= {field: "yes" * (field in map(_FLAGS.get, own)) for field in used}
        if in_bases:
            row["giants"] = row.get("giants") or "yes" * ("G" in row["bases"].upper())
            row["bases"] = re.sub("[Gg]", "", row["bases"])


def keep_only_codes(rows: Sequence[Cells], file_warnings: FileWarnings, *, is_titled: bool) -> None:
    """Clears from the remarks what is no code. A cell under a heading such as Notes goes whole: it may be private."""
    for line, row in rows:
        tokens = fields.REMARK.findall(row.get("remarks", ""))
        odd = [each for each in tokens if not re.fullmatch(_CODE, each) and (is_titled or re.fullmatch(_STRAY, each))]
        if odd:
            row["remarks"] = "" if is_titled else " ".join(each for each in tokens if each not in odd)
            outcome = "The cell is left out." if is_titled else "It is left out."
            file_warnings.note(line, f"{quoted(' '.join(odd))} is among the trade codes, but is not one.", outcome)
