"""The log and the dated changes: what they alter, what they leave alone, and what players learn of them."""

import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import asdict, replace

from atlas.analysis.analyse import analyse
from atlas.analysis.news import arrived_news
from atlas.diagnostics import Report
from atlas.edition.drop_secrets import make_edition
from atlas.generate.history.apply_history import apply_history
from atlas.hexes import Hex
from atlas.jobs.runner import Runner
from atlas.model.dates import Date
from atlas.pipeline import stages
from atlas.theme.lookup import load_theme
from atlas.views.history.news import port_news
from atlas.views.pages import Pages
from tests.support import load_atlas, load_edition, read_files, run, write_files

SECTOR = """name = "Varn"
seed = "not to be guessed"
date = "120-1105"
density = 0
extent = "A"
ship = {name = "Heron", jump = 2}
polities.Le = {name = "Free League", capital = "0101", radius = 2}
polities.Ho = {name = "The Holds", capital = "0505", radius = 1}
[systems]
0101.name = "Orlith"
0102 = {name = "Brellin", hidden_bases = "C"}
0104 = {name = "Shade", visibility = "hidden"}
0105 = {name = "Murk", visibility = "hidden"}
0505.name = "Far"
0809.name = "Farther"
"""
HEXES = ["0101", "0102", "0104", "0105", "0505", "0809"]
EXAMPLES = int(os.environ.get("ATLAS_EXAMPLES", "40"))


def change(day, text):
    return f'[[changes]]\ndate = "{day:03}-1105"\n{text}\n'


def entry(day, settings, text="Words."):
    return f"---\ndate: {day:03}-1105\n{settings}\n---\n{text}"


def campaign(folder, changes="", log=None, definition=SECTOR):
    return write_files(folder, {"sector.toml": definition + changes} | (log or {}))


def visibilities(edition):
    return {system.hex: system.visibility for system in edition.sectors[0].systems}


def test_the_log_moves_the_ship_and_reveals_what_it_visits(tmp_path):
    log = {"log/b.md": entry(100, "at: Orlith"), "log/a.md": entry(110, "at: [0102, shade]", "# The find\n[[Shade]]")}
    atlas = load_atlas(campaign(tmp_path, "[discovery]\nchart_parsecs = 1\n", log | {"index.md": "[[The find]]"}))
    assert (atlas.starmap.track, atlas.starmap.ship) == ((Hex(1, 1), Hex(1, 2), Hex(1, 4)), Hex(1, 4))
    assert (visibilities(atlas.edition)["0104"], visibilities(atlas.edition)["0105"]) == ("known", "charted")
    assert atlas.edition.articles[0].links == (atlas.edition.history.entries[1].address,)


def test_reveal_and_chart_move_nothing_and_a_secret_entry_does_nothing(tmp_path):
    log = {
        "log/a.md": entry(100, 'reveal: "[[Shade]]"\nchart: Murk, Orlith'),
        "referee/log/b.md": entry(101, "at: Murk"),
    }
    players, whole = (load_edition(campaign(tmp_path, log=log), referee) for referee in (False, True))
    assert [visibilities(players)[code] for code in ("0101", "0104", "0105")] == ["known", "known", "charted"]
    assert (players.history.track, len(players.history.entries)) == ((), 1)
    assert [each.secrecy for each in whole.history.entries] == ["", "secret"]


@pytest.mark.parametrize(
    ("changes", "note", "said"),
    [
        ("", entry(400, "at: Orlith"), 'a.md:2: "400-1105" is not a date.\n  A year has'),
        ("", "---\ndate: 2024-01-05\n---", 'a.md:2: "2024-01-05" is not a date.'),
        ("", entry(300, "at: [Orlyth]"), 'a.md:3: there is no system called "Orlyth".\n  Did you mean Orlith?'),
        ("", entry(100, "at: 0103"), "a.md:3: there is no system at 0103.\n  Did you mean"),
        ("", entry(100, "at: [Orlith, Far]"), "a.md:3: warning: the leg from Orlith (0101) to Far (0505) is 6 parsecs"),
        ("", entry(100, "reveals: Shade"), "a.md:3: warning: reveals has no effect on a log entry."),
        ("", "No date.", "a.md: warning: this note is not in the log"),
        (change(300, "[changes.systems.0103]\nzone = 'red'"), "", "sector.toml:18: there is no system at 0103."),
        (change(366, "news = 'x'"), "", 'sector.toml:17: "366-1105" is not a date.'),
        (change(100, "[changes.systems.0101]\nallegiance = 'Lee'"), "", ":18: no polity has the code Lee.\n  Did you"),
        (change(100, "[changes.polities.Hol]\nhexes = ['0101']"), "", ":18: no polity has the code Hol on this day."),
        (change(100, "[changes.systems.0101]\nstars = 'G2 V'"), "", ':19: "stars" is not a key that can stand here'),
        (change(100, "news = 'At [[Shade]].'"), "", "sector.toml:18: [[Shade]] leads to something that players must"),
    ],
)
def test_a_fault_gets_its_file_line_and_remedy(tmp_path, changes, note, said):
    result = run("check", campaign(tmp_path, changes, {"log/a.md": note} if note else {}))
    assert said in result.stderr
    assert result.exit_code == ("warning" not in said)


def test_a_log_needs_a_today_and_players_cannot_be_shown_a_later_day(tmp_path):
    source = campaign(tmp_path, log={"log/a.md": entry(130, "at: Shade")})
    assert "is after today" in run("export", source, "--date", "130-1105").stderr
    assert "0104" in run("export", source, "--date", "130-1105", "--referee").stdout
    campaign(tmp_path, definition=SECTOR.replace('date = "120-1105"', ""))
    assert "a.md:2: this has a date, but the campaign does not say what today is" in run("check", source).stderr


def test_the_players_output_is_the_same_whatever_is_to_come(tmp_path):
    past = change(100, "news = 'War.'\n[changes.polities.Ho]\nhexes = ['0102']")
    log = {"log/a.md": entry(100, "at: [Orlith, Brellin]")}
    future = change(121, "[changes.systems.0101]\nname = 'Zed'\n[changes.polities.Ne]\nname = 'New'\nhexes = ['0505']")
    future += change(100, "news = 'A raid on Shade.'\n[changes.systems.0104]\nzone = 'red'")
    plans = {
        "log/0.md": entry(121, "at: Shade", "[[Zed]] [[New]]"),
        "referee/log/a.md": entry(100, "at: Murk"),
        "polities/Ne.md": "To come.",
        "pages/treaty.md": entry(200, "", "To come."),
    }
    said = [
        run("build", campaign(tmp_path / name, *files), "--only", "site", "-o", tmp_path / f"{name}-out").stderr
        for name, files in (("a", (past, log)), ("b", (future + past, log | plans)))
    ]
    assert ("Held back" in said[0], "Held back 3 things dated after 120-1105." in said[1]) == (False, True)
    assert read_files(tmp_path / "a-out") == read_files(tmp_path / "b-out")
    site = read_files(tmp_path / "a-out")
    assert site["timeline.html"].count(b"<figcaption>") == 2
    assert b'href="../log.html#log-100-1105-a"' in site["varn/0102.html"]
    assert [
        b'class="track' in site[page] and b'class="ship' in site[page] for page in ("index.html", "varn/A.html")
    ] == [True] * 2
    assert run("check", tmp_path / "b").exit_code == 0


def test_a_conquest_moves_the_border_and_old_names_still_link(tmp_path):
    changes = change(100, "[changes.systems.Far]\nname = 'Victory'\nallegiance = 'Le'")
    changes += change(110, "[changes.polities.Ho]\nremove = true")
    files = {"systems/Far.md": "[[Far]] fell, and with it [[The Holds]]."}
    edition = load_edition(campaign(tmp_path, changes, files))
    assert [border.allegiance for border in edition.sectors[0].borders if Hex(5, 5) in border.hexes] == ["Le"]
    assert {border.allegiance for border in edition.sectors[0].borders} == {"Le"}
    assert [each.key for each in edition.articles[-1].links] == ["0505", "Ho"]
    told = [(each.name, each.field, each.after) for event in edition.history.events for each in event.differences]
    assert told == [("Far", "name", "Victory"), ("Far", "allegiance", "Free League"), ("The Holds", "dissolved", "")]


def test_players_are_not_told_what_a_system_was_before_they_knew_it_or_of_a_hidden_base(tmp_path):
    changes = change(90, "[changes.systems.0104]\nname = 'Haven'\n[changes.systems.0102]\nbases = 'W'")
    edition = load_edition(campaign(tmp_path, changes, {"log/a.md": entry(100, "at: Haven")}))
    assert "Shade" not in repr(edition)
    assert [(each.field, "C" in each.before, each.after) for each in edition.history.events[0].differences] == [
        ("bases", False, "W")
    ]


def test_on_an_earlier_day_a_link_to_what_was_unknown_is_plain_text(tmp_path):
    source = campaign(tmp_path, log={"log/a.md": entry(100, "at: Shade"), "index.md": "To [[Shade]]."})
    earlier = stages.on_day(stages.read(source, Report()), Date(1105, 99), referee=False)
    assert [each.html for each in stages.edition(earlier, Runner(), Report(), referee=False).articles] == [
        "<p>To Shade.</p>\n"
    ]


def test_news_takes_a_week_for_each_jump_of_the_best_route(tmp_path):
    changes = change(100, "news = 'Plague.'\n[changes.systems.0101]\nzone = 'red'") + change(101, "news = 'All hear.'")
    for referee, days_to_far in ((True, 114), (False, None)):  # the only way is through a hidden system
        atlas = load_atlas(campaign(tmp_path, changes), referee)
        events, systems = atlas.edition.history.events, {listing.at for listing in atlas.starmap.listings}

        def heard(at, day, events=events, systems=systems):
            return [each.date.day for each in arrived_news(events, systems, at, Date(1105, day))]

        assert (heard(Hex(1, 1), 100), heard(Hex(1, 2), 106), heard(Hex(1, 2), 107)) == ([100], [101], [107, 101])
        assert heard(Hex(5, 5), 120) == [*filter(None, [days_to_far]), 101]
        near, far = (port_news(Pages(atlas, load_theme()), at)[0].texts[1:] for at in (Hex(1, 2), Hex(5, 5)))
        assert (near, far) == (["100-1105 Plague. (Word came on 107-1105.)", *far], ["101-1105 All hear."])


def test_changes_apply_to_a_frozen_sector_and_are_not_frozen_in(tmp_path):
    source = campaign(tmp_path, change(100, "[changes.systems.0101]\nuwp = 'X???000-0'"))
    before = load_edition(source).sectors
    assert run("freeze", source).exit_code == 0
    assert load_edition(source).sectors == before
    assert load_edition(campaign(tmp_path)).sectors[0].systems[0].uwp != before[0].systems[0].uwp


@pytest.mark.parametrize(("density", "later"), [(0, "X???000-0"), (0, "A???9??-D"), (1, "E???3??-3")])
def test_a_change_keeps_the_lore_that_a_typed_world_had_just_as_freezing_does(tmp_path, density, later):
    hexes = [f"0{x}0{y}" for x in (1, 2, 3) for y in (1, 2, 3, 4)]
    typed = "".join(f'systems.{code}.uwp = "C766655-8"\n' for code in hexes)
    changed = "".join(f'systems.{code}.uwp = "{later}"\n' for code in hexes)
    head = f'name = "Varn"\nseed = "kept"\ndate = "120-1105"\nextent = "A"\ndensity = {density}\n'
    source = campaign(tmp_path, change(100, changed), definition=head + typed)

    def own_lore():  # jobs and rumours also follow the neighbours, which have all changed
        lore = load_edition(source, referee=True).sectors[0].lore
        return [replace(lore[code], jobs=(), rumours=()) for code in hexes]

    before = own_lore()
    assert run("freeze", source).exit_code == 0
    assert own_lore() == before


def test_with_several_sectors_a_change_says_which_and_a_name_holds_in_all(tmp_path):
    def sector(name, x):
        league = 'polities.Le.name = "League"\nsystems.0101.allegiance = "Le"'
        return f'name = "{name}"\ndensity = 0\nposition = [{x}, 0]\n{league}'

    changes = change(
        100, "sector = 'Ost'\n[changes.systems.0101]\nzone = 'red'\n[changes.polities.Le]\nname = 'Empire'"
    )
    files = {
        "atlas.toml": f'date = "120-1105"\n{changes}',
        "a/sector.toml": sector("Varn", 0),
        "b/sector.toml": sector("Ost", 1),
    }
    sectors = load_edition(write_files(tmp_path, files | {"log/a.md": entry(1, "at: [Ost 0101, 0101]")})).sectors
    assert [each.systems[0].zone == "red" for each in sectors] == [False, True]
    assert [polity.name for each in sectors for polity in each.polities] == ["Empire", "Empire"]
    write_files(tmp_path, {"atlas.toml": files["atlas.toml"].replace("sector = 'Ost'", "")})
    assert '"0101" could be' in run("check", tmp_path).stderr


# What else each key may alter, since it is worked out from that key.
FOLLOWS = {
    "name": set(),
    "uwp": {"remarks", "pbg", "ix", "ex", "cx", "ru", "nobility", "exceptions"},
    "bases": {"ix", "ex", "cx", "ru", "nobility"},
    "remarks": {"nobility"},
    "zone": {"remarks", "nobility"},
    "allegiance": {"remarks", "nobility"},
    "visibility": set(),
}
VALUES = {
    "name": ["Alpha", "Beta"],
    "uwp": ["X???000-0", "A???9??-F", "??A0???-?", "C867777-7", "B000444-A"],
    "bases": ["", "NS"],
    "remarks": ["Pe", ""],
    "zone": ["red", "amber", "green"],
    "allegiance": ["Le", "Ho", "Na"],
    "visibility": ["known", "charted", "hidden"],
}
edits = st.fixed_dictionaries({}, optional={key: st.sampled_from(values) for key, values in VALUES.items()}).filter(
    bool
)
dated_edits = st.tuples(st.integers(1, 200), st.sampled_from(HEXES), edits)


def as_toml(day, code, edit):
    return change(day, f"[changes.systems.{code}]\n" + "\n".join(f'{key} = "{value}"' for key, value in edit.items()))


@pytest.fixture(scope="module")
def on_day(tmp_path_factory):
    """Returns a campaign with some changes and visits as of one day, and its timeline."""
    folder, runner = campaign(tmp_path_factory.mktemp("days")), Runner()
    survey = stages.survey(stages.read(folder, Report()), runner, Report())

    def make(changes, visits=(), today=120, day=None):
        for old in folder.glob("log/*"):
            old.unlink()
        log = {f"log/{n}.md": entry(when, f"at: '{code}'") for n, (when, code) in enumerate(visits)}
        definition = SECTOR.replace("120-1105", f"{today}-1105")
        read = stages.read(campaign(folder, "".join(as_toml(*each) for each in changes), log, definition), Report())
        read = stages.on_day(read, day and Date(1105, day), referee=False)
        timeline = apply_history(read, survey, report := Report())
        report.stop_on_errors()
        return read, timeline

    return make


@settings(max_examples=EXAMPLES)
@given(st.lists(dated_edits, max_size=2), st.sampled_from(HEXES), edits)
def test_a_change_alters_only_what_it_names(on_day, earlier, code, edit):
    before, after = (on_day(changes, today=300)[1].sectors[0] for changes in (earlier, [*earlier, (250, code, edit)]))
    for old, new in zip(before.systems, after.systems, strict=True):
        if old.hex != code:
            assert new == old
            continue
        altered = {field for field, value in asdict(old).items() if getattr(new, field) != value} - {"stars"}
        assert altered <= set(edit).union(*(FOLLOWS[key] for key in edit))
        assert all(getattr(new, key) == edit[key] for key in edit.keys() & {"name", "zone", "allegiance", "visibility"})
        assert all(digit in ("?", now) for digit, now in zip(edit.get("uwp", ""), new.uwp, strict=False))
        assert [replace(star, bodies=()) for star in new.stars] == [replace(star, bodies=()) for star in old.stars]
        for was, now in zip(old.bodies, new.bodies, strict=True):
            places = [(body.orbit, body.au, body.orbit_km, body.temperature_k) for body in (was, now)]
            assert places[0] == places[1]
            assert was.mainworld or replace(now, name=was.name, satellites=was.satellites) == was


@settings(max_examples=EXAMPLES)
@given(
    st.lists(dated_edits, max_size=4),
    st.lists(st.tuples(st.integers(1, 200), st.sampled_from(HEXES)), max_size=3),
    st.integers(1, 200),
)
def test_the_atlas_on_a_past_day_is_what_it_was_on_that_day(on_day, changes, visits, day):
    def atlas(read, timeline):
        return analyse(make_edition(read, timeline, Runner(), Report(), referee=False), Runner())

    visits.sort()
    then = on_day([each for each in changes if each[0] <= day], [each for each in visits if each[0] <= day], today=day)
    assert atlas(*on_day(changes, visits, today=300, day=day)) == atlas(*then)
