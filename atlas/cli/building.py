"""Commands that start, check, build and freeze a campaign."""

import os
import shlex
import time
from pathlib import Path

import click

from atlas.cli import options
from atlas.cli.terminal import count, say, working

_PART_NAMES = {"site": "site", "pdf": "gazetteer", "handouts": "handouts"}
_PART = click.Choice(list(_PART_NAMES), case_sensitive=False)
_EXAMPLES_OF_A_DOUBT = 3


@click.command(epilog=options.example("atlas new my-campaign", "atlas new magyar --from Magyar.tab"))
@click.argument("folder", metavar="DIR", type=options.PATH)
@click.option("--seed", metavar="S", help="The seed of the dice. [default: a random one]")
@click.option("--from", "data", type=options.PATH, metavar="FILE", help="Take the systems from this sector file.")
@click.option("--name", help="The sector's name. [default: the folder's, or the file's]")
@click.option("--workflow", is_flag=True, help="Add a GitHub Pages workflow, for a private repository.")
def new(folder: Path, seed: str | None, data: Path | None, name: str | None, workflow: bool) -> None:
    """Start a campaign folder that builds at once."""
    from atlas.new import start_campaign

    with working() as (runner, report):
        start_campaign(folder, runner, report, name=name, seed=seed, data=data, workflow=workflow)
    where = f'"{folder}"' if os.name == "nt" else shlex.quote(str(folder))
    say(f"Started a campaign. Its settings are in {folder / 'content' / 'sector.toml'}. Build it with:")
    say(f"  cd {where}\n  atlas build")


@click.command(epilog=options.example("atlas build", "atlas build --referee --only site"))
@options.source
@click.option("-o", "--output", type=options.PATH, metavar="DIR", help="Build here. [default: output]")
@click.option("--only", type=_PART, multiple=True, help="Build just this part; pdf is the gazetteer.")
@options.referee
@options.jobs
@options.no_cache
def build(
    source: Path, output: Path | None, only: tuple[str, ...], referee: bool, jobs: int | None, no_cache: bool
) -> None:
    """Build the site, the gazetteer and the handouts.

    This is the players' edition. With --referee it has the secrets, and goes into output-referee.
    """
    from atlas.build import parts
    from atlas.build.destinations import PLAYERS_FOLDER, REFEREE_FOLDER

    started = time.perf_counter()
    folder = output or (REFEREE_FOLDER if referee else PLAYERS_FOLDER)
    with working(jobs, no_cache) as (runner, report):
        built, removed = parts.build(source, folder, only, runner, report, referee=referee)
    if removed:
        say(f"Removed the out-of-date {' and '.join(map(_PART_NAMES.__getitem__, removed))}; a full build remakes all.")
    systems = count(len(built.atlas.starmap.listings), "system")
    edition = f"the referee's edition of {built.atlas.edition.name}" if referee else built.atlas.edition.name
    first = next((part for part in _PART_NAMES if part in only), "site")
    to_open = {"site": "index.html", "pdf": min(built.parts.get("pdf") or [""]), "handouts": "handouts"}[first]
    say(f"Built {edition}, {systems}, in {time.perf_counter() - started:.1f} s. Open {folder / to_open}")


@click.command(epilog=options.example("atlas check", 'atlas check "Spinward Marches.tab" --all'))
@options.source
@click.option("--all", "everything", is_flag=True, help="List every doubtful system, not a few of each kind.")
@options.no_cache
def check(source: Path, everything: bool, no_cache: bool) -> None:
    """Report errors and doubtful data, and build nothing."""
    from atlas.analysis.doubts import doubts
    from atlas.build import pipeline

    with working(no_cache=no_cache) as (runner, report):
        campaign = pipeline.read(source, report)
        sectors = pipeline.check(campaign, runner, report)
    groups = doubts(sectors, campaign.sectors)
    for group in groups:
        say(f"\n{group.title} ({len(group.doubts)}). {group.advice}")
        shown = group.doubts if everything else group.doubts[:_EXAMPLES_OF_A_DOUBT]
        for doubt in shown:
            say(f"  {doubt.place}: {doubt.hex} {doubt.name}".rstrip() + f": {doubt.detail}")
        if len(shown) < len(group.doubts):
            say(f"  … and {len(group.doubts) - len(shown)} more, which --all lists.")
    systems = count(sum(len(sector.systems) for sector in sectors), "system")
    say("\n" * bool(groups) + f"{campaign.name}: {systems}, {count(len(campaign.notes), 'note')}, no errors.")


@click.command(epilog=options.example("atlas freeze"))
@options.source
def freeze(source: Path) -> None:
    """Store the survey, so that no later release can change it.

    Edits and notes still apply on top. To thaw a sector, delete its survey.json.
    """
    from atlas.build import pipeline
    from atlas.build.output import write_file

    with working() as (runner, report):
        surveys = pipeline.freeze(pipeline.read(source, report), runner, report)
        for path, data in surveys.items():
            write_file(path, data)
    say(f"Stored the survey in {', '.join(map(str, surveys))}. It holds your secrets, so keep it from players.")
