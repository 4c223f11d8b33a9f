"""Writes sentences from a system's facts, out of a theme's stock of phrases.

A phrasebook is a TOML file of [slots]. In a slot, each key lists the facts that must hold ("moon !airless"; "any"
asks for none) and its value lists phrases. In a phrase, <slot> is a phrase from another slot, [this|that] is a
choice of words, and {fact} is a blank. A phrase is passed over when one of its blanks has nothing to go in it.
"""

import re
from bisect import bisect
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from atlas.diagnostics import AtlasError, did_you_mean, refusal
from atlas.dice import Dice
from atlas.theme import Theme
from atlas.views.words import place_in_words

Facts = Mapping[str, bool | str | None]
"""Every fact that a phrase may ask for. Those that hold are true, or are the text for their blank."""

_SLOT = re.compile(r"<(\w+)>")
_CHOICE = re.compile(r"\[([^\[\]]*)\]")
_BLANK = re.compile(r"\{(\w+)\}")
_SENTENCE_START = re.compile(r"(?:^|[.?!] )[a-z]")
_DEEPEST = 8  # slots within slots; only a loop of them goes deeper


class _Entry(NamedTuple):
    needs: frozenset[str]
    bars: frozenset[str]
    weight: int
    phrases: list[tuple[frozenset[str], str]]  # each with its blanks


class Writer:
    def __init__(self, theme: Theme, file: str, facts: Facts, dice: Dice) -> None:
        self._slots = _read(theme, file, frozenset(facts))
        self._facts = facts
        self._holding = {name for name, value in facts.items() if value}
        self._dice = dice

    def write(self, slot: str) -> str:
        """Whole sentences from the slot, or nothing if none of its phrases fits."""
        text = " ".join(self._expand(slot, _DEEPEST).split())
        text = _SENTENCE_START.sub(lambda start: start[0].upper(), text)
        # Blanks are filled last, so that a name stays exactly as it was typed.
        return _BLANK.sub(lambda blank: str(self._facts[blank[1]]), text)

    def _expand(self, slot: str, depth: int) -> str:
        holding, fitting, weights = self._holding, [], []
        for entry in self._slots.get(slot, ()) if depth else ():
            fits = entry.needs <= holding and entry.bars.isdisjoint(holding)
            if fits and (phrases := [phrase for blanks, phrase in entry.phrases if blanks <= holding]):
                fitting.append(phrases)
                weights.append(entry.weight)
        if not fitting:
            return ""
        totals = list(accumulate(weights))
        phrase = self._dice.pick(fitting[bisect(totals, self._dice.between(0, totals[-1]))])
        phrase = _CHOICE.sub(lambda choice: self._dice.pick(choice[1].split("|")), phrase)
        return _SLOT.sub(lambda inner: self._expand(inner[1], depth - 1), phrase)


@lru_cache(maxsize=8)
def _read(theme: Theme, file: str, known: frozenset[str]) -> dict[str, list[_Entry]]:
    table = theme.table(f"words/{file}")

    def fault(text: str, cause: str, remedy: str) -> AtlasError:
        return refusal(cause, remedy, place_in_words(theme, file, text))

    slots: dict[str, list[_Entry]] = {}
    for slot, entries in table.items():
        if not isinstance(entries, dict):
            raise fault(slot, f"{slot} is outside every slot.", "Put it under a [heading].")
        for key, phrases in entries.items():
            if not isinstance(phrases, list) or not all(isinstance(phrase, str) for phrase in phrases):
                raise fault(key, f"{key} is not a list of phrases.", 'Write it as ["One phrase.", "Another."].')
            asked = [word for word in key.split() if word != "any"]
            needs = frozenset(word for word in asked if word[0] != "!")
            bars = frozenset(word[1:] for word in asked if word[0] == "!")
            with_blanks = [(frozenset(_BLANK.findall(phrase)), phrase) for phrase in phrases]
            if unknown := min(needs.union(bars, *(blanks for blanks, _ in with_blanks)) - known, default=None):
                remedy = did_you_mean(unknown, known, "Use one that the built-in file uses.")
                raise fault(unknown, f"there is no fact called {unknown}.", remedy)
            if unknown := min(set(_SLOT.findall(" ".join(phrases))) - table.keys(), default=None):
                raise fault(f"<{unknown}>", f"there is no slot <{unknown}>.", did_you_mean(unknown, table, "Add it."))
            # The more an entry asks, the more it has to say of this world, and the likelier it is.
            slots.setdefault(slot, []).append(_Entry(needs, bars, (1 + len(needs)) ** 2, with_blanks))
    return slots
