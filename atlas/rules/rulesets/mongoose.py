"""Implements Mongoose Traveller 2e (2022 update), as public programs have it. Not checked against the book."""

from atlas.dice import TWO_D6, Dice, Table
from atlas.model.codes.uwp import Uwp
from atlas.rules.builders import BodyBuilder
from atlas.rules.roll_uwp.core_books import TECH, CoreBook, Modifiers, total
from atlas.rules.rule_set import RuleSet
from atlas.rules.trade_codes import shared_codes, when

TRADE_CODES = shared_codes("Ag As De Ga Hi Ht Ic In Lo Na Ni Po Va") | {
    "Ba": when(population="0", government="0", law="0"),
    "Fl": when(atmosphere="A-Z", hydrographics="1-Z"),
    "Lt": when(population="1-Z", tech="0-5"),
    "Ri": when(atmosphere="6 8", population="6-8", government="4-9"),
    "Wa": when(atmosphere="3-9 D-Z", hydrographics="A"),
}
CLIMATE = Table("Climate", TWO_D6, {2: "frozen", 4: "cold", 9: "temperate", 11: "hot", 12: "boiling"})
_WARMTH: Modifiers = (
    (when(atmosphere="2 3"), -2),
    (when(atmosphere="4 5 E"), -1),
    (when(atmosphere="8 9"), 1),
    (when(atmosphere="A D F"), 2),
    (when(atmosphere="B C"), 6),
)
_DRYING = {"hot": -2, "boiling": -6}
_HOLD_THEIR_SEAS = (13, 15)  # atmospheres D and F


class Mongoose(CoreBook):
    conditions = TRADE_CODES
    largest_airless = 1
    tech_modifiers = (
        *TECH,
        (when(hydrographics="0"), 1),
        (when(population="8"), 1),
        (when(population="9"), 2),
        (when(population="A-Z"), 4),
        (when(government="7"), 2),
        (when(government="E"), -2),
    )
    least_techs = (
        (when(atmosphere="4 7 9"), 3),
        (when(atmosphere="2 3 D E"), 5),
        (when(atmosphere="0 1 A F"), 8),
        (when(atmosphere="B"), 9),
        (when(atmosphere="C"), 10),
    )
    bases = {
        "N": ("Naval base", {"A": 8, "B": 8}),
        "S": ("Scout base", {"A": 10, "B": 9, "C": 9, "D": 8}),
        "M": ("Military base", {"A": 8, "B": 8, "C": 10}),
        "C": ("Corsair base", {"D": 12, "E": 10, "X": 10}),
    }

    def roll_climate(self, dice: Dice, world: BodyBuilder) -> str:
        def leaves_given_seas(climate: str) -> bool:
            return min(world.choices("hydrographics")) <= max(0, 5 + self.hydrographics_modifier(world.uwp, climate))

        return dice.fit(CLIMATE, leaves_given_seas, total(_WARMTH, world.uwp)) or ""

    def hydrographics_modifier(self, uwp: Uwp, climate: str) -> int:
        drying = 0 if uwp.atmosphere in _HOLD_THEIR_SEAS else _DRYING.get(climate, 0)
        return super().hydrographics_modifier(uwp, climate) + drying

    def port_modifier(self, population: int) -> int:
        return (-2, -2, -2, -1, -1, 0, 0, 0, 1, 1, 2)[min(population, 10)]

    def base_modifier(self, letter: str, uwp: Uwp, found: str) -> int:
        return (2, 0, -2)[min(uwp.law or 0, 2)] if letter == "C" else 0


RULES = RuleSet(mainworld=Mongoose())
