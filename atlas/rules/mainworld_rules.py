"""Defines the half of a rule set that decides a system's row. As written here, it is Traveller5's."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from atlas.dice import D6, TWO_D6, Dice, Table
from atlas.model.codes.uwp import Uwp
from atlas.model.system import Zone
from atlas.rules import trade_codes
from atlas.rules.astronomy import stars
from atlas.rules.builders import BodyBuilder
from atlas.rules.roll_uwp import t5
from atlas.rules.trade_codes import Conditions

GAS_GIANTS = Table("Gas giants", TWO_D6, {5: 0, 7: 1, 9: 2, 11: 3, 12: 4})


class Profile(NamedTuple):
    """Holds a mainworld that was rolled before its stars. The system is then fitted to it."""

    uwp: Uwp
    climate: str = ""  # a key of planets.temperature.BANDS_K, where the rules roll one
    typed_garden: bool = False  # the referee asked for a pleasant world, so the dice do not spoil it


class MainworldRules:
    """Rolls the UWP, stars, counts, bases and zone, and gives the trade codes."""

    conditions: Mapping[str, Conditions] = trade_codes.CONDITIONS  # of each trade code
    base_ports: Mapping[str, str] = {letter: "".join(ports) for letter, (_, ports) in t5.BASES.items()}
    traveller5 = True  # rows carry its climate and status remarks, and pages show Ix, Ex, Cx and nobility

    def __init__(self) -> None:
        self.trade_codes = lru_cache(maxsize=64)(self._trade_codes)

    def _trade_codes(self, uwp: Uwp) -> tuple[str, ...]:
        return tuple(code for code, conditions in self.conditions.items() if trade_codes.meets(uwp, conditions))

    def roll_profile(self, dice: Dice, world: BodyBuilder) -> Profile | None:
        """Rolls a UWP within `world.allowed`. None leaves that to the system rules, once there is a star."""
        return None

    def least_tech(self, uwp: Uwp) -> int:
        """Returns the tech level that people need to live on such a world."""
        return 0

    def limit_air(self, world: BodyBuilder) -> None:
        """Narrows the atmosphere of a world other than the mainworld."""

    def roll_primary(self, dice: Dice, profile: Profile | None) -> str:
        return stars.roll_primary(dice)

    def roll_secondary(self, dice: Dice, primary: stars.StarType) -> str:
        return stars.roll_secondary(dice, primary)

    def roll_gas_giants(self, dice: Dice, most: int) -> int:
        return dice.fit(GAS_GIANTS, lambda count: count <= most) or 0

    def roll_belts(self, dice: Dice, most: int, gas_giants: int) -> int:
        return dice.digit("Belts", D6, -3, allowed=range(most + 1))

    def roll_bases(self, dice: Dice, uwp: Uwp) -> str:
        return t5.roll_bases(dice, uwp.port or "")

    def roll_highport(self, dice: Dice, uwp: Uwp) -> bool | None:
        """Returns None where the rules or the port have no such thing."""
        return None

    def roll_zone(self, dice: Dice, profile: Profile) -> tuple[Zone, str]:
        """Returns the zone, and a key of zones.REASONS if there is a reason to give."""
        return t5.travel_zone(profile.uwp.government or 0, profile.uwp.law or 0), ""
