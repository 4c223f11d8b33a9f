"""Gives Fuzion's types of world, and the make-up and density that go with each."""

from math import inf
from typing import NamedTuple

from atlas.dice import D6, THREE_D6, Dice, Table
from atlas.rules.astronomy import physics
from atlas.rules.builders import BodyBuilder
from atlas.rules.roll_uwp.t5 import RECIPES
from atlas.rules.trade_codes import Conditions, digits, when


class WorldType(NamedTuple):
    digits: Conditions
    albedo: float | None  # None where it follows from the clouds
    makeup: str | None = None  # None where it is rolled


# The source leaves the digits and the albedos blank, so these are ours.
TYPES = {
    "rock ball": WorldType(when(atmosphere="0", hydrographics="0"), 0.12, "rock"),
    "ice ball": WorldType(when(atmosphere="0", hydrographics="0"), 0.6, "ice"),
    "greenhouse": WorldType(when(atmosphere="B C", hydrographics="0"), 0.75),
    "pre-garden": WorldType(when(atmosphere="A", hydrographics="3-9"), None),
    "garden": WorldType(when(atmosphere="5 6 8", hydrographics="4-9"), None),
    "post-garden": WorldType(when(atmosphere="2-4 7", hydrographics="1-3"), None),
    "desert": WorldType(when(atmosphere="1-3", hydrographics="0"), 0.25),
    "glacier": WorldType(when(atmosphere="1-3 A", hydrographics="3-A"), 0.55, "ice"),
    "failed core": WorldType(when(atmosphere="A", hydrographics="0-5"), 0.35),
}
FROZEN_TYPES = ("glacier", "failed core")
GIANT_TYPES = ("gas giant", "small gas giant", "large gas giant", "ice giant")
NAMES = (*TYPES, *RECIPES, *GIANT_TYPES, "belt", "habitat", "dwarf", "terrestrial")  # what a referee may ask for

BREATHABLE = digits("2-9 D E")
MOST_GRAVITY = 1.5  # that people can stand for a lifetime
_BREATHABLE_GRAVITY = (0.35, 1.4)

MAKEUP = Table("Make-up", D6, {1: "solid core", 4: "molten core", 6: "rock"})
_GAS = (0.10, 0.11, 0.12, 0.13, 0.14, 0.16, 0.18, 0.20, 0.22, 0.23, 0.24, 0.26, 0.27, 0.28, 0.29, 0.30)
DENSITY = {
    makeup: Table(f"Density of {makeup}", THREE_D6, {3 + step: round(least + 0.02 * step, 2) for step in range(16)})
    for makeup, least in {"ice": 0.18, "rock": 0.5, "molten core": 0.82, "solid core": 1.14}.items()
} | {"gas": Table("Density of gas", THREE_D6, dict(enumerate(_GAS, start=3)))}


def classify(world: BodyBuilder) -> str:
    """Returns the type that suits a solid world's digits and distance."""
    air, seas, cold = world.atmosphere, world.hydrographics, world.past_snow_line
    if not air:
        return "ice ball" if cold else "rock ball"
    if air not in BREATHABLE and air != 1:
        return "failed core" if cold else "pre-garden" if seas and air not in (11, 12) else "greenhouse"
    if not seas:
        return "desert"
    if cold or air == 1:
        return "glacier"
    return "post-garden" if air in (2, 3) or seas < 4 else "garden"


def roll_makeup_and_density(dice: Dice, world: BodyBuilder, diameter_km: float, world_type: str) -> None:
    """Rolls make-up and density, so that people can stand where they can breathe and a moon is the lighter body."""
    if world.density:
        world.makeup = world.makeup or makeup_of(world.density)
        world.set_size_and_density(diameter_km, world.density)
        return
    least, most = _density_limits(world, diameter_km)

    def suits(makeup: str) -> bool:
        return DENSITY[makeup].rows[0] <= most and DENSITY[makeup].rows[-1] >= least

    makeup = TYPES[world_type].makeup
    if makeup == "ice" and not world.past_snow_line:
        makeup = "rock"
    if not makeup or not suits(makeup):
        makeup = dice.fit(MAKEUP, suits) or makeup_of(min(least, most))
    world.makeup = makeup
    world.set_size_and_density(diameter_km, roll_density(dice, makeup, least, most))


def roll_density(dice: Dice, makeup: str, least: float, most: float) -> float:
    table = DENSITY[makeup]
    return dice.fit(table, lambda density: least <= density <= most) or table.rows[0 if most < table.rows[-1] else -1]


def makeup_of(density: float) -> str:
    return next((makeup for makeup, table in DENSITY.items() if density <= table.rows[-1]), "solid core")


def _density_limits(world: BodyBuilder, diameter_km: float) -> tuple[float, float]:
    least, most = 0.0, inf
    if world.atmosphere in BREATHABLE:
        least, most = (gravity / physics.gravity(diameter_km, 1) for gravity in _BREATHABLE_GRAVITY)
    bulk = physics.mass(diameter_km, 1)
    if world.parent and world.parent.mass:
        most = min(most, world.parent.mass / 2 / bulk)
    for moon in world.moons:
        least = max(least, 0 if moon.hidden else 2 * (moon.mass or 0) / bulk)
    return least, most
