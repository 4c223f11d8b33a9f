"""Makes names for a world's people and towns, in its own style or that of its sophonts."""

from collections.abc import Sequence
from itertools import islice

from atlas.generate.lore.picker import Picker, next_throw
from atlas.model.inputs.given import Naming
from atlas.model.inputs.given_lore import Entry
from atlas.rules.names.profanity import is_presentable
from atlas.rules.names.syllables import spellings
from atlas.rules.names.word_lists import word_names

SOPHONTS = ("aslan", "vargr", "droyne", "zhodani", "native")
INHUMAN_STYLES = ("aslan", "vargr", "droyne", "native", "growling")

USUAL_STYLE = "frontier"
_TRIES = 50
_TRIES_NOT_TO_RHYME = 8  # a style has few endings, and may run out
_BLENDS = 24
_LAST_RESORT = Entry(id="", lists={"given": ("Alex",), "starts": ("Mar", "Tor", "Kel"), "ends": ("ran", "vin", "dell")})


class Namer:
    """Makes one world's names.

    No two of them begin alike, few rhyme, and none is one that a system could be given.
    """

    def __init__(self, picker: Picker, naming: Naming) -> None:
        styles = {entry.id: entry for entry in picker.tables.get("names", ())}
        unlisted = ("native",) if picker.facts["herd|nests"] else ()  # species that have no style of their own
        wanted = (*filter(picker.facts.__getitem__, SOPHONTS), *unlisted, naming.style, USUAL_STYLE, *styles)
        self._lists = next((styles[style] for style in wanted if style in styles), _LAST_RESORT).lists
        blends = (word for word in word_names(str(picker.throw("words")), naming.words) if word not in naming.words)
        self._blends = list(dict.fromkeys(islice(blends, _BLENDS))) if naming.words else []
        self._taken: set[str] = set()

    def person(self, number: int) -> str:
        return f"{self._fresh(number, self._lists['given'])} {self.family(next_throw(number ^ 1))}"

    def family(self, number: int) -> str:
        return self._word(number, self._lists["ends"])

    def passing(self, number: int) -> str:
        """Returns a family name that takes nothing from later names, since it may belong to a secret."""
        taken = set(self._taken)
        name = self.family(number)
        self._taken = taken
        return name

    def town(self, number: int) -> str:
        return self._word(number, self._lists.get("town_ends") or self._lists["ends"])

    def _word(self, number: int, ends: Sequence[str]) -> str:
        if unused := [word for word in self._blends if word[:3] not in self._taken]:
            return self._fresh(number, unused)
        starts = self._lists["starts"]
        for tries in range(_TRIES):
            number = next_throw(number)
            start, end = starts[(number >> 44) % len(starts)], ends[(number >> 24 & 0xFFFFF) % len(ends)]
            word = start + end.removeprefix(start[-1:])  # Varney, not Varnney
            if self._is_distinct(word, tries) and is_presentable(word) and not any(spellings(word.lower())):
                break
        return self._take(word)

    def _fresh(self, number: int, words: Sequence[str]) -> str:
        for tries in range(_TRIES):
            number = next_throw(number)
            if self._is_distinct(word := words[(number >> 40) % len(words)], tries):
                break
        return self._take(word)

    def _is_distinct(self, word: str, tries: int) -> bool:
        return word[:3] not in self._taken and (tries >= _TRIES_NOT_TO_RHYME or f"-{word[-3:]}" not in self._taken)

    def _take(self, word: str) -> str:
        self._taken |= {word[:3], f"-{word[-3:]}"}
        return word
