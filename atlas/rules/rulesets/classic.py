"""Implements Classic Traveller (1981), as public programs have it. Not checked against the book."""

from atlas.rules.roll_uwp import t5
from atlas.rules.roll_uwp.core_books import TECH, CoreBook
from atlas.rules.rule_set import RuleSet
from atlas.rules.trade_codes import shared_codes, when

TRADE_CODES = shared_codes("Ag As Ic Na Po Va") | {
    "De": when(atmosphere="2-Z", hydrographics="0"),
    "In": when(atmosphere="0-2 4 7 9", population="9-Z"),
    "Ni": when(population="0-6"),
    "Ri": when(atmosphere="6 8", population="6-8", government="4-9"),
    "Wa": when(hydrographics="A"),
}


class Classic(CoreBook):
    conditions = TRADE_CODES
    starport = t5.STARPORT  # Traveller5 kept this table
    tech_modifiers = (*TECH, (when(population="9"), 2), (when(population="A-Z"), 4))


RULES = RuleSet(mainworld=Classic())
