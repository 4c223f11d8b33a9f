"""Commands that hand the atlas to someone: as a sheet, as data, as a preview or as a web site."""

from pathlib import Path
from typing import Any

import click

from atlas.cli import options
from atlas.cli.terminal import say, tell, working

_HANDOUTS = ("system", "subsector", "world", "jump", "route", "pack", "key", "poster", "sector")
_UNTARGETED = ("key", "poster", "sector")
_PICTURE_FORMATS = ("pdf", "png", "svg")
_DATA_FORMATS = ("json", "tab", "column", "sec", "xml", "csv")


@click.command(
    epilog=options.example(
        "atlas handout system Wair",
        "atlas handout jump 0116 --jump 4 -o nearby.png",
        "atlas handout route Wair,0407 --jump 2",
    )
)
@click.argument("kind", metavar="KIND", type=click.Choice(_HANDOUTS, case_sensitive=False))
@click.argument("words", metavar="TARGET [SOURCE]", nargs=-1)
@click.option("-o", "--output", type=options.PATH, metavar="FILE", help="Ending in .pdf, .png or .svg.")
@click.option("--jump", type=click.IntRange(1, 6), help="The reach of a jump map or pack, or the ship's rating.")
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

    targets, source = _targets_and_source(kind, list(words))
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


def _targets_and_source(kind: str, words: list[str]) -> tuple[list[str], Path]:
    """The last word is the SOURCE if there can be one and it is a path."""
    last_is_source = len(words) > (kind not in _UNTARGETED) and (kind not in (*_UNTARGETED, "route", "pack"))
    last_is_path = len(words) > (kind not in _UNTARGETED) and Path(words[-1]).exists()
    source = Path(words.pop()) if last_is_source or last_is_path else options.usual_source()
    if not words and kind not in _UNTARGETED:
        raise click.UsageError(f"A {kind} handout needs a TARGET.")
    if kind in ("route", "pack"):
        words = [part.strip() for word in words for part in word.split(",") if part.strip()]
    return [] if kind == "key" else words, source


@click.command(epilog=options.example("atlas export --format tab -o sector.tab"))
@options.source
@click.option("--format", "format_", type=click.Choice(_DATA_FORMATS, case_sensitive=False), help="[default: json]")
@click.option("-o", "--output", type=options.PATH, metavar="FILE", help="[default: standard output]")
@click.option("--sector", metavar="NAME", help="Just this one of several sectors.")
@options.referee
@options.no_cache
def export(
    source: Path, format_: str | None, output: Path | None, sector: str | None, referee: bool, no_cache: bool
) -> None:
    """Write out the data, for a spreadsheet, Traveller Map or another tool."""
    from atlas.build import pipeline
    from atlas.build.destinations import check_file
    from atlas.build.output import write_file

    suffix = output.suffix.lower().removeprefix(".") if output else ""
    with working(no_cache=no_cache) as (runner, report):
        campaign = pipeline.read(source, report)
        if output:
            check_file(output, campaign, referee=referee)
        chosen = format_ or (suffix if suffix in _DATA_FORMATS else "json")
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
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free one.")
@options.jobs
def serve(source: Path, referee: bool, port: int, jobs: int | None) -> None:
    """Preview the site on this computer, reloading on each save."""
    from atlas.serve import serve

    with working(jobs) as (runner, _):
        runner.progress = None
        serve(source, port, runner, say, tell, referee=referee)


@click.command(epilog=options.example("atlas publish", "atlas publish --to https://github.com/me/our-atlas.git"))
@options.source
@click.option("--to", "--remote", "remote", default="origin", show_default=True, help="A git remote, or an address.")
@click.option("--branch", default="gh-pages", show_default=True, help="The branch that GitHub Pages serves.")
@options.jobs
def publish(source: Path, remote: str, branch: str, jobs: int | None) -> None:
    """Push the players' edition, and nothing else, to a GitHub Pages branch."""
    from atlas.publish import publish

    with working(jobs) as (runner, report):
        published = publish(source, remote, branch, runner, report)
    done = "Published to" if published.changed else "Nothing has changed on"
    say(
        f"{done} the branch {branch} of {published.repository}."
        + f" Open {published.address}" * bool(published.address)
    )
