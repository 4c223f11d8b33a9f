"""Defines a planned journey, and the choices that it was planned by."""

from typing import Literal

from msgspec import Struct

from atlas.hexes import Hex

Goal = Literal["jumps", "fastest", "cheapest"]
Reason = Literal["range", "zones", "fuel", "zones_and_fuel"]
# How the tank is filled at a stop. "" is not at all, and "assumed" is a dry stop in a plan that ignores fuel.
Refuelling = Literal["", "refined", "unrefined", "water", "giant", "assumed"]

MINUTES_A_DAY = 1440
JUMP_MINUTES = 7 * MINUTES_A_DAY
MONTH_MINUTES = 28 * MINUTES_A_DAY  # ships pay their bills every four weeks


class RouteOptions(Struct, frozen=True, kw_only=True):
    """Holds the crew's choices. The limits apply to stopovers, never to the places that were asked for."""

    by: Goal = "jumps"
    avoid_red: bool = False
    avoid_amber: bool = False  # and red with it
    need_fuel: bool = False  # refuel after every jump
    track_fuel: bool = False  # go only as far as the tank allows, which may be through empty hexes
    tank_full: bool = True  # at the start


TRADING = RouteOptions(track_fuel=True, tank_full=False)  # a trader buys its own fuel, from the first port on


class Obstacle(Struct, frozen=True):
    """Describes the first leg that cannot be made."""

    start: Hex
    end: Hex
    reason: Reason
    jump_needed: int | None  # the least rating that would do within the same limits, if any would


class Step(Struct, frozen=True, gc=False):
    """Holds one hex of a journey."""

    at: Hex
    parsecs: int  # of the jump to here
    minutes: int  # since the start, on arrival
    refuelling: Refuelling = ""


class Journey(Struct, frozen=True):
    """Holds a route with its time and its cost, or else what stands in its way."""

    steps: tuple[Step, ...] = ()  # both ends included
    fuel_cr: int = 0
    berthing_cr: int = 0
    running_cr: int = 0  # the ship's monthly cost, for the time that it takes
    obstacle: Obstacle | None = None

    @property
    def path(self) -> tuple[Hex, ...]:
        return tuple(step.at for step in self.steps)

    @property
    def hops(self) -> list[int]:
        """Returns the parsecs of each jump."""
        return [step.parsecs for step in self.steps[1:]]

    @property
    def jumps(self) -> int:
        return len(self.hops)

    @property
    def parsecs(self) -> int:
        return sum(self.hops)

    @property
    def minutes(self) -> int:
        return self.steps[-1].minutes if self.steps else 0

    @property
    def cost_cr(self) -> int:
        return self.fuel_cr + self.berthing_cr + self.running_cr


def rounded(dividend: int, divisor: int) -> int:
    """Divides to the nearest whole number, a half going up. Whole numbers keep the site's sums equal to ours."""
    return (2 * dividend + divisor) // (2 * divisor)


def days(minutes: int) -> float:
    """Returns a time in days, to one decimal place."""
    return rounded(10 * minutes, MINUTES_A_DAY) / 10
