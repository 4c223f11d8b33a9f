"""Answers `atlas route` and `atlas trade` from an edition."""

from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace

from atlas.analysis.analyse import listings
from atlas.analysis.commerce.circuits import best_circuits
from atlas.analysis.commerce.markets import market_of
from atlas.analysis.commerce.port_week import PortWeek, Run, best_run, make_trader, port_week
from atlas.analysis.commerce.trips import Trader
from atlas.analysis.target_lookup import find_system, refuse_secret_targets
from atlas.analysis.travel.route_planner import plan_route
from atlas.analysis.travel.stops import Stops
from atlas.diagnostics import AtlasError, Report, user_error
from atlas.edition.drop_secrets import edition_without_notes
from atlas.hexes import Hex
from atlas.jobs.runner import Runner
from atlas.model.atlas import Edition
from atlas.model.history import Timeline
from atlas.model.inputs.campaign import Campaign
from atlas.model.travel.journey import RouteOptions
from atlas.model.travel.ship import Ship
from atlas.pipeline import stages
from atlas.theme.lookup import Theme
from atlas.theme.words import load_words
from atlas.views.blocks import Block
from atlas.views.commerce import json_reports
from atlas.views.commerce.route import obstacle_text, route_block, route_totals
from atlas.views.commerce.trips import circuit_blocks, load_blocks, other_runs
from atlas.views.commerce.week import WeekView
from atlas.views.commerce.wording import ship_note
from atlas.views.terminal import blocks_text

_REHEARSALS = 3  # after that, it is quicker to generate every system


def answer(
    campaign: Campaign,
    targets: Sequence[str],
    ask: Callable[["TravelReports", list[Hex]], str],
    runner: Runner,
    report: Report,
    *,
    referee: bool,
    width: int | None,
    jump: int | None,
) -> str:
    """Returns the answer about the named systems.

    Only the systems that its search looks at are generated. The search is rehearsed to find out which those are.
    """
    theme = stages.theme(campaign, report)

    def edition_of(on_the_day: Timeline) -> Edition:
        edition = edition_without_notes(campaign, on_the_day, report, referee=referee)
        report.stop_on_errors()
        return edition

    def reports(generated: Collection[Hex] | None) -> TravelReports:
        edition = bare if generated == set() else edition_of(stages.timeline(campaign, runner, report, generated))
        return TravelReports(edition, Stops(edition, generated), theme, ship, width)

    outline = stages.timeline(campaign, runner, report, only=())
    bare, ship = edition_of(outline), campaign.settings.ship_with_jump(jump)
    if not referee:
        refuse_secret_targets(outline.sectors, targets)
    found = (find_system(bare.sectors, text, former_names=outline.former_names) for text in targets)
    named = [sector.locate(system.hex) for sector, system in found]
    generated = set(named[0].within(2 * ship.jump) if len(named) == 1 else ())  # a market looks at its neighbours
    for _ in range(_REHEARSALS):
        attempt = reports(generated)
        try:
            text = ask(attempt, named)
            if not attempt.stops.missing:
                return text
        except AtlasError:
            if not attempt.stops.missing:
                raise
        generated |= attempt.stops.missing.union(named)
    return ask(reports(None), named)


class TravelReports:
    """Holds what both commands need. Each answer is text for a terminal of that width, or JSON if there is none."""

    def __init__(self, edition: Edition, stops: Stops, theme: Theme, ship: Ship, width: int | None) -> None:
        self.edition, self.theme, self.width = edition, theme, width
        self.settings, self.words, self.stops = edition.settings, load_words(theme), stops
        self.listings = {listing.at: listing for listing in listings(edition.sectors)}
        self.ship = ship

    def route(self, named: Sequence[Hex], options: RouteOptions) -> str:
        if options.by == "cheapest" and not self.edition.commerce:
            raise _no_commerce("nothing has a price")
        journey = plan_route(self.stops, named, self.ship, options)
        if journey.obstacle:
            raise user_error(*obstacle_text(journey.obstacle, self.ship, self.listings, self.words))
        if not self.width:
            return json_reports.route_json(journey, self.listings, priced=bool(self.edition.commerce)).decode()
        ends = {"start": self._name(named[0]), "end": self._name(named[-1])}
        totals = route_totals(journey, self.settings, self.words)
        title = self.words.say("journey.title", **ends, jump=self.ship.jump, totals=totals)
        return self._text(title, [route_block(journey, self.ship, self.listings, self.settings, self.words)])

    def trader(self, broker: int | None, dealer_broker: int | None) -> Trader:
        if not self.edition.commerce:
            raise _no_commerce("there are no markets")
        ship = self.ship if broker is None else replace(self.ship, broker=broker)
        return make_trader(ship, self.edition.commerce, dealer_broker)

    def market(self, trader: Trader, at: Hex, to: Hex | None) -> str:
        if at == to:
            raise user_error(f"{self._name(at)} is both the start and the destination.", "Name another with --to.")
        week = port_week(self.edition, self.stops, trader, at, to)
        run = week.runs[0] if to else None if week.closure else best_run(week, self.stops)
        if not self.width:
            return json_reports.week_json(week, run, trader).decode()
        view = WeekView(week, trader.commerce, self.listings, self.words)
        notes = [self._ship_note(trader), "" if self.settings.date else self.words["trade.no_date"]]
        blocks = [] if week.closure else [Block(text=" ".join(notes)), *self._business(view, week, run)]
        return self._text(view.title(), [view.port(), *blocks])

    def circuits(self, trader: Trader, at: Hex) -> str:
        closure = market_of(self.stops.system(at), trader.commerce.book).closure
        found = [] if closure else best_circuits(self.stops, at, trader)
        if not self.width:
            return json_reports.circuits_json(found, self.listings).decode()
        name = self._name(at)
        opening = Block(text=self.words.say(f"trade.{closure}", name=name) if closure else self._ship_note(trader))
        blocks = [] if closure else circuit_blocks(found, self.listings, self.words)
        return self._text(self.words.say("trade.circuits", name=name), [opening, *blocks])

    def _business(self, view: WeekView, week: PortWeek, run: Run | None) -> list[Block]:
        blocks = view.for_sale(run)
        if others := [each for each in week.runs if each is not run and each.trip and not each.closure]:
            blocks.append(other_runs(others, self.listings, self.words))
        if not run:
            return blocks + [Block(text=self.words["trade.none_in_range"])] * (not others)
        blocks.append(view.bookings(run))
        if run.journey.obstacle:
            blocks.append(
                Block(text=" ".join(obstacle_text(run.journey.obstacle, self.ship, self.listings, self.words)))
            )
        return blocks + (load_blocks(run.trip, self._name(run.to), self.words) if run.trip else [])

    def _name(self, at: Hex) -> str:
        return self.words.system_name(self.listings[at].system)

    def _ship_note(self, trader: Trader) -> str:
        return ship_note(trader.ship, self.words, described=bool(self.settings.ship))

    def _text(self, title: str, blocks: list[Block]) -> str:
        return blocks_text(title, blocks, self.theme, self.width or 0)


def _no_commerce(result: str) -> AtlasError:
    return user_error(f"this campaign has commerce = false, so {result}.", "Remove that line to trade.")
