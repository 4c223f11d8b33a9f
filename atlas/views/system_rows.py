"""Words a system as one line of a table."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from atlas.model.notes import Address
from atlas.model.starmap import Listing
from atlas.model.system import System
from atlas.rules.refuelling import FUEL_ORDER, best_known
from atlas.theme.words import Words, capitalise


class SystemRow(Struct, frozen=True, gc=False):
    address: Address
    hex: str
    name: str
    uwp: str
    port: str
    bases: str
    remarks: str
    zone: str  # in a word; empty for green
    pbg: str
    allegiance: str
    stars: str
    fuel: str
    population: str
    system: System
    mark: str = ""  # in the referee's edition, a word for a system that players do not know

    @property
    def marked_name(self) -> str:
        return f"{self.name} ({self.mark})" if self.mark else self.name

    @property
    def fuel_rank(self) -> int | None:
        """Returns 0 for the best fuel and more for worse, or None where it is unknown."""
        best = best_known(self.system)
        return FUEL_ORDER.index(best) if best in FUEL_ORDER else None

    @property
    def polity(self) -> Address:
        return Address("polity", "", self.allegiance)


@lru_cache(maxsize=2048)  # a system is in the tables of a dozen neighbours
def row(listing: Listing, words: Words) -> SystemRow:
    system = listing.system
    return SystemRow(
        address=listing.address,
        hex=system.hex,
        name=words.system_name(system),
        uwp=system.uwp,
        port=system.uwp[0],
        bases=_bases(system, words),
        remarks=" ".join(system.remarks),
        zone="" if system.zone == "green" else capitalise(words[f"zone_word.{system.zone}"]),
        pbg=system.pbg,
        allegiance=system.allegiance,
        stars=system.stellar,
        fuel=best_fuel(system, words),
        population=words.people(system.population),
        system=system,
        mark=words[f"secret.{system.visibility}"] if system.is_secret else "",
    )


def _bases(system: System, words: Words) -> str:
    if not system.hidden_bases:
        return system.bases
    public = "".join(base for base in system.bases if base not in system.hidden_bases)
    return words.say("secret.bases", public=public, secret=system.hidden_bases).strip()


def rows(listings: Iterable[Listing], words: Words) -> list[SystemRow]:
    return [row(listing, words) for listing in listings]


def best_fuel(system: System, words: Words) -> str:
    return words[f"fuel.{best_known(system)}"]
