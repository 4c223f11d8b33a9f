"""Defines the half of a rule set that decides orbits, bodies and physics. As written here, it is `blended`'s."""

from atlas.dice import Dice
from atlas.rules.astronomy import gas_giants, motion, physics
from atlas.rules.astronomy.orbits import MAINWORLD_MODIFIERS, MAINWORLD_OFFSET
from atlas.rules.astronomy.stars import StarType
from atlas.rules.builders import ZERO, BodyBuilder
from atlas.rules.planets import climate, geography, habitats, world_types
from atlas.rules.roll_uwp import t5
from atlas.rules.trade_codes import digits

_NO_OXYGEN = digits("0 1 A-C")
_NEXT_TO_NO_AIR = digits("0 1")
_SHIRTSLEEVE_AIR = digits("4-9")
_PUBLISHED_POPULATIONS = digits("0-A")  # the dice go on to F, which is a thousand million million
_SEALED_TECH = 7  # the Cepheus Engine's least for air that cannot be breathed
_LEAST_OPEN_AIR_K, _MOST_OPEN_AIR_K = 245, 325
_MOST_GRAVITY, _MOST_HEAT_K = 2, 400  # that anyone would settle in
_MOST_MAJOR_MOONS = {"gas_giant": 3, "planet": 1}


class SystemRules:
    """Holds the steps that roll a system's stars and bodies.

    The steps come in the order in which a world goes through them. Each leaves alone what is set already.
    """

    orbit_by_orbit = False  # True where a body is rolled for each orbit, and the counts follow from that
    mainworld_is_best = False  # True where it must be the most hospitable body in its system
    giant_sizes = "MNPQRSTU"  # a larger one would have the mass of a brown dwarf

    def mainworld_error(self, mainworld: BodyBuilder) -> tuple[str, str] | None:
        """Returns why a typed mainworld cannot be rolled under these rules, and what to do about it."""
        return None

    def rejects_primary(self, star: StarType, mainworld: BodyBuilder) -> bool:
        """Returns whether a rolled primary cannot have the mainworld that is given."""
        return False

    def roll_body_in_orbit(self, dice: Dice, world: BodyBuilder) -> bool:
        """Rolls what is in a blank world's orbit, under `orbit_by_orbit`. Returns False if it is empty."""
        return False

    def shape_mainworld(self, dice: Dice, world: BodyBuilder, *, placed: bool) -> bool:
        """Rolls size, air and water.

        `placed` says that given values decide the orbit; the answer says if it is decided.
        """
        t5.roll_environment(dice, world, t5.RECIPES.get(world.world_type or "", t5.HOSPITABLE))
        return placed

    def roll_offset(self, dice: Dice, world: BodyBuilder) -> int:
        """Rolls how many orbits outside the habitable one the mainworld lies."""
        offset = dice.look_up(MAINWORLD_OFFSET, MAINWORLD_MODIFIERS.get(world.sun.type.letter, 0))
        if world.temperate:
            return 0
        has_ice_caps = world.hydrographics and world.atmosphere <= 1
        return max(offset, 0 if has_ice_caps else -1)  # any nearer, and the ice would melt or the seas boil

    def shape(self, dice: Dice, world: BodyBuilder) -> None:
        """Rolls size, air and water of a planet or moon other than the mainworld."""
        light = world.light
        if light > 2 or light < 0.25:  # too hot or cold for the life that makes oxygen
            world.narrow("atmosphere", _NO_OXYGEN)
        if light < 0.008 or light > 60:  # air freezes out, or is driven off
            world.narrow("atmosphere", _NEXT_TO_NO_AIR)
        if light < 0.002:
            world.narrow("atmosphere", ZERO)
        if light > 1.3 or world.offset < 0:
            world.narrow("hydrographics", ZERO)
        t5.roll_environment(dice, world, t5.roll_world_type(dice, world, infernos=world.offset < 0))

    def shape_giant(self, dice: Dice, giant: BodyBuilder) -> None:
        letters = {
            "large gas giant": gas_giants.LARGE,
            "small gas giant": gas_giants.SMALL,
            "ice giant": gas_giants.SMALL,
        }.get(giant.world_type or "", gas_giants.SMALL + gas_giants.LARGE if giant.past_snow_line else gas_giants.SMALL)
        if giant.diameter_km is None:
            letter = dice.fit(gas_giants.SIZE, lambda letter: letter in letters and letter in self.giant_sizes)
            giant.diameter_km = gas_giants.SIZES[letter or letters[0]] * physics.SIZE_KM
        giant.facts["giant_size"] = letter = gas_giants.size_letter(giant.diameter_km)
        giant.world_type = giant.world_type or gas_giants.type_of(letter)

    def build(self, dice: Dice, world: BodyBuilder, *, movable: bool) -> None:
        """Rolls what a planet or moon is made of, and its climate."""
        world_type = world.world_type if world.world_type in world_types.TYPES else world_types.classify(world)
        world.world_type = world.world_type or world_type
        miles = dice.measure("Diameter in thousands of miles", world.size - 0.4, world.size + 0.4)
        world_types.roll_makeup_and_density(dice, world, world.diameter_km or miles * physics.SIZE_KM, world_type)
        if world.pressure is None:
            world.pressure = climate.roll_pressure(dice, world, world_type)
        geography.roll_geography(dice, world)
        if world.water_share is None:
            whole = world.geography == "unbroken ocean"
            world.water_share = 1 if whole else climate.roll_water_share(dice, world.hydrographics)
        if world.temperature_k is None:
            climate.set_temperature(dice, world, world_type, movable=movable)
        world.seas = climate.state_of_seas(world)
        if habitats.is_dwarf(world):
            habitats.roll_dwarf_kind(dice, world)
        world.facts["habitability"] = habitats.habitability(world)

    def roll_year_days(self, dice: Dice, world: BodyBuilder) -> float:
        return physics.year_days(world.distance_au, world.sun.type.mass)

    def spin(self, dice: Dice, world: BodyBuilder) -> None:
        """Rolls the shape of the orbit, the tilt and the day."""
        shapes = ("circular",) if world.tide_locked else ("circular", "elliptical") if world.temperate else None
        path = dice.fit(motion.PATH, lambda path: shapes is None or path.shape in shapes)
        world.orbit_shape, world.facts["orbit_stability"], _ = path or motion.PATH.rows[0]
        motion.roll_tilt(dice, world)
        world.day_hours = world.day_hours or motion.roll_day_hours(dice, world.gravity or 0, motion.SHORTEST_DAY_HOURS)

    def roll_resources(self, dice: Dice, world: BodyBuilder) -> dict[str, int]:
        return dice.rate("Resources", geography.LASTING_ELEMENTS, None if world.mainworld else geography.RICHEST)

    def count_moons(self, dice: Dice, planet: BodyBuilder, major: int) -> tuple[int, int]:
        """Returns how many moons are major, given Traveller5's roll for them, and how many there are in all."""
        most = _MOST_MAJOR_MOONS[planet.kind]
        return min(major, most), max(major, motion.roll_moons(dice, planet.diameter_km or 0))

    def limit_people(self, world: BodyBuilder, main: BodyBuilder) -> None:
        """Keeps the rolls for a world's people to what could live there."""
        is_mild = (
            world.atmosphere in _SHIRTSLEEVE_AIR and _LEAST_OPEN_AIR_K < (world.temperature_k or 0) < _MOST_OPEN_AIR_K
        )
        if habitats.needs_habitats(world):
            world.least_tech = max(world.least_tech, habitats.LEAST_TECH)
        elif world is not main and not is_mild:
            world.least_tech = max(world.least_tech, _SEALED_TECH)
        if world is main:
            world.narrow("population", _PUBLISHED_POPULATIONS)
            world.empty_ports = "EX"
            return
        world.narrow("population", range(max(main.population, 1)))
        world.narrow("tech", range(main.tech + 1))  # settlers come from the mainworld
        is_deadly = (world.gravity or 0) > _MOST_GRAVITY or (world.temperature_k or 0) > _MOST_HEAT_K
        if is_deadly or main.tech < world.least_tech:
            world.narrow("population", ZERO)
