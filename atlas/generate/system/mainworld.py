"""The mainworld: its UWP, its orbit, and whether it is a planet or a satellite."""

from atlas.diagnostics import AtlasError, refusal
from atlas.dice import TWO_D6, Dice
from atlas.generate.system import prospecting, typed, wishes
from atlas.generate.system.counts import Counts
from atlas.generate.system.growth import Growth
from atlas.model.given import GivenBody
from atlas.rules import climate, profile
from atlas.rules.orbits import LARGEST_SATELLITE, LAST_LOCKED_ORBIT, ORBITS
from atlas.rules.trade_codes import TEMPERATE_CODES, trade_codes
from atlas.rules.world import ANY_DIGIT, ZERO, Sun, World


def roll(growth: Growth, counts: Counts | None) -> World:
    """A mainworld that the dice put in a typed body's orbit is rolled again in the nearest that is free."""
    world = _roll(growth, counts, None)
    pinned = typed.pinned_orbits(growth, world.sun)
    rival = pinned.get(world.orbit)
    if rival is None or (world.parent and _could_be_parent(rival, world.parent)):
        return world
    if (body := _placed_body(growth)) and typed.orbit_of(body, world.sun) is not None:
        raise typed.same_orbit(body, rival, world.orbit)
    free = [orbit for orbit in world.sun.open if orbit not in pinned] or sorted(set(ORBITS) - set(pinned))
    if not free:
        raise refusal("typed bodies fill every orbit, leaving none for the mainworld", "Remove one.", rival.place)
    growth.prospects[world.sun.number, world.orbit] = None
    return _roll(growth, counts, min(free, key=lambda orbit: (abs(orbit - world.orbit), -orbit)))


def could_orbit(growth: Growth, sun: Sun) -> bool:
    """Whether a primary has a place for what is given of the mainworld."""
    body = _placed_body(growth)
    if (body and body.star not in (None, 1)) or not (body or growth.given.remarks or growth.given.uwp[1] != "?"):
        return True
    try:
        world = _wished(growth, sun)
        placed = _take_given_orbit(growth, world)
    except AtlasError:
        return False
    if growth.rules.objection(world) or growth.rules.shuns(sun.type, world):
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


def is_given_as_moon(world: World) -> bool:
    return world.remarked_as_moon or bool(world.given and world.given.moon_of)


def _roll(growth: Growth, counts: Counts | None, orbit: int | None) -> World:
    rules, dice, body = growth.rules, growth.dice.fork("mainworld"), _placed_body(growth)
    world = _wished(growth, typed.sun_of(growth, body) if body else growth.suns[0])
    placed = _take_given_orbit(growth, world, orbit)
    if objection := rules.objection(world):
        raise refusal(*objection, (body or growth.given).place)
    is_described = is_given_as_moon(world) or any(field in world.allowed for field in wishes.ENVIRONMENT)
    if rules.orbit_by_orbit and not placed and not is_described:
        world, placed = prospecting.most_hospitable(growth, world.sun), True
        wishes.for_mainworld(growth, world)
        if not world.shaped:
            world.narrow("size", ZERO)
            profile.roll_environment(dice, world)
    else:
        placed = rules.shape_mainworld(dice, world, placed=placed)
    if not world.size and world.kind == "planet":
        world.kind = "belt"
    if world.kind == "belt" and (world.atmosphere or world.hydrographics):
        world.kind = "habitat"

    _roll_people(growth, world, placed=placed)
    dice = dice.fork("orbit")
    if not placed:
        _roll_orbit(growth, dice, world)
    _roll_parent(growth, dice, world, counts)
    return world


def _placed_body(growth: Growth) -> GivenBody | None:
    """The typed body whose star and orbit are the mainworld's."""
    body = growth.typed_mainworld
    return body and (growth.planet_of(body) or body)


def _wished(growth: Growth, sun: Sun) -> World:
    world = World(sun=sun)
    wishes.for_mainworld(growth, world)
    return world


def _take_given_orbit(growth: Growth, world: World, orbit: int | None = None) -> bool:
    """Places the world if a typed orbit or its remarks say where."""
    body, sun, habitable = _placed_body(growth), world.sun, world.sun.type.habitable_orbit
    if body and orbit is None:
        orbit, world.au = typed.orbit_of(body, sun), typed.au_of(body, sun)
        world.fixed_au = world.au is not None
    if orbit is None:
        if world.climate is not None:
            orbit = max(habitable + world.climate, 0)
        elif world.temperate or growth.request.climate_remarks:
            orbit = habitable
        elif "Tz" in world.remarks:
            orbit = min(habitable, LAST_LOCKED_ORBIT) if sun.open[0] <= LAST_LOCKED_ORBIT else habitable
        elif is_given_as_moon(world) and habitable <= LAST_LOCKED_ORBIT:
            orbit = LAST_LOCKED_ORBIT + 1
    world.orbit = orbit or 0
    return orbit is not None


def _roll_people(growth: Growth, world: World, *, placed: bool) -> None:
    least_k, most_k = climate.TEMPERATE_K
    if placed and (abs(climate.climate_of(world)) > 1 or not least_k <= (world.temperature_k or least_k) <= most_k):
        codes = {digit: trade_codes(world.uwp._replace(population=digit)) for digit in range(5, 9)}
        world.narrow("population", ANY_DIGIT - {digit for digit in codes if {"Ag", "Ri"} & set(codes[digit])})
    if placed and world.offset < -1:
        world.narrow("population", range(5))  # an outpost at most, in such heat
    growth.rules.limit_people(world, world)
    dice = growth.dice.fork("mainworld's people")
    profile.roll_society(dice, world)
    if world.multiplier is None and world.population:
        multipliers = [each for each in range(1, 10) if each * 10**world.population <= world.capacity]
        world.multiplier = dice.choose("Population multiplier", multipliers or [1])
    world.temperate = world.temperate or any(code in TEMPERATE_CODES for code in trade_codes(world.uwp))


def _roll_orbit(growth: Growth, dice: Dice, world: World) -> None:
    offset = dice.throw("Belt's orbit", TWO_D6, -3) if world.kind == "belt" else growth.rules.roll_offset(dice, world)
    wanted = world.sun.type.habitable_orbit + offset
    if is_given_as_moon(world):
        wanted = max(wanted, LAST_LOCKED_ORBIT + 1)
    world.orbit = min(world.sun.open, key=lambda orbit: abs(orbit - wanted))


def _roll_parent(growth: Growth, dice: Dice, world: World, counts: Counts | None) -> None:
    if counts:
        has_giant, has_room = counts.gas_giants > 0, counts.gas_giants + counts.others > 0
    else:
        has_giant, has_room = any(each and each.kind == "gas_giant" for each in growth.prospects.values()), True
    planet = growth.typed_mainworld and growth.planet_of(growth.typed_mainworld)
    if planet or (has_room and _is_satellite(growth, dice, world)):
        kind = (planet and typed.kind_of(planet)) or ("gas_giant" if has_giant else "planet")
        world.parent = World(sun=world.sun, orbit=world.orbit, kind=kind, moons=[world])
        world.tide_locked = "Lk" in world.remarks if world.remarked_as_moon else None
        if planet:
            wishes.for_body(world.parent, planet)


def _is_satellite(growth: Growth, dice: Dice, world: World) -> bool:
    body = growth.typed_mainworld
    moons = [each for each in growth.typed if each.moon_of and growth.planet_of(each) in (None, body)]
    if world.kind != "planet" or moons:
        return False
    if is_given_as_moon(world):
        return True
    is_typed_planet = body and typed.orbit_of(body, world.sun) is not None
    if is_typed_planet or world.orbit <= LAST_LOCKED_ORBIT or "Tz" in world.remarks or world.size > LARGEST_SATELLITE:
        return False
    if world.size <= 2:
        return True
    if growth.request.climate_remarks:  # such a file would have said Sa or Lk
        return False
    return dice.throw("A planet on 10 or more, else a satellite", TWO_D6, world.size) <= 9


def _could_be_parent(body: GivenBody, parent: World) -> bool:
    """Whether a typed body is the planet that the mainworld orbits, or an edit that leaves it so."""
    kind = typed.kind_of(body)
    is_alike = kind is None or kind == parent.kind == "gas_giant"
    return body is parent.given or (is_alike and not (body.hidden or body.au or body.effective_luminosity))
