"""Defines `atlas serve`."""

from pathlib import Path
from typing import Any

import click

from atlas.cli import options
from atlas.cli.messages import command_context, print_problems, say


@click.command(epilog=options.example("atlas serve", "atlas serve --referee --port 8001"))
@options.source
@options.referee
@click.option(
    "--port", type=options.Number(0, 65535), metavar="N", default=8000, show_default=True, help="0 takes any free one."
)
@options.date
@options.import_hints
@options.jobs
def serve(source: Path, referee: bool, port: int, date: Any, jobs: int | None) -> None:
    """Preview the site on this computer, reloading on each save."""
    from atlas.serve.rebuild_loop import serve

    with command_context(jobs) as (runner, _):
        runner.progress = None
        serve(source, port, runner, say, print_problems, referee=referee, date=date, hints=options.hints())
