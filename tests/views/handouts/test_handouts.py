import re
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from atlas.diagnostics import NO_LOCATION, AtlasError, Problem, Report, SourceLocation
from atlas.draw.style import colours
from atlas.draw.svg.geometry import centre
from atlas.hexes import Hex
from atlas.jobs.runner import Runner
from atlas.model.settings import Handout, Settings
from atlas.theme.lookup import load_theme
from atlas.views.book import part_jobs
from atlas.views.handouts.build import build_handouts, make_handout
from atlas.views.handouts.downloads import plan_downloads
from atlas.views.handouts.tabletop import grid_note
from tests.support import load_atlas, marches
from tests.views.book.reading import SYSTEMS, Pdf, campaign, handout

TWINS = '[systems.2020]\nname = "Twin"\n[systems.2021]\nname = "Twin"\n'


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return campaign(tmp_path_factory.mktemp("varn"), files={"systems/0101.md": "Mind the tide."})


@pytest.fixture(scope="module")
def with_twins(tmp_path_factory):
    return load_atlas(campaign(tmp_path_factory.mktemp("twins"), systems=SYSTEMS + TWINS))


def test_with_no_list_the_subsector_sheets_the_key_and_the_poster_are_made_as_planned(folder):
    atlas = load_atlas(folder)
    made = build_handouts(atlas, None, load_theme(), Runner(), Report())
    assert list(made) == [f"handouts/{name}.pdf" for name in ("subsector-A", "subsector-B", "key", "poster")]
    assert [each.path for each in plan_downloads(atlas, None, load_theme())] == ["gazetteer.pdf", *made]
    sheet, _, key, poster = map(Pdf, made.values())
    assert len(sheet) == len(key) == len(poster) == 1
    assert sheet.text.count("Tolliver") >= 2
    assert "Naval base" in key.text
    assert poster.size_mm() == (594, 841)
    assert "A867785-C" in poster.text


def test_the_key_takes_both_sides_of_a_small_sheet_rather_than_shrink(tmp_path):
    key = handout(campaign(tmp_path, 'paper = "A5"'), "key")
    assert (len(key), key.size_mm()) == (2, (148, 210))


def test_an_empty_list_makes_none(folder):
    assert build_handouts(load_atlas(folder), (), load_theme(), Runner(), Report()) == {}


def test_a_system_sheet_has_the_entry_and_its_short_note(folder):
    sheet = handout(folder, "system", "wair")
    assert len(sheet) == 1
    assert sheet.objects.docinfo.Title == "Wair system sheet"
    assert all(text in sheet.text for text in ("0101 A867785-C", "On arrival", "Tolliver", "Mind the tide."))


@pytest.mark.parametrize(("paper", "size"), [("A4", (210, 297)), ("Letter", (216, 279)), ("A5", (148, 210))])
def test_the_fullest_systems_of_the_marches_still_take_one_page(paper, size):
    atlas = marches()
    atlas = replace(atlas, edition=replace(atlas.edition, settings=Settings(paper=paper)))
    systems = sorted(atlas.edition.sectors[0].systems, key=lambda each: each.worlds + 4 * len(each.stars))
    for system in systems[-2:]:
        wanted = Handout(kind="system", targets=(system.hex,))
        sheet = Pdf(make_handout(atlas, wanted, load_theme(), Runner(), Report()))
        assert (len(sheet), sheet.size_mm()) == (1, size)
        assert all(body.name in sheet.text for body in system.bodies if body.counted)


def test_a_jump_map_lists_what_is_in_reach_nearest_first(folder):
    assert re.findall(r"(\S) (\d{4}) \w+ \w+-", handout(folder, "jump", "0202", jump=2).text)[-3:] == [
        ("–", "0202"),
        ("2", "0101"),
        ("2", "0403"),
    ]


def test_a_call_sheet_is_copied_or_read_aloud_from_its_heading_on(folder):
    text = handout(folder, "call", "Wair").text
    assert text.index("Wair") < text.index("Starport")


def test_a_route_sheet_counts_its_legs(folder):
    assert "Two jumps, four parsecs, 14.7 days" in handout(folder, "route", "Wair", "Brack").text


@pytest.mark.parametrize(
    ("targets", "jump", "names"), [(("Yonder", "Wair"), None, ["Yonder", "Wair"]), (("Wair",), 2, ["Wair", "Tolliver"])]
)
def test_a_pack_has_a_map_and_then_a_sheet_for_each_system(folder, targets, jump, names):
    pack = handout(folder, "pack", *targets, jump=jump)
    assert [title for title, page in pack.bookmarks.items() if page > 1] == names
    assert len(pack) == 3


def test_a_world_map_is_one_landscape_page(folder):
    sheet = handout(folder, "world", "Wair")
    assert (len(sheet), sheet.size_mm()) == (1, (297, 210))
    assert "Starport" in sheet.text


def test_neighbouring_tiles_of_a_poster_overlap_exactly(folder):
    tiles = handout(folder, "poster", tiled=True)
    assert (len(tiles), tiles.size_mm()) == (9, (210, 297))
    left, right = (np.asarray(tiles.picture(n, scale=4 * 25.4 / 72).convert("L")).astype(int) for n in (4, 5))
    strip = left[200:1000, 4 * 191 : 4 * 197]
    assert strip.min() < 230
    assert abs(strip - right[200:1000, 4 * 13 : 4 * 19]).mean() < 1


def test_a_png_states_its_grid_and_the_worlds_lie_on_it(folder):
    data = handout(folder, "subsector", "A", format="png")
    image = Image.open(BytesIO(data))
    note = grid_note(data)
    assert image.text["Description"] == note
    assert "8 columns by 10 rows, flat-topped, with the first column high" in note
    height, width, left, top = (float(n) for n in re.findall(r"([\d.]+) px", note))
    assert height == 200
    water = list(bytes.fromhex(colours(load_theme(), "light")["water"][1:]))
    rows, columns = np.nonzero((np.asarray(image.convert("RGB"))[: int(top + height)] == water).all(axis=2))
    assert columns.mean() == pytest.approx(left + width / 2, abs=1.5)
    assert top + 0.3 * height < rows.mean() < top + 0.6 * height


@pytest.mark.parametrize("roll20", [False, True])
@pytest.mark.parametrize(
    ("kind", "target", "jump"), [("subsector", "A", None), ("jump", "Wair", 1), ("jump", "Wair", 2)]
)
def test_the_hexes_of_a_bare_map_lie_on_the_tabletops_own_grid(folder, kind, target, jump, roll20):
    data = handout(folder, kind, target, jump=jump, format="svg", bare=not roll20, roll20=roll20)
    svg, note = ElementTree.fromstring(data), grid_note(data)
    left, top, width, height = map(float, svg.attrib["viewBox"].split())
    across, down = (69.585, 79.689) if roll20 else (100 * 3**0.5, 200)
    assert f"{svg.attrib['width']} by {svg.attrib['height']} px" in note
    for at in (Hex(1, 1), Hex(32, 40)):
        x, y = centre(at)
        column = (x - left) * int(svg.attrib["width"]) / width / across - 2 / 3
        is_low = (round(column) % 2 == 1) != ("Columns, Odd" in note)
        row = (y - top) * int(svg.attrib["height"]) / height / down - (1 if is_low else 0.5)
        assert (column, row) == pytest.approx((round(column), round(row)), abs=0.002)


@pytest.mark.parametrize(
    ("kind", "targets", "gridded"),
    [
        ("sector", (), True),
        ("jump", ("Wair",), True),
        ("route", ("Wair", "Brack"), True),
        ("pack", ("Wair", "Brack"), True),
        ("world", ("Wair",), False),
        ("system", ("Wair",), False),
        ("key", (), False),
    ],
)
def test_every_figure_comes_as_svg_without_pango(folder, monkeypatch, kind, targets, gridded):
    monkeypatch.setattr(part_jobs, "missing_pango", lambda: Problem(NO_LOCATION, "no Pango"))
    data = handout(folder, kind, *targets, format="svg")
    assert ElementTree.fromstring(data).tag == "{http://www.w3.org/2000/svg}svg"
    assert grid_note(data).startswith("Hex grid") == gridded


@pytest.mark.parametrize(
    ("wanted", "cause", "remedy"),
    [
        (Handout(kind="system", targets=("Wiar",)), 'no system called "Wiar"', "Wair"),
        (Handout(kind="system", targets=("Twin",)), "Twin (2020) or Twin (2021)", "brackets"),
        (Handout(kind="key", format="png", bare=True), "cannot be bare", "subsector"),
        (Handout(kind="sector", roll20=True), "cannot be a PDF", "PNG"),
        (Handout(kind="system"), "needs a target", "target ="),
        (Handout(kind="subsector", targets=("Q",)), 'no subsector called "Q"', "A to P"),
        (Handout(kind="poster", targets=("Varn Rech",)), "no sector called", "Varn Reach"),
        (Handout(kind="world", targets=("Brack",)), "Brack has no known surface", "system sheet"),
        (Handout(kind="route", targets=("Wair", "0101")), "two different systems", "start"),
        (Handout(kind="route", targets=("Wair", "Yonder")), "no route from Wair to Yonder at jump-2", "jump to 5"),
        (Handout(kind="pack", targets=("Wair", "Brack"), jump=1), "a jump and several systems", "one system"),
        (Handout(kind="key", jump=1), "takes no jump", "route"),
        (Handout(kind="key", targets=("A",)), "takes no target", "Leave out"),
        (Handout(kind="poster", tiled=True, format="png"), "only a poster in PDF", "tiled"),
    ],
)
def test_each_bad_request_is_reported_at_its_own_line(with_twins, wanted, cause, remedy):
    places = SourceLocation("sector.toml", 7), SourceLocation("sector.toml", 9)
    with pytest.raises(AtlasError) as raised:
        plan_downloads(with_twins, [(wanted, place) for place in places], load_theme())
    assert tuple(problem.place for problem in raised.value.problems) == places
    assert cause in raised.value.problems[0].cause
    assert remedy in raised.value.problems[0].remedy


def test_a_hidden_system_has_a_sheet_only_for_the_referee(tmp_path):
    folder = campaign(tmp_path, systems=SYSTEMS + 'visibility = "hidden"')
    assert "not for players" in handout(folder, "system", "Yonder", referee=True).text
    with pytest.raises(AtlasError, match="no system called"):
        handout(folder, "system", "Yonder")


def test_an_unsurveyed_system_has_a_sheet_but_no_orbit_chart(tmp_path):
    rows = {"void.tab": "Hex\tName\tUWP\n0101\tBlank\t???????-?\n"}
    folder = campaign(tmp_path, 'import = "void.tab"\nunknown = "keep"', systems="", files=rows)
    assert "Unsurveyed system" in handout(folder, "system", "Blank").text
    with pytest.raises(AtlasError, match="no known stars"):
        handout(folder, "system", "Blank", format="png")
