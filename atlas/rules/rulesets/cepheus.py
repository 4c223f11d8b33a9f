"""Implements the Cepheus Engine, from its System Reference Document."""

from atlas.dice import D6, Dice
from atlas.model.codes.uwp import Uwp
from atlas.rules.builders import ZERO, BodyBuilder
from atlas.rules.roll_uwp.core_books import TECH, CoreBook, succeeds, total
from atlas.rules.rule_set import RuleSet
from atlas.rules.trade_codes import shared_codes, when

TRADE_CODES = shared_codes("Ag As Hi Ht Ic Lo Na Ni Po Ri Va") | {
    "Ba": when(population="0", government="0", law="0"),
    "De": when(atmosphere="2-Z", hydrographics="0"),
    "Fl": when(atmosphere="A-Z", hydrographics="1-Z"),
    "Ga": when(atmosphere="5 6 8", hydrographics="4-9", population="4-8"),
    "In": when(atmosphere="0-2 4 7 9", population="9-Z"),
    "Lt": when(population="1-Z", tech="0-5"),
    "Wa": when(hydrographics="A"),
}


class Cepheus(CoreBook):
    conditions = TRADE_CODES
    hydrographics_modifiers = ((when(atmosphere="0 1 A-C"), -4), (when(atmosphere="E"), -2))
    population_modifiers = (
        (when(size="0-2"), -1),
        (when(atmosphere="A-Z"), -2),
        (when(atmosphere="6"), 3),
        (when(atmosphere="5 8"), 1),
        (when(atmosphere="0-2", hydrographics="0"), -2),
    )
    tech_modifiers = (
        *TECH,
        (when(hydrographics="0"), 1),
        (when(population="9"), 1),
        (when(population="A-Z"), 2),
        (when(government="7"), 2),
        (when(government="E"), -2),
    )
    least_techs = (
        (when(hydrographics="0 A", population="6-Z"), 4),
        (when(atmosphere="4 7 9"), 5),
        (when(atmosphere="0-3 A-C"), 7),
        (when(atmosphere="D E", hydrographics="A"), 7),
    )
    bases = {**CoreBook.bases, "C": ("Pirate base", dict.fromkeys("BCDEX", 12))}
    red_on = 1  # port X is so common here that one in three would make red nearly as common as amber

    def hydrographics_modifier(self, uwp: Uwp, climate: str) -> int:
        return (uwp.size or 0) + total(self.hydrographics_modifiers, uwp)

    def roll_law(self, dice: Dice, world: BodyBuilder) -> int:
        if not world.government:
            world.narrow("law", ZERO)
        return super().roll_law(dice, world)

    def port_modifier(self, population: int) -> int:
        return population - 7

    def roll_gas_giants(self, dice: Dice, most: int) -> int:
        return min(max(dice.throw("Gas giants", D6, -2), 1), most) if succeeds(dice, "Gas giants", 5) else 0

    def roll_belts(self, dice: Dice, most: int, gas_giants: int) -> int:
        return min(max(dice.throw("Belts", D6, -3), 1), most) if succeeds(dice, "Belts", 4) else 0

    def base_modifier(self, letter: str, uwp: Uwp, found: str) -> int | None:
        return None if letter == "C" and "N" in found else 0


RULES = RuleSet(mainworld=Cepheus())
