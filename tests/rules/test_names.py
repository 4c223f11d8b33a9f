import codecs
from itertools import islice, product

import pytest

from atlas.hexes import sector_hexes
from atlas.model.inputs.given import Naming
from atlas.rules.names.generator import STYLES, body_names, clashes, region_name, system_name
from atlas.rules.names.profanity import is_presentable
from atlas.rules.names.syllables import SOUNDS
from atlas.rules.names.word_lists import word_names

CODES = [at.code for at in sector_hexes()]


def test_no_name_can_be_put_together_in_two_ways():
    names = ["".join(parts) for s in SOUNDS.values() for parts in product(s.heads, ["", *s.middles], s.tails)]
    assert len(set(names)) == len(names)


@pytest.mark.parametrize("style", STYLES)
def test_a_full_sector_repeats_no_name(style):
    naming = Naming(style)
    names = [system_name("seed", code, naming) for code in CODES]
    names += [name for code in CODES for name in islice(body_names("seed", code, naming), 6)]
    names += [region_name("seed", number, style) for number in range(40)]
    assert len(set(names)) == len(names)
    assert all(name.isalpha() and name.istitle() and is_presentable(name) for name in names)


def test_names_never_run_out():
    assert len(set(islice(body_names("seed", "0101", Naming("frontier")), 2000))) == 2000


def test_the_seed_and_a_reroll_change_a_name():
    assert len({system_name(seed, "0101", reroll=reroll) for seed in "ab" for reroll in range(5)}) == 10


def test_a_name_that_is_taken_is_traced_to_its_hex_and_avoided():
    for code in CODES[::50]:
        names = [system_name("seed", code), *islice(body_names("seed", code), 20)]
        found = clashes("seed", [*map(str.upper, names), "Qwxz", "Ω"])
        assert found == {code: tuple(names)}
        naming = Naming(avoid=found[code])
        assert not {system_name("seed", code, naming), *islice(body_names("seed", code, naming), 20)} & set(names)


@pytest.mark.parametrize("rude", ["Fuvgba", "Znshpxn", "Xnavtn", "Gnencrf", "Xnenahf"])
def test_rude_words_are_refused_wherever_they_stand(rude):
    assert not is_presentable(codecs.decode(rude, "rot13"))


def test_a_word_list_gives_its_own_words_and_then_blends():
    words = ("Valencia", "Toledo", "Granada")
    names = list(word_names("seed", words))
    assert sorted(names[:3]) == sorted(words)
    assert {"Valedo", "Tonada"} <= set(names[3:])
    assert sorted(word_names("seed", ("北京", "X"))) == ["X", "北京"]
