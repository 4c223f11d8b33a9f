"""Writes numbers, units and lists in the theme's words."""

import math
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from atlas.model.system import System
from atlas.rules.astronomy.physics import FREEZING_K
from atlas.theme.lookup import Theme
from atlas.theme.phrases import FIGURE_WORDS, Phrases

_DAYS_A_YEAR = 365.25


class Term(Struct, frozen=True, gc=False):
    """Holds one labelled line of a page."""

    label: str
    text: str
    code: str = ""  # the digit or letters that the text spells out
    rolled: bool = False  # an imported file left it unknown
    secret: bool = False  # the players' edition does not have it


class Words(Phrases):
    """Adds numbers, units and lists to the phrases that the site, the book and the terminal share."""

    def __init__(self, theme: Theme) -> None:
        files = (f"words/{name}" for name in theme.built_in().files("words"))
        super().__init__(theme, [file for file in files if file != FIGURE_WORDS])
        # The same few figures come round on every page.
        self.unit = lru_cache(maxsize=8192)(self._unit)
        self.km = lru_cache(maxsize=4096)(self._km)
        self.count = lru_cache(maxsize=1024)(self._count)

    def term(self, label: str, text: str, code: str = "") -> Term:
        return Term(self._phrases[f"label.{label}"], text, code)

    def system_name(self, system: System) -> str:
        return system.name or self.say("name.unnamed", hex=system.hex)

    def listed(self, items: Iterable[str], conjunction: str = "and") -> str:
        *most, last = list(items) or [""]
        return self.say(f"list.{conjunction}", most=", ".join(most), last=last) if most else last

    def one(self, noun: str) -> str:
        """Returns the noun after "a" or "an"."""
        return self.say("list.an" if noun[:1].lower() in "aeiou" else "list.a", noun=noun)

    def _count(self, how_many: int, noun: str) -> str:
        """Returns a count in words, such as "no worlds", "one world" or "23 worlds"."""
        number = self.get(f"small_number.{how_many}") or f"{how_many:,}"
        return f"{number} {self[f'one.{noun}' if how_many == 1 else f'many.{noun}']}"

    @staticmethod
    def number(value: float, digits: int = 3) -> str:
        """Returns the value to so many significant digits, never in scientific notation."""
        text = f"{value:.{digits}g}"
        if "e" in text or (len(text) > 3 and "." not in text):
            places = max(0, digits - 1 - math.floor(math.log10(abs(value))))
            text = f"{float(text):,.{places}f}"
            text = text.rstrip("0").rstrip(".") if places else text
        return text.replace("-", "−")

    def large(self, value: float, digits: int = 3) -> str:
        """Returns a number, in millions or more where that is shorter."""
        value = float(f"{value:.{digits}g}")
        for power in (15, 12, 9, 6) if value >= 10**6 else ():
            if 10**power <= value < 10**21:
                return self.say(f"unit.e{power}", n=self.number(value / 10**power, digits))
        return self.number(value, digits)

    def people(self, population: int | None) -> str:
        if not population:
            return self["value.unknown" if population is None else "value.none"]
        return self.large(population, 2)

    def _unit(self, name: str, value: float, digits: int = 3) -> str:
        number = self.number(value, digits)
        return self.say(
            f"unit.one.{name}" if number == "1" and self.get(f"unit.one.{name}") else f"unit.{name}", n=number
        )

    def _km(self, value: float) -> str:
        return self.say("unit.km", n=self.large(value))

    def au(self, value: float) -> str:
        return self.unit("au", value)

    def celsius(self, kelvin: float) -> str:
        return self.unit("celsius", round(kelvin - FREEZING_K), 6)

    def percent(self, share: float) -> str:
        return self.unit("percent", round(100 * share))

    def hours(self, value: float, digits: int = 3) -> str:
        """Returns a span of time given in hours, in the unit that suits its length."""
        if (minutes := round(value * 60)) < 60:
            return self.unit("minutes", max(1, minutes))
        if value < 72:
            return self.unit("hours", max(1, value), digits)
        if value < 24 * 2 * _DAYS_A_YEAR:
            return self.unit("days", value / 24, digits)
        return self.unit("years", value / 24 / _DAYS_A_YEAR, digits)

    def days(self, value: float) -> str:
        return self.hours(value * 24)


@lru_cache(maxsize=4)
def load_words(theme: Theme) -> Words:
    return Words(theme)


def capitalise(text: str) -> str:
    return text[:1].upper() + text[1:]


def short_meaning(text: str) -> str:
    """Returns the short form of a code's meaning, which is what comes before its colon."""
    return text.partition(":")[0]
