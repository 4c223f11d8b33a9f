"""Adds hidden bodies to a stored system, and leaves the rest of it as players already know it.

They are grown in a stand-in with the same row and stars, and lifted out of that.
"""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from atlas import ehex
from atlas.generate.system.generate_system import generate_system
from atlas.model.inputs.given import GivenBody, SystemRequest
from atlas.model.system import Body, Star, System
from atlas.rules.names.generator import body_names


class HiddenBodiesJob(Struct, frozen=True):
    system: System
    stand_in: SystemRequest
    secrets: tuple[GivenBody, ...]


def add_hidden_bodies(job: HiddenBodiesJob) -> System:
    system, request = job.system, job.stand_in
    if not job.secrets:
        return system
    taken = {system.name, *(star.name for star in system.stars), *(body.name for body in system.bodies)}
    fresh = (name for name in body_names(request.seed, system.hex, request.naming) if name not in taken)
    secrets = [replace(table, name=table.name or next(fresh)) for table in job.secrets]
    stand_in = _grown(request, list(_in_free_orbits(secrets, system, _grown(request, secrets))))
    names = {table.name for table in secrets}
    moons = [
        (table.moon_of.casefold(), moon)
        for table in secrets
        for planet in stand_in.bodies
        for moon in planet.satellites
        if table.moon_of and moon.name == table.name and planet.name not in names
    ]

    def with_moons(planet: Body) -> Body:
        family = {body.name.casefold() for body in (planet, *planet.satellites)}
        place = {"orbit": planet.orbit, "au": planet.au, "year_days": planet.year_days}
        new = (replace(moon, hidden=True, **place) for name, moon in moons if name in family)
        return replace(planet, satellites=(*planet.satellites, *new))

    def with_secrets(star: Star, twin: Star) -> Star:
        bodies = (*map(with_moons, star.bodies), *(body for body in twin.bodies if body.hidden and body.name in names))
        return replace(star, bodies=tuple(sorted(bodies, key=lambda body: body.orbit or 0)))

    added = replace(system, stars=tuple(map(with_secrets, system.stars, stand_in.stars)))
    stored = {body.name for body in system.bodies if body.hidden}
    return _recounted(added, [b.kind for b in added.bodies if b.hidden and b.counted and b.name not in stored])


def _grown(request: SystemRequest, secrets: list[GivenBody]) -> System:
    """Generates the system with its hidden bodies.

    With no count of worlds, which might make a secret one of them.
    """
    return generate_system(
        replace(request, given=replace(request.given, worlds=None, bodies=(*request.given.bodies, *secrets)))
    )


def _in_free_orbits(secrets: list[GivenBody], system: System, trial: System) -> Iterator[GivenBody]:
    """Puts the new hidden bodies in free orbits.

    One that was given no place moves from where the dice put it to the nearest orbit that is really free.
    """
    free = [set(star.open_orbits) - {body.orbit for body in star.bodies} for star in system.stars]
    rolled = {
        body.name: (orbits, body.orbit or 0)
        for orbits, star in zip(free, trial.stars, strict=False)
        for body in star.bodies
        if body.hidden
    }
    for table in secrets:
        if table.name not in rolled or table.orbit is not None or table.au or table.effective_luminosity:
            yield table
        else:
            orbits, wanted = rolled[table.name]
            orbit = min((abs(each - wanted), each) for each in orbits or {wanted})[1]
            orbits.discard(orbit)
            yield replace(table, orbit=orbit)


def _recounted(system: System, kinds: list[str]) -> System:
    counts = zip(system.counts[1:], ("belt", "gas_giant"), strict=True)
    digits = (ehex.UNKNOWN if count is None else ehex.capped_digit(count + kinds.count(kind)) for count, kind in counts)
    return replace(system, worlds=system.worlds and system.worlds + len(kinds), pbg=system.pbg[0] + "".join(digits))
