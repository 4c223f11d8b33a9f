"""Stars and bodies that the referee types, hidden ones among them."""

import pytest
from msgspec.structs import replace

from atlas.diagnostics import AtlasError, SourceLocation
from atlas.dice import Dice
from atlas.generate.system.generate_system import generate_system
from atlas.model.inputs.given import GivenBody, GivenStar, Naming
from atlas.rules.rulesets import NAMES
from tests.generate.system.checks import as_json, check_blended, check_sensible, rolled, system
from tests.generate.system.oddities import odd_body, odd_edit

HERE = SourceLocation("sector.toml", 12)
WAIR = {"name": "Wair", "hex": "0116", "uwp": "C89A98C-C", "pbg": "701", "worlds": 11}
WAIR_BODIES = [
    ("Braw", 0, "Braw-1", "Y400356-7", "Mi Tz"),
    ("Braw", 1, "Nevis", "Y8C7000-0", "Tz"),
    ("Braw", 2, "Gale", "FAB9679-8", "Mi Ho"),
    ("Braw", 3, "Dour", "YB20000-0", ""),
    ("Braw", 4, "Wair", "C89A98C-C", "Hi In Wa Pz Co"),
    ("Braw", 5, "Bidean", None, ""),
    ("Merrit", 0, "Trune", "YDB4000-0", "Tz"),
    ("Merrit", 1, "Opan", "YC10000-0", "Co Tz"),
    ("Merrit", 2, "Tey", "Y8B5000-0", "Fr"),
    ("Merrit", 3, "Min", "F3108BC-7", ""),
    ("Merrit", 4, "Hirta", "Y300433-7", "Mi"),
]


def named(grown, name):
    return next(body for body in grown.bodies if body.name == name)


def without_names(grown):
    def blank(body):
        return replace(body, name="", satellites=tuple(map(blank, body.satellites)))

    stars = tuple(replace(star, name="", bodies=tuple(map(blank, star.bodies))) for star in grown.stars)
    return replace(grown, name="", allegiance="", stars=stars)


def without_secrets(grown):
    def known(bodies):
        return tuple(replace(body, satellites=known(body.satellites)) for body in bodies if not body.hidden)

    return tuple(replace(star, bodies=known(star.bodies)) for star in grown.stars)


@pytest.mark.parametrize("rules", NAMES)
def test_the_whole_of_wair_comes_back_exactly(rules):
    stars = (GivenStar(spectral="G2 V", name="Braw"), GivenStar(spectral="M6 V", name="Merrit", orbit=8))
    bodies = tuple(
        GivenBody(star=star, orbit=orbit, name=name, uwp=uwp, remarks=tuple(remarks.split()), size=None if uwp else 50)
        for star, orbit, name, uwp, remarks in WAIR_BODIES
    )
    grown = system(rules, stars=stars, stellar="G2 V M6 V", bodies=bodies, **WAIR)
    found = [
        (star.name, body.orbit, body.name, body.uwp, " ".join(body.remarks))
        for star in grown.stars
        for body in star.bodies
    ]
    assert (found, grown.exceptions, grown.mainworld.name) == (WAIR_BODIES, (), "Wair")
    assert sum(body.counted for body in grown.bodies) == 11
    assert (grown.stars[1].role, grown.stars[0].forbidden_orbits) == ("near", (6, 7, 8, 9))
    assert named(grown, "Bidean").world_type == "small gas giant"


def test_with_wair_in_orbit_4_its_second_star_keeps_out_of_2_to_6():
    orbits = set()
    for seed in range(60):
        grown = system("t5", str(seed), stars="G2 V, M6 V", remarks=("Hi", "In", "Wa", "Pz", "Co"), **WAIR)
        assert (grown.mainworld.orbit, grown.mainworld.orbit_km, grown.exceptions) == (4, None, ())
        orbits.add(grown.stars[1].orbit)
    assert orbits.isdisjoint(range(2, 7))
    assert {None, 1, 7} <= orbits


def test_derived_values_follow_an_edit():
    def mainworld(**values):
        body = GivenBody(mainworld=True, **{"au": 1, "size": 7.846} | values)
        return system(stars="G2 V", uwp="A867955-C", bodies=(body,)).mainworld

    plain = mainworld()
    assert (plain.au, plain.orbit, plain.diameter_km, plain.year_days) == (1, 3, 12_627, 365.25)
    assert mainworld(density=1.2).gravity == pytest.approx(1.2 * 12_627 / 12_756.3, rel=0.001)
    assert mainworld(greenhouse=0.08).temperature_k == pytest.approx(1.08 * plain.temperature_k, rel=0.001)
    far = mainworld(au=None, effective_luminosity=1.02 / 4)
    assert (far.au, far.orbit, far.seas, "Tu" in far.remarks) == (2, 4, "ice", True)


@pytest.mark.parametrize("rules", NAMES)
def test_a_typed_type_is_rolled_to_fit(rules):
    for grown in rolled(8, rules, bodies=(GivenBody(mainworld=True, world_type="garden"),)):
        assert grown.uwp[2] in "568" and grown.uwp[3] in "456789"
        assert grown.mainworld.world_type == "garden"


def test_typed_moons_orbit_the_planet_that_they_name():
    bodies = (
        GivenBody(name="Jove", kind="gas_giant", orbit=3),
        GivenBody(mainworld=True, moon_of="Jove"),
        GivenBody(name="Io", moon_of="jove", uwp="Y200000-0"),
    )
    grown = system(stars="G2 V", uwp="C555555-5", bodies=bodies)
    assert {"Test", "Io"} <= {moon.name for moon in named(grown, "Jove").satellites}
    check_blended(as_json(grown))


def test_a_typed_body_is_added_unless_the_count_is_given():
    plain, extra = system(stars="G2 V", uwp="C867555-5"), (GivenBody(name="New", kind="belt"),)
    assert system(stars="G2 V", uwp="C867555-5", bodies=extra).counts.belts == plain.counts.belts + 1
    held = system(stars="G2 V", pbg="110", worlds=5, bodies=extra)
    assert ([body.name for body in held.bodies if body.kind == "belt"], held.exceptions) == (["New"], ())


@pytest.mark.parametrize("rules", NAMES)
def test_renaming_changes_only_names(rules):
    for plain in rolled(12, rules):
        other = next(body for star in plain.stars for body in star.bodies if not body.mainworld)
        star = 1 + next(at for at, star in enumerate(plain.stars) if other in star.bodies)
        renamed = system(
            rules,
            "seed 0",
            plain.hex,
            name="Other",
            allegiance="Zh",
            stars=(GivenStar(name="Sol"),),
            bodies=(GivenBody(name="New", star=star, orbit=other.orbit),),
            options={"naming": Naming("nordic")},
        )
        assert without_names(renamed) == without_names(plain)
        assert named(renamed, "New").au == other.au


def test_a_hidden_body_disturbs_nothing():
    grown = 0
    for number, plain in enumerate(rolled(80, worlds=9)):
        secret = odd_body(Dice("secret", str(number), ""), 5, name="Secret", hidden=True)
        try:
            both = system("blended", "seed 0", plain.hex, worlds=9, bodies=(secret,))
        except AtlasError:
            continue
        grown += 1
        assert without_secrets(both) == plain.stars
        assert replace(both.row(), worlds=9, pbg=plain.pbg) == plain.row()
        assert both.worlds == 9 + named(both, "Secret").counted
    assert grown > 40


def test_a_hidden_table_with_only_an_orbit_hides_what_is_there():
    given = {"stars": "G2 V", "uwp": "C867555-5", "pbg": "101"}
    plain = system(**given)
    giant = next(body for body in plain.bodies if body.kind == "gas_giant")
    grown = system(**given, bodies=(GivenBody(orbit=giant.orbit, hidden=True),))
    assert [body.name for body in grown.bodies if body.hidden] == [each.name for each in (giant, *giant.satellites)]
    assert grown.row() == plain.row()


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"orbit": 20}, "orbit cannot be 20"),
        ({"au": float("nan")}, "au cannot be nan"),
        ({"au": 0.001}, "inside its star"),
        ({"au": 1, "effective_luminosity": 4}, "0.505 AU from this star"),
        ({"star": 2}, "orbits star 2, but this system has 1"),
        ({"star": "Sol"}, 'no star that is named "Sol"'),
        ({"world_type": "gardn"}, "Did you mean garden"),
        ({"kind": "gas_giant", "uwp": "Y500000-0"}, "a gas giant has no UWP"),
        ({"size": 4, "uwp": "Y500000-0"}, "does not round to the size digit"),
        ({"moon_of": "Nowhere"}, "no body in this system is typed"),
        ({"moon_of": "Test", "size": 9}, "no smaller than the planet"),
        ({"orbit": 3, "hidden": True}, "holds the mainworld"),
        ({"mainworld": True, "hidden": True}, "cannot be hidden"),
        ({"mainworld": True, "uwp": "A867555-5"}, "is not the system's"),
        ({"mainworld": True, "au": 3}, r"outside it\n.*G2 V it is 0.825 to 1.43 AU"),
    ],
)
def test_an_impossible_body_is_refused_at_its_line(values, message):
    with pytest.raises(AtlasError, match=message) as error:
        system("physical", stars="G2 V", uwp="C867555-5", bodies=(GivenBody(place=HERE, **values),))
    assert [(problem.place, bool(problem.remedy)) for problem in error.value.problems] == [(HERE, True)]


def test_two_bodies_cannot_be_typed_into_one_orbit():
    with pytest.raises(AtlasError, match="Second is in orbit 4, which First already has"):
        system(stars="G2 V", bodies=(GivenBody(name="First", orbit=4), GivenBody(name="Second", au=1.6)))


def test_odd_edits_give_a_sensible_system_or_a_clean_refusal():
    grown = 0
    for asked in map(odd_edit, range(400)):
        try:
            data = as_json(generate_system(asked))
        except AtlasError:
            continue
        grown += 1
        (check_blended if asked.rules in ("blended", "t5") else check_sensible)(data)
    assert grown > 200
