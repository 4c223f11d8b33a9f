"""Imported rows and partly given systems."""

import pytest
from msgspec.structs import replace

from atlas.generate.system.generate_system import generate_system
from atlas.rules import rule_waivers as gave_way
from atlas.rules.rulesets import NAMES
from tests.generate.system.checks import as_json, check_blended, check_sensible, check_story, request, rolled, system
from tests.generate.system.oddities import odd_row
from tests.support import load_edition, real_sector

IMPORTED = {"imported": True}
CLIMATES = {"imported": True, "climate_remarks": True}


@pytest.mark.parametrize("name", ["Spinward Marches.tab", "Magyar.tab", "Deneb.tab"])
def test_what_always_holds_in_published_sectors(name):
    systems = load_edition(real_sector(name)).sectors[0].systems
    for data in map(as_json, systems):
        check_blended(data)
        check_story(data)
    assert sum(bool(each.exceptions) for each in systems) < 0.05 * len(systems)
    if name == "Magyar.tab":
        assert next(each for each in systems if each.hex == "0116").mainworld.orbit == 3


def test_odd_rows_give_sensible_systems_and_keep_their_values():
    for number in range(300):
        asked = request(**odd_row(number))
        given, grown = asked.given, generate_system(asked)
        (check_blended if asked.rules in ("blended", "t5") else check_sensible)(as_json(grown))
        assert all(old in ("?", new) for old, new in zip(given.uwp + given.pbg, grown.uwp + grown.pbg, strict=True))
        assert given.worlds in (None, grown.worlds)
        assert given.stellar in (None, grown.stellar)
        assert set(given.remarks or ()) <= set(grown.remarks)


def test_an_imported_row_comes_back_unaltered():
    row = {"uwp": "C8D5663-7", "pbg": "412", "worlds": 9, "remarks": ("Fl", "Ni", "O:0102"), "bases": "S", "ix": 4}
    row |= {"ex": "955+1", "cx": "4735", "nobility": "BH", "ru": 7, "zone": "red", "allegiance": "ImDd"}
    grown = system(stars="M2 V, D", options=IMPORTED, **row)
    assert {key: getattr(grown, key) for key in row} == row
    assert grown.rolled == ()
    assert "Tz" in grown.mainworld.remarks
    assert "O:0102" not in grown.mainworld.remarks


def test_unknown_digits_fit_the_rows_codes_and_are_marked():
    for grown in rolled(30, uwp="?5?????-?", pbg="?13", remarks=("Ag", "Ri"), options=IMPORTED):
        assert (grown.uwp[1], grown.remarks) == ("5", ("Ag", "Ri"))
        assert grown.uwp[2] in "68" and grown.uwp[3] in "45678" and grown.uwp[4] in "67"
    assert (
        " ".join(grown.rolled)
        == "port atmosphere hydrographics population government law tech multiplier worlds stars ex cx"
    )


def test_a_partial_uwp_is_rolled_within_reach_of_what_is_given():
    for uwp in (each.profile for each in rolled(30, uwp="A?8???E-C")):
        assert uwp.size >= 5
        assert uwp.population >= 4
        assert uwp.government >= 9


def test_missing_stars_are_rolled_to_suit_the_remarks():
    for remarks in (("Ho", "Sa"), ("Ag", "Tz")):
        assert not any(each.exceptions for each in rolled(15, uwp="C555555-5", remarks=remarks, options=IMPORTED))


@pytest.mark.parametrize(
    ("star", "remarks", "orbit", "exceptions"),
    [
        ("G2 V", "Ni", 3, ()),
        ("G2 V", "Ho Tr", 2, ()),
        ("G2 V", "Tu", 4, ()),
        ("G2 V", "Fr Lk", 5, ()),
        ("K2 V", "Ho Tz", 1, ()),
        ("M1 V", "Co Tz", 1, ()),
        ("M1 V", "Ho", 0, (gave_way.WRONG_CLIMATE,)),
        ("M1 V", "Sa", 0, (gave_way.INNER_SATELLITE,)),
        ("G2 V", "Tz", 3, (gave_way.LOCKED_FAR_OUT,)),
    ],
)
def test_given_remarks_decide_the_placement(star, remarks, orbit, exceptions):
    remarks = tuple(remarks.split())
    for grown in rolled(4, stars=star, uwp="C654333-7", remarks=remarks, options=CLIMATES):
        main = grown.mainworld
        assert (main.orbit, grown.exceptions) == (orbit, exceptions)
        assert (main.orbit_km is not None) == ("Sa" in remarks or "Lk" in remarks)
        assert main.tide_locked == ("Tz" in main.remarks or "Lk" in remarks)
        check_story(as_json(grown))


@pytest.mark.parametrize(
    ("given", "exception"),
    [
        ({"pbg": "123", "worlds": 3}, gave_way.TOO_FEW_WORLDS),
        ({"uwp": "C865555-5", "remarks": ("Sa",), "stars": "G2 V"}, gave_way.LARGE_SATELLITE),
        ({"uwp": "C065555-5"}, gave_way.BELT_WITH_AIR),
        ({"uwp": "DR00315-C"}, gave_way.OLD_SIZE),
        ({"pbg": "145", "stars": "M8 V"}, gave_way.CLOSED_ORBIT),
    ],
)
def test_the_rule_that_gives_way_is_named(given, exception):
    assert system(**given).exceptions == (exception,)


@pytest.mark.parametrize(("pbg", "host"), [("101", "gas_giant"), ("100", "planet")])
def test_surplus_worlds_become_satellites(pbg, host):
    grown = system(stars="M8 V", uwp="C000555-9", pbg=pbg, worlds=20)
    hosts = {body.kind for body in grown.stars[0].bodies if any(moon.counted for moon in body.satellites)}
    assert (hosts, grown.exceptions) == ({host}, ())


@pytest.mark.parametrize(
    ("given", "options"),
    [
        ({"uwp": "?563???-?"}, {"keep_unknown": True}),
        ({"uwp": "???????-?", "remarks": ("{Anomaly}",)}, {}),
    ],
)
def test_kept_unknowns_and_anomalies_stay_unsurveyed(given, options):
    grown = system(stars="G2 V, D", options=IMPORTED | options, **given)
    assert (grown.uwp, grown.pbg, grown.worlds, grown.bodies, grown.rolled) == (given["uwp"], "???", None, [], ())
    assert [star.spectral for star in grown.stars] == ["G2 V", "D"]


def test_typed_remarks_join_ours_unless_they_hold_a_trade_code():
    given = {"uwp": "C867655-7", "stars": "G2 V", "allegiance": "ImDd"}
    assert system(remarks=("Cp",), **given).remarks == ("Ga", "Ni", "Ag", "Ri", "Cp")
    assert system(remarks=("Cp",), **given).nobility == "BCF"
    assert system(remarks=("Ag",), **given).remarks == ("Ag",)


def test_a_hidden_base_adds_nothing_to_importance():
    plain, secret = system(bases="S"), system(bases="S", hidden_bases="N")
    assert secret == replace(plain, bases="SN", hidden_bases="N")


def test_a_reroll_is_another_system():
    assert len({system(reroll=number).variety for number in range(5)}) == 5


@pytest.mark.parametrize("rules", NAMES)
def test_typing_what_was_rolled_for_the_port_changes_nothing(rules):
    for plain in rolled(10, rules):
        if plain.population or plain.uwp[0] in "DEX":  # a good port that is typed asks for people
            assert system(rules, "seed 0", plain.hex, uwp=plain.uwp[0] + "??????-?") == plain


def test_editing_the_port_leaves_the_rest_of_the_world_and_the_stars():
    for plain, edited in zip(rolled(20), rolled(20, uwp="E??????-?"), strict=True):
        assert (edited.uwp[1:7], edited.pbg, edited.stellar) == (plain.uwp[1:7], plain.pbg, plain.stellar)
        assert [body.diameter_km for body in edited.bodies] == [body.diameter_km for body in plain.bodies]


def test_codes_that_follow_from_rolled_digits_are_shown_and_leave_the_row_alone():
    # Ga follows from the given digits, so the row's author chose to leave it out. Ri depends on the population.
    for grown in rolled(30, uwp="?766???-?", remarks=("An",), options=IMPORTED):
        assert grown.remarks == ("An",)
        assert "Ga" not in grown.row().remarks
        assert ("Ri" in grown.row().remarks) == (grown.uwp[4] in "678")
