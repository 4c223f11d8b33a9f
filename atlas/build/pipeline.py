"""The stages in order. Each is imported when it is reached, so a command pays only for those that it uses."""

from pathlib import Path

from atlas.diagnostics import Report
from atlas.model.atlas import Atlas, Edition
from atlas.model.campaign import Campaign
from atlas.model.sector import Sector
from atlas.work.runner import Runner


def read(source: Path, report: Report) -> Campaign:
    from atlas.read.campaign import read_campaign

    campaign = read_campaign(source, report)
    report.stop_on_errors()
    return campaign


def survey(campaign: Campaign, runner: Runner, report: Report) -> tuple[Sector, ...]:
    from atlas.generate.sector import survey_sector

    sectors = tuple(survey_sector(plan, runner, report) for plan in campaign.sectors)
    report.stop_on_errors()
    return sectors


def edition(campaign: Campaign, runner: Runner, report: Report, *, referee: bool) -> Edition:
    from atlas.edition import make_edition

    made = make_edition(campaign, survey(campaign, runner, report), report, referee=referee)
    report.stop_on_errors()
    return made


def atlas(campaign: Campaign, runner: Runner, report: Report, *, referee: bool) -> Atlas:
    from atlas.analysis import analyse

    return analyse(edition(campaign, runner, report, referee=referee), runner)
