"""Settles whether a letter is a base or the zone, in plain text that keeps no place for an empty cell."""

import re
from collections.abc import Sequence

from atlas.model.codes.bases import power_of
from atlas.read.columns.cells import Cells
from atlas.read.columns.table import Table
from atlas.read.fields import DASHES, quoted
from atlas.read.file_warnings import FileWarnings

_EXTENSIONS = re.compile(r"\) ?\[[\w ]*\]")  # T5's last two, which its bases follow
_PADDED = re.compile(r"\S{7}[-/]\w.*   ")
_BESIDE_A_BLANK = re.compile(r"(?i) - [ABR]\b(?! - )|(?<! -) [ABR] -(?!\S)")
_AS_A_BASE = 'It is read as a base. To say which, put a hyphen for the empty cell: "A -" is a base, and "- A" the zone.'
_AS_A_REMARK = "It is read as a remark. If it is not one, save the file as CSV."


def settle_lone_letters(table: Table, lines: Sequence[str], edition: str, file_warnings: FileWarnings) -> None:
    """Makes A, B or R the zone if the world could not have that base. Otherwise it is a base, with a warning."""
    loose = [row for row in table.rows if not _PADDED.search(lines[row.line - 1].strip())]
    if len(loose) < len(table.rows) / 2:
        return
    _warn_of_capitals(loose, file_warnings)
    order = " ".join(table.order).partition("uwp")[2].partition("pbg")[0].split()
    if "bases" not in order or "zone" not in order:
        return
    is_t5 = any(_EXTENSIONS.search(lines[line - 1]) for line, _ in loose)
    are_adjacent = is_t5 or "remarks" in order[: order.index("bases")]
    lone = {
        line: match[0].upper()
        for line, row in loose
        if (are_adjacent or not row["remarks"])
        and not (row["bases"] and row["zone"])
        and not _BESIDE_A_BLANK.search(lines[line - 1].translate(DASHES))
        and (match := re.search(r"(?i)\b[ABR]$", row["zone"] or row["bases"]))
    }
    others = " ".join(row["bases"].upper() for line, row in table.rows if line not in lone)
    for line, row in loose:
        if letter := lone.get(line):
            rest = row["bases"][:-1].strip()
            if _could_be_base(letter, row, others, edition or "t5" * is_t5):
                row |= {"bases": f"{rest} {letter}".strip(), "zone": ""}
                file_warnings.note(line, f"{quoted(letter)} could be a base or the zone.", _AS_A_BASE)
            else:
                row |= {"bases": rest, "zone": letter}


def _could_be_base(letter: str, row: dict[str, str], others: str, edition: str) -> bool:
    """Returns whether the world could have the base. `others` has the bases of the rows that are not in doubt."""
    port, allegiance = row["uwp"][:1].upper(), row.get("allegiance", "")
    if letter != "R":  # each is a naval base and another, so it needs a good port and a file that does not write NS
        return (
            port not in "CDEX" and edition not in ("t5", "mongoose") and not re.search("N[,/]?[SW]|SCOUT|NAV", others)
        )
    if allegiance.upper().startswith("A") or power_of(allegiance) == "As":  # a clan's base
        return True
    if re.search(r"\b[A-Z]?R[A-Z]?\b", others):
        return port != "X"
    return port in "ABC" and (edition == "mongoose" or allegiance[:2].upper() in ("", "NA"))


def _warn_of_capitals(rows: Sequence[Cells], file_warnings: FileWarnings) -> None:
    """Warns of a first remark such as IN, unless the file has its trade codes in capitals."""
    found = {
        line: match[0]
        for line, row in rows
        if not row["bases"] and (match := re.match(r"(?!NI|IC)[A-Z]{2,3}\b", row["remarks"]))
    }
    if len(found) <= len(rows) / 2 or any(re.search("[a-z]", row["remarks"]) for _, row in rows):
        for line, letters in found.items():
            file_warnings.note(line, f"{quoted(letters)} could be bases or a remark.", _AS_A_REMARK)
