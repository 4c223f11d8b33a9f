from collections import Counter
from itertools import product

import pytest

from atlas.dice import D6, FLUX, THREE_D6, TWO_D6, Dice, Roll, Table, Throw

COIN = Table("Coin", TWO_D6, {3: "rare", 10: "usual", 12: "odd"})


def shares(results):
    counts = Counter(results)
    return {result: count / counts.total() for result, count in counts.items()}


def test_a_seed_gives_the_same_rolls_on_any_machine():
    dice = Dice("seed", "0101", "test")
    assert [dice.roll(2) for _ in range(4)] + [dice.total(THREE_D6) for _ in range(4)] == [9, 6, 4, 8, 6, 11, 11, 6]


def test_streams_differ_by_seed_hex_and_purpose():
    keys = [("a", "0101", "x"), ("b", "0101", "x"), ("a", "0102", "x"), ("a", "0101", "y"), ("a/0101", "x", "")]
    assert len({Dice(*key).share() for key in keys}) == len(keys)


def test_flux_is_one_die_less_another():
    assert FLUX.ways == Counter(first - second for first, second in product(range(1, 7), repeat=2))


@pytest.mark.parametrize(("advantage", "mean"), [(0, 7), (2, 9.34), (3, 9.93), (4, 10.34)])
def test_advantage_keeps_the_best_two(advantage, mean):
    ways = Throw(2, advantage=advantage).ways
    assert sum(total * count for total, count in ways.items()) / 6 ** (2 + advantage) == pytest.approx(mean, abs=0.005)


def test_totals_come_at_their_odds():
    dice = Dice("odds", "0101", "")
    wanted = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}
    assert shares(dice.total(TWO_D6) for _ in range(20_000)) == pytest.approx(wanted, abs=0.01)


def test_rolling_to_fit_has_the_odds_of_rerolling():
    dice = Dice("odds", "0101", "")
    digits = shares(dice.digit("", TWO_D6, -2, allowed={0, 5}) for _ in range(5000))
    assert digits == pytest.approx({0: 1 / 7, 5: 6 / 7}, abs=0.02)
    rows = shares(dice.fit(COIN, lambda row: row != "usual") for _ in range(5000))
    assert rows == pytest.approx({"rare": 0.5, "odd": 0.5}, abs=0.02)


def test_what_no_throw_can_give_ends_at_once():
    dice = Dice("odds", "0101", "")
    assert dice.digit("", D6, allowed={20, 30}) == 20
    assert dice.fit(COIN, lambda row: False) is None


def test_the_best_few_ratings_are_those_of_rolling_them_all():
    dice, things = Dice("odds", "0101", ""), list("abcdefghi")
    kept = [list(dice.rate("", things, keep=2).values()) for _ in range(3000)]
    # Of nine even draws, the highest averages 9/10 of the range and the next 8/10.
    assert [sum(column) / len(kept) for column in zip(*kept, strict=True)] == pytest.approx([90.5, 80.5], abs=1)


def test_a_log_records_rule_modifier_and_result():
    log = []
    result = Dice("seed", "0101", "star", log).fork("size").throw("Size", TWO_D6, -2)
    assert log == [Roll("star, size", "Size", "2d6", result + 2, -2, str(result))]
