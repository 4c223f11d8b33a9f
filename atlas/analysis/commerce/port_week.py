"""Gathers one week at one port: what is for sale, and the trip to each destination."""

from msgspec import Struct

from atlas.analysis.commerce.averages import averages_of
from atlas.analysis.commerce.best_load import best_load
from atlas.analysis.commerce.markets import Closure, market_of
from atlas.analysis.commerce.trips import Trader, Trip
from atlas.analysis.commerce.weekly_rolls import Bookings, Lot, throw_bookings, throw_lots, throw_sale_prices
from atlas.analysis.travel.route_planner import plan_route
from atlas.analysis.travel.stops import Stop, Stops
from atlas.dice import Dice
from atlas.hexes import Hex
from atlas.model.atlas import Edition
from atlas.model.dates import FIRST_MARKET_DAY, Date
from atlas.model.travel.commerce import Commerce, Good
from atlas.model.travel.journey import TRADING, Journey
from atlas.model.travel.ship import LONGEST_JUMP, Ship
from atlas.rules.commerce import BOOKS


class Run(Struct, frozen=True):
    """Holds this week's business for one destination."""

    to: Hex
    parsecs: int
    closure: Closure | None
    sale_cr: dict[str, int]  # expected, by good
    bookings: Bookings
    journey: Journey
    trip: Trip | None  # None if the ship cannot get there


class PortWeek(Struct, frozen=True):
    """Holds one week's throws at one port."""

    at: Hex
    date: Date
    closure: Closure | None
    stop: Stop
    lots: list[Lot]
    offers_cr: list[tuple[Good, int]]  # what buyers here will pay
    runs: list[Run]  # nearest first


def make_trader(ship: Ship | None, commerce: Commerce, dealer_broker: int | None = None) -> Trader:
    ship = ship or Ship()
    return Trader(
        ship, commerce, ship.broker - (BOOKS[commerce.book].dealer_broker if dealer_broker is None else dealer_broker)
    )


def port_week(edition: Edition, stops: Stops, trader: Trader, at: Hex, destination: Hex | None = None) -> PortWeek:
    """Returns the week of the edition's date, with a run to the destination, or else to each system one jump away."""
    book, slugs = trader.commerce.book, {sector.position: sector.slug for sector in edition.sectors}
    dice = Dice(edition.market_seeds[slugs[at.position]], at.code, "")
    origin = market_of(stops.system(at), book)
    lots, runs = throw_lots(trader, origin, dice), []
    for to in [destination] if destination else sorted(stops.within(at, trader.ship.jump), key=at.distance):
        there, parsecs = market_of(stops.system(to), book), at.distance(to)
        journey = plan_route(stops, (at, to), trader.ship, TRADING)
        # Where this ship cannot go, the fares are those of the ship that would take the fewest jumps.
        hops = journey.hops or [min(left, LONGEST_JUMP) for left in range(parsecs, 0, -LONGEST_JUMP)]
        own_dice = dice.fork(f"to {slugs[to.position]} {to.code}")
        bookings = throw_bookings(trader, origin, there, parsecs, hops, own_dice)
        quotes = () if there.closure else averages_of(trader.commerce).quotes(there.codes, trader.skill)
        sale_cr = {quote.good.name: quote.sell_cr for quote in quotes}
        trip = None if journey.obstacle else trader.trip(best_load(trader, lots, sale_cr, bookings), journey)
        runs.append(Run(to, parsecs, there.closure, sale_cr, bookings, journey, trip))
    date = edition.settings.date or FIRST_MARKET_DAY
    return PortWeek(at, date, origin.closure, stops[at], lots, throw_sale_prices(trader, origin, dice), runs)


def best_run(week: PortWeek, stops: Stops) -> Run | None:
    """Returns the run with the greatest profit. A red zone is interdicted, so it is chosen only if it was asked for."""
    allowed = [
        (run.trip.profit_cr, run) for run in week.runs if run.trip and not run.closure and stops[run.to].zone != "red"
    ]
    return max(allowed, key=lambda pair: pair[0])[1] if allowed else None
