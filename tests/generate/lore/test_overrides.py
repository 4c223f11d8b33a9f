"""The referee's hand on the lore, its secrets, and how far an edit reaches."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from atlas.diagnostics import AtlasError, Report
from atlas.model.lore import PARTS
from tests.generate.lore.campaigns import HEAD, WAIR, sector_of, wair
from tests.generate.lore.test_topics import TABLES, clashes
from tests.support import run, write_files

LORE = "[systems.0405.lore]\n"
SECRETS = """
[[systems.0405.places]]
name = "XYZZY Deep"
population = 900
hidden = true
[[systems.0405.people]]
name = "XYZZY Vane"
hidden = true
[[systems.0405.factions]]
name = "XYZZY League"
hidden = true
[[systems.0405.jobs]]
title = "XYZZY errand"
[[systems.0405.rumours]]
text = "XYZZY is coming."
"""


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return wair(tmp_path_factory.mktemp("plain"))


def without_neighbours(lore):
    return replace(lore, jobs=tuple(job for job in lore.jobs[:2]), rumours=lore.rumours[:3])


def test_what_is_typed_stays_and_the_rest_is_rolled_around_it(tmp_path, plain):
    typed = f"""{LORE}summary = "My {{own}} words."\nport = "Wair Down"\nruler = "Ida Marsh"\ncapital = "Hope"
features = ["long-queue"]\ncustoms = "Bow."
[[systems.0405.places]]\nname = "Port Sorrow"\nkind = "city"\npopulation = 49000000\nlatitude = 12\nlongitude = -40
[[systems.0405.people]]\nname = "Tam"\nrole = "pilot"
[[systems.0405.factions]]\nname = "The Tide"\ngovernment = 10
[[systems.0405.jobs]]\nid = "stalled-vehicle"\npatron = "Tam"\npay_cr = 5
"""
    lore = wair(tmp_path, typed)
    assert (lore.summary, lore.port.name, lore.customs) == ("My {own} words.", "Wair Down", ("Bow.",))
    assert (lore.rule.ruler, lore.people[0].name, lore.places[0].name) == ("Ida Marsh", "Ida Marsh", "Hope")
    assert lore.features[0].id == "long-queue" and "queue in Hope" in lore.features[0].text
    sorrow = next(place for place in lore.places if place.name == "Port Sorrow")
    assert (sorrow.kind, sorrow.population, sorrow.latitude, sorrow.longitude) == ("city", 49_000_000, 12, -40)
    assert sum(place.population or 0 for place in lore.places) <= 50_000_000
    assert (lore.people[-1].name, lore.people[-1].role) == ("Tam", "pilot") and lore.people[-1].secret
    assert (lore.factions[-1].government, lore.factions[-1].hidden) == ("A", False)
    assert (len(lore.jobs), lore.jobs[0].pay_cr) == (3, 5) and "belonging to Tam" in lore.jobs[0].text
    assert lore.people[1].name == plain.people[1].name


def test_a_table_with_a_rolled_name_changes_that_record(tmp_path, plain):
    lore = wair(tmp_path, f'[[systems.0405.people]]\nname = "{plain.people[1].name}"\nmanner = "Sings."')
    assert lore.people == (plain.people[0], replace(plain.people[1], manner="Sings."), *plain.people[2:])


def entries_of(lore, table="features"):
    shown = {*lore.customs, *(feature.title for feature in lore.features)}
    return [entry for entry in TABLES[table] if entry.texts.get("title", entry.texts["text"]) in shown]


@pytest.mark.parametrize("part", PARTS)
def test_each_part_can_be_rerolled_switched_off_and_hidden(tmp_path, plain, part):
    rerolled = wair(tmp_path, f"{LORE}reroll = {{ {part} = 3 }}")
    assert getattr(rerolled, part) != getattr(plain, part)
    crossed = ([*entries_of(a), *entries_of(b, "customs")] for a, b in ((plain, rerolled), (rerolled, plain)))
    ruled_out = part == "features" and any(map(clashes, crossed))  # customs must agree with the features
    assert part == "customs" or ruled_out or rerolled.customs == plain.customs
    assert part == "places" or rerolled.places[0].name == plain.places[0].name
    assert not getattr(wair(tmp_path, f"{LORE}{part} = false"), part)
    assert getattr(wair(tmp_path, f'{LORE}hide = "{part}"'), part) == getattr(plain, part)
    assert not getattr(wair(tmp_path, f'{LORE}hide = "{part}"', referee=False), part)


def test_lore_can_be_switched_off_for_a_sector_or_a_system_and_changes_no_system(tmp_path):
    whole, none = sector_of(tmp_path, HEAD + WAIR), sector_of(tmp_path, HEAD + "auto.lore = false\n" + WAIR)
    assert (none.lore, none.systems) == ({}, whole.systems)
    assert list(sector_of(tmp_path, HEAD + "auto.lore = false\n" + WAIR + "lore = true").lore) == ["0405"]
    others = {code: lore for code, lore in whole.lore.items() if code != "0405"}
    assert sector_of(tmp_path, HEAD + WAIR + "lore = false").lore == others


def test_players_get_no_secret_part(tmp_path):
    whole, seen = (sector_of(tmp_path, HEAD + WAIR + SECRETS, referee=each) for each in (True, False))
    public = repr(seen.lore)
    assert "XYZZY" in repr(whole.lore) and "XYZZY" not in public
    for code, lore in whole.lore.items():
        secrets = [each.name for each in (*lore.places, *lore.factions) if each.hidden]
        secrets += [text for each in lore.features for text in (each.secret, *[each.title, each.text] * each.hidden)]
        secrets += [text for each in lore.people for text in (each.want, each.secret)]
        secrets += [each.aim for each in lore.factions] + [each.text for each in (*lore.jobs, *lore.rumours)]
        assert [text for text in secrets if text and repr(text)[1:-1] in repr(seen.lore[code])] == []


def test_players_see_the_same_whatever_the_secrets_are(tmp_path, plain):
    assert wair(tmp_path, SECRETS, referee=False) == wair(tmp_path, referee=False)
    own = '{ title = "XYZZY", text = "Hush.", hidden = true }'
    secrets = ('"listening-post"', '"fountain"', '"double"', own)
    seen = [wair(tmp_path, f'{LORE}features = ["long-queue", {each}]', referee=False) for each in secrets]
    assert seen == seen[:1] * len(secrets)


def test_hiding_a_rolled_name_takes_it_out_of_every_public_sentence(tmp_path):
    typed = f'{LORE}features = ["long-queue"]\n'
    before = wair(tmp_path, typed)
    names = [before.places[0].name, before.people[0].name]
    assert names[0] in before.summary
    seen = wair(tmp_path, f"{typed}hide = {json.dumps(names)}", referee=False)
    assert seen.summary and not any(name in repr(seen) for name in names)


def test_no_lore_tells_of_an_unseen_system(tmp_path):
    owner = '[systems.0406]\nname = "XYZZY"\nuwp = "A867977-D"\nvisibility = "hidden"\n'
    text = HEAD + owner + WAIR.replace("757", "767") + 'remarks = "O:0406"'
    whole, seen = (sector_of(tmp_path, text, referee=each) for each in (True, False))
    assert (whole.lore["0405"].rule.owner, seen.lore["0405"].rule.owner) == ("0406", None)
    assert "0406" not in seen.lore and "XYZZY" not in repr(seen.lore)
    assert "XYZZY" not in repr([lore for code, lore in whole.lore.items() if code != "0406"])


def test_typed_words_that_name_hidden_lore_are_warned_of(tmp_path):
    report = Report()
    wair(tmp_path, f'{LORE}summary = "See XYZZY Deep."\n{SECRETS}', referee=False, report=report)
    assert [problem.cause[:27] for problem in report.problems] == ["XYZZY Deep (0405) is secret"]


@pytest.mark.parametrize("edit", ['name = "Tor"', 'uwp = "X100000-0"', "empty = true", "reroll = 1"])
def test_an_edit_changes_only_those_jobs_and_rumours_of_others_that_look_at_neighbours(tmp_path, edit):
    before = sector_of(tmp_path, HEAD).lore
    code = list(before)[len(before) // 2]
    after = sector_of(tmp_path, f"{HEAD}[systems.{code}]\n{edit}").lore
    assert after.get(code) != before[code]
    for other in before.keys() - {code}:
        assert without_neighbours(after[other]) == without_neighbours(before[other])


def test_an_edit_to_a_world_keeps_each_part_that_still_fits(tmp_path):
    before = sector_of(tmp_path, HEAD)
    peopled = [system for system in before.systems if system.population]
    edits = "".join(f'[systems.{system.hex}]\nuwp = "??????9-?"\n' for system in peopled)
    after = sector_of(tmp_path, HEAD + edits).lore
    for system in peopled:
        was, now = before.lore[system.hex], after[system.hex]
        assert (now.places[0].name, now.people[0].name) == (was.places[0].name, was.people[0].name)
    for part in ("features", "rule", "customs"):  # a few entries need some other law
        assert sum(getattr(after[each.hex], part) != getattr(before.lore[each.hex], part) for each in peopled) <= 2


@pytest.mark.parametrize(
    ("typed", "cause", "remedy"),
    [
        (f'{LORE}features = ["long-que"]', "has no long-que", "long-queue"),
        (f'{LORE}hide = ["peple"]', "no peple to hide", "people"),
        (f"{LORE}reroll = {{ peple = 1 }}", "not a part", "people"),
        (f'{LORE}sumary = "Hm."', "not a key", "summary"),
        ('[[systems.0405.places]]\nname = "A"\nlatitude = 91', "latitude", "90"),
        ('[[systems.0405.jobs]]\ntext = "Go."', "neither an id nor a title", "title ="),
        ('[[systems.0405.jobs]]\ntitle = "Go"\ndestination = "3240"', "no system", "hex"),
    ],
)
def test_a_mistake_gets_its_line_and_a_remedy(tmp_path, typed, cause, remedy):
    with pytest.raises(AtlasError) as raised:
        wair(tmp_path, typed)
    [problem] = raised.value.problems
    assert cause in problem.cause and remedy in problem.remedy and problem.place.line >= 5


NEW_TABLES = {"tables/mine.toml": 'replace = ["customs", "manners"]\ncustoms.bow = "Bow."\nmanners.nods = "Nods."'}


def test_frozen_lore_outlasts_new_tables_and_a_new_seed_and_takes_edits(tmp_path):
    before = sector_of(tmp_path, HEAD + WAIR).lore
    assert run("freeze", tmp_path).exit_code == 0
    head = HEAD.replace("not to be", "never")
    assert sector_of(tmp_path, head + WAIR, files=NEW_TABLES).lore == before
    renamed = sector_of(tmp_path, head + WAIR.replace("Wair", "Tor") + SECRETS).lore["0405"]
    assert renamed.summary == before["0405"].summary.replace("Wair", "Tor")
    assert (renamed.customs, renamed.places[-1].name) == (before["0405"].customs, "XYZZY Deep")
    stored = (tmp_path / "survey.json").read_bytes()
    write_files(tmp_path, {"sector.toml": HEAD + WAIR})
    assert run("freeze", tmp_path).exit_code == 0
    assert (tmp_path / "survey.json").read_bytes() == stored
    (tmp_path / "survey.json").unlink()
    assert sector_of(tmp_path).lore["0405"].customs == ("Bow.",)


def test_a_survey_of_format_1_opens_whole_and_gains_lore_when_it_is_frozen_again(tmp_path):
    """Release 0.1.0 wrote the survey, and the export of what it then showed."""
    folder = Path(__file__).with_name("format_1")
    write_files(tmp_path, {name: (folder / name).read_bytes() for name in ("sector.toml", "survey.json")})
    released = json.loads((folder / "export.json").read_text("utf-8"))["sectors"][0]["systems"]

    def exported():
        return json.loads(run("export", tmp_path, "--referee").stdout)["sectors"][0]["systems"]

    def as_released(systems):
        return [{key: system[key] for key in old} for system, old in zip(systems, released, strict=True)]

    assert as_released(opened := exported()) == released
    assert [system["lore"] for system in opened] == [None] * len(released)
    assert run("freeze", tmp_path).exit_code == 0
    assert json.loads((tmp_path / "survey.json").read_text("utf-8"))["format"] == 2
    assert as_released(migrated := exported()) == released
    assert all(system["lore"]["summary"] for system in migrated)


@pytest.mark.parametrize("flags", [[], ["--referee"]])
def test_exported_lore_is_read_back_without_loss(tmp_path, flags):
    write_files(tmp_path / "a", {"sector.toml": HEAD + WAIR + SECRETS + "[systems.0101]\nlore = false"})
    first = run("export", tmp_path / "a", *flags).stdout
    write_files(tmp_path, {"all.json": first})
    assert run("export", tmp_path / "all.json", *flags).stdout == first
    lore = next(each["lore"] for each in json.loads(first)["sectors"][0]["systems"] if each["hex"] == "0405")
    assert {"summary", "features", "port", "customs", "places", "factions", "people", "jobs", "rumours"} <= set(lore)


def test_a_feature_may_give_its_persons_manner(tmp_path):
    lore = wair(tmp_path, f'{LORE}features = ["felt-face"]')
    [sculptor] = [person for person in lore.people if person.role == "blind sculptor"]
    assert "fingertips" in sculptor.manner
