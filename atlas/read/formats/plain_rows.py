"""Completes the rows of plain text, which cannot show an empty cell: a lone letter may be a base or the zone."""

import re
from collections.abc import Sequence

from atlas import ehex
from atlas.model.codes.bases import power_of
from atlas.read.columns.cells import Cells
from atlas.read.columns.field_scores import is_blank
from atlas.read.columns.table import Table
from atlas.read.fields import DASHES, quoted
from atlas.read.file_warnings import FileWarnings

_NUMERAL = re.compile(r"X{0,3}(?:IX|IV|V?I{0,3})|.*\d.*")
_EXTENSIONS = re.compile(r"\) ?\[[\w ]*\]")  # T5's last two, which its bases follow
_BESIDE_A_BLANK = re.compile(r"(?i) - [ABR]\b(?! - )|(?<! -) [ABR] -(?!\S)")
_AS_A_BASE = 'It is read as a base. To say which, put a hyphen for the empty cell: "A -" is a base, and "- A" the zone.'
_AS_THE_ZONE = 'It is read as a red zone. Put a hyphen for the empty cell: "R -" is a base, and "- R" the zone.'
_AS_A_KNIGHT = "It is read as nobility. If it is not that, save the file as CSV."
_AS_A_REMARK = "It is read as a remark. If it is not one, save the file as CSV."


def complete_rows(table: Table, lines: Sequence[str], edition: str, file_warnings: FileWarnings) -> list[Cells]:
    """Gives each row none of what the file lacks, since a column that is empty all the way down leaves no trace."""
    has_pbg = any(row.get("pbg") and "giants" not in row for _, row in table.rows)
    for line, row in table.rows:
        row["name"] = _plain_name(row.get("name", ""), row["uwp"])
        row |= {field: "" for field in ("bases", "remarks", "zone", *["allegiance"] * has_pbg) if field not in row}
        row |= {field: "" for field in ("bases", "zone") if is_blank(row[field])}
        if row.get("allegiance") == "Va" and _lacks_vacuum_code(row, lines[line - 1]):
            row |= {"remarks": f"{row['remarks']} Va", "allegiance": ""}
        if has_pbg and not row["pbg"]:
            file_warnings.note(line, "this world has no PBG.", "All that follows its base is read as remarks.")
            row.pop("allegiance")
    _settle_lone_letters(table, lines, edition, file_warnings)
    # A line with no PBG may be a note about a world, so it comes first and never displaces the world's own line.
    return sorted(table.rows, key=lambda cells: bool(cells.fields.get("pbg")))


def _lacks_vacuum_code(row: dict[str, str], text: str) -> bool:
    """Returns whether a world with no air has Va one space after its trade codes, and not among them."""
    codes = row["remarks"]
    return bool(codes) and row["uwp"][2:3] == "0" and "Va" not in codes and f"{codes} Va" in text


def _plain_name(name: str, uwp: str) -> str:
    """Returns the name without a closing . + or :, or the capitals that old files have for a billion people."""
    name = name.rstrip(".+: ")
    if name.isupper() and uwp[4:5].upper() in set(ehex.DIGITS[9:16]):
        return re.sub(r"[^\s-]+", lambda word: word[0] if _NUMERAL.fullmatch(word[0]) else word[0].capitalize(), name)
    return name


def _settle_lone_letters(table: Table, lines: Sequence[str], edition: str, file_warnings: FileWarnings) -> None:
    """Makes A, B or R the zone if the world could not have that base. Otherwise it is a base, with a warning."""
    loose = [
        row for row in table.rows if "   " not in lines[row.line - 1].rpartition(row.fields["uwp"][1:7])[2].rstrip()
    ]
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
    has_blue_zones = any(row["zone"] == "B" for _, row in loose)
    for line, row in loose:
        if has_blue_zones and row.get("nobility") == "B" and not row["bases"] + row["zone"]:
            file_warnings.note(line, '"B" could be a knight or a blue zone.', _AS_A_KNIGHT)
        if letter := lone.get(line):
            rest = row["bases"][:-1].strip()
            if _could_be_base(letter, row, others, edition or "t5" * is_t5):
                row |= {"bases": f"{rest} {letter}".strip(), "zone": ""}
                file_warnings.note(line, f"{quoted(letter)} could be a base or the zone.", _AS_A_BASE)
            else:
                row |= {"bases": rest, "zone": letter}
                if letter == "R" and not row.get("allegiance") and row["uwp"][:1].upper() != "X":  # it may be a clan's
                    file_warnings.note(line, '"R" could be the zone or a base.', _AS_THE_ZONE)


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
