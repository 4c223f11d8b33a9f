"""Rolls the Traveller5 extensions: importance, economy and culture, with resource units and nobility."""

from collections.abc import Collection
from math import prod

from atlas import ehex
from atlas.dice import D6, FLUX, TWO_D6, Dice
from atlas.model.codes.uwp import Uwp
from atlas.rules.trade_codes import trade_codes

IMPERIAL = "Im"  # how the allegiance of a world with nobles begins
CAPITALS = ("Cp", "Cs", "Cx")
TITLES = {"c": ("Pa", "Pr"), "C": ("Ag", "Ri"), "D": ("Pi",), "e": ("Ph",), "E": ("In", "Hi")}


def importance(uwp: Uwp, bases: str) -> int:
    codes, held, tech = trade_codes(uwp), set(bases), uwp.tech or 0
    gains = [
        uwp.port in ("A", "B"),
        tech >= 10,
        tech >= 16,
        *(code in codes for code in ("Ag", "Hi", "In", "Ri")),
        held & set("NK") and held & set("SMVC"),
        held & set("WD"),
        held >= set("RT"),
    ]
    losses = [uwp.port in ("D", "E", "X"), tech <= 8, (uwp.population or 0) <= 6]
    return sum(map(bool, gains)) - sum(losses)


def roll_economy(dice: Dice, uwp: Uwp, ix: int, giants_and_belts: int) -> str:
    population = uwp.population or 0
    resources = dice.digit("Resources", TWO_D6, giants_and_belts if (uwp.tech or 0) >= 8 else 0)
    if not population:
        return f"{ehex.digit(resources)}00-5"
    efficiency = dice.throw("Efficiency", FLUX) or 1  # Traveller Map writes 0 as +1
    if population <= 3:
        infrastructure = min(max(ix, 0), len(ehex.DIGITS) - 1)
    else:
        infrastructure = dice.digit("Infrastructure", D6 if population <= 6 else TWO_D6, ix)
    return "".join(map(ehex.digit, (resources, population - 1, infrastructure))) + f"{efficiency:+}"


def roll_culture(dice: Dice, uwp: Uwp, ix: int) -> str:
    if not uwp.population:
        return "0000"
    values = (
        dice.throw("Heterogeneity", FLUX, uwp.population),
        uwp.population + ix,
        dice.throw("Strangeness", FLUX, 5),
        dice.throw("Symbols", FLUX, uwp.tech or 0),
    )
    return "".join(ehex.digit(min(max(value, 1), len(ehex.DIGITS) - 1)) for value in values)


def resource_units(ex: str) -> int | None:
    """Returns the product of an economic extension such as "D7E+5", counting 0 as 1. None if a part is unknown."""
    factors = [ehex.value(digit) for digit in ex[:3]]
    sign, efficiency = ex[3:4], ehex.value(ex[4:])
    if efficiency is None or None in factors:
        return None
    return prod(factor or 1 for factor in factors) * ((-efficiency if sign == "-" else efficiency) or 1)


def nobility(remarks: Collection[str], ix: int) -> str:
    """Returns the titles of an Imperial world. Archdukes and the emperor are assigned, not derived."""
    titles = "B" + "".join(title for title, codes in TITLES.items() if any(code in remarks for code in codes))
    if any(code in remarks for code in CAPITALS):
        return titles + "F"
    return titles + "f" if ix >= 4 else titles
