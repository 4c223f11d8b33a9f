"""No world gets two entries on one subject, where the table has another."""

import pytest

from atlas.generate.lore.picker import Picker, Picks
from atlas.hexes import Hex
from atlas.model.inputs.given_lore import Entry
from atlas.rules.lore.facts import Facts
from atlas.rules.lore.subjects import subjects
from tests.generate.lore.campaigns import wair


def entry(text, **texts):
    return Entry(id=text, texts={"text": text, **texts})


def picker_after(table, first, row, **tables):
    picker = Picker("seed", Hex(1, row), tables, Facts({}, {}, {}), {}, Picks())
    picker.take("first", table, first)
    return picker


@pytest.mark.parametrize("text", ["Funerals are long.", "Nobody is buried.", "People are always mourning."])
def test_any_form_of_any_word_gives_the_subject(text):
    assert subjects(entry(text)) == {"funeral"}


def test_a_word_inside_another_or_in_an_aside_gives_no_subject():
    assert subjects(entry("Gravel is belligerent.", rumour="There was a funeral.")) == set()


@pytest.mark.parametrize("row", range(1, 9))
def test_an_entry_on_a_new_subject_comes_first_and_the_other_is_still_there_after_it(row):
    picker = picker_after("features", entry("Funerals."), row, customs=(entry("Graves."), entry("Hats.")))
    assert [picker.text(f"customs/{n}", "customs") for n in range(2)] == ["Hats.", "Graves."]


def test_a_persons_secret_has_no_say_in_a_manner_that_players_see():
    manners = (entry("Tends graves."), entry("Wears hats."))
    picked = [
        [
            picker_after("secrets", entry(secret), row, manners=manners).text("people/0", "manners")
            for row in range(1, 9)
        ]
        for secret in ("Robs graves.", "Steals hats.")
    ]
    assert picked[0] == picked[1] and len(set(picked[0])) == 2


def test_rerolled_customs_drive_no_manner_off_their_subject(tmp_path):
    tables = 'replace = ["customs", "manners"]\n' + "".join(
        f'customs.{word} = "Mind the {word}."\nmanners.{word} = "Has a {word}."\n'
        for word in ("hat", "bell", "map", "mask", "lamp", "boot", "gift", "clock")
    )
    before, *after = (
        wair(tmp_path, f"[systems.0405.lore]\nreroll = {{ customs = {n} }}", files={"tables/mine.toml": tables})
        for n in range(5)
    )
    assert len({lore.customs for lore in after}) > 1
    assert all(lore.people == before.people for lore in after)
