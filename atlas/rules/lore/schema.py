"""Lists the tables that there are, the keys of their entries, and the blanks that their texts may have."""

import re
from typing import Literal, NamedTuple, get_args

from atlas.model.lore import Ground, Truth
from atlas.rules.lore.facts import NAMED

MARKUP = re.compile(r"\{([^{}]*)\}|\[([^\[\]|]*\|[^\[\]]*)\]")
"""A {blank}, or a choice of [this|that]."""

TERMS = ("wilds", "vehicle", "goods")  # blanks that the `terms` table fills
PEOPLED_BLANKS = ("capital", "town", "port", "ruler", "title", "contact")
COMMON_BLANKS = ("world", "name", *TERMS, *NAMED, *PEOPLED_BLANKS)

ORIGIN = "origin"
TOPICS = (
    ORIGIN, "age", "ground", "housing", "air", "food", "living", "money", "owner", "rule", "law", "rank", "war",
    "family", "names", "speech", "time", "visitors", "traffic", "port", "staying",
)  # fmt: skip
"""What an entry can claim or assume of a whole world. docs/lore.md says what each covers."""
TOPIC_KEYS = ("claims", "assumes")

RISKS = ("low", "medium", "high")
_GOVERNMENTS = tuple("0123456789abcdef")
CHOICES: dict[str, tuple[str, ...]] = {
    "ground": get_args(Ground),
    "truth": get_args(Truth),
    "risk": RISKS,
    "days": tuple(map(str, range(1, 15))),
    "trip": ("one way", "return"),
    "patron": ("ruler", "contact", "other"),
    "blank": TERMS,
    "stranger": ("person", "opponent", "both"),
    "who": ("anyone", "local", "subject"),
    "government": _GOVERNMENTS,
    "rival_government": _GOVERNMENTS,
}
LISTS = ("twists", "given", "starts", "ends", "town_ends")
NAME_KEYS = ("place", "faction", "rival")  # their texts are names, and have no blank but {name} and {world}


class TableSchema(NamedTuple):
    required: str = "text"  # keys, a space apart
    optional: str = ""
    blanks: str = ""  # besides the common ones
    has_topics: bool = True  # not if it is picked after a secret, or is only a name
    subjects: Literal["sets", "avoids", "ignores"] = "sets"  # later picks avoid those that are set; no secret sets any
    # Into how many shares it is dealt: about as many as it has entries that suit most worlds. Each is a prime, far from
    # any multiple of a column's 40 hexes, so that neither neighbours nor two tables fall into step.
    shares: int = 53

    @property
    def keys(self) -> list[str]:
        return [*self.required.split(), *self.optional.split(), "needs", *TOPIC_KEYS * self.has_topics]


SCHEMAS = {
    "features": TableSchema(
        "title text",
        "hidden stranger summary issue secret place place_text ground role manner want role_secret opponent faction aim"
        " rival rival_aim opponent_secret government rival_government job task risk days twists rumour truth note",
        "place person opponent",
    ),
    "looks": TableSchema(shares=151),
    "reasons": TableSchema(shares=71),
    "puzzles": TableSchema("topic text"),
    "issues": TableSchema(),
    "ports": TableSchema(has_topics=False),
    "services": TableSchema(shares=59),
    "receptions": TableSchema(shares=61),
    "warnings": TableSchema(),
    "towns": TableSchema("text", "ground", shares=103),
    "town_names": TableSchema(has_topics=False),
    "sights": TableSchema("place text", "ground"),
    "rulers": TableSchema("title text", shares=67),
    "factions": TableSchema("faction aim", "government", shares=59),
    "customs": TableSchema(shares=131),
    "contacts": TableSchema(has_topics=False, subjects="avoids", shares=137),
    "roles": TableSchema(has_topics=False, subjects="avoids", shares=89),
    "manners": TableSchema(has_topics=False, subjects="avoids", shares=109),
    "wants": TableSchema("text", "who", "other", subjects="avoids", shares=107),
    "secrets": TableSchema("text", "who", "other", subjects="avoids", shares=101),
    "jobs": TableSchema(
        "title text", "twists risk days there trip patron", "patron other place there", subjects="avoids", shares=149
    ),
    "rumours": TableSchema("text truth", "note there", "other place there", subjects="avoids", shares=139),
    "terms": TableSchema("blank text", has_topics=False, subjects="ignores"),  # a secret may be the first to need one
    "names": TableSchema("given starts ends", "town_ends", has_topics=False),
}
