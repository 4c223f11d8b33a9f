"""Finds one system of a campaign, generating only it and its neighbours."""

from atlas.analysis.target_lookup import find_system
from atlas.diagnostics import Report
from atlas.dice import Roll
from atlas.generate.lore.jobs import REACH_PARSECS
from atlas.generate.sector import request_for
from atlas.generate.system.generate_system import generate_with_rolls
from atlas.jobs.runner import Runner
from atlas.model.inputs.campaign import Campaign
from atlas.model.sector import Sector
from atlas.model.system import System
from atlas.pipeline import stages
from atlas.pipeline.add_lore import with_lore


def look_up(
    campaign: Campaign, target: str, runner: Runner, report: Report, *, dice: bool
) -> tuple[Sector, System, list[Roll]]:
    """Returns the system with that hex or name, its sector and, if asked for, the rolls that made it.

    The sector has the lore of that system alone. A stored system has no rolls.
    """
    plans = {plan.slug: plan for plan in campaign.sectors}
    outline = stages.timeline(campaign, runner, report, only=())
    sector, row = find_system(outline.sectors, target, former_names=outline.former_names)
    near = sector.locate(row.hex).within(REACH_PARSECS)  # its jobs and rumours look at its neighbours
    timeline = stages.timeline(campaign, runner, report, near)
    sector = next(each for each in timeline.sectors if each.slug == sector.slug)
    plan, unchanged = plans[sector.slug], timeline.unchanged.get(sector.slug)
    system = next(each for each in sector.systems if each.hex == row.hex)
    report.stop_on_errors()
    sector = with_lore(campaign, plan, sector, runner, report, [system.hex], unchanged=unchanged, positions=False)
    report.stop_on_errors()
    request = request_for(plan, runner, system.hex) if dice else None
    return sector, system, list(generate_with_rolls(request)[1]) if request else []
