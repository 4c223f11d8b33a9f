"""Defines `atlas roll`."""

import click

from atlas.cli import options
from atlas.cli.messages import command_context, say, width


@click.command(epilog=options.example("atlas roll", "atlas roll --rules fuzion --seed 7 --count 3 --json"))
@options.rules("blended")
@click.option("--seed", metavar="S", help="The same seed gives the same systems. [default: a random one]")
@click.option("--count", type=options.Number(1, 100_000), default=1, metavar="N", help="How many.")
@click.option("--uwp", help="Roll the rest to fit this UWP, in which ? is any digit.")
@click.option("--stars", help='Roll the rest to fit these stars, as in "G2 V M6 V".')
@click.option("--json", "as_json", is_flag=True, help="Print them as `atlas export` does.")
@options.dice
def roll(
    rules: str, seed: str | None, count: int, uwp: str | None, stars: str | None, as_json: bool, dice: bool
) -> None:
    """Roll loose systems, with no campaign."""
    import secrets

    from atlas.generate.system.generate_system import generate_system, generate_with_rolls
    from atlas.pipeline.standalone_systems import as_sectors, loose_requests

    if as_json and dice:
        raise click.UsageError("--dice is for reading, so it cannot go with --json.")
    chosen = secrets.token_hex(3) if seed is None else seed
    with command_context(no_cache=True) as (runner, report):
        requests = loose_requests(chosen, rules, count, uwp=uwp, stars=stars)
        systems = runner.map(generate_system, requests, each_ms=1.5, label="Rolling")
        if as_json:
            from atlas.export.formats import export

            click.echo(export(as_sectors(systems), "json", report), nl=False)
        else:
            from atlas.theme.lookup import load_theme
            from atlas.views.terminal import dice_text, system_text

            theme = load_theme()
            for request, system in zip(requests, systems, strict=True):
                click.echo(system_text(system, theme, width()))
                if dice:
                    click.echo(dice_text(generate_with_rolls(request)[1], theme))
    if seed is None:
        say(f"To roll the same again, add --seed {chosen}")
