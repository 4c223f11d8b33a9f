"""Systems that are wholly rolled. Set ATLAS_SYSTEMS=20000 to check that many under the blended rules."""

import os
from collections import Counter
from functools import cache
from hashlib import sha256
from itertools import product

import msgspec
import pytest

from atlas.diagnostics import AtlasError
from atlas.generate.system.generate_system import generate_with_rolls
from atlas.rules.rulesets import NAMES
from tests.generate.system.checks import as_json, check_blended, check_sensible, check_story, request, rolled, system

TWO_DICE = [first + second for first, second in product(range(1, 7), repeat=2)]


@cache
def sample(rules):
    return list(rolled(700 if rules == "t5" else 250, rules))


def facts(body):
    return {fact.key: fact.value for fact in body.facts}


def share(things, test):
    return sum(map(test, things)) / len(things)


def test_what_always_holds():
    for grown in rolled(int(os.environ.get("ATLAS_SYSTEMS", 1000))):
        data = as_json(grown)
        check_blended(data)
        check_story(data)
        assert not grown.exceptions


@pytest.mark.parametrize(("seed", "hex", "stars"), [("p/3", "0118", 5), ("31889", "0101", 5), ("36036", "0101", 3)])
def test_a_rolled_star_that_has_no_place_is_dropped(seed, hex, stars):
    grown = system(seed=seed, hex=hex)
    assert (len(grown.stars), grown.exceptions) == (stars, ())
    check_blended(as_json(grown))


@pytest.mark.parametrize("star", ["O5 Ia", "B0 V"])
def test_no_mainworld_of_a_hot_star_is_scorched(star):
    for grown in rolled(40, stars=star, uwp="A85A977-C"):
        assert grown.mainworld.orbit >= grown.stars[0].habitable_orbit - 1
        assert grown.mainworld.seas != "exotic"


@pytest.mark.parametrize("rules", NAMES[1:])
def test_every_rule_set_gives_whole_systems(rules):
    for grown in sample(rules):
        (check_blended if rules in ("t5", "mongoose", "cepheus", "classic") else check_sensible)(as_json(grown))
        assert (grown.rules, grown.exceptions, grown.rolled) == (rules, (), ())


GOLDEN = {
    "mongoose": ("X7A0320-8", "404", "F5 V", "1f47bbb59634"),
    "cepheus": ("X7A1100-7", "420", "F5 V", "ff98d45c1695"),
    "classic": ("A7A4320-9", "404", "F5 V", "e9d5144afab7"),
    "blended": ("B57647A-8", "400", "F0 V", "366006475d51"),
    "t5": ("B57647A-8", "400", "F0 V", "6d19f4e0a811"),
    "physical": ("BADA47A-B", "400", "F0 V", "d84da657f6b7"),
    "mneme": ("BFDA47A-B", "400", "F0 V", "f810894adbfd"),
    "percentile": ("B77947A-9", "424", "F0 V", "8c707009c714"),
    "fuzion": ("B65847A-8", "414", "F0 V", "0b61e4e7f6d0"),
}


@pytest.mark.parametrize("rules", NAMES)
def test_a_seed_always_gives_the_same_systems(rules):
    """A change here changes every referee's unfrozen sector."""
    systems = list(rolled(20, rules))
    digest = sha256(msgspec.json.encode(systems)).hexdigest()[:12]
    assert (systems[0].uwp, systems[0].pbg, systems[0].stellar, digest) == GOLDEN[rules]


def test_t5_comes_at_the_odds_of_its_dice():
    systems = sample("t5")
    for test, odds in [
        (lambda each: each.uwp[0] == "A", share(TWO_DICE, lambda total: total <= 4)),
        (lambda each: each.uwp[0] == "C", share(TWO_DICE, lambda total: total in (7, 8))),
        (lambda each: each.profile.size == 7, share(TWO_DICE, lambda total: total == 9)),
        (lambda each: each.profile.population <= 3, share(TWO_DICE, lambda total: total <= 5)),
        (lambda each: each.counts.belts == 0, 3 / 6),
        (lambda each: each.counts.gas_giants == 0, share(TWO_DICE, lambda total: total // 2 <= 2)),
        (lambda each: each.stellar[0] == "G", 11 / 36 * 35 / 36),
        (lambda each: len(each.stars) == 1, (30 / 36) ** 4),
    ]:
        assert share(systems, test) == pytest.approx(odds, abs=0.05)
    assert {each.worlds - 1 - sum(each.counts[1:]) for each in systems} == set(range(2, 13))


def test_t5_worlds_are_big_enough_for_their_air_and_primaries_are_no_lighter_than_m3():
    least = {0: 0, 1: 3, 2: 4, 3: 4, 10: 3, 11: 3, 12: 3}
    for grown in sample("t5"):
        assert grown.stars[0].mass >= 0.36
        for body in grown.bodies:
            assert not body.uwp or int(body.uwp[1], 36) >= least.get(int(body.uwp[2], 36), 5)


def test_planet_or_satellite():
    seen = Counter()
    for grown in sample("t5"):
        main, size = grown.mainworld, grown.profile.size
        is_moon = main.orbit_km is not None
        assert is_moon == bool({"Sa", "Lk"} & set(grown.remarks))
        if main.orbit <= 1 or not 1 <= size <= 7:
            assert not is_moon
        elif size <= 2:
            assert is_moon
        elif size == 5:
            seen[is_moon] += 1
    assert seen[True] / seen.total() == pytest.approx(share(TWO_DICE, lambda total: total + 5 <= 9), abs=0.08)


def test_large_gas_giants_lie_past_the_snow_line():
    giants = [
        body.au > star.snow_line_au
        for grown in sample("t5")
        for star in grown.stars
        for body in star.bodies
        if body.world_type == "large gas giant"
    ]
    assert len(giants) > 100
    assert all(giants)


def test_physical_mainworlds_follow_the_article():
    for grown in sample("physical"):
        main, star = grown.mainworld, grown.stars[0]
        assert 0.5 <= star.luminosity / main.au**2 <= 1.5
        if main.kind == "planet":
            assert main.gravity == pytest.approx(main.diameter_km / 1609.344 / 8, rel=0.001)
            assert main.pressure == pytest.approx(facts(main)["atmosphere_value"] ** 2 / 49, rel=0.001)
            assert grown.uwp[2] in "0123456789D"


def test_mneme_types_come_at_the_odds_of_advantage():
    kinds = [facts(each.mainworld)["mneme_type"] for each in rolled(400, "mneme", stars="K2 V", worlds=2)]
    best_two = [sum(sorted(dice)[2:]) for dice in product(range(1, 7), repeat=4)]
    assert kinds.count("dwarf") / 400 == pytest.approx(share(best_two, lambda total: 3 <= total <= 5), abs=0.025)


def test_mneme_mass_and_gravity_fix_the_rest():
    for main in (each.mainworld for each in sample("mneme") if each.mainworld.kind == "planet"):
        assert main.diameter_km / 12756.3 == pytest.approx((main.mass / main.gravity) ** 0.5, rel=0.001)
        assert 0.15 <= main.density <= 2.5


def test_around_a_hot_star_mneme_has_an_empty_belt_or_a_small_habitat():
    systems = list(rolled(40, "mneme", stars="A2 V"))
    assert {(each.mainworld.kind, each.population > 0) for each in systems} == {("belt", False), ("habitat", True)}
    for grown in (each for each in systems if each.population):
        assert grown.profile.tech >= 9
        assert grown.population <= facts(grown.mainworld)["habitat_capacity"] <= 99_000


def test_percentile_gravity_is_mass_and_every_solid_body_has_fifty_resources():
    for body in (body for grown in sample("percentile") for body in grown.bodies if "size_class" in facts(body)):
        assert 0.599 < body.gravity / body.mass < 1.401
        assert len(body.resources) == (0 if body.kind == "gas_giant" else 50)


def test_fuzion_outer_orbits_come_at_the_odds_of_3d6():
    bodies = [
        body for grown in sample("fuzion") for body in grown.stars[0].bodies if body.au > grown.stars[0].snow_line_au
    ]
    giants = [body for body in bodies if body.kind == "gas_giant"]
    assert len(giants) / len(bodies) == pytest.approx((21 + 25 + 27 + 27) / 215, abs=0.05)
    assert all(10 <= giant.mass <= 800 for giant in giants)


def test_a_fuzion_system_with_a_garden_has_one_as_its_mainworld():
    gardens = [
        each
        for each in sample("fuzion")
        if any(facts(body).get("fuzion_zone") and body.world_type == "garden" for body in each.bodies)
    ]
    assert len(gardens) > 50
    assert all(each.mainworld.world_type == "garden" for each in gardens)


def test_fuzion_glaciers_and_failed_cores_are_frozen():
    bodies = [body for grown in sample("fuzion") for body in grown.bodies if "fuzion_zone" in facts(body)]
    assert {body.seas for body in bodies if body.world_type in ("glacier", "failed core")} == {"ice", "none"}


def test_fuzion_puts_no_seas_in_the_glare_of_another_star():
    stars = [grown.stars[1] for grown in rolled(60, "fuzion", stars="M6 III, M0 V")]
    scorched = [body for star in stars for body in star.bodies if body.temperature_k > 500]
    assert len(scorched) > 5
    assert {(facts(body).get("fuzion_zone", "inner"), body.seas) for body in scorched} == {("inner", "none")}


def test_t5_cuts_another_worlds_population_down_to_one_less_than_the_mainworlds():
    bodies = [body for grown in rolled(150, "t5", uwp="????3??-?") for body in grown.bodies if not body.mainworld]
    digits = [body.uwp[4] for body in bodies if facts(body).get("t5_type") in ("hospitable", "big world", "worldlet")]
    assert max(digits) == "2"
    assert digits.count("2") / len(digits) == pytest.approx(share(TWO_DICE, lambda total: total >= 4), abs=0.04)


@pytest.mark.parametrize("rules", NAMES)
def test_recording_the_rolls_changes_nothing(rules):
    grown, rolls = generate_with_rolls(request(rules))
    assert grown == system(rules)
    assert next(roll.result for roll in rolls if roll.rule == "Starport") == grown.uwp[0]
    assert all(roll.purpose and roll.rule and roll.dice and roll.result for roll in rolls)


def test_an_unknown_rule_set_lists_the_valid_ones():
    with pytest.raises(
        AtlasError,
        match=r"Did you mean fuzion\?.*blended, mongoose, cepheus, .*, percentile, fuzion",
    ):
        system("fusion")


def test_worlds_warmed_or_cooled_to_suit_their_seas_do_not_share_one_temperature():
    wet = [round(body.temperature_k) for each in sample("blended") for body in each.bodies if body.seas == "water"]
    assert max(map(wet.count, set(wet))) < len(wet) / 10
