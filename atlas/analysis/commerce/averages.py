"""Works out expected prices and quantities from the odds of the dice. They need no seed, so players may see them."""

from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from atlas.analysis.commerce.markets import Market
from atlas.dice import TWO_D6
from atlas.model.travel.commerce import Commerce, Good
from atlas.model.travel.journey import rounded
from atlas.rules.commerce import BOOKS
from atlas.rules.commerce.rule_book import Amount, Odds, is_stocked, price_modifier


class Quote(NamedTuple):
    """Holds what one good is expected to do on one world."""

    good: Good
    modifier: int  # the buyer's
    buy_cr: int
    sell_cr: int
    usual: bool  # a crew can plan on finding it here


class Averages:
    """Holds a rule book's means. Quantities are in hundredths, so that every later sum is of whole numbers."""

    def __init__(self, commerce: Commerce) -> None:
        self.commerce, self.book = commerce, BOOKS[commerce.book]
        self.price_divisor = 100 * sum(self.book.price_throw.ways.values())
        self._thrown_goods = sum(good.thrown for good in commerce.goods)
        for method in ("modifiers", "quotes", "_offered_if_stocked", "price_shares", "passengers", "freight", "mail"):
            setattr(self, method, cache(getattr(self, method)))

    def modifiers(self, codes: frozenset[str]) -> list[int]:
        """Returns the buyer's modifier for each good."""
        return [price_modifier(good, codes) for good in self.commerce.goods]

    def price_shares(self, modifier: int) -> tuple[int, int]:
        """Returns the mean price to buy and to sell on a throw with that modifier, in parts of `price_divisor`."""
        buy, sell = (self.book.mean_percent(row, modifier) for row in (self.book.buy_percent, self.book.sell_percent))
        return int(buy * self.price_divisor / 100), int(sell * self.price_divisor / 100)

    def quotes(self, codes: frozenset[str], skill: int) -> list[Quote]:
        """Returns each good's expected prices. `skill` is the crew's Broker less the other side's."""
        return [
            Quote(
                good,
                modifier,
                rounded(good.price_cr * self.price_shares(skill + modifier)[0], self.price_divisor),
                rounded(good.price_cr * self.price_shares(skill - modifier)[1], self.price_divisor),
                is_stocked(good, codes) or (good.thrown and not self.book.stocks_by_code),
            )
            for good, modifier in zip(self.commerce.goods, self.modifiers(codes), strict=True)
        ]

    def offered(self, codes: frozenset[str], population: int) -> list[int]:
        """Returns the hundredths of a ton of each good that are on offer in an average week."""
        tons = self._offered_if_stocked(population)
        return [each[is_stocked(good, codes)] for good, each in zip(self.commerce.goods, tons, strict=True)]

    def _offered_if_stocked(self, population: int) -> list[list[int]]:
        """Returns for each good what is on offer where it is not in stock, and where it is."""
        thrown = self.book.extra_lots(population).mean / (self._thrown_goods or 1)
        return [
            [round(100 * (lots + thrown * good.thrown) * self.book.lot_tons(good, population).mean) for lots in (0, 1)]
            for good in self.commerce.goods
        ]

    def passengers(self, passage: str, modifier: int) -> int:
        return round(100 * _mean(self.book.passengers(passage, modifier)))

    def freight(self, modifier: int) -> int:
        """Returns the hundredths of a ton of freight."""
        lots = self.book.freight_lot_tons.items()
        return round(100 * sum(_mean(self.book.freight_lots(kind, modifier)) * tons.mean for kind, tons in lots))

    def mail(self, freight_modifier: int, modifier: int) -> int:
        """Returns the hundredths of a container of mail."""
        return round(100 * _mean(self.book.mail_containers(freight_modifier, modifier)))

    def best_cargoes(self, origin: Market, destination: Market, skill: int) -> list[tuple[int, Good]]:
        """Returns the legal goods usual at the origin that pay, each with its expected profit a ton, best first."""
        pairs = zip(self.quotes(origin.codes, skill), self.quotes(destination.codes, skill), strict=True)
        paying = [
            (there.sell_cr - here.buy_cr, here.good)
            for here, there in pairs
            if there.sell_cr > here.buy_cr and here.usual and not here.good.illegal
        ]
        return sorted(paying, key=lambda pair: -pair[0])


@lru_cache(maxsize=4)
def averages_of(commerce: Commerce) -> Averages:
    return Averages(commerce)


def _mean(odds: Odds) -> Fraction:
    return _mean_of_2d(*map(odds.__getitem__, TWO_D6.ways))


@cache
def _mean_of_2d(*amounts: Amount) -> Fraction:
    ways = TWO_D6.ways.values()
    return sum((amount.mean * each for amount, each in zip(amounts, ways, strict=True)), Fraction()) / sum(ways)
