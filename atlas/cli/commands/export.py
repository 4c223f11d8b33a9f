"""Defines `atlas export`."""

from pathlib import Path
from typing import Any

import click

from atlas.cli import options
from atlas.cli.messages import command_context, say, say_written

_DATA_FORMATS = ("json", "tab", "column", "sec", "xml", "csv")
_FORMAT_OF_ENDING = {name: name for name in _DATA_FORMATS} | {"": "json", "tsv": "tab"}


@click.command(
    epilog=options.example("atlas export --format tab -o sector.tab", "atlas export --format markdown -o vault")
)
@options.source
@click.option(
    "--format",
    "format_",
    type=click.Choice((*_DATA_FORMATS, "markdown"), case_sensitive=False),
    help="[default: by FILE's ending, or json]",
)
@click.option("-o", "--output", type=options.PATH, metavar="FILE", help="[default: standard output]")
@click.option("--sector", metavar="NAME", help="Just this one of several sectors.")
@options.referee
@options.date
@options.import_hints
@options.no_cache
def export(
    source: Path, format_: str | None, output: Path | None, sector: str | None, referee: bool, date: Any, no_cache: bool
) -> None:
    """Write out the data, for a spreadsheet or another tool.

    json holds everything, csv suits a spreadsheet, and markdown is a folder of notes for Obsidian.
    The other formats are Traveller Map's.
    """
    from atlas.pipeline import stages
    from atlas.pipeline.output import write_file
    from atlas.pipeline.output_path_checks import check_file

    output = None if output == Path("-") else output
    chosen = format_ or _FORMAT_OF_ENDING.get(output.suffix.lower().removeprefix(".") if output else "")
    if not chosen:
        raise click.UsageError(f"{output} does not say which format you want. For a spreadsheet, add --format csv")
    if chosen == "markdown":
        _export_vault(source, output, sector, date, referee=referee, no_cache=no_cache)
        return
    with command_context(no_cache=no_cache) as (runner, report):
        campaign = stages.on_day(stages.read(source, report, options.hints()), date, referee=referee)
        if output:
            check_file(output, campaign, referee=referee)
        data = stages.export(campaign, chosen, sector, runner, report, referee=referee)
        if output:
            write_file(output, data)
        else:
            click.echo(data, nl=False)
    if output:
        say_written(output)


def _export_vault(
    source: Path, folder: Path | None, sector: str | None, date: Any, *, referee: bool, no_cache: bool
) -> None:
    from atlas.pipeline import stages
    from atlas.pipeline.vault_export import export_vault

    if not folder:
        raise click.UsageError("A Markdown export is a folder of notes. Name it with -o, as in -o vault")
    if sector:
        raise click.UsageError("A Markdown export has every sector, for the sake of its links. Leave out --sector")
    with command_context(no_cache=no_cache) as (runner, report):
        campaign = stages.on_day(stages.read(source, report, options.hints()), date, referee=referee)
        count = export_vault(campaign, folder, runner, report, referee=referee)
    say(f"Wrote {count:,} notes in {folder}. Open it in Obsidian as a vault.")
