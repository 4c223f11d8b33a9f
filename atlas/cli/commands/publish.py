"""Defines `atlas publish`."""

from pathlib import Path
from typing import Any

import click

from atlas.cli import options
from atlas.cli.messages import command_context, say, say_held_back


@click.command(epilog=options.example("atlas publish", "atlas publish --to https://github.com/me/our-atlas.git"))
@options.source
@click.option(
    "--to",
    "--remote",
    "remote",
    metavar="ADDRESS",
    help="A repository, or a git remote. [default: the campaign's publish_to, or origin]",
)
@click.option("--branch", metavar="NAME", default="gh-pages", show_default=True, help="The one that Pages serves.")
@options.date
@options.import_hints
@options.jobs
def publish(source: Path, remote: str | None, branch: str, date: Any, jobs: int | None) -> None:
    """Push the players' edition to GitHub Pages.

    Your secrets and your seed stay on this computer.
    """
    from atlas.pipeline import stages
    from atlas.pipeline.publish.push_site import publish
    from atlas.read.sources import campaign_folder

    with command_context(jobs) as (runner, report):
        campaign = stages.on_day(stages.read(source, report, options.hints()), date, referee=False)
        published = publish(campaign, campaign_folder(source), remote, branch, runner, report)
    say_held_back(len(campaign.planned), campaign.settings.date)
    done = "Published to" if published.changed else "Nothing has changed on"
    say(
        f"{done} the branch {branch} of {published.repository}."
        + f" Open {published.address}" * bool(published.address)
    )
