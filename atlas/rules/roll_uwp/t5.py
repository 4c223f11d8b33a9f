"""Rolls the Traveller5 rolls for a world's UWP, and for a system's bases and travel zone."""

from collections.abc import Collection
from typing import NamedTuple

from atlas.dice import D6, FLUX, TWO_D6, Dice, Table, Throw
from atlas.model.system import Zone
from atlas.rules.builders import ANY_DIGIT, NONZERO, ZERO, BodyBuilder, at_least
from atlas.rules.trade_codes import Conditions, digits, when

# From GURPS Traveller: First In, by atmosphere. It is silent on D to F, which we treat like dense air.
LEAST_SIZE = {0: 0} | dict.fromkeys(NONZERO, 5) | dict.fromkeys(digits("1 A-C"), 3) | dict.fromkeys((2, 3), 4)
_AIR_HELD = {size: frozenset(air for air, least in LEAST_SIZE.items() if least <= size) for size in ANY_DIGIT}

STARPORT = Table("Starport", TWO_D6, {4: "A", 6: "B", 8: "C", 9: "D", 11: "E", 12: "X"})
SPACEPORTS = "YHHGF"  # by population less 1d6
BASES = {"N": ("Naval base", {"A": 6, "B": 5}), "S": ("Scout base", {"A": 4, "B": 5, "C": 6, "D": 7})}
PORT_TECH = {"A": 6, "B": 4, "C": 2, "F": 1, "X": -4}


class WorldTypeRolls(NamedTuple):
    """Says how one of Traveller5's types of world is rolled differently from a mainworld."""

    name: str
    size: tuple[Throw, int] | None = None
    atmosphere: int = 0
    hydrographics: int = 0
    population: int = 0
    fixed: Conditions = {}


HOSPITABLE = WorldTypeRolls("hospitable")
ICEWORLD = WorldTypeRolls("iceworld", population=-6)
INNER_WORLD = WorldTypeRolls("inner world", hydrographics=-4, population=-4)
STORM_WORLD = WorldTypeRolls("storm world", (TWO_D6, 0), atmosphere=4, hydrographics=-4, population=-6)
BIG_WORLD = WorldTypeRolls("big world", (TWO_D6, 7))
WORLDLET = WorldTypeRolls("worldlet", (D6, -3))
RAD_WORLD = WorldTypeRolls("rad world", (TWO_D6, 0), fixed=when(population="0"))
INFERNO = WorldTypeRolls("inferno", (D6, 6), fixed=when(atmosphere="B", hydrographics="0", population="0"))
RECIPES = {
    recipe.name: recipe
    for recipe in (HOSPITABLE, ICEWORLD, INNER_WORLD, STORM_WORLD, BIG_WORLD, WORLDLET, RAD_WORLD, INFERNO)
}


def _types(*recipes: WorldTypeRolls) -> Table[WorldTypeRolls]:
    return Table("Type of world", D6, dict(enumerate(recipes, start=1)))


INNER_TYPES = _types(INFERNO, INNER_WORLD, BIG_WORLD, STORM_WORLD, RAD_WORLD, HOSPITABLE)
OUTER_TYPES = _types(WORLDLET, ICEWORLD, BIG_WORLD, ICEWORLD, RAD_WORLD, ICEWORLD)
OUTER_MOON_TYPES = _types(WORLDLET, ICEWORLD, BIG_WORLD, STORM_WORLD, RAD_WORLD, ICEWORLD)


def roll_world_type(dice: Dice, world: BodyBuilder, *, infernos: bool) -> WorldTypeRolls:
    if world.world_type in RECIPES:
        return RECIPES[world.world_type]
    if any(moon.mainworld for moon in world.moons):
        return BIG_WORLD
    table = INNER_TYPES if world.offset <= 1 else OUTER_MOON_TYPES if world.parent else OUTER_TYPES
    infernos = infernos and max(world.choices("size")) >= LEAST_SIZE[11]
    return dice.fit(table, lambda recipe: infernos or recipe is not INFERNO) or HOSPITABLE


def roll_environment(dice: Dice, world: BodyBuilder, recipe: WorldTypeRolls = HOSPITABLE) -> None:
    """Rolls size, atmosphere and hydrographics.

    A world too small for its air grows, or else its air is rolled to fit.
    """
    for field, values in recipe.fixed.items():
        world.narrow(field, values)
    world.population_modifier = recipe.population
    sizes = world.choices("size")
    size = dice.digit("Size", *recipe.size, allowed=sizes) if recipe.size else _open_ended(dice, "Size", D6, 9, sizes)
    world.narrow("atmosphere", _AIR_HELD[max(sizes)] if size else ZERO)
    air = dice.digit("Atmosphere", FLUX, size + recipe.atmosphere, 15, world.choices("atmosphere"))
    if size < LEAST_SIZE[air] <= max(sizes):
        size = next(each for each in at_least(LEAST_SIZE[air]) if each in sizes)
    if size < 2:
        world.narrow("hydrographics", ZERO)
    modifier = air + recipe.hydrographics - (0 if 2 <= air <= 9 else 4)
    world.hydrographics = dice.digit("Hydrographics", FLUX, modifier, 10, world.allowed.get("hydrographics"))
    world.size, world.atmosphere, world.shaped = size, air, True


def roll_society(dice: Dice, world: BodyBuilder) -> None:
    """Rolls population, government, law, port and tech level. As on Traveller Map, an empty world has only its port."""
    world.population = _open_ended(
        dice, "Population", TWO_D6, 3, world.choices("population"), world.population_modifier
    )
    if world.population_cap is not None:
        world.population = min(world.population, world.population_cap)
    if not (world.population or world.mainworld or world.given):
        return
    if not world.population:
        world.narrow_ports(world.empty_ports)
        for field in ("government", "law", "tech"):
            world.narrow(field, ZERO)
    elif world.least_tech:
        world.narrow("tech", at_least(world.least_tech))
    world.government = dice.digit("Government", FLUX, world.population, 15, world.allowed.get("government"))
    world.law = dice.digit("Law level", FLUX, world.government, 18, world.allowed.get("law"))
    modifier = _tech_modifier(world)
    world.port = _roll_starport(dice, world, modifier) if world.mainworld else _roll_spaceport(dice, world)
    world.tech = dice.digit(
        "Tech level", D6, modifier + PORT_TECH.get(world.port, 0), allowed=world.allowed.get("tech")
    )


def _open_ended(dice: Dice, rule: str, again: Throw, bonus: int, allowed: Collection[int], modifier: int = 0) -> int:
    """Throws 2d6-2, where a 10 is thrown again on other dice that reach higher."""
    if len(allowed) == 1:
        return dice.digit(rule, TWO_D6, allowed=allowed)
    highest = 10 + modifier
    first = {*allowed, highest} if max(allowed) > highest else allowed
    result = dice.digit(rule, TWO_D6, modifier - 2, allowed=first)
    if result < highest:
        return result
    return dice.fork(rule.lower()).digit(f"{rule}, after a 10", again, bonus + modifier, allowed=allowed)


def _roll_starport(dice: Dice, world: BodyBuilder, tech_modifier: int) -> str:
    if world.population and len(techs := world.choices("tech")) == 1:
        needed = min(techs) - tech_modifier
        world.narrow_ports(port for port in STARPORT.rows if 1 <= needed - PORT_TECH.get(port, 0) <= 6)
    ports = world.ports or STARPORT.rows
    return (len(ports) > 1 and dice.fork("port").fit(STARPORT, lambda port: port in ports)) or ports[0]


def _roll_spaceport(dice: Dice, world: BodyBuilder) -> str:
    margin = world.population - dice.throw("Spaceport: population less this", D6)
    return world.ports or SPACEPORTS[min(max(margin, 0), 4)]


def _tech_modifier(world: BodyBuilder) -> int:
    size, population = world.size, world.population
    return (
        (2 if size <= 1 else 1 if size <= 4 else 0)
        + (0 if 4 <= world.atmosphere <= 9 else 1)
        + {9: 1, 10: 2}.get(world.hydrographics, 0)
        + (4 if population >= 10 else 2 if population == 9 else 1 if 1 <= population <= 5 else 0)
        + {0: 1, 5: 1, 13: -2}.get(world.government, 0)
    )


def roll_bases(dice: Dice, port: str) -> str:
    return "".join(
        letter
        for letter, (rule, most) in BASES.items()
        if port in most and dice.throw(f"{rule}, on {most[port]} or less", TWO_D6) <= most[port]
    )


def travel_zone(government: int, law: int) -> Zone:
    return "red" if government + law >= 22 else "amber" if government + law >= 20 else "green"
