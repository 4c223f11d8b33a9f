import re

import pytest

from atlas.draw.hexmap import maps
from atlas.draw.hexmap.layers.system_symbols import symbol_of
from atlas.draw.hexmap.legend import legend
from atlas.draw.hexmap.overview import overview_map
from atlas.draw.hexmap.surroundings import surroundings
from atlas.draw.hexmap.tiles import map_tile, sector_drawing
from atlas.draw.svg.figure import Figure
from atlas.draw.svg.geometry import centre
from atlas.hexes import SUBSECTORS, Hex, extent_hexes, subsector_hexes
from atlas.model.sector import Border, Label, Route
from atlas.model.starmap import MapIndex
from tests.draw.measuring import count, cuts, elements, labels, overlaps, paths, strokes, texts
from tests.draw.samples import DARK, LIGHT, MONO, SITE, listing, pixels, starmap, title
from tests.support import marches

LEVELS = ("far", "mid", "near")


def subsector(whole, letter="A", style=LIGHT, **options):
    sector = whole.sectors[0]
    return maps.subsector_map(
        MapIndex(whole).cut(subsector_hexes(letter, sector.position)), sector, letter, style, **options
    )


def tiled(whole, detail):
    """Returns a sector's own drawing, made of its tiles at one level of detail."""
    sector, index = whole.sectors[0], MapIndex(whole)
    blocks = [SUBSECTORS] if detail == "far" else SUBSECTORS
    pieces = ((letters, index.cut(extent_hexes(letters, sector.position))) for letters in blocks)
    tiles = [map_tile(piece, sector, letters, detail, SITE, lambda *_: "A.html") for letters, piece in pieces]
    return Figure(sector_drawing(index.cut(sector.hexes), sector, tiles, SITE, href, None), 0, 0)


def href(listed):
    return f"{listed.system.hex}.html"


def hrefs(figure):
    return [element.get("href") for element, *_ in elements(figure, "a")]


def test_no_label_on_the_marches_sector_map_overlaps_another_or_is_cut_by_a_line():
    figures = {level: tiled(marches().starmap, level) for level in LEVELS}
    for figure in figures.values():
        assert (overlaps(labels(figure, "tile")), cuts(figure, "tile")) == (set(), set())
        assert "THIRD IMPERIUM" in " ".join(texts(figure))
    assert len(labels(figures["mid"], "tile")) > 2 * 439
    assert len(labels(figures["near"], "tile")) > 1280 + 3 * 439


def test_no_label_on_the_marches_subsector_maps_overlaps_another_or_is_cut_by_a_line():
    for letter in SUBSECTORS:
        figure = subsector(marches().starmap, letter)
        assert (overlaps(labels(figure)), cuts(figure)) == (set(), set())


def test_labels_keep_clear_where_every_hex_is_as_full_as_it_can_be():
    names = ("Wwwwwwwwwwwwwwwwwwww", "Jumping Gypsy Quay", "Ægypt-Ångström", "Jaggy", "x " * 100)
    crowd = {"uwp": "AMMMAMM-M", "bases": "DCW", "zone": "red", "pbg": "111", "allegiance": "WwMm", "remarks": ("Rs",)}
    hexes = list(subsector_hexes("A"))
    whole = starmap(
        *(listing(at.code, names[number % len(names)], **crowd) for number, at in enumerate(hexes)),
        borders=(Border(hexes=tuple(hexes[::3]), label="Patchwork"),),
        routes=tuple(Route(start=hexes[0], end=at) for at in hexes[5::7]),
    )
    for figure in (tiled(whole, level) for level in LEVELS):
        assert (overlaps(labels(figure, "tile")), cuts(figure, "tile")) == (set(), set())


def test_a_hex_shows_its_number_port_profile_name_and_foreign_allegiance():
    whole = starmap(listing("0304", allegiance="Ve"), listing("0506", "Tarn", uwp="A000988-C", allegiance="Zh"))
    written = texts(subsector(whole))
    assert {"B", "B574633-9", "Orlith", "TARN", "Zh", *(at.code for at in subsector_hexes("A"))} <= set(written)
    assert "Ve" not in written


@pytest.mark.parametrize(
    ("fields", "symbol"),
    [
        ({"uwp": "B574633-9"}, "wet"),
        ({"uwp": "B570633-9"}, "dry"),
        ({"uwp": "B5A4633-9"}, "dry"),
        ({"uwp": "B000633-9"}, "belt"),
        ({"uwp": "???????-?"}, "unsurveyed"),
        ({"uwp": "???????-?", "visibility": "charted"}, "charted"),
        ({"uwp": "???????-?", "remarks": ("{Anomaly}",)}, "anomaly"),
    ],
)
def test_the_symbol_tells_what_is_there(fields, symbol):
    assert symbol_of(listing("0101", **fields).system) == symbol


def test_a_subsector_names_and_links_its_neighbours_across_sector_edges():
    whole = starmap(sectors=(title(), title("Yonder", (1, 0))))
    figure = subsector(whole, "D", SITE, subsector_link=lambda sector, letter: f"{sector.slug}/{letter}")
    assert {"COREWARD", "YONDER A-LAND (YONDER)", "VERGE H-LAND", "VERGE C-LAND"} <= set(texts(figure))
    assert hrefs(figure) == ["yonder/A", "verge/H", "verge/C"]


def test_a_jump_map_reaches_into_the_next_sector_and_no_further_than_its_range():
    whole = starmap(listing("3210"), listing("0210", "Over", (1, 0)), listing("0310", "Beyond", (1, 0)))
    middle = Hex(32, 10)
    figure = maps.jump_map(MapIndex(whole).cut(middle.within(2)), middle, 2, SITE, link=href)
    assert sum(text.isdigit() for text in texts(figure)) == 19
    assert {"Orlith", "Over", "Beyond"} & set(texts(figure)) == {"Orlith", "Over"}
    assert hrefs(figure) == ["0210.html"]


def test_a_route_that_leaves_the_map_runs_to_its_edge():
    figure = subsector(starmap(listing("0309"), routes=(Route(start=Hex(3, 9), end=Hex(3, 14)),)))
    lowest = max(y for line in strokes(paths(figure, "courier")[0]) for _, y in line)
    assert lowest == pytest.approx(centre(Hex(3, 10))[1] + 50, abs=2)


@pytest.mark.parametrize("end", [Hex(5, 0), Hex(5, -2), Hex(6, -4)])
def test_a_route_that_leaves_by_the_top_shows_above_the_hex_number(end):
    figure = subsector(starmap(listing("0501"), routes=(Route(start=Hex(5, 1), end=end),)))
    middle_x, middle_y = centre(Hex(5, 1))
    points = [point for path in paths(figure, "courier") for line in strokes(path) for point in line]
    assert [y for x, y in points if abs(x - middle_x) < 25 and y < middle_y - 55]  # the key's sample is elsewhere


def test_a_route_map_draws_each_leg_and_names_the_ends():
    whole = starmap(listing("0304"), listing("0604", "Tarn"), listing("0807", "Ule"))
    figure = maps.route_map(whole, [each.at for each in whole.listings], LIGHT)
    assert "Route from Orlith to Ule" in texts(figure)
    assert count(figure, "highlight") == 3
    assert cuts(figure) == set()


def test_a_territory_is_shown_with_less_detail_the_larger_it_is():
    whole = starmap(listing("0304"), listing("3038", "Tarn"))
    assert "B574633-9" in texts(maps.territory_map(whole, [Hex(3, 4)], "Verge", LIGHT))
    assert "B574633-9" not in texts(maps.territory_map(whole, [Hex(3, 4), Hex(30, 38)], "Verge", LIGHT))


def test_a_territory_in_sectors_far_apart_costs_no_more_than_those_sectors():
    hexes = [Hex(3, 4), Hex(3, 4).moved((400, 400))]
    whole = starmap(listing("0304"), sectors=(title(), title("Yonder", (400, 400))))
    assert len(surroundings(hexes)) == 2 * 1280
    assert count(maps.territory_map(whole, hexes, "Verge", LIGHT), "highlight") == 2


def test_an_overview_names_and_links_each_sector():
    whole = starmap(listing("0304"), sectors=(title(), title("Yonder", (-1, 1))))
    figure = overview_map(whole, SITE, sector_link=lambda sector: sector.slug)
    assert (texts(figure), hrefs(figure)) == (["Verge", "Yonder"], ["verge", "yonder"])


def test_a_label_keeps_its_line_breaks_and_stays_near_its_place():
    figure = subsector(starmap(labels=(Label(text="The\nDeep", at=Hex(4, 5), size="small"),)))
    upper, lower = (label for label in labels(figure) if label.text in ("The", "Deep"))
    assert upper.top < lower.top
    assert (upper.left, upper.top) == pytest.approx(centre(Hex(4, 5)), abs=60)


@pytest.mark.parametrize(
    ("text", "offset"), [("Deep", (1e300, -1e300)), ("Deep " * 400, (0, 0)), ("Deep\n" * 400, (0, 0))]
)
def test_a_label_that_cannot_fit_on_the_map_is_left_out(text, offset):
    figure = subsector(starmap(labels=(Label(text=text, at=Hex(4, 5), offset=offset),)))
    assert "Deep" not in figure.svg


def test_the_key_names_a_border_that_has_no_label():
    whole = starmap(borders=(Border(hexes=(Hex(3, 4),), allegiance="Ta"),), polity_names={"Ta": "Tarn League"})
    assert "Tarn League" in texts(subsector(whole))


def test_the_stated_grid_puts_a_token_on_the_world():
    figure = subsector(starmap(listing("1214")), "F")
    grid = figure.grid
    x = grid.left + grid.hex_width * (0.5 + 0.75 * 3)
    y = grid.top + grid.hex_height * (0.5 + 3 + 0.5)
    assert (grid.columns, grid.rows, grid.first_column_low) == (8, 10, False)
    assert "#" + bytes(pixels(figure).getpixel((x, y - 7))).hex() == LIGHT.colours["water"]


def test_a_black_border_shows_on_the_dark_map():
    figure = subsector(starmap(borders=(Border(hexes=(Hex(1, 1),), colour="#000000"),)), style=DARK)
    assert min(pixels(figure).getpixel((figure.grid.left + 57, figure.grid.top + 1.5))) > 90


def test_with_one_ink_everything_is_grey_and_zones_still_differ():
    border = Border(hexes=(Hex(3, 4),), colour="#ff0000")
    figure = subsector(
        starmap(listing("0304", zone="amber"), listing("0505", zone="red"), borders=(border,)), style=MONO
    )
    assert all(len(set(bytes.fromhex(colour))) == 1 for colour in re.findall(r'"#(\w{6})"', figure.svg))
    assert [bool(path.get("stroke-dasharray")) for path in paths(figure, "zone")] == [True, False]


def test_names_stay_text():
    figure = subsector(starmap(listing("0304", '<a>&"\x01{{')), style=SITE, link=href)
    assert "".join(texts(figure)).replace(" ", "").count('<a>&"{{') == 1
    assert hrefs(figure) == ["0304.html"]


def test_the_sites_map_starts_without_trade_routes_and_links_each_system_once():
    figure = tiled(starmap(listing("0304"), routes=(Route(start=Hex(3, 4), end=Hex(9, 9), kind="trade"),)), "mid")
    hidden = {element.get("class") for element, *_ in elements(figure, "g") if element.get("display") == "none"}
    assert hidden == {"layer-trade"}
    assert hrefs(figure).count("0304.html") == 1
    assert " id=" not in figure.svg


@pytest.mark.parametrize("columns", [1, 2, 3])
def test_the_legend_fits_its_width(columns):
    figure = legend(LIGHT, columns=columns)
    assert all(label.left >= 0 and label.right <= figure.width for label in labels(figure) if label.top > 190)
    assert {"Hex number", "Way station", "Charted from afar", "Trade route"} <= set(texts(figure))


def test_a_hidden_system_is_shaded_for_the_referee():
    known, hidden = (subsector(starmap(listing("0304", visibility=each))).svg for each in ("known", "hidden"))
    assert ("hidden-system" in known, "hidden-system" in hidden) == (False, True)


def test_the_overview_has_a_key_to_its_borders():
    border = Border(hexes=(Hex(3, 4),), allegiance="Le", label="Free League")
    assert ">Free League<" in overview_map(starmap(listing("0304"), borders=(border,)), LIGHT).svg
