"""For rule sets that roll a body in each orbit and make the most hospitable one the mainworld."""

from math import log

from atlas.generate.system.growth import Growth
from atlas.rules.world import ANY_DIGIT, Sun, World

_AIR_RANKS = {**dict.fromkeys((2, 3, 13, 14), 1), **dict.fromkeys((4, 7, 9), 2), **dict.fromkeys((5, 6, 8), 3)}
_MILD_LIGHT = (0.25, 2.2)  # effective luminosities


def prospect(growth: Growth, sun: Sun, orbit: int, main: World | None = None) -> World | None:
    """Whatever a rule set that goes orbit by orbit finds in this one."""
    if (sun.number, orbit) not in growth.prospects:
        dice = growth.dice.fork(f"what is in orbit {orbit} of star {sun.number + 1}")
        world = World(sun=sun, orbit=orbit, au=dice.measure("Distance in AU", *sun.band_au(orbit)))
        if main:
            keep_less_hospitable(world, main)
        growth.prospects[sun.number, orbit] = world if growth.rules.prospect(dice, world) else None
    return growth.prospects[sun.number, orbit]


def most_hospitable(growth: Growth, sun: Sun) -> World:
    found = [world for orbit in sun.open if (world := prospect(growth, sun, orbit))]
    if planets := [world for world in found if world.kind == "planet"]:
        return max(planets, key=_hospitality)
    belts = [world for world in found if world.kind == "belt"]
    fresh = World(sun=sun, orbit=sun.type.habitable_orbit, kind="belt")
    return min(belts, key=lambda belt: abs(belt.offset), default=fresh)


def keep_less_hospitable(world: World, main: World) -> None:
    """For the worlds that are rolled after the most hospitable has been chosen."""
    if world.light > _MILD_LIGHT[0]:
        best = max(_AIR_RANKS.get(main.atmosphere, 0), 1)
        world.narrow("atmosphere", (air for air in ANY_DIGIT if _AIR_RANKS.get(air, 0) < best))


def _hospitality(world: World) -> float:
    """Ours: air and seas count where the warmth lets people enjoy them, and then a size like the Earth's."""
    air, seas = _AIR_RANKS.get(world.atmosphere, 0), bool(world.hydrographics)
    comfort = 3 * air + seas if _MILD_LIGHT[0] < world.light < _MILD_LIGHT[1] else air / 3
    return comfort - 2 * abs(log(world.light)) - abs(world.size - 8) / 16
