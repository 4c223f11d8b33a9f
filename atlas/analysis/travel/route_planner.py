"""Finds the best route for a ship. The site's planner.js ranks routes the same way, and tests hold the two equal.

Space has no obstacles, so a ship that has filled its tank can reach any system in range by the straight line. The
search therefore runs between places to refuel, and the hexes that it only passes through are filled in afterwards.
"""

import math
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from atlas.analysis.travel.stops import Stops
from atlas.hexes import Hex
from atlas.model.travel.journey import (
    JUMP_MINUTES,
    MONTH_MINUTES,
    TRADING,
    Journey,
    Obstacle,
    Reason,
    Refuelling,
    RouteOptions,
    Step,
    rounded,
)
from atlas.model.travel.ship import LONGEST_JUMP, Ship


class _Departure(NamedTuple):
    """Describes one way to leave a system."""

    refuelling: Refuelling
    minutes: int
    berthing_cr: int
    cr_a_ton: int
    parsecs: int  # how far the ship can then go


class _Arrival(NamedTuple):
    """Holds the totals on reaching a hex, and the way there."""

    at: Hex
    fuel_parsecs: int = 0  # left in the tank
    jumps: int = 0
    parsecs: int = 0
    dry_stops: int = 0
    minutes: int = 0
    fuel_tenth_cr: int = 0
    berthing_cr: int = 0
    departure: _Departure | None = None  # from the stop before
    before: "_Arrival | None" = None


def plan_route(stops: Stops, named: Sequence[Hex], ship: Ship, options: RouteOptions) -> Journey:
    """Returns the best journey through the named stops in order, or the obstacle to it."""
    planner = _Planner(stops, named, ship, options)
    arrivals, reached = planner.search()
    return (
        planner.journey(arrivals[0]) if arrivals else Journey(obstacle=_obstacle(stops, named, reached, ship, options))
    )


def direct_journey(stops: Stops, start: Hex, end: Hex, ship: Ship) -> Journey | None:
    """Returns the journey of one jump after filling the tank, or None if the ship cannot refuel at the start."""
    planner = _Planner(stops, (start, end), ship, TRADING)
    return planner.direct(start, end) if planner.refuelling(start, named=True) else None


def _obstacle(stops: Stops, named: Sequence[Hex], reached: int, ship: Ship, options: RouteOptions) -> Obstacle:
    def works(ship: Ship, options: RouteOptions) -> bool:
        return _Planner(stops, named, ship, options).search()[1] > reached

    any_fuel = replace(options, by="jumps", need_fuel=False, track_fuel=False)
    eased: dict[Reason, RouteOptions] = {
        "zones": replace(options, avoid_red=False, avoid_amber=False),
        "fuel": any_fuel,
        "zones_and_fuel": RouteOptions(),
    }
    reason: Reason = next(
        (reason for reason, other in eased.items() if other != options and works(ship, other)), "range"
    )
    ratings = range(ship.jump + 1, LONGEST_JUMP + 1)
    needed = next((jump for jump in ratings if works(ship.with_jump(jump), options)), None)
    return Obstacle(named[reached], named[reached + 1], reason, needed)


class _Planner:
    def __init__(self, stops: Stops, named: Sequence[Hex], ship: Ship, options: RouteOptions) -> None:
        self.stops, self.named, self.ship, self.options = stops, named, ship, options
        self.tracks_fuel = options.track_fuel or options.by != "jumps"
        self.reach = ship.range_parsecs if self.tracks_fuel and not options.need_fuel else ship.jump
        self.shunned = ("red", "amber") if options.avoid_amber else ("red",) if options.avoid_red else ()
        commerce = stops.commerce
        self.refined_cr, self.unrefined_cr = (commerce.refined_cr, commerce.unrefined_cr) if commerce else (0, 0)
        self.monthly_cr = ship.monthly_cost_cr if commerce else 0

    def search(self) -> tuple[list[_Arrival], int]:
        """Returns the ways to the last stop, or none; and the number of the last stop that can be reached."""
        start = self.named[0]
        full = self.options.tank_full or not self.refuelling(start, named=True)
        arrivals = [_Arrival(start, self.reach if full else 0)]
        for number, (here, end) in enumerate(pairwise(self.named)):
            # Where fuel is slow or impossible to get, a worse way in may leave more of it to go on with.
            carries_fuel = self.tracks_fuel and number + 2 < len(self.named) and not self._fuel_at_hand(end)
            if here != end and not (arrivals := self._leg(arrivals, end, carries_fuel)):
                return [], number
        return arrivals, len(self.named) - 1

    def direct(self, start: Hex, end: Hex) -> Journey:
        origin = _Arrival(start)
        ways = (self._arrive(origin, way, end, landing=True) for way in self.refuelling(start, named=True))
        return self.journey(min(ways, key=self._rank))

    def _leg(self, starts: list[_Arrival], end: Hex, carries_fuel: bool) -> list[_Arrival]:
        """Runs an A* search, and returns the best arrival with each amount of fuel that matters."""
        best: dict[tuple[Hex, int], tuple[tuple[int, ...], _Arrival]] = {}
        queue: list[tuple[tuple[int, ...], tuple[int, ...], Hex]] = []
        settled = {starts[0].at}

        def leave(here: _Arrival, ways: list[_Departure]) -> None:
            for way in ways:
                for near in self.stops.within(here.at, way.parsecs):
                    if near == end or near not in settled:
                        arrival = self._arrive(here, way, near, landing=near == end)
                        key, rank = (near, arrival.fuel_parsecs * (carries_fuel and near == end)), self._rank(arrival)
                        if key not in best or rank < best[key][0]:
                            best[key] = rank, arrival
                            heappush(queue, (self._best_case(arrival, end), rank, near))

        for start in starts:
            leave(start, self._departures_from_named(start))
        while queue:
            at = heappop(queue)[-1]
            if at == end and not carries_fuel:
                break
            if at != end and at not in settled:
                settled.add(at)
                leave(best[at, 0][1], self._departures_from_stopover(at) if self._may_stop_at(at) else [])
        return [arrival for _, arrival in sorted(each for (at, _), each in best.items() if at == end)]

    def _rank(self, arrival: _Arrival) -> tuple[int, ...]:
        """Orders arrivals by the goal. Of equal ways, the one from the lowest hex wins."""
        paid = (arrival.fuel_tenth_cr + 10 * arrival.berthing_cr) * (MONTH_MINUTES // 10)
        cost, length = paid + self.monthly_cr * arrival.minutes, (arrival.jumps, arrival.parsecs)
        came_from = (*arrival.before.at, -arrival.fuel_parsecs) if arrival.before else ()
        if self.options.by == "jumps":
            return *length, arrival.dry_stops, arrival.minutes, cost, *came_from
        first = (arrival.minutes, cost) if self.options.by == "fastest" else (cost, arrival.minutes)
        return *first, *length, *came_from

    def _best_case(self, arrival: _Arrival, end: Hex) -> tuple[int, ...]:
        """Returns the first two figures of the best rank with which the ship could go on to the end."""
        parsecs = arrival.at.distance(end)
        jumps = -(-parsecs // self.ship.jump)
        minutes = arrival.minutes + jumps * JUMP_MINUTES
        there = arrival._replace(jumps=arrival.jumps + jumps, parsecs=arrival.parsecs + parsecs, minutes=minutes)
        return self._rank(there)[:2]

    def _arrive(self, before: _Arrival, way: _Departure, at: Hex, *, landing: bool) -> _Arrival:
        parsecs = before.at.distance(at)
        jumps = -(-parsecs // self.ship.jump)
        flight, fee = (self._flown(self.stops[at].world_minutes), self.stops[at].berthing_cr) if landing else (0, 0)
        return _Arrival(
            at,
            way.parsecs - parsecs if self.tracks_fuel else 0,
            before.jumps + jumps,
            before.parsecs + parsecs,
            before.dry_stops + (way.refuelling == "assumed"),
            before.minutes + way.minutes + jumps * JUMP_MINUTES + flight,
            before.fuel_tenth_cr + self.ship.tons * parsecs * way.cr_a_ton,
            before.berthing_cr + way.berthing_cr + fee,
            way,
            before,
        )

    def refuelling(self, at: Hex, *, named: bool) -> list[_Departure]:
        """Returns each way to fill the tank. At a named stop the ship is on the ground, and has paid its berthing."""
        stop, trips = self.stops[at], 1 if named else 2
        flight, fee = trips * self._flown(stop.world_minutes), 0 if named else stop.berthing_cr
        ways = []
        # Unrefined fuel risks a misjump, so where both are sold it is bought only to save money.
        if stop.port_fuel == "refined" and not (self.options.by == "cheapest" and self.unrefined_cr < self.refined_cr):
            ways.append(_Departure("refined", flight, fee, self.refined_cr, self.reach))
        elif stop.port_fuel:
            ways.append(_Departure("unrefined", flight, fee, self.unrefined_cr, self.reach))
        if self.ship.streamlined and stop.water and (stop.port_fuel != "refined" or self.options.by == "cheapest"):
            ways.append(_Departure("water", flight, 0, 0, self.reach))
        if self.ship.streamlined and stop.giant_minutes is not None:
            way_there = stop.crossing_minutes if named else stop.giant_minutes
            ways.append(_Departure("giant", self._flown(way_there) + self._flown(stop.giant_minutes), 0, 0, self.reach))
        return ways

    def _departures_from_stopover(self, at: Hex) -> list[_Departure]:
        ways = self.refuelling(at, named=False)
        ignores_fuel = not (self.tracks_fuel or self.options.need_fuel)
        return ways or [_Departure("assumed", 0, 0, self.unrefined_cr, self.reach)] * ignores_fuel

    def _departures_from_named(self, here: _Arrival) -> list[_Departure]:
        ways = self.refuelling(here.at, named=True)
        if self._fuel_at_hand(here.at):
            return ways
        # Fuel that was brought along is counted at the unrefined price.
        onward = _Departure("", self._flown(self.stops[here.at].world_minutes), 0, self.unrefined_cr, here.fuel_parsecs)
        if not (ways or self.tracks_fuel or here.fuel_parsecs):
            return [onward._replace(refuelling="assumed", parsecs=self.reach)]
        return [onward, *ways]

    def _fuel_at_hand(self, at: Hex) -> bool:
        return any(way.refuelling != "giant" for way in self.refuelling(at, named=True))

    def _may_stop_at(self, at: Hex) -> bool:
        return self.stops.system(at).zone not in self.shunned or at in self.named

    def _flown(self, minutes_at_1_g: int) -> int:
        return math.floor(minutes_at_1_g / math.sqrt(self.ship.thrust) + 0.5)

    def journey(self, last: _Arrival) -> Journey:
        steps, arrival = [Step(last.at, 0, last.minutes)], last
        while (before := arrival.before) and (way := arrival.departure):
            hexes = [before.at, *self._passed(before.at, arrival.at)]
            steps[0] = replace(steps[0], parsecs=hexes[-1].distance(arrival.at))
            steps[:0] = [Step(before.at, 0, before.minutes, way.refuelling)] + [
                Step(at, previous.distance(at), before.minutes + way.minutes + number * JUMP_MINUTES)
                for number, (previous, at) in enumerate(pairwise(hexes), 1)
            ]
            arrival = before
        running_cr = rounded(self.monthly_cr * last.minutes, MONTH_MINUTES)
        return Journey(tuple(steps), rounded(last.fuel_tenth_cr, 10), last.berthing_cr, running_cr)

    def _passed(self, at: Hex, end: Hex) -> Iterator[Hex]:
        """Yields the hexes where the ship waits between jumps: a system that it may stop at, or else deep space."""
        jump = self.ship.jump
        while (left := at.distance(end)) > jump:
            most_left = (left - 1) // jump * jump
            on_line = [
                near
                for near in at.within(jump)
                if near.distance(end) <= most_left and at.distance(near) + near.distance(end) == left
            ]
            at = min(on_line, key=lambda near: (self._unwelcome(near), near.distance(end), near))
            yield at

    def _unwelcome(self, at: Hex) -> int:
        return 1 if at not in self.stops.systems else 0 if self._may_stop_at(at) else 2
