"""Edits and commands that once lost work, or gave a wrong answer without a word."""

import json
import os
import runpy
import socket
import sys
import tomllib
from itertools import pairwise
from types import SimpleNamespace

import pytest
import yaml

from atlas.draw.style import make_style, polity_colour
from atlas.model.codes.allegiances import STANDARD
from atlas.serve import server
from atlas.theme.lookup import load_theme
from tests.support import ROOT, SAMPLE, load_atlas, png, read_files, run, write_files

HEAD = 'name = "Varn"\nseed = "unguessable"\ndensity = 0\n'
TABLE = "Hex,Name,UWP\n0101,Orlith,A867977-C\n"


def exported(folder, definition):
    result = run("export", write_files(folder, {"sector.toml": HEAD + definition}), "--referee")
    return json.loads(result.stdout)["sectors"][0]["systems"], result.stderr


@pytest.mark.parametrize("visibility", ["known", "charted", "hidden"])
def test_a_visibility_alone_makes_no_system(tmp_path, visibility):
    systems, said = exported(tmp_path, f'[systems.1820]\nvisibility = "{visibility}"')
    assert systems == []
    assert "sector.toml:4: warning: 1820 is empty" in said


def test_empty_false_keeps_the_system_that_an_empty_table_gives(tmp_path):
    (kept,), said = exported(tmp_path, '[systems.1820]\nvisibility = "charted"\nempty = false')
    assert ([kept | {"visibility": "known"}], said) == exported(tmp_path, "[systems.1820]")


@pytest.mark.parametrize("command", ["check", "freeze", "export"])
@pytest.mark.parametrize(
    ("definition", "message"),
    [
        ('[systems.0116]\n[[routes]]\nhexes = ["0116", "0116"]', "toml:6: this route goes from 0116 to itself"),
        ('[[routes]]\nhexes = ["0116", "0117"]\nends_in = [500, 0]', "toml:6: ends_in cannot be"),
        (
            '[systems.0116]\nworlds = 255\n[[systems.0116.bodies]]\nname = "Lair"\nhidden = true',
            "toml:4: system 0116 is over the limit of 255 worlds",
        ),
    ],
    ids=["route to itself", "route too far", "too many worlds"],
)
def test_what_we_could_not_read_back_is_never_written(tmp_path, command, definition, message):
    result = run(command, write_files(tmp_path, {"sector.toml": HEAD + definition}))
    assert (result.exit_code, list(read_files(tmp_path))) == (1, ["sector.toml"])
    assert message in result.stderr


CAMPAIGN = {
    "atlas.toml": 'name = "Reaches"',
    "varn/sector.toml": 'name = "Varn"\nimport = "s.csv"',
    "varn/s.csv": TABLE,
    "varn/s.xml": "<Sector><Credits>Mine</Credits></Sector>",
    "varn/systems/0101.md": "![Dock](<dock plan.png>)\n\n::: referee\n![Lair](lair%202.png)\n:::",
    "varn/systems/dock plan.png": png(),
    "varn/systems/lair 2.png": png("blue"),
    "theme/assets/logo.png": png("green"),
}


@pytest.mark.parametrize("name", CAMPAIGN)
def test_no_command_writes_over_a_file_that_the_campaign_reads(tmp_path, name):
    before = read_files(write_files(tmp_path, CAMPAIGN))
    command = ("handout", "jump", "0101") if name.endswith(".png") else ("export", "--format", "xml")
    result = run(*command, tmp_path, "-o", tmp_path / name)
    assert (result.exit_code, "not overwritten" in result.stderr, read_files(tmp_path)) == (1, True, before)


def test_the_metadata_beside_a_bare_file_is_not_overwritten(tmp_path):
    before = read_files(write_files(tmp_path, {"s.csv": TABLE, "s.xml": "<Sector/>"}))
    assert (run("export", tmp_path / "s.csv", "-o", tmp_path / "s.xml").exit_code, read_files(tmp_path)) == (1, before)


def test_a_new_polity_never_gets_its_neighbours_colour(tmp_path):
    codes = ("Bg", "Cc", "Ch", "Df")
    tables = (
        f'[systems.{10 + 2 * n}20]\n[polities.{code}]\nhexes = "{10 + 2 * n}20"\n' for n, code in enumerate(codes)
    )
    atlas = load_atlas(write_files(tmp_path, {"sector.toml": HEAD + "[auto]\npolities = false\n" + "".join(tables)}))
    style = make_style(load_theme(), "light")
    drawn = {each.allegiance: polity_colour(style, each.allegiance, each.colour) for each in atlas.starmap.borders}
    assert any(polity_colour(style, one) == polity_colour(style, other) for one, other in pairwise(codes))
    assert all(drawn[one] != drawn[other] for one, other in pairwise(codes))
    assert drawn == {each.code: polity_colour(style, each.code, each.colour) for each in atlas.polities}


def test_the_sample_takes_no_standard_allegiance_code():
    assert tomllib.loads((SAMPLE / "sector.toml").read_text(encoding="utf-8"))["polities"].keys().isdisjoint(STANDARD)


@pytest.mark.parametrize("name", ["Aux", "CON", "com1"])
def test_no_folder_has_a_name_that_windows_forbids(tmp_path, name):
    atlas = load_atlas(write_files(tmp_path, {"sector.toml": f'name = "{name}"\ndensity = 0'}))
    assert atlas.edition.sectors[0].slug == f"{name.lower()}-sector"


def test_an_atlas_with_nothing_found_yet_says_so(tmp_path):
    assert run("build", write_files(tmp_path / "in", {"sector.toml": HEAD}), "--only", "site", "-o", tmp_path / "out")
    assert b"No systems are known yet." in (tmp_path / "out/worlds.html").read_bytes()


def test_on_windows_a_port_is_not_shared(monkeypatch):
    monkeypatch.setattr(server, "sys", SimpleNamespace(platform="win32"))
    with server.Preview(0, bytes, print) as preview:
        assert not preview.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)


def test_on_a_mac_homebrews_libraries_are_searched(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setenv("DYLD_FALLBACK_LIBRARY_PATH", "/mine")
    monkeypatch.delenv("HOMEBREW_PREFIX", raising=False)
    runpy.run_path(str(ROOT / "atlas/pdf/__init__.py"))
    assert os.environ["DYLD_FALLBACK_LIBRARY_PATH"].startswith("/mine:/opt/homebrew/lib:/usr/local/lib")


def test_the_workflow_runs_the_tests_on_macos_and_windows():
    jobs = yaml.safe_load((ROOT / ".github/workflows/test.yml").read_text(encoding="utf-8"))["jobs"].values()
    testing = [job for job in jobs if any("pytest" in step.get("run", "") for step in job["steps"])]
    systems = {name for job in testing for name in job.get("strategy", {}).get("matrix", {}).get("os", ())}
    assert {"macos-latest", "windows-latest"} <= systems
