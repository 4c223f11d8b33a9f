"""Reads worlds that are written as labelled values, and not in columns."""

import re
from collections.abc import Collection, Sequence

from atlas.read.columns.headings import FIELD_OF, MOST_COLUMNS, field_of

BULLET = r"^ *(?:[-*•>]|\d\d?[.)]) "

_LABEL = rf"(?i)\b({'|'.join(map('[ _]?'.join, FIELD_OF))}|[a-z]{{2,}})[:=]"  # a heading may be several words
_FIRST_LINE = re.compile(
    r"(\D{0,80}?)\(?(?:\b[Hh]ex )?(\d{4})\)?(?: \|)?([^\t|]{0,80}?)(?:\| )?(?:UWP )?"
    r"(\w{7}-\w\w?)\b\W*($|[A-Za-z ]{2,20}:.*)"
)


def with_labels(lines: Sequence[str], worlds: Collection[int]) -> Sequence[str]:
    """Labels the name, hex and UWP on each world's line, if it has no more than those and labelled values follow."""
    if not all(_FIRST_LINE.fullmatch(lines[number - 1]) for number in worlds):
        return lines
    fields = [field_of(label) for line in lines if ":" in line for label in re.findall(_LABEL, line)]
    if {"hex", "uwp"} & set(fields) or sum(map(fields.count, ("bases", "remarks", "zone", "giants"))) < len(worlds) / 2:
        return lines
    return [
        _FIRST_LINE.sub(r"Hex: \2 Name: \1\3 UWP: \4 \5", re.sub(BULLET, "", line)) if number in worlds else line
        for number, line in enumerate(lines, 1)
    ]


def labelled_table(lines: Sequence[str]) -> tuple[list[tuple[int, list[str]]], list[str]]:
    """Returns the records and headings of `Hex: 0304 Name: Orlith`, on one line or several.

    A world ends where a label comes again. A few words with no label are the world's name, unless it has another.
    """
    worlds: list[tuple[int, dict[str, str]]] = []
    for number, line in enumerate(lines, 1):
        line = re.sub(
            r"(?i)(?<=\w)  +(green|amber|red) zone", r" Zone: \1", re.sub(rf"{BULLET}|\*\*|[-=]{{3,}}", "", line)
        )
        start, *rest = re.split(_LABEL, line)
        rest[:0] = ["World", start.lstrip("# ")] * (0 < len(start.split()) < 6)
        for label, value in zip(rest[::2], rest[1::2], strict=True):
            if not worlds or label.title() in worlds[-1][1]:
                worlds.append((number, {}))
            worlds[-1][1][label.title()] = re.sub(r"""^(['"])(.*)\1$""", r"\2", value.strip(" \t,;|-"))
    headings = list(dict.fromkeys(label for _, world in worlds for label in world))[:MOST_COLUMNS]
    return [(line, [world.get(label, "") for label in headings]) for line, world in worlds], headings
