"""Rolls the mainworld: its UWP, its orbit, and whether it is a planet or a satellite."""

from atlas.diagnostics import AtlasError, user_error
from atlas.dice import TWO_D6, Dice
from atlas.generate.system import orbit_by_orbit
from atlas.generate.system.builder import SystemBuilder
from atlas.generate.system.counts import Counts, orbits_needed
from atlas.generate.system.given import by_temperature, constraints, typed_bodies
from atlas.model.inputs.given import GivenBody, GivenStar
from atlas.rules.astronomy.orbits import LARGEST_SATELLITE, LAST_LOCKED_ORBIT, ORBITS, orbits_of
from atlas.rules.astronomy.stars import star_type
from atlas.rules.builders import ANY_DIGIT, ZERO, BodyBuilder, StarBuilder
from atlas.rules.planets import climate
from atlas.rules.roll_uwp import t5
from atlas.rules.trade_codes import TEMPERATE_CODES

_FARMING_K = (223, 353)  # at a typed temperature outside these, the dice give no farming or rich world
_SOL = star_type("G2 V")
_ANY_SUN = StarBuilder(number=0, type=_SOL, orbits=orbits_of(_SOL), given=GivenStar())


def roll_profile(builder: SystemBuilder) -> None:
    """Rolls the UWP ahead of the stars, under the rule sets that do."""
    world = BodyBuilder(sun=_ANY_SUN)
    constraints.for_profile(builder, world)
    builder.profile = builder.mainworld_rules.roll_profile(builder.dice.fork("profile"), world)


def roll(builder: SystemBuilder, counts: Counts | None, *, insist: bool) -> BodyBuilder:
    """Rolls the mainworld. If the dice put it in a typed body's orbit, it is rolled again in the nearest free one.

    With `insist`, a rolled climate that the star has no place for raises NoPlaceError, as a typed one always does.
    """
    world = _roll(builder, counts, None, insist=insist)
    pinned = typed_bodies.pinned_orbits(builder, world.sun)
    rival = pinned.get(world.orbit)
    if rival is None or (world.parent and _could_be_parent(rival, world.parent)):
        return world
    if (body := _placed_body(builder)) and typed_bodies.orbit_of(body, world.sun) is not None:
        raise typed_bodies.same_orbit(body, rival, world.orbit)
    free = [orbit for orbit in world.sun.open if orbit not in pinned] or sorted(set(ORBITS) - set(pinned))
    if not free:
        raise user_error("typed bodies fill every orbit, leaving none for the mainworld", "Remove one.", rival.place)
    builder.prospects[world.sun.number, world.orbit] = None
    return _roll(builder, counts, min(free, key=lambda orbit: (abs(orbit - world.orbit), -orbit)), insist=False)


def could_orbit(builder: SystemBuilder, sun: StarBuilder) -> bool:
    """Returns whether a primary has a place for what is given of the mainworld."""
    body = _placed_body(builder)
    if builder.profile and len(sun.open) < orbits_needed(builder):
        return False
    if (body and body.star not in (None, 1)) or not (body or builder.given.remarks or builder.given.uwp[1] != "?"):
        return True
    try:
        world = _constrained(builder, sun)
        placed = _take_given_orbit(builder, world)
    except AtlasError:
        return False
    if builder.rules.mainworld_error(world) or builder.rules.rejects_primary(sun.type, world):
        return False
    if not placed:
        return True
    inner = world.orbit <= LAST_LOCKED_ORBIT
    return (
        world.orbit in sun.open
        and (world.climate is None or world.climate == min(world.offset, 2))
        and not (world.temperate and world.climate is None and world.offset)
        and not (inner and is_given_as_moon(world))
        and (inner or "Tz" not in world.remarks)
    )


def is_given_as_moon(world: BodyBuilder) -> bool:
    return world.remarked_as_moon or bool(world.given and world.given.moon_of)


def _roll(builder: SystemBuilder, counts: Counts | None, orbit: int | None, *, insist: bool) -> BodyBuilder:
    rules, dice, body = builder.rules, builder.dice.fork("mainworld"), _placed_body(builder)
    world = _constrained(builder, typed_bodies.star_of(builder, body) if body else builder.suns[0])
    placed = by_given_values = _take_given_orbit(builder, world, orbit)
    pinned = placed and (orbit is not None or _has_typed_orbit(builder, world))
    if mainworld_error := rules.mainworld_error(world):
        raise user_error(*mainworld_error, (body or builder.given).place)
    is_described = is_given_as_moon(world) or any(field in world.allowed for field in constraints.ENVIRONMENT)
    if rules.orbit_by_orbit and not placed and not is_described:
        world, placed = orbit_by_orbit.most_hospitable(builder, world.sun), True
        constraints.for_mainworld(builder, world)
        if not world.shaped:
            world.narrow("size", ZERO)
            t5.roll_environment(dice, world)
    else:
        placed = rules.shape_mainworld(dice, world, placed=placed)
    if not world.size and world.kind == "planet":
        world.kind = "belt"
    if world.kind == "belt" and (world.atmosphere or world.hydrographics):
        world.kind = "habitat"

    first_orbit = world.orbit
    if by_temperature.place(builder, world, pinned=pinned, placed=by_given_values, insist=insist):
        placed = True
        if builder.prospects.get((world.sun.number, first_orbit)) is world:
            builder.prospects[world.sun.number, first_orbit] = None
    _roll_people(builder, world, placed=placed)
    dice = dice.fork("orbit")
    if not placed:
        _roll_orbit(builder, dice, world)
    _roll_parent(builder, dice, world, counts)
    return world


def _placed_body(builder: SystemBuilder) -> GivenBody | None:
    """Returns the typed body whose star and orbit are the mainworld's."""
    body = builder.typed_mainworld
    return body and (builder.planet_of(body) or body)


def _has_typed_orbit(builder: SystemBuilder, world: BodyBuilder) -> bool:
    body = _placed_body(builder)
    return world.climate is not None or bool(body and typed_bodies.orbit_of(body, world.sun) is not None)


def _constrained(builder: SystemBuilder, sun: StarBuilder) -> BodyBuilder:
    world = BodyBuilder(sun=sun)
    constraints.for_mainworld(builder, world)
    return world


def _take_given_orbit(builder: SystemBuilder, world: BodyBuilder, orbit: int | None = None) -> bool:
    """Places the world if a typed orbit or its remarks say where."""
    body, sun, habitable = _placed_body(builder), world.sun, world.sun.type.habitable_orbit
    if body and orbit is None:
        orbit, world.au = typed_bodies.orbit_of(body, sun), typed_bodies.au_of(body, sun)
        world.fixed_au = world.au is not None
    if orbit is None:
        if world.climate is not None:
            orbit = max(habitable + world.climate, 0)
        elif world.temperate or builder.request.climate_remarks:
            orbit = habitable
        elif "Tz" in world.remarks:
            orbit = min(habitable, LAST_LOCKED_ORBIT) if sun.open[0] <= LAST_LOCKED_ORBIT else habitable
        elif is_given_as_moon(world) and habitable <= LAST_LOCKED_ORBIT:
            orbit = LAST_LOCKED_ORBIT + 1
    world.orbit = orbit or 0
    return orbit is not None


def _roll_people(builder: SystemBuilder, world: BodyBuilder, *, placed: bool) -> None:
    least_k, most_k = climate.TEMPERATE_K
    is_harsh = abs(climate.climate_of(world)) > 1 or not least_k <= (world.temperature_k or least_k) <= most_k
    if world.wanted_k:
        is_harsh = world.wanted_k[1] < _FARMING_K[0] or world.wanted_k[0] > _FARMING_K[1]
    trade_codes = builder.mainworld_rules.trade_codes
    if placed and is_harsh:
        codes = {digit: trade_codes(world.uwp._replace(population=digit)) for digit in range(5, 9)}
        world.narrow("population", ANY_DIGIT - {digit for digit in codes if {"Ag", "Ri"} & set(codes[digit])})
    if placed and world.offset < -1 and not world.wanted_k:
        world.narrow("population", range(5))  # an outpost at most, in such heat
    builder.rules.limit_people(world, world)
    dice = builder.dice.fork("mainworld's people")
    t5.roll_society(dice, world)
    if world.multiplier is None and world.population:
        multipliers = [each for each in range(1, 10) if each * 10**world.population <= world.capacity]
        world.multiplier = dice.choose("Population multiplier", multipliers or [1])
    world.temperate = world.temperate or any(code in TEMPERATE_CODES for code in trade_codes(world.uwp))


def _roll_orbit(builder: SystemBuilder, dice: Dice, world: BodyBuilder) -> None:
    offset = dice.throw("Belt's orbit", TWO_D6, -3) if world.kind == "belt" else builder.rules.roll_offset(dice, world)
    wanted = world.sun.type.habitable_orbit + offset
    if is_given_as_moon(world):
        wanted = max(wanted, LAST_LOCKED_ORBIT + 1)
    world.orbit = min(world.sun.open, key=lambda orbit: abs(orbit - wanted))


def _roll_parent(builder: SystemBuilder, dice: Dice, world: BodyBuilder, counts: Counts | None) -> None:
    if counts:
        has_giant, has_room = counts.gas_giants > 0, counts.gas_giants + counts.others > 0
    else:
        has_giant, has_room = any(each and each.kind == "gas_giant" for each in builder.prospects.values()), True
    planet = builder.typed_mainworld and builder.planet_of(builder.typed_mainworld)
    if planet or (has_room and _is_satellite(builder, dice, world)):
        kind = (planet and typed_bodies.kind_of(planet)) or ("gas_giant" if has_giant else "planet")
        world.parent = BodyBuilder(sun=world.sun, orbit=world.orbit, kind=kind, moons=[world])
        world.tide_locked = "Lk" in world.remarks if world.remarked_as_moon else None
        if planet:
            constraints.for_body(world.parent, planet)


def _is_satellite(builder: SystemBuilder, dice: Dice, world: BodyBuilder) -> bool:
    body = builder.typed_mainworld
    moons = [each for each in builder.typed if each.moon_of and builder.planet_of(each) in (None, body)]
    if world.kind != "planet" or moons:
        return False
    if is_given_as_moon(world):
        return True
    is_typed_planet = body and typed_bodies.orbit_of(body, world.sun) is not None
    if is_typed_planet or world.orbit <= LAST_LOCKED_ORBIT or "Tz" in world.remarks or world.size > LARGEST_SATELLITE:
        return False
    if world.size <= 2:
        return True
    if builder.request.climate_remarks:  # such a file would have said Sa or Lk
        return False
    return dice.throw("A planet on 10 or more, else a satellite", TWO_D6, world.size) <= 9


def _could_be_parent(body: GivenBody, parent: BodyBuilder) -> bool:
    """Returns whether a typed body is the planet that the mainworld orbits, or an edit that leaves it so."""
    kind = typed_bodies.kind_of(body)
    is_alike = kind is None or kind == parent.kind == "gas_giant"
    return body is parent.given or (is_alike and not (body.hidden or body.au or body.effective_luminosity))
