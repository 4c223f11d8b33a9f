"""What must hold of all rolled lore. With ATLAS_SYSTEMS set, it is tried on every real sector and every rule set."""

import os
import re
from collections import Counter
from functools import cache
from itertools import chain, combinations
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from atlas import ehex, roll_system
from atlas.diagnostics import Report
from atlas.generate.baseline import make_baseline
from atlas.generate.lore.features import CLASSES, deal, hex_class
from atlas.generate.lore.sector import sector_lore
from atlas.generate.lore.world import Deck, WorldRequest, roll_lore
from atlas.hexes import Hex, sector_hexes
from atlas.jobs.runner import Runner
from atlas.model.codes.governments import usual_government
from atlas.pipeline import stages
from atlas.rules.lore.entries import built_in_tables
from atlas.rules.lore.facts import row_facts, world_facts
from atlas.rules.lore.schema import SCHEMAS
from atlas.rules.lore.subjects import subjects
from atlas.rules.names.profanity import is_rude
from atlas.rules.rulesets import NAMES
from tests.generate.lore.test_topics import clashes
from tests.read.test_real_sectors import SYSTEMS
from tests.support import real_sector, write_files

THOROUGH = "ATLAS_SYSTEMS" in os.environ
SOURCES = [*NAMES, *SYSTEMS] if THOROUGH else ["mongoose", "Trojan Reach.tab"]
TABLES = built_in_tables()
ENTRIES = {(table, entry.id): entry for table, entries in TABLES.items() for entry in entries}


@cache
def rolled(source):
    """Returns each surveyed system of a sector with its stored lore, by hex."""
    with TemporaryDirectory() as folder:
        definition = {
            "sector.toml": f'name = "Varn"\nseed = "{source}"\nrules = "{source}"\ndensity = 0.3\nauto.polities = 0'
        }
        path = real_sector(source) if source in SYSTEMS else write_files(Path(folder), definition)
        report, runner = Report(), Runner()
        campaign = stages.read(path, report)
    [plan], [sector] = campaign.sectors, stages.survey(campaign, runner, report)
    worlds = sector_lore(plan, make_baseline(plan, runner), sector, (), runner)
    assert list(worlds) == [system.hex for system in sector.systems if system.mainworld]
    return {system.hex: (system, worlds[system.hex]) for system in sector.systems if system.mainworld}


@pytest.fixture(params=SOURCES)
def worlds(request):
    return rolled(request.param)


def texts_of(lore):
    yield from (lore.summary, *lore.customs, *(twist for job in lore.jobs for twist in job.twists))
    records = (*lore.features, *lore.places, *lore.factions, *lore.people, *lore.jobs, *lore.rumours)
    for record in filter(None, (*records, lore.port, lore.rule)):
        yield from (text for key in record.__struct_fields__ if isinstance(text := getattr(record, key), str))


def check_world(system, lore):
    population, facts = system.population, world_facts(system)
    towns, sights = ([p for p in lore.places if (p.kind == "sight") == is_sight] for is_sight in (False, True))
    assert 60 <= len(lore.summary.split()) <= 120, lore.summary
    assert 1 <= len(sights) <= 3
    assert not lore.features[0].hidden
    assert [
        text
        for text in texts_of(lore)
        if re.search(r"[{}\[\]|+=<>~]|  | [,.]|\b(\w+) \1 (?<!had had )(?<!that that )", text)
    ] == []
    if not population:
        assert (len(lore.features), towns, lore.people, lore.jobs, lore.port) == (1, [], (), (), None)
        return
    assert len({feature.id for feature in lore.features}) == 2
    assert 1 <= len(towns) <= 6
    assert all(town.population and town.text for town in towns)
    assert sum(town.population for town in towns) <= population
    assert bool(lore.port) == facts["port"]
    assert not lore.port or (lore.port.services and lore.port.customs)
    assert 1 <= len(lore.customs) <= 2
    names = [person.name for person in lore.people]
    assert min(3, population) <= len(set(names)) == len(names) <= min(5, population)
    assert all(person.role and person.manner and person.want and person.secret for person in lore.people)
    assert (lore.rule.ruler, lore.rule.title) == (names[0], lore.people[0].role)
    government = usual_government(system)
    extra = (government in (0, 7)) - (10 <= government <= 15)
    assert min(1 + extra, population // 4) <= len(lore.factions) <= 3 + extra
    sides = [faction.name for faction in lore.factions]
    for faction in lore.factions:
        assert faction.aim and faction.rival in {*sides, *names} - {faction.name}
        assert not faction.political or faction.government != system.uwp[5]
        assert faction.hidden == (faction.strength in ("obscure", "fringe"))
    assert sum(faction.strength == "overwhelming" for faction in lore.factions) <= 1
    assert {person.faction for person in lore.people} <= {None, *sides}
    assert (len(lore.jobs), len(lore.rumours)) == (3, 4)
    for job in lore.jobs:
        assert job.patron in names and len(job.twists) == 3 and job.pay_cr > 0
        assert job.destination or job.place in [place.name for place in lore.places]
    assert not any(is_rude(word) for name in (*names, *(town.name for town in towns[:1])) for word in name.split()[-1:])


def test_every_world_has_each_part_in_the_right_number(worlds):
    for system, stored in worlds.values():
        check_world(system, stored.lore)


def test_every_entry_fits_the_world_that_got_it_and_the_neighbour_that_it_names(worlds):
    for system, stored in worlds.values():
        facts = world_facts(system)
        facts["capital"] = True
        for slot, pick in stored.entries.items():
            assert facts.meet(ENTRIES[pick].needs), (system.hex, pick)
            if there := stored.names.get(f"{slot} there"):
                wanted = [need for need in ENTRIES[pick].there if need != "foreign"]
                assert row_facts(worlds[there][0]).meet(wanted), (system.hex, pick, there)


def test_no_world_has_two_entries_that_clash(worlds):
    for code, (_, stored) in worlds.items():
        assert clashes([ENTRIES[pick] for pick in set(stored.entries.values())]) == [], code


def test_hardly_any_world_has_two_entries_on_one_subject(worlds):
    def has_two(stored):
        picks = {pick for pick in stored.entries.values() if SCHEMAS[pick[0]].subjects == "sets"}
        found = [subject for pick in picks for subject in subjects(ENTRIES[pick])]
        return len(found) > len(set(found))

    assert fmean(has_two(stored) for _, stored in worlds.values()) < 0.05


def test_a_stranger_has_no_local_want_or_secret_and_offers_no_local_job(worlds):
    local = {entry.texts["text"] for entry in (*TABLES["wants"], *TABLES["secrets"]) if "who" in entry.texts}
    seen = 0
    for _, stored in worlds.values():
        first = ENTRIES["features", stored.lore.features[0].id].texts
        if first.get("stranger") in ("opponent", "both"):
            [stranger] = [person for person in stored.lore.people if person.role == first["opponent"]]
            assert local.isdisjoint((stranger.want, stranger.secret))
            assert stranger.name not in [job.patron for job in stored.lore.jobs]
            seen += 1
    assert seen or THOROUGH


def test_a_lone_faction_is_at_odds_with_the_opponent_in_its_feature(worlds):
    alone = [
        stored.lore for system, stored in worlds.values() if len(stored.lore.factions) == 1 and system.population >= 10
    ]
    assert alone or THOROUGH
    for lore in alone:
        assert lore.factions[0].rival == lore.people[3].name


def test_few_worlds_have_two_people_whose_names_rhyme(worlds):
    endings = [
        [word[-3:] for person in each.lore.people for word in person.name.split()] for _, each in worlds.values()
    ]
    assert fmean(len(set(each)) < len(each) for each in endings) < 0.05


def test_no_two_worlds_within_four_parsecs_share_a_feature(worlds):
    homes = {}
    for code, (_, stored) in worlds.items():
        for feature in stored.lore.features:
            homes.setdefault(feature.id, []).append(Hex.parse(code))
    assert [(id, a, b) for id, hexes in homes.items() for a, b in combinations(hexes, 2) if a.distance(b) <= 4] == []


def test_a_job_leads_to_a_real_neighbour_in_time_and_pays_more_for_distance(worlds):
    pay = {}
    for code, (_, stored) in worlds.items():
        for job in stored.lore.jobs:
            parsecs = Hex.parse(code).distance(Hex.parse(job.destination or code))
            stated = ENTRIES["jobs" if ("jobs", job.id) in ENTRIES else "features", job.id].texts.get("days")
            assert parsecs <= 4 and (job.days == 8 * parsecs + int(stated) if stated else job.days >= 8 * parsecs + 3)
            assert not job.destination or worlds[job.destination][0].name in job.text
            pay.setdefault(min(parsecs, 2), []).append(job.pay_cr)
    means = [sum(pay[parsecs]) / len(pay[parsecs]) for parsecs in sorted(pay)]
    assert means == sorted(means)


def test_about_half_of_the_peopled_worlds_have_a_secret_feature(worlds):
    secret = [stored.lore.features[1].hidden for system, stored in worlds.values() if system.population >= 10]
    assert len(secret) < 100 or 0.42 < sum(secret) / len(secret) < 0.66


def test_no_sentence_stands_in_the_summaries_of_more_than_one_world_in_twenty(worlds):
    sentences = Counter(
        sentence
        for system, stored in worlds.values()
        for sentence in set(re.sub(r"[A-Z][\w’-]*|\d+", "X", stored.lore.summary.replace(system.name, "X")).split(". "))
    )
    assert [each for each in sentences.items() if each[1] > len(worlds) / 20] == []


def test_forty_worlds_in_a_row_repeat_few_features(worlds):
    ids = [[feature.id for feature in stored.lore.features] for _, stored in worlds.values()]
    runs = [list(chain(*ids[first : first + 40])) for first in range(len(ids) - 39)]
    assert fmean(len(run) - len(set(run)) for run in runs) < 1.5


@pytest.mark.parametrize(
    ("uwp", "words"),
    [
        ("C86A{}44-9", "a whole hill|back country|hatch in a rock|a lode|a cave|romantic cave|certain boulders|valley"),
        ("E867{}44-0", "transmitter|power plant|cooling plant|radio (watch|shack)|a speaker that|short film"),
        ("C100{}44-9", "fishmonger|keep bees|particular bird|picnicking|painted stones, with no fuel"),
    ],
    ids=["no land", "no machines", "no air"],
)
def test_no_entry_that_fits_a_world_speaks_of_what_it_lacks(uwp, words):
    for population in (0, 1, 3, 5, 8):
        facts = world_facts(roll_system("a", uwp=uwp.format(population)))
        facts["capital"] = True
        fitting = (entry for entry in ENTRIES.values() if entry.there is None and facts.meet(entry.needs))
        assert [each.id for each in fitting if re.search(rf"\b({words})\b", " ".join(each.texts.values()), re.I)] == []


def test_hexes_of_one_class_are_never_within_four_parsecs():
    for at in (Hex(9, 9), Hex(10, 9)):
        assert [near for near in at.within(4) if hex_class(near) == hex_class(at)] == [at]
    assert {hex_class(at) for at in sector_hexes()} == set(range(CLASSES))


digit = lambda top: st.integers(0, top).map(ehex.digit)  # noqa: E731
uwps = st.tuples(st.sampled_from("ABCDEX"), *map(digit, (10, 15, 10, 12, 31, 18)), st.just("-"), digit(17)).map("".join)


@settings(max_examples=int(os.environ.get("ATLAS_SYSTEMS", 600)) // 4)
@given(uwps, st.integers(0, CLASSES - 1), st.sampled_from("abc"))
def test_any_profile_gets_whole_lore_from_its_own_hand_and_true_to_its_numbers(uwp, hand, seed):
    """The plain words of the text are held against the digits, without the help of any entry's needs."""
    system = roll_system(seed, uwp=uwp)
    own = deal(seed, TABLES["features"])[hand]
    lore, picks = roll_lore(WorldRequest(system=system), Deck(seed, TABLES, [own] * CLASSES), [])
    check_world(system, lore)
    assert clashes({entry.id: entry for _, entry in picks.entries.values()}.values()) == []
    assert {feature.id for feature in lore.features} <= {entry.id for entry in own}
    text, profile = " ".join(texts_of(lore)).lower(), system.profile
    assert profile.hydrographics or not re.search(r"\b(fishing place|surf|the seas of|sea caves)\b", text)
    assert profile.atmosphere > 1 or not re.search(r"\b(it rains|breeze|gales|dunes cross)\b", text)
    assert profile.tech > 4 or not re.search(r"\b(trams|great computer|railway)\b", text)
    assert profile.population > 2 or not re.search(r"\b(elected assembly|ministries|slums)\b", text)
    assert not 16 <= profile.government <= 22 or not re.search("party|directorate|elect", str(lore.rule))
    topics = {entry.texts["topic"] for table, entry in picks.entries.values() if table == "puzzles"}
    assert "settlement" in topics or not (profile.population >= 9 and profile.atmosphere in (11, 12))
    assert "port" in topics or not (profile.port == "A" and 1 <= profile.population <= 2)
    assert "tech" in topics or not (profile.population and profile.tech <= 3 and profile.atmosphere == 0)
