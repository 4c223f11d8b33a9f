"""The JSON survey, which holds everything."""

from collections.abc import Sequence
from typing import cast

import msgspec
from msgspec.structs import replace

from atlas.diagnostics import Report
from atlas.model.sector import Sector
from atlas.model.survey import Survey
from atlas.model.system import System


def write_json(sectors: Sequence[Sector], report: Report) -> bytes:
    lined = tuple(replace(sector, systems=tuple(map(_on_own_line, sector.systems))) for sector in sectors)
    return msgspec.json.encode(Survey(sectors=lined)) + b"\n"


def _on_own_line(system: System) -> System:
    """A line for each system keeps the file small, yet easy to search and compare."""
    return cast(System, msgspec.Raw(b"\n" + msgspec.json.encode(system)))
