import pytest
from msgspec.structs import replace

from atlas.analysis.analyse import analyse, with_computed_borders_and_routes
from atlas.analysis.ports import pairs_within, port_of
from atlas.analysis.trade_routes import Trader, world_trade_number
from atlas.hexes import Hex, sector_hexes
from atlas.jobs.cache import Cache
from atlas.jobs.runner import Runner
from atlas.model.atlas import Edition, yearly_trade_cr
from atlas.model.sector import Border, Polity, Route, RouteSettings, Sector
from atlas.model.settings import Settings
from atlas.model.system import System
from tests.support import marches


def world(code, uwp="A867999-C", remarks="", allegiance="Qr", **more):
    return System(hex=code, name=code, uwp=uwp, remarks=tuple(remarks.split()), allegiance=allegiance, **more)


def sector(*systems, **more):
    return Sector(name="Reach", systems=systems, **more)


def edition(*sectors):
    return Edition(name="", referee=False, settings=Settings(), sectors=sectors)


def atlas_of(*sectors):
    return analyse(edition(*sectors), Runner())


def lines(atlas, kind):
    return {(route.start.code, route.end.code): route.volume for route in atlas.starmap.routes if route.kind == kind}


def port(system):
    power = Polity(code=system.allegiance, name="", parent="Qr" if system.allegiance == "QrXa" else None).power
    return port_of(system, Hex(1, 1), power, RouteSettings())


@pytest.mark.parametrize(
    ("uwp", "wtn"),
    [
        *[("A788899-C", 10), ("A646930-D", 11), ("A000A00-F", 13), ("A000A00-E", 12), ("B000500-4", 6)],
        *[("B000500-5", 7), ("B000600-8", 8), ("C000A00-F", 11), ("C000200-4", 3), ("D000900-9", 9)],
        *[("E000900-0", 6), ("E000100-0", 1), ("X000900-9", 3), ("X000200-1", 0)],
    ],
)
def test_world_trade_numbers_follow_the_table(uwp, wtn):
    assert world_trade_number(port(world("0101", uwp))) == wtn


def test_the_worked_example_trades_a_billion_credits():
    btn = Trader(port(world("0101", "A788899-C"))).btn(Trader(port(world("0107", "A646930-D"))), 6)
    assert (btn, yearly_trade_cr(btn), yearly_trade_cr(btn + 1)) == (18, 10**9, 5 * 10**9)


@pytest.mark.parametrize(
    ("parsecs", "penalty"), {1: 0, 2: 1, 3: 2, 5: 2, 6: 3, 9: 3, 10: 4, 19: 4, 20: 5, 29: 5}.items()
)
def test_distance_costs_trade(parsecs, penalty):
    trader = Trader(port(world("0101")))
    assert trader.btn(trader, parsecs) == 22 - penalty


@pytest.mark.parametrize(
    ("one", "other", "btn"),
    [
        (("Ag", "Qr"), ("Va", "Qr"), 21),
        (("Ag", "Qr"), ("Ag", "Qr"), 20),
        (("Ag Ni", "Qr"), ("In Na", "Qr"), 22),
        (("", "Qr"), ("", "QrXa"), 20),
        (("", "Qr"), ("", "Zz"), 19),
        (("", "NaHu"), ("", "NaHu"), 19),
        (("", "CsQr"), ("", "CsQr"), 19),
        (("", "Wild"), ("", "Qr"), 18),
    ],
)
def test_goods_and_allegiances_change_trade_both_ways(one, other, btn):
    first, second = (Trader(port(world("0101", "A867999-C", *each))) for each in (one, other))
    assert first.btn(second, 3) == second.btn(first, 3) == btn


def test_trade_goes_by_stopovers_and_loads_each_link():
    atlas = atlas_of(sector(world("0101"), world("0104", "C867300-8"), world("0107")))
    assert lines(atlas, "trade") == {("0101", "0104"): 9, ("0104", "0107"): 9}
    assert [(p.at.code, p.btn, p.parsecs) for p in atlas.partners[Hex(1, 1)]] == [("0107", 19, 6), ("0104", 11, 3)]
    assert len(atlas.partners[Hex(1, 4)]) == 2


@pytest.mark.parametrize(
    "stopover",
    [world("0104", zone="red"), world("0104", remarks="Di"), System(hex="0104", name="", visibility="charted")],
)
def test_no_ship_stops_at_a_closed_or_unsurveyed_world(stopover):
    atlas = atlas_of(sector(world("0101"), stopover, world("0107")))
    assert (atlas.starmap.routes, atlas.partners) == ((), {})


def test_the_referee_sets_the_range_and_the_minimum_or_switches_routes_off():
    far, poor = (world("0101"), world("0106")), (world("0101", "C867500-8"), world("0102", "C867500-8"))
    assert not lines(atlas_of(sector(*far)), "trade")
    assert lines(atlas_of(sector(*far, traffic=RouteSettings(trade_jump=5))), "trade")
    assert not lines(atlas_of(sector(*poor)), "trade")
    assert lines(atlas_of(sector(*poor, traffic=RouteSettings(trade_minimum=9))), "trade")
    assert not atlas_of(
        sector(world("0101"), world("0102"), traffic=RouteSettings(trade=False, couriers=False))
    ).starmap.routes


def test_routes_cross_the_edge_and_are_drawn_once():
    both = sector(world("3205", ix=4)), sector(world("0105", ix=4), position=(1, 0))
    routes = atlas_of(*both).starmap.routes
    assert [(r.kind, r.start, r.end) for r in routes] == [(kind, (32, 5), (33, 5)) for kind in ("courier", "trade")]
    assert [(r.start, r.end) for r in with_computed_borders_and_routes(edition(*both), Runner())[1].routes] == [
        ((0, 5), (1, 5))
    ]


def test_couriers_join_the_important_worlds_of_each_power_by_its_own_ports():
    minor = "C867400-8"
    atlas = atlas_of(
        sector(
            *(world("0101", remarks="Cx"), world("0104", minor), world("0107", ix=4), world("0204", "E867400-8")),
            *(world("0105", allegiance="Zz", ix=4), world("0305", allegiance="Zz", ix=4)),
            *(world("0109", allegiance="Na", ix=4), world("0110", allegiance="Na", ix=4)),
        )
    )
    assert set(lines(atlas, "courier")) == {("0101", "0104"), ("0104", "0107"), ("0105", "0305")}


def test_the_referees_route_is_not_drawn_over():
    own = Route(start=Hex(1, 2), end=Hex(1, 1), colour="#112233")
    atlas = atlas_of(sector(world("0101", ix=4), world("0102", ix=4), routes=(own,)))
    assert [route for route in atlas.starmap.routes if route.kind == "courier"] == [own]


def test_missing_borders_hold_a_powers_worlds_and_no_others():
    systems = [world(code) for code in ("0505", "0507", "0705", "0707")]
    systems += [world("0606", allegiance="Na"), world("2020", allegiance="CsQr")]
    (border,) = atlas_of(sector(*systems, outline_polities=True)).starmap.borders
    inside = {at.code for at in border.hexes}
    assert {system.hex for system in systems if system.hex in inside} == {"0505", "0507", "0705", "0707"}
    assert (border.label, border.label_at.code in inside - {system.hex for system in systems}) == ("Qr", True)
    assert not atlas_of(sector(*systems)).starmap.borders


def test_a_worked_out_border_is_open_where_it_crosses_into_the_next_sector():
    both = sector(world("3205"), outline_polities=True), sector(world("0105"), position=(1, 0), outline_polities=True)
    borders = atlas_of(*both).starmap.borders
    assert [(each.hexes, each.beyond) for each in borders] == [(((32, 5),), ((33, 5),)), (((33, 5),), ((32, 5),))]


def test_a_given_border_keeps_its_label_and_moves_with_its_sector():
    border = Border(hexes=(Hex(1, 1), Hex(1, 2)), label="Qr", label_at=Hex(3, 3))
    (moved,) = atlas_of(sector(borders=(border,), position=(-1, 1))).starmap.borders
    assert moved == replace(border, hexes=((-31, 41), (-31, 42)), label_at=(-29, 43))


def test_every_code_in_use_has_a_polity_and_no_other_does():
    declared = Polity(code="Qr", name="Quarrel League"), Polity(code="Un", name="Unmet Empire")
    atlas = atlas_of(
        sector(world("0101"), world("0102", remarks="Cx"), world("0909", allegiance="Qh"), polities=declared)
    )
    assert [(p.code, p.name, p.capital) for p in atlas.polities] == [
        ("Qr", "Quarrel League", "0102"),
        ("Qh", "Qh", None),
    ]


@pytest.mark.parametrize("parsecs", [1, 4])
def test_pairs_within_misses_none(parsecs):
    hexes = list(sector_hexes((-1, 0)))[::7]
    every = ((a, b, hexes[a].distance(hexes[b])) for b in range(len(hexes)) for a in range(b))
    assert sorted(pairs_within(hexes, parsecs)) == sorted(pair for pair in every if pair[2] <= parsecs)


def test_the_marches_keeps_its_own_routes_and_gains_trade():
    starmap = marches().starmap
    given = {frozenset((route.start.code, route.end.code)) for route in marches().edition.sectors[0].routes}
    assert set(map(frozenset, lines(marches(), "courier"))) == given
    assert len(starmap.borders) == 7
    assert set(lines(marches(), "trade").values()) == {8, 9, 10, 11, 12}


def test_routes_are_not_worked_out_again_for_a_change_that_cannot_alter_them(tmp_path):
    class CountingCache(Cache):
        kept = 0

        def keep(self, results):
            self.kept += len(results)
            super().keep(results)

    def steps_run(**changes):
        cache = CountingCache(tmp_path)
        analyse(edition(sector(replace(world("0101"), **changes), world("0102"))), Runner(cache=cache))
        return cache.kept

    assert steps_run() == 2
    assert steps_run(name="Other", zone="amber", bases="N", remarks=("Pz",), pbg="912", stellar="M0 V") == 0
    assert steps_run(zone="red") == 2
