"""Finds the columns that could start at a place in a table's rows, and the fields that each could hold."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from atlas import ehex
from atlas.hexes import Hex
from atlas.read.columns.field_scores import FULL, Fit, fit, is_blank, takers, tally
from atlas.read.columns.headings import MOST_COLUMNS, SKIP, UWP_DIGITS

Cut = tuple[int, ...]  # a place in each row

_MOST_GAPS = 12  # inside one column


class Column(NamedTuple):
    field: str
    start: Cut
    end: Cut
    cells: Sequence[str]
    fit: Fit


def between(rows: Sequence[str], start: Cut, end: Cut) -> list[str]:
    return [row[first:last].strip().removesuffix(",") for row, first, last in zip(rows, start, end, strict=True)]


class Rows:
    """Holds masked rows. Unless they are plain text, a tab ends each cell."""

    def __init__(self, texts: Sequence[str], *, is_plain: bool) -> None:
        self.texts, self.is_plain, self.end = texts, is_plain, tuple(map(len, texts))
        self.is_padded = not is_plain or any("  " in text for text in texts)

    @cached_property
    def gaps(self) -> list[Cut]:
        """Lists the cuts between cells, or those at which no line of plain text has a word across."""
        if not self.is_plain:
            return list(zip(*([0, *(tab.end() for tab in re.finditer("\t", row))] for row in self.texts), strict=True))
        taken = {at for row in self.texts for word in re.finditer(r"\S+", row) for at in range(*word.span())}
        starts = [at for at in sorted(taken) if at - 1 not in taken][:MOST_COLUMNS]
        return [*(self._next_words([at] * len(self.texts)) for at in starts), self.end]

    def columns_from(self, start: Cut, fields: Sequence[str], *, is_ragged: bool, is_named: bool) -> list[Column]:
        """Returns each column that starts here, as each of the fields that it could hold.

        Fields that a header or the referee has named need not look like themselves.
        """
        spans = {end: (cells, tally(cells)) for end, cells in self._spans(start)}
        nearest, found = next(iter(spans)), {}
        is_in_line = start in self.gaps
        is_one_field = is_in_line and all(len(cell) < 2 for cell in spans[nearest][0])
        for field in fields if is_named or not self.says_nothing(spans[nearest][0]) else [SKIP]:
            choices = dict(spans) if self.is_plain or field == "uwp" else {nearest: spans[nearest]}
            for end in self._taken(field, start, is_named) if is_ragged and not is_one_field else ():
                choices[end] = spans.get(end) or (cells := between(self.texts, start, end), tally(cells))
            failed = 0
            for end, (cells, counts) in choices.items():
                if failed > 2 and end in spans and field != "uwp":
                    continue  # more words will not make it so
                points, filled, misfits = score = fit(field, counts, give_up=not is_named)
                could_be = misfits <= filled / 3 and (is_named or points > filled / 3)
                if not filled or field == SKIP or could_be or (is_named and is_in_line and end in spans):
                    found[field if filled else SKIP, end] = (cells, score)
                failed = failed + 1 if points < 0 else 0
        return [Column(field, start, end, *rest) for (field, end), rest in found.items()]

    def says_nothing(self, cells: Sequence[str]) -> bool:
        """Returns whether a column only numbers the rows, or repeats each one's subsector or tech level."""
        return len(cells) > 3 and all(map(set.__contains__, self._known, cells))

    @cached_property
    def _known(self) -> list[set[str]]:
        return [
            {str(number), *(Hex.parse(code).subsector for code in re.findall(r"\b[0-9]{4}\b", row))}
            | {str(ehex.value(tech)) for tech in re.findall(r"\w{7}-(\w)\b", row)}
            for number, row in enumerate(self.texts, 1)
        ]

    def _spans(self, start: Cut) -> Iterator[tuple[Cut, list[str]]]:
        """Yields the text up to each gap that a column from here could reach, nearest first."""
        ends = [gap for gap in self.gaps if gap != start and all(map(int.__ge__, gap, start))]
        for end in [*ends[:_MOST_GAPS], self.end] if self.is_plain else ends[: len(UWP_DIGITS) : len(UWP_DIGITS) - 1]:
            yield end, (cells := between(self.texts, start, end))
            if sum("   " in cell for cell in cells) > 0.7 * len(cells) and fit("stars", tally(cells)).points < 0:
                return

    def _taken(self, field: str, start: Cut, is_named: bool) -> Iterator[Cut]:
        """Yields where the field could end, if it is taken off each row as far as it goes."""
        least = len(start) / 2 if field in (*FULL, "stars") and not is_named else 0
        for taker in takers(field, is_named=is_named):
            matches = list(map(taker.match, self.texts, start))
            if all(matches) or sum(not (least and is_blank(match[0])) for match in matches if match) > least:
                yield self._next_words([match.end() if match else at for match, at in zip(matches, start, strict=True)])

    def _next_words(self, cut: Sequence[int]) -> Cut:
        return tuple([len(row) - len(row[at:].lstrip()) for row, at in zip(self.texts, cut, strict=True)])
