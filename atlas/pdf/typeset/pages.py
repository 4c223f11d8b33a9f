"""Shares a run of blocks evenly among the pages that it needs, and opens up the gaps between them to fill each page."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

_MOST_STRETCH = 1.25  # how much a gap may grow, as a share of itself
_SPLIT_SECTION = 0.035  # ending a page inside a section is as bad as leaving a fifth of it empty


class Block(NamedTuple):
    height: float
    gap: float  # above it, unless it starts a page
    starts_section: bool


def spread(blocks: Sequence[Block], page_height: float) -> Iterator[list[float]]:
    """Yields, for each page, the gap to leave above each of its blocks."""

    def height(start: int, end: int) -> float:
        return sum(block.height + block.gap for block in blocks[start:end]) - blocks[start].gap

    @cache
    def best(start: int) -> tuple[int, float, tuple[int, ...]]:
        """Returns the fewest pages for the blocks from here on, the least ugliness with so few, and where each ends."""
        if start == len(blocks):
            return 0, 0, ()
        ways: list[tuple[int, float, tuple[int, ...]]] = []
        for end in range(start + 1, len(blocks) + 1):
            if (empty := 1 - height(start, end) / page_height) < 0 and ways:
                break
            pages, ugliness, ends = best(end)
            splits = end < len(blocks) and not blocks[end].starts_section
            ways.append((pages + 1, ugliness + empty**2 + _SPLIT_SECTION * splits, (end, *ends)))
        return min(ways)

    for start, end in pairwise((0, *best(0)[2])):
        inner = [block.gap for block in blocks[start + 1 : end]]
        spare, stretchable = page_height - height(start, end), sum(gap for gap in inner if gap > 0)
        stretch = max(0, min(spare / stretchable, _MOST_STRETCH)) if stretchable else 0
        yield [0, *(gap + stretch * max(gap, 0) for gap in inner)]
