"""Implements Traveller5 as written, within the limits of GURPS Traveller: First In."""

from atlas.dice import Dice
from atlas.rules.astronomy import gas_giants
from atlas.rules.astronomy.orbits import MAINWORLD_MODIFIERS, MAINWORLD_OFFSET
from atlas.rules.builders import BodyBuilder
from atlas.rules.roll_uwp import t5
from atlas.rules.rule_set import RuleSet
from atlas.rules.system_rules import SystemRules


class T5(SystemRules):
    giant_sizes = gas_giants.SMALL + gas_giants.LARGE

    def roll_offset(self, dice: Dice, world: BodyBuilder) -> int:
        """Rolls how far from the habitable orbit the mainworld lies.

        A farming world may be tropic or tundra, but not frozen.
        """
        reach = 1 if world.temperate else 2
        modifier = MAINWORLD_MODIFIERS.get(world.sun.type.letter, 0)
        return dice.fit(MAINWORLD_OFFSET, lambda offset: abs(offset) <= reach, modifier) or 0

    def shape(self, dice: Dice, world: BodyBuilder) -> None:
        recipe = t5.roll_world_type(dice, world, infernos=True)
        world.facts["t5_type"] = recipe.name
        t5.roll_environment(dice, world, recipe)

    def count_moons(self, dice: Dice, planet: BodyBuilder, major: int) -> tuple[int, int]:
        return major, major

    def limit_people(self, world: BodyBuilder, main: BodyBuilder) -> None:
        """Limits a world's population.

        Traveller5 lets people live anywhere, at any tech level, but fewer of them than on the mainworld.
        """
        if world is main:
            return
        most = max(main.population - 1, 0)
        if "population" in world.allowed:  # what is given comes first
            world.narrow("population", range(most + 1))
        else:
            world.population_cap = most


RULES = RuleSet(system=T5())
