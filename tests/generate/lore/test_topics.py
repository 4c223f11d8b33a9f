"""No world gets two entries that clash, and the built-in entries declare what their words take for granted."""

import os
import re
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from atlas.generate.lore.features import deal
from atlas.generate.lore.picker import Picker, Picks
from atlas.hexes import Hex
from atlas.model.inputs.given_lore import Entry
from atlas.model.system import System
from atlas.rules.lore.entries import built_in_tables, table_file
from atlas.rules.lore.facts import Facts, row_facts
from atlas.rules.lore.schema import SCHEMAS, TOPICS
from tests.generate.lore.campaigns import wair

TABLES = built_in_tables()
STATEMENTS = ("summary", "text", "issue", "role", "opponent")
SOCIETY = "features customs towns sights wants secrets jobs rumours"

# An entry of these tables that has these words must claim or assume the topic.
TOPIC_WORDS = {
    "age": (
        f"{SOCIETY} reasons rulers",
        r"generations|centur(y|ies)|ancestors?|hereditary|grandparents?|descendants|(sixty|eighty|ninety) years",
    ),
    "family": (f"{SOCIETY} rulers", r"child|children|baby|daughter|son|niece|school"),
    "law": (f"{SOCIETY} receptions", r"judges?|courts?|trials?|gaol|prison|police|magistrates?|convicts?|sentences?"),
    "money": ("customs towns receptions", r"prices?|coins?|money|wages|bargain(s|ing)?|buy|buying|shops?|tipping"),
    "war": ("towns rulers wants", r"raided|a raid|shelled|taken in a war|last troubles"),
    "air": (f"{SOCIETY} looks", r"air plant|fans|filters"),
    "traffic": (SOCIETY, r"every ship|each ship|visiting (crews|ships|spacers)|departing ships|regular ship"),
    "housing": (
        "towns",
        r"buildings?|houses?|huts|cabins|towers?|streets?|roof(s|ed)?|stairs|walled|terraces|halls|arcades|hulls"
        r"|avenues?|lanes|squares|platform|freighter|crates|dug|chasm|rock|wards|thoroughfare",
    ),
}

# An entry of these tables that has these words must have a need that rules out such a world.
FACT_WORDS = {
    "!gov=0": (SOCIETY, {"state": False}, {"gov": 0}, r"government|minist(ers?|ry|ries)|treasury|police|authorities"),
    "!law=0": (SOCIETY, {}, {"law": 0}, r"police|gaol|prison|arrested|illegal|illicit|banned|permits?"),
    "no officials": (
        f"{SOCIETY} contacts",
        {"state": False},
        {"gov": 0},
        r"(an|the|any|two) officials?(?! one)|tax collectors",
    ),
    "no crimes": (f"{SOCIETY} rulers", {}, {"law": 0}, r"contraband|smugglers|licen[cs]ed?|law courts|lawful until"),
    "human": (
        f"{SOCIETY} manners",
        {"human": False},
        {},
        r"hair|beards?|tattoo(s|ed)?|blushes|braid|sunburnt|not human",
    ),
    "days": (f"{SOCIETY} services", {"days": False, "twilight": False}, {}, r"dawn|dusk|nightfall|after dark|noon"),
    "!native": (f"{SOCIETY} factions rulers", {"native": True}, {}, r"founders?|founding|settlers?|colony ship"),
    "tech>=4": (SOCIETY, {}, {"tech": 3}, r"radio|transmitter|computer|cameras?|photograph(s|ed)?|recordings?"),
    "tech>=3": (
        f"{SOCIETY} looks",
        {},
        {"tech": 2},
        r"guns?|bullets?|rifles?|cables?|ducts|factory|machinery|newspapers?",
    ),
    "!red": (SOCIETY, {"red": True}, {}, r"shipping lines?|(next|last) ship|passing trader|tourists?|offworld buyers?"),
    "no port": ("puzzles", dict.fromkeys(("port", "good_port"), False), {}, r"hardly any port|poor one|front door"),
    "!all_sea": (
        "features towns sights",
        dict.fromkeys(("land", "ice", "dry", "belt", "airless", "ore"), False) | {"all_sea": True, "globe": True},
        {"hydro": 10},
        r"diggings|caves?|caverns?|quarry|chasm|orchards?|cliffs?",
    ),
    "globe": (SOCIETY, dict.fromkeys(("globe", "land", "seas", "ice", "life"), False), {}, r"hills?|valley|horizon"),
}


def worded(tables, words):
    """Yields the entries for peopled worlds that have these words in what they state of their own world."""
    pattern = re.compile(rf"\b({words})\b", re.IGNORECASE)
    for table in tables.split():
        for entry in TABLES[table]:
            elsewhere = entry.there is not None or "pop=0" in entry.needs or "empty" in entry.needs
            if not elsewhere and pattern.search(" ".join(entry.texts.get(key, "") for key in STATEMENTS)):
                yield table, entry


def rules_out(entry, flags, numbers):
    names = lambda need: {re.match(r"!?([A-Za-z_]+)", word)[1] for word in need.split("|")}  # noqa: E731
    facts = Facts(flags, numbers, {})
    return any(names(need) <= {*flags, *numbers} and not facts[need] for need in entry.needs)


def clashes(entries):
    return [(a.id, b.id) for a, b in permutations(entries, 2) if set(a.claims) & {*b.claims, *b.assumes}]


@pytest.mark.parametrize("topic", TOPIC_WORDS)
def test_an_entry_declares_the_topics_that_its_words_touch(topic):
    assert [e.id for _, e in worded(*TOPIC_WORDS[topic]) if topic not in (*e.claims, *e.assumes)] == []


@pytest.mark.parametrize("need", FACT_WORDS)
def test_an_entry_is_kept_from_worlds_that_lack_what_its_words_name(need):
    tables, flags, numbers, words = FACT_WORDS[need]
    assert [entry.id for _, entry in worded(tables, words) if not rules_out(entry, flags, numbers)] == []


def test_every_topic_is_claimed_by_some_entry():
    assert {topic for entries in TABLES.values() for entry in entries for topic in entry.claims} == set(TOPICS)


def test_a_features_own_text_can_be_read_without_the_sentence_that_went_to_the_summary():
    assert [
        each.id for each in TABLES["features"] if re.match(r"(It|Its|They|Their|She|So)\b", each.texts["text"])
    ] == []


def test_a_reason_does_not_open_with_a_pronoun_that_would_point_at_the_view_before_it():
    assert [e.id for e in (*TABLES["reasons"], *TABLES["puzzles"]) if re.match(r"Its?\b", e.texts["text"])] == []


def test_no_sight_has_the_name_of_a_features_place():
    places = {entry.texts.get("place") for entry in TABLES["features"]}
    assert [entry.id for entry in TABLES["sights"] if entry.texts["place"] in places] == []


def test_two_features_that_give_one_name_to_different_things_are_kept_apart(tmp_path):
    table = 'replace = ["features"]\n' + "".join(
        f'features.f{n} = {{ title = "F{n}", text = "So.", place = "The {"Eye" if n else "Ear"}" }}\n'
        for n in range(60)
    )
    assert "f0" in [feature.id for feature in wair(tmp_path, files={"tables/mine.toml": table}).features]


def test_an_entry_that_speaks_of_people_on_a_neighbour_needs_a_peopled_one():
    empty = row_facts(System(hex="0101", name="", uwp="X500000-0", zone="red"))
    words = re.compile(r"\b(family|people|somebody got|prison|government|child|dealer|broker|bank)\b", re.IGNORECASE)
    away = [entry for entry in (*TABLES["jobs"], *TABLES["rumours"]) if "red" in (entry.there or ())]
    assert away and [each.id for each in away if empty.meet(each.there) and words.search(each.texts["text"])] == []


topics = st.lists(st.sampled_from(TOPICS[:4]), max_size=2).map(tuple)


@settings(max_examples=int(os.environ.get("ATLAS_SYSTEMS", 50)))
@given(st.lists(st.tuples(topics, topics), min_size=1, max_size=12), st.integers(1, 40))
def test_the_picker_gives_no_two_that_clash_and_withholds_none_that_would_agree(declared, row):
    entries = tuple(Entry(id=str(n), claims=claims, assumes=assumes) for n, (claims, assumes) in enumerate(declared))
    picker = Picker("seed", Hex(1, row), {"customs": entries}, Facts({}, {}, {}), {}, Picks())
    picked = list(filter(None, (picker.entry(f"customs/{n}", "customs") for n in range(len(entries)))))
    assert clashes(picked) == []
    assert all(clashes([*picked, entry]) for entry in entries if entry not in picked)


def test_a_referees_claim_rules_out_entries_of_other_tables_unless_it_is_a_secret(tmp_path):
    table = """replace = ["customs"]
features.barter = { title = "Barter", text = "There is no money.", claims = "Money, rank" }
customs.tips = { text = "Tip well.", assumes = ["money"] }
"""
    pin = '[systems.0405.lore]\nfeatures = ["long-queue", {{ id = "barter", hidden = {} }}]'.format
    assert wair(tmp_path, pin("false"), files={"tables/mine.toml": table}).customs == ()
    assert wair(tmp_path, pin("true"), files={"tables/mine.toml": table}).customs == ("Tip well.",)


def test_what_is_picked_after_a_secret_and_shown_to_players_can_have_no_topics():
    assert not any("claims" in SCHEMAS[table].keys for table in ("contacts", "roles", "manners", "terms"))


def test_a_job_that_is_named_for_a_number_of_days_allows_that_many():
    numbers = ["One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"]
    for entry in (*TABLES["features"], *TABLES["jobs"]):
        if found := re.match(rf"({'|'.join(numbers)}) (day|night)", entry.texts.get("job") or entry.texts["title"]):
            assert entry.texts.get("days") == str(numbers.index(found[1]) + 1), entry.id


def test_psionics_are_a_secret_only_where_they_are_not_a_way_of_life():
    def said(entry):
        return " ".join([*entry.texts.values(), *entry.lists.get("twists", ())])

    found = [e for entries in TABLES.values() for e in entries if re.search("psion|telepath", said(e))]
    assert [entry.id for entry in found if not {"zhodani", "!psionic"} & set(entry.needs)] == []


def test_an_issue_names_its_subject_where_it_may_follow_either_the_summary_or_the_text():
    peopled = [entry for entry in TABLES["features"] if "pop=0" not in entry.needs]
    assert [e.id for e in peopled if re.match(r"(Its?|They|Their|She|Her|He|His) ", e.texts.get("issue", ""))] == []


def test_every_hand_has_a_feature_that_any_of_the_smallest_settlements_can_take():
    def is_free(entry):
        return set(entry.needs) <= {"pop>=1", "pop<=2", "pop<=3", "peopled"} and not (entry.claims or entry.assumes)

    assert all(any(is_free(entry) and not entry.hidden for entry in hand) for hand in deal("a", TABLES["features"]))


def test_an_entry_that_names_another_person_is_kept_from_a_world_of_one():
    [entry] = table_file({"jobs": {"go": {"text": "Go.", "twists": ["{other} lied."]}}}, "mine").tables["jobs"]
    alone, several = (row_facts(System(hex="0101", name="", uwp=f"X500{n}00-5", pbg="100")) for n in (0, 1))
    assert (alone.meet(entry.needs), several.meet(entry.needs)) == (False, True)
