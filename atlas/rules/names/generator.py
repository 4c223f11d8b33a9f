"""Makes names that are unique in a sector although no hex knows another's.

Every name that a style can make is dealt, in an order that the seed shuffles, to exactly one hex.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count, islice
from math import prod

from atlas.dice import Dice
from atlas.hexes import COLUMNS, ROWS, Hex
from atlas.model.inputs.given import Naming
from atlas.rules.names.profanity import is_presentable
from atlas.rules.names.syllables import SOUNDS, spellings

MIXED = "mixed"
STYLES = (MIXED, *SOUNDS)
USUAL = Naming()

_MIXTURE = (*SOUNDS, "classical", "classical", "frontier", "frontier", "celtic", "nordic")
_HEXES = COLUMNS * ROWS
_HANDS = _HEXES + 41  # the last are for subsectors and polities
_SHORT_SHARE = 0.7  # of systems, to have a name without a middle
_SHUFFLE_SIZE = 1021


def system_name(seed: str, hex: str, naming: Naming = USUAL, reroll: int = 0) -> str:
    if naming.words and not reroll:
        return Dice(seed, hex, "word").pick(naming.words)
    return next(_names(seed, _hand(hex), naming, reroll))


def body_names(seed: str, hex: str, naming: Naming = USUAL, reroll: int = 0) -> Iterator[str]:
    """Endless names for a system's stars, planets and moons."""
    return islice(_names(seed, _hand(hex), naming, reroll), 1, None)


def region_name(seed: str, number: int, style: str) -> str:
    """Returns one of 41 names that belong to no hex, and so give no hidden world away."""
    return next(_names(seed, _HEXES + number, Naming(style), 0))


def style_of_hex(seed: str, hex: str) -> str:
    """Returns the style that a hex's names take where the styles are mixed."""
    return Dice(seed, str(_hand(hex)), "names").pick(_MIXTURE)


def clashes(seed: str, names: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """Returns those of the names that a hex might roll, by that hex: what its Naming must avoid."""
    found: dict[str, tuple[str, ...]] = {}
    for name in names:
        for hand in _dealt_to(seed, name):
            code = f"{hand // ROWS + 1:02}{hand % ROWS + 1:02}"
            found[code] = (*found.get(code, ()), name.capitalize())
    return found


def _hand(hex: str) -> int:
    x, y = Hex.parse(hex)
    return (x - 1) * ROWS + y - 1


def _names(seed: str, hand: int, naming: Naming, reroll: int) -> Iterator[str]:
    """Yields the names dealt to one hand, then the same again with numbers."""
    dice = Dice(seed, str(hand), "names")
    mixed = dice.pick(_MIXTURE)
    heads, middles, tails = SOUNDS.get(naming.style) or SOUNDS[mixed]
    short, long = _deal(seed, hand, heads, tails), _deal(seed, hand, heads, middles, tails)
    opening = [next(long, "")] if dice.share() > _SHORT_SHARE else []
    dealt = (name for source in (opening, short, long) for name in source if name and name not in naming.avoid)
    skipped = list(islice(dealt, reroll % 32))
    used = []
    for name in dealt:
        used.append(name)
        yield name
    yield from skipped
    yield from (f"{name} {number}" for number in count(2) for name in used + skipped)


def _deal(seed: str, hand: int, *parts: list[str]) -> Iterator[str]:
    sizes = [len(part) for part in parts]
    for number in range(hand, prod(sizes), _HANDS):
        picks = []
        for size in sizes:
            number, pick = divmod(number, size)
            picks.append(pick)
        _scramble(seed, picks, sizes, 1)
        name = "".join([part[pick] for part, pick in zip(parts, picks, strict=True)])
        if is_presentable(name):
            yield name.capitalize()


def _dealt_to(seed: str, name: str) -> Iterator[int]:
    """Yields the hand that holds a name, if a style can make it."""
    for parts, pieces in spellings(name.lower()):
        sizes = [len(part) for part in parts]
        picks = [part.index(piece) for part, piece in zip(parts, pieces, strict=True)]
        _scramble(seed, picks, sizes, -1)
        yield sum(pick * prod(sizes[:at]) for at, pick in enumerate(picks)) % _HANDS


def _scramble(seed: str, picks: list[int], sizes: list[int], direction: int) -> None:
    """Turns each pick by an amount that only the others decide. That can be undone, so no two names meet."""
    shuffle = _shuffle(seed)
    for turn in range(2 * len(sizes))[::direction]:
        at = turn % len(sizes)
        others = 131 * picks[at - 1] + (picks[at - 2] if len(sizes) > 2 else 0)
        picks[at] = (picks[at] + direction * shuffle[(others + 97 * turn) % _SHUFFLE_SIZE]) % sizes[at]


@lru_cache(maxsize=16)
def _shuffle(seed: str) -> list[int]:
    dice = Dice(seed, "", "name shuffle")
    return [int(dice.share() * 2**20) for _ in range(_SHUFFLE_SIZE)]
