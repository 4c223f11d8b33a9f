import json
import os
import pty
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

import atlas
from atlas.cli.commands import export, handout
from atlas.cli.entry_point import main
from atlas.diagnostics import AtlasError, Problem, SourceLocation
from atlas.export.formats import FORMATS
from atlas.model.settings import HandoutKind
from atlas.read.text import read_text
from atlas.rules.rulesets import NAMES
from tests.support import read_files, run, run_process, write_files

TABLE = """Hex\tName\tUWP\tPBG\tZone\tStars
0101\tOrlith\tB574633-9\t412\t\tG2 V
0103\tBrellin\tC565638-7\t404\tR\tK1 V
0105\tŌsaka 東\tC565638-7\t404\t\tK1 V
0120\tBrellin\tC165638-7\t404\t\tK1 V
"""


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_files(tmp_path, {"varn.tab": TABLE}) / "varn.tab"


def test_a_bare_file_builds_and_the_last_line_says_what_to_open(table):
    result = run("build", table, "--only", "site")
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr.endswith(f"Open {os.path.join('output', 'index.html')}\n")  # noqa: PTH118
    assert (table.parent / "output/varn/0101.html").is_file()


def test_a_terminal_gets_a_progress_bar(table):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "atlas", "build", table, "--only", "site", "--no-cache"]
    with subprocess.Popen(command, stderr=theirs, env={"TERM": "xterm", "LANG": "C.UTF-8"}):
        shown = b""
        while b"Open " not in shown and b"Traceback" not in shown:
            shown += os.read(ours, 4096)
    assert "━" in shown.decode()


def test_without_pango_the_site_still_builds(table, monkeypatch):
    missing = Problem(SourceLocation(), "Pango is missing.", "Install it like so.")
    monkeypatch.setattr("atlas.pdf.pango.missing_pango", lambda: missing)
    result = run("build", table)
    assert (result.exit_code, "Install it like so." in result.stderr) == (0, True)
    files = read_files(table.parent / "output")
    assert not any(name.endswith(".pdf") for name in files)
    assert b".pdf" not in files["index.html"]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["build"], 1, "atlas new"),
        (["build", "vern.tab"], 1, "Did you mean varn.tab?"),
        (["build", "varn.tab", "-o", "varn.tab"], 1, "needs a folder"),
        (["build", "varn.tab", "--only", "site", "-o", "varn.tab/below"], 1, "varn.tab"),
        (["build", "varn.tab", "--only", "book"], 2, "--only"),
        (["show", "Orlyth", "varn.tab"], 1, "Orlith"),
        (["show", "Brellin", "varn.tab"], 1, "0120"),
        (["show", "0102", "varn.tab"], 1, "0102"),
        (["roll", "--rules", "dnd"], 1, ", ".join(NAMES)),
        (["route", "Orlith", "0120", "varn.tab"], 1, "Brellin"),
        (["route", "0101", "0105", "varn.tab", "--avoid", "red"], 1, "zone"),
        (["export", "varn.tab", "--format", "tab", "-o", "varn.tab"], 1, "not overwritten"),
        (["handout", "system"], 2, "TARGET"),
        (["handout", "system", "0101", "varn.tab", "-o", "a.doc"], 2, ".pdf"),
        (["freeze", "varn.tab"], 1, "atlas new"),
        (["build", "my", "varn.tab"], 2, "Put quotes around"),
        (["show", "varn.tab"], 2, "Say which system"),
        (["handout", "system", "varn.tab"], 2, "TARGET"),
        (["handout", "key", "vern.tab"], 1, "Did you mean varn.tab?"),
        (["handout", "route", "0101", "x" * 300, "varn.tab"], 1, "there is no system"),
        (["route", "0101", "0105", "varn.tab", "--jump", "7"], 2, "7 is not a whole number from 1 to 6"),
        (["export", "varn.tab", "-o", "worlds.xlsx"], 2, "--format csv"),
        (["check", os.devnull], 1, "a pipe or a device"),
        (["new", "varn.tab"], 1, '--from "varn.tab"'),
        (["new", "mine", "--from", "vern.tab"], 1, "Did you mean varn.tab?"),
    ],
)
def test_a_mistake_is_explained(table, arguments, status, message):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr
    assert read_files(table.parent) == {"varn.tab": TABLE.encode()}


def test_show_agrees_with_the_export_and_can_list_its_dice(table):
    (exported, *_) = json.loads(run("export", table).stdout)["sectors"][0]["systems"]
    shown = run("show", "orlith", table).stdout
    assert all(body["name"] in shown for star in exported["stars"] for body in star["bodies"])
    with_dice = run("show", "0101", table, "--dice").stdout
    assert with_dice.startswith(shown)
    assert "None" not in with_dice.removeprefix(shown)
    assert len(with_dice.splitlines()) > len(shown.splitlines()) + 20


def test_accents_survive_an_ascii_locale(table):
    table.rename("Écu 東.tab")
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert run_process("new", "Zoë", "--from", "Écu 東.tab", "--seed", "é", **locale).returncode == 0
    assert run_process("show", "Ōsaka 東", "Zoë", **locale).stdout.startswith("Ōsaka 東")


def test_a_name_in_another_encoding_is_refused():
    assert "not in UTF-8" in run("new", "caf\udce9").stderr
    with pytest.raises(AtlasError, match=r"caf\?\.md: the file's name is not in UTF-8"):
        read_text(Path("caf\udce9.md"))


def test_a_name_needs_no_quotes(table):
    write_files(table.parent, {"content/sector.toml": 'name = "Varn"\nimport = "../varn.tab"'})
    assert run("show", "Ōsaka", "東").stdout.startswith("Ōsaka 東")
    assert run("show", "Ōsaka", "東", "varn.tab").stdout.startswith("Ōsaka 東")


@pytest.mark.parametrize(
    ("typed", "targets"),
    [
        ("key", []),
        ("key key", []),
        ("poster all", []),
        ("poster -", []),
        ("poster Far Shore", ["Far Shore"]),
        ("system New Hope", ["New Hope"]),
        ("route 0101 Wair", ["0101", "Wair"]),
        ("route 0101-0105", ["0101", "0105"]),
        ("pack Al-Nair,0105", ["Al-Nair", "0105"]),
    ],
)
def test_a_handout_finds_its_target_with_and_without_a_source(table, typed, targets):
    kind, *words = typed.split()
    (table.parent / "content").mkdir()
    assert handout._targets_and_source(kind, (*words, "varn.tab")) == (targets, Path("varn.tab"))
    assert handout._targets_and_source(kind, tuple(words)) == (targets, Path("content"))


def test_an_export_takes_its_format_from_the_ending_and_a_dash_is_standard_output(table):
    run("export", table, "-o", "worlds.tsv")
    assert (table.parent / "worlds.tsv").read_bytes() == run("export", table, "--format", "tab", "-o", "-").stdout_bytes


def test_help_is_a_command_too_and_cuts_no_summary_short():
    assert run("help", "build").stdout == run("build", "--help").stdout
    assert "...\n" not in run("help").stdout.partition("Commands:")[2]


def test_a_route_lists_its_stops(table):
    text = run("route", "Orlith", "Ōsaka 東", table).stdout
    assert text.rindex("Orlith") < text.rindex("Brellin") < text.rindex("Ōsaka 東")
    assert "two jumps, four parsecs" in text


@pytest.mark.parametrize("command", ["check", "build"])
@pytest.mark.parametrize(
    "fault", ['[[systems.0101.bodies]]\nname = "Hirta"\nmoon_of = "Nothing"', "[polities.Zz]\nradius = 2"]
)
def test_faults_in_the_survey_the_colours_and_the_notes_come_in_one_run(table, command, fault):
    toml = f'name = "Varn"\ndensity = 0\n[colours]\nacent = "teal"\n[systems.0101]\nname = "Wair"\n{fault}\n'
    write_files(table.parent, {"content/sector.toml": toml, "content/index.md": "[[Wair]]\n\n[[Nowhere]]"})
    result = run(command)
    places = re.findall(r"(\w+\.\w+:\d+): (?!warning)", result.stderr)
    assert (result.exit_code, places) == (1, ["index.md:3", "sector.toml:3", "sector.toml:7"])


def test_check_groups_doubts_and_builds_nothing(table):
    result = run("check", table)
    assert (result.exit_code, "varn.tab:5: 0120 Brellin" in result.stderr) == (0, True)
    assert list(read_files(table.parent)) == ["varn.tab"]


@pytest.mark.parametrize("rules", NAMES)
def test_the_command_and_the_api_roll_the_same_system(rules):
    systems = json.loads(run("roll", "--rules", rules, "--seed", "7", "--count", 3, "--json").stdout)["sectors"][0][
        "systems"
    ]
    system = atlas.roll_system("7", rules=rules)
    assert (systems[0]["name"], systems[0]["uwp"], systems[0]["rules"]) == (system.name, system.uwp, rules)
    assert len({each["name"] for each in systems}) == 3


def test_the_api_loads_a_sector_and_refuses_bad_values(table):
    assert [system.hex for system in atlas.load_sector(table).systems] == ["0101", "0103", "0105", "0120"]
    with pytest.raises(AtlasError, match="is not a UWP"):
        atlas.roll_system("7", uwp="B57")


def test_the_choices_that_help_lists_are_the_real_ones():
    assert set(handout._HANDOUTS) == set(get_args(HandoutKind))
    assert set(export._DATA_FORMATS) == set(FORMATS)
    assert all(name in run("roll", "--help").stdout for name in NAMES)


@pytest.mark.parametrize("command", main.commands)
def test_each_command_has_an_example(command):
    assert f"Example:\n    atlas {command}" in run(command, "--help").stdout
