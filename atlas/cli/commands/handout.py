"""Defines `atlas handout`."""

import re
from pathlib import Path
from typing import Any

import click

from atlas.cli import options
from atlas.cli.messages import command_context, say_written

_HANDOUTS = (
    "system",
    "subsector",
    "world",
    "jump",
    "route",
    "market",
    "call",
    "job",
    "board",
    "pack",
    "key",
    "poster",
    "sector",
)
_UNTARGETED = ("key", "poster", "sector")
# What people type for the TARGET of a handout that needs none.
_PLACEHOLDERS = ("", "-", "_", ".", "all", "none", "map", *_UNTARGETED)
_BETWEEN_STOPS = re.compile(r",|(?<=\d{4})(?:\s*(?:->|\.\.|[-–:>+;]|to)\s*|\s+)(?=\d{4})")
_PICTURE_FORMATS = ("pdf", "png", "svg")


@click.command(
    epilog=options.example(
        "atlas handout system Wair",
        "atlas handout jump 0116 --jump 4 -o nearby.png",
        "atlas handout route Wair,0407 --jump 2",
        "atlas handout subsector A --bare",
    )
)
@click.argument("kind", metavar="KIND", type=click.Choice(_HANDOUTS, case_sensitive=False))
@click.argument("words", metavar="TARGET [SOURCE]", nargs=-1)
@click.option(
    "-o", "--output", type=options.PATH, metavar="FILE", help="Ending in .pdf, .png or .svg. [default: a PDF here]"
)
@click.option("--jump", type=options.JUMP, metavar="N", help="The reach of a map or pack, or the ship's rating.")
@click.option("--job", type=options.Number(1, 999), metavar="N", help="Which of a world's jobs. [default: 1]")
@click.option("--tiled", is_flag=True, help="Print a poster on ordinary sheets.")
@click.option("--bare", is_flag=True, help="A map with no margin, for Foundry or Owlbear Rodeo.")
@click.option("--roll20", is_flag=True, help="A bare map, stretched to the hexes of Roll20.")
@options.by
@options.date
@options.import_hints
@options.referee
@options.no_cache
def handout(
    kind: Any,
    words: tuple[str, ...],
    output: Path | None,
    jump: int | None,
    job: int | None,
    tiled: bool,
    bare: bool,
    roll20: bool,
    by: Any,
    date: Any,
    referee: bool,
    no_cache: bool,
) -> None:
    """Make one sheet, as PDF, PNG or SVG.

    \b
    KIND       TARGET
    system     a hex or a name: its one-page sheet
    world      a hex or a name: its surface on the unfolded icosahedron
    jump       a hex or a name: a jump map and its table
    subsector  a letter or a name
    route      the stops, with commas between
    market     a hex or a name: the week's prices, freight and passengers
    call       a hex or a name: the page for the table when the ship lands
    job        a hex or a name: one of its jobs, as a notice for the players
    board      a hex or a name: the jobs near it, with --referee
    pack       systems, with commas between; or one, with --jump
    key        none
    poster     none, or the name of one of several sectors
    sector     as for poster: the map alone
    """
    from msgspec.structs import replace

    from atlas.analysis.target_lookup import refuse_secret_targets
    from atlas.diagnostics import NO_LOCATION
    from atlas.jobs.runner import Runner
    from atlas.model.notes import slug
    from atlas.model.settings import Handout
    from atlas.pipeline import stages
    from atlas.pipeline.output import write_file
    from atlas.pipeline.output_path_checks import check_file
    from atlas.views.book.part_jobs import preload_weasyprint
    from atlas.views.handouts.build import make_handout
    from atlas.views.handouts.plan import hexes_needed
    from atlas.views.handouts.tabletop import grid_note

    targets, source = _targets_and_source(kind, words)
    stem = "-".join([kind, *map(slug, targets[:3]), *["roll20"] * roll20, *["referee"] * referee])
    output = output or Path(stem + (".png" if bare or roll20 else ".pdf"))
    suffix: Any = output.suffix.lower().removeprefix(".")
    if suffix not in _PICTURE_FORMATS:
        raise click.BadParameter("the file's name must end in .pdf, .png or .svg.", param_hint="-o")
    with command_context(no_cache=no_cache) as (runner, report):
        if suffix == "pdf":
            preload_weasyprint(runner, runner.jobs)
        alone = Runner(1, runner.cache)  # a few systems are quicker to make here than to wait for the workers
        campaign = stages.on_day(stages.read(source, report, options.hints()), date, referee=referee)
        check_file(output, campaign, referee=referee)
        wanted = Handout(
            kind=kind,
            targets=tuple(targets),
            jump=jump,
            job=job,
            by=by,
            tiled=tiled,
            bare=bare,
            roll20=roll20,
            format=suffix,
        )
        # The edition lets out a job only for a handout that is on the campaign's list.
        campaign = replace(campaign, handouts=((wanted, NO_LOCATION),))
        outline = stages.timeline(campaign, alone, report, only=())
        if not referee and kind not in ("subsector", *_UNTARGETED):
            refuse_secret_targets(outline.sectors, targets)
        scope = stages.Scope(*hexes_needed(wanted, outline))
        atlas = stages.atlas(campaign, runner if scope.systems is None else alone, report, referee=referee, scope=scope)
        write_file(output, data := make_handout(atlas, wanted, stages.theme(campaign, report), runner, report))
    say_written(output, grid_note(data))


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
