"""The Traveller5 rolls, stars, orbits, trade codes and extensions."""

import csv

import pytest

from atlas.model.codes.uwp import parse_uwp
from atlas.rules import t5_extensions
from atlas.rules.astronomy import motion, stars
from atlas.rules.astronomy.orbits import forbidden_by, orbits_of
from atlas.rules.astronomy.stars import star_type
from atlas.rules.roll_uwp import t5
from atlas.rules.trade_codes import CONDITIONS, climate_codes, status_codes, trade_codes
from tests.rules.loaded import Loaded, world
from tests.support import real_sector


@pytest.mark.parametrize(
    ("totals", "digits"),
    [
        ((2, 5, 5), (0, 0, 0)),  # a belt has no air or water
        ((3, -1, 5), (1, 0, 0)),
        ((3, 0, 5), (3, 1, 2)),  # each of these five is raised to hold its air
        ((4, 0, 0), (4, 2, 2)),
        ((4, 1, 0), (4, 3, 3)),
        ((4, 2, 0), (5, 4, 4)),
        ((6, 5, 5), (5, 9, 10)),
        ((10, 2, 0), (8, 10, 6)),  # unbreathable air loses water
        ((12, 1, -5, -5), (10, 5, 0)),  # a 10 is thrown again
        ((12, 6, 5, 0), (15, 15, 10)),
    ],
)
def test_size_air_and_water(totals, digits):
    planet = world()
    t5.roll_environment(Loaded(*totals), planet)
    assert (planet.size, planet.atmosphere, planet.hydrographics) == digits


@pytest.mark.parametrize(
    ("environment", "totals", "uwp"),
    [
        ("867", (8, 0, 0, 7, 1), "C867666-3"),
        ("867", (2, 5, 5, 4, 6), "A867000-0"),
        ("100", (7, 0, -5, 4, 6), "A100550-H"),
        ("469", (11, 4, 5, 12, 1), "X4699DJ-0"),
        ("8AA", (12, 12, 5, 5, 6, 1), "B8AAFFJ-C"),
    ],
)
def test_people_port_and_tech(environment, totals, uwp):
    size, air, seas = (int(digit, 16) for digit in environment)
    planet = world(mainworld=True, size=size, atmosphere=air, hydrographics=seas)
    t5.roll_society(Loaded(*totals), planet)
    assert planet.uwp == parse_uwp(uwp)


@pytest.mark.parametrize(
    ("name", "totals", "digits"),
    [
        ("inner world", (8, 0, 0, 7), (6, 6, 2, 1)),
        ("iceworld", (8, 0, 0, 9), (6, 6, 6, 1)),
        ("storm world", (5, 0, 0, 9), (5, 9, 5, 1)),
        ("big world", (2, 0, 0, 7), (9, 9, 9, 5)),
        ("big world", (12, 0, 0, 7), (19, 15, 10, 5)),
        ("worldlet", (6, -3, 0, 7), (3, 0, 0, 5)),
        ("rad world", (12, -5, 0, 11), (12, 7, 7, 0)),
        ("inferno", (1, 5, 5, 11), (7, 11, 0, 0)),
        ("inferno", (6, -5, 5, 11), (12, 11, 0, 0)),
    ],
)
def test_each_type_of_other_world_changes_the_rolls(name, totals, digits):
    planet, dice = world(), Loaded(*totals)
    t5.roll_environment(dice, planet, t5.RECIPES[name])
    t5.roll_society(dice, planet)
    assert (planet.size, planet.atmosphere, planet.hydrographics, planet.population) == digits


@pytest.mark.parametrize(
    ("field", "modifiers"),
    [
        ("size", {0: 2, 1: 2, 2: 1, 4: 1, 5: 0, 15: 0}),
        ("atmosphere", {0: 1, 3: 1, 4: 0, 9: 0, 10: 1, 15: 1}),
        ("hydrographics", {0: 0, 8: 0, 9: 1, 10: 2}),
        ("population", {1: 1, 5: 1, 6: 0, 8: 0, 9: 2, 10: 4, 15: 4}),
        ("government", {0: 1, 1: 0, 4: 0, 5: 1, 6: 0, 12: 0, 13: -2, 14: 0}),
        ("port", {"A": 6, "B": 4, "C": 2, "D": 0, "E": 0, "X": -4}),
    ],
)
def test_tech_level_modifiers(field, modifiers):
    for value, modifier in modifiers.items():
        uwp = parse_uwp("D867666-0")._replace(**{field: value})
        planet = world(mainworld=True, ports=uwp.port, size=uwp.size, atmosphere=uwp.atmosphere)
        planet.hydrographics = uwp.hydrographics
        planet.narrow("population", [uwp.population])
        planet.narrow("government", [uwp.government])
        t5.roll_society(Loaded(7, 0, 0, 6), planet)
        assert planet.tech == 6 + modifier


def test_major_moons_are_likelier_farther_out():
    planets = [world("F0 V", orbit) for orbit in (3, 4, 6, 7)] + [world(kind="gas_giant")]
    assert list(map(motion.major_moon_modifier, planets)) == [-5, -4, -4, -3, -1]


@pytest.mark.parametrize(("pips", "port"), [(6, "Y"), (5, "Y"), (4, "H"), (3, "H"), (2, "G"), (1, "F")])
def test_spaceport(pips, port):
    planet = world(size=5)
    t5.roll_society(Loaded(7, 0, 0, pips), planet)
    assert planet.port == port


@pytest.mark.parametrize(
    ("port", "totals", "bases"),
    [("A", (6, 4), "NS"), ("A", (7, 5), ""), ("B", (5, 5), "NS"), ("B", (6, 6), ""), ("C", (6,), "S"), ("C", (7,), ""),
     ("D", (7,), "S"), ("D", (8,), ""), ("E", (2,), "")],
)  # fmt: skip
def test_bases(port, totals, bases):
    assert t5.roll_bases(Loaded(*totals), port) == bases


def test_travel_zone():
    assert [t5.travel_zone(10, law) for law in (9, 10, 11, 12)] == ["green", "amber", "amber", "red"]


@pytest.mark.parametrize(
    ("column", "first", "last", "habitable"),
    [("A0", 1, 10, 7), ("A3", 0, 10, 7), ("F2", 0, 10, 5), ("F4", 0, 9, 5), ("F5", 0, 9, 4), ("G2", 0, 9, 3),
     ("K2", 0, 9, 2), ("K3", 0, 8, 2), ("M2", 0, 8, 0), ("M3", 0, 7, 0), ("M6", 0, 7, 0), ("M7", 0, 5, 0)],
)  # fmt: skip
def test_a_main_sequence_star_uses_the_nearest_column(column, first, last, habitable):
    star = star_type(f"{column} V")
    assert (orbits_of(star).open, star.habitable_orbit) == (range(first, last + 1), habitable)


@pytest.mark.parametrize(
    ("letter", "row"),
    [("O", "15 15 14 13 12 11 11"), ("B", "13 13 12 11 10 9 9"), ("A", "12 11 9 7 7 7 7"), ("F", "11 10 9 6 6 5 3"),
     ("G", "12 10 9 7 5 3 2"), ("K", "12 10 9 8 5 2 1"), ("M", "12 11 10 9 0 0 0")],
)  # fmt: skip
def test_habitable_orbit_by_class(letter, row):
    sizes = ("Ia", "Ib", "II", "III", "IV", "V", "VI")
    assert [str(star_type(f"{letter}0 {size}").habitable_orbit) for size in sizes] == row.split()


def test_every_star_has_its_true_habitable_zone_in_an_open_orbit_outside_itself():
    classes = [f"{letter}{subtype} {size}" for letter in "OBAFGKM" for subtype in range(10) for size in stars.SIZES]
    for star in map(star_type, [*classes, *stars.REMNANTS]):
        orbits = orbits_of(star)
        near, far = orbits.band_au(star.habitable_orbit)
        assert near <= star.luminosity**0.5 <= far
        assert star.habitable_orbit in orbits.open
        assert orbits.band_au(orbits.open[0])[0] > star.radius_au


def test_stars_between_rows_are_interpolated():
    assert star_type("G2 V")[3:7] == (5770, 1.02, 1, 1.01)
    assert star_type("G1 V").luminosity == pytest.approx((1.35 * 1.02) ** 0.5, rel=0.001)
    assert star_type("G1 V").mass == 1.035
    assert star_type("M0 III")[4:7] == (600, 1.8, 60)
    assert star_type("M3 IV").luminosity == star_type("M3 V").luminosity


def test_forbidden_orbits():
    spans = {orbit: (forbidden_by(orbit)[0], forbidden_by(orbit)[-1]) for orbit in (0, 1, 2, 3, 4, 5, 6, 11, 16, 17)}
    assert list(spans.values()) == [(0, 1), (0, 3), (0, 4), (0, 5), (1, 5), (2, 6), (4, 7), (9, 12), (14, 17), (15, 17)]


@pytest.mark.parametrize(
    ("code", "inside", "outside"),
    [
        ("As", "B000500-8", "B100500-8 B010500-8 B001500-8"),
        ("De", "B520500-8 B590500-8", "B510500-8 B5A0500-8 B521500-8"),
        ("Fl", "B5A1500-8 B5CA500-8", "B591500-8 B5D1500-8 B5A0500-8"),
        ("He", "B320500-8 BCC2500-8 B540500-8 B570500-8", "B220500-8 BDC2500-8 B5D0500-8 B530500-8 B523500-8"),
        ("Oc", "BA3A500-8 BFFA500-8", "B93A500-8 BG3A500-8 BA2A500-8 BAAA500-8 BACA500-8 BA39500-8"),
        ("Va", "B500500-8", "B510500-8"),
        ("Ba", "X555000-0", "X555000-1 X555100-0"),
        ("Lo", "C555100-8 C555300-8", "C555000-8 C555400-8"),
        ("Ni", "C555400-8 C555600-8", "C555300-8 C555700-8"),
        ("Ph", "C555800-8", "C555700-8 C555900-8"),
        ("Pa", "C544400-8 C598800-8", "C534400-8 C5A4400-8 C543400-8 C549400-8 C544500-8 C544700-8 C544900-8"),
        ("Na", "C500600-8 C533A00-8", "C540600-8 C504600-8 C500500-8"),
        ("Pi", "C500700-8 C520700-8 C590800-8", "C530700-8 C5A0700-8 C500600-8 C500900-8"),
        ("In", "C500900-8 C570900-8 C5C0A00-8", "C530900-8 C580900-8 C5D0900-8 C500800-8"),
        ("Po", "C520500-8 C553500-8", "C510500-8 C560500-8 C524500-8"),
        ("Pr", "C565500-8 C585900-8", "C575500-8 C565400-8 C565600-8 C565800-8 C565A00-8"),
        ("Ri", "C565600-8 C585800-8", "C555600-8 C575600-8 C595600-8 C565500-8 C565900-8"),
        ("Ic", "B817500-8 B801500-8", "B827500-8 B810500-8"),
        ("Ag", "C544500-8 C598700-8", "C534500-8 C5A8700-8 C543500-8 C599700-8 C544400-8 C544800-8"),
        ("Ga", "C655000-0 C887000-0", "C555000-0 C987000-0 C675000-0 C654000-0 C888000-0"),
        ("Wa", "C33A000-0 C9FA000-0", "C23A000-0 CAFA000-0 C9AA000-0 C939000-0"),
        ("Di", "X555000-1", "X555000-0 X555100-1"),
        ("Hi", "C555900-8 C555F00-8", "C555800-8 C555?00-8"),
    ],
)
def test_trade_codes_hold_on_one_side_of_each_bound(code, inside, outside):
    assert all(code in trade_codes(parse_uwp(uwp)) for uwp in inside.split())
    assert not any(code in trade_codes(parse_uwp(uwp)) for uwp in outside.split())


def test_codes_of_climate_and_status():
    garden = parse_uwp("A766763-C")
    assert [climate_codes(garden, offset) for offset in (-1, 0, 1, 2)] == [["Ho", "Tr"], [], ["Co", "Tu"], ["Fr"]]
    assert [status_codes(garden, zone) for zone in ("amber", "red")] == [["Cy", "Ht", "Pz"], ["Cy", "Ht", "Fo"]]


def test_economy_and_culture():
    uwp = parse_uwp("A788899-C")
    assert t5_extensions.roll_economy(Loaded(10, 5, 10), uwp, 4, 3) == "D7E+5"
    assert t5_extensions.roll_economy(Loaded(2, 0), parse_uwp("E788399-7"), -3, 3) == "220+1"
    assert t5_extensions.roll_economy(Loaded(2), parse_uwp("X788000-0"), -3, 3) == "200-5"
    assert t5_extensions.roll_culture(Loaded(1, -5, 1), uwp, 4) == "9C1D"
    assert [t5_extensions.resource_units(ex) for ex in ("D7E+5", "200-5", "955+0", "9?5+1")] == [6370, -10, 225, None]


def test_codes_importance_units_and_nobility_match_the_marches():
    lines = real_sector("Spinward Marches.tab").read_text(encoding="utf-8").splitlines()
    rows = list(csv.DictReader((line for line in lines if line and not line.startswith("#")), delimiter="\t"))
    assert len(rows) == 439
    for row in rows:
        uwp, remarks = parse_uwp(row["UWP"]), row["Remarks"].split()
        ix = t5_extensions.importance(uwp, row["Bases"])
        assert set(trade_codes(uwp)) == CONDITIONS.keys() & remarks
        assert ix == int(row["{Ix}"].strip("{}"))
        assert t5_extensions.resource_units(row["(Ex)"].strip("()")) == int(row["RU"])
        if row["Allegiance"].startswith("Im") and row["Nobility"]:
            assert t5_extensions.nobility(remarks, ix) == row["Nobility"].rstrip("GH")
