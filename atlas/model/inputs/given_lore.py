"""Defines what lore is rolled from: the entries of the tables, and what the referee typed. None is left to the dice."""

from msgspec import Struct

from atlas.diagnostics import NO_LOCATION, SourceLocation
from atlas.model.lore import Ground, Part, Rumour, Strength


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """Holds one row of a table. Its texts have {blanks} and [this|that] choices."""

    id: str
    file: str = ""  # features are dealt out file by file
    needs: tuple[str, ...] = ()  # of the world; all must hold
    there: tuple[str, ...] | None = None  # of a neighbour; None if the entry names none
    hidden: bool = False
    claims: tuple[str, ...] = ()  # topics on which it says how the whole world is
    assumes: tuple[str, ...] = ()  # topics on which it takes the ordinary for granted
    texts: dict[str, str] = {}
    lists: dict[str, tuple[str, ...]] = {}


Tables = dict[str, tuple[Entry, ...]]


class TableFile(Struct, frozen=True, kw_only=True):
    tables: Tables = {}
    replaces: tuple[str, ...] = ()  # tables whose earlier entries all go
    removes: tuple[tuple[str, str], ...] = ()  # a table and an id, for each


class GivenFeature(Struct, frozen=True, kw_only=True):
    id: str | None = None  # of an entry; without one, the referee wrote the feature
    title: str | None = None
    text: str | None = None
    secret: str | None = None
    hidden: bool | None = None


class GivenPlace(Struct, frozen=True, kw_only=True):
    name: str
    kind: str | None = None
    population: int | None = None
    latitude: float | None = None
    longitude: float | None = None
    ground: Ground | None = None
    text: str | None = None
    hidden: bool | None = None


class GivenFaction(Struct, frozen=True, kw_only=True):
    name: str
    government: str | None = None
    strength: Strength | None = None
    aim: str | None = None
    rival: str | None = None
    hidden: bool | None = None


class GivenPerson(Struct, frozen=True, kw_only=True):
    name: str
    role: str | None = None
    manner: str | None = None
    want: str | None = None
    secret: str | None = None
    faction: str | None = None
    hidden: bool | None = None


class GivenJob(Struct, frozen=True, kw_only=True):
    id: str | None = None  # of an entry; without one, the referee wrote the job
    title: str | None = None
    patron: str | None = None
    text: str | None = None
    place: str | None = None
    destination: str | None = None
    pay_cr: int | None = None
    days: int | None = None
    twists: tuple[str, ...] | None = None


class GivenLore(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Holds one system's `lore` table, with its places, people, factions and jobs."""

    roll: bool | None = None  # None follows the sector
    summary: str | None = None
    port: str | None = None
    highport: bool | None = None
    capital: str | None = None
    ruler: str | None = None
    title: str | None = None
    rule: str | None = None
    customs: tuple[str, ...] | None = None
    features: tuple[GivenFeature, ...] = ()
    places: tuple[GivenPlace, ...] = ()
    factions: tuple[GivenFaction, ...] = ()
    people: tuple[GivenPerson, ...] = ()
    jobs: tuple[GivenJob, ...] = ()
    rumours: tuple[Rumour, ...] = ()
    reroll: dict[Part, int] = {}
    off: tuple[Part, ...] = ()
    hide: tuple[str, ...] = ()  # parts, ids and names
    remove: tuple[str, ...] = ()  # ids and names
    place: SourceLocation = NO_LOCATION

    @property
    def hidden_names(self) -> list[str]:
        """Returns the names of the places, factions and people that the referee has hidden, with any hidden parts."""
        tables: list[GivenPlace | GivenFaction | GivenPerson] = [*self.places, *self.factions, *self.people]
        return [*self.hide, *(table.name for table in tables if table.hidden)]

    @property
    def has_secrets(self) -> bool:
        """Returns whether anything typed here is kept from players."""
        kept = [each.hidden or each.secret for each in self.features] + [each.aim for each in self.factions]
        kept += [each.want or each.secret for each in self.people]
        return bool(self.hidden_names or self.jobs or self.rumours or any(kept))

    @property
    def public_texts(self) -> list[str]:
        """Returns the prose typed here that players can read."""
        texts = [self.summary, self.rule, *(self.customs or ())]
        texts += [each.text for each in self.features if not each.hidden]
        texts += [each.text for each in self.places if not each.hidden]
        texts += [text for each in self.people if not each.hidden for text in (each.role, each.manner)]
        return [text for text in texts if text]
