"""Generates each body in turn: what it is, its climate, how it moves, its moons and its people."""

from collections import Counter

from atlas.diagnostics import user_error
from atlas.dice import D6, Dice
from atlas.generate.system import orbit_by_orbit
from atlas.generate.system.builder import SystemBuilder
from atlas.generate.system.given import typed_bodies
from atlas.rules import rule_waivers
from atlas.rules.astronomy import gas_giants, motion, physics
from atlas.rules.astronomy.orbits import LARGEST_SATELLITE, LAST_LOCKED_ORBIT
from atlas.rules.builders import NONZERO, ZERO, BodyBuilder, at_least
from atlas.rules.planets import climate, habitats
from atlas.rules.planets.world_types import TYPES
from atlas.rules.roll_uwp import t5

LEAST_PARENT = 3  # the size of a planet that can have a major moon, which is at most a third as wide
_MOST_RINGS = 3


def generate_bodies(builder: SystemBuilder, main: BodyBuilder) -> None:
    """Generates every body of a system.

    Each body's dice go by its place, so a change to one leaves the others as they were.
    """
    _build(builder, builder.dice.fork("mainworld's make-up"), main, main)
    for sun in builder.suns:
        seen: Counter[int] = Counter()
        for body in sun.bodies:
            seen[body.orbit] += 1
            place = f"star {sun.number + 1}, orbit {body.orbit}" + "+" * (seen[body.orbit] - 1)
            generate_body(builder, builder.dice.fork(place), body, main)


def generate_body(builder: SystemBuilder, dice: Dice, body: BodyBuilder, main: BodyBuilder) -> None:
    """Generates a body that orbits a star, with its moons."""
    rules = builder.rules
    if body is main.parent:
        body.au, body.fixed_au = main.au, main.fixed_au
    if body is not main:
        _build(builder, dice, body, main)
    if body.kind in ("planet", "gas_giant"):
        body.tide_locked = (body.orbit <= LAST_LOCKED_ORBIT or "Tz" in body.remarks) and not body.moons
    body.year_days = rules.roll_year_days(dice, body)
    if body.tide_locked:
        body.day_hours = 24 * body.year_days
    elif body.mass:
        _roll_moons(builder, dice, body)
    _finish(builder, dice, body, main)

    numbers: Counter[str] = Counter()
    for moon in body.moons[:]:
        sort = "world" if moon.counted else "typed moon" if moon.given else "moon"
        numbers[sort] += 1
        if not generate_moon(builder, dice.fork(f"{sort} {numbers[sort]}"), moon, main):
            if sort == "moon":
                body.moons.remove(moon)
            elif not moon.hidden:
                builder.gave_way.append(rule_waivers.UNSTABLE_MOON)


def generate_moon(builder: SystemBuilder, dice: Dice, moon: BodyBuilder, main: BodyBuilder) -> bool:
    """Generates a moon. Returns False if the planet is too near its star to hold one."""
    planet = moon.parent or moon
    moon.au, moon.year_days, moon.hidden = planet.au, planet.year_days, moon.hidden or planet.hidden
    moon.fixed_au = planet.fixed_au
    if moon is not main:
        if moon.kind == "planet":
            largest = LARGEST_SATELLITE if planet.kind == "gas_giant" else planet.size // LEAST_PARENT
            moon.narrow("size", range(1, min(max(largest, 1), LARGEST_SATELLITE) + 1))
        if moon.remarked_as_moon:
            moon.tide_locked = "Lk" in moon.remarks
        _build(builder, dice, moon, main)
    culprit = moon.given or planet.given
    if culprit and moon.diameter_km and planet.diameter_km and moon.diameter_km >= planet.diameter_km:
        cause = (
            f"{typed_bodies.label(moon.given) if moon.given else 'a moon'} is no smaller than the planet that it orbits"
        )
        sizes = f"They are {moon.diameter_km:,.0f} and {planet.diameter_km:,.0f} km across."
        raise user_error(cause, f"{sizes} Shrink the moon, or enlarge the planet.", culprit.place)
    is_stable = planet.mass is None or motion.place_moon(dice, moon, planet)
    _finish(builder, dice, moon, main)
    return is_stable


def _build(builder: SystemBuilder, dice: Dice, world: BodyBuilder, main: BodyBuilder) -> None:
    rules, movable = builder.rules, world.au is None
    if movable:
        near, far = world.sun.band_au(world.orbit)
        if world.world_type in gas_giants.COLD_TYPES and near < world.sun.type.snow_line_au < far / 1.01:
            near = world.sun.type.snow_line_au * 1.01
        world.au = dice.measure("Distance in AU", near, far)

    if world.kind == "gas_giant":
        _build_giant(builder, dice, world)
    elif world.kind == "planet":
        if not world.shaped:
            _limit_size(world)
            builder.mainworld_rules.limit_air(world)
            if rules.mainworld_is_best:
                orbit_by_orbit.keep_less_hospitable(world, main)
            rules.shape(dice, world)
        rules.build(dice, world, movable=movable)
    else:
        _build_belt_or_habitat(dice, world, movable=movable)
    if world.extra_greenhouse:
        world.facts["extra_greenhouse"] = world.extra_greenhouse


def _limit_size(planet: BodyBuilder) -> None:
    planet.narrow("size", NONZERO)
    for moon in planet.moons:
        size = moon.size if moon.shaped else min(moon.choices("size"))
        least = max(9 if moon.mainworld else LEAST_PARENT, 2 * size)
        if not planet.narrow("size", at_least(least)):
            planet.narrow("size", [max(planet.choices("size"))])


def _build_giant(builder: SystemBuilder, dice: Dice, giant: BodyBuilder) -> None:
    builder.rules.shape_giant(dice, giant)
    gas_giants.roll_size_and_mass(dice, giant, giant.diameter_km or 0)
    giant.albedo = gas_giants.ALBEDO
    giant.temperature_k = climate.mean_temperature_k(giant.light, gas_giants.ALBEDO)


def _build_belt_or_habitat(dice: Dice, world: BodyBuilder, *, movable: bool) -> None:
    """Rolls a belt's or a habitat's figures.

    Any air and water is indoors, and the temperature is that of bare rock outside.
    """
    if not world.shaped:
        world.narrow("size", ZERO)
        t5.roll_environment(dice, world)
    world.world_type = world.world_type or world.kind
    world.diameter_km = world.density = None
    world.pressure = climate.roll_pressure(dice, world, world.kind)
    world.water_share = climate.roll_water_share(dice, world.hydrographics)
    world.albedo = TYPES["rock ball"].albedo
    climate.set_temperature(dice, world, "rock ball", movable=movable)
    world.seas = climate.state_of_seas(world)


def _roll_moons(builder: SystemBuilder, dice: Dice, planet: BodyBuilder) -> None:
    modifier = motion.major_moon_modifier(planet)
    while (major := dice.throw("Major moons; 0 is a ring and a reroll", D6, modifier)) == 0:
        planet.rings = min(planet.rings + 1, _MOST_RINGS)
    major, in_all = builder.rules.count_moons(dice, planet, max(major, 0))
    if planet.kind == "planet" and planet.size < LEAST_PARENT:
        major = 0
    more = major - len(planet.moons)
    planet.moons += [BodyBuilder(sun=planet.sun, orbit=planet.orbit, parent=planet, counted=False) for _ in range(more)]
    planet.minor_moons = max(in_all - len(planet.moons), 0)


def _finish(builder: SystemBuilder, dice: Dice, world: BodyBuilder, main: BodyBuilder) -> None:
    """Rolls a body's spin, resources and people.

    People come last, since they alone depend on the mainworld.
    """
    rules = builder.rules
    if world.mass:
        rules.spin(dice, world)
    if world.kind == "gas_giant":
        return
    if world.kind != "habitat":
        world.resources = rules.roll_resources(dice, world)
    if world.mainworld:
        star = world.sun.type
        if star.letter in ("K", "M") and star.size in ("V", "VI") and not world.offset and world.kind == "planet":
            world.facts["cool_star"] = star.letter
    else:
        world.least_tech = builder.mainworld_rules.least_tech(world.uwp._replace(population=main.population - 1))
        rules.limit_people(world, main)
        t5.roll_society(dice, world)
    if world.population and habitats.needs_habitats(world):
        habitats.add_habitats(world, world.least_people(world.population))
    if world.seas == "ice" and (world.temperature_k or 0) > physics.FREEZING_K:
        world.facts["sheltered_ice"] = "yes"
