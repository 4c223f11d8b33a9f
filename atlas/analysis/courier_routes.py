"""Works out courier routes: each power joins its important worlds with as little line as will do. A house rule."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush

from atlas.analysis.ports import Port, pairs_within
from atlas.model.sector import Route
from atlas.rules.t5_extensions import CAPITALS

COURIER_JUMP = 4
_HUB_SHARE = 4  # one world in this many may be a hub
_HUB_SPACING = 3  # parsecs, unless a world is too important to pass by
_IMPORTANT = 4
_DETOUR_HUBS = 6  # hubs this far apart along the lines get a link of their own, which closes a loop
_PORT_COST = {"A": 0, "B": 1, "C": 4, "D": 9, "E": 14, "X": 30}

Links = list[list[tuple[int, int]]]  # by world: each world in range, and the cost of going there


def compute_courier_routes(ports: tuple[Port, ...]) -> tuple[Route, ...]:
    powers = defaultdict(list)
    for port in ports:
        powers[port.power].append(port)
    # Non-aligned worlds keep up a service among themselves only where there is no state to run one.
    governed = {port.at.position for port in ports if port.power}
    powers[""] = [port for port in powers[""] if port.at.position not in governed]
    return tuple(route for _, members in sorted(powers.items()) for route in _network(members))


def _network(ports: list[Port]) -> Iterator[Route]:
    """Builds Mehlhorn's Steiner tree: each world goes to its nearest hub, and adjacent hubs join, cheapest first."""
    links: Links = [[] for _ in ports]
    for first, second, parsecs in pairs_within([port.at for port in ports], COURIER_JUMP):
        cost = 8 + parsecs**2 + _PORT_COST[ports[first].starport] + _PORT_COST[ports[second].starport]
        links[first].append((second, cost))
        links[second].append((first, cost))
    nearest = _nearest_hubs(links, _hubs(ports))
    bridges = sorted(
        (nearest[first][0] + cost + nearest[second][0], first, second)
        for first in nearest
        for second, cost in links[first]
        if first < second and nearest[first][1] != nearest[second][1]
    )
    joined: dict[int, set[int]] = defaultdict(set)
    legs = set()
    for _, first, second in bridges:
        one, other = nearest[first][1], nearest[second][1]
        if not _is_near(joined, one, other):
            joined[one].add(other)
            joined[other].add(one)
            legs.add((first, second))
            for stop in (first, second):
                while (before := nearest[stop][2]) != stop:
                    legs.add((min(stop, before), max(stop, before)))
                    stop = before
    for first, second in sorted(legs):
        yield Route(start=ports[first].at, end=ports[second].at, allegiance=ports[first].allegiance)


def _hubs(ports: list[Port]) -> list[int]:
    def rank(number: int) -> tuple[bool, int, int, int]:
        port = ports[number]
        return set(CAPITALS).isdisjoint(port.codes), -port.importance, _PORT_COST[port.starport], -port.population

    hubs, served = [], set()
    for place, number in enumerate(sorted(range(len(ports)), key=rank)):
        port = ports[number]
        vital = port.importance >= _IMPORTANT or not set(CAPITALS).isdisjoint(port.codes)
        if vital or (place <= len(ports) // _HUB_SHARE + 1 and port.at not in served):
            hubs.append(number)
            served.update(port.at.within(_HUB_SPACING - 1))
    return hubs


def _nearest_hubs(links: Links, hubs: list[int]) -> dict[int, tuple[int, int, int]]:
    """Returns the cost, the hub and the next stop towards it, for each world that can reach a hub."""
    nearest: dict[int, tuple[int, int, int]] = {}
    queue = sorted((0, hub, hub, hub) for hub in hubs)
    while queue:
        cost, hub, before, number = heappop(queue)
        if number not in nearest:
            nearest[number] = cost, hub, before
            for other, step in links[number]:
                if other not in nearest:
                    heappush(queue, (cost + step, hub, number, other))
    return nearest


def _is_near(joined: dict[int, set[int]], start: int, end: int) -> bool:
    seen = frontier = {start}
    for _ in range(_DETOUR_HUBS - 1):
        frontier = {other for hub in frontier for other in joined[hub]} - seen
        if end in frontier:
            return True
        seen = seen | frontier
    return False
