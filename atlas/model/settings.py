"""Defines how an atlas is presented. Nothing here is secret."""

from typing import Literal

from msgspec import Struct

from atlas.model.dates import Date
from atlas.model.notes import Address
from atlas.model.travel.commerce import CommerceBook
from atlas.model.travel.journey import Goal
from atlas.model.travel.ship import Ship

Paper = Literal["A4", "Letter", "A5"]
HandoutKind = Literal[
    "system", "subsector", "world", "jump", "route", "market", "call", "job", "board", "pack", "key", "poster", "sector"
]


class Handout(Struct, frozen=True, kw_only=True):
    kind: HandoutKind
    targets: tuple[str, ...] = ()  # hexes, letters or names, as typed
    jump: int | None = None  # parsecs: the reach of a jump map or a pack, or the ship's rating on a route sheet
    by: Goal = "jumps"  # what makes a route the best
    tiled: bool = False
    job: int | None = None  # which of a world's jobs a notice is for, counting from 1
    bare: bool = False  # a picture with no margin, for a virtual tabletop
    roll20: bool = False  # a bare picture, stretched to the hexes of Roll20
    format: Literal["pdf", "png", "svg"] = "pdf"


class BookSettings(Struct, frozen=True, kw_only=True):
    monochrome: bool = False
    compact: bool = False
    subsectors: tuple[str, ...] = ()  # letters; none means all


class Settings(Struct, frozen=True, kw_only=True):
    paper: Paper = "A4"
    language: str = "en"
    notice: str = ""  # the publisher's own wording, in place of ours
    site_url: str = ""  # where the site is hosted, ending in a slash
    book: BookSettings = BookSettings()
    date: Date | None = None  # the day that the atlas is shown on: today, unless --date says otherwise
    ship: Ship | None = None  # None if the referee has described none
    commerce: CommerceBook | None = "mongoose"
    stellar_limits: bool = True

    def ship_with_jump(self, jump: int | None) -> Ship:
        """Returns the campaign's ship or the default one, with another jump rating if one is given."""
        ship = self.ship or Ship()
        return ship.with_jump(jump) if jump else ship


class Download(Struct, frozen=True, kw_only=True):
    """Holds a printed file that the site links to."""

    path: str  # from the top of the output: "gazetteer.pdf", "handouts/key.pdf"
    title: str
    part: Literal["pdf", "handouts"]
    about: Address | None = None
