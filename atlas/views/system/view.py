"""Gathers everything that a page says about one system."""

from msgspec import Struct

from atlas.model.atlas import yearly_trade_cr
from atlas.model.lore import Lore
from atlas.model.settings import Settings
from atlas.model.starmap import Listing
from atlas.model.system import System
from atlas.model.travel.commerce import Commerce
from atlas.rules.lore.facts import world_facts
from atlas.rules.planets.conditions import air, is_anomaly
from atlas.rules.rulesets import mainworld_rules
from atlas.theme.words import Term, Words, capitalise, load_words, short_meaning
from atlas.views.blocks import Row, Table
from atlas.views.page_records import PageLink, SystemPage, TradePartner
from atlas.views.system import codes
from atlas.views.system.arrival import arrival
from atlas.views.system.bodies import BodyView, StarView, view_stars
from atlas.views.system_rows import SystemRow, best_fuel, row

_NO_LORE = Lore()


class Neighbour(Struct, frozen=True, gc=False):
    parsecs: int
    row: SystemRow
    sector: str  # its name, when that is another sector


class PartnerView(Struct, frozen=True, gc=False):
    parsecs: int  # along the route
    row: SystemRow
    trade: str  # credits a year


class SystemView(Struct, kw_only=True):
    system: System
    words: Words
    settings: Settings
    name: str
    kind: str  # a few words to go under the name
    lore: Lore
    essentials: list[Term]  # short values
    profile: list[Term]  # empty where no digit is known
    society: list[Term]
    remarks: list[Term]  # each labelled with its short form; the text may be empty
    arrival: list[Term]
    stars: list[StarView]
    footnotes: list[str]
    extensions: list[Term] = []  # Traveller5's, where the rules in play have none; the site folds them away
    page: SystemPage | None = None  # None where the system is shown without its surroundings
    commerce: Commerce | None = None
    jump: int = 0  # parsecs: how far the neighbours reach
    neighbours: list[Neighbour] = []
    partners: list[PartnerView] = []
    named: dict[str, PageLink] = {}  # the systems that its lore points to, by hex

    @property
    def description(self) -> str:
        return self.lore.summary

    @property
    def hooks(self) -> list[str]:
        """Returns each job in brief."""
        return [job.text or job.title for job in self.lore.jobs]

    @property
    def neighbour_table(self) -> Table:
        rows = [
            Row((row.name, f"{near.sector} {row.hex}".strip(), str(near.parsecs), row.port, row.fuel), row)
            for near in self.neighbours
            if (row := near.row)
        ]
        empty = self.words.say("no.neighbours", reach=self.words.count(self.jump, "parsec"))
        return Table("neighbours", ("world", "hex", "parsecs", "port_short", "fuel"), "wllll", rows, empty)

    @property
    def partner_table(self) -> Table:
        rows = [Row((each.row.name, str(each.parsecs), each.trade), each.row) for each in self.partners]
        return Table("partners", ("world", "by_route", "trade"), "wll", rows, self.words["no.partners"])


def view_system(page: SystemPage) -> SystemView:
    words = load_words(page.frame.theme)
    nearby = (*page.starmap.listings, *(partner.listing for partner in page.partners))
    places = {
        each.system.hex: each.system.name for each in nearby if each.sector == page.address.sector and each.system.name
    }
    view = view_without_neighbours(page.system, words, places, page.frame.settings, page.lore)
    view.page, view.jump, view.commerce = page, page.jump, page.commerce
    abroad = {link.address.sector: link.name for link in page.frame.sectors if link.address != page.sector.address}
    view.neighbours = [
        Neighbour(parsecs, row(listing, words), abroad.get(listing.sector, ""))
        for parsecs, listing in _neighbours(page)
    ]
    view.partners = [_partner(partner, words) for partner in page.partners]
    view.named = page.named
    return view


def _neighbours(page: SystemPage) -> list[tuple[int, Listing]]:
    """Returns the other systems on the page's star map with their distances, nearest first."""
    found = [(page.at.distance(listing.at), listing) for listing in page.starmap.listings if listing.at != page.at]
    return sorted(found, key=lambda pair: (pair[0], pair[1].at))


def view_without_neighbours(
    system: System,
    words: Words,
    places: dict[str, str] | None = None,
    settings: Settings | None = None,
    lore: Lore = _NO_LORE,
) -> SystemView:
    """Returns a system without its surroundings."""
    stars, settings = view_stars(system, words), settings or Settings()
    world = next((body for star in stars for body in star.bodies if body.mainworld), None)
    return SystemView(
        system=system,
        words=words,
        settings=settings,
        name=words.system_name(system),
        kind=_kind(system, world, words),
        lore=lore,
        essentials=_essentials(system, world, words),
        profile=codes.profile(system, words) if any(digit is not None for digit in system.profile) else [],
        society=codes.society(system, words),
        remarks=codes.remarks(system, words, places),
        arrival=arrival(system, words, stellar_limits=settings.stellar_limits),
        stars=stars,
        footnotes=_footnotes(system, lore, words),
        extensions=[] if mainworld_rules(system.rules).traveller5 else codes.extensions(system, words),
    )


def _kind(system: System, world: BodyView | None, words: Words) -> str:
    if not world:
        return words["kind.anomaly" if is_anomaly(system) else "kind.unsurveyed"]
    if world.parent and world.parent.name and world.parent.kind != "belt":
        return words.say("body.moon_of", what=world.what, planet=world.parent.name)
    return world.what


def _essentials(system: System, world: BodyView | None, words: Words) -> list[Term]:
    uwp, law = system.profile, codes.meaning("law", system.uwp[6], words, system.rules)
    values = {
        "port": uwp.port
        and codes.detailed(uwp.port, short_meaning(codes.meaning("port", uwp.port, words)).lower(), words),
        "fuel": best_fuel(system, words),
        "population": None if system.population is None else words.people(system.population),
        "tech": None if uwp.tech is None or not system.population else str(uwp.tech),
        "law": None
        if uwp.law is None or not system.population
        else codes.detailed(str(uwp.law), short_meaning(law).lower(), words),
    }
    if world:
        values |= {
            "air": short_meaning(codes.meaning("atmosphere", air(system, world.body), words)),
            "gravity": world.gravity,
            "temperature": world.temperature,
            "day": short_meaning(world.day),
            "year": world.year,
        }
    else:
        giants = system.counts.gas_giants
        values |= {"stars": system.stellar, "gas_giants": None if giants is None else str(giants)}
    return [words.term(label, capitalise(text)) for label, text in values.items() if text]


def _partner(partner: TradePartner, words: Words) -> PartnerView:
    trade = words.say("unit.credits", n=words.large(yearly_trade_cr(partner.btn)))
    return PartnerView(partner.parsecs, row(partner.listing, words), trade)


def _has_odd_time(system: System) -> bool:
    """Returns whether "night" or "year" in a world's lore would mislead, if taken for the world's own."""
    return world_facts(system)["!days|long_day|short_day|short_year|long_year"]


def _footnotes(system: System, lore: Lore, words: Words) -> list[str]:
    notes = []
    if system.rolled:
        names = (words.get(f"rolled.{name}") or words.get(f"label.{name}", name).lower() for name in system.rolled)
        notes.append(words.say("footnote.rolled", values=words.listed(names)))
    if lore.rolled:
        notes.append(words.say("lore.rolled", parts=words.listed(words[f"lore_part.{part}"] for part in lore.rolled)))
    if lore.people and _has_odd_time(system):
        notes.append(words["lore.standard_time"])
    # A charted system that still has its mainworld is the referee's view of it.
    if system.visibility == "hidden" or (system.visibility == "charted" and system.mainworld):
        notes.append(words[f"footnote.{system.visibility}"])
    return notes
