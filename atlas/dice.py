"""Seeded dice. Each purpose has a stream of its own, so a new roll never disturbs an old one."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """The stream for one seed, hex and purpose.

    Everything derives from `random()`, the one method whose results Python promises not to change.
    """

    def __init__(self, seed: str, hex: str, purpose: str) -> None:
        self.share = Random(f"{len(seed)}:{seed}/{hex}/{purpose}").random

    def roll(self, count: int = 1, sides: int = 6) -> int:
        share = self.share
        total = count
        for _ in range(count):
            total += int(share() * sides)
        return total

    def between(self, low: float, high: float) -> float:
        return low + self.share() * (high - low)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.share() * len(choices))]
