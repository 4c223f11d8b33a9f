"""Which body is in which orbit. The system is dealt as if nothing were typed, and then the typed bodies edit it."""

from itertools import cycle

from msgspec.structs import replace

from atlas.diagnostics import refusal
from atlas.dice import TWO_D6, Dice
from atlas.generate.system import bodies, prospecting, typed, wishes
from atlas.generate.system.counts import Counts
from atlas.generate.system.growth import Growth
from atlas.model.given import GivenBody
from atlas.model.system import Kind
from atlas.model.uwp import parse_pbg
from atlas.rules import exceptions, giants, physics
from atlas.rules.orbits import LAST_LOCKED_ORBIT, LAST_WORLD_ORBIT, ORBITS, WORLD_ORBIT
from atlas.rules.world import Sun, World

_MOST_SATELLITES = 20  # that count as worlds, for one planet


def fill(growth: Growth, main: World, counts: Counts | None) -> None:
    main.sun.bodies.append(main.parent or main)
    homeless = _deal(growth, main, counts) if counts else []
    if not counts:
        _prospect(growth, main)
    if growth.typed:
        homeless = _edit(growth, homeless)
    for world in homeless:
        _house(growth, world)
    for body in growth.typed:
        if body.moon_of:
            _add_moon(growth, main, body)
    for sun in growth.suns:
        sun.bodies.sort(key=lambda body: body.orbit)


def add_secrets(growth: Growth, main: World) -> None:
    """Hidden bodies take a free orbit if there is one, and otherwise share one: nothing makes way for them.

    One that gives nothing but its place hides the body that is there.
    """
    for number, body in enumerate(sorted(growth.secrets, key=lambda body: bool(body.moon_of)), start=1):
        dice = growth.dice.fork(f"hidden body {number}")
        if body.moon_of:
            moon = _add_moon(growth, main, body)
            bodies.grow_moon(growth, dice, moon, main)
            continue
        world = _typed_world(growth, body)
        sun, orbit = world.sun, typed.orbit_of(body, world.sun)
        occupant = None if orbit is None else sun.body_in(orbit)
        if occupant and body == GivenBody(star=body.star, orbit=orbit, hidden=True, place=body.place):
            _hide(occupant, body)
            continue
        if orbit is None:
            wanted = _roll_orbit(dice, world)
            orbit = min(_free_orbits(sun) or sun.open or sun.orbits.open, key=lambda each: abs(each - wanted))
        world.orbit = orbit
        sun.bodies.append(world)
        sun.bodies.sort(key=lambda each: each.orbit)
        bodies.grow(growth, dice, world, main)


def _hide(planet: World, body: GivenBody) -> None:
    for world in (planet, *planet.moons):
        if world.mainworld:
            cause = f"orbit {planet.orbit} holds the mainworld, which cannot be hidden by itself"
            raise refusal(cause, "Choose another orbit, or give the new body a name.", body.place)
        world.hidden = True


def _deal(growth: Growth, main: World, counts: Counts) -> list[World]:
    """Gas giants, then belts, then other worlds, each dealt to the stars in turn. Returns those left over."""
    suns = [sun for sun in growth.suns if sun.open] or growth.suns[:1]
    parent = main.parent.kind if main.parent else None
    groups: dict[Kind, int] = {"gas_giant": counts.gas_giants, "belt": counts.belts, "planet": counts.others}
    homeless = []
    for kind, count in groups.items():
        count -= kind == parent
        if count <= 0:
            continue
        dice = growth.dice.fork(f"orbits of {kind.replace('_', ' ')}s")
        small_giants = cycle(("small gas giant", "ice giant"))
        for number in range(count):
            world = World(sun=suns[number % len(suns)], kind=kind)
            if kind == "gas_giant" and not growth.rules.orbit_by_orbit:
                letter = dice.fit(giants.SIZE, growth.rules.giant_sizes.__contains__) or giants.SMALL[0]
                world.diameter_km = giants.SIZES[letter] * physics.SIZE_KM
                world.world_type = next(small_giants) if letter in giants.SMALL else giants.type_of(letter)
            if not _seat(world, _roll_orbit(dice, world, last=number == count - 1), [world.sun, *suns]):
                homeless.append(world)
    return homeless


def _prospect(growth: Growth, main: World) -> None:
    for sun in growth.suns:
        found = (prospecting.prospect(growth, sun, orbit, main) for orbit in _free_orbits(sun))
        sun.bodies += [world for world in found if world]


def _roll_orbit(dice: Dice, world: World, *, last: bool = False) -> int:
    habitable = world.sun.type.habitable_orbit
    if world.climate is not None:
        return habitable + world.climate
    if "Tz" in world.remarks:
        return LAST_LOCKED_ORBIT
    if world.kind == "gas_giant":
        modifier = giants.ORBIT_MODIFIERS.get(world.world_type or "", giants.ORBIT_MODIFIERS["small gas giant"])
        return dice.throw("Gas giant's orbit", TWO_D6, habitable + modifier)
    if world.kind == "belt":
        return dice.throw("Belt's orbit", TWO_D6, habitable - 3)
    if world.world_type in ("garden", "pre-garden", "post-garden", "hospitable"):
        return habitable
    return dice.look_up(LAST_WORLD_ORBIT if last else WORLD_ORBIT)


def _free_orbits(sun: Sun) -> list[int]:
    taken = [body.orbit for body in sun.bodies]
    return [orbit for orbit in sun.open if orbit not in taken]


def _seat(world: World, wanted: int, suns: list[Sun]) -> bool:
    """Into the nearest free orbit of the first star that has one."""
    for sun in suns:
        free = _free_orbits(sun)
        if not free:
            continue
        if world.kind == "gas_giant":
            cold = [orbit for orbit in free if sun.orbits.typical_au[orbit] > sun.type.snow_line_au]
            needs_cold = world.world_type in giants.COLD_TYPES
            if needs_cold and not cold and not world.given:
                world.world_type = world.diameter_km = None
            free = (needs_cold and cold) or [orbit for orbit in free if orbit > LAST_LOCKED_ORBIT] or free
        world.sun, world.orbit = sun, min(free, key=lambda orbit: abs(orbit - wanted))
        sun.bodies.append(world)
        return True
    return False


def _edit(growth: Growth, homeless: list[World]) -> list[World]:
    """Puts the typed bodies in, and removes rolled ones to keep given counts. Returns those that need an orbit."""
    done = [world.given for world in growth.worlds()]
    unplaced = []
    for body in growth.typed:
        if body.moon_of or any(body is each for each in done):
            continue
        world = _typed_world(growth, body)
        orbit = typed.orbit_of(body, world.sun)
        if orbit is None:
            unplaced.append(world)
            continue
        world.orbit = orbit
        if occupant := world.sun.body_in(orbit):
            world.sun.bodies.remove(occupant)
            if typed.kind_of(body) not in (None, occupant.kind):
                homeless.append(World(sun=occupant.sun, orbit=orbit, kind=occupant.kind))
            else:
                world = _take_over(occupant, body)
        world.sun.bodies.append(world)
    _trim(growth, unplaced, homeless)
    for number, world in enumerate(unplaced, start=1):
        spare = [each for each in world.sun.bodies if _is_spare(each) and each.kind == "planet"]
        if spare and not _free_orbits(world.sun):
            world.sun.bodies.remove(spare[-1])
            homeless.append(World(sun=world.sun, orbit=spare[-1].orbit))
        if not _seat(world, _roll_orbit(growth.dice.fork(f"orbit of typed body {number}"), world), [world.sun]):
            _open_orbit(growth, world)
    return [world for world in homeless if not _seat(world, world.orbit, [world.sun, *growth.suns])]


def _typed_world(growth: Growth, body: GivenBody) -> World:
    world = World(sun=typed.sun_of(growth, body))
    wishes.for_body(world, body)
    return world


def _take_over(occupant: World, body: GivenBody) -> World:
    """What was rolled for the occupant is kept, unless the typed body says what it is like."""
    world = occupant
    if body.uwp or body.size or body.world_type:
        world = World(sun=occupant.sun, orbit=occupant.orbit, kind=occupant.kind, moons=occupant.moons)
        for moon in world.moons:
            moon.parent = world
    wishes.for_body(world, body)
    return world


def _is_spare(world: World) -> bool:
    return not (world.given or world.mainworld or world.moons)


def _trim(growth: Growth, unplaced: list[World], homeless: list[World]) -> None:
    _, belts, gas_giants = parse_pbg(growth.given.pbg)
    unlimited = [kind for kind, most in (("belt", belts), ("gas_giant", gas_giants)) if most is None]
    worlds = growth.given.worlds
    for kinds, removable, most in (
        (["belt"], ["belt"], belts),
        (["gas_giant"], ["gas_giant"], gas_giants),
        (None, ["planet", *unlimited], None if worlds is None else worlds - 1),
    ):
        others = [world for world in (*growth.worlds(), *unplaced, *homeless) if not world.mainworld]
        excess = 0 if most is None else sum(kinds is None or world.kind in kinds for world in others) - most
        spare = [world for kind in removable for world in others[::-1] if world.kind == kind and _is_spare(world)]
        for world in spare[: max(excess, 0)]:
            (homeless if world in homeless else world.sun.bodies).remove(world)
    if worlds is not None:
        missing = worlds - len([*growth.worlds(), *unplaced, *homeless])
        homeless += [World(sun=growth.suns[0], orbit=ORBITS[-1]) for _ in range(missing)]


def _house(growth: Growth, world: World) -> None:
    """A surplus world is a satellite of a gas giant, or else of a planet, or else a worldlet in a belt."""
    hosts = [body for sun in growth.suns for body in sun.bodies if _can_host(body)] if world.kind == "planet" else []
    if not hosts:
        _open_orbit(growth, world)
        return
    host = min(hosts, key=lambda host: (("gas_giant", "planet", "belt").index(host.kind), len(host.moons), -host.orbit))
    host.moons.append(replace(world, sun=host.sun, orbit=host.orbit, parent=host))


def _can_host(body: World) -> bool:
    if body.kind == "habitat" or body.hidden or len(body.moons) >= _MOST_SATELLITES:
        return False
    if body.kind == "belt":
        return True
    largest = body.size if body.shaped else max(body.choices("size"))
    is_locked = body.orbit <= LAST_LOCKED_ORBIT or "Tz" in body.remarks
    return not is_locked and (body.kind == "gas_giant" or largest >= bodies.LEAST_PARENT)


def _open_orbit(growth: Growth, world: World) -> None:
    """When all else fails, a further orbit is opened; when there are none left, one is shared."""
    sun = world.sun = world.sun if world.given else growth.suns[0]
    if not world.given:
        world.world_type = world.diameter_km = None
    taken = [body.orbit for body in sun.bodies]
    usable = [orbit for orbit in ORBITS[sun.orbits.open[0] :] if orbit not in sun.forbidden] or [ORBITS[-1]]
    world.orbit = min(usable, key=taken.count)
    sun.bodies.append(world)
    if world.orbit not in sun.open:
        sun.open = sorted([*sun.open, world.orbit])
        growth.gave_way.append(exceptions.CLOSED_ORBIT)


def _add_moon(growth: Growth, main: World, body: GivenBody) -> World:
    given = growth.planet_of(body)
    planet = next((world for world in growth.worlds() if given and world.given is given), main)
    planet = planet.parent or planet  # a moon has no moons, so this one joins it
    moon = World(sun=planet.sun, orbit=planet.orbit, parent=planet, counted=False)
    wishes.for_body(moon, body)
    planet.moons.append(moon)
    return moon
