"""Codes of published sectors, each edition's wording, and answers that once contradicted the page."""

import pytest
from msgspec.structs import replace

from atlas.model.codes.allegiances import STANDARD
from atlas.model.inputs.given import GivenStar
from atlas.model.system import System
from atlas.theme.lookup import load_theme
from atlas.theme.words import load_words
from atlas.views.code_key import code_key, key_scope
from atlas.views.system import codes
from atlas.views.system.arrival import wear
from atlas.views.system.view import view_without_neighbours
from tests.generate.system.checks import system
from tests.support import real_sector, run

WORDS = load_words(load_theme())


def said(grown):
    view = view_without_neighbours(grown, WORDS)
    return {term.label: term.text for term in (*view.profile, *view.society, *view.arrival, *view.remarks)}


def test_every_published_code_has_a_meaning():
    texts = [codes.meaning("government", digit, WORDS) for digit in "GHJKLMNPQRSTUWX"]
    texts += [codes.meaning("law", digit, WORDS) for digit in "KLS"]
    texts += [
        codes.remark(token, WORDS, {}) for token in ("Tp", "Tn", "St", "Nk", "Nh", "Ex", "Xb", "Cr", "RsA", "D:4")
    ]
    assert WORDS["value.unlisted"] not in texts


def test_the_published_allegiances_have_names():
    assert {"ECRp", "InRp", "RamW", "Rule", "SoKE", "SoLE", "SoXE", "Sovr"} <= STANDARD.keys()


@pytest.mark.parametrize(
    ("token", "name"),
    [("K'kr4", "K’kree"), ("Mal'W", "Mal’Gnar"), ("UApe1", "Uplifted Apes"), ("Iw", "Ithklur"), ("X:3", "Addaxur")],
)
def test_sophonts_are_named(token, name):
    assert codes.remark(token, WORDS, {}).startswith(f"{name}: ")


def test_the_wilds_have_their_own_governments():
    wild = system(uwp="C567677-7", allegiance="Wi")
    assert said(wild)["Government"].startswith("Mystic dictatorship")
    assert "each state" not in said(wild)["Weapons"]
    assert said(replace(wild, allegiance="Na"))["Government"].startswith("Balkanised")


def test_a_blue_zone_is_no_warning():
    assert "no warning" in said(replace(system(uwp="C567677-7"), zone="blue"))["Travel zone"]


def test_the_key_has_the_edition_in_play_and_the_rare_codes_in_use():
    rows = [System(hex="0101", name="", uwp="A8679M5-C", rules="mongoose", bases="W", remarks=("Cp",), zone="blue")]
    groups = code_key(WORDS, key_scope(rows, WORDS))
    key = {group.name: {term.code: term.text for term in group.terms} for group in groups}
    assert ("mesh armour" in key["law"]["5"], "M" in key["government"], "G" in key["government"]) == (True, True, False)
    assert (list(key["bases"]), list(key["zone"]), "nobility" in key) == (list("CMNSW"), list("GARB"), False)
    assert ({"Ht", "Cp"} <= key["remarks"].keys(), "Pa" in key["remarks"]) == (True, False)


def test_a_page_speaks_its_edition():
    imported = {"uwp": "A867985-C", "remarks": ("Hi", "Ga"), "bases": "C", "options": {"imported": True}}
    blended, mongoose, cepheus = (system(rules, **imported) for rules in ("blended", "mongoose", "cepheus"))
    assert blended.remarks == mongoose.remarks == cepheus.remarks == ("Hi", "Ga")
    assert said(mongoose).keys() ^ said(blended).keys() == {
        *("Highport", "Armour", "High tech", "Importance", "Economy", "Culture")
    }
    assert (said(mongoose)["Base"], said(cepheus)["Base"]) == ("Corsair base", "Pirate base")
    assert [term.label for term in view_without_neighbours(mongoose, WORDS).extensions][:1] == ["Importance"]


def test_a_rolled_zone_gives_its_reason():
    zoned = next(grown for n in range(99) if (grown := system("mongoose", str(n), uwp="C8B5555-A")).zone == "amber")
    assert said(zoned)["Travel zone"].endswith("because the air is deadly")


@pytest.mark.parametrize(
    ("celsius", "where"), [(15, "in the twilight band, at about 15"), (-40, "on the day side, at about 10")]
)
def test_a_locked_world_says_where_people_live_and_what_to_wear_there(celsius, where):
    kelvin = (celsius + 273.15,) * 2
    text = wear(system(stars="M1 V", uwp="C667777-7", remarks=("Tz",), temperature_k=kelvin), WORDS)
    assert (text.startswith(f"People live {where}"), "no mask" in text, "heated" in text) == (True, True, False)


def test_a_belts_count_of_worlds_adds_up():
    assert said(system(uwp="B000610-B", pbg="121", worlds=9))["Contents"] == (
        "Nine worlds, where a belt counts as one: the mainworld’s belt, two other belts, one gas giant and five planets"
        " or large moons"
    )


def test_a_zone_that_another_star_scorches_is_not_called_habitable():
    stars = (GivenStar(spectral="M5 III"), GivenStar(spectral="BD", orbit=6))
    giant, dwarf = view_without_neighbours(system(stars=stars), WORDS).stars
    assert [{"Habitable zone", "Snow line"} & {term.label for term in star.facts} for star in (giant, dwarf)] == [
        {"Habitable zone", "Snow line"},
        set(),
    ]


def test_a_distance_and_the_length_of_a_route_have_different_headings():
    view = view_without_neighbours(system(), WORDS)
    near, partners = (
        {WORDS[f"label.{column}"] for column in table.columns} for table in (view.neighbour_table, view.partner_table)
    )
    assert ("Parsecs" in near, "Parsecs" in partners, "Parsecs by route" in partners) == (True, False, True)


def test_an_aslan_world_of_the_trojan_reach_is_explained():
    assert "No standard meaning" not in run("show", "0122", real_sector("Trojan Reach.tab")).stdout
