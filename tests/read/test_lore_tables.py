"""The built-in tables of lore, and the referee's own."""

import re
import tomllib
from collections import Counter

import pytest

from atlas.diagnostics import AtlasError
from atlas.read.lore_tables import table_faults
from atlas.rules.lore.entries import BUILT_IN_FILES, built_in_tables
from atlas.rules.lore.facts import flag_names
from atlas.rules.lore.schema import COMMON_BLANKS, SCHEMAS, TOPICS
from atlas.rules.trade_codes import CONDITIONS
from tests.generate.lore.campaigns import HEAD, sector_of, wair
from tests.support import ROOT

TABLES = built_in_tables()
MANUAL = (ROOT / "docs/lore.md").read_text("utf-8")


def test_the_built_in_tables_pass_the_checks_that_a_referees_must():
    files = [tomllib.loads(path.read_text("utf-8")) for path in BUILT_IN_FILES]
    assert [fault for data in files for fault in table_faults(data)] == []
    ids = Counter((table, id) for data in files for table, rows in data.items() for id in rows)
    assert ids.most_common(1)[0][1] == 1


def test_no_need_or_topic_has_strayed_into_a_text():
    texts = [
        text for rows in TABLES.values() for row in rows for text in (*row.texts.values(), *row.lists.get("twists", ()))
    ]
    assert [text for text in texts if re.search(r"[+=<>~]|\b[A-Z]:|  ", text)] == []


def test_there_is_enough_of_everything():
    assert set(TABLES) == set(SCHEMAS)
    assert len(TABLES["features"]) >= 240 and len(TABLES["jobs"]) >= 150 and len(TABLES["customs"]) >= 120
    peopled = [entry for entry in TABLES["features"] if "pop=0" not in entry.needs]
    assert all({"place", "role_secret", "task", "rumour"} <= set(entry.texts) for entry in peopled)
    assert {len(entry.lists["twists"]) for entry in (*peopled, *TABLES["jobs"])} == {3}


def test_a_secret_features_job_names_neither_its_culprit_nor_its_place():
    tasks = [entry.texts["task"] for entry in TABLES["features"] if entry.hidden]
    assert tasks and [task for task in tasks if re.search("{(person|place)}", task)] == []


def test_the_manual_names_every_table_key_fact_and_blank():
    words = [*SCHEMAS, *TOPICS, *(key for schema in SCHEMAS.values() for key in schema.keys)]
    words += [flag for flag in flag_names(neighbour=False) if flag not in CONDITIONS and flag.islower()]
    words += [f"{{{blank}}}" for blank in COMMON_BLANKS]
    assert [word for word in words if f"`{word}`" not in MANUAL] == []


def test_the_manuals_example_adds_replaces_and_removes_entries(tmp_path):
    example = re.search(r"```ini\n(.*?)```", MANUAL, re.DOTALL)[1]
    assert "news-given-before" in [entry.id for entry in TABLES["customs"]]
    lore = sector_of(tmp_path, HEAD, files={"tables/mine.toml": example}).lore
    manners = {person.manner for each in lore.values() for person in each.people}
    assert manners == {"Hums hymns while others talk.", "Hums marches while others talk."}


def test_a_small_table_of_features_serves_every_world_and_its_text_is_never_run(tmp_path):
    table = 'replace = "features"\n[features.mine]\ntitle = "Mine"\ntext = "<b>{world}</b> %s $(id) \\\\1."'
    lore = wair(tmp_path, files={"tables/mine.toml": table})
    assert [(each.id, each.text) for each in lore.features] == [("mine", "<b>Wair</b> %s $(id) \\1.")]


@pytest.mark.parametrize(
    ("text", "line", "remedy"),
    [
        ('\n[custom.a]\ntext = "Bow."', 2, "customs"),
        ('[customs.a]\ntext = "Bow."\nneeds = "seas lokced"', 3, "locked"),
        ('[customs.a]\ntext = "Bow."\nneeds = "tl>=7"', 3, "tech>=7"),
        ('[customs.a]\ntext = "Bow."\nclaims = "rank mony"', 3, "money"),
        ('[customs.a]\ntext = "Bow."\nassumes = "xyzzy"', 3, "The topics are"),
        ('[manners.a]\ntext = "Bows."\nclaims = "rank"', 3, "The keys here"),
        ('[wants.a]\ntext = "Out."\nwho = "king"', 3, "anyone, local, subject"),
        ('[customs.a]\ntext = "Bow on {wrld}."', 2, "{world}"),
        ('[customs.a]\ntext = "{world.__class__}"', 2, "The blanks here"),
        ('[customs.a]\ntext = "{{ 6*7 }}"', 2, ""),
        ('[customs.a]\ntext = "Bow."\nneed = "seas"', 3, "needs"),
        ('\n[jobs.a]\ntitle = "Go"', 2, 'text = "…"'),
        ('[jobs.a]\ntitle = "Go"\ntext = "Go."\nrisk = "huge"', 4, "low, medium, high"),
        ('[jobs.a]\ntitle = "Go"\ntext = "Go."\ntwists = "No."', 4, "twists = ["),
        ('[[customs]]\ntext = "Bow."', 1, "single brackets"),
        ('[customs]\ntext = "Bow."', 2, "[customs.my-entry]"),
        ('[customs.a]\ntext = "Bow.', 2, "quote"),
    ],
)
def test_a_mistake_in_a_table_gets_its_file_line_and_remedy(tmp_path, text, line, remedy):
    with pytest.raises(AtlasError) as raised:
        wair(tmp_path, files={"tables/mine.toml": text + "\n"})
    problem = raised.value.problems[0]
    assert (problem.place.file.endswith("mine.toml"), problem.place.line) == (True, line)
    assert remedy in problem.remedy


def test_no_rolled_faction_has_the_name_of_one_that_a_feature_brings():
    brought = {entry.texts.get(key) for entry in TABLES["features"] for key in ("faction", "rival")}
    assert [entry.id for entry in TABLES["factions"] if entry.texts["faction"] in brought] == []


@pytest.mark.parametrize("digit", "0B")
def test_a_faction_whose_entry_gives_a_government_has_it(tmp_path, digit):
    table = f'replace = "features"\n[features.mine]\ntitle = "Mine"\ntext = "Ours."\ngovernment = "{digit}"\n'
    lore = wair(tmp_path, files={"tables/mine.toml": table + 'faction = "The Reds"\naim = "To win."'})
    assert (lore.factions[0].name, lore.factions[0].government) == ("The Reds", digit)


def test_no_rolled_job_has_the_title_of_one_that_a_feature_brings():
    brought = {entry.texts.get("job") for entry in TABLES["features"]}
    assert [entry.id for entry in TABLES["jobs"] if entry.texts["title"] in brought] == []
