"""Implements the Mneme World Generator's mainworld: a habitat, a dwarf or a terrestrial world."""

from functools import cache
from math import sqrt

from atlas.dice import TWO_D6, Dice, Table, Throw
from atlas.rules.astronomy import physics
from atlas.rules.astronomy.stars import StarType
from atlas.rules.builders import ANY_DIGIT, NONZERO, ZERO, BodyBuilder
from atlas.rules.planets import habitats
from atlas.rules.roll_uwp import t5
from atlas.rules.rule_set import RuleSet
from atlas.rules.rulesets import physical
from atlas.rules.system_rules import SystemRules

TYPE = Table("Type of mainworld", TWO_D6, {2: "habitat", 5: "dwarf", 12: "terrestrial"})
VOLUME = Table("Habitat's volume in MVT", TWO_D6, dict(enumerate(habitats.CAPACITY, start=2)))
MASS = Table("Mass, in Moons or Earths", TWO_D6, dict(enumerate((0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 7), 2)))
MASS_UNITS = {"dwarf": 7.3e22 / 5.9e24, "terrestrial": 1}  # in Earths
GRAVITY = {
    kind: Table("Gravity", Throw(2, advantage=2), dict(enumerate(rows, start=2)))
    for kind, rows in (("dwarf", habitats.DWARF_GRAVITY), ("terrestrial", habitats.TERRESTRIAL_GRAVITY))
}
DENSITIES = (0.15, 2.5)
LARGEST_DIGIT = 15
STAR_ADVANTAGE = {"F": 2, "G": 1}
HOT_STARS = ("O", "B", "A")  # too young for finished planets
SURVEY = Table("Around a hot star", TWO_D6, {8: "belt", 12: "habitat"})  # ours: the source gives no odds


@cache
def mainworld_throw(letter: str) -> Throw:
    return Throw(2, advantage=2 + STAR_ADVANTAGE.get(letter, 0))


def bulk(mass: float, gravity: float) -> tuple[float, float]:
    """Rolls the diameter in km and the density."""
    diameter = sqrt(mass / gravity)
    return diameter * physics.EARTH_KM, gravity / diameter


def size_digit(diameter_km: float) -> int:
    return min(physics.size_digit(diameter_km), LARGEST_DIGIT)


class Mneme(SystemRules):
    mainworld_is_best = True

    def rejects_primary(self, star: StarType, mainworld: BodyBuilder) -> bool:
        return star.letter in HOT_STARS and 0 not in mainworld.choices("size")

    def shape_mainworld(self, dice: Dice, world: BodyBuilder, *, placed: bool) -> bool:
        kind = self._roll_type(dice, world)
        if kind is None or kind == "belt":
            return super().shape_mainworld(dice, world, placed=placed)
        world.facts["mneme_type"] = kind
        if kind == "habitat":
            self._roll_habitat(dice, world)
            return super().shape_mainworld(dice, world, placed=placed)

        position = self._roll_planet(dice, world, kind)
        if not placed:
            offset = self.roll_offset(dice, world) + position
            world.orbit = min(world.sun.open, key=lambda orbit: abs(orbit - world.sun.type.habitable_orbit - offset))
        world.au = world.au or dice.measure("Distance in AU", *world.sun.band_au(world.orbit))
        size = (world.diameter_km or 0) / physics.SIZE_KM
        if not (physical.in_zone(world) and physical.roll_air_and_water(dice, world, size, world.gravity or 0)):
            t5.roll_environment(dice, world)
        return True

    def _roll_type(self, dice: Dice, world: BodyBuilder) -> str | None:
        """Rolls the type of world, or returns None where given values leave nothing on the tables."""
        letter, sizes = world.sun.type.letter, world.choices("size")
        if world.kind == "habitat":
            return "habitat"
        if world.kind == "belt" or sizes == ZERO or world.diameter_km or world.density:
            return None
        if letter in HOT_STARS and world.narrow("size", ZERO):
            settled = 0 not in world.choices("population")
            kind = dice.fit(SURVEY, lambda kind: kind == "habitat" or not settled)
            world.narrow("population", ZERO if kind == "belt" else range(1, 4))
            return kind

        def fits(kind: str) -> bool:
            if world.world_type in TYPE.rows and kind != world.world_type:
                return False
            if kind == "habitat":
                return 0 in sizes and self._habitat_fits(world, max(habitats.CAPACITY))
            return any(self._mass_fits(world, kind, mass) for mass in MASS.rows)

        return dice.fit(TYPE, fits, throw=mainworld_throw(letter))

    def _roll_habitat(self, dice: Dice, world: BodyBuilder) -> None:
        world.kind = "habitat"
        world.narrow("size", ZERO)
        world.narrow("population", NONZERO)
        small = world.sun.type.letter in HOT_STARS
        volume = dice.fit(
            VOLUME,
            lambda volume: self._habitat_fits(world, volume) and not (small and volume > 3),
            throw=mainworld_throw(world.sun.type.letter),
        )
        if volume:
            world.facts["habitat_volume_vt"] = volume * habitats.MVT
            world.capacity = self._capacity(world, volume)
            world.narrow("population", [digit for digit in ANY_DIGIT if world.least_people(digit) <= world.capacity])

    def _capacity(self, world: BodyBuilder, volume_mvt: int) -> int:
        """Returns how many a world can hold, at the lowest tech level that its people may turn out to have."""
        return habitats.capacity(volume_mvt, min(habitats.LEAST_TECH, max(world.choices("tech"))))

    def _habitat_fits(self, world: BodyBuilder, volume_mvt: int) -> bool:
        most = self._capacity(world, volume_mvt)
        return any(digit and world.least_people(digit) <= most for digit in world.choices("population"))

    def _roll_planet(self, dice: Dice, world: BodyBuilder, kind: str) -> int:
        """Mass and gravity, which fix the rest. Returns the position modifier."""
        throw = mainworld_throw(world.sun.type.letter)
        units = dice.fit(MASS, lambda units: self._mass_fits(world, kind, units), throw=throw) or 1
        mass = world.mass = units * MASS_UNITS[kind]
        world.gravity = dice.fit(GRAVITY[kind], lambda gravity: self._pair_fits(world, mass, gravity)) or 1
        world.diameter_km, world.density = bulk(mass, world.gravity)
        world.size = size_digit(world.diameter_km)
        world.narrow("size", [world.size])
        if kind == "terrestrial":
            world.makeup = "rock and iron"
            return 0
        dwarf = dice.look_up(habitats.DWARF_KIND)
        world.facts["lunar_masses"] = units
        world.facts["dwarf_kind"] = world.makeup = dwarf.name
        return dwarf.position

    def _mass_fits(self, world: BodyBuilder, kind: str, units: float) -> bool:
        return any(self._pair_fits(world, units * MASS_UNITS[kind], gravity) for gravity in GRAVITY[kind].rows)

    def _pair_fits(self, world: BodyBuilder, mass: float, gravity: float) -> bool:
        diameter_km, density = bulk(mass, gravity)
        return DENSITIES[0] <= density <= DENSITIES[1] and size_digit(diameter_km) in world.choices("size")


RULES = RuleSet(system=Mneme())
