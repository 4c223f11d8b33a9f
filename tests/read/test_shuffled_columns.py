"""A real sector, with its columns rearranged in any way, reads the same or asks which column is which."""

import csv
import io
import os
import random
import re
from functools import cache

from msgspec.structs import replace

from atlas.diagnostics import NO_LOCATION
from atlas.model.inputs.campaign import ImportHints
from atlas.read.columns.headings import field_of
from tests.read.samples import errors, read
from tests.support import real_sector

CASES = int(os.environ.get("ATLAS_SYSTEMS", "2000")) // 20
# Each has a field on very few rows, or one that looks like another.
HARD_SEEDS = (1003, 1005, 1090, 14915, 51278, 51884, 60018, 61861, 62995)
SECTORS = ["Spinward Marches.tab", "Deneb.tab", "Magyar.tab", "Trojan Reach.tab"]
HEADINGS = ["Hex", "UWP", "Name", "Bases", "Remarks", "Zone", "PBG", "Allegiance", "Stars"]
EXTENSIONS = ["{Ix}", "(Ex)", "[Cx]", "Nobility", "W"]
T5 = ImportHints(base_codes="t5")


@cache
def worlds(name):
    lines = real_sector(name).read_text(encoding="utf-8-sig").splitlines()
    header, *rows = (line.split("\t") for line in lines if line[:1] not in "#")
    return [dict(zip(map(field_of, header), row, strict=False)) for row in rows]


def shuffled_table(dice):
    """Returns some rows of a sector, header first, and some of its columns in any order."""
    rows = worlds(dice.choice(SECTORS))
    count = dice.choice([15, 40, 120])
    start = dice.randrange(len(rows) - count)
    optional = HEADINGS[2:] + EXTENSIONS * (dice.random() < 0.3)
    headings = HEADINGS[:2] + [heading for heading in optional if dice.random() < 0.8]
    dice.shuffle(headings)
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


def values(imported):
    """A column that is empty all the way down cannot be told from one that is absent."""
    return [
        replace(
            row,
            place=NO_LOCATION,
            zone=row.zone or "green",
            **{field: getattr(row, field) or None for field in ("bases", "remarks", "allegiance", "nobility")},
        )
        for row in imported.rows
    ]


def test_columns_of_empty_brackets_are_no_reason_to_stop(tmp_path):
    text = "{ };0101;( );A876957-D;[ ]\n{ };0102;( );C554643-6;[ ]\n"
    assert read(tmp_path, text)[1] == []


def test_shuffled_columns_read_the_same_or_stop_with_the_line_to_paste(tmp_path):
    stopped = []
    for seed in (*range(CASES), *HARD_SEEDS):
        dice = random.Random(seed)
        table = shuffled_table(dice)
        (expected,), _ = read(tmp_path, "".join("\t".join(row) + "\n" for row in table), hints=T5)
        found, problems = read(tmp_path, written(table, dice), hints=T5)
        if errors(problems):
            assert re.search(r'\n *columns = "[a-z ]+"\n', problems[0].remedy), seed
            stopped.append(seed)
        else:
            assert values(found[0]) == values(expected), seed
    assert len(stopped) <= CASES / 10, stopped
