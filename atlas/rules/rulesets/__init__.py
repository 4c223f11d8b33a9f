"""The rule sets. Each overrides what its source covers, and takes the rest from `Blended`."""

from atlas.rules.rulesets.blended import Blended
from atlas.rules.rulesets.fuzion import Fuzion
from atlas.rules.rulesets.mneme import Mneme
from atlas.rules.rulesets.percentile import Percentile
from atlas.rules.rulesets.physical import Physical
from atlas.rules.rulesets.t5 import T5

RULE_SETS = {rules.name: rules for rules in (Blended(), T5(), Physical(), Mneme(), Percentile(), Fuzion())}
NAMES = tuple(RULE_SETS)
