"""Defines `atlas new`."""

import os
import shlex
from pathlib import Path

import click

from atlas.cli import options
from atlas.cli.messages import command_context, say


@click.command(
    epilog=options.example(
        "atlas new my-campaign", "atlas new far-shore --subsector --rules cepheus", "atlas new magyar --from Magyar.tab"
    )
)
@click.argument("folder", metavar="DIR", type=options.PATH)
@click.option("--seed", metavar="S", help="The seed of the dice. [default: a random one]")
@click.option("--from", "data", type=options.PATH, metavar="FILE", help="Take the systems from this sector file.")
@click.option("--name", help="The sector's name. [default: the folder's, or the file's]")
@options.rules("mongoose")
@click.option("--subsector", is_flag=True, help="Start with one subsector, not all sixteen.")
@click.option("--workflow", is_flag=True, help="Add a GitHub Pages workflow, for a private repository.")
@options.import_hints
def new(
    folder: Path, seed: str | None, data: Path | None, name: str | None, rules: str, subsector: bool, workflow: bool
) -> None:
    """Start a campaign folder that builds at once."""
    from atlas.pipeline.new_campaign.create_folder import Choices, start_campaign

    with command_context() as (runner, report):
        choices = Choices(
            name=name, seed=seed, data=data, rules=rules, subsector=subsector, workflow=workflow, hints=options.hints()
        )
        for line in start_campaign(folder, choices, runner, report):
            say(line)
    where = f'"{folder}"' if os.name == "nt" else shlex.quote(str(folder))
    say(f"Started a campaign. Its settings are in {folder / 'content' / 'sector.toml'}. Build it with:")
    say(f"  cd {where}\n  atlas build")
