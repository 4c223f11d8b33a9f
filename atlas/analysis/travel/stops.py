"""Works out what a stop at each system takes: flight times, fuel and fees. The site's planner gets the same table."""

from collections.abc import Container, Sequence

from msgspec import Struct

from atlas.dice import Dice
from atlas.hexes import Hex
from atlas.model.atlas import Edition
from atlas.model.system import System, Zone
from atlas.model.travel.commerce import Commerce
from atlas.rules.astronomy.travel import SystemPositions, flight_hours
from atlas.rules.commerce import BOOKS
from atlas.rules.refuelling import PortFuel, fuel, starport_class


class Stop(Struct, frozen=True, array_like=True, gc=False):
    """Holds one system's figures. Times are at 1 g, and 0 where too little is known."""

    zone: Zone
    world_minutes: int  # between the mainworld and the nearest place to jump
    giant_minutes: int | None  # likewise for the gas giant; None if there is none
    crossing_minutes: int  # between the two
    water: bool
    port_fuel: PortFuel | None
    berthing_cr: int


_BEST = Stop("green", 0, None, 0, False, "refined", 0)


def stop_at(system: System, commerce: Commerce | None, *, stellar_limits: bool) -> Stop:
    positions, world, sources = SystemPositions(system, stellar_limits), system.mainworld, fuel(system)
    giant, flight = positions.nearest_giant(), _minutes(positions.approach(world).km) if world else 0
    return Stop(
        zone=system.zone,
        world_minutes=flight,
        giant_minutes=_minutes(positions.approach(giant).km) if giant else flight if sources.gas_giant else None,
        crossing_minutes=_minutes(positions.km_between(giant, world)) if giant and world else 0,
        water=sources.water,
        port_fuel=sources.port,
        berthing_cr=berthing_cr(system, commerce) if commerce else 0,
    )


def berthing_cr(system: System, commerce: Commerce) -> int:
    """Returns the port's fee. It is no secret, so it is thrown from the system's own number and not from the seed."""
    fee = BOOKS[commerce.book].berthing_cr(starport_class(system))
    return fee.throw(Dice(str(system.variety), system.hex, "berthing"))


def _minutes(km: float) -> int:
    return round(60 * flight_hours(km, 1))


class Stops:
    """Gives the Stop at any hex of an edition, working each out when it is first asked for.

    If only some systems were generated, a search is told the best of any other, which is then noted as `missing`.
    """

    def __init__(self, edition: Edition, generated: Container[Hex] | None = None) -> None:
        self._generated = generated
        self.systems = {sector.locate(system.hex): system for sector in edition.sectors for system in sector.systems}
        self.commerce = edition.commerce
        self._stellar_limits = edition.settings.stellar_limits
        self._known: dict[Hex, Stop] = {}
        self.missing: set[Hex] = set()

    def __getitem__(self, at: Hex) -> Stop:
        if at not in self._known:
            system, limits = self.system(at), self._stellar_limits
            self._known[at] = _BEST if at in self.missing else stop_at(system, self.commerce, stellar_limits=limits)
        return self._known[at]

    def system(self, at: Hex) -> System:
        if self._generated is not None and at not in self._generated:
            self.missing.add(at)
        return self.systems[at]

    def within(self, at: Hex, parsecs: int) -> Sequence[Hex]:
        """Returns the other systems up to that far away, in hex order."""
        return [near for near in at.within(parsecs) if near in self.systems and near != at]
