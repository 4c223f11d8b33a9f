"""Sector Atlas as a referee gets it: installed in an environment of its own, far from this checkout."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT


def call(*command, cwd, **environment):
    result = subprocess.run(command, cwd=cwd, env=os.environ | environment, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A folder with a git repository of the package, and an empty environment."""
    home = tmp_path_factory.mktemp("home")
    for name in ("atlas", "themes"):
        shutil.copytree(ROOT / name, home / "source" / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, home / "source")
    who = ["-c", "user.name=Referee", "-c", "user.email=referee@example.org"]
    for arguments in (["init"], ["add", "."], [*who, "commit", "--message", "All"]):
        call("git", *arguments, cwd=home / "source")
    call(sys.executable, "-m", "venv", "--without-pip", "env", cwd=home)
    return home


@pytest.mark.parametrize("origin", ["wheel", pytest.param("git", marks=pytest.mark.slow)])
def test_an_installed_copy_starts_and_builds_a_campaign(home, origin):
    if origin == "wheel":
        call(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd=home / "source")
    package = next(home.glob("source/dist/*.whl")) if origin == "wheel" else f"git+{(home / 'source').as_uri()}"
    pip = [sys.executable, "-m", "pip", "--python", home / "env/bin/python", "--quiet"]
    call(*pip, "uninstall", "--yes", "sector-atlas", cwd=home)
    call(*pip, "install", "--no-compile", package, cwd=home)

    (home / "three.tab").write_text("Hex\tName\tUWP\n0101\tOrlith\tB574633-9\n0102\tBrellin\tC565638-7\n")
    campaign = home / f"from {origin} é"
    call(home / "env/bin/atlas", "new", campaign, "--from", "three.tab", cwd=home)
    call("make", "atlas", cwd=campaign, PATH="/usr/bin:/bin")
    assert "Orlith" in (campaign / "output/three/0101.html").read_text(encoding="utf-8")
    assert (campaign / "output/gazetteer.pdf").read_bytes().startswith(b"%PDF")
    assert (campaign / "output/handouts/key.pdf").is_file()
    themes = call(home / "env/bin/python", "-c", "from atlas.theme.lookup import THEMES; print(THEMES)", cwd=home)
    assert themes.startswith(str(home / "env"))
