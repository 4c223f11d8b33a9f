"""Turns a border's path into the hexes that it encloses."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from atlas.hexes import COLUMNS, ROWS, Hex


def enclosed_hexes(path: Sequence[Hex]) -> set[Hex]:
    """Returns the path's own hexes and all that it winds round. It may run either way, stay open or jump a gap."""
    walk = _joined([Hex(min(max(x, 0), COLUMNS + 1), min(max(y, 0), ROWS + 1)) for x, y in path])
    # Count the steps that cross the right-hand side of each column: rightward ones open a stretch of territory
    # below them and leftward ones close it, or the other way about.
    crossings: dict[tuple[int, int], int] = defaultdict(int)
    for here, there in pairwise(walk):
        crossings[min(here, there)] += there.x - here.x
    inside = set(walk)
    for x in {x for x, _ in crossings}:
        winding = 0
        for y in range(ROWS + 2):
            winding += crossings.get((x, y), 0)
            if winding:
                inside.add(Hex(x, y))
    return inside


def _joined(path: Sequence[Hex]) -> list[Hex]:
    """Returns the path as a closed walk in single steps.

    A gap is crossed by the path's own hexes where they are on the way.
    """
    own = set(path)
    walk = [path[0]]
    for goal in [*path[1:], path[0]]:
        while walk[-1].distance(goal) > 1:
            ways = [at for at in walk[-1].neighbours() if 0 <= at.y <= ROWS + 1]
            walk.append(min((at.distance(goal), at not in own, _squared_distance(at, goal), at) for at in ways)[-1])
        walk.append(goal)
    return walk


def _squared_distance(start: Hex, end: Hex) -> int:
    """Returns the squared distance between centres, in half hexes.

    Breaking ties by it keeps a walk near the straight line.
    """
    return 3 * (end.x - start.x) ** 2 + (2 * (end.y - start.y) - end.x % 2 + start.x % 2) ** 2
