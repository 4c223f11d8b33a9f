"""Reports typed lore that names something which is not there."""

from collections.abc import Mapping

from atlas.diagnostics import Report, did_you_mean
from atlas.generate.lore.overrides import handles
from atlas.model.inputs.campaign import SectorPlan
from atlas.model.inputs.given_lore import GivenLore, Tables
from atlas.model.lore import PARTS, Lore
from atlas.model.notes import slug
from atlas.model.sector import Sector
from atlas.model.system import System
from atlas.rules.lore.facts import world_facts


def check_typed_lore(
    plan: SectorPlan, sector: Sector, lore: Mapping[str, Lore], tables: Tables, report: Report
) -> None:
    systems = {system.hex: system for system in sector.systems}
    frozen = plan.frozen.lore.tables if plan.frozen and plan.frozen.lore else {}
    for code, given in plan.lore.items():
        for table, rows in (("features", given.features), ("jobs", given.jobs)):
            ids = [entry.id for entry in (*tables.get(table, ()), *frozen.get(table, ()))]
            for id in (row.id for row in rows if row.id and row.id not in ids and not row.title):
                remedy = did_you_mean(id, ids, "atlas show prints the ids. For one of your own, give a title and text.")
                report.error(given.place, f"the table of {table} has no {id}.", remedy)
        for job in (job for job in given.jobs if job.destination and job.destination not in systems):
            cause = f"a job leads to {job.destination}, where there is no system."
            report.error(given.place, cause, "Give the hex of a system in this sector, or leave destination out.")
        if code in lore:
            _check_pins(given, systems[code], tables, report)
            _check_hidden(given, lore[code], report)
            housed = sum(place.population or 0 for place in lore[code].places)
            if (population := systems[code].population) is not None and housed > population:
                cause = f"the places of {code} hold {housed:,} people, and the world has {population:,}."
                report.warn(given.place, cause, "Lower a population, or raise the world's.")
        if plan.frozen and not plan.frozen.lore and (given.roll or given.reroll):
            report.warn(given.place, "this survey was frozen without lore.", "Run atlas freeze again to add it.")


def _check_pins(given: GivenLore, system: System, tables: Tables, report: Report) -> None:
    """Warns of a pinned feature that the world's numbers contradict. It is kept even so."""
    pinned = {feature.id for feature in given.features if not feature.text}
    for entry in (entry for entry in tables.get("features", ()) if entry.id in pinned):
        facts = world_facts(system)
        if unmet := [need for need in entry.needs if not facts[need]]:
            cause = f"the feature {entry.id} needs {' '.join(unmet)}, which is not true of {system.name or system.hex}."
            report.warn(given.place, cause, "Pin another, or give this one a text of your own.")


def _check_hidden(given: GivenLore, lore: Lore, report: Report) -> None:
    """Reports each name under `hide` that matches nothing.

    A misspelt name would leave the real one in plain sight, so it is an error.
    """
    records = (lore.features, lore.places, lore.factions, lore.people, lore.jobs)
    known = set[str](PARTS).union(*(handles(each) for part in records for each in part))
    names = [*PARTS, *(each.id for each in lore.features)]
    names += [each.name for part in (lore.places, lore.factions, lore.people) for each in part]
    for name in (name for name in given.hide if slug(name) not in known and name not in given.remove):
        remedy = did_you_mean(name, names, "Give a part such as people, or a name as atlas show prints it.")
        report.error(given.place, f"this world has no {name} to hide.", remedy)
