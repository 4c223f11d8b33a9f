"""Each table at both ends of every row. The rows are written as `lowest highest value`, apart from the code's."""

from importlib import import_module
from pkgutil import walk_packages

import pytest

import atlas.generate
import atlas.rules
from atlas.dice import Table
from atlas.rules import mainworld_rules
from atlas.rules.astronomy import gas_giants, motion, orbits, stars
from atlas.rules.planets import geography, habitats, world_types
from atlas.rules.roll_uwp import core_books, t5
from atlas.rules.rulesets import fuzion, mneme, mongoose, percentile, physical
from tests.rules.loaded import Loaded, world


def each_of(first, values):
    return ", ".join(f"{total} {total} {value}" for total, value in enumerate(values.split(), start=first))


def densities(least):
    return each_of(3, " ".join(f"{(least + 2 * step) / 100:g}" for step in range(16)))


def shown(row):
    return f"{row:g}" if isinstance(row, float) else str(row[0] if isinstance(row, tuple) else row)


ROWS = [
    (core_books.STARPORT, "2 2 X, 3 4 E, 5 6 D, 7 8 C, 9 10 B, 11 12 A"),
    (core_books.GAS_GIANTS, "2 4 1, 5 6 2, 7 8 3, 9 11 4, 12 12 5"),
    (core_books.BELTS, "2 6 1, 7 11 2, 12 12 3"),
    (core_books.LETTER, "2 6 M, 7 8 K, 9 10 G, 11 12 F"),
    (core_books.RARE_STAR, "1 1 A V, 2 2 K III, 3 3 M III, 4 4 K VI, 5 5 M VI, 6 6 D"),
    (mongoose.CLIMATE, "2 2 frozen, 3 4 cold, 5 9 temperate, 10 11 hot, 12 12 boiling"),
    (t5.STARPORT, "2 4 A, 5 6 B, 7 8 C, 9 9 D, 10 11 E, 12 12 X"),
    (
        t5.INNER_TYPES,
        "1 1 inferno, 2 2 inner world, 3 3 big world, 4 4 storm world, 5 5 rad world, 6 6 hospitable",
    ),
    (t5.OUTER_TYPES, "1 1 worldlet, 2 2 iceworld, 3 3 big world, 4 4 iceworld, 5 5 rad world, 6 6 iceworld"),
    (
        t5.OUTER_MOON_TYPES,
        "1 1 worldlet, 2 2 iceworld, 3 3 big world, 4 4 storm world, 5 5 rad world, 6 6 iceworld",
    ),
    (mainworld_rules.GAS_GIANTS, "2 5 0, 6 7 1, 8 9 2, 10 11 3, 12 12 4"),
    (stars.LETTER, "-5 -4 A, -3 -2 F, -1 0 G, 1 2 K, 3 5 M"),
    (stars.SIZE["A"], "-5 -5 Ia, -4 -4 Ib, -3 -3 II, -2 -2 III, -1 -1 IV, 0 4 V, 5 5 D"),
    *((stars.SIZE[letter], "-5 -5 II, -4 -4 III, -3 -3 IV, -2 3 V, 4 4 VI, 5 5 D") for letter in "FGK"),
    (stars.SIZE["M"], "-5 -3 II, -2 -2 III, -1 3 V, 4 4 VI, 5 5 D"),
    (orbits.MAINWORLD_OFFSET, "-5 -3 -1, -2 2 0, 3 5 1"),
    (orbits.WORLD_ORBIT, each_of(2, "10 8 6 4 2 0 1 3 5 7 9")),
    (orbits.LAST_WORLD_ORBIT, each_of(2, "17 16 15 14 13 12 11 10 9 8 7")),
    (gas_giants.SIZE, each_of(2, "M N P Q R S T U V W X")),
    (motion.MOON_IS_CLOSE, "2 7 close, 8 12 far"),
    (motion.TILT, "2 5 very little, 6 8 slight, 9 10 Earth-like, 11 11 high, 12 12 extreme"),
    (world_types.MAKEUP, "1 1 solid core, 2 4 molten core, 5 6 rock"),
    (world_types.DENSITY["solid core"], densities(114)),
    (world_types.DENSITY["molten core"], densities(82)),
    (world_types.DENSITY["rock"], densities(50)),
    (world_types.DENSITY["ice"], densities(18)),
    (
        world_types.DENSITY["gas"],
        each_of(3, "0.1 0.11 0.12 0.13 0.14 0.16 0.18 0.2 0.22 0.23 0.24 0.26 0.27 0.28 0.29 0.3"),
    ),
    (fuzion.TYPE["inner"], "3 6 empty, 7 10 greenhouse, 11 14 rock ball, 15 18 belt"),
    (
        fuzion.TYPE["bio"],
        "3 3 empty, 4 4 rock ball, 5 6 belt, 7 8 pre-garden, 9 11 garden, 12 13 post-garden, 14 15 desert, "
        "16 16 rock ball, 17 18 gas giant",
    ),
    (
        fuzion.TYPE["outer"],
        "3 3 empty, 4 5 rock ball, 6 7 belt, 8 11 gas giant, 12 13 desert, 14 14 glacier, 15 16 ice ball, "
        "17 18 failed core",
    ),
    (fuzion.GIANT_DIAMETER, each_of(3, " ".join(str(25_600 * pips) for pips in range(3, 19)))),
    (fuzion.PLANET_DIAMETER, each_of(3, " ".join(str(1_280 * pips) for pips in range(3, 19)))),
    (fuzion.BALL_DIAMETER, each_of(3, " ".join(str(128 * pips) for pips in range(3, 19)))),
    (mneme.TYPE, "2 2 habitat, 3 5 dwarf, 6 12 terrestrial"),
    (mneme.SURVEY, "2 8 belt, 9 12 habitat"),
    (physical.GAS, each_of(2, "-5 -4 -3 -2 -1 0 1 2 3 4 5")),
    (physical.WATER, each_of(2, "-5 -4 -3 -2 -1 0 1 2 3 4 5")),
    (
        percentile.SIZE,
        "1 4 ring of debris, 5 15 belt, 16 20 very small, 21 45 small, 46 60 medium, 61 70 Earth standard, "
        "71 85 large, 86 90 small gas giant, 91 95 medium gas giant, 96 100 large gas giant",
    ),
    (
        geography.GEOGRAPHY,
        "1 10 all land, 11 20 landlocked seas, 21 30 supercontinent, 31 40 large continents, 41 50 small continents, "
        "51 60 continent and archipelagos, 61 70 many small continents, 71 80 islands, 81 90 world ocean, "
        "91 100 unbroken ocean",
    ),
    (mneme.VOLUME, each_of(2, "1 3 10 30 100 300 1000 3000 10000 30000 100000")),
    (mneme.MASS, each_of(2, "0.1 0.2 0.3 0.5 0.7 1 1.5 2 3 5 7")),
    (mneme.GRAVITY["dwarf"], each_of(2, "0.001 0.02 0.04 0.06 0.08 0.1 0.12 0.14 0.16 0.18 0.2")),
    (mneme.GRAVITY["terrestrial"], each_of(2, "3 2 1.5 1.3 1.2 0.3 0.4 0.5 0.7 0.9 1")),
    (habitats.DWARF_KIND, "2 7 carbonaceous, 8 10 silicaceous, 11 11 metallic, 12 12 other"),
    (
        percentile.GRAVITY,
        "1 9 minimal, 10 16 extremely light, 17 23 very light, 24 34 light, 35 45 medium, 46 76 standard, "
        "77 84 strong, 85 90 heavy, 91 95 very heavy, 96 98 extremely heavy, 99 100 massive",
    ),
]
ROWS_BY_FIELD = [
    (gas_giants.SIZE, lambda letter: str(gas_giants.SIZES[letter]), each_of(2, "30 40 50 60 70 80 90 125 180 220 250")),
    (habitats.DWARF_KIND, lambda row: str(row.position), "2 7 1, 8 10 0, 11 11 -1, 12 12 0"),
    (
        percentile.AIR,
        lambda row: row.density.replace(",", ""),
        "1 10 vacuum, 11 20 very thin escaping, 21 24 vacuum or thin, 25 44 thin, 45 74 standard, 75 84 dense, "
        "85 90 exotic, 91 95 exotic dense, 96 100 exotic",
    ),
    (
        percentile.SIZE,
        lambda row: f"{row.diameter_km} {row.mass:g}",
        "1 4 1 7e-05, 5 15 200 0.01, 16 20 799 0.06, 21 25 2399 0.1, 26 30 3999 0.3, 31 40 5599 0.4, 41 45 7199 0.5, "
        "46 49 8799 0.6, 50 55 10399 0.8, 56 60 11999 0.9, 61 70 12756 1, 71 75 13599 1.1, 76 80 15199 1.2, "
        "81 85 16799 1.3, 86 90 48899 16, 91 95 120199 95, 96 100 152899 318",
    ),
    (
        percentile.GRAVITY,
        lambda row: f"{row[1]:+.0%}",
        "1 9 -40%, 10 16 -30%, 17 23 -20%, 24 34 -10%, 35 45 -5%, 46 76 +0%, 77 84 +5%, 85 90 +10%, 91 95 +20%, "
        "96 98 +30%, 99 100 +40%",
    ),
    (
        percentile.AIR,
        lambda row: f"{row.digit:X} {row.climate[:4]}",
        "1 4 0 iceb, 5 10 1 iceb, 11 14 2 iceb, 15 20 3 iceb, 21 24 1 iceb, 25 30 4 cool, 31 34 5 cool, 35 40 B cool, "
        "41 44 A cool, 45 50 6 cool, 51 54 A temp, 55 60 6 temp, 61 65 7 temp, 66 70 7 gree, 71 74 B gree, "
        "75 80 8 hell, 81 84 9 hell, 85 90 A arct, 91 95 A arct, 96 100 C arct",
    ),
    (
        motion.PATH,
        lambda row: f"{row.stability} {row.shape}",
        "1 20 very stable circular, 21 40 very stable elliptical, 41 55 very stable very elliptical, "
        "56 65 slightly erratic circular, 66 74 slightly erratic elliptical, 75 80 slightly erratic very elliptical, "
        "81 86 very erratic circular, 87 90 very erratic elliptical, 91 94 very erratic very elliptical, "
        "95 98 extremely erratic retrograde, 99 100 extremely erratic retrograde elliptical",
    ),
    (
        geography.GEOGRAPHY,
        lambda row: f"{row.hydrographics:X}",
        "1 10 0, 11 20 1, 21 30 5, 31 40 6, 41 50 8, 51 60 7, 61 70 8, 71 80 9, 81 90 A, 91 100 A",
    ),
]
TABLES = [*((table, shown, rows) for table, rows in ROWS), *ROWS_BY_FIELD]


@pytest.mark.parametrize(("table", "show", "rows"), TABLES, ids=[table.rule for table, _, _ in TABLES])
def test_both_ends_of_every_row(table, show, rows):
    covered = []
    for row in rows.split(", "):
        lowest, highest, value = row.split(" ", 2)
        covered += range(int(lowest), int(highest) + 1)
        assert [show(Loaded(int(total)).look_up(table)) for total in (lowest, highest)] == [value, value]
    assert covered == list(table.throw.totals)


def test_no_table_is_left_out():
    names = [
        module.name
        for package in (atlas.rules, atlas.generate)
        for module in walk_packages(package.__path__, f"{package.__name__}.")
    ]
    values = [value for name in names for value in vars(import_module(name)).values()]
    values += [each for value in values if isinstance(value, dict) for each in value.values()]
    assert {value for value in values if isinstance(value, Table)} == {table for table, _, _ in TABLES}


def test_a_modified_roll_stays_on_the_table():
    assert Loaded(1).look_up(percentile.SIZE, -10).name == "ring of debris"
    assert Loaded(100).look_up(percentile.SIZE, 10).name == "large gas giant"
    assert Loaded(-4).look_up(orbits.MAINWORLD_OFFSET, -2) == -2
    assert Loaded(4).look_up(orbits.MAINWORLD_OFFSET, 2) == 2
    assert Loaded(5).look_up(stars.LETTER, 1) == "BD"
    assert [Loaded(5).look_up(stars.SIZE[letter], 1) for letter in "AFGKM"] == ["V", "VI", "VI", "VI", "VI"]


@pytest.mark.parametrize(("orbit", "modifier"), [(2, -10), (3, 5), (5, 5), (6, 10)])
def test_percentile_size_depends_on_the_orbit(orbit, modifier):
    assert percentile.size_modifier(world(orbit=orbit)) == modifier


@pytest.mark.parametrize(
    ("total", "lowest", "highest", "degrees"),
    [(2, 1, 6, (0, 5)), (6, 3, 18, (6, 21)), (9, 3, 18, (22, 37)), (11, 3, 18, (38, 53)), (12, 1, 41, (50, 90))],
)
def test_tilt_in_degrees(total, lowest, highest, degrees):
    planets = world(), world()
    for planet, pips in zip(planets, (lowest, highest), strict=True):
        motion.roll_tilt(Loaded(total, pips), planet)
    assert tuple(planet.tilt_degrees for planet in planets) == degrees


@pytest.mark.parametrize(
    ("au", "total", "days"),
    [
        (0.3, 1, 51), (0.34, 10, 60), (0.36, 12, 87), (0.5, 2, 102), (0.6, 30, 160), (0.7, 40, 200), (0.8, 50, 250),
        (1.4, 100, 400), (1.6, 1, 501), (3.9, 100, 1000), (4.1, 12, 11 * 365.25), (6, 12, 19 * 365.25),
        (20, 6, 60.5 * 365.25), (21, 12, 85 * 365.25), (40, 12, 161 * 365.25), (0.25, 1, 365.25 / 8), (100, 1, 365_250),
    ],
)  # fmt: skip
def test_percentile_year(au, total, days):
    assert percentile.Percentile().roll_year_days(Loaded(total), world(au=au)) == pytest.approx(days)


@pytest.mark.parametrize(
    ("au", "count", "sides", "days"),
    [(0.3, 1, 10, 50), (0.4, 1, 12, 75), (0.5, 2, 10, 100), (0.6, 3, 10, 130), (0.7, 4, 10, 160), (0.8, 5, 10, 200),
     (1, 1, 100, 300), (2, 1, 100, 500), (3, 1, 100, 900)],
)  # fmt: skip
def test_each_row_of_the_percentile_year_at_both_ends(au, count, sides, days):
    ends = count, count * sides
    years = [percentile.Percentile().roll_year_days(Loaded(total), world(au=au)) for total in ends]
    assert years == [days + total for total in ends]
    assert percentile.YEARS[au][1].name == f"{count}d{sides}"


@pytest.mark.parametrize(
    ("gravity", "totals", "hours"),
    [(2, (1, 1), 2), (2, (8, 20), 28), (2.1, (1,), 1), (9.9, (20,), 20), (10, (1,), 1), (10, (12,), 12)],
)
def test_percentile_day(gravity, totals, hours):
    assert motion.roll_day_hours(Loaded(*totals), gravity, shortest=1) == hours


@pytest.mark.parametrize(
    ("diameters_km", "totals", "moons"),
    [((799, 7199), (1, 4), (0, 2)), ((8799, 12_756), (1, 6), (1, 6)), ((13_599, 16_799), (1, 12), (1, 12)),
     ((48_899,), (1, 20), (1, 20)), ((120_199,), (5, 50), (5, 50)), ((152_899,), (1, 100), (1, 100))],
)  # fmt: skip
def test_percentile_moons(diameters_km, totals, moons):
    for diameter_km in diameters_km:
        for d12, wanted in ((1, (0, 0)), (6, (0, 0)), (7, moons), (12, moons)):
            assert tuple(motion.roll_moons(Loaded(d12, total), diameter_km) for total in totals) == wanted


def test_there_are_fifty_resources_and_seven_are_short_lived():
    assert (len(set(geography.ELEMENTS)), len(geography.LASTING_ELEMENTS)) == (50, 43)


@pytest.mark.parametrize(
    ("volume_mvt", "people"),
    [
        (1, "10K 14K 20K 33K"), (3, "30K 42K 60K 99K"), (10, "100K 140K 200K 333K"), (30, "300K 420K 600K 999K"),
        (100, "1M 1.4M 2M 3M"), (300, "3M 4.2M 6M 9M"), (1000, "10M 14M 20M 33M"), (3000, "30M 42M 60M 99M"),
        (10_000, "100M 140M 200M 333M"), (30_000, "300M 420M 600M 999M"), (100_000, "1B 1.4B 2B 3B"),
    ],
)  # fmt: skip
def test_habitat_capacity_by_tech_level(volume_mvt, people):
    wanted = [round(float(each[:-1]) * 1000 ** ("KMB".index(each[-1]) + 1)) for each in people.split()]
    assert [habitats.capacity(volume_mvt, tech) for tech in (7, 8, 9, 10, 15)] == [*wanted, wanted[-1]]


@pytest.mark.parametrize(("kind", "mass"), [("dwarf", 0.01), ("terrestrial", 1)])
def test_habitability_follows_gravity(kind, mass):
    gravities = [Loaded(total).look_up(mneme.GRAVITY[kind]) for total in range(2, 13)]
    values = [habitats.habitability(world(mass=mass, gravity=gravity)) for gravity in gravities]
    assert values == [-2.5, -2, -1.5, -1, -0.5, -0.5, -0.5, -0.5, 0, 0, 0]


@pytest.mark.parametrize(("letter", "advantage"), [("F", 4), ("G", 3), ("K", 2), ("M", 2)])
def test_a_mneme_mainworld_has_advantage_from_its_star(letter, advantage):
    assert mneme.mainworld_throw(letter).advantage == advantage


@pytest.mark.parametrize(
    ("name", "airs", "seas", "albedo"),
    [("rock ball", "0", "0", 0.12), ("ice ball", "0", "0", 0.6), ("greenhouse", "BC", "0", 0.75),
     ("pre-garden", "A", "3456789", None), ("garden", "568", "456789", None), ("post-garden", "2347", "123", None),
     ("desert", "123", "0", 0.25), ("glacier", "123A", "3456789A", 0.55), ("failed core", "A", "012345", 0.35)],
)  # fmt: skip
def test_each_fuzion_type_has_its_digits_and_albedo(name, airs, seas, albedo):
    planets = [world(world_type=name) for _ in range(80)]
    dice = Loaded()
    for planet in planets:
        fuzion.Fuzion().shape(dice, planet)
    assert {f"{planet.atmosphere:X}" for planet in planets} == set(airs)
    assert {f"{planet.hydrographics:X}" for planet in planets} == set(seas)
    assert {planet.albedo for planet in planets} == {albedo}
