"""Writes a route, a week's market or the round trips from a world as JSON."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import json

from atlas.analysis.commerce.circuits import Circuit
from atlas.analysis.commerce.port_week import PortWeek, Run
from atlas.analysis.commerce.trips import Trader, Trip
from atlas.analysis.commerce.weekly_rolls import Bookings
from atlas.hexes import Hex
from atlas.model.starmap import Listing
from atlas.model.travel.commerce import PASSAGES
from atlas.model.travel.journey import Journey, days

Listings = Mapping[Hex, Listing]


def route_json(journey: Journey, listings: Listings, *, priced: bool) -> bytes:
    stops = [
        _place(step.at, listings)
        | {"parsecs": step.parsecs, "day": days(step.minutes), "refuel": step.refuelling or None}
        for step in journey.steps
    ]
    totals = {"jumps": journey.jumps, "parsecs": journey.parsecs, "days": days(journey.minutes)}
    costs = {
        name: getattr(journey, name) if priced else None for name in ("cost_cr", "fuel_cr", "berthing_cr", "running_cr")
    }
    return _encoded(totals | costs | {"stops": stops})


def week_json(week: PortWeek, run: Run | None, trader: Trader) -> bytes:
    commerce, sold, sale_cr = trader.commerce, week.stop.port_fuel, run.sale_cr if run else {}
    nobody = dict.fromkeys(PASSAGES, 0)
    market = [
        {
            "good": lot.good.name,
            "tons": lot.tons,
            "base_price_cr": lot.good.price_cr,
            "price_cr": lot.price_cr,
            "illegal": lot.good.illegal,
            "expected_sale_cr": sale_cr.get(lot.good.name),
        }
        for lot in week.lots
    ]
    bookings = run.bookings if run else Bookings(passengers=nobody, fares_cr=nobody)
    return _encoded(
        {
            "date": str(week.date),
            "rules": commerce.book,
            "ship": trader.ship,
            "from": week.at.code,
            "to": run and run.to.code,
            "parsecs": run and run.parsecs,
            "no_market": week.closure,
            "berthing_cr": week.stop.berthing_cr,
            "fuel": {
                "refined_cr": commerce.refined_cr if sold == "refined" else None,
                "unrefined_cr": commerce.unrefined_cr if sold else None,
            },
            "market": market,
            "offers": [{"good": good.name, "price_cr": cr, "illegal": good.illegal} for good, cr in week.offers_cr],
            **{name: getattr(bookings, name) for name in Bookings.__struct_fields__},
            "trip": _trip(run.trip) if run and run.trip else None,
        }
    )


def circuits_json(circuits: Sequence[Circuit], listings: Listings) -> bytes:
    found = [
        {
            "ports": [_place(at, listings) for at in each.path],
            "days": days(each.minutes),
            "profit_cr": each.profit_cr,
            "monthly_profit_cr": each.monthly_profit_cr,
            "trips": [_trip(trip) for trip in each.trips],
        }
        for each in circuits
    ]
    return _encoded({"circuits": found})


def _trip(trip: Trip) -> dict[str, Any]:
    load = [
        {"kind": item.kind, "good": item.name or None, "amount": item.hundredths / 100, "income_cr": item.income_cr}
        for item in trip.load
    ]
    sums = {"outlay_cr": trip.outlay_cr, "cost_cr": trip.cost_cr, "profit_cr": trip.profit_cr}
    return {"load": load, "days": days(trip.minutes), **sums}


def _place(at: Hex, listings: Listings) -> dict[str, Any]:
    listing = listings.get(at)
    return {"hex": at.code, "sector": listing and listing.sector, "name": listing and listing.system.name}


def _encoded(value: object) -> bytes:
    return json.format(json.encode(value), indent=1) + b"\n"
