"""Makes names for stars and bodies. Lesser bodies are named for their place, so a gap in the numbers tells nothing."""

from collections.abc import Iterator

from atlas.generate.system.builder import SystemBuilder
from atlas.rules.builders import BodyBuilder
from atlas.rules.names.generator import body_names

_NUMERALS = [
    tens + units for tens in ("", "X") for units in ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
]
_NOTABLE_POPULATION = 3  # a moon with fewer than thousands of people has only a letter


def name_all(builder: SystemBuilder) -> Iterator[str]:
    """Returns the names that are left. Each star and open orbit draws one, so naming one body renames no other."""
    request, given = builder.request, builder.given
    typed = [
        given.name,
        *(star.name for star in given.stars),
        *(body.name for body in builder.typed if not body.hidden),
    ]
    taken = {name.casefold() for name in typed if name}
    fresh = body_names(request.seed, given.hex, request.naming, given.reroll)

    def draw() -> str:
        name = next(fresh)
        return f"{name} Minor" if name.casefold() in taken else name

    for sun in builder.suns:
        drawn = draw()
        sun.name = sun.given.name or drawn
    for sun in builder.suns:
        proper = {orbit: draw() for orbit in sun.open}
        for body in sun.bodies:
            is_notable = body.kind == "gas_giant" or body.population or any(moon.counted for moon in body.moons)
            name = proper.pop(body.orbit, "")
            sharers = [each for each in sun.bodies if each.orbit == body.orbit]
            if not (is_notable and name):
                name = f"{sun.name} {_NUMERALS[body.orbit]}" + (f"-{at + 1}" if (at := sharers.index(body)) else "")
            body.name = _given_name(builder, body) or (f"{name} Belt" if body.kind == "belt" else name)
    for sun in builder.suns:
        for body in sun.bodies:
            for moon in body.moons:
                is_notable = not moon.mainworld and (moon.counted or moon.population >= _NOTABLE_POPULATION)
                name = draw() if is_notable else _moon_designation(moon, body)
                moon.name = _given_name(builder, moon) or name
    return fresh


def name_secrets(builder: SystemBuilder, names: Iterator[str]) -> None:
    for world in builder.worlds():
        if not world.name:
            is_lesser = world.parent and not world.given
            world.name = _given_name(builder, world) or (
                _moon_designation(world, world.parent) if world.parent and is_lesser else next(names)
            )


def _given_name(builder: SystemBuilder, world: BodyBuilder) -> str | None:
    name = world.given and world.given.name
    return name or (builder.given.name or builder.given.hex if world.mainworld else None)


def _moon_designation(moon: BodyBuilder, planet: BodyBuilder) -> str:
    return f"{planet.name} {moon.moon_letter or planet.moons.index(moon) + 1}"
