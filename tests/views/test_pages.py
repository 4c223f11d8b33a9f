import pytest
from msgspec import msgpack

from atlas.hexes import Hex
from atlas.views.pages import Pages
from atlas.views.region_summary import view_region
from atlas.views.system.view import view_system
from atlas.views.templates.render import environment
from atlas.views.urls import SiteUrls
from tests.support import load_atlas, write_files
from tests.views.worlds import THEME, texts

DEFINITION = """
name = "Reach"
seed = "a test"
density = 0
credits = "By <nobody>"
auto = { rifts = false, polities = false }
subsectors.A.name = "Tessaly"
polities.Ab = { name = "Abbey", capital = "0101", radius = 1 }
[systems]
0101 = { name = "<Orlith> & {{ co }}", uwp = "A867944-C", pbg = "701", zone = "green" }
0102 = { name = "Brann", uwp = "B564764-E", pbg = "500", zone = "amber", remarks = "O:0101" }
0104 = { name = "élan", uwp = "X100000-0", pbg = "000", zone = "green" }
0303 = { name = "Unseen", visibility = "charted", pbg = "102" }
3240 = { name = "Far", uwp = "E100100-8", pbg = "100", zone = "green" }
"""
NOTES = {"systems/0102.md": "See [[0101]], [[0101]] and [[0102]].", "pages/war.md": "# The war\n[[0101]] won."}


def cut(folder, definition=DEFINITION, referee=False):
    return Pages(load_atlas(write_files(folder, {"sector.toml": definition, **NOTES}), referee), THEME)


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    return cut(tmp_path_factory.mktemp("reach"))


def test_a_system_knows_its_place_and_who_mentions_it(pages):
    page = pages.system(Hex(1, 1))
    assert (page.sector.name, page.subsector.name, page.polity.name) == ("Reach", "Tessaly", "Abbey")
    assert (page.previous, page.next.name) == (None, "Brann")
    assert [link.name for link in page.mentions] == ["The war", "Brann"]
    assert pages.system(Hex(1, 2)).mentions == ()


def test_neighbours_come_nearest_first_with_port_and_fuel(pages):
    view = view_system(pages.system(Hex(1, 1)))
    assert [(near.parsecs, near.row.name, near.row.port, near.row.fuel) for near in view.neighbours] == [
        (1, "Brann", "B", "Refined"),
        (3, "élan", "X", "None"),
        (3, "System 0303", "?", "Gas giant"),
    ]


def test_an_owner_is_named(pages):
    assert "<Orlith> & {{ co }} (0101)" in texts(view_system(pages.system(Hex(1, 2))).remarks)["Owned"]


def test_a_distant_edit_leaves_a_page_record_unchanged(pages, tmp_path):
    edited = cut(tmp_path, DEFINITION.replace("E100100-8", "D100200-8"))
    assert msgpack.encode(edited.system(Hex(1, 1))) == msgpack.encode(pages.system(Hex(1, 1)))
    assert msgpack.encode(edited.subsectors()[0]) == msgpack.encode(pages.subsectors()[0])
    assert msgpack.encode(edited.subsectors()[15]) != msgpack.encode(pages.subsectors()[15])


def test_every_record_survives_encoding(pages):
    singles = [pages.home(), pages.index(), pages.legend()]
    for page in (
        singles + pages.sectors() + pages.subsectors() + pages.systems() + pages.polities() + pages.free_pages()
    ):
        assert msgpack.decode(msgpack.encode(page), type=type(page)) == page


def test_the_index_is_alphabetical_with_the_nameless_last(pages):
    assert [each.system.name for each in pages.index().listings] == ["Brann", "élan", "Far", "<Orlith> & {{ co }}", ""]


def test_jobs_are_for_the_referee_alone(pages, tmp_path):
    assert not any(view_system(page).hooks for page in pages.systems())
    peopled = [page for page in cut(tmp_path, referee=True).systems() if page.system.population]
    assert {len(view_system(page).hooks) for page in peopled} == {3}


def test_a_subsector_is_summed_up(pages):
    view = view_region(pages.subsectors()[0])
    assert texts(view.figures) == {
        "Systems": "4",
        "Population": "7 billion",
        "Most populous": "<Orlith> & {{ co }}",
        "Highest tech": "14",
        "Class A ports": "1",
        "Capital": "<Orlith> & {{ co }}",
    }
    assert "14, at Brann." in view.summary
    assert "one amber zone" in view.summary
    assert view.summary.endswith("One system has not been surveyed.")
    assert [count for _, count in view.charts[1].bars] == [1, 0, 0, 1, 1]


def test_a_lone_system_gets_no_charts(pages):
    assert view_region(pages.subsectors()[15]).charts == []


def test_one_peopled_world_is_not_ranked_against_empty_ones(tmp_path):
    pages = cut(tmp_path, DEFINITION + '3239 = { name = "Bare", uwp = "X100000-0", pbg = "000", zone = "green" }')
    assert view_region(pages.subsectors()[15]).summary.endswith("home to 10 people. All of them live at Far.")


def test_only_a_state_has_a_flag(pages):
    assert {page.name: "flag" in view_region(page).summary for page in pages.polities()} == {
        "Abbey": True,
        "Non-aligned": False,
    }


def test_a_neighbour_over_the_edge_is_given_with_its_sector(tmp_path):
    west = 'name = "West"\ndensity = 0\n[systems.3201]\n[systems.3202]'
    east = 'name = "East"\ndensity = 0\nposition = [1, 0]\n[systems.0101]'
    pages = Pages(load_atlas(write_files(tmp_path, {"west/sector.toml": west, "east/sector.toml": east})), THEME)
    neighbours = view_system(pages.system(Hex(32, 1))).neighbours
    assert {near.row.hex: near.sector for near in neighbours} == {"3202": "", "0101": "East"}


def test_an_empty_subsector_says_so(pages):
    view = view_region(pages.subsectors()[5])
    assert (view.summary, view.rows, view.charts) == ("No systems are known here.", [], [])


def test_the_shared_macros_keep_names_as_text(pages):
    template = environment(THEME).from_string(
        '{% import "shared/macros.html" as shared %}{{ shared.profile(view) }}{{ shared.arrival(view) }}'
        "{{ shared.body_details(view) }}{{ shared.neighbours(view, urls) }}"
        "{{ shared.partners(view, urls) }}{{ shared.world_table(rows, urls) }}"
        "{{ shared.mentions(page, urls) }}{{ shared.notice(page.frame) }}"
    )
    rows = view_region(pages.home()).rows
    for page in pages.systems():
        html = template.render(view=view_system(page), page=page, rows=rows, urls=SiteUrls("index.html"))
        assert "&lt;Orlith&gt; &amp; {{ co }}" in html
        assert "By &lt;nobody&gt;" in html
        assert "unofficial" in html
        assert "<Orlith>" not in html


def test_the_front_page_of_one_sector_names_the_same_capital_as_the_sectors_own(tmp_path):
    definition = DEFINITION.replace('"O:0101"', '"Cs"').replace('name = "Far",', 'name = "Far", remarks = "Cx",')
    assert "The capital is Brann" in view_region(cut(tmp_path, definition).home()).summary
