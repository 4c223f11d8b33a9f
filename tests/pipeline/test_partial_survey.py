"""`route` and `trade` generate only the systems that they look at, and must answer as if they had generated all."""

import random

import pytest

from atlas.analysis.travel.stops import Stops
from atlas.diagnostics import AtlasError, Report
from atlas.jobs.cache import Cache
from atlas.jobs.runner import Runner
from atlas.model.travel.journey import RouteOptions
from atlas.pipeline import stages
from atlas.pipeline.trade import TravelReports, answer
from tests.support import ROOT

QUESTIONS = [
    lambda reports, named: reports.route(named, RouteOptions(track_fuel=True)),
    lambda reports, named: reports.route(named, RouteOptions(by="cheapest", avoid_amber=True)),
    lambda reports, named: reports.market(reports.trader(None, None), named[0], named[1]),
    lambda reports, named: reports.market(reports.trader(None, None), named[0], None),
    lambda reports, named: reports.circuits(reports.trader(None, None), named[0]),
]


def outcome(function, *arguments, **options):
    try:
        return function(*arguments, **options)
    except AtlasError as error:
        return error.problems


@pytest.mark.parametrize("referee", [False, True])
def test_answers_are_those_of_the_whole_edition(referee, tmp_path):
    dice, report = random.Random(referee), Report()
    campaign = stages.read(ROOT / "content", report)
    with Runner(cache=Cache(tmp_path)) as runner:
        edition = stages.edition(campaign, runner, report, referee=referee)
        whole = TravelReports(edition, Stops(edition), stages.theme(campaign, report), edition.settings.ship, 100)
        for ask in QUESTIONS * 2:
            start = dice.choice([at for at in whole.listings if whole.stops.within(at, 5)])
            named = [start, dice.choice(whole.stops.within(start, 5))]
            codes = [at.code for at in named]
            partial = outcome(answer, campaign, codes, ask, runner, Report(), referee=referee, width=100, jump=None)
            assert partial == outcome(ask, whole, named)
