"""Grows one star system from what is given about it."""

from atlas.dice import Roll
from atlas.generate.system import bodies, counts, mainworld, naming, orbit_layout, stars, to_records
from atlas.generate.system.builder import SystemBuilder
from atlas.generate.system.given import by_temperature, typed_bodies, waived_rules
from atlas.model.inputs.given import SystemRequest
from atlas.model.system import System
from atlas.rules.builders import BodyBuilder

_PRIMARIES_TRIED = 12


def generate_system(request: SystemRequest) -> System:
    """Raises AtlasError if what the referee typed cannot be."""
    return _generate(SystemBuilder(request))


def generate_with_rolls(request: SystemRequest) -> tuple[System, list[Roll]]:
    """Returns the same system, with every roll that made it."""
    rolls: list[Roll] = []
    return _generate(SystemBuilder(request, rolls)), rolls


def _generate(builder: SystemBuilder) -> System:
    typed_bodies.check(builder)
    if builder.unsurveyed:
        stars.list_given(builder)
        stars.place(builder, None, 0)
        naming.name_all(builder)
        return to_records.unsurveyed(builder)

    mainworld.roll_profile(builder)
    wanted, main = _roll_stars_and_mainworld(builder)
    stars.place(builder, main, wanted.orbits if wanted else 0)
    orbit_layout.fill_orbits(builder, main, wanted)
    bodies.generate_bodies(builder, main)
    by_temperature.check(builder, main)
    exceptions = waived_rules.exceptions(builder, main)
    tally = counts.tally(builder)
    names = naming.name_all(builder)
    orbit_layout.add_hidden_bodies(builder, main)  # last of all, so that they disturb nothing
    naming.name_secrets(builder, names)
    return to_records.surveyed(builder, main, tally, exceptions)


def _roll_stars_and_mainworld(builder: SystemBuilder) -> tuple[counts.Counts | None, BodyBuilder]:
    """Rolls the primary again if the mainworld cannot have its temperature around it."""
    refusals: list[by_temperature.NoPlaceError] = []
    while True:
        builder.prospects.clear()
        stars.roll(builder, suits=mainworld.could_orbit, refused=len(refusals))
        wanted = counts.roll(builder)
        is_last = bool(builder.suns[0].given.spectral) or len(refusals) == _PRIMARIES_TRIED
        try:
            return wanted, mainworld.roll(builder, wanted, insist=not is_last)
        except by_temperature.NoPlaceError as error:
            refusals.append(error)
            if is_last:
                raise max(refusals, key=lambda each: each.most_k).for_user() from None
