"""The sample campaign's notes rely on these facts."""

import pytest

from atlas.analysis.travel.route_planner import plan_route
from atlas.analysis.travel.stops import Stops
from atlas.hexes import Hex
from atlas.model.travel.journey import RouteOptions
from atlas.model.travel.ship import Ship
from tests.support import SAMPLE, load_edition, run

TINDER, LANTERN, WICK = map(Hex.parse, ("1418", "1618", "1818"))


@pytest.fixture(scope="module")
def edition():
    return load_edition(SAMPLE)


def test_the_sample_gets_no_warning():
    checked = run("check", SAMPLE)
    assert checked.exit_code == 0 and "warning" not in checked.output


def from_tinder(stops, end):
    return plan_route(stops, [TINDER, end], Ship(jump=2), RouteOptions())


def test_the_lampway_is_the_only_crossing_that_players_know(edition):
    assert from_tinder(Stops(edition), WICK).path == (TINDER, LANTERN, WICK)
    others = Stops(edition)
    del others.systems[LANTERN]
    assert from_tinder(others, WICK).obstacle.jump_needed == 4


@pytest.mark.parametrize("hex", ["0813", "2412", "1031", "1316", "1411", "1420", "1811", "2633"])
def test_the_players_ship_can_reach_every_place_in_the_story(edition, hex):
    assert from_tinder(Stops(edition), Hex.parse(hex)).path
