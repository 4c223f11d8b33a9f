"""The rule books' tables, their means, and a week's throws."""

import os
from collections import defaultdict
from fractions import Fraction
from itertools import combinations, product
from statistics import mean, stdev

import pytest

from atlas.analysis.commerce.averages import Averages
from atlas.analysis.commerce.best_load import best_load
from atlas.analysis.commerce.markets import market_of
from atlas.analysis.commerce.port_week import make_trader
from atlas.analysis.commerce.trips import Item, fill_berths
from atlas.analysis.commerce.weekly_rolls import (
    Bookings,
    FreightLot,
    Lot,
    throw_bookings,
    throw_lots,
    throw_sale_prices,
)
from atlas.analysis.travel.stops import berthing_cr
from atlas.diagnostics import Report
from atlas.dice import Dice
from atlas.model.system import System
from atlas.model.travel.commerce import PASSAGES, Good
from atlas.model.travel.ship import Ship
from atlas.read.commerce import read_commerce
from atlas.rules.commerce import BOOKS
from atlas.rules.commerce.rule_book import Amount, price_modifier

WEEKS = int(os.environ.get("ATLAS_SYSTEMS", 2000)) // 2
COMMERCE = {book: read_commerce(book, [], Report()) for book in BOOKS}
# The books' tables again, as they are printed: the dice, the least throw, and the percentages to buy and to sell.
PRINTED = {
    "mongoose": (
        3,
        -3,
        "300 250 200 175 150 135 125 120 115 110 105 100 95 90 85 80 75 70 65 60 55 50 45 40 35 30 25 20 15",
        "10 20 30 40 45 50 55 60 65 70 75 80 85 90 100 105 110 115 120 125 130 140 150 160 175 200 250 300 400",
    ),
    "cepheus": (
        2,
        2,
        "200 180 160 140 120 110 100 90 80 70 60 50 40 30 20",
        "40 50 60 70 80 90 100 110 120 140 160 180 200 300 400",
    ),
}
FOUNDRY, FARM = "A877999-D", "C675642-5"  # Hi Ht In, and Ag Lt Ni


def market(uwp, book, zone="green"):
    return market_of(System(hex="0101", name="", uwp=uwp, zone=zone), book)


def good(name, book="mongoose"):
    return next(each for each in COMMERCE[book].goods if each.name == name)


@pytest.mark.parametrize("book", BOOKS)
def test_an_expected_price_is_the_mean_of_every_fall_of_the_dice_for_every_modifier(book):
    count, least, *rows = PRINTED[book]
    averages, falls = Averages(COMMERCE[book]), [sum(fall) for fall in product(range(1, 7), repeat=count)]
    for modifier, (side, row) in product(range(-40, 41), enumerate(row.split() for row in rows)):
        counted = Fraction(
            sum(int(row[min(max(fall + modifier - least, 0), len(row) - 1)]) for fall in falls), 100 * len(falls)
        )
        assert Fraction(averages.price_shares(modifier)[side], averages.price_divisor) == counted


def test_a_worked_example_under_mongoose():
    rules, foundry, farm = BOOKS["mongoose"], market(FOUNDRY, "mongoose"), market(FARM, "mongoose", "amber")
    assert (foundry.codes, farm.codes) == ({"Hi", "Ht", "In"}, {"Ag", "Lt", "Ni", "amber"})
    # The best of In+2 and Ht+3 counts, and not their sum. A seller on the farm has Ni+2, the best of Ni and Lt.
    assert [price_modifier(good("Common Electronics"), each.codes) for each in (foundry, farm)] == [3, -2]
    assert price_modifier(good("Common Consumables"), frozenset({"As"})) == -5
    assert price_modifier(good("Advanced Weapons"), farm.codes) == -2
    assert [rules.lot_tons(good("Common Ore"), people) for people in (3, 6, 9)] == [(2, n, 20, 6) for n in (-3, 0, 3)]
    # Passengers: population +3 and +1, port A +2, amber +1, a second parsec −1, Steward +1.
    # Freight: population +4 and +2, port A +2, tech level +2 and −1, amber −2, a second parsec −1.
    trader = make_trader(Ship(steward=1, broker=3), COMMERCE["mongoose"])
    assert (trader.traffic(foundry, farm, 2), trader.skill) == ((7, 6), 1)
    assert [rules.passengers(each, 7)[7].dice for each in PASSAGES] == [3, 5, 5, 5]
    assert [rules.freight_lots(each, 6)[9].dice for each in ("major", "minor", "incidental")] == [4, 6, 7]
    assert [total for total, amount in rules.mail_containers(6, 0).items() if amount.dice] == [11, 12]
    assert not any(amount.dice for amount in rules.mail_containers(6, farm.mail_modifier).values())
    assert (trader.fare_cr("high", [2]), trader.fare_cr("freight", [2, 1])) == (14_000, 2600)
    fees = {
        berthing_cr(System(hex="0101", name="", uwp="B877999-D", variety=n), COMMERCE["mongoose"]) for n in range(60)
    }
    assert fees == {500, 1000, 1500, 2000, 2500, 3000}


def test_a_worked_example_under_cepheus():
    averages, foundry, farm = Averages(COMMERCE["cepheus"]), market(FOUNDRY, "cepheus"), market(FARM, "cepheus")
    here, there = (
        {q.good.name: q for q in averages.quotes(each.codes, 0)}["Advanced Electronics"] for each in (foundry, farm)
    )
    # Bought at +3: (140 + 2×120 + 3×110 + 4×100 + 5×90 + 6×80 + 5×70 + 4×60 + 3×50 + 2×40 + 30) / 36 = 80.28%.
    # Sold at +2: (60 + 2×70 + 3×80 + 4×90 + 5×100 + 6×110 + 5×120 + 4×140 + 3×160 + 2×180 + 200) / 36 = 115.56%.
    assert (here.buy_cr, there.sell_cr) == (80_278, 115_556)
    trader = make_trader(None, COMMERCE["cepheus"])
    out, back = trader.traffic(foundry, farm, 3), trader.traffic(farm, foundry, 3)
    assert (averages.freight(out.freight), averages.freight(back.freight)) == (10_500, 2100)
    assert [averages.passengers(each, back.passengers) for each in PASSAGES] == [250, 700, 0, 1050]
    assert (trader.fare_cr("high", [6]), trader.fare_cr("middle", [2, 1])) == (10_000, 16_000)
    assert Amount(1, -1, sides=3).mean == 1


@pytest.mark.parametrize("book", BOOKS)
def test_the_means_of_many_weeks_agree_with_the_expected_figures(book):
    commerce, here, there = COMMERCE[book], market(FOUNDRY, book), market(FARM, book)
    trader, averages, seen = make_trader(Ship(broker=1), commerce), Averages(commerce), defaultdict(list)
    for week in range(WEEKS):
        dice = Dice(str(week), "0101", "")
        lots, waiting = throw_lots(trader, here, dice), throw_bookings(trader, here, there, 2, [2], dice.fork("to"))
        for each, cr in throw_sale_prices(trader, here, dice):
            seen["sell", each.name].append(cr)
            seen["tons", each.name].append(100 * sum(lot.tons for lot in lots if lot.good is each))
        for name, cr in {lot.good.name: lot.price_cr for lot in lots}.items():
            seen["buy", name].append(cr)
        for passage, count in waiting.passengers.items():
            seen[passage].append(100 * count)
        seen["freight"].append(100 * sum(lot.tons for lot in waiting.freight))
        seen["mail"].append(100 * waiting.mail_containers)
    traffic = trader.traffic(here, there, 2)
    expected = {each: averages.passengers(each, traffic.passengers) for each in PASSAGES}
    expected |= {"freight": averages.freight(traffic.freight), "mail": averages.mail(traffic.freight, 0)}
    for quote, tons in zip(averages.quotes(here.codes, trader.skill), averages.offered(here.codes, 9), strict=True):
        name = quote.good.name
        expected |= {("buy", name): quote.buy_cr, ("sell", name): quote.sell_cr, ("tons", name): tons}
    errors = {
        key: abs(mean(seen[key]) - value) - 4 * stdev(seen[key]) / len(seen[key]) ** 0.5
        for key, value in expected.items()
    }
    assert {key for key, error in errors.items() if error > 0} == set()


@pytest.mark.parametrize("seed", range(30))
def test_no_other_choice_of_lots_earns_more_than_the_best_load(seed):
    dice = Dice(str(seed), "", "")
    trader = make_trader(Ship(cargo_tons=dice.roll(1, 70)), COMMERCE["mongoose"])
    goods = [Good(name=str(n), price_cr=1, dice=1, multiplier=1, illegal=n == 0) for n in range(3)]
    lots, sale_cr = (
        [Lot(each, dice.roll(1, 20), 3000) for each in goods],
        {each.name: dice.roll(1, 9000) for each in goods},
    )
    freight, mail = [FreightLot("minor", dice.roll(1, 30)) for _ in range(5)], dice.roll(1, 4) - 1
    waiting = Bookings(
        passengers={}, fares_cr={}, freight=tuple(freight), freight_cr_per_ton=1600, mail_containers=mail
    )
    whole = [(lot.tons, 1600 * lot.tons) for lot in freight] + [(5 * mail, 25_000 * mail)]
    tons = sorted((max(0, sale_cr[lot.good.name] - 3000) for lot in lots[1:] for _ in range(lot.tons)), reverse=True)
    choices = (each for size in range(7) for each in combinations(whole, size))
    totals = [(trader.ship.cargo_tons - sum(t for t, _ in each), sum(cr for _, cr in each)) for each in choices]
    load = best_load(trader, lots, sale_cr, waiting)
    assert sum(item.income_cr for item in load) == max(cr + sum(tons[:room]) for room, cr in totals if room >= 0)
    assert sum(item.hundredths for item in load) <= 100 * trader.ship.cargo_tons


def test_staterooms_go_to_those_who_pay_most_and_basic_passengers_share():
    waiting = [Item("high", 100, 9000), Item("middle", 100, 3000), Item("basic", 500, 2000), Item("low", 900, 700)]
    carried = fill_berths(waiting, Ship(staterooms=4, low_berths=6), step=100)
    assert [(item.kind, item.hundredths // 100) for item in carried] == [
        ("high", 1),
        ("middle", 1),
        ("basic", 4),
        ("low", 6),
    ]
