"""A sector before any edit: rolled or imported. Names, borders and capitals are settled here, so no edit shifts one."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from atlas.generate.edits import given_row, named
from atlas.generate.politics import claims
from atlas.generate.realms import Realm, roll_realms
from atlas.generate.revising import GROW_MS
from atlas.generate.shape import occupied_hexes, roll_scarcity
from atlas.generate.system import grow
from atlas.hexes import SUBSECTORS, Hex
from atlas.model.campaign import Imported, SectorPlan, SubsectorPlan
from atlas.model.frozen import Baseline, Origin, Version
from atlas.model.given import Given, Naming, Request
from atlas.model.sector import NON_ALIGNED, Border, Polity, Sector
from atlas.model.system import System
from atlas.rules.names import USUAL, clashes, region_name
from atlas.rules.names.words import word_names
from atlas.rules.trade_codes import CLIMATE_OFFSETS
from atlas.work.runner import Runner

_CAPITAL_CANDIDATES = 10
_CLIMATES = frozenset(CLIMATE_OFFSETS)
_NO_PLAN = SubsectorPlan()


class Customs:
    """The rules and the style of names that hold in each hex."""

    def __init__(self, plan: SectorPlan, sector: Sector, styles: Mapping[str, str]) -> None:
        self.plan = plan
        self.claimed = claims(sector, plan.polities)
        self.rolled = {code: Naming(style) for code, style in styles.items()}
        self.chosen = {polity.code: polity.naming for polity in plan.polities if polity.naming}

    def rules(self, at: Hex) -> str:
        return self.plan.subsectors.get(at.subsector, _NO_PLAN).rules or self.plan.rules

    def naming(self, at: Hex, allegiance: str | None) -> Naming:
        """Whatever the referee chose comes first. A polity with no `names` of its own renames nothing that it takes."""
        code = allegiance or ""
        chosen = self.chosen.get(self.claimed.get(at, "")) or self.chosen.get(code)
        chosen = chosen or self.plan.subsectors.get(at.subsector, _NO_PLAN).naming
        return chosen or (self.plan.naming if self.plan.naming != USUAL else self.rolled.get(code, USUAL))


def make_baseline(plan: SectorPlan, runner: Runner) -> Baseline:
    if plan.frozen:
        return plan.frozen.baseline
    sector, rows = _imported(plan.imported) if plan.imported else _rolled(plan)
    wanted = (plan.roll_polities or 0) if plan.imported else plan.roll_polities
    realms = _settle(roll_realms(plan.seed, wanted, plan.naming) if wanted != 0 else [], sector, rows)
    styles = {realm.polity.code: realm.style for realm in realms}
    requests = _requests(plan, Customs(plan, sector, styles), rows)
    stored = {system.hex: (Version(Given(hex=system.hex), system),) for system in sector.systems}
    capitals = _capitals(realms, requests, runner)
    sector = replace(
        sector,
        polities=(*sector.polities, *(replace(realm.polity, capital=capitals[realm.heart]) for realm in realms)),
        borders=(*sector.borders, *map(_border, realms)),
        systems=(),
    )
    origins = {at.code: Origin(requests[at], stored.get(at.code, ())) for at in sorted(requests)}
    return Baseline(seed=plan.seed, sector=sector, origins=origins, styles=styles)


def _imported(imported: Imported) -> tuple[Sector, dict[Hex, Given]]:
    sector = imported.sector
    rows = {Hex.parse(row.hex): row for row in (*imported.rows, *map(given_row, sector.systems))}
    if imported.rows:
        traffic = replace(sector.traffic, couriers=not sector.routes)
        sector = replace(sector, traffic=traffic, outline_polities=all(border.region for border in sector.borders))
    return sector, rows


def _rolled(plan: SectorPlan) -> tuple[Sector, dict[Hex, Given]]:
    """The rows come in the order in which a rising density adds them, so that it takes no word from an older one."""
    scarcity = roll_scarcity(plan.seed, shaped=plan.roll_shape)
    subsectors = {
        letter: region_name(plan.seed, number, (plan.subsectors.get(letter, _NO_PLAN).naming or plan.naming).style)
        for number, letter in enumerate(SUBSECTORS)
    }
    sector = Sector(name=plan.name, subsectors=subsectors, polities=(Polity(code=NON_ALIGNED, name="Non-aligned"),))
    hexes = sorted(occupied_hexes(plan, scarcity), key=scarcity.__getitem__)
    return sector, {at: Given(hex=at.code, allegiance=NON_ALIGNED) for at in hexes}


def _settle(realms: list[Realm], sector: Sector, rows: dict[Hex, Given]) -> list[Realm]:
    """Give each realm the free worlds in its territory. One that finds none is dropped."""
    if not realms:
        return []
    free = {None, "", NON_ALIGNED} | {polity.code for polity in sector.polities if not polity.power}
    bordered = {at for border in sector.borders if not border.region for at in border.hexes}
    settled = []
    for realm in realms:
        hexes = [at for at in realm.hexes if at not in bordered and (at not in rows or rows[at].allegiance in free)]
        if worlds := {at: replace(rows[at], allegiance=realm.polity.code) for at in hexes if at in rows}:
            rows |= worlds
            settled.append(realm._replace(hexes=hexes))
    return settled


def _requests(plan: SectorPlan, customs: Customs, rows: dict[Hex, Given]) -> dict[Hex, Request]:
    namings = {at: customs.naming(at, row.allegiance) for at, row in rows.items()}
    taken = {row.name.casefold(): row.name for row in rows.values() if row.name}
    words = _deal_words(plan.seed, {at: namings[at].words for at, row in rows.items() if not row.name}, taken)
    avoid = clashes(plan.seed, taken.values())
    imported = plan.imported is not None
    climates = any(not _CLIMATES.isdisjoint(row.remarks or ()) for row in rows.values())
    return {
        at: Request(
            given=row,
            seed=plan.seed,
            rules=row.rules or customs.rules(at),
            naming=Naming(namings[at].style, words.get(at, ()), avoid.get(row.hex, ())),
            imported=imported,
            keep_unknown=imported and plan.keep_unknown,
            climate_remarks=climates,
        )
        for at, row in rows.items()
    }


def _deal_words(seed: str, lists: Mapping[Hex, tuple[str, ...]], taken: dict[str, str]) -> dict[Hex, tuple[str]]:
    """A name for each hex from its word list, for as long as that lasts. Each joins those that are taken."""
    decks: dict[tuple[str, ...], Iterator[str]] = {}
    dealt = {}
    for at, words in lists.items():
        deck = decks.setdefault(words, word_names(seed, words))
        if word := next((word for word in deck if word.casefold() not in taken), None):
            taken[word.casefold()] = word
            dealt[at] = (word,)
    return dealt


def _capitals(realms: list[Realm], requests: Mapping[Hex, Request], runner: Runner) -> dict[Hex, str]:
    """By each realm's heart, the best of the worlds near it, as they were rolled."""

    def standing(system: System) -> tuple[bool, int]:
        profile = system.profile
        return system.zone == "green", 2 * (system.ix or 0) + (profile.population or 0) + 2 * (profile.port == "A")

    candidates = [
        named(requests[at])
        for realm in realms
        for at in sorted(filter(requests.__contains__, realm.hexes), key=realm.heart.distance)[:_CAPITAL_CANDIDATES]
    ]
    grown = runner.map(grow, candidates, each_ms=GROW_MS)
    return {
        realm.heart: max((each for each in grown if each.allegiance == realm.polity.code), key=standing).hex
        for realm in realms
    }


def _border(realm: Realm) -> Border:
    polity = realm.polity
    return Border(hexes=tuple(realm.hexes), allegiance=polity.code, colour=polity.colour, label=polity.name)
