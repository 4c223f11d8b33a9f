"""Grows one star system from what is given about it."""

from atlas.dice import Roll
from atlas.generate.system import audit, bodies, counts, layout, mainworld, naming, records, suns, typed
from atlas.generate.system.growth import Growth
from atlas.model.given import Request
from atlas.model.system import System


def grow(request: Request) -> System:
    """Raises AtlasError if what the referee typed cannot be."""
    return _grow(Growth(request))


def explain(request: Request) -> tuple[System, list[Roll]]:
    """The same system, with every roll that made it."""
    rolls: list[Roll] = []
    return _grow(Growth(request, rolls)), rolls


def _grow(growth: Growth) -> System:
    typed.check(growth)
    if growth.unsurveyed:
        suns.list_given(growth)
        suns.place(growth, None, 0)
        naming.name_all(growth)
        return records.unsurveyed(growth)

    suns.roll(growth, suits=mainworld.could_orbit)
    wanted = counts.roll(growth)
    main = mainworld.roll(growth, wanted)
    suns.place(growth, main, wanted.orbits if wanted else 0)
    layout.fill(growth, main, wanted)
    bodies.grow_all(growth, main)
    exceptions = audit.exceptions(growth, main)
    tally = counts.tally(growth)
    names = naming.name_all(growth)
    layout.add_secrets(growth, main)  # last of all, so that they disturb nothing
    naming.name_secrets(growth, names)
    return records.surveyed(growth, main, tally, exceptions)
