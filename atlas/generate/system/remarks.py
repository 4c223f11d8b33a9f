"""Remarks: those that were given, and those that follow from a world's UWP and its place."""

from atlas.generate.system.growth import Growth
from atlas.model.system import Zone
from atlas.model.uwp import parse_uwp
from atlas.rules import climate, trade_codes
from atlas.rules.trade_codes import CLIMATE_OFFSETS, CONDITIONS
from atlas.rules.world import World


def of_system(growth: Growth, main: World, zone: Zone) -> tuple[str, ...]:
    """Imported remarks stay as they are. So do typed ones that hold a trade code; others are added to ours."""
    given = growth.given.remarks
    if given is not None and (growth.request.imported or any(code in CONDITIONS for code in given)):
        return given
    uwp = main.uwp
    derived = (*trade_codes.trade_codes(uwp), *_of_place(main), *trade_codes.status_codes(uwp, zone))
    return tuple(dict.fromkeys((*derived, *(given or ()))))


def of_rolled_digits(growth: Growth, main: World) -> tuple[str, ...]:
    """The trade codes that an imported row could not list, because they follow from digits that it left unknown."""
    if not growth.request.imported:
        return ()
    proven = trade_codes.trade_codes(parse_uwp(growth.given.uwp))
    return tuple(code for code in trade_codes.trade_codes(main.uwp) if code not in proven)


def of_mainworld(main: World, row: tuple[str, ...]) -> tuple[str, ...]:
    """The row's plain codes, leaving out any that name another world, and those of its place."""
    if main.given and main.given.remarks is not None:
        return main.given.remarks
    plain = [code for code in row if len(code) == 2 and code.isalpha()]
    return tuple(dict.fromkeys((*plain, *_of_place(main))))


def of_body(world: World, main: World) -> tuple[str, ...]:
    if world.given and world.given.remarks is not None:
        return world.given.remarks
    if not world.population:
        return tuple(_of_place(world))
    uses = trade_codes.outpost_codes(
        world.uwp,
        in_habitable_orbit=not world.offset and world.seas == "water",
        industrial_mainworld="In" in trade_codes.trade_codes(main.uwp),
    )
    return (*uses, *_of_place(world))


def _of_place(world: World) -> list[str]:
    """A climate code is left off where another star's light, or a rule set's own albedo, belies it."""
    codes = [code for code in world.remarks if code in CLIMATE_OFFSETS]
    mean_k = world.temperature_k or 0
    if (
        not codes
        and world.offset
        and (mean_k >= climate.LEAST_HOT_K if world.offset < 0 else mean_k < climate.TEMPERATE_K[0])
    ):
        codes = trade_codes.climate_codes(world.uwp, world.offset)
    if world.parent is None:
        return [*codes, "Tz"] if world.tide_locked else codes
    return [*codes, "Lk" if world.tide_locked else "Sa"] if world.orbit_km else codes
