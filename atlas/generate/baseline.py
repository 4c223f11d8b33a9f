"""Makes a sector as it is before any edit. Names, borders and capitals are settled here, so no edit shifts one."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from atlas.generate.density import occupied_hexes, roll_scarcity
from atlas.generate.edits.apply import GENERATE_MS
from atlas.generate.edits.merge import given_row, with_rolled_name
from atlas.generate.polities.apply import claims
from atlas.generate.polities.roll import RolledPolity, roll_polities
from atlas.generate.system.generate_system import generate_system
from atlas.hexes import SUBSECTORS, Hex
from atlas.jobs.runner import Runner
from atlas.model.inputs.campaign import Imported, SectorPlan, SubsectorPlan
from atlas.model.inputs.given import GivenSystem, Naming, SystemRequest
from atlas.model.sector import NON_ALIGNED, Border, Polity, Sector
from atlas.model.stored.frozen import Baseline, StoredVersion, SystemSource
from atlas.model.system import System
from atlas.rules.names.generator import USUAL, clashes, region_name
from atlas.rules.names.word_lists import word_names
from atlas.rules.trade_codes import CLIMATE_OFFSETS

_CAPITAL_CANDIDATES = 10
_CLIMATES = frozenset(CLIMATE_OFFSETS)
_NO_PLAN = SubsectorPlan()


class HexSettings:
    """Gives the rules and the style of names that hold in each hex."""

    def __init__(self, plan: SectorPlan, sector: Sector, styles: Mapping[str, str]) -> None:
        self.plan = plan
        self.claimed = claims(sector, plan.polities)
        self.rolled = {code: Naming(style) for code, style in styles.items()}
        self.chosen = {polity.code: polity.naming for polity in plan.polities if polity.naming}

    def rules(self, at: Hex) -> str:
        return self.plan.subsectors.get(at.subsector, _NO_PLAN).rules or self.plan.rules

    def naming(self, at: Hex, allegiance: str | None) -> Naming:
        """Returns the style of names for a hex.

        Whatever the referee chose comes first. A polity with no `names` of its own renames nothing that it takes.
        """
        code = allegiance or ""
        chosen = self.chosen.get(self.claimed.get(at, "")) or self.chosen.get(code)
        chosen = chosen or self.plan.subsectors.get(at.subsector, _NO_PLAN).naming
        return chosen or (self.plan.naming if self.plan.naming != USUAL else self.rolled.get(code, USUAL))


def make_baseline(plan: SectorPlan, runner: Runner) -> Baseline:
    if plan.frozen:
        return plan.frozen.baseline
    sector, rows = _imported(plan.imported) if plan.imported else _rolled(plan)
    wanted = (plan.roll_polities or 0) if plan.imported else plan.roll_polities
    rolled_polities = _assign_allegiances(
        roll_polities(plan.seed, wanted, plan.naming) if wanted != 0 else [], sector, rows
    )
    styles = {rolled_polity.polity.code: rolled_polity.style for rolled_polity in rolled_polities}
    requests = _requests(plan, HexSettings(plan, sector, styles), rows)
    stored = {system.hex: (StoredVersion(GivenSystem(hex=system.hex), system),) for system in sector.systems}
    capitals = _capitals(rolled_polities, requests, runner)
    sector = replace(
        sector,
        polities=(
            *sector.polities,
            *(
                replace(rolled_polity.polity, capital=capitals[rolled_polity.centre])
                for rolled_polity in rolled_polities
            ),
        ),
        borders=(*sector.borders, *map(_border, rolled_polities)),
        systems=(),
    )
    origins = {at.code: SystemSource(requests[at], stored.get(at.code, ())) for at in sorted(requests)}
    return Baseline(seed=plan.seed, sector=sector, origins=origins, styles=styles)


def _imported(imported: Imported) -> tuple[Sector, dict[Hex, GivenSystem]]:
    sector = imported.sector
    rows = {Hex.parse(row.hex): row for row in (*imported.rows, *map(given_row, sector.systems))}
    if imported.rows:
        traffic = replace(sector.traffic, couriers=not sector.routes)
        sector = replace(sector, traffic=traffic, outline_polities=all(border.region for border in sector.borders))
    return sector, rows


def _rolled(plan: SectorPlan) -> tuple[Sector, dict[Hex, GivenSystem]]:
    """Rolls a sector's occupied hexes and its subsectors' names.

    The rows come in the order in which a rising density adds them, so that it takes no word from an older one.
    """
    scarcity = roll_scarcity(plan.seed, shaped=plan.roll_shape)
    subsectors = {
        letter: region_name(plan.seed, number, (plan.subsectors.get(letter, _NO_PLAN).naming or plan.naming).style)
        for number, letter in enumerate(SUBSECTORS)
    }
    sector = Sector(name=plan.name, subsectors=subsectors, polities=(Polity(code=NON_ALIGNED, name="Non-aligned"),))
    hexes = sorted(occupied_hexes(plan, scarcity), key=scarcity.__getitem__)
    return sector, {at: GivenSystem(hex=at.code, allegiance=NON_ALIGNED) for at in hexes}


def _assign_allegiances(
    rolled_polities: list[RolledPolity], sector: Sector, rows: dict[Hex, GivenSystem]
) -> list[RolledPolity]:
    """Gives each rolled polity the free worlds in its territory, and drops one that finds none."""
    if not rolled_polities:
        return []
    free = {None, "", NON_ALIGNED} | {polity.code for polity in sector.polities if not polity.power}
    bordered = {at for border in sector.borders if not border.region for at in border.hexes}
    settled = []
    for rolled_polity in rolled_polities:
        hexes = [
            at for at in rolled_polity.hexes if at not in bordered and (at not in rows or rows[at].allegiance in free)
        ]
        if worlds := {at: replace(rows[at], allegiance=rolled_polity.polity.code) for at in hexes if at in rows}:
            rows |= worlds
            settled.append(rolled_polity._replace(hexes=hexes))
    return settled


def _requests(plan: SectorPlan, hex_settings: HexSettings, rows: dict[Hex, GivenSystem]) -> dict[Hex, SystemRequest]:
    namings = {at: hex_settings.naming(at, row.allegiance) for at, row in rows.items()}
    taken = {row.name.casefold(): row.name for row in rows.values() if row.name}
    words = _assign_listed_names(plan.seed, {at: namings[at].words for at, row in rows.items() if not row.name}, taken)
    avoid = clashes(plan.seed, taken.values())
    imported = plan.imported is not None
    climates = any(not _CLIMATES.isdisjoint(row.remarks or ()) for row in rows.values())
    return {
        at: SystemRequest(
            given=row,
            seed=plan.seed,
            rules=row.rules or hex_settings.rules(at),
            naming=Naming(namings[at].style, words.get(at, ()), avoid.get(row.hex, ())),
            imported=imported,
            keep_unknown=imported and plan.keep_unknown,
            climate_remarks=climates,
        )
        for at, row in rows.items()
    }


def _assign_listed_names(
    seed: str, lists: Mapping[Hex, tuple[str, ...]], taken: dict[str, str]
) -> dict[Hex, tuple[str]]:
    """Returns a name for each hex from its word list, for as long as that lasts. Each joins those that are taken."""
    decks: dict[tuple[str, ...], Iterator[str]] = {}
    dealt = {}
    for at, words in lists.items():
        deck = decks.setdefault(words, word_names(seed, words))
        if word := next((word for word in deck if word.casefold() not in taken), None):
            taken[word.casefold()] = word
            dealt[at] = (word,)
    return dealt


def _capitals(
    rolled_polities: list[RolledPolity], requests: Mapping[Hex, SystemRequest], runner: Runner
) -> dict[Hex, str]:
    """Returns each rolled polity's capital, by its centre: the best of the worlds near it, as they were rolled."""

    def standing(system: System) -> tuple[bool, int]:
        profile = system.profile
        return system.zone == "green", 2 * (system.ix or 0) + (profile.population or 0) + 2 * (profile.port == "A")

    candidates = [
        with_rolled_name(requests[at])
        for rolled_polity in rolled_polities
        for at in sorted(filter(requests.__contains__, rolled_polity.hexes), key=rolled_polity.centre.distance)[
            :_CAPITAL_CANDIDATES
        ]
    ]
    grown = runner.map(generate_system, candidates, each_ms=GENERATE_MS)
    return {
        rolled_polity.centre: max(
            (each for each in grown if each.allegiance == rolled_polity.polity.code), key=standing
        ).hex
        for rolled_polity in rolled_polities
    }


def _border(rolled_polity: RolledPolity) -> Border:
    polity = rolled_polity.polity
    return Border(hexes=tuple(rolled_polity.hexes), allegiance=polity.code, colour=polity.colour, label=polity.name)
