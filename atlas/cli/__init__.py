"""The command line. Each command imports its machinery when it runs, so that help comes at once."""

import gc
import os
import sys

import click

from atlas.cli import building, looking, sharing


@click.group(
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
    # A build makes many records and few cycles, so looking for garbage often is wasted time.
    gc.set_threshold(50_000, 20, 20)
    # Our workers already fill the cores, and numpy's own threads would only fight them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8")


for _command in (
    building.new,
    building.build,
    building.check,
    building.freeze,
    looking.show,
    looking.roll,
    looking.route,
    sharing.handout,
    sharing.export,
    sharing.serve,
    sharing.publish,
):
    main.add_command(_command)
