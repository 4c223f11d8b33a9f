"""The site's planner and calculator give what the command line gives."""

import os
import random

import pytest
from msgspec import to_builtins
from playwright.sync_api import expect

from atlas.analysis.commerce.averages import averages_of
from atlas.analysis.commerce.circuits import best_circuits
from atlas.analysis.commerce.markets import market_of
from atlas.analysis.commerce.port_week import make_trader
from atlas.analysis.commerce.trips import average_trip
from atlas.analysis.travel.route_planner import plan_route
from atlas.analysis.travel.stops import Stops
from atlas.jobs.graph import run_jobs
from atlas.jobs.runner import Runner
from atlas.model.travel.journey import RouteOptions
from atlas.model.travel.ship import Ship
from atlas.theme.lookup import load_theme
from atlas.views.site.jobs_by_path import SiteRoutes
from tests.support import load_atlas, real_sector, write_files

PAIRS = int(os.environ.get("ATLAS_SYSTEMS", 4000)) // 100
IN_THE_BROWSER = """(cases) => cases.map(({ stops, ship, options, circuits }) => {
    const named = stops.map(Atlas.lookup.byId);
    const { steps, minutes, costCr, obstacle, ...journey } = Atlas.planner.plan(named, ship, options);
    if (obstacle) return [obstacle.start.id, obstacle.reason, obstacle.jumpNeeded];
    const trader = new Atlas.Trader(ship);
    const trip = trader.trip(named[0], named.at(-1), { minutes, costCr, ...journey });
    return [
        steps.map((step) => [step.at.x, step.at.y, step.minutes, step.refuelling]),
        costCr,
        trader.quotes(trader.market(named[0]).kind).map((quote) => [quote.buyCr, quote.sellCr]),
        trip.load.map((item) => [item.kind, item.hundredths, item.eachCr]),
        trip.profitCr,
        circuits ? trader.circuits(named[0]).map((each) => [each.path.map((at) => at.id), each.monthlyProfitCr]) : [],
    ];
})"""


def in_python(stops, ids, named, ship, options, circuits):
    journey = plan_route(stops, named, ship, options)
    if obstacle := journey.obstacle:
        return [ids[obstacle.start], obstacle.reason, obstacle.jump_needed]
    trader, averages = make_trader(ship, stops.commerce), averages_of(stops.commerce)
    ends = [market_of(stops.systems[at], stops.commerce.book) for at in (named[0], named[-1])]
    trip = average_trip(trader, averages, *ends, journey)
    found = best_circuits(stops, named[0], trader) if circuits else []
    return [
        [[*step.at, step.minutes, step.refuelling] for step in journey.steps],
        journey.cost_cr,
        [[quote.buy_cr, quote.sell_cr] for quote in averages.quotes(ends[0].codes, trader.skill)],
        [[item.kind, item.hundredths, item.each_cr] for item in trip.load],
        trip.profit_cr,
        [[[ids[at] for at in each.path], each.monthly_profit_cr] for each in found],
    ]


@pytest.mark.parametrize(
    ("sector", "book"), [("Spinward Marches.tab", "mongoose"), ("Trojan Reach.tab", "cepheus"), ("", "mongoose")]
)
def test_random_ships_and_stops_get_the_same_route_days_cost_prices_and_circuits(
    sector, book, tmp_path, visit, hosting
):
    source = f"import = '{real_sector(sector)}'" if sector else "density = 0.12\nposition = [-1, -1]"
    atlas = load_atlas(write_files(tmp_path, {"sector.toml": f'name = "Varn"\ncommerce = "{book}"\n{source}'}))
    routes = {
        path: job
        for path, job in SiteRoutes(atlas, load_theme(), ()).table().items()
        if path.startswith(("assets/", "trade", "404")) and not path.endswith(("-mid.js", "-near.js", "far.js"))
    }
    page = visit(hosting(dict(zip(routes, run_jobs(routes.values(), Runner()), strict=True))).url, "trade.html")
    expect(page.locator(".results")).to_contain_text("Type the world")

    stops, dice = Stops(atlas.edition), random.Random(sector)
    ids, cases, expected = {at: f"varn/{at.code}" for at in stops.systems}, [], []
    for _ in range(PAIRS):
        named = [dice.choice(list(ids))]
        named += [
            dice.choice(stops.within(named[0], dice.choice([3, 8, 20])) or named) for _ in range(dice.choice([1, 1, 2]))
        ]
        jump = dice.choice([1, 2, 2, 3, 4])
        skills = {name: dice.randint(0, 3) for name in ("broker", "steward")}
        switches = {name: dice.random() < 0.6 for name in ("streamlined", "armed")}
        ship = Ship(
            jump=jump, fuel_tons=20 * dice.randint(jump, 4), thrust=dice.choice([1, 2, 3.5]), **skills, **switches
        )
        limits = {name: dice.random() < 0.3 for name in ("avoid_red", "avoid_amber", "need_fuel", "track_fuel")}
        options = RouteOptions(
            by=dice.choice(["jumps", "jumps", "fastest", "cheapest"]), tank_full=dice.random() < 0.7, **limits
        )
        camel = {
            name.replace("_", " ").title().replace(" ", "").replace(name[0].upper(), name[0], 1): on
            for name, on in limits.items()
        }
        choices, circuits = camel | {"by": options.by, "tankEmpty": not options.tank_full}, jump < 3
        cases.append(
            {"stops": [ids[at] for at in named], "ship": to_builtins(ship), "options": choices, "circuits": circuits}
        )
        expected.append(in_python(stops, ids, named, ship, options, circuits))
    assert sum(len(each) > 3 for each in expected) > PAIRS / 5
    assert page.evaluate(IN_THE_BROWSER, cases) == expected


def test_on_a_phone_with_no_network_the_best_cargo_is_two_taps_away_and_the_ship_is_remembered(visit, on_disk):
    page = visit(on_disk, "varn/0107.html", 375, offline=True)
    page.locator(".contents").get_by_text("Trade").tap()
    expect(page.locator("#trade .runs tbody tr").first).to_be_in_viewport()
    page.get_by_text("Work out a trip").tap()
    page.locator(".results").get_by_role("link", name="Pell").first.tap()
    expect(page.locator(".results h2")).to_have_text("Thistle to Pell")
    before = page.locator(".results dd").first.inner_text()

    page.get_by_text("Your ship").tap()
    page.get_by_label("Broker").fill("4")
    page.get_by_label("Broker").blur()
    expect(page.locator(".results dd").first).not_to_have_text(before)
    after = page.locator(".results dd").first.inner_text()
    page.reload()
    expect(page.locator(".results dd").first).to_have_text(after)

    page.get_by_text("Your ship").tap()
    page.get_by_label("Tank").fill("5")
    page.get_by_label("Tank").blur()
    expect(page.locator(".results")).to_contain_text("does not hold one jump")
    page.get_by_text("Back to the campaign").tap()
    expect(page.locator(".results dd").first).to_have_text(before)
