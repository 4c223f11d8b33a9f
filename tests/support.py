"""What many tests need: miniature campaigns, the real sectors, and the command line."""

import os
import subprocess
import sys
from functools import cache
from io import BytesIO
from pathlib import Path

import pytest
from click.testing import CliRunner

from atlas.diagnostics import Report
from atlas.jobs.runner import Runner
from atlas.pipeline import stages

ROOT = Path(__file__).parents[1]
SAMPLE = ROOT / "content"
REAL_SECTORS = Path(os.environ.get("ATLAS_SECTORS") or ROOT.parent / "shared" / "sectors")


def real_sector(name):
    path = REAL_SECTORS / name
    if not path.is_file():
        pytest.skip(f"{name} belongs to its authors and is not in this project; set ATLAS_SECTORS to its folder")
    return path


def write_files(folder, files):
    """Write text or bytes by relative path, and return the folder."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def read_files(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def load_edition(source, referee=False):
    report = Report()
    return stages.edition(stages.read(source, report), Runner(), report, referee=referee)


def load_atlas(source, referee=False, lore=True):
    report = Report()
    scope = stages.EVERYTHING if lore else stages.Scope(lore=())
    return stages.atlas(stages.read(source, report), Runner(), report, referee=referee, scope=scope)


@cache
def marches():
    return load_atlas(real_sector("Spinward Marches.tab"))


def run(*arguments):
    """Run the command line in this process. A traceback fails the test."""
    from atlas.cli.entry_point import main

    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def png(colour="red", size=(8, 8)):
    from PIL import Image

    Image.new("RGB", size, colour).save(file := BytesIO(), "PNG")
    return file.getvalue()


def run_process(*arguments, cwd=None, **environment):
    """Run the command line as a process of its own."""
    command = [sys.executable, "-m", "atlas", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env=os.environ | environment, capture_output=True, text=True, check=False)
