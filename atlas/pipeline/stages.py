"""Runs the stages in order. Each is imported when it is reached, so a command pays only for those that it uses."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from atlas.diagnostics import AtlasError, Report, did_you_mean, user_error
from atlas.hexes import Hex
from atlas.jobs.runner import Runner
from atlas.model.atlas import Atlas, Edition
from atlas.model.dates import Date
from atlas.model.history import Timeline
from atlas.model.inputs.campaign import NO_HINTS, Campaign, ImportHints, SectorPlan
from atlas.model.sector import Sector
from atlas.theme.checks import theme_problems
from atlas.theme.lookup import Theme, load_theme


class Scope(NamedTuple):
    """Says which hexes get whole systems, and which get lore. None stands for all."""

    systems: Collection[Hex] | None = None
    lore: Collection[Hex] | None = None


EVERYTHING = Scope()


def read(source: Path, report: Report, hints: ImportHints = NO_HINTS) -> Campaign:
    from atlas.read.campaign import read_campaign

    campaign = read_campaign(source, report, hints)
    report.stop_on_errors()
    return campaign


def on_day(campaign: Campaign, date: Date | None, *, referee: bool) -> Campaign:
    """Returns the campaign as of the day that --date gave, if it gave one. Players are never shown the future."""
    today = campaign.settings.date
    if date and today and date > today and not referee:
        remedy = "Add --referee, or move the campaign's date on."
        raise user_error(f"{date} is after today, {today}, so the players' edition cannot show it.", remedy)
    looks_back = bool(date and today and date < today)
    return replace(campaign, settings=replace(campaign.settings, date=date or today), looks_back=looks_back)


def survey(campaign: Campaign, runner: Runner, report: Report) -> tuple[Sector, ...]:
    sectors = _survey_despite_errors(campaign, runner, report)
    report.stop_on_errors()
    return sectors


def _survey_despite_errors(
    campaign: Campaign, runner: Runner, report: Report, only: Collection[Hex] | None = None
) -> tuple[Sector, ...]:
    """Returns the survey, leaving any errors in the report.

    A sector that cannot be grown comes as bare rows, which are enough to check the notes against in the same run.
    """
    from atlas.generate.sector import survey_sector

    sectors = []
    for plan in campaign.sectors:
        try:
            sectors.append(survey_sector(plan, runner, report, _codes(only, plan)))
        except AtlasError as error:
            report.problems += error.problems
            sectors.append(survey_sector(plan, runner, report, only=()))
        _check_storable(plan, sectors[-1], report)
    return tuple(sectors)


def _codes(hexes: Collection[Hex] | None, plan: SectorPlan) -> set[str] | None:
    return None if hexes is None else {at.code for at in hexes if at.position == plan.position}


def _check_storable(plan: SectorPlan, sector: Sector, report: Report) -> None:
    """Reports each edit that makes a system which we could freeze or export, but would refuse to read back."""
    places = {edit.hex: edit.place for edit in plan.edits if edit.bodies or edit.stars}
    if places:
        from atlas.read.formats.json_checks import system_faults

        for system in sector.systems:
            for fault in system_faults(system) if system.hex in places and system.stars else ():
                report.error(places[system.hex], fault, "Type fewer bodies or milder values, or lower worlds.")


def timeline(campaign: Campaign, runner: Runner, report: Report, only: Collection[Hex] | None = None) -> Timeline:
    """Returns the survey with the log and the changes applied, up to the campaign's day, and no lore yet.

    With `only`, those systems alone are generated. The others have just a name, an allegiance and a visibility.
    """
    from atlas.generate.history.apply_history import apply_history

    return apply_history(campaign, _survey_despite_errors(campaign, runner, report, only), report)


def detail(
    campaign: Campaign, on_the_day: Timeline, runner: Runner, report: Report, only: Collection[Hex] | None = None
) -> Timeline:
    """Returns the timeline with the lore of each world as it then is."""
    from atlas.pipeline.add_lore import with_lore

    faulty = any(problem.severity == "error" for problem in report.problems)
    sectors = []
    for plan, sector in zip(campaign.sectors, on_the_day.sectors, strict=True):
        codes = set[str]() if faulty else _codes(only, plan)
        unchanged = on_the_day.unchanged.get(plan.slug)
        sectors.append(with_lore(campaign, plan, sector, runner, report, codes, unchanged=unchanged))
    return replace(on_the_day, sectors=tuple(sectors))


def edition(campaign: Campaign, runner: Runner, report: Report, *, referee: bool, scope: Scope = EVERYTHING) -> Edition:
    [made] = editions(campaign, runner, report, referee=[referee], scope=scope)
    if any(problem.severity == "error" for problem in report.problems):
        theme(campaign, report)  # its faults would otherwise wait for the next run
    report.stop_on_errors()
    return made


def editions(
    campaign: Campaign, runner: Runner, report: Report, *, referee: Sequence[bool], scope: Scope = EVERYTHING
) -> list[Edition]:
    """Returns an edition for each audience. Errors are left in the report."""
    from atlas.edition.drop_secrets import make_edition

    on_the_day = detail(campaign, timeline(campaign, runner, report, scope.systems), runner, report, scope.lore)
    return [make_edition(campaign, on_the_day, runner, report, referee=each) for each in referee]


def atlas(campaign: Campaign, runner: Runner, report: Report, *, referee: bool, scope: Scope = EVERYTHING) -> Atlas:
    from atlas.analysis.analyse import analyse
    from atlas.draw.polity_colours import with_distinct_colours
    from atlas.draw.style import make_style

    analysed = analyse(edition(campaign, runner, report, referee=referee, scope=scope), runner)
    return with_distinct_colours(analysed, make_style(theme(campaign, report), "site"))


def theme(campaign: Campaign, report: Report) -> Theme:
    loaded = load_theme(campaign.theme_folders, campaign.colours)
    if problems := [each for each in theme_problems(loaded) if each not in report.problems]:
        report.problems += problems
        report.stop_on_errors()
    if campaign.colours:
        from atlas.draw.style import colour_names

        names = list(colour_names(loaded))
        for name in (name for name in campaign.colours if name not in names):
            remedy = did_you_mean(name, names, "The theme's palette.toml lists them; accent is the main one.")
            report.error(campaign.colours_place, f"the theme has no colour called {name}.", remedy)
        report.stop_on_errors()
    return loaded


def freeze(campaign: Campaign, runner: Runner, report: Report) -> dict[Path, bytes]:
    """Returns each sector's frozen survey, by the file that it belongs in."""
    from atlas.export.frozen import write_frozen
    from atlas.generate.freeze import freeze_sector
    from atlas.model.stored.frozen import FILE
    from atlas.pipeline.add_lore import lore_to_freeze

    sectors = detail(campaign, Timeline(sectors=survey(campaign, runner, report)), runner, report).sectors
    report.stop_on_errors()  # a campaign with faults is not stored
    surveys = {}
    for plan, sector in zip(campaign.sectors, sectors, strict=True):
        if plan.place.file.lower().endswith(".toml"):
            frozen = replace(freeze_sector(plan, runner), lore=lore_to_freeze(campaign, plan, sector, runner))
            surveys[Path(plan.place.file).with_name(FILE)] = write_frozen(frozen)
        else:
            remedy = f'Start a campaign from it first: atlas new my-campaign --from "{plan.place.file}"'
            report.error(plan.place, "a bare sector file has nowhere to keep a frozen survey.", remedy)
    report.stop_on_errors()
    return surveys


def export(
    campaign: Campaign, format: str, name: str | None, runner: Runner, report: Report, *, referee: bool
) -> bytes:
    from atlas.analysis.target_lookup import find_sector
    from atlas.export.formats import export

    made = edition(campaign, runner, report, referee=referee, scope=EVERYTHING if format == "json" else Scope(lore=()))
    sectors = made.sectors
    if format == "xml":  # the tool that draws from it cannot work out our routes and borders for itself
        from atlas.analysis.analyse import with_computed_borders_and_routes

        sectors = with_computed_borders_and_routes(made, runner)
    data = export(sectors if name is None else [find_sector(sectors, name)], format, report)
    report.stop_on_errors()
    return data
