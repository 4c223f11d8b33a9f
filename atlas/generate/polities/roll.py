"""Rolls the polities of a sector. Their shape owes nothing to any system, so no edit moves a border."""

from heapq import heappop, heappush
from math import fsum, sqrt
from string import ascii_lowercase
from typing import NamedTuple

from atlas.dice import Dice
from atlas.hexes import COLUMNS, ROWS, Hex, sector_hexes
from atlas.model.inputs.given import Naming
from atlas.model.sector import Polity
from atlas.model.territory import connected_parts
from atlas.rules.names.generator import region_name
from atlas.rules.names.profanity import is_rude
from atlas.rules.names.syllables import SOUNDS

_CLAIMED_SHARE = 0.56
_SMALLEST_HEXES = 12
# Middle tones that read on black and on white, each far from the one before. None is the couriers' green.
_COLOURS = (
    "#d9534f",
    "#4a90d9",
    "#e0a030",
    "#a970d6",
    "#2bb3b1",
    "#e0699f",
    "#9aa838",
    "#d9773a",
    "#7a86e8",
    "#a88b6a",
)
_FORMS = (
    *("{} League", "{} Hegemony", "{} Union", "{} Compact", "{} Confederation", "{} Dominion", "{} Protectorate"),
    *("{} Commonwealth", "{} Concord", "{} Federation", "{} Assembly", "{} Directorate", "{} Combine", "{} Accord"),
    *("Republic of {}", "Kingdom of {}", "Principality of {}", "Empire of {}", "Duchy of {}", "Free Worlds of {}"),
)
# Published sectors and their readers already give these a meaning.
_TAKEN_PREFIXES = ("Na", "Cs", "Im", "Zh", "So", "As", "Va", "Hv", "Kk", "Dr", "Da", "Sw")
_FIRST_NAME = 16  # the subsectors have the region names before it


class RolledPolity(NamedTuple):
    polity: Polity
    centre: Hex
    hexes: list[Hex]
    style: str  # of its worlds' names


def roll_polities(seed: str, count: int | None, naming: Naming) -> list[RolledPolity]:
    """Rolls a sector's polities, largest first."""
    dice = Dice(seed, "", "polities")
    usual = 3 + dice.roll(1, 3)
    centres = _roll_centres(dice, usual if count is None else count)
    weights = [dice.between(0.7, 1.3) / (rank + 1.2) for rank in range(len(centres))]
    sizes = [max(_SMALLEST_HEXES, int(_CLAIMED_SHARE * COLUMNS * ROWS * each / fsum(weights))) for each in weights]
    territories = _spread(Dice(seed, "", "frontiers"), centres, sizes)
    styles, forms = (sorted(choices, key=lambda _: dice.share()) for choices in (SOUNDS, _FORMS))
    first_colour = dice.roll(1, len(_COLOURS))
    prefixes = set(_TAKEN_PREFIXES)
    rolled_polities = []
    for number, (centre, hexes) in enumerate(zip(centres, territories, strict=True)):
        style, form = naming.style or styles[number % len(styles)], forms[number % len(forms)]
        word = region_name(seed, _FIRST_NAME + number, style)
        # The first two letters are all that the oldest file format keeps, so they must tell polities apart.
        codes = (word[0] + letter + form.lstrip("{} ")[:2] for letter in word[1:] + ascii_lowercase)
        code = next(code for code in codes if code[:2] not in prefixes and not is_rude(code))
        prefixes.add(code[:2])
        colour = _COLOURS[(first_colour + number) % len(_COLOURS)]
        polity = Polity(code=code, name=form.format(word), colour=colour)
        rolled_polities.append(RolledPolity(polity, centre, hexes, style))
    return rolled_polities


def _roll_centres(dice: Dice, count: int) -> list[Hex]:
    """Rolls the polities' centres.

    Each is the furthest from the others of a few throws.
    """
    centres: list[Hex] = []
    for _ in range(count):
        throws = [Hex(3 + dice.roll(1, COLUMNS - 6), 3 + dice.roll(1, ROWS - 6)) for _ in range(6 + count)]
        centres.append(max(throws, key=lambda at: min((at.distance(centre) for centre in centres), default=0)))
    return centres


def _spread(dice: Dice, centres: list[Hex], sizes: list[int]) -> list[list[Hex]]:
    """Grows the polities' territories.

    All grow at once over uneven ground, the large ones faster, and each stops a hex short of the others.
    """
    ground = _roll_expansion_costs(dice)
    owners: dict[Hex, int] = {}
    room = list(sizes)
    paces = [sqrt(sizes[0] / size) for size in sizes]
    queue = sorted((0.0, centre, owner) for owner, centre in enumerate(centres))
    offered = set()
    while queue:
        effort, at, owner = heappop(queue)
        beside = at.neighbours()
        if room[owner] and at not in owners and all(owners.get(near, owner) == owner for near in beside):
            owners[at] = owner
            room[owner] -= 1
            for near in beside:
                if near in ground and (near, owner) not in offered:
                    offered.add((near, owner))
                    heappush(queue, (effort + ground[near] * paces[owner], near, owner))
    for hollow in connected_parts(ground.keys() - owners.keys()):
        around = {owners[near] for at in hollow for near in at.neighbours() if near in owners}
        if len(hollow) < _SMALLEST_HEXES and len(around) == 1:
            owners |= dict.fromkeys(hollow, around.pop())
    return [[at for at in ground if owners.get(at) == owner] for owner in range(len(centres))]


def _roll_expansion_costs(dice: Dice) -> dict[Hex, float]:
    """Rolls how hard each hex is to claim: throws on a coarse lattice, blended, so that borders have lobes and bays."""
    step = 4
    lattice = [[dice.share() for _ in range(ROWS // step + 2)] for _ in range(COLUMNS // step + 2)]
    ground = {}
    for at in sector_hexes():
        (column, across), (row, down) = divmod(at.x, step), divmod(at.y, step)
        left, right = (side[row] * (step - down) + side[row + 1] * down for side in lattice[column : column + 2])
        height = (left * (step - across) + right * across) / step**2
        ground[at] = 0.04 + height * height * height + 0.1 * dice.share()
    return ground
