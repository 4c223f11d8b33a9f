"""Defines what has happened in a campaign: first as it was applied to the survey, and then as an edition tells it."""

from typing import Literal

from msgspec import Struct

from atlas.diagnostics import SourceLocation
from atlas.hexes import Hex
from atlas.model.dates import Date
from atlas.model.notes import Address, Note
from atlas.model.sector import Polity, Sector
from atlas.model.system import System


class AppliedEntry(Struct, frozen=True, kw_only=True):
    """Holds a log entry whose names have been found."""

    date: Date
    note: Note
    stops: tuple[Address, ...]
    revealed: tuple[Address, ...]  # those that it made known, other than by stopping there


class AppliedChange(Struct, frozen=True, kw_only=True):
    """Holds a dated change, and what it did."""

    date: Date
    place: SourceLocation
    news: Note
    named: tuple[Address, ...]  # the systems, in the order that it names them
    systems: dict[Address, tuple[System, System]]  # the row of each that it altered, before and after
    polities: tuple[tuple[Polity | None, Polity | None], ...]  # each that it names, before and after
    polity_names: dict[str, str]  # by code, as they were afterwards
    sectors: tuple[tuple[Sector, Sector], ...] = ()  # the rows and borders of each in which a border moved


class Timeline(Struct, frozen=True, kw_only=True):
    """Holds the survey on one day, and every entry and change in order, with the later ones too."""

    sectors: tuple[Sector, ...]
    unchanged: dict[str, Sector] = {}  # by slug, each sector before the dated changes, if there are any
    entries: tuple[AppliedEntry, ...] = ()
    changes: tuple[AppliedChange, ...] = ()
    former_names: dict[Address, tuple[str, ...]] = {}  # of systems and polities, up to that day
    once_known: frozenset[Address] = frozenset()  # the systems and polities that players have ever known


Secrecy = Literal["", "secret", "planned"]  # why the players' edition lacks something, if it does


class Entry(Struct, frozen=True, kw_only=True):
    """Holds an entry of the log. Its words are the article at its address."""

    address: Address
    date: Date
    stops: tuple[Hex, ...]
    revealed: tuple[Hex, ...]
    secrecy: Secrecy = ""


class Difference(Struct, frozen=True, gc=False):
    """Holds one value of a system or a polity that a change altered."""

    about: Address
    name: str  # as it was called before
    field: str  # a field of its record, or "founded" or "dissolved"
    before: str
    after: str


class Event(Struct, frozen=True, kw_only=True):
    """Holds a dated change. Its news is the article at its address."""

    address: Address
    date: Date
    origin: Hex | None  # where the news starts; None if it is everywhere at once
    differences: tuple[Difference, ...]
    moved: tuple[Hex, ...] = ()  # the hexes that changed hands
    before: tuple[Sector, ...] = ()  # enough of the sectors to draw their borders
    after: tuple[Sector, ...] = ()
    secrecy: Secrecy = ""


class History(Struct, frozen=True, kw_only=True):
    entries: tuple[Entry, ...] = ()
    events: tuple[Event, ...] = ()

    @property
    def former_names(self) -> dict[Address, list[str]]:
        """Returns the earlier names that this audience has been told of."""
        names: dict[Address, list[str]] = {}
        for each in (each for event in self.events for each in event.differences if each.field == "name"):
            names.setdefault(each.about, []).append(each.before)
        return names

    @property
    def track(self) -> tuple[Hex, ...]:
        """Returns the ship's stops in order. It is at the last."""
        stops = [at for entry in self.entries if not entry.secrecy for at in entry.stops]
        return tuple(at for at, before in zip(stops, [None, *stops], strict=False) if at != before)
