"""A real sector, with its columns rearranged or its padding lost, reads the same or says what is in doubt."""

import csv
import io
import os
import random
import re
from functools import cache
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from atlas.diagnostics import NO_LOCATION
from atlas.model.inputs.campaign import ImportHints
from atlas.read.columns.headings import field_of
from tests.read.samples import errors, read
from tests.support import real_sector

CASES = int(os.environ.get("ATLAS_SYSTEMS", "2000")) // 20
# For each kind of table: its share of the cases, the share that may stop, and seeds that have a field on very few
# rows, or one that looks like another.
KINDS = {
    "long": (1, 0.1, (1003, 1005, 1090, 14915, 51278, 51884, 60018, 61861, 62995, 21427)),
    "short": (0.4, 0.2, (132, 1157, 5574, 6636, 603115, 603354, 502497, 910204, 2000944)),
    "one space": (
        0.3,
        0.2,
        (21, 46, 106, 142, 198, 216, 289, 297, 392, 432, 654, 698, 840, 870, 20595, 601170, 801014, 910146),
    ),
    "shuffled, one space": (
        0.05,
        1,
        (195, 238, 456, 500044, 500165, 500179, 500214, 600521, 700038, 700308, 700348, 800144, 800257),
    ),
}
SECTORS = ["Spinward Marches.tab", "Deneb.tab", "Magyar.tab", "Trojan Reach.tab"]
HEADINGS = ["Hex", "UWP", "Name", "Bases", "Remarks", "Zone", "PBG", "Allegiance", "Stars"]
EXTENSIONS = ["{Ix}", "(Ex)", "[Cx]", "Nobility", "W"]
CUSTOMARY = [
    ["Name", "Hex", "UWP", "Bases", "Remarks", "Zone", "PBG", "Allegiance", "Stars"],
    ["Hex", "Name", "UWP", "Bases", "Remarks", "Zone", "PBG", "Allegiance", "Stars"],
    [
        "Hex",
        "Name",
        "UWP",
        "Remarks",
        "{Ix}",
        "(Ex)",
        "[Cx]",
        "Nobility",
        "Bases",
        "Zone",
        "PBG",
        "W",
        "Allegiance",
        "Stars",
    ],
]
T5 = ImportHints(base_codes="t5")


@cache
def worlds(name):
    lines = real_sector(name).read_text(encoding="utf-8-sig").splitlines()
    header, *rows = (line.split("\t") for line in lines if line[:1] not in "#")
    return [dict(zip(map(field_of, header), row, strict=False)) for row in rows]


def some_table(dice, counts, order=()):
    """Returns some rows of a sector, header first, and some of its columns, in this order or in any."""
    rows = worlds(dice.choice(SECTORS))
    count = dice.choice(counts)
    start = dice.randrange(len(rows) - count)
    optional = HEADINGS[2:] + EXTENSIONS * (dice.random() < 0.3)
    headings = HEADINGS[:2] + [heading for heading in optional if dice.random() < 0.8]
    dice.shuffle(headings)
    headings += EXTENSIONS[:3] * bool(order)  # without them, a line in T5's order may be a good line of SEC
    headings = [heading for heading in order if heading in headings] or headings
    return [headings] + [
        [row.get(field_of(heading), "").strip() for heading in headings] for row in rows[start : start + count]
    ]


def written(table, dice):
    style = dice.choice(["\t", ",", ";", "|", "markdown", "aligned", "aligned", "ruled"])
    has_header = style in ("markdown", "ruled") or dice.random() < 0.3
    blank, pad = dice.choice(["", "", "-"]), " " * dice.randrange(3)
    rows = [[cell or blank for cell in row] for row in table[not has_header :]]
    if len(style) == 1:
        text = io.StringIO()
        csv.writer(text, delimiter=style).writerows([[cell + pad for cell in row] for row in rows])
        return text.getvalue()
    widths = [max(1, *map(len, column)) for column in zip(*rows, strict=True)]
    rows[1:1] = [["-" * (width if style == "ruled" else 3) for width in widths]] * (style != "aligned")
    gap, edge = (" | ", "|") if style == "markdown" else (f" {pad}", "")
    return "".join(edge + gap.join(map(str.ljust, row, widths)) + edge + "\n" for row in rows)


def one_space_apart(table):
    return "".join(" ".join(filter(None, row)) + "\n" for row in table[1:])


def values(rows):
    """A column that is empty all the way down cannot be told from one that is absent."""
    return [
        replace(
            row,
            place=NO_LOCATION,
            zone=row.zone or "green",
            **{field: getattr(row, field) or None for field in ("bases", "remarks", "allegiance", "nobility")},
        )
        for row in rows
    ]


def test_columns_of_empty_brackets_are_no_reason_to_stop(tmp_path):
    text = "{ };0101;( );A876957-D;[ ]\n{ };0102;( );C554643-6;[ ]\n"
    assert read(tmp_path, text)[1] == []


def trial(folder, kind, seed):
    """Writes a table and reads it back. It is "warned" if every row that differs is named as one that was in doubt."""
    dice = random.Random(seed)
    counts = {"long": [15, 40, 120], "short": range(3, 11)}.get(kind, [3, 5, 10, 15, 40, 120])
    table = some_table(dice, counts, dice.choice(CUSTOMARY) if kind == "one space" else ())
    text = written(table, dice) if kind in ("long", "short") else one_space_apart(table)
    (expected,), _ = read(folder, "".join("\t".join(row) + "\n" for row in table), hints=T5)
    with patch("atlas.read.file_warnings.MOST_LISTED", 120):
        found, problems = read(folder, text, hints=T5)
    if errors(problems):
        assert any(re.search(r'\n *columns = "[a-z ]+"\n', each.remedy) for each in problems), seed
        return "stops", text, None, expected, problems
    rows = found[0].rows
    doubts = " ".join(f"{each.place.line} {each.remedy}" for each in problems if "could be" in each.cause)
    wrong = {
        str(row.place.line) for row, right in zip(rows, expected.rows, strict=True) if values([row]) != values([right])
    }
    outcome = "right" if not wrong else "warned" if wrong <= set(re.findall(r"\d+", doubts)) else "wrong"
    return outcome, text, found[0], expected, problems


@pytest.mark.parametrize("kind", KINDS)
def test_a_table_reads_the_same_or_stops_with_the_line_to_paste_or_names_the_rows_in_doubt(tmp_path, kind):
    share, most_stops, hard_seeds = KINDS[kind]
    seeds = (*range(cases := int(CASES * share)), *hard_seeds)
    outcomes = {seed: trial(tmp_path, kind, seed)[0] for seed in seeds}
    allowed = ("right", "stops", "warned") if "one space" in kind else ("right", "stops")
    assert {seed: outcome for seed, outcome in outcomes.items() if outcome not in allowed} == {}
    assert [outcomes[seed] for seed in range(cases)].count("stops") <= cases * most_stops
