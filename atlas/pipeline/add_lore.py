"""Adds each world's lore to the survey, and finds where its places lie."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from atlas.diagnostics import Report
from atlas.draw.surface.facts import Position, SiteWanted, SurfaceFacts, surface_facts
from atlas.generate.baseline import make_baseline
from atlas.generate.lore.checks import check_typed_lore
from atlas.generate.lore.sector import freeze_lore, sector_lore
from atlas.jobs.runner import Runner
from atlas.model.inputs.campaign import Campaign, SectorPlan
from atlas.model.lore import Lore, Place
from atlas.model.sector import Sector
from atlas.model.stored.frozen_lore import FrozenLore, StoredLore
from atlas.rules.lore.entries import all_tables, built_in_tables

_SITES_MS = 0.7


class SitesJob(Struct, frozen=True):
    surface: SurfaceFacts
    wanted: tuple[SiteWanted, ...]


def with_lore(
    campaign: Campaign,
    plan: SectorPlan,
    sector: Sector,
    runner: Runner,
    report: Report,
    only: Collection[str] | None = None,
    *,
    unchanged: Sector | None,
    positions: bool = True,
) -> Sector:
    """Returns the sector with the lore of every world, or of `only` those, and with its places on the map.

    `unchanged` is the sector before the dated changes, if there are any.
    """
    if only is not None and not only:
        return replace(sector, lore={})
    baseline, own_tables = make_baseline(plan, runner), campaign.lore_tables
    worlds = sector_lore(plan, baseline, sector, own_tables, runner, only, unchanged=unchanged)
    lore = {code: each.lore for code, each in (_located(worlds, sector, runner) if positions else worlds).items()}
    if plan.lore:
        check_typed_lore(plan, sector, lore, all_tables(own_tables), report)
    return replace(sector, lore=lore)


def lore_to_freeze(campaign: Campaign, plan: SectorPlan, sector: Sector, runner: Runner) -> FrozenLore | None:
    """Returns the lore to store, or None if the sector rolls none. A survey frozen without lore gains it here."""
    earlier = plan.frozen.lore if plan.frozen else None
    if not plan.roll_lore and not any(given.roll for given in plan.lore.values()):
        return earlier
    if plan.frozen and not earlier:
        plan = replace(plan, frozen=replace(plan.frozen, lore=FrozenLore()))
    baseline, tables = make_baseline(plan, runner), all_tables(campaign.lore_tables)
    worlds = _located(sector_lore(plan, baseline, sector, campaign.lore_tables, runner), sector, runner)
    # A world whose lore is switched off keeps what it had, for when it is switched on again.
    rolled = {code: each for code, each in worlds.items() if each.names}
    return freeze_lore(dict(sorted(((earlier.worlds if earlier else {}) | rolled).items())), tables, earlier)


def preload_tables(runner: Runner) -> None:
    """Has the workers parse the built-in tables while this process reads the campaign."""
    runner.preload(_load_tables, runner.jobs)


def _load_tables() -> None:
    built_in_tables()  # and returns nothing, which would be sent back


def locate(job: SitesJob) -> list[Position]:
    from atlas.draw.surface.sites import find_sites  # a cached build has no need of numpy

    return find_sites(job.surface, job.wanted)


def _located(worlds: dict[str, StoredLore], sector: Sector, runner: Runner) -> dict[str, StoredLore]:
    jobs = {}
    for system in sector.systems:
        places = worlds[system.hex].lore.places if system.hex in worlds else ()
        unplaced = any(None in (place.latitude, place.longitude) for place in places)
        if unplaced and (surface := surface_facts(system)) and surface.kind == "planet":
            jobs[system.hex] = SitesJob(surface, tuple(SiteWanted(p.ground, p.latitude, p.longitude) for p in places))
    found = zip(jobs, runner.map(locate, jobs.values(), each_ms=_SITES_MS), strict=True)
    return worlds | {code: replace(worlds[code], lore=_placed(worlds[code].lore, sites)) for code, sites in found}


def _placed(lore: Lore, positions: list[Position]) -> Lore:
    """Returns the lore with these positions for its places. The port is at the capital."""
    places: list[Place] = [
        replace(place, latitude=north, longitude=east)
        for place, (north, east) in zip(lore.places, positions, strict=True)
    ]
    capital, port = next((place for place in places if place.capital), None), lore.port
    if port and capital:
        port = replace(port, latitude=capital.latitude, longitude=capital.longitude)
    return replace(lore, places=tuple(places), port=port)
