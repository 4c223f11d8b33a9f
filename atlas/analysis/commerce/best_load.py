"""Chooses the most profitable load from one week's actual offers."""

from collections.abc import Iterable

from atlas.analysis.commerce.trips import Item, Trader, fill_berths, fill_hold
from atlas.analysis.commerce.weekly_rolls import Bookings, Lot
from atlas.model.travel.commerce import MAIL_TONS
from atlas.rules.commerce import BOOKS


def best_load(trader: Trader, lots: Iterable[Lot], sale_cr: dict[str, int], bookings: Bookings) -> list[Item]:
    """Returns the legal load with the greatest expected income. `sale_cr` has each good's price at the destination.

    Lots of freight go whole, and so does the mail. So each tonnage that they can add up to is tried, and the rest of
    the hold filled with cargo.
    """
    hold, rate = trader.ship.cargo_tons, bookings.freight_cr_per_ton
    splittable = _cargoes(lots, sale_cr)
    totals = {0}
    if BOOKS[trader.commerce.book].loose_freight:
        splittable += [Item("freight", 100 * lot.tons, rate) for lot in bookings.freight]
    else:
        for lot in bookings.freight:
            totals |= {tons + lot.tons for tons in totals if tons + lot.tons <= hold}
    loads = [
        [
            *fill_hold(splittable, hold - mail - freight),
            Item("mail", 100 * mail, trader.commerce.mail_cr // MAIL_TONS),
            Item("freight", 100 * freight, rate),
        ]
        for mail in sorted({0, MAIL_TONS * bookings.mail_containers})
        for freight in sorted(totals)
        if mail + freight <= hold
    ]
    best = max(loads, key=lambda load: sum(item.income_cr for item in load))
    waiting = [Item(passage, 100 * count, bookings.fares_cr[passage]) for passage, count in bookings.passengers.items()]
    return [item for item in best if item.hundredths] + fill_berths(waiting, trader.ship, step=100)


def _cargoes(lots: Iterable[Lot], sale_cr: dict[str, int]) -> list[Item]:
    offers: dict[str, Item] = {}
    for lot in (lot for lot in lots if not lot.good.illegal and lot.good.name in sale_cr):
        name = lot.good.name
        hundredths = 100 * lot.tons + (offers[name].hundredths if name in offers else 0)
        offers[name] = Item("cargo", hundredths, sale_cr[name] - lot.price_cr, name, lot.price_cr)
    return list(offers.values())
