"""Turns a file's bases into T5's letters. What a letter means depends on the edition that the file was written for."""

import re
from collections.abc import Sequence
from functools import lru_cache

from atlas.model.codes.bases import BASES, BY_EDITION, LEGACY_CODES, bases_of, power_of
from atlas.read import fields
from atlas.read.columns.cells import Cells
from atlas.read.file_warnings import FileWarnings, listed

_LEGACY_PAIRS = ("NS", "NW", "KM", "CK", "RT")
_OWNERS = {"G": "Va", "P": "Dr", "R": "As", "T": "As"}  # who has these bases in T5 and legacy files
_HUMAN = ("", "IM", "NA", "CS")
_LETTERS = {"t5": BASES, "legacy": BASES + LEGACY_CODES, "cepheus": "NSAGPT", "mongoose": "NSMCDWHIPRT"}


def convert_bases(rows: Sequence[Cells], edition: str, is_legacy: bool, file_warnings: FileWarnings) -> str:
    """Gives each row `base_letters`. Returns their likely edition, if none was named and it is not the usual one."""
    codes = [_code(row.get("bases", "")) for _, row in rows]
    whole = [code for code, (_, row) in zip(codes, rows, strict=True) if row.get("pbg") != ""]  # others may be prose
    is_single = all(len(code) < 2 or code in _LEGACY_PAIRS for code in whole)
    usual = "legacy" if is_legacy and is_single else "t5"
    likely = "" if edition else _likely(rows, codes, usual)
    has_hostel = any(re.search(r"\bTAS\b", cell) for cell in {row.get("bases", "") for _, row in rows})
    has_flags = likely == "mongoose" and bool(rows[0].fields.get("has_g_among_bases"))
    is_forced = bool(likely) and (has_hostel or has_flags or not set("".join(codes)) <= set(_LETTERS[usual]))
    chosen = edition or (likely if is_forced else usual)
    if likely:
        odd = sorted(each for each in set("".join(codes)) if _meaning(each, likely) != _meaning(each, usual))
        line = next(line for (line, _), code in zip(rows, codes, strict=True) if set(code) & set(odd))
        file_warnings.note(
            line,
            f"the bases are written {listed(odd)}, as in a {likely} file. They are read as {chosen} codes.",
            f'If it is one, put base_codes = "{likely}" in sector.toml, or give --base-codes {likely}. '
            f"The other choices are {', '.join(name for name in _LETTERS if name != likely)}.",
        )
    for (_, row), code in zip(rows, codes, strict=True):
        if "bases" in row:
            named = fields.bases_in_words(row["bases"])
            row["base_letters"] = _converted(code, chosen, row) if named is None else named
    return likely


@lru_cache(4096)
def _code(text: str) -> str:
    """Returns the letters of a cell, or none if it is in words. A small r is one survey's mark for ruins."""
    if len(text) > 1 and fields.bases_in_words(text) is not None:
        return ""
    text = re.sub(r"(?i)\b([NS])B\b", r"\1", "NS" if text.lower() == "both" else text)
    return text if text == "r" else re.sub(r"[][()'\",;/.-]", "", fields.compact(text)).replace("TAS", "T")


def _meaning(letter: str, edition: str) -> str:
    return bases_of(letter, "") if edition == "legacy" else BY_EDITION.get(edition, {}).get(letter, letter)


def _likely(rows: Sequence[Cells], codes: Sequence[str], usual: str) -> str:
    """Returns the edition that explains the letters better than the usual one does, if any."""
    letters = set("".join(codes))
    holders = {  # of the bases that belong to one people
        (_OWNERS[letter], row.get("allegiance", ""))
        for (_, row), code in zip(rows, codes, strict=True)
        for letter in code
        if letter in _OWNERS
    }
    is_theirs = any(owner in (power_of(code), power_of(code.capitalize()[:2])) for owner, code in holders)
    is_own_state = letters.isdisjoint("GPT") and all(code[:2].upper() not in _HUMAN for _, code in holders)
    is_single = all(len(code) < 2 for code in codes)
    if holders and not is_theirs and not is_own_state:
        if is_single and letters <= set(_LETTERS["cepheus"]) and not letters.isdisjoint("AGP"):
            return "cepheus"
        if letters <= set(_LETTERS["mongoose"]):
            return "mongoose"
    is_unknown = usual == "t5" and not letters <= set(BASES) and letters <= set(_LETTERS["legacy"])
    return "legacy" if is_unknown and is_single and not any(row.get("ix") for _, row in rows) else ""


def _converted(code: str, edition: str, row: dict[str, str]) -> str:
    if edition == "legacy":
        return bases_of(code, row.get("allegiance", ""))
    meanings = BY_EDITION.get(edition, {})
    if edition == "mongoose" and row["uwp"][:1].upper() in ("A", "B", "C"):
        meanings = meanings | {"C": "c"}  # the first edition's consulate; corsairs keep to poorer ports
    return "".join(meanings.get(letter, letter) for letter in code.upper()) if meanings else code
