"""Defines a world's lore: what it is like to land there. It is added after the survey, and changes nothing in it.

In the players' edition a secret text is None, and a hidden record is left out.
"""

from typing import Literal, get_args

from msgspec import Struct

Part = Literal["features", "summary", "port", "places", "rule", "factions", "customs", "people", "jobs", "rumours"]
Truth = Literal["true", "false", "half true"]
Strength = Literal["obscure", "fringe", "minor", "notable", "significant", "overwhelming"]
Ground = Literal["town", "lowland", "coast", "sea", "mountains", "desert", "forest", "ice", "day", "night"]

PARTS: tuple[Part, ...] = get_args(Part)
SIGHT = "sight"


class Feature(Struct, frozen=True, kw_only=True, gc=False):
    id: str
    title: str
    text: str
    secret: str | None = None  # what lies behind it
    hidden: bool = False


class Port(Struct, frozen=True, kw_only=True, gc=False):
    name: str  # of the downport
    highport: bool = False
    services: str = ""  # what it repairs and sells
    customs: str = ""  # how a crew is received
    warning: str = ""  # why the world is an amber zone
    latitude: float | None = None
    longitude: float | None = None


class Place(Struct, frozen=True, kw_only=True, gc=False):
    name: str
    kind: str  # outpost, town, city, sight, or the referee's own word
    capital: bool = False
    population: int | None = None
    latitude: float | None = None  # degrees north
    longitude: float | None = None  # degrees east; on a locked world, of the point under the star
    ground: Ground = "lowland"  # where it would best stand; "town" is in the capital
    text: str = ""
    hidden: bool = False


class Rule(Struct, frozen=True, kw_only=True, gc=False):
    title: str
    ruler: str  # a person's name
    text: str
    owner: str | None = None  # the hex of the world that holds a captive one


class Faction(Struct, frozen=True, kw_only=True, gc=False):
    name: str
    government: str  # the digit for how it would rule
    strength: Strength
    political: bool = True  # it seeks to rule. A page gives the government of no other faction
    aim: str | None = None
    rival: str | None = None  # the name of a faction or a person
    hidden: bool = False


class Person(Struct, frozen=True, kw_only=True, gc=False):
    name: str
    role: str
    manner: str = ""
    want: str | None = None
    secret: str | None = None
    faction: str | None = None  # whose side they are on, which is secret too
    hidden: bool = False


class Job(Struct, frozen=True, kw_only=True, gc=False):
    id: str
    title: str
    patron: str  # a person's name
    text: str
    place: str | None = None  # the name of a place on this world
    destination: str | None = None  # a hex
    pay_cr: int = 0
    days: int = 0
    twists: tuple[str, ...] = ()
    opponent: str | None = None  # the role of one who stands in the way, and is not among the people


class Rumour(Struct, frozen=True, kw_only=True, gc=False):
    text: str
    truth: Truth
    note: str = ""  # what is really so
    about: str | None = None  # the hex of a neighbour


class Lore(Struct, frozen=True, kw_only=True, gc=False):
    summary: str = ""
    features: tuple[Feature, ...] = ()
    port: Port | None = None
    places: tuple[Place, ...] = ()
    rule: Rule | None = None
    factions: tuple[Faction, ...] = ()
    customs: tuple[str, ...] = ()
    people: tuple[Person, ...] = ()
    jobs: tuple[Job, ...] = ()
    rumours: tuple[Rumour, ...] = ()
    hidden: tuple[Part, ...] = ()  # parts that the referee keeps from players whole
    rolled: tuple[Part, ...] = ()  # of an imported world: the parts that are ours, not its author's

    @property
    def hexes(self) -> list[str]:
        """Returns the hexes that its jobs lead to, and its owner's."""
        named = (*(job.destination for job in self.jobs), self.rule.owner if self.rule else None)
        return [code for code in named if code]
