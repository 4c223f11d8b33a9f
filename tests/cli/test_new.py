import json
import os
import re
import shutil
import subprocess
import tomllib

import jsonschema
import pytest

from tests.support import ROOT, SAMPLE, load_edition, read_files, run, write_files


def definition(folder):
    return tomllib.loads((folder / "content/sector.toml").read_text(encoding="utf-8"))


def test_a_new_campaign_has_a_seed_of_its_own_and_passes_its_check(tmp_path):
    assert [run("new", tmp_path / name).exit_code for name in ("far-shore", "other")] == [0, 0]
    assert definition(tmp_path / "far-shore")["name"] == "Far Shore"
    assert definition(tmp_path / "far-shore")["seed"] != definition(tmp_path / "other")["seed"]
    assert {".gitignore", "Makefile", "content/index.md"} <= set(read_files(tmp_path / "other"))
    assert run("check", tmp_path / "far-shore").exit_code == 0


def test_every_suggestion_in_the_definition_works(tmp_path):
    run("new", tmp_path, "--seed", 'a "quoted" \\ seed', "--name", "{{ Ω }} <<x>>")
    path = tmp_path / "content/sector.toml"
    path.write_text(re.sub(r"(?m)^# (\[|\w+ = )", r"\1", path.read_text(encoding="utf-8")), encoding="utf-8")
    assert definition(tmp_path)["seed"] == 'a "quoted" \\ seed'
    assert definition(tmp_path)["systems"]["0203"]["visibility"] == "hidden"
    assert load_edition(tmp_path).name == "{{ Ω }} <<x>>"
    assert run("check", tmp_path).exit_code == 0


def test_a_campaign_from_a_file_keeps_copies_of_it_and_its_metadata(tmp_path):
    files = {"v.tab": "Hex\tName\tUWP\n0304\tOrlith\tB574633-9\n", "V.xml": "<Sector><Name>Varn</Name></Sector>"}
    assert run("new", tmp_path / "c", "--from", write_files(tmp_path / "in", files) / "v.tab").exit_code == 0
    shutil.rmtree(tmp_path / "in")
    edition = load_edition(tmp_path / "c")
    assert (edition.name, [system.name for system in edition.sectors[0].systems]) == ("Varn", ["Orlith"])
    assert "0304" in [article.about.key for article in edition.articles]


def test_no_file_is_overwritten(tmp_path):
    result = run("new", write_files(tmp_path, {"Makefile": "mine"}))
    assert (result.exit_code, read_files(tmp_path)) == (1, {"Makefile": b"mine"})


def test_the_schema_accepts_good_definitions_and_marks_a_misspelling(tmp_path):
    run("new", tmp_path)
    schema = json.loads((tmp_path / "content/sector.schema.json").read_text())
    jsonschema.validate(definition(tmp_path), schema)
    jsonschema.validate(definition(SAMPLE.parent), schema)
    for wrong in ({"densty": 1}, {"rules": "fusion"}, {"systems": {"0101": {"nme": "X"}}}):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate({"name": "Varn", **wrong}, schema)


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_the_workflows_pass_actionlint(tmp_path):
    run("new", tmp_path, "--workflow")
    workflows = [tmp_path / ".github/workflows/pages.yml", *(ROOT / ".github/workflows").iterdir()]
    result = subprocess.run(["actionlint", *map(os.fspath, workflows)], capture_output=True, text=True, check=False)
    assert (result.returncode, result.stdout) == (0, "")
