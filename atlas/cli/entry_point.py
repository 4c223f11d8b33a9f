"""Defines the command line. Each command imports its machinery when it runs, so that help comes at once."""

import os
import re
import sys
from typing import Any

import click

from atlas.cli.commands import build, check, export, freeze, handout, new, publish, roll, route, serve, show, trade
from atlas.jobs.gc_tuning import reduce_gc


class _Commands(click.Group):
    def __call__(self, *args: Any, **options: Any) -> Any:
        # In such a locale Python cannot name a file with an accent, and only a fresh start changes that.
        if sys.getfilesystemencoding() == "ascii":
            os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
        return super().__call__(*args, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        """Lists the commands in the order that a referee comes to need them."""
        return list(self.commands)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if garbled := [word for word in args if re.search("[\ud800-\udfff]", word)]:
            raise click.UsageError(f"{click.format_filename(garbled[0])} is not in UTF-8. Rename or retype it.", ctx)
        return super().parse_args(ctx, [*args[1:2], "--help"] if args[:1] == ["help"] else args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            if "extra argument" not in error.message:
                raise
            remedy = 'Put quotes around a name with spaces in it, as in "New Hope".'
            raise click.UsageError(f"{error.message}. {remedy}", error.ctx) from None


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="""\b
Example:
  atlas new my-campaign
  atlas build my-campaign
Each command has its own help, such as: atlas build --help""",
)
@click.version_option(package_name="sector-atlas", prog_name="Sector Atlas")
def main() -> None:
    """Turn a Traveller sector into a browsable atlas, a PDF gazetteer and handouts.

    SOURCE is a campaign's folder (content/ unless you name one), a sector.toml, or a sector data file.
    """
    reduce_gc()
    # Our workers already fill the cores, and numpy's own threads would only fight them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8")


for _command in (
    new.new,
    build.build,
    serve.serve,
    check.check,
    show.show,
    route.route,
    trade.trade,
    handout.handout,
    roll.roll,
    export.export,
    freeze.freeze,
    publish.publish,
):
    main.add_command(_command)
