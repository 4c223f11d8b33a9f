"""Makes an edition: what one audience may see. Secrets are dropped here alone, so no later stage can leak one."""

import hashlib

from atlas.diagnostics import Report
from atlas.edition.history import HistoryBuilder, plans_on_the_day, with_fallen_polities
from atlas.edition.leak_warnings import warn_of_leaks
from atlas.edition.notes.articles import make_articles
from atlas.edition.redact_lore import job_notices
from atlas.edition.redact_sectors import redact_sectors
from atlas.jobs.runner import Runner
from atlas.model.atlas import Edition
from atlas.model.dates import FIRST_MARKET_DAY
from atlas.model.history import Timeline
from atlas.model.inputs.campaign import Campaign
from atlas.model.sector import Sector


def make_edition(campaign: Campaign, timeline: Timeline, runner: Runner, report: Report, *, referee: bool) -> Edition:
    survey = timeline.sectors
    public = redact_sectors(plans_on_the_day(campaign, campaign.settings.date), survey, report)
    public = with_fallen_polities(public, timeline)
    history_builder = HistoryBuilder(campaign, timeline, public, referee=referee)
    history = history_builder.history()
    unfound = {sector.name for sector in survey} - {sector.name for sector in public}
    name_is_secret = not unfound.isdisjoint((campaign.name, *campaign.name.split(" and ")))
    edition = Edition(
        name=public[0].name if name_is_secret and not referee else campaign.name,
        referee=referee,
        settings=campaign.settings,
        sectors=survey if referee else public,
        articles=make_articles(campaign, timeline, public, history_builder.notes, runner, report, referee=referee),
        history=history,
        notices=job_notices(campaign, survey, survey if referee else public, referee=referee),
        commerce=campaign.commerce,
        market_seeds=_market_seeds(campaign, survey if referee else public),
    )
    if not referee:
        warn_of_leaks(campaign, survey, edition, report)
    return edition


def edition_without_notes(campaign: Campaign, timeline: Timeline, report: Report, *, referee: bool) -> Edition:
    """Returns the sectors and the markets alone, which are all that a route or a trade needs."""
    plans = plans_on_the_day(campaign, campaign.settings.date)
    sectors = timeline.sectors if referee else redact_sectors(plans, timeline.sectors, report)
    return Edition(
        name="",
        referee=referee,
        settings=campaign.settings,
        sectors=sectors,
        commerce=campaign.commerce,
        market_seeds=_market_seeds(campaign, sectors),
    )


def _market_seeds(campaign: Campaign, sectors: tuple[Sector, ...]) -> dict[str, str]:
    """Returns a seed for each sector's markets this week, from which the sector's own cannot be worked out."""
    date = campaign.settings.date or FIRST_MARKET_DAY
    seeds = {plan.slug: plan.frozen.baseline.seed if plan.frozen else plan.seed for plan in campaign.sectors}
    return {
        sector.slug: hashlib.sha256(f"{date.year}/{date.week}/{seeds[sector.slug]}".encode()).hexdigest()
        for sector in sectors
    }
