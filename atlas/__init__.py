"""Turns a sector definition into a browsable atlas, a gazetteer and handouts.

The two functions here are the Python API. They import the rest when called, which keeps the command line quick.
"""

from os import PathLike
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from atlas.model.sector import Sector
    from atlas.model.system import System


def roll_system(
    seed: str, *, rules: str = "blended", name: str | None = None, uwp: str | None = None, stars: str | None = None
) -> "System":
    """Rolls a loose system. The same arguments always give the same one, and what is not given is rolled to fit.

    Raises `atlas.diagnostics.AtlasError` for a value that cannot be used.
    """
    from atlas.generate.system.generate_system import generate_system
    from atlas.pipeline.standalone_systems import loose_requests

    return generate_system(loose_requests(str(seed), rules, 1, name=name, uwp=uwp, stars=stars)[0])


def load_sector(source: str | PathLike[str], *, name: str | None = None, referee: bool = False) -> "Sector":
    """Loads the sector of a campaign folder, a sector.toml or a data file; with several, the one called `name`.

    It holds no secrets unless `referee` is true. Raises `atlas.diagnostics.AtlasError`, with every fault in the files.
    """
    from pathlib import Path

    from atlas.analysis.target_lookup import find_sector
    from atlas.diagnostics import Report
    from atlas.jobs.runner import Runner
    from atlas.pipeline import stages

    report = Report()
    sectors = stages.edition(stages.read(Path(source), report), Runner(), report, referee=referee).sectors
    return find_sector(sectors, name)
