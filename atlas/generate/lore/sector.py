"""Rolls the lore of a surveyed sector, or takes it from the frozen survey where that still holds."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct, msgpack
from msgspec.structs import replace

from atlas.generate.lore.features import deal
from atlas.generate.lore.jobs import REACH_PARSECS, within_reach
from atlas.generate.lore.picker import Picks
from atlas.generate.lore.world import Deck, WorldRequest, roll_lore
from atlas.generate.lore.world_requests import world_requests
from atlas.hexes import Hex
from atlas.jobs.runner import Runner
from atlas.model.inputs.campaign import SectorPlan
from atlas.model.inputs.given_lore import Entry, TableFile, Tables
from atlas.model.lore import Lore
from atlas.model.sector import Sector
from atlas.model.stored.frozen import Baseline
from atlas.model.stored.frozen_lore import FrozenLore, StoredLore
from atlas.model.system import System
from atlas.model.territory import widened
from atlas.rules.lore.entries import all_tables
from atlas.rules.lore.facts import row_facts

_BLOCK_COLUMNS, _BLOCK_ROWS, _BLOCK_MS = 4, 5, 7


class BlockJob(Struct, frozen=True, kw_only=True):
    """Holds the lore requests of a block of hexes, which share their neighbours. An edit rolls a few blocks again."""

    seed: str
    own_tables: bytes  # the referee's files, packed; the built-in tables are too large to send
    worlds: tuple[WorldRequest, ...]
    neighbours: tuple[System, ...]  # the rows of the known systems in reach


def sector_lore(
    plan: SectorPlan,
    baseline: Baseline,
    sector: Sector,
    own_tables: Sequence[TableFile],
    runner: Runner,
    only: Collection[str] | None = None,
    *,
    unchanged: Sector | None = None,
) -> dict[str, StoredLore]:
    """Returns the lore of each world that has any, with the picks that made it. Places may lack their positions."""
    frozen = plan.frozen.lore if plan.frozen and plan.frozen.lore else FrozenLore()
    known = {system.hex: _public_row(system) for system in sector.systems if system.visibility == "known"}
    found: dict[str, StoredLore] = {}
    by_block: dict[tuple[int, int], list[WorldRequest]] = defaultdict(list)
    for request in world_requests(plan, baseline, sector, runner, only, unchanged):
        code = request.system.hex
        stored = frozen.worlds.get(code) if request.supplied is None else None
        if stored and _is_current(stored, request) and _neighbours_hold(stored, known):
            found[code] = stored
        else:
            kept = stored and _picks(stored, frozen.tables)
            x, y = Hex.parse(code)
            by_block[(x - 1) // _BLOCK_COLUMNS, (y - 1) // _BLOCK_ROWS].append(replace(request, kept=kept))
    packed, by_hex = msgpack.encode(own_tables), {Hex.parse(code): row for code, row in known.items()}
    jobs = [
        BlockJob(seed=baseline.seed, own_tables=packed, worlds=tuple(worlds), neighbours=tuple(_near(worlds, by_hex)))
        for worlds in by_block.values()
    ]
    for job, results in zip(jobs, runner.map(roll_block, jobs, each_ms=_BLOCK_MS), strict=True):
        for request, fresh in zip(job.worlds, results, strict=True):
            stored = frozen.worlds.get(request.system.hex) if request.kept else None
            if stored and _is_current(stored, request):  # only a neighbour has changed
                fresh = replace(fresh, lore=replace(stored.lore, jobs=fresh.lore.jobs, rumours=fresh.lore.rumours))
            found[request.system.hex] = fresh
    return {code: stored for code, stored in sorted(found.items()) if stored.lore != Lore()}


def roll_block(job: BlockJob) -> list[StoredLore]:
    deck = _deck(job.seed, job.own_tables)
    known = {Hex.parse(row.hex): (row, _facts_of(row)) for row in job.neighbours}
    rows = {row.hex: row for row in job.neighbours}
    results = []
    for request in job.worlds:
        lore, picks = roll_lore(request, deck, within_reach(Hex.parse(request.system.hex), known))
        named = (*(each.destination for each in lore.jobs), *(each.about for each in lore.rumours))
        stored = StoredLore(
            lore=lore,
            row=_world_key(request),
            neighbours={code: _row_key(rows[code]) for code in named if code and code in rows},
            given=request.given,
            entries={slot: (table, entry.id) for slot, (table, entry) in picks.entries.items()},
            names=picks.names,
        )
        results.append(stored)
    return results


def freeze_lore(worlds: dict[str, StoredLore], tables: Tables, earlier: FrozenLore | None) -> FrozenLore:
    """Returns the lore with the entries that it was rolled from. Those stored before keep their wording."""
    used = {pick for stored in worlds.values() for pick in stored.entries.values()}
    entries: dict[str, dict[str, Entry]] = defaultdict(dict)
    for source in (tables, earlier.tables if earlier else {}):
        for table, rows in source.items():
            entries[table] |= {entry.id: entry for entry in rows if (table, entry.id) in used}
    return FrozenLore(worlds=worlds, tables={table: tuple(rows.values()) for table, rows in entries.items() if rows})


@lru_cache(maxsize=2)
def _deck(seed: str, packed: bytes) -> Deck:
    tables = all_tables(msgpack.decode(packed, type=list[TableFile]))
    return Deck(seed, tables, deal(seed, tables.get("features", ())))


_facts_of = lru_cache(maxsize=512)(row_facts)  # a system is a neighbour of several blocks


def _near(worlds: Sequence[WorldRequest], known: dict[Hex, System]) -> Iterator[System]:
    reach = widened((Hex.parse(world.system.hex) for world in worlds), REACH_PARSECS)
    return (known[at] for at in sorted(reach & known.keys()))


def _public_row(system: System) -> System:
    """Returns as much of a neighbour as an entry can ask about."""
    return System(
        hex=system.hex,
        name=system.name,
        uwp=system.uwp,
        pbg=system.pbg[0] + "??",
        zone=system.zone,
        remarks=system.shown_remarks,
        allegiance=system.allegiance,
        bases="".join(base for base in system.bases if base not in system.hidden_bases),
    )


def _row_key(row: System) -> str:
    return " ".join((row.name, row.uwp, row.pbg[0], row.zone, row.bases, *row.remarks))


def _world_key(request: WorldRequest) -> str:
    """Changes with any edit that lore could depend on, and with no secret."""
    system = request.system
    bodies = (body.name for body in system.bodies if not body.hidden and body.kind == "gas_giant")
    world = system.mainworld
    ground = (world.kind, world.seas, world.tide_locked, world.temperature_k) if world else ()
    stars = (star.name for star in system.stars)
    return " ".join(map(str, (_row_key(_public_row(system)), request.reroll, system.stellar, *ground, *stars, *bodies)))


def _is_current(stored: StoredLore, request: WorldRequest) -> bool:
    return stored.row == _world_key(request) and stored.given == request.given


def _neighbours_hold(stored: StoredLore, known: dict[str, System]) -> bool:
    return all(code in known and _row_key(known[code]) == row for code, row in stored.neighbours.items())


def _picks(stored: StoredLore, tables: Tables) -> Picks:
    entries = {
        slot: (table, entry)
        for slot, (table, id) in stored.entries.items()
        for entry in tables.get(table, ())
        if entry.id == id
    }
    return Picks(entries=entries, names=stored.names)
