"""Turns what has been rolled into the survey's frozen records."""

from msgspec.structs import replace

from atlas import ehex
from atlas.generate.row_fields import all_bases, open_bases, overlay
from atlas.generate.system import counts, remarks
from atlas.generate.system.builder import SystemBuilder
from atlas.generate.system.counts import Counts
from atlas.generate.system.given import constraints
from atlas.model.codes.uwp import Pbg, Uwp
from atlas.model.system import Body, Fact, Star, System, Zone
from atlas.rules import t5_extensions
from atlas.rules.builders import BodyBuilder, StarBuilder
from atlas.rules.mainworld_rules import Profile


def unsurveyed(builder: SystemBuilder) -> System:
    return replace(_as_given(builder), stars=tuple(_star(sun, ()) for sun in builder.suns))


def _as_given(builder: SystemBuilder) -> System:
    given = builder.given
    are_given = all(sun.given.spectral for sun in builder.suns)
    return System(
        hex=given.hex,
        name=given.name or "",
        uwp=given.uwp,
        bases=all_bases(given.bases or "", given.hidden_bases),
        hidden_bases=given.hidden_bases or "",
        remarks=given.remarks or (),
        zone=given.zone or "green",
        zone_letter=given.zone_letter,
        pbg=given.pbg,
        allegiance=given.allegiance or "",
        stellar=(are_given and given.stellar) or " ".join(sun.type.spectral for sun in builder.suns),
        worlds=given.worlds,
        ix=given.ix,
        ex=given.ex,
        cx=given.cx,
        nobility=given.nobility or "",
        ru=given.ru,
        rules=builder.request.rules,
        visibility=given.visibility or "known",
        variety=int(builder.dice.fork("variety").share() * 2**31),
    )


def surveyed(builder: SystemBuilder, main: BodyBuilder, placed: Counts, exceptions: tuple[str, ...]) -> System:
    """Returns the record of a surveyed system.

    `placed` leaves out the hidden bodies that come on top, as do the extensions that follow from it.
    """
    given, imported, uwp = builder.given, builder.request.imported, main.uwp
    bases, zone = _bases_and_zone(builder, main)
    row_remarks = remarks.of_system(builder, main, zone)
    ix = t5_extensions.importance(uwp, open_bases(bases, given.hidden_bases)) if given.ix is None else given.ix
    ex = given.ex or t5_extensions.roll_economy(builder.dice.fork("economy"), uwp, ix, placed.belts + placed.gas_giants)
    nobility = (
        t5_extensions.nobility(row_remarks, ix) if (given.allegiance or "").startswith(t5_extensions.IMPERIAL) else ""
    )
    in_all = counts.tally(builder) if builder.secrets else placed
    text = overlay(constraints.mainworld_uwp(builder), _spell(main))
    main_remarks = (*row_remarks, *remarks.of_rolled_digits(builder, main))
    return replace(
        _as_given(builder),
        uwp=text,
        bases=all_bases(bases, given.hidden_bases),
        remarks=row_remarks,
        zone=zone,
        pbg=_pbg(builder, main, placed, in_all),
        worlds=(placed.worlds if given.worlds is None else given.worlds) + in_all.worlds - placed.worlds,
        ix=ix,
        ex=ex,
        cx=given.cx or t5_extensions.roll_culture(builder.dice.fork("culture"), uwp, ix),
        nobility=nobility if given.nobility is None else given.nobility,
        ru=t5_extensions.resource_units(ex) if given.ru is None else given.ru,
        exceptions=exceptions,
        rolled=_rolled(builder) if imported else (),
        stars=tuple(
            _star(sun, tuple([_body(body, main, text, main_remarks) for body in sun.bodies])) for sun in builder.suns
        ),
    )


def _bases_and_zone(builder: SystemBuilder, main: BodyBuilder) -> tuple[str, Zone]:
    """Rolls those that are not given, unless the row is imported. A highport and a zone's reason become facts."""
    given, rules, dice = builder.given, builder.mainworld_rules, builder.dice.fork("bases")
    bases, zone = given.bases, given.zone
    if not builder.request.imported:
        bases = rules.roll_bases(dice, main.uwp) if bases is None else bases
        if zone is None:
            profile = Profile(main.uwp, typed_garden=bool(builder.profile and builder.profile.typed_garden))
            zone, reason = rules.roll_zone(builder.dice.fork("zone"), profile)
            main.facts |= {"zone_reason": reason} if reason else {}
    if (highport := rules.roll_highport(dice.fork("highport"), main.uwp)) is not None:
        main.facts["highport"] = "yes" if highport else "no"
    return bases or "", zone or "green"


def _pbg(builder: SystemBuilder, main: BodyBuilder, placed: Counts, in_all: Counts) -> str:
    rolled = _digits(main.multiplier or 0, placed.belts, placed.gas_giants)
    pbg = builder.given.pbg if builder.request.keep_unknown else overlay(builder.given.pbg, rolled)
    added = (0, in_all.belts - placed.belts, in_all.gas_giants - placed.gas_giants)
    return "".join(
        _digits(ehex.VALUES[digit] + more) if digit in ehex.VALUES else digit
        for digit, more in zip(pbg, added, strict=True)
    )


def _rolled(builder: SystemBuilder) -> tuple[str, ...]:
    given = builder.given
    pbg = "" if builder.request.keep_unknown else given.pbg
    digits = zip((*Uwp._fields, *Pbg._fields), given.uwp.replace("-", "") + pbg, strict=False)
    missing = {
        "worlds": given.worlds is None,
        "stars": not given.stars or not all(star.spectral for star in given.stars),
        "ex": not given.ex,
        "cx": not given.cx,
    }
    return (*(field for field, digit in digits if digit == ehex.UNKNOWN), *(key for key in missing if missing[key]))


def _digits(*values: int) -> str:
    return "".join(map(ehex.capped_digit, values))


def _spell(world: BodyBuilder) -> str:
    physical = _digits(world.size, world.atmosphere, world.hydrographics)
    return f"{world.port}{physical}{_digits(world.population, world.government, world.law)}-{ehex.DIGITS[world.tech]}"


def _round(value: float | None) -> float | None:
    """Rounds to five figures, which hides the last bits in which one machine's arithmetic differs from another's."""
    return None if value is None else float(f"{value:.5g}")


def _star(sun: StarBuilder, bodies: tuple[Body, ...]) -> Star:
    star, has_orbits = sun.type, sun.role != "companion"
    return Star(
        name=sun.name,
        spectral=star.spectral,
        role=sun.role,
        host=sun.host,
        orbit=sun.orbit,
        au=_round(sun.au),
        luminosity=star.luminosity,
        mass=star.mass,
        radius=star.radius,
        temperature_k=star.temperature_k,
        habitable_orbit=star.habitable_orbit if has_orbits else None,
        snow_line_au=_round(star.snow_line_au) if has_orbits else None,
        open_orbits=tuple(sun.open),
        forbidden_orbits=tuple(sorted(sun.forbidden)),
        orbits_au=sun.orbits.typical_au,
        bodies=bodies,
    )


def _body(world: BodyBuilder, main: BodyBuilder, main_uwp: str, row_remarks: tuple[str, ...]) -> Body:
    if world is main:
        uwp, codes = main_uwp, remarks.of_mainworld(main, row_remarks)
    elif world.kind == "gas_giant":
        uwp, codes = None, world.remarks
    else:
        uwp = overlay(world.given.uwp if world.given else None, _spell(world))
        codes = remarks.of_body(world, main)
    moons = sorted(world.moons, key=lambda moon: moon.orbit_km or 0)
    return Body(
        name=world.name,
        kind=world.kind,
        mainworld=world.mainworld,
        counted=world.counted,
        hidden=world.hidden,
        orbit=world.orbit,
        au=_round(world.au),
        orbit_km=_round(world.orbit_km),
        uwp=uwp,
        remarks=codes,
        world_type=world.world_type,
        makeup=world.makeup,
        diameter_km=world.diameter_km and float(round(world.diameter_km)),
        density=_round(world.density),
        mass=_round(world.mass),
        gravity=_round(world.gravity),
        pressure=_round(world.pressure),
        albedo=_round(world.albedo),
        temperature_k=_round(world.temperature_k),
        year_days=_round(world.year_days),
        day_hours=_round(world.day_hours),
        tide_locked=bool(world.tide_locked),
        tilt_degrees=_round(world.tilt_degrees),
        orbit_shape=world.orbit_shape,
        water_share=_round(world.water_share),
        seas=world.seas,
        geography=world.geography,
        resources=world.resources,
        rings=world.rings,
        minor_moons=world.minor_moons,
        facts=tuple(
            [Fact(key, value if isinstance(value, str) else _round(value) or 0.0) for key, value in world.facts.items()]
        ),
        satellites=tuple([_body(moon, main, main_uwp, row_remarks) for moon in moons]),
    )
