"""Holds the rolls that the core books of Classic, Mongoose and Cepheus share. Each overrides where it differs."""

from collections.abc import Mapping, Sequence

from atlas.dice import D6, D12, TWO_D6, Dice, Table
from atlas.model.codes.uwp import Uwp
from atlas.model.system import Zone
from atlas.rules import zones
from atlas.rules.astronomy import stars
from atlas.rules.builders import ANY_DIGIT, ZERO, BodyBuilder
from atlas.rules.mainworld_rules import MainworldRules, Profile
from atlas.rules.planets.world_types import TYPES
from atlas.rules.trade_codes import Conditions, digits, meets, when

STARPORT = Table("Starport", TWO_D6, {2: "X", 4: "E", 6: "D", 8: "C", 10: "B", 12: "A"})
GAS_GIANTS = Table("Gas giants", TWO_D6, {4: 1, 6: 2, 8: 3, 11: 4, 12: 5})
BELTS = Table("Belts", TWO_D6, {6: 1, 11: 2, 12: 3})
HIGHPORTS = {"A": 6, "B": 8, "C": 10, "D": 12}
PORT_TECH = {"A": 6, "B": 4, "C": 2, "X": -4}

# Ours: none of the books rolls stars.
LETTER = Table("Spectral type", TWO_D6, {6: "M", 8: "K", 10: "G", 12: "F"})
RARE_STAR = Table("Rare primary", D6, {1: "A V", 2: "K III", 3: "M III", 4: "K VI", 5: "M VI", 6: "D"})
BREATHABLE = digits("4-9")
_GIANTS = ("Ia", "Ib", "II", "III")
_SECONDARY_TRIES = 8

Modifiers = Sequence[tuple[Conditions, int]]
"""Values that each apply to a world which meets the conditions."""

TECH: Modifiers = (
    (when(size="0-1"), 2),
    (when(size="2-4"), 1),
    (when(atmosphere="0-3 A-Z"), 1),
    (when(hydrographics="9"), 1),
    (when(hydrographics="A"), 2),
    (when(population="1-5"), 1),
    (when(government="0 5"), 1),
    (when(government="D"), -2),
)
_HIGHPORT: Modifiers = (
    (when(tech="9-B"), 1),
    (when(tech="C-Z"), 2),
    (when(population="9-Z"), 1),
    (when(population="0-6"), -1),
)


def total(modifiers: Modifiers, uwp: Uwp) -> int:
    return sum(value for conditions, value in modifiers if meets(uwp, conditions))


def succeeds(dice: Dice, rule: str, least: int | None, modifier: int = 0) -> bool:
    """Throws 2D for at least a number. With no number, there is no throw."""
    return least is not None and dice.throw(f"{rule}, on {least} or more", TWO_D6, modifier) >= least


class CoreBook(MainworldRules):
    traveller5 = False
    largest_airless = 0  # size
    hydrographics_modifiers: Modifiers = ((when(atmosphere="0 1 A-Z"), -4),)
    population_modifiers: Modifiers = ()
    starport = STARPORT
    tech_modifiers: Modifiers = TECH
    least_techs: Modifiers = ()
    bases: Mapping[str, tuple[str, Mapping[str, int]]] = {  # each with its name, and the throw by starport
        "N": ("Naval base", {"A": 8, "B": 8}),
        "S": ("Scout base", {"A": 10, "B": 9, "C": 8, "D": 7}),
    }
    red_on = 2  # or less on 1D, for a peopled world with no port

    def __init__(self) -> None:
        super().__init__()
        self.conditions = dict(sorted(self.conditions.items()))
        self.base_ports = {letter: "".join(ports) for letter, (_, ports) in self.bases.items()}

    def roll_profile(self, dice: Dice, world: BodyBuilder) -> Profile:
        garden = TYPES["garden"].digits
        has_typed_air = world.choices("atmosphere") <= garden["atmosphere"]
        climate = self._roll_environment(dice, world)
        self._roll_society(dice.fork("people"), world)
        return Profile(world.uwp, climate, has_typed_air and meets(world.uwp, garden))

    def _roll_environment(self, dice: Dice, world: BodyBuilder) -> str:
        if 0 not in world.choices("atmosphere"):
            world.narrow("size", (size for size in ANY_DIGIT if size > self.largest_airless))
        world.size = dice.digit("Size", TWO_D6, -2, allowed=world.allowed.get("size"))
        if world.size <= self.largest_airless:
            world.narrow("atmosphere", ZERO)
        if 0 not in world.choices("population"):  # they must be able to live there at a tech level that is given
            most = max(world.choices("tech"))
            if most < max((least for _, least in self.least_techs), default=0):
                airs = (air for air in ANY_DIGIT if self.least_tech(world.uwp._replace(atmosphere=air)) <= most)
                world.narrow("atmosphere", airs)
        world.atmosphere = dice.digit("Atmosphere", TWO_D6, world.size - 7, 15, world.allowed.get("atmosphere"))
        if world.size <= 1:
            world.narrow("hydrographics", ZERO)
        climate = self.roll_climate(dice.fork("climate"), world)
        modifier = self.hydrographics_modifier(world.uwp, climate) - 7
        world.hydrographics = dice.digit("Hydrographics", TWO_D6, modifier, 10, world.allowed.get("hydrographics"))
        return climate

    def _roll_society(self, dice: Dice, world: BodyBuilder) -> None:
        if len(world.ports) == 1:
            world.narrow("population", (each for each in ANY_DIGIT if world.ports in self._ports_at(each)))
        modifier = total(self.population_modifiers, world.uwp) - 2
        world.population = dice.digit("Population", TWO_D6, modifier, 10, world.allowed.get("population"))
        for field in () if world.population else ("government", "law", "tech"):
            world.narrow(field, ZERO)
        world.government = dice.digit("Government", TWO_D6, world.population - 7, 15, world.allowed.get("government"))
        world.law = self.roll_law(dice, world)
        modifier = total(self.tech_modifiers, world.uwp)
        if world.population and len(techs := world.choices("tech")) == 1:
            world.narrow_ports(port for port in "ABCDEX" if 1 <= min(techs) - modifier - PORT_TECH.get(port, 0) <= 6)
        ports, port_modifier = world.ports or "ABCDEX", self.port_modifier(world.population)
        rolled = dice.fork("port").fit(self.starport, ports.__contains__, port_modifier) if len(ports) > 1 else None
        world.port = rolled or ports[0]
        modifier += PORT_TECH.get(world.port, 0)
        world.tech = dice.digit("Tech level", D6, modifier, allowed=world.allowed.get("tech"))
        if world.population and world.tech < (least := self.least_tech(world.uwp)) and least in world.choices("tech"):
            world.tech = dice.choose("Tech level, raised to keep them alive", [least])

    def _ports_at(self, population: int) -> list[str]:
        return [port for port, _, _ in self.starport.odds(TWO_D6, self.port_modifier(population))]

    def roll_climate(self, dice: Dice, world: BodyBuilder) -> str:
        return ""

    def hydrographics_modifier(self, uwp: Uwp, climate: str) -> int:
        return (uwp.atmosphere or 0) + total(self.hydrographics_modifiers, uwp)

    def roll_law(self, dice: Dice, world: BodyBuilder) -> int:
        return dice.digit("Law level", TWO_D6, world.government - 7, allowed=world.allowed.get("law"))

    def port_modifier(self, population: int) -> int:
        return 0

    def least_tech(self, uwp: Uwp) -> int:
        return max((least for conditions, least in self.least_techs if meets(uwp, conditions)), default=0)

    def limit_air(self, world: BodyBuilder) -> None:
        if world.sun.type.size in _GIANTS or not world.sun.type.letter:
            world.narrow("atmosphere", ANY_DIGIT - BREATHABLE)

    def roll_primary(self, dice: Dice, profile: Profile | None) -> str:
        is_breathable = profile is not None and profile.uwp.atmosphere in BREATHABLE
        if not is_breathable and dice.throw("A rare primary, on 12", D12) == 12:
            letter, _, size = dice.look_up(RARE_STAR).partition(" ")
            return stars.roll_subtype(dice, letter, size) if size else letter
        # A red dwarf would lock a garden's face to it.
        is_garden = profile is not None and profile.typed_garden
        letter = dice.fit(LETTER, lambda letter: letter != "M" or not is_garden, 2 * is_breathable) or "G"
        return stars.roll_subtype(dice, letter, "V")

    def roll_secondary(self, dice: Dice, primary: stars.StarType) -> str:
        rolled = (stars.roll_secondary(dice, primary) for _ in range(_SECONDARY_TRIES))
        return next((each for each in rolled if stars.star_type(each).luminosity <= primary.luminosity), "BD")

    def roll_gas_giants(self, dice: Dice, most: int) -> int:
        return min(dice.look_up(GAS_GIANTS), most) if dice.throw("Gas giants, on 9 or less", TWO_D6) <= 9 else 0

    def roll_belts(self, dice: Dice, most: int, gas_giants: int) -> int:
        return min(dice.look_up(BELTS, min(gas_giants, 1)), most) if succeeds(dice, "Belts", 8) else 0

    def roll_bases(self, dice: Dice, uwp: Uwp) -> str:
        found = ""
        for letter, (name, throws) in self.bases.items():
            modifier = self.base_modifier(letter, uwp, found)
            if modifier is not None and succeeds(dice.fork(name.lower()), name, throws.get(uwp.port or ""), modifier):
                found += letter
        return "".join(sorted(found))

    def base_modifier(self, letter: str, uwp: Uwp, found: str) -> int | None:
        """Returns the modifier to the throw for a base, or None if those already found rule it out."""
        return 0

    def roll_highport(self, dice: Dice, uwp: Uwp) -> bool | None:
        least = HIGHPORTS.get(uwp.port or "")
        return None if least is None else succeeds(dice, "Highport", least, total(_HIGHPORT, uwp))

    def roll_zone(self, dice: Dice, profile: Profile) -> tuple[Zone, str]:
        uwp = profile.uwp
        may_be_red = uwp.port == "X" and uwp.population and not profile.typed_garden
        if may_be_red and dice.fork("red").throw(f"Red zone, on {self.red_on} or less", D6) <= self.red_on:
            return "red", dice.choose("Reason", zones.reasons_for("red", uwp))
        if (reasons := zones.reasons_for("amber", uwp)) and dice.throw("Amber zone, on 1", D6) == 1:
            return "amber", dice.choose("Reason", reasons)
        return "green", ""
