"""Turns the tables of Markdown, wikis, forums and terminals into tab-delimited lines."""

import html
import re
from collections.abc import Sequence

_RULE = re.compile(r"^(?=[-+=|: ]*+$)(?=.*[|+]).*-.*-.*", re.MULTILINE)
_WRAPPING = re.compile(r"\x1b\[[\d;]*m|^ *(?:```+|~~~+) *\w* *$", re.MULTILINE)  # a terminal's colours, and code fences
_LINK = re.compile(r"\[\[(?:[^][|]*\|)?([^][|]+)\]\]|\[([^][]+)\]\([^()]*\)")
_EMPHASIS = re.compile(r"^(\*\*?|`|'''?)(.+)\1$")
_NEXT_CELL = re.compile(r"[<\[]/t[dh][>\]] *", re.IGNORECASE)
_TAG = re.compile(
    r"[<\[]/?(?:table|tbody|thead|t[rdh]|code|pre|[abiu]|em|strong|span|url|font)\b[^<>\[\]]*[>\]]", re.IGNORECASE
)


def without_markup(lines: Sequence[str]) -> Sequence[str]:
    """Returns as many lines as it is given, so that messages keep their line numbers."""
    text = _WRAPPING.sub("", "\n".join(lines))
    text = re.sub("[\u2500-\u257f]", lambda box: "|" if box[0] in "│┃║" else "-", text)
    if "/" in text and re.search(r"[<\[]/(?:t[dh]|code|pre)[>\]]", text, re.IGNORECASE):  # HTML or BBCode
        text = _TAG.sub("", _NEXT_CELL.sub("\t", re.sub(r"(?i)[<\[]tr\b", r"\0\g<0>", text)))
        return _one_row_a_line(
            re.sub(r"&#?\w+;", lambda entity: " ".join(html.unescape(entity[0]).split()) or " ", text)
        )
    if "{|" in text and re.search(r"(?m)^\{\|", text) and re.search(r"(?m)^\|-", text):  # MediaWiki
        text = re.sub(r"(?m)^(?:\{\||\|[+}]).*", "", text)
        text = re.sub(r"(?m)^[|!](?!-)(.*)", lambda row: _tabbed(row[1], r"\|\||!!"), text)
        return _one_row_a_line(re.sub(r"(?m)^\|-.*", "\0", text))
    if "|" in text and _RULE.search(text):
        return [_tabbed(line, r"(?<!\\)\|") if "|" in line else line for line in _RULE.sub("", text).split("\n")]
    return text.split("\n")


def _tabbed(line: str, separator: str) -> str:
    cells = re.split(separator, _LINK.sub(r"\1\2", line))
    return "".join(_EMPHASIS.sub(r"\2", cell.strip().replace("\\|", "|")) + "\t" for cell in cells)


def _one_row_a_line(text: str) -> list[str]:
    """Joins cells that have a line each. A null character starts a row."""
    rows = (row.replace("\t\n", "\t") + "\n" * row.count("\t\n") for row in text.split("\0"))
    return "".join(rows).split("\n")
