"""Defines `atlas build`."""

import time
from pathlib import Path
from typing import Any

import click

from atlas.cli import options
from atlas.cli.messages import command_context, count, say, say_held_back

_PART_NAMES = {"site": "site", "pdf": "gazetteer", "handouts": "handouts"}
_PART = click.Choice(list(_PART_NAMES), case_sensitive=False)


@click.command(epilog=options.example("atlas build", "atlas build --referee --only site"))
@options.source
@click.option("-o", "--output", type=options.PATH, metavar="DIR", help="Build here. [default: output]")
@click.option("--only", type=_PART, multiple=True, help="Build just this part; pdf is the gazetteer.")
@options.referee
@options.date
@options.import_hints
@options.jobs
@options.no_cache
def build(
    source: Path, output: Path | None, only: tuple[str, ...], referee: bool, date: Any, jobs: int | None, no_cache: bool
) -> None:
    """Build the site, the gazetteer and the handouts.

    This is the players' edition. With --referee it has the secrets, and goes into output-referee.
    """
    from atlas.pipeline import add_lore, build, stages
    from atlas.pipeline.output import PLAYERS_FOLDER, REFEREE_FOLDER

    started = time.perf_counter()
    folder = output or (REFEREE_FOLDER if referee else PLAYERS_FOLDER)
    with command_context(jobs, no_cache) as (runner, report):
        runner.warm_up(*build.DRAWING_MODULES)
        if "pdf" in (only or build.PARTS):
            from atlas.views.book.part_jobs import preload_weasyprint

            preload_weasyprint(runner, runner.jobs - 1)  # one stays free for the survey
        else:
            add_lore.preload_tables(runner)
        campaign = stages.on_day(stages.read(source, report, options.hints()), date, referee=referee)
        built, removed = build.build(campaign, folder, only, runner, report, referee=referee)
    if removed:
        say(f"Removed the out-of-date {' and '.join(map(_PART_NAMES.__getitem__, removed))}; a full build remakes all.")
    if not referee:
        say_held_back(len(campaign.planned), campaign.settings.date)
    systems = count(len(built.atlas.starmap.listings), "system")
    edition = f"the referee's edition of {built.atlas.edition.name}" if referee else built.atlas.edition.name
    first = next((part for part in _PART_NAMES if part in only), "site")
    to_open = {"site": "index.html", "pdf": min(built.parts.get("pdf") or [""]), "handouts": "handouts"}[first]
    say(f"Built {edition}, {systems}, in {time.perf_counter() - started:.1f} s. Open {folder / to_open}")
