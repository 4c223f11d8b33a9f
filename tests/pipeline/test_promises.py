"""The promises that only a whole build can show."""

import json
import re
import signal
import subprocess
import sys
import time

import pypdfium2
import pytest

from tests.support import png, read_files, run, run_process, write_files

SECTOR = """
name = "Varn"
seed = "XYZZY seed"
density = 0
handouts = [{kind = "system", target = "0101"}, {kind = "jump", target = "0101"}, {kind = "call", target = "0101"}]
subsectors.P = {name = "XYZZY Deep", density = 0.05, visibility = "hidden"}
polities.Le = {name = "Free League", capital = "0101", radius = 2}
polities.Cu = {name = "XYZZY Cult", capital = "0707", radius = 0}
routes = [{hexes = ["0101", "0102", "0203"]}, {hexes = ["0101", "0302"], hidden = true, colour = "#abcdef"}]
labels = [{text = "XYZZY label", hex = "0404", hidden = true}]

[systems.0101]
name = "Orlith"
uwp = "A867977-D"
hidden_bases = "C"
bodies = [{name = "XYZZY rock", hidden = true}]
lore.features = ["long-queue", {title = "XYZZY feature", text = "XYZZY is afoot.", hidden = true}]
places = [{name = "XYZZY place", population = 900, hidden = true}]
factions = [{name = "XYZZY faction", hidden = true}, {name = "The Tide", strength = "notable", aim = "XYZZY aim"}]
people = [{name = "XYZZY person", hidden = true}, {name = "Tam", want = "XYZZY want", secret = "XYZZY secret"}]
jobs = [{title = "XYZZY job", text = "XYZZY task", twists = ["XYZZY twist"]}]
rumours = [{text = "XYZZY rumour", note = "XYZZY truth"}]

[systems.0102]
name = "Brellin"
uwp = "B565868-B"
remarks = "Ri O:0203"

[systems.0302]
name = "XYZZY glimpse"
visibility = "charted"

[systems.0707]
name = "XYZZY lair"
visibility = "hidden"

[systems.0203]
visibility = "hidden"
name = "XYZZY shade"
"""
CAMPAIGN = {
    "sector.toml": SECTOR,
    "index.md": "Start at [[Orlith]].\n\n::: referee\nXYZZY block [[Brellin]] ![](XYZZY.png)\n:::\n<!-- XYZZY -->",
    "XYZZY.png": png("blue"),
    "systems/0101.md": "A busy port.[^1] ![Dock](dock.png)\n\n::: referee\nx[^2]\n:::\n\n[^1]: Very.\n[^2]: XYZZY foot",
    "systems/dock.png": png("red"),
    "systems/0203.md": "XYZZY note near [[Orlith]]",
    "systems/0302.md": "XYZZY charted note",
    "subsectors/P.md": "XYZZY subsector note",
    "polities/Cu.md": "XYZZY polity note",
    "referee/XYZZY-plot.md": "# XYZZY plot\nAbout [[Orlith]].",
    "referee/systems/0102.md": "XYZZY file",
}


def build(source, output, *options):
    result = run("build", source, "-o", output, "--jobs", 1, *options)
    assert result.exit_code == 0, result.output
    return read_files(output)


def site(folder, changes=None, *options):
    source = write_files(folder / "content", CAMPAIGN | (changes or {}))
    return build(source, folder / "out", "--only", "site", *options)


def readable(name, data):
    if not name.endswith(".pdf"):
        return name + data.decode("latin-1")
    pdf = pypdfium2.PdfDocument(data)
    outline = [mark.get_title() for mark in pdf.get_toc()]
    text = [page.get_textpage().get_text_range() for page in pdf]
    return " ".join([name, data.decode("latin-1"), str(pdf.get_metadata_dict()), *outline, *text])


def marked(files):
    return sorted(name for name, data in files.items() if "xyzzy" in readable(name, data).casefold())


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return write_files(tmp_path_factory.mktemp("content"), CAMPAIGN)


def test_no_secret_is_in_any_players_file(source, tmp_path):
    referees = build(source, tmp_path / "referee", "--referee")
    assert {"gazetteer.pdf", "index.html", "varn/0101.html", "varn/0203.html"} <= set(marked(referees))
    assert not any("xyzzy seed" in readable(*file).casefold() for file in referees.items())
    players = build(source, tmp_path / "players")
    assert "gazetteer.pdf" in players
    assert marked(players) == []
    assert sum(name.startswith("pictures/") for name in players) == 1
    assert sorted(name[5:9] for name in players if name.startswith("varn/0") and name.endswith("html")) == [
        "0101",
        "0102",
        "0302",
    ]


@pytest.mark.parametrize("form", ["json", "tab", "column", "sec", "xml", "csv"])
def test_no_secret_is_exported(source, form):
    players, referees = (run("export", source, "--format", form, *flag).stdout for flag in ([], ["--referee"]))
    assert "XYZZY" in referees
    assert "XYZZY" not in players
    assert "O:0203" not in players


def test_no_handout_shows_a_secret(source, tmp_path):
    assert run("handout", "system", "0203", source, "-o", tmp_path / "a.pdf").exit_code == 1
    assert run("handout", "jump", "0101", source, "-o", tmp_path / "players.svg").exit_code == 0
    assert run("handout", "jump", "0101", source, "-o", tmp_path / "referee.svg", "--referee").exit_code == 0
    assert marked(read_files(tmp_path)) == ["referee.svg"]


def test_the_players_edition_is_the_same_whatever_the_secrets_are(tmp_path):
    given_values = 'uwp = "A888A99-F"\nbases = "NS"\nstars = "A0 V D"\nallegiance = "Le"\nzone = "red"\n'
    other_lore = re.sub("XYZZY (feature|place|faction|aim|person|want|secret|job|twist|rumour)", r"Other \1", SECTOR)
    changes = {
        "sector.toml": other_lore.replace('"XYZZY shade"', '"Orlith"').replace("XYZZY rock", "Anvil") + given_values,
        "index.md": CAMPAIGN["index.md"].replace("XYZZY block", "# Other\n\n| a |\n|---|\n[[broken"),
        "systems/0203.md": "Quite different. [[Brellin]]",
        "referee/another.md": "More about [[Brellin]].",
    }
    first = build(write_files(tmp_path / "a", CAMPAIGN), tmp_path / "a-out")
    assert build(write_files(tmp_path / "b", CAMPAIGN | changes), tmp_path / "b-out") == first


def test_hiding_a_published_system_removes_its_files_and_the_old_book(tmp_path):
    source = write_files(
        tmp_path / "content", CAMPAIGN | {"sector.toml": SECTOR.replace("0707]", "0808]\n[systems.0707]")}
    )
    assert {"varn/0808.html", "gazetteer.pdf"} <= set(build(source, tmp_path / "out"))
    assert "gazetteer.pdf" in build(source, tmp_path / "out", "--only", "site")
    after = site(tmp_path, {"sector.toml": SECTOR + '[systems.0808]\nvisibility = "hidden"'})
    assert [name for name in after if "0808" in name or name.endswith(".pdf")] == []


def test_secrets_are_never_written_into_the_players_folder(tmp_path):
    before = site(tmp_path)
    for command in (["build", "-o", tmp_path / "out"], ["export", "-o", tmp_path / "out/all.json"]):
        result = run(command[0], tmp_path / "content", *command[1:], "--referee")
        assert (result.exit_code, "players' folder" in result.stderr) == (1, True)
    assert read_files(tmp_path / "out") == before


def test_builds_are_identical_whatever_the_hash_seed_the_jobs_and_the_way_workers_start(source, tmp_path):
    first = run_process("build", source, "-o", tmp_path / "a", "--no-cache", "-j", 1, PYTHONHASHSEED="1", TZ="UTC")
    spawning = "import multiprocessing as m, atlas.cli.entry_point as e; m.set_start_method('spawn'); e.main()"
    command = [sys.executable, "-c", spawning, "build", source, "-o", tmp_path / "b", "--no-cache", "-j", "3"]
    second = subprocess.run(command, env={"PYTHONHASHSEED": "2", "TZ": "Asia/Tokyo"}, capture_output=True, check=False)
    assert (first.returncode, second.returncode) == (0, 0), (first.stderr, second.stderr)
    assert read_files(tmp_path / "a") == read_files(tmp_path / "b")


EDITS = [
    ("sector.toml", '"Brellin"', '"Brellin"\nzone = "amber"'),
    ("sector.toml", "A867977-D", "C867577-8"),
    ("sector.toml", 'visibility = "charted"', 'visibility = "known"'),
    ("sector.toml", "Free League", "Old League"),
    ("sector.toml", "density = 0\n", 'density = 0\ncolours.accent = "teal"\n'),
    ("sector.toml", "[systems.0707]", "[systems.0201]\n[systems.0707]"),
    ("sector.toml", '"long-queue"', '"hired-mourners"'),
    ("index.md", "Start at [[Orlith]]", "Start at [[0102]]"),
    ("systems/dock.png", png("red"), png("green")),
    ("theme/site/404.html", "Lost", "Gone"),
]


def test_a_cached_build_after_each_kind_of_edit_equals_a_build_from_nothing(tmp_path):
    """The edits pile up, and the two editions take turns with one cache."""
    files = CAMPAIGN | {"theme/site/404.html": "Lost"}
    editions = [(tmp_path / "players", "--only", "site"), (tmp_path / "referees", "--only", "site", "--referee")]
    for edition in editions:
        build(write_files(tmp_path / "content", files), *edition)
    for number, (name, old, new) in enumerate(EDITS):
        assert old in files[name]
        files[name] = files[name].replace(old, new)
        source, (output, *options) = write_files(tmp_path / "content", files), editions[number % 2]
        assert build(source, output, *options) == build(source, tmp_path / f"fresh-{number}", "--no-cache", *options)


def test_two_builds_at_once_give_the_right_output(source, tmp_path):
    command = [sys.executable, "-m", "atlas", "build", source, "--only", "site", "-o", tmp_path / "out"]
    builds = [subprocess.Popen(command, env={"ATLAS_CACHE": str(tmp_path / "cache")}) for _ in range(2)]
    assert [each.wait() for each in builds] == [0, 0]
    assert read_files(tmp_path / "out") == build(source, tmp_path / "alone", "--only", "site", "--no-cache")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_build_leaves_the_last_output_whole(tmp_path, stop):
    before = site(tmp_path)
    write_files(tmp_path, {"content/sector.toml": SECTOR.replace("density = 0\n", "density = 1\n")})
    command = [sys.executable, "-m", "atlas", "build", tmp_path / "content", "-o", tmp_path / "out"]
    with subprocess.Popen(command, env={"ATLAS_CACHE": str(tmp_path / "cache")}, stderr=subprocess.PIPE) as process:
        while process.poll() is None and not (tmp_path / "cache").exists():
            time.sleep(0.02)
        time.sleep(0.3)
        process.send_signal(stop)
        said = process.stderr.read()  # ends only once the workers have gone too
    assert process.returncode in (130, -signal.SIGKILL)
    assert b"Traceback" not in said
    assert read_files(tmp_path / "out") == before


def test_a_failed_build_leaves_the_last_output_whole(tmp_path):
    before = site(tmp_path)
    result = run("build", write_files(tmp_path / "content", {"index.md": "[[Nowhere]]"}), "-o", tmp_path / "out")
    assert (result.exit_code, result.stdout) == (1, "")
    assert read_files(tmp_path / "out") == before


def test_a_frozen_campaign_builds_the_same_after_the_seed_is_changed(tmp_path):
    rolled = SECTOR.replace("density = 0\n", "density = 0\nsubsectors.D.density = 0.1\n")
    before = site(tmp_path, {"sector.toml": rolled})
    assert run("freeze", tmp_path / "content").exit_code == 0
    assert json.loads((tmp_path / "content/survey.json").read_text())["format"] == 2
    assert site(tmp_path, {"sector.toml": rolled.replace("XYZZY seed", "another")}) == before
    (tmp_path / "content/survey.json").unlink()
    assert site(tmp_path, {"sector.toml": rolled.replace("XYZZY seed", "another")}) != before
