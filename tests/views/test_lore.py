"""Lore on the maps, the pages and the sheets. With ATLAS_SYSTEMS set, every call sheet of the Marches is laid out."""

from itertools import combinations

import numpy as np
import pypdfium2
import pytest

from atlas.draw.surface.facts import surface_facts
from atlas.draw.surface.place_labels import PICTURE, Inks, names_by_point, place_labels
from atlas.draw.surface.terrain import make_terrain
from atlas.hexes import Hex
from atlas.jobs.runner import Runner
from atlas.model.lore import Feature, Lore
from atlas.theme.lookup import load_theme
from atlas.theme.words import load_words
from atlas.views.book.part_jobs import render_parts
from atlas.views.book.parts import Part
from atlas.views.handouts.build import call_sheet
from atlas.views.lore.cards import feature_card
from atlas.views.lore.system_sections import jobs, people
from atlas.views.pages import Pages
from atlas.views.system.view import view_system
from tests.generate.lore.campaigns import HEAD, WAIR, sector_of
from tests.support import load_atlas, read_files, real_sector, run, write_files

HIDDEN = '[[systems.0405.people]]\nname = "XYZZY Vane"\nhidden = true\n'


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_files(tmp_path_factory.mktemp("lore"), {"sector.toml": HEAD + WAIR + HIDDEN})


@pytest.fixture(scope="module")
def sector(folder):
    return sector_of(folder)


def sheet(folder, tmp_path, *arguments):
    result = run("handout", *arguments[:2], folder, *arguments[2:], "-o", tmp_path / "sheet.pdf")
    assert result.exit_code == 0, result.output
    [page] = pypdfium2.PdfDocument((tmp_path / "sheet.pdf").read_bytes())
    return " ".join(page.get_textpage().get_text_range().split())


def on_picture(north, east):
    return (east + 180) / 360 * 512, (90 - north) / 180 * 256


def test_towns_stand_on_land_and_sights_at_sea_in_water_and_a_belt_has_no_positions(sector):
    checked = 0
    for system in sector.systems:
        surface, places = surface_facts(system), sector.lore[system.hex].places
        assert {place.latitude is None for place in places} == {surface.kind != "planet"}
        if surface.kind == "planet" and 0 < surface.water_share < 0.9:
            heights = make_terrain(surface).heights
            for place in (each for each in places if each.ground != "ice"):
                x, y = np.array(on_picture(place.latitude, place.longitude), int)
                assert (heights[y, x] < 0) == (place.ground == "sea"), (system.hex, place)
                checked += 1
    assert checked > 20


def test_every_place_is_named_inside_the_picture_and_no_label_covers_another(sector):
    for lore in sector.lore.values():
        names = names_by_point(lore, on_picture)
        labels = list(place_labels(names, PICTURE, 12.5, Inks("a", "b", "c")))
        assert sum(len(label.lines) for label in labels) == sum(map(len, names.values()))
        for box in (label.box for label in labels):
            assert box.left >= 0 and box.top >= 0 and box.right <= 512 and box.bottom <= 256
        for a, b in combinations((label.box for label in labels), 2):
            assert a.right <= b.left or b.right <= a.left or a.bottom <= b.top or b.bottom <= a.top


def test_the_site_has_the_lore_in_order_with_its_indexes_and_only_the_referee_has_the_board(folder, sector, tmp_path):
    for name, flags in (("players", []), ("referee", ["--referee"])):
        assert run("build", folder, "--only", "site", "-o", tmp_path / name, "-j", 1, *flags).exit_code == 0
    players, referee = (read_files(tmp_path / name) for name in ("players", "referee"))
    lore, page = sector.lore["0405"], referee["varn/0405.html"].decode()
    order = [
        page.index(f'id="{id}"') for id in ("essentials", "arrival", "places", "people", "jobs", "trade", "orbits")
    ]
    assert order == sorted(order)
    for file, name in (("people.html", lore.people[0].name), ("places.html", lore.port.name)):
        assert name in players[f"varn/{file}"].decode() and name in players["assets/data/texts.js"].decode()
    assert lore.jobs[0].title in referee["varn/jobs.html"].decode() and "varn/jobs.html" not in players
    assert b"XYZZY" in referee["varn/people.html"] and not any(b"XYZZY" in data for data in players.values())


def test_the_terminal_prints_the_lore_with_its_ids(folder, sector):
    text, lore = " ".join(run("show", "Wair", folder).stdout.split()), sector.lore["0405"]
    assert all(each in text for each in (lore.summary, f"({lore.features[1].id})", lore.jobs[2].text))


def test_the_call_sheet_has_secrets_only_for_the_referee(folder, sector, tmp_path):
    lore = sector.lore["0405"]
    players, referees = sheet(folder, tmp_path, "call", "Wair"), sheet(folder, tmp_path, "call", "Wair", "--referee")
    assert all(each in players and each in referees for each in (lore.port.name, lore.people[0].name, "Weapons"))
    assert all(each in referees and each not in players for each in ("XYZZY", lore.jobs[0].title, "Wants", "Rumours"))


def test_a_job_notice_has_no_twists_and_names_no_secret(folder, sector, tmp_path):
    job, text = sector.lore["0405"].jobs[2], sheet(folder, tmp_path, "job", "Wair", "--job", 3)
    assert job.title in text and f"{job.pay_cr:,}" in text
    assert not any(twist[:20] in text for twist in job.twists)
    secret = '[[systems.0405.jobs]]\ntitle = "Go"\npatron = "XYZZY Vane"'
    source = write_files(tmp_path / "content", {"sector.toml": HEAD + WAIR + HIDDEN + secret})
    for arguments, cause in ((["job"], "hidden from players"), (["job", "--job", 9], "no job 9"), (["board"], "alone")):
        result = run("handout", arguments[0], "Wair", source, *arguments[1:], "-o", tmp_path / "no.pdf")
        assert (result.exit_code, cause in result.stderr) == (1, True)


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_every_call_sheet_of_the_marches_is_one_page(paper, tmp_path):
    """The referee's holds all that the players' does, and the date adds the week's market."""
    text = f'name = "Marches"\nimport = "marches.tab"\ndate = "001-1105"\npaper = "{paper}"'
    write_files(tmp_path, {"sector.toml": text, "marches.tab": real_sector("Spinward Marches.tab").read_bytes()})
    pages = Pages(load_atlas(tmp_path, referee=True), load_theme())
    with Runner(jobs=2) as runner:
        sheets = render_parts([Part(pages.frame, call_sheet(pages, at)) for at in pages.lore], runner)
    assert {len(pypdfium2.PdfDocument(each.pdf)) for each in sheets} == {1}


def test_a_name_that_ends_in_an_exclamation_mark_ends_no_sentence():
    feature = Feature(id="plain", title="The Plain", text="No footprint on Koog!! ever fades. Tracks are recorded.")
    lore = Lore(summary="No footprint on Koog!! ever fades.")
    assert feature_card(0, feature, lore, load_words(load_theme())).text == "Tracks are recorded."


def test_no_features_card_repeats_a_sentence_of_the_summary(sector):
    words = load_words(load_theme())
    for lore in sector.lore.values():
        text = feature_card(0, lore.features[0], lore, words).text
        assert text and [each for each in text.split(". ") if each in lore.summary] == []


@pytest.mark.parametrize(("polity", "held"), [("", False), ('[polities.Qz]\nname = "Quiz League"\n', True)])
def test_a_captive_worlds_ruling_power_is_given_only_if_it_has_a_name(tmp_path, polity, held):
    write_files(tmp_path, {"sector.toml": HEAD + polity + WAIR.replace("757", "767") + 'allegiance = "Qz"'})
    pages = Pages(load_atlas(tmp_path, referee=True), load_theme())
    rule = people(view_system(pages.system(Hex(4, 5))), "terminal").blocks[0].text
    assert rule.startswith("The leading figure") and ("Ruling power" in rule) == held


def test_a_job_that_leads_to_a_secret_feature_names_it_for_the_referee(tmp_path):
    write_files(tmp_path, {"sector.toml": HEAD + WAIR + 'lore.features = ["long-queue", "double"]'})
    pages = Pages(load_atlas(tmp_path, referee=True), load_theme())
    cards = jobs(view_system(pages.system(Hex(4, 5))), "terminal").blocks[0].cards
    assert [[term.text for term in card.terms] for card in cards] == [[], ["The Double"], []]


def test_the_second_features_job_introduces_the_opponent_who_is_not_among_the_people(tmp_path):
    write_files(tmp_path, {"sector.toml": HEAD + WAIR + 'lore.features = ["long-queue", "night-court"]'})
    pages = Pages(load_atlas(tmp_path, referee=True), load_theme())
    cards = jobs(view_system(pages.system(Hex(4, 5))), "terminal").blocks[0].cards
    assert [[term.text for term in card.terms] for card in cards] == [[], ["Abstaining judge."], []]
