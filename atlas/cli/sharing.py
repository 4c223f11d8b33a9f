"""Commands that hand the atlas to someone: as a sheet, as data, as a preview or as a web site."""

import re
from pathlib import Path
from typing import Any

import click

from atlas.cli import options
from atlas.cli.terminal import say, tell, working

_HANDOUTS = ("system", "subsector", "world", "jump", "route", "pack", "key", "poster", "sector")
_UNTARGETED = ("key", "poster", "sector")
# What people type for the TARGET of a handout that needs none.
_PLACEHOLDERS = ("", "-", "_", ".", "all", "none", "map", *_UNTARGETED)
_BETWEEN_STOPS = re.compile(r",|(?<=\d{4})(?:\s*(?:->|\.\.|[-–:>+;]|to)\s*|\s+)(?=\d{4})")
_PICTURE_FORMATS = ("pdf", "png", "svg")
_DATA_FORMATS = ("json", "tab", "column", "sec", "xml", "csv")
_FORMAT_OF_ENDING = {name: name for name in _DATA_FORMATS} | {"": "json", "tsv": "tab"}


@click.command(
    epilog=options.example(
        "atlas handout system Wair",
        "atlas handout jump 0116 --jump 4 -o nearby.png",
        "atlas handout route Wair,0407 --jump 2",
    )
)
@click.argument("kind", metavar="KIND", type=click.Choice(_HANDOUTS, case_sensitive=False))
@click.argument("words", metavar="TARGET [SOURCE]", nargs=-1)
@click.option(
    "-o", "--output", type=options.PATH, metavar="FILE", help="Ending in .pdf, .png or .svg. [default: a PDF here]"
)
@click.option("--jump", type=options.JUMP, metavar="N", help="The reach of a map or pack, or the ship's rating.")
@click.option("--tiled", is_flag=True, help="Print a poster on ordinary sheets.")
@options.referee
@options.no_cache
def handout(
    kind: Any, words: tuple[str, ...], output: Path | None, jump: int | None, tiled: bool, referee: bool, no_cache: bool
) -> None:
    """Make one sheet, as PDF, PNG or SVG.

    \b
    KIND       TARGET
    system     a hex or a name: its one-page sheet
    world      a hex or a name: its surface on the unfolded icosahedron
    jump       a hex or a name: a jump map and its table
    subsector  a letter or a name
    route      the stops, with commas between
    pack       systems, with commas between; or one, with --jump
    key        none
    poster     none, or the name of one of several sectors
    sector     as for poster: the map alone
    """
    from atlas.book.handouts import make_handout
    from atlas.book.tabletop import grid_note
    from atlas.build import pipeline
    from atlas.build.destinations import check_file
    from atlas.build.output import write_file
    from atlas.model.notes import slug
    from atlas.model.settings import Handout

    targets, source = _targets_and_source(kind, words)
    output = output or Path("-".join([kind, *map(slug, targets[:3]), *["referee"] * referee]) + ".pdf")
    suffix: Any = output.suffix.lower().removeprefix(".")
    if suffix not in _PICTURE_FORMATS:
        raise click.BadParameter("the file's name must end in .pdf, .png or .svg.", param_hint="-o")
    with working(no_cache=no_cache) as (runner, report):
        campaign = pipeline.read(source, report)
        check_file(output, campaign, referee=referee)
        atlas = pipeline.atlas(campaign, runner, report, referee=referee)
        wanted = Handout(kind=kind, targets=tuple(targets), jump=jump, tiled=tiled, format=suffix)
        write_file(output, data := make_handout(atlas, wanted, pipeline.theme(campaign, report), runner, report))
    say(f"Wrote {output}. {grid_note(data)}".strip())


def _targets_and_source(kind: str, typed: tuple[str, ...]) -> tuple[list[str], Path]:
    words, source = options.split_source(typed, needed=kind not in _UNTARGETED)
    if kind in ("route", "pack"):
        targets = [part.strip() for word in words for part in _BETWEEN_STOPS.split(word) if part.strip()]
    else:
        targets = [" ".join(words)] if words else []
    if kind in _UNTARGETED:
        return [each for each in targets if kind != "key" and each.casefold() not in _PLACEHOLDERS], source
    if not targets:
        raise click.UsageError(f"A {kind} handout needs a TARGET.")
    return targets, source


@click.command(epilog=options.example("atlas export --format tab -o sector.tab"))
@options.source
@click.option(
    "--format",
    "format_",
    type=click.Choice(_DATA_FORMATS, case_sensitive=False),
    help="[default: by FILE's ending, or json]",
)
@click.option("-o", "--output", type=options.PATH, metavar="FILE", help="[default: standard output]")
@click.option("--sector", metavar="NAME", help="Just this one of several sectors.")
@options.referee
@options.no_cache
def export(
    source: Path, format_: str | None, output: Path | None, sector: str | None, referee: bool, no_cache: bool
) -> None:
    """Write out the data, for a spreadsheet or another tool.

    json holds everything, and csv suits a spreadsheet. The other formats are Traveller Map's.
    """
    from atlas.build import pipeline
    from atlas.build.destinations import check_file
    from atlas.build.output import write_file

    output = None if output == Path("-") else output
    chosen = format_ or _FORMAT_OF_ENDING.get(output.suffix.lower().removeprefix(".") if output else "")
    if not chosen:
        raise click.UsageError(f"{output} does not say which format you want. For a spreadsheet, add --format csv")
    with working(no_cache=no_cache) as (runner, report):
        campaign = pipeline.read(source, report)
        if output:
            check_file(output, campaign, referee=referee)
        data = pipeline.export(campaign, chosen, sector, runner, report, referee=referee)
        if output:
            write_file(output, data)
        else:
            click.echo(data, nl=False)
    if output:
        say(f"Wrote {output}")


@click.command(epilog=options.example("atlas serve", "atlas serve --referee --port 8001"))
@options.source
@options.referee
@click.option(
    "--port", type=options.Number(0, 65535), metavar="N", default=8000, show_default=True, help="0 takes any free one."
)
@options.jobs
def serve(source: Path, referee: bool, port: int, jobs: int | None) -> None:
    """Preview the site on this computer, reloading on each save."""
    from atlas.serve import serve

    with working(jobs) as (runner, _):
        runner.progress = None
        serve(source, port, runner, say, tell, referee=referee)


@click.command(epilog=options.example("atlas publish", "atlas publish --to https://github.com/me/our-atlas.git"))
@options.source
@click.option(
    "--to",
    "--remote",
    "remote",
    metavar="ADDRESS",
    default="origin",
    show_default=True,
    help="A repository, or a git remote.",
)
@click.option("--branch", metavar="NAME", default="gh-pages", show_default=True, help="The one that Pages serves.")
@options.jobs
def publish(source: Path, remote: str, branch: str, jobs: int | None) -> None:
    """Push the players' edition to GitHub Pages.

    Your secrets and your seed stay on this computer.
    """
    from atlas.publish import publish

    with working(jobs) as (runner, report):
        published = publish(source, remote, branch, runner, report)
    done = "Published to" if published.changed else "Nothing has changed on"
    say(
        f"{done} the branch {branch} of {published.repository}."
        + f" Open {published.address}" * bool(published.address)
    )
