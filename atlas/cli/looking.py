"""Commands that answer a question in the terminal."""

from pathlib import Path

import click

from atlas.cli import options
from atlas.cli.terminal import say, width, working

_dice = click.option("--dice", is_flag=True, help="List each roll, with its rule, modifiers and result.")


@click.command(epilog=options.example("atlas show 0116", "atlas show Wair Magyar.tab --dice"))
@click.argument("words", metavar="HEX_OR_NAME [SOURCE]", nargs=-1)
@_dice
def show(words: tuple[str, ...], dice: bool) -> None:
    """Show one system, secrets and all."""
    from atlas.build import pipeline
    from atlas.build.lookup import look_up
    from atlas.views.terminal import dice_text, system_text

    target, source = options.split_source(words)
    if not target:
        raise click.UsageError("Say which system, by its hex or its name, as in: atlas show 0116")
    with working() as (runner, report):
        campaign = pipeline.read(source, report)
        system, rolls = look_up(campaign, " ".join(target), runner, report, dice=dice)
        theme = pipeline.theme(campaign, report)
        click.echo(system_text(system, theme, width()))
        if rolls:
            click.echo(dice_text(rolls, theme))
        elif dice:
            say("This system comes from a stored survey, so no dice were rolled.")


@click.command(epilog=options.example("atlas roll", "atlas roll --rules fuzion --seed 7 --count 3 --json"))
@click.option(
    "--rules", default="blended", metavar="R", help="blended (usual), t5, physical, mneme, percentile or fuzion."
)
@click.option("--seed", metavar="S", help="The same seed gives the same systems. [default: a random one]")
@click.option("--count", type=options.Number(1, 100_000), default=1, metavar="N", help="How many.")
@click.option("--uwp", help="Roll the rest to fit this UWP, in which ? is any digit.")
@click.option("--stars", help='Roll the rest to fit these stars, as in "G2 V M6 V".')
@click.option("--json", "as_json", is_flag=True, help="Print them as `atlas export` does.")
@_dice
def roll(
    rules: str, seed: str | None, count: int, uwp: str | None, stars: str | None, as_json: bool, dice: bool
) -> None:
    """Roll loose systems, with no campaign."""
    import secrets

    from atlas.build.loose import as_sectors, loose_requests
    from atlas.generate.system import explain, grow

    if as_json and dice:
        raise click.UsageError("--dice is for reading, so it cannot go with --json.")
    chosen = secrets.token_hex(3) if seed is None else seed
    with working(no_cache=True) as (runner, report):
        requests = loose_requests(chosen, rules, count, uwp=uwp, stars=stars)
        systems = runner.map(grow, requests, each_ms=1.5, label="Rolling")
        if as_json:
            from atlas.export.formats import export

            click.echo(export(as_sectors(systems), "json", report), nl=False)
        else:
            from atlas.theme import load_theme
            from atlas.views.terminal import dice_text, system_text

            theme = load_theme()
            for request, system in zip(requests, systems, strict=True):
                click.echo(system_text(system, theme, width()))
                if dice:
                    click.echo(dice_text(explain(request)[1], theme))
    if seed is None:
        say(f"To roll the same again, add --seed {chosen}")


@click.command(epilog=options.example("atlas route 0116 0407 --jump 2", "atlas route Wair Oasis --fuel --avoid red"))
@click.argument("start", metavar="FROM")
@click.argument("end", metavar="TO")
@options.source
@click.option("--jump", type=options.JUMP, metavar="N", default=2, show_default=True, help="The ship's rating.")
@click.option("--via", multiple=True, metavar="HEX_OR_NAME", help="A stop on the way. Give it again for more.")
@click.option(
    "--avoid",
    type=click.Choice(["red", "amber"], case_sensitive=False),
    multiple=True,
    help="Zones to shun; amber shuns red too.",
)
@click.option("--fuel", is_flag=True, help="Stop only where there is fuel.")
@options.referee
def route(
    start: str,
    end: str,
    source: Path,
    jump: int,
    via: tuple[str, ...],
    avoid: tuple[str, ...],
    fuel: bool,
    referee: bool,
) -> None:
    """Find the best jump route, or say why there is none."""
    from atlas.analysis import listings
    from atlas.analysis.finding import find_system
    from atlas.analysis.planner import Ship, plan_route
    from atlas.build import pipeline
    from atlas.diagnostics import refusal
    from atlas.views.terminal import route_text

    with working() as (runner, report):
        campaign = pipeline.read(source, report)
        sectors = pipeline.edition(campaign, runner, report, referee=referee).sectors
        stops = [sector.locate(system.hex) for sector, system in (find_system(sectors, s) for s in (start, *via, end))]
        if len(set(stops)) == 1:
            click.echo(f"{start} and {end} are the same system, so it takes no jumps.")
            return
        ship = Ship(jump, avoid_red="red" in avoid, avoid_amber="amber" in avoid, need_fuel=fuel)
        listed = listings(sectors)
        journey = plan_route(listed, stops, ship)
        text = route_text(journey, ship, listed, pipeline.theme(campaign, report))
        if journey.obstacle:
            raise refusal(text.rstrip())
        click.echo(text)
