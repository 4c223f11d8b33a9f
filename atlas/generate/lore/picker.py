"""Picks entries and names for one world, and fills in their blanks.

Every pick has a slot, and its throw is a hash of the seed, the hex and that slot. So no pick disturbs another, and
none costs the seeding of a whole stream. No world gets two entries that clash on a topic, or two on one subject
where the table has another.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import lru_cache
from hashlib import blake2b
from typing import TypeVar

from msgspec import Struct

from atlas.hexes import ROWS, Hex
from atlas.model.inputs.given_lore import Entry, Tables
from atlas.model.lore import Part
from atlas.rules.lore.facts import NAMED, Facts
from atlas.rules.lore.schema import MARKUP, SCHEMAS, TERMS
from atlas.rules.lore.subjects import subjects

T = TypeVar("T")

_SENTENCE_END = re.compile(r"(?:^|[.!?]”? )“?$")
_AS_SURVEYED = {"world", "there", *NAMED}  # a system called The Rock keeps its capital letter
_BLIND_TRIES = 200  # before every entry is looked at in turn


class Picks(Struct, kw_only=True):
    """Holds what was picked for a world, by slot."""

    entries: dict[str, tuple[str, Entry]] = {}  # each with its table
    names: dict[str, str] = {}


def throw(key: str) -> int:
    """Returns a 64-bit number that depends on the key alone."""
    return int.from_bytes(blake2b(key.encode(), digest_size=8).digest())


@lru_cache(maxsize=256)
def _table_start(key: str, table: str, part: str) -> int:
    """Returns which share of a table goes to the first hex. The part has the number of any reroll in it."""
    return throw(f"{key}/{table}/{part}") >> 44


def next_throw(number: int) -> int:
    """Returns the next of a series of throws, by Knuth's MMIX generator. Its high bits are the good ones."""
    return (number * 6364136223846793005 + 1442695040888963407) % 2**64


def in_sentence(name: str) -> str:
    """Returns a name as it stands after other words: the Long Stair."""
    return f"the {name[4:]}" if name.startswith("The ") else name


class Picker:
    def __init__(self, key: str, at: Hex, tables: Tables, facts: Facts, rerolls: dict[Part, int], kept: Picks) -> None:
        """`key` is the same for every world of a sector that has not been rerolled."""
        self.tables, self.facts, self.kept = tables, facts, kept
        self.picks = Picks()
        self.blanks = dict(facts.names)
        self.make_name: Callable[[int], str] = str
        self._sector_key, self._key, self._rerolls = key, f"{key}/{at.code}", rerolls
        self._hex_number = at.x * ROWS + at.y
        self._claimed = self._touched = frozenset[str]()  # the second has the topics that are assumed as well
        self._subjects = frozenset[str]()
        self._used: set[tuple[str, str]] = set()

    def apart(self) -> "Picker":
        """Returns a picker for the same world, whose picks leave this one's alone.

        A secret must not use up an entry.
        """
        other = copy(self)
        other._used = set(self._used)
        return other

    def slot(self, part: Part, purpose: str) -> str:
        return f"{part}{self._rerolls.get(part) or ''}/{purpose}"

    def throw(self, slot: str) -> int:
        return throw(f"{self._key}/{slot}")

    def share(self, slot: str) -> float:
        return self.throw(slot) / 2**64

    def one_of(self, slot: str, choices: Sequence[T]) -> T:
        return choices[self.throw(slot) % len(choices)]

    def dice(self, slot: str, count: int = 2) -> int:
        """Returns the total of so many six-sided dice."""
        number = self.throw(slot)
        return sum(number // 6**die % 6 + 1 for die in range(count))

    def entry(self, slot: str, table: str, test: Callable[[Entry], object] | None = None) -> Entry | None:
        """Returns one that fits the world, passes the test and is not yet in use here. A kept one comes first."""

        facts = self.facts

        def fits(entry: Entry) -> bool:
            for need in entry.needs:  # faster than all(map(…)), and most picks are spent here
                if not facts[need]:
                    return False
            return self.is_free(table, entry) and bool(not test or test(entry))

        def is_fresh(entry: Entry) -> bool:
            return fits(entry) and (SCHEMAS[table].subjects == "ignores" or self.has_new_subjects(entry))

        found = self.kept_entry(slot)
        if not found or not fits(found):
            number, entries = self.throw(slot), self.tables.get(table, ())
            found = next(filter(is_fresh, self._own_share(slot, table, number)), None)
            found = found or self._first_that_fits(number, entries, is_fresh)
            found = found or self._first_that_fits(number, entries, fits)
        return found and self.take(slot, table, found)

    def is_free(self, table: str, entry: Entry) -> bool:
        """Returns whether an entry is not in use here, and clashes with nothing that is."""
        return (
            (table, entry.id) not in self._used
            and self._touched.isdisjoint(entry.claims)
            and self._claimed.isdisjoint(entry.assumes)
        )

    def has_new_subjects(self, entry: Entry) -> bool:
        return self._subjects.isdisjoint(subjects(entry))

    def _own_share(self, slot: str, table: str, number: int) -> Iterator[Entry]:
        """Yields the entries that are dealt to this hex and to no other for a column or more, in the order to try them.

        The table is laid out in rows, and the hex gets one of each row. The rows slide past each other at every lap,
        so that two worlds which have one entry in common seldom have another.
        """
        entries = self.tables.get(table, ())
        start = _table_start(self._sector_key, table, slot.partition("/")[0])
        shares = SCHEMAS[table].shares
        lap, column = divmod(start + self._hex_number, shares)
        rows = -(-len(entries) // shares)
        for step in range(rows):
            row = (number + step) % rows
            if (at := row * shares + (column + row * lap) % shares) < len(entries):
                yield entries[at]

    def forget(self, table: str) -> None:
        """Lets the entries of a table be picked again."""
        self._used = {used for used in self._used if used[0] != table}

    def kept_entry(self, slot: str) -> Entry | None:
        return self.kept.entries[slot][1] if slot in self.kept.entries else None

    def take(self, slot: str, table: str, entry: Entry, *, binding: bool = True) -> Entry:
        """Records a pick. Later picks must agree with it, if it is `binding`."""
        self.picks.entries[slot] = table, entry
        if binding:
            self._used.add((table, entry.id))
            if SCHEMAS[table].subjects == "sets":
                self._subjects |= subjects(entry)
            if entry.claims or entry.assumes:
                self._claimed = self._claimed.union(entry.claims)
                self._touched = self._touched.union(entry.claims, entry.assumes)
        return entry

    def text(self, slot: str, table: str, **blanks: str) -> str:
        """Returns the filled text of an entry, or nothing if none fits."""
        entry = self.entry(slot, table)
        return self.fill(entry, "text", **blanks) if entry else ""

    def name(self, slot: str, make: Callable[[int], str]) -> str:
        if slot not in self.picks.names:
            self.picks.names[slot] = self.kept.names.get(slot) or make(self.throw(slot))
        return self.picks.names[slot]

    def fill(self, entry: Entry, key: str, /, **blanks: str) -> str:
        text = entry.texts.get(key, "")
        return self.fill_text(entry, text, blanks) if "{" in text or "[" in text else text  # most have nothing to fill

    def fill_text(self, entry: Entry, text: str, blanks: dict[str, str]) -> str:
        """Fills in the blanks and choices of a text.

        The same choice comes out the same throughout an entry, and so does {name}.
        """

        def filled(found: re.Match[str]) -> str:
            blank, options = found.groups()
            if options:
                return self.fill_text(entry, self.one_of(f"{entry.id}/{options}", options.split("|")), blanks)
            value = blanks.get(blank) or self.blanks.get(blank) or self._rolled_blank(entry, blank)
            starts = _SENTENCE_END.search(text, max(0, found.start() - 4), found.start())
            if starts:
                return value[:1].upper() + value[1:]
            return value if blank in _AS_SURVEYED else in_sentence(value)

        return MARKUP.sub(filled, text)

    def _rolled_blank(self, entry: Entry, blank: str) -> str:
        if blank in TERMS:
            term = self.entry(f"term/{blank}", "terms", lambda each: each.texts["blank"] == blank)
            return self.blanks.setdefault(blank, self.fill(term, "text") if term else blank)
        return self.name(f"{blank}/{entry.id}", self.make_name)

    @staticmethod
    def _first_that_fits(number: int, entries: Sequence[Entry], fits: Callable[[Entry], bool]) -> Entry | None:
        # Throwing against the next power of two leaves most picks alone when a table gains an entry.
        mask = (1 << len(entries).bit_length()) - 1
        for _ in range(min(_BLIND_TRIES, 4 * len(entries))):
            number = next_throw(number)
            if (at := number >> 40 & mask) < len(entries) and fits(entries[at]):
                return entries[at]
        fitting = list(filter(fits, entries))
        return fitting[(number >> 40) % len(fitting)] if fitting else None
