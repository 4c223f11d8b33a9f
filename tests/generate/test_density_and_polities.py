from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from atlas.generate.density import occupied_hexes, roll_scarcity
from atlas.generate.polities.roll import roll_polities
from atlas.hexes import Hex, sector_hexes
from atlas.model.inputs.campaign import DensityPatch, PolityPlan, SubsectorPlan
from atlas.model.inputs.given import GivenSystem, Naming
from atlas.model.sector import Border, Route, Sector
from atlas.model.territory import connected_parts, widened
from atlas.rules.names.generator import body_names, system_name
from atlas.rules.names.syllables import SOUNDS
from tests.generate.plans import OSTREL, complaints, importing, plan, survey, systems


def occupied(shaped=True, **changes):
    asked = plan(**changes)
    return set(occupied_hexes(asked, roll_scarcity(asked.seed, shaped=shaped)))


@pytest.mark.parametrize("seed", "abcde")
def test_the_share_of_hexes_is_the_density(seed):
    assert (len(occupied(seed=seed, density=0)), len(occupied(seed=seed, density=1))) == (0, 1280)
    for density in (1 / 36, 1 / 6, 0.5, 11 / 12):
        assert len(occupied(seed=seed, density=density)) == pytest.approx(1280 * density, abs=14)


def test_a_shaped_sector_has_rifts():
    def voids(hexes):
        return len(set(sector_hexes()) - widened(hexes))

    assert voids(occupied(density=0.5)) > 2 * voids(occupied(shaped=False, density=0.5))


def test_subsectors_rifts_and_clusters_have_their_own_density():
    rift, cluster = (
        DensityPatch(hexes=("0501", "0520"), radius=1, density=0),
        DensityPatch(hexes=("2030",), radius=2, density=1),
    )
    subsectors = {"D": SubsectorPlan(density=0), "P": SubsectorPlan(density=1)}
    hexes = occupied(density=0.5, subsectors=subsectors, patches=(rift, cluster))
    counts = Counter(at.subsector for at in hexes)
    assert (counts["D"], counts["P"]) == (0, 80)
    assert not any(4 <= at.x <= 6 and at.y <= 20 for at in hexes)
    assert hexes.issuperset(Hex(20, 30).within(2))


@settings(max_examples=6)
@given(st.text("abc", max_size=4), st.floats(0.005, 0.03), st.floats(0.005, 0.03), st.booleans())
def test_raising_the_density_keeps_every_system(seed, density, rise, shaped):
    def essentials(density):
        found = systems(plan(seed=seed, density=density, roll_shape=shaped))
        return {(s.hex, s.name, s.uwp, s.stellar, s.allegiance) for s in found.values()}

    assert essentials(density) <= essentials(density + rise)


@pytest.mark.parametrize(("seed", "count"), [("a", None), ("b", None), ("c", 1), ("d", 10)])
def test_rolled_polities_are_whole_and_apart(seed, count):
    rolled_polities = roll_polities(seed, count, Naming())
    assert len(rolled_polities) == count or 4 <= len(rolled_polities) <= 6
    for field in (lambda p: p.code[:2], lambda p: p.name, lambda p: p.colour):
        assert len({field(rolled_polity.polity) for rolled_polity in rolled_polities}) == len(rolled_polities)
    assert 0.45 < sum(len(rolled_polity.hexes) for rolled_polity in rolled_polities) / 1280 < 0.65
    for rolled_polity in rolled_polities:
        assert len(connected_parts(rolled_polity.hexes)) == 1
        assert all(
            widened(rolled_polity.hexes).isdisjoint(other.hexes)
            for other in rolled_polities
            if other is not rolled_polity
        )


def test_a_rolled_polity_has_its_worlds_and_one_capital():
    sector = survey(plan(density=0.05))
    assert len(set(sector.subsectors.values())) == 16
    polities = {polity.code: polity for polity in sector.polities}
    for border in sector.borders:
        members = [system for system in sector.systems if system.allegiance == border.allegiance]
        assert members == [system for system in sector.systems if Hex.parse(system.hex) in border.hexes]
        assert [s.hex for s in members if "Cx" in s.remarks] == [polities[border.allegiance].capital]
    assert any(system.allegiance == "Na" for system in sector.systems)
    names = [name for s in sector.systems for name in (*(t.name for t in s.stars), *(b.name for b in s.bodies))]
    assert len(set(names)) == len(names)


def test_polities_can_be_switched_off_and_are_not_rolled_over_an_import():
    assert not survey(plan(roll_polities=0), only="").borders
    assert not survey(importing(OSTREL), only="").borders
    asked = survey(importing(OSTREL, *(GivenSystem(hex=at.code) for at in list(sector_hexes())[::60]), roll_polities=2))
    assert len(asked.borders) == 2
    assert next(system for system in asked.systems if system.name == "Ostrel").allegiance == "ImDd"


def test_the_referees_polity_takes_its_hexes_from_the_others():
    own = PolityPlan(code="Qr", name="Quarrel", capital="1620", radius=2, hexes=("0101",), naming=Naming("oceanic"))
    sector = survey(plan(density=1, polities=(own,)), only="1620")
    held = {*Hex(16, 20).within(2), Hex(1, 1)}
    members = [system for system in sector.systems if system.allegiance == "Qr"]
    assert {Hex.parse(system.hex) for system in members} == held
    assert [(b.allegiance, set(b.hexes)) for b in sector.borders if held.intersection(b.hexes)] == [("Qr", held)]
    assert [system.hex for system in members if "Cx" in system.remarks] == ["1620"]
    assert all(system.name.endswith(tuple(SOUNDS["oceanic"].tails)) for system in members)


def test_a_hidden_enclave_leaves_no_hole_in_the_border_around_it():
    empire = Sector(name="Reach", borders=(Border(hexes=tuple(Hex(5, 5).within(4)), allegiance="ImDd"),))

    def outer_border(visibility):
        edits, polities = (
            (GivenSystem(hex="0507", visibility=visibility, name="Lair"),),
            (PolityPlan(code="Qr", capital="0507"),),
        )
        return survey(importing(OSTREL, sector=empire, edits=edits, polities=polities), only="").borders[0]

    assert outer_border("hidden") == empire.borders[0]
    assert Hex(5, 7) not in outer_border("known").hexes


def test_a_rolled_polity_can_be_changed_or_removed():
    before = survey(plan(density=0.1), only="")
    first, second = before.polities[1:3]
    seat = next(s.hex for s in before.systems if s.allegiance == first.code and s.hex != first.capital)
    changes = (
        PolityPlan(code=first.code, name="Quarrel", colour="#123456", capital=seat),
        PolityPlan(code=second.code, remove=True),
    )
    after = survey(plan(density=0.1, polities=changes), only="")
    border = next(border for border in after.borders if border.allegiance == first.code)
    assert (border.label, border.colour, border.hexes) == ("Quarrel", "#123456", before.borders[0].hexes)
    assert [s.hex for s in after.systems if s.allegiance == first.code and "Cx" in s.remarks] == [seat]
    assert second.code not in {each.allegiance for each in (*after.systems, *after.borders)}
    assert [system.name for system in after.systems] == [system.name for system in before.systems]


@pytest.mark.parametrize(
    ("polity", "message"),
    [
        (PolityPlan(code="Qr", capital="0101"), "0101, which is empty"),
        (PolityPlan(code="Qr", radius=2), "radius but no capital"),
        (PolityPlan(code="Qr", name="Quarrel"), "warning: no world belongs to Qr"),
    ],
)
def test_a_polity_that_cannot_be_is_reported(polity, message):
    assert message in complaints(importing(OSTREL, polities=(polity,)))


def test_a_word_list_names_worlds_until_it_runs_out():
    words = ("Valencia", "Toledo", "Granada")
    names = [s.name for s in survey(plan(density=0.1, naming=Naming(words=words)), only="").systems]
    assert {*words, "Valedo"} <= set(names)
    assert len(set(names)) == len(names)


def test_rolled_names_avoid_imported_ones():
    taken = system_name("lantern", "0909"), next(body_names("lantern", "0909"))
    found = systems(
        importing(
            GivenSystem(hex="0101", name=taken[0]), GivenSystem(hex="0102", name=taken[1]), GivenSystem(hex="0909")
        )
    )
    assert not {found["0909"].name, found["0909"].stars[0].name} & set(taken)
    assert ("name" in found["0909"].rolled, "name" in found["0101"].rolled) == (True, False)


def test_only_what_an_import_lacks_is_worked_out():
    route = Route(start=Hex(5, 5), end=Hex(5, 6))
    supplied = Sector(name="Reach", routes=(route,), borders=(Border(hexes=(Hex(5, 5),), allegiance="ImDd"),))
    bare, whole = survey(importing(OSTREL, routes=(route,))), survey(importing(OSTREL, sector=supplied))
    assert (bare.traffic.couriers, bare.outline_polities, bare.routes) == (True, True, (route,))
    assert (whole.traffic.couriers, whole.outline_polities) == (False, False)
