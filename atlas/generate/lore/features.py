"""Picks a world's features so that no neighbour has the same, although no hex knows another's.

Hexes fall into 19 classes, and two of one class are never within 4 parsecs. Each feature is dealt to one class.
A class's features are laid out in piles, each with one that suits most worlds. Its hexes go from pile to pile in the
order in which worlds are listed, so a feature seldom comes again within 190 hexes.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, groupby, islice
from typing import NamedTuple

from atlas.generate.lore.picker import Picker, throw
from atlas.generate.lore.summary import has_settlement_puzzle
from atlas.hexes import Hex, sector_hexes
from atlas.model.inputs.given_lore import Entry, GivenFeature, GivenLore
from atlas.model.notes import slug
from atlas.rules.lore.facts import Facts
from atlas.rules.lore.schema import NAME_KEYS, ORIGIN

CLASSES = 19

_PUBLIC_PILES, _SECRET_PILES = 15, 5  # about as many as a hand has features that suit most worlds


def _sample(flags: str, *digits: int) -> Facts:
    names = f"peopled human state port globe land {flags}".split()
    return Facts(dict.fromkeys(names, True), dict(zip(("pop", "gov", "law", "tech"), digits, strict=True)), {})


# A feature that suits both of two unlike worlds will suit most.
_UNLIKE_WORLDS = _sample("sealed locked poor_port", 4, 3, 2, 6), _sample("open_air days good_port", 8, 9, 9, 12)
_SMALL_WORLD = _sample("poor_port", 2, 2, 2, 8)


class Chosen(NamedTuple):
    entry: Entry
    hidden: bool
    given: GivenFeature = GivenFeature()


class _Turn(NamedTuple):
    public: int  # how many public features the hexes before this one have taken from the hand
    secret: int  # has a start of its own, so that a secret does not follow from what players can see
    skips: int  # of the features that fit, for a reroll
    public_piles: int = _PUBLIC_PILES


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
    return [sorted(deck[n::CLASSES], key=lambda entry: _pile_order(seed, entry)) for n in range(CLASSES)]


def _pile_order(seed: str, entry: Entry) -> tuple[object, ...]:
    """Puts the features that suit the same worlds next to each other, so that they fall into different piles."""
    unfit = sum(not facts.meet(entry.needs) for facts in _UNLIKE_WORLDS)
    return entry.hidden, unfit, not _SMALL_WORLD.meet(entry.needs), len(entry.needs), throw(f"{seed}/hand/{entry.id}")


def pick_features(picker: Picker, at: Hex, hand: Sequence[Entry], start: float, given: GivenLore) -> list[Chosen]:
    """Picks a world's features.

    Public ones come first, led by any that gives the origin. What is pinned or written counts toward the two.
    """
    chosen = [_pinned(picker, feature, given) for feature in given.features]
    wanted = 2 if picker.facts["peopled"] else 1
    # The hexes of a class have a secret by turns, so every two of them use up three public features and one secret.
    rank = _ranks()[at.code] + int(start * 1000)
    secret = rank % 2 == 1
    secret_at = (throw(f"{start}/secret") >> 44) + rank // 2
    seen = sum(not each.entry.hidden and not each.given.hidden for each in chosen)
    for number, hidden in list(enumerate([False, secret][:wanted]))[seen:]:
        slot = picker.slot("features", str(number))
        turn = _Turn((3 * rank + 1) // 2 + number, secret_at, given.reroll.get("features", 0))
        if not picker.facts["peopled"]:  # it takes one feature, of a kind that other worlds leave alone
            hand = [entry for entry in hand if picker.facts.meet(entry.needs)]
            turn = turn._replace(public=rank, public_piles=len(hand) or 1)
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
    """Returns a fitting feature from the hex's own pile, or else the one that fewest other worlds could take.

    A native people, or a multitude in a deadly place, has its origin from the summary, so no feature may touch on it.
    """
    taken = {each.entry.id for each in chosen if not each.entry.hidden}
    names = {each.entry.texts.get(key) for each in chosen if not each.hidden for key in NAME_KEYS} - {None}

    def fits(entry: Entry) -> bool:
        if entry.hidden != hidden or entry.id in taken or not picker.facts.meet(entry.needs):
            return False
        explained = ORIGIN in (*entry.claims, *entry.assumes) and has_settlement_puzzle(picker)
        return not explained and picker.is_free("features", entry) and names.isdisjoint(map(entry.texts.get, NAME_KEYS))

    kept = picker.kept_entry(slot)
    if kept and fits(kept):
        return picker.take(slot, "features", kept)
    piles = _SECRET_PILES if hidden else turn.public_piles
    lap, pile = divmod(turn.secret if hidden else turn.public, piles)
    own = [entry for entry in hand[pile::piles] if fits(entry)]
    top = lap % len(own) if own else 0
    others = (entry for number, entry in reversed(list(enumerate(hand))) if number % piles != pile and fits(entry))
    fitting = list(islice(_new_subjects_first(picker, chain(own[top:], own[:top], others)), turn.skips + 1))
    return picker.take(slot, "features", fitting[turn.skips % len(fitting)]) if fitting else None


def _new_subjects_first(picker: Picker, entries: Iterable[Entry]) -> Iterator[Entry]:
    passed_over = []
    for entry in entries:
        if picker.has_new_subjects(entry):
            yield entry
        else:
            passed_over.append(entry)
    yield from passed_over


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
