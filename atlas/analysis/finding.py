"""Resolves a target on the command line or in a handout, or says what might have been meant."""

from collections.abc import Sequence

from atlas.diagnostics import NOWHERE, Place, refusal
from atlas.hexes import Hex, is_code
from atlas.model.finding import Finder
from atlas.model.notes import Address
from atlas.model.sector import Sector
from atlas.model.system import System

_SUGGESTIONS = 3


def find_system(sectors: Sequence[Sector], text: str, place: Place = NOWHERE) -> tuple[Sector, System]:
    finder = Finder(sectors)
    found = finder.systems(text)
    if not found and is_code(code := text.strip()):
        raise refusal(f"there is no system at {code}.", _nearest(sectors, finder, Hex.parse(code)), place)
    if not found:
        remedy = finder.suggest(text, "system") or "Give a system's name, or a hex from 0101 to 3240."
        raise refusal(f'there is no system called "{text}".', remedy, place)
    sector, code = _only(sectors, finder, found, text, place)
    return sector, next(system for system in sector.systems if system.hex == code)


def find_subsector(sectors: Sequence[Sector], text: str, place: Place = NOWHERE) -> tuple[Sector, str]:
    """The sector, and the subsector's letter."""
    finder = Finder(sectors)
    found = finder.subsectors(text)
    if not found:
        remedy = finder.suggest(text, "subsector") or "Give a subsector's name, or a letter from A to P."
        raise refusal(f'there is no subsector called "{text}".', remedy, place)
    return _only(sectors, finder, found, text, place)


def _only(
    sectors: Sequence[Sector], finder: Finder, found: list[Address], text: str, place: Place
) -> tuple[Sector, str]:
    if len(found) > 1:
        choices = " or ".join(map(finder.describe, found))
        raise refusal(f'"{text}" could be {choices}.', "Use what is in the brackets instead.", place)
    return next(sector for sector in sectors if sector.slug == found[0].sector), found[0].key


def _nearest(sectors: Sequence[Sector], finder: Finder, at: Hex) -> str:
    addresses = [Address("system", sector.slug, system.hex) for sector in sectors for system in sector.systems]
    addresses.sort(key=lambda address: at.distance(Hex.parse(address.key)))
    nearest = " or ".join(map(finder.describe, addresses[:_SUGGESTIONS]))
    return f"Did you mean {nearest}?" if nearest else "The atlas has no systems."
