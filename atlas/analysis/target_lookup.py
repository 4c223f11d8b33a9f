"""Resolves a target on the command line or in a handout, or says what might have been meant."""

import re
from collections.abc import Iterable, Mapping, Sequence

from atlas.diagnostics import NO_LOCATION, SourceLocation, did_you_mean, user_error
from atlas.model.names.name_lookup import NameLookup
from atlas.model.notes import Address
from atlas.model.sector import Sector
from atlas.model.system import System


def find_system(
    sectors: Sequence[Sector],
    text: str,
    place: SourceLocation = NO_LOCATION,
    former_names: Mapping[Address, Sequence[str]] = {},
) -> tuple[Sector, System]:
    found = NameLookup(sectors, former_names).one_system(text, "", place)
    sector = next(sector for sector in sectors if sector.slug == found.sector)
    return sector, next(system for system in sector.systems if system.hex == found.key)


def refuse_secret_targets(survey: Sequence[Sector], targets: Iterable[str]) -> None:
    """Says so if the referee has asked the players' edition about a system that players cannot name."""
    lookup = NameLookup(survey)
    systems = {Address("system", sector.slug, each.hex): each for sector in survey for each in sector.systems}
    for text in targets:
        found = [systems[address] for address in lookup.systems(text)]
        numbers = {number.zfill(4) for number in re.findall(r"\d+", text)}  # a name may have digits too
        if found and all(each.visibility == "hidden" or (each.is_secret and each.hex not in numbers) for each in found):
            cause = f"{text} is {found[0].visibility}, so that name is not in the players' edition."
            raise user_error(cause, "Add --referee.")


def find_subsector(sectors: Sequence[Sector], text: str, place: SourceLocation = NO_LOCATION) -> tuple[Sector, str]:
    """Returns the sector, and the subsector's letter."""
    name_lookup = NameLookup(sectors)
    found = name_lookup.subsectors(text)
    if not found:
        remedy = name_lookup.suggest(text, "subsector") or "Give a subsector's name, or a letter from A to P."
        raise user_error(f'there is no subsector called "{text}".', remedy, place)
    only = name_lookup.only(found, text, place)
    return next(sector for sector in sectors if sector.slug == only.sector), only.key


def find_sector(sectors: Sequence[Sector], text: str | None, place: SourceLocation = NO_LOCATION) -> Sector:
    """Returns the sector that the text names. A lone sector need not be named."""
    names = [sector.name for sector in sectors]
    if found := sectors[0] if text is None and len(sectors) == 1 else NameLookup(sectors).sector(text or ""):
        return found
    choices = f"This atlas holds {', '.join(names)}. Name one of them."
    if text is None:
        raise user_error("there are several sectors.", choices, place)
    raise user_error(f'there is no sector called "{text}".', did_you_mean(text, names, choices), place)
