"""Mongoose, Cepheus and Classic. Set ATLAS_SYSTEMS=20000 to check that many of each."""

import os
import re
from collections import Counter
from functools import cache
from math import sqrt

import pytest

from atlas.diagnostics import AtlasError
from atlas.dice import Dice
from atlas.generate.system.generate_system import generate_with_rolls
from atlas.model.codes.uwp import parse_uwp
from atlas.model.inputs.given import GivenBody
from atlas.rules.builders import BodyBuilder
from atlas.rules.mainworld_rules import Profile
from atlas.rules.rulesets import NAMES, mainworld_rules, trade_codes_under
from tests.generate.system.checks import as_json, check_blended, check_sensible, check_story, request, rolled, system
from tests.generate.system.edition_odds import at_least, digit_odds, least_tech
from tests.rules.loaded import world

EDITIONS = ("mongoose", "cepheus", "classic")
COUNT = int(os.environ.get("ATLAS_SYSTEMS", 200))
BANDS_C = {"frozen": (-273, -50), "cold": (-50, 0), "temperate": (0, 30), "hot": (30, 80), "boiling": (80, 999)}


@cache
def sample(rules):
    return list(rolled(COUNT, rules))


@cache
def profiles(rules):
    """The UWP alone is quick to roll, so even the usual run has thousands."""
    sun, roll = world().sun, mainworld_rules(rules).roll_profile
    return [roll(Dice("odds", str(n), ""), BodyBuilder(sun=sun)).uwp for n in range(max(COUNT, 3000))]


def check_odds(seen, odds, count):
    assert sum(odds.values()) == pytest.approx(1)
    for value in {*seen, *odds}:
        chance = odds.get(value, 0)
        assert abs(seen[value] - count * chance) <= 4 * sqrt(count * chance * (1 - chance)) + bool(chance), value


@pytest.mark.parametrize("rules", EDITIONS)
def test_each_digit_comes_at_the_odds_of_the_tables(rules):
    for field, odds in digit_odds(rules).items():
        whole = [each.counts if field in ("belts", "gas_giants") else each.profile for each in sample(rules)]
        for digits in (whole, profiles(rules) if hasattr(profiles(rules)[0], field) else whole):
            check_odds(Counter(getattr(each, field) for each in digits), odds, len(digits))


@pytest.mark.parametrize("rules", EDITIONS)
def test_what_always_holds(rules):
    for grown in sample(rules):
        check_blended(as_json(grown))
        check_story(as_json(grown))
        assert (grown.exceptions, grown.remarks) == ((), trade_codes_under(rules, grown.profile))
        assert bool(grown.zone_reason) == (grown.zone != "green")
        assert (grown.highport is None) == (grown.uwp[0] in "EX")
        assert all(star.luminosity <= grown.stars[0].luminosity for star in grown.stars)
        for star in grown.stars:
            is_unkind = star.spectral.split()[-1] in ("D", "Ia", "Ib", "II", "III")
            for uwp in (body.profile for planet in star.bodies for body in (planet, *planet.satellites) if body.uwp):
                assert not (is_unkind and 4 <= uwp.atmosphere <= 9)
                assert not uwp.population or uwp.tech >= least_tech(rules, *uwp[2:5])


@pytest.mark.parametrize("rules", EDITIONS)
def test_amber_zones_are_twice_as_common_as_red(rules):
    roll = mainworld_rules(rules).roll_zone
    zones = Counter(roll(Dice("zone", str(n), ""), Profile(uwp))[0] for n, uwp in enumerate(profiles(rules)))
    assert zones["amber"] >= 2 * zones["red"] > 0


@pytest.mark.parametrize(
    ("rules", "uwp", "odds"),
    [
        ("mongoose", "A867955-C", {"M": at_least(8), "N": at_least(8), "S": at_least(10), "high": at_least(6, 3)}),
        ("mongoose", "C867655-9", {"M": at_least(10), "S": at_least(9), "high": at_least(10)}),
        ("mongoose", "D867750-5", {"C": at_least(12, 2), "S": at_least(8), "high": at_least(12)}),
        ("mongoose", "X867752-5", {"C": at_least(10, -2)}),
        ("cepheus", "B867755-8", {"N": 15 / 36, "S": at_least(9), "C": 21 / 36 / 36, "high": at_least(8)}),
        ("classic", "D867655-8", {"S": at_least(7)}),
    ],
)
def test_bases_and_highports_come_at_their_odds(rules, uwp, odds):
    book, profile, seen = mainworld_rules(rules), parse_uwp(uwp), Counter()
    for dice in (Dice("bases", str(n), "") for n in range(1000)):
        seen.update([*book.roll_bases(dice, profile), *["high"] * bool(book.roll_highport(dice, profile))])
    assert seen.keys() == odds.keys()
    for key, chance in odds.items():
        check_odds({True: seen[key], False: 1000 - seen[key]}, {True: chance, False: 1 - chance}, 1000)


def test_a_mongoose_world_has_the_climate_that_was_rolled():
    for number in range(COUNT):
        grown, rolls = generate_with_rolls(request("mongoose", str(number)))
        least, most = BANDS_C[next(roll.result for roll in rolls if roll.rule == "Climate")]
        assert {"Ag", "Ga", "Ri"} & set(grown.remarks) or least < grown.mainworld.temperature_k - 273.15 < most


@pytest.mark.parametrize("rules", EDITIONS)
def test_a_typed_garden_gets_a_kind_sun_and_no_red_zone(rules):
    for grown in rolled(30, rules, uwp="X867???-?"):
        assert (grown.stellar[0] in "FGK", grown.stellar[2:4], grown.zone == "red") == (True, " V", False)
        assert (268 <= grown.mainworld.temperature_k <= 313, grown.exceptions) == (True, ())


@pytest.mark.parametrize("rules", NAMES)
@pytest.mark.parametrize("celsius", [-120, -20, 15, 60, 130])
def test_a_typed_temperature_is_met_under_every_rule_set(rules, celsius):
    uwp = "???0???-?" if celsius > 100 else "???????-?"  # some rolled worlds must have seas, which would boil
    for grown in rolled(max(COUNT // 200, 4), rules, uwp=uwp, temperature_k=(celsius + 273.15,) * 2):
        assert grown.mainworld.temperature_k == pytest.approx(celsius + 273.15, abs=0.5)
        (check_blended if rules in ("blended", "t5", *EDITIONS) else check_sensible)(as_json(grown))


@pytest.mark.parametrize(
    "given",
    [
        {"stars": "G2 V", "uwp": "A867777-7"},
        {"stars": "M1 V", "uwp": "A200777-9"},
        {"stars": "K2 V", "uwp": "A5A0777-9", "bodies": (GivenBody(mainworld=True, orbit=5),)},
    ],
)
def test_a_temperature_that_cannot_be_gives_the_range_that_can(given):
    with pytest.raises(AtlasError, match="it can be from") as refusal:
        system(temperature_k=(3000, 3000), **given)
    for celsius in map(int, re.findall(r"(-?\d+) °C", str(refusal.value))):
        kelvin = celsius + 273.15
        assert system(temperature_k=(kelvin, kelvin), **given).mainworld.temperature_k == pytest.approx(kelvin, abs=0.5)
