"""Picks a world's features so that no neighbour has the same, although no hex knows another's.

Hexes fall into 19 classes, and two of one class are never within 4 parsecs. Each feature is dealt to one class.
A class's features are set round a dial, and its hexes step round that in the order in which worlds are listed, each
taking the nearest that fits. So a feature seldom comes again within 100 hexes.
"""

from collections.abc import Sequence
from functools import cache
from itertools import groupby, islice
from typing import NamedTuple

from atlas.generate.lore.picker import Picker, throw
from atlas.generate.lore.summary import has_settlement_puzzle
from atlas.hexes import Hex, sector_hexes
from atlas.model.inputs.given_lore import Entry, GivenFeature, GivenLore
from atlas.model.notes import slug
from atlas.rules.lore.facts import Facts
from atlas.rules.lore.schema import ORIGIN

CLASSES = 19

_GOLDEN = 0.381966  # of the dial. Any run of features that are set this far apart is spread evenly round it
_PUBLIC_STEP, _SECRET_STEP = 1 / 9.3, 1 / 4.3  # of the dial: about one feature of a hand that fits a common world
_COMMON_POPULATIONS = [Facts({}, {"pop": digit}, {}) for digit in (6, 2)]


class Chosen(NamedTuple):
    entry: Entry
    hidden: bool
    given: GivenFeature = GivenFeature()


class _Turn(NamedTuple):
    public: float  # where on the dial a public feature is looked for
    secret: float  # has a start of its own, so that a secret does not follow from what players can see
    skips: int  # of the nearest features, for a reroll


def hex_class(at: Hex) -> int:
    return (at.x + 12 * (at.y - (at.x + 1) // 2)) % CLASSES


@cache
def _ranks() -> dict[str, int]:
    """Returns each hex's place among those of its class, in the order in which worlds are listed."""
    classes = groupby(sorted(sector_hexes(), key=lambda at: (hex_class(at), at.code)), hex_class)
    return {at.code: rank for _, hexes in classes for rank, at in enumerate(hexes)}


def deal(seed: str, features: Sequence[Entry]) -> list[list[Entry]]:
    """Deals the table of features out among the classes of world.

    A hand for each class. Features with the same needs are dealt together, so every hand has its share of them.
    """

    def in_deck(entry: Entry) -> tuple[int, int]:
        needs = sorted(set(entry.needs) - {"peopled"})  # which a blank may have added
        return throw(f"{seed}/{needs}/{ORIGIN in entry.claims}"), throw(f"{seed}/deal/{entry.id}")

    deck = [entry for _, file in groupby(features, lambda each: each.file) for entry in sorted(file, key=in_deck)]
    return [sorted(deck[n::CLASSES], key=lambda entry: _dial_order(seed, entry)) for n in range(CLASSES)]


def _dial_order(seed: str, entry: Entry) -> tuple[object, ...]:
    """Puts the features that suit the same worlds next to each other, so that they are spread round the dial."""
    populations = [need for need in entry.needs if need.startswith("pop")]
    unfit = [not facts.meet(populations) for facts in _COMMON_POPULATIONS]
    return entry.hidden, unfit, len(entry.needs) + len(entry.claims), throw(f"{seed}/hand/{entry.id}")


def pick_features(picker: Picker, at: Hex, hand: Sequence[Entry], start: float, given: GivenLore) -> list[Chosen]:
    """Picks a world's features.

    Public ones come first, led by any that gives the origin. What is pinned or written counts toward the two.
    """
    chosen = [_pinned(picker, feature, given) for feature in given.features]
    wanted = 2 if picker.facts["peopled"] else 1
    # The hexes of a class have a secret by turns, so every two of them use up three public features and one secret.
    rank = _ranks()[at.code] + int(start * 1000)
    secret = rank % 2 == 1
    secret_at = throw(f"{start}/secret") / 2**64 + rank // 2 * _SECRET_STEP
    seen = sum(not each.entry.hidden and not each.given.hidden for each in chosen)
    for number, hidden in list(enumerate([False, secret][:wanted]))[seen:]:
        slot = picker.slot("features", str(number))
        turn = _Turn(((3 * rank + 1) // 2 + number) * _PUBLIC_STEP, secret_at, given.reroll.get("features", 0))
        if number and len(chosen) >= wanted:
            # The referee's secret has taken this place. Ours still binds the picks, so players see no change.
            if hidden:
                _next(picker, slot, hand, turn, chosen, hidden=True)
            break
        entry = _next(picker, slot, hand, turn, chosen, hidden=hidden)
        if not entry and chosen:
            entry = _next(picker, slot, hand, turn, chosen, hidden=not hidden)
        # Only a table of the referee's can be too small to fill every hand. Neighbours may then share.
        if entry := entry or _next(picker, slot, picker.tables.get("features", ()), turn, chosen, hidden=False):
            chosen.append(Chosen(entry, entry.hidden or _is_listed(entry, given.hide)))
    kept = (each for each in chosen if not _is_listed(each.entry, given.remove) and "features" not in given.off)
    return sorted(kept, key=lambda each: (each.hidden, each.entry.hidden, ORIGIN not in each.entry.claims))


def _next(
    picker: Picker, slot: str, hand: Sequence[Entry], turn: _Turn, chosen: list[Chosen], *, hidden: bool
) -> Entry | None:
    """Returns the fitting feature that is nearest to the hex's place on the dial.

    A native people, or a multitude in a deadly place, has its origin from the summary, so no feature may touch on it.
    """
    taken = {each.entry.id for each in chosen if not each.entry.hidden}

    def fits(entry: Entry) -> bool:
        if entry.hidden != hidden or entry.id in taken or not picker.facts.meet(entry.needs):
            return False
        explained = ORIGIN in (*entry.claims, *entry.assumes) and has_settlement_puzzle(picker)
        return not explained and picker.is_free("features", entry)

    kept = picker.kept_entry(slot)
    if kept and fits(kept):
        return picker.take(slot, "features", kept)
    target = turn.secret if hidden else turn.public
    nearest = sorted(range(len(hand)), key=lambda n: -abs((n * _GOLDEN - target) % 1 - 0.5))
    fitting = list(islice(filter(fits, map(hand.__getitem__, nearest)), turn.skips + 1))
    return picker.take(slot, "features", fitting[turn.skips % len(fitting)]) if fitting else None


def _pinned(picker: Picker, given: GivenFeature, lore: GivenLore) -> Chosen:
    """Returns a feature that the referee has pinned or written. A secret one binds no other pick."""
    slot = f"features/{given.id}"
    listed = (entry for entry in picker.tables.get("features", ()) if entry.id == given.id)
    found = picker.kept_entry(slot) or next(listed, None)
    entry = found or Entry(id=given.id or slug(given.title or ""))
    hidden = entry.hidden if given.hidden is None else given.hidden
    if found:
        picker.take(slot, "features", entry, binding=not hidden)
    return Chosen(entry, hidden or _is_listed(entry, lore.hide, given.title), given)


def _is_listed(entry: Entry, names: Sequence[str], title: str | None = None) -> bool:
    return any(slug(name) in (entry.id, slug(title or entry.texts.get("title", ""))) for name in names)
