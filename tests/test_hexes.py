import pytest

from atlas.hexes import SUBSECTORS, Hex, is_code, sector_hexes, subsector_hexes


@pytest.mark.parametrize(
    ("start", "end", "parsecs"), [("0101", "0201", 1), ("0101", "0202", 2), ("0201", "0302", 1), ("0101", "3240", 55)]
)
def test_distance(start, end, parsecs):
    assert Hex.parse(start).distance(Hex.parse(end)) == Hex.parse(end).distance(Hex.parse(start)) == parsecs


@pytest.mark.parametrize("at", [Hex(5, 5), Hex(6, 5), Hex(-3, 0), Hex(0, -7)])
def test_neighbours_are_the_hexes_one_parsec_away(at):
    assert set(at.neighbours()) == set(at.within(1)) - {at}
    assert [len(at.within(parsecs)) for parsecs in (0, 1, 2, 6)] == [1, 7, 19, 127]


def test_a_hex_keeps_its_number_in_any_sector():
    at = Hex.parse("3201", (-4, -1))
    assert (at.code, at.position, at.subsector) == ("3201", (-4, -1), "D")
    assert at.distance(Hex.parse("0102", (-3, -1))) == 1


def test_subsectors_tile_the_sector():
    hexes = [(letter, at) for letter in SUBSECTORS for at in subsector_hexes(letter)]
    assert sorted(at for _, at in hexes) == list(sector_hexes())
    assert all(at.subsector == letter for letter, at in hexes)


def test_only_hexes_inside_a_sector_are_codes():
    codes = ["0101", "3240", "0001", "0100", "3301", "0141", "101", "01a1", "０１０１"]
    assert [code for code in codes if is_code(code)] == ["0101", "3240"]
