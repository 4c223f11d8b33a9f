"""Implements B. C. Holmes's "Planet" for Fuzion: a type for each orbit's zone, then diameter, density and tilt."""

from atlas.dice import THREE_D6, Dice, Table
from atlas.rules.astronomy import gas_giants, motion, physics
from atlas.rules.builders import BodyBuilder, at_least
from atlas.rules.planets import climate
from atlas.rules.planets.world_types import DENSITY, MAKEUP, TYPES
from atlas.rules.roll_uwp.t5 import LEAST_SIZE
from atlas.rules.rule_set import RuleSet
from atlas.rules.system_rules import SystemRules

EARTH_KM = 12_800  # the source's round figure
# fmt: off
TYPE = {
    "inner": Table("Type in the inner zone", THREE_D6, {6: "empty", 10: "greenhouse", 14: "rock ball", 18: "belt"}),
    "bio": Table("Type in the bio zone", THREE_D6, {
        3: "empty", 4: "rock ball", 6: "belt", 8: "pre-garden", 11: "garden", 13: "post-garden", 15: "desert",
        16: "rock ball", 18: "gas giant",
    }),
    "outer": Table("Type in the outer zone", THREE_D6, {
        3: "empty", 5: "rock ball", 7: "belt", 11: "gas giant", 13: "desert", 14: "glacier", 16: "ice ball",
        18: "failed core",
    }),
}
# fmt: on


def _diameters(earths_a_pip: float) -> Table[float]:
    return Table("Diameter in km", THREE_D6, {pips: round(pips * earths_a_pip * EARTH_KM) for pips in THREE_D6.totals})


GIANT_DIAMETER, BALL_DIAMETER, PLANET_DIAMETER = _diameters(2), _diameters(0.01), _diameters(0.1)


def zone_of(world: BodyBuilder) -> str:
    """Returns a world's zone, by the light of its own star, unless the others outshine that."""
    light = max(world.own_light, world.light - world.own_light)
    return "inner" if light > climate.MOST_ZONE_LIGHT else "bio" if light >= climate.LEAST_ZONE_LIGHT else "outer"


def diameter_table(world_type: str) -> Table[float]:
    return BALL_DIAMETER if world_type.endswith("ball") else PLANET_DIAMETER


class Fuzion(SystemRules):
    orbit_by_orbit = mainworld_is_best = True

    def roll_body_in_orbit(self, dice: Dice, world: BodyBuilder) -> bool:
        world_type = dice.look_up(TYPE[zone_of(world)])
        if world_type == "belt":
            world.kind = "belt"
        elif world_type == "gas giant":
            world.kind = "gas_giant"
        elif world_type != "empty":
            if not self._fits(world, world_type):
                return self.roll_body_in_orbit(dice, world)
            self._roll_planet(dice, world, world_type)
        return world_type != "empty"

    def shape_mainworld(self, dice: Dice, world: BodyBuilder, *, placed: bool) -> bool:
        """Rolls the mainworld's size, air and water.

        Given values shape this one. It takes its type from the table if that has one to fit.
        """
        if not placed:
            world.orbit = world.sun.type.habitable_orbit
        return self._roll_to_fit(dice, world) or super().shape_mainworld(dice, world, placed=placed)

    def shape(self, dice: Dice, world: BodyBuilder) -> None:
        if world.parent or not self._roll_to_fit(dice, world):  # the source does not detail moons
            super().shape(dice, world)

    def shape_giant(self, dice: Dice, giant: BodyBuilder) -> None:
        """Rolls a gas giant's size.

        The source's dice reach 14,000 Earth masses against its stated 800, so both are rerolled until they agree.
        """
        if giant.diameter_km:
            super().shape_giant(dice, giant)
        least, most = gas_giants.MASSES
        while giant.diameter_km is None:
            diameter_km, density = dice.look_up(GIANT_DIAMETER), dice.look_up(DENSITY["gas"])
            if least <= physics.mass(diameter_km, density) <= most:
                giant.diameter_km, giant.density = diameter_km, giant.density or density
        giant.world_type = giant.world_type or "gas giant"
        giant.facts["fuzion_zone"] = zone_of(giant)

    def spin(self, dice: Dice, world: BodyBuilder) -> None:
        super().spin(dice, world)
        degrees = world.tilt_degrees or 0
        tilts = (tilt for tilt in motion.TILT.rows if degrees <= tilt.throw.totals[-1] + tilt.modifier)
        world.facts["tilt_class"] = next(tilts).name

    def _roll_to_fit(self, dice: Dice, world: BodyBuilder) -> bool:
        def fits(world_type: str) -> bool:
            return world_type in TYPES and self._fits(world, world_type)

        world_type = world.world_type or dice.fit(TYPE[zone_of(world)], fits)
        if world_type is None or not fits(world_type):
            return False
        self._roll_planet(dice, world, world_type)
        return True

    def _fits(self, world: BodyBuilder, world_type: str) -> bool:
        if not all(values & world.choices(field) for field, values in TYPES[world_type].digits.items()):
            return False
        least = LEAST_SIZE[min(TYPES[world_type].digits["atmosphere"] & world.choices("atmosphere"))]
        diameters = [world.diameter_km] if world.diameter_km else diameter_table(world_type).rows
        return any(size >= least and size in world.choices("size") for size in map(physics.size_digit, diameters))

    def _roll_planet(self, dice: Dice, world: BodyBuilder, world_type: str) -> None:
        limits, albedo, makeup = TYPES[world_type]
        largest = max(world.choices("size"))
        airs = sorted(limits["atmosphere"] & world.choices("atmosphere"))
        world.atmosphere = dice.choose("Atmosphere", [air for air in airs if LEAST_SIZE[air] <= largest] or airs)
        seas = limits["hydrographics"] & world.choices("hydrographics")
        world.hydrographics = dice.choose("Hydrographics", sorted(seas))
        world.narrow("size", at_least(LEAST_SIZE[world.atmosphere]))
        table, sizes = diameter_table(world_type), world.choices("size")
        world.diameter_km = (
            world.diameter_km or dice.fit(table, lambda km: physics.size_digit(km) in sizes) or table.rows[-1]
        )
        world.size, world.shaped = physics.size_digit(world.diameter_km), True
        if not world.density:
            world.makeup = makeup or dice.look_up(MAKEUP)
            world.density = dice.look_up(DENSITY[world.makeup])
        world.world_type, world.albedo = world_type, albedo
        world.facts["fuzion_zone"] = zone_of(world)


RULES = RuleSet(system=Fuzion())
