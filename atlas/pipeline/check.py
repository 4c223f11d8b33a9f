"""Runs `atlas check`: every step of a build that can find fault with the referee's files, for both editions."""

from atlas.analysis.analyse import analyse
from atlas.diagnostics import Report
from atlas.hexes import Hex
from atlas.jobs.runner import Runner
from atlas.model.inputs.campaign import Campaign
from atlas.model.sector import Sector
from atlas.pipeline import build, stages
from atlas.views.handouts.downloads import plan_downloads
from atlas.views.pictures import prepared


def check(campaign: Campaign, runner: Runner, report: Report) -> tuple[Sector, ...]:
    """Returns the survey. A theme can fail on any page, so with one of the referee's own the atlas is made, unsaved."""
    # Rolled lore has no faults of its own, so it is needed only where something is typed or printed.
    typed = {Hex.parse(code, plan.position) for plan in campaign.sectors for code in plan.lore}
    scope = stages.EVERYTHING if campaign.handouts or campaign.theme_folders else stages.Scope(lore=typed)
    editions = stages.editions(campaign, runner, report, referee=(True, False), scope=scope)
    with report.collect_errors():
        pictures = {picture for edition in editions for article in edition.articles for picture in article.pictures}
        runner.map(prepared, sorted(pictures, key=lambda picture: picture.path), each_ms=100, label="Pictures")
    theme = stages.theme(campaign, report)
    report.stop_on_errors()
    for edition in editions if theme.overrides() or campaign.handouts else ():
        atlas = analyse(edition, runner)
        plan_downloads(atlas, campaign.handouts, theme)
        if theme.overrides():
            site_only = all(name.startswith(("site/", "assets/")) for name in theme.overrides())
            build.render(atlas, campaign, {"site"} if site_only else build.possible_parts(report), runner, report)
    return editions[0].sectors
