"""Throws one week's market, freight, mail and passengers. The same week always gives the same."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from atlas.analysis.commerce.markets import Market
from atlas.analysis.commerce.trips import Trader
from atlas.dice import TWO_D6, Dice
from atlas.model.travel.commerce import PASSAGES, Good
from atlas.model.travel.journey import rounded
from atlas.rules.commerce import BOOKS
from atlas.rules.commerce.rule_book import Odds, is_stocked, price_modifier


class Lot(Struct, frozen=True, gc=False):
    """Holds some tons of a good that are for sale. A buyer may take part of them."""

    good: Good
    tons: int
    price_cr: int


class FreightLot(Struct, frozen=True, gc=False):
    """Holds a consignment, which goes whole or not at all unless the rule book's freight is loose."""

    kind: str
    tons: int


class Bookings(Struct, frozen=True, kw_only=True):
    """Holds who and what is waiting to go to one destination, and what each pays."""

    passengers: dict[str, int]
    fares_cr: dict[str, int]
    freight: tuple[FreightLot, ...] = ()
    freight_cr_per_ton: int = 0
    mail_containers: int = 0


def throw_lots(trader: Trader, market: Market, dice: Dice) -> list[Lot]:
    """Returns what is for sale, in the order of the table of goods. Two lots of one good have one price."""
    if market.closure:
        return []
    book, goods, picks = BOOKS[trader.commerce.book], trader.commerce.goods, dice.fork("lots")
    thrown = [good.name for good in goods if good.thrown]
    extra = Counter(picks.pick(thrown) for _ in range(book.extra_lots(market.population).throw(picks)) if thrown)
    lots = []
    for good in goods:
        if count := is_stocked(good, market.codes) + extra[good.name]:
            own = dice.fork(f"buying {good.name}")
            total = own.total(book.price_throw) + price_modifier(good, market.codes) + trader.skill
            price_cr = rounded(good.price_cr * book.percent(book.buy_percent, total), 100)
            sizes = [book.lot_tons(good, market.population).throw(own) for _ in range(count)]
            lots += [Lot(good, tons, price_cr) for tons in sizes if tons]
    return lots


def throw_sale_prices(trader: Trader, market: Market, dice: Dice) -> list[tuple[Good, int]]:
    """Returns what buyers here will pay this week for a ton of each good."""
    book, prices = BOOKS[trader.commerce.book], []
    for good in () if market.closure else trader.commerce.goods:
        thrown = dice.fork(f"selling {good.name}").total(book.price_throw)
        percent = book.percent(book.sell_percent, thrown - price_modifier(good, market.codes) + trader.skill)
        prices.append((good, rounded(good.price_cr * percent, 100)))
    return prices


def throw_bookings(
    trader: Trader, origin: Market, destination: Market, parsecs: int, hops: Sequence[int], dice: Dice
) -> Bookings:
    """Returns the traffic for one destination, which `dice` must be keyed by. `hops` are the jumps' lengths."""
    fares = {passage: trader.fare_cr(passage, hops) for passage in PASSAGES}
    rate = trader.fare_cr("freight", hops)
    if origin.closure or destination.closure:
        return Bookings(passengers=dict.fromkeys(PASSAGES, 0), fares_cr=fares, freight_cr_per_ton=rate)
    book, traffic = BOOKS[trader.commerce.book], trader.traffic(origin, destination, parsecs)
    freight = []
    for kind, size in book.freight_lot_tons.items():
        own = dice.fork(kind)
        sizes = [size.throw(own) for _ in range(_throw(book.freight_lots(kind, traffic.freight), own))]
        freight += [FreightLot(kind, tons) for tons in ([sum(sizes)] if book.loose_freight else sizes) if tons]
    return Bookings(
        passengers={each: _throw(book.passengers(each, traffic.passengers), dice.fork(each)) for each in PASSAGES},
        fares_cr=fares,
        freight=tuple(freight),
        freight_cr_per_ton=rate,
        mail_containers=_throw(book.mail_containers(traffic.freight, trader.mail_modifier(origin)), dice.fork("mail")),
    )


def _throw(odds: Odds, dice: Dice) -> int:
    return odds[dice.total(TWO_D6)].throw(dice)
