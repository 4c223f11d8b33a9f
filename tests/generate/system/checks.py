"""What always holds, checked from a system's JSON with figures that are written out apart from the code's."""

import json
from math import isclose, isfinite, sqrt

import msgspec

from atlas.generate.system.generate_system import generate_system
from atlas.hexes import COLUMNS, ROWS
from atlas.model.inputs.given import GivenStar, GivenSystem, SystemRequest
from atlas.rules import rule_waivers as gave_way

DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
PRESSURES = {
    "0": (0, 0), "1": (0.001, 0.09), "23": (0.1, 0.42), "45": (0.43, 0.7), "67": (0.71, 1.49), "89": (1.5, 2.49),
    "AF": (0.1, 10), "BC": (0.5, 100), "D": (2.5, 10), "E": (0.1, 0.5),
}  # fmt: skip
LAST_OPEN = {20: 10, 25: 10, 30: 10, 35: 9, 40: 9, 45: 9, 50: 9, 55: 8, 60: 8, 65: 7, 68: 5}
FORBIDDEN = {0: (0, 1), 1: (0, 3), 2: (0, 4), 3: (0, 5), 4: (1, 5), 5: (2, 6), 17: (15, 17)}
SHORT_LIVED = {"Tc", "Pm", "Np", "Pu", "Cf", "Es", "No"}


def request(rules="blended", seed="test", hex="0101", stars=(), options=None, **given):
    if isinstance(stars, str):
        given["stellar"] = stars.replace(",", "")
        stars = tuple(GivenStar(spectral=each) for each in stars.split(", "))
    given = GivenSystem(hex=hex, stars=stars, **{"name": "Test", **given})
    return SystemRequest(given=given, seed=seed, rules=rules, **(options or {}))


def system(*arguments, **given):
    return generate_system(request(*arguments, **given))


def rolled(count, rules="blended", **given):
    for number in range(count):
        seed, place = divmod(number, COLUMNS * ROWS)
        yield system(rules, f"seed {seed}", f"{place // ROWS + 1:02}{place % ROWS + 1:02}", **given)


def as_json(grown):
    return json.loads(msgspec.json.encode(grown))


def bodies_of(data):
    return [each for star in data["stars"] for body in star["bodies"] for each in (body, *body["satellites"])]


def check_sensible(data):
    """What holds under every rule set, whatever is given."""
    bodies, excepted = bodies_of(data), data["exceptions"]
    assert [body["uwp"] for body in bodies if body["mainworld"]] == [data["uwp"]]
    assert "?" not in data["uwp"] + data["pbg"]
    names = [each["name"] for each in (*data["stars"], *bodies)]
    assert all(names)
    assert len(set(names)) == len(names)
    for body in bodies:
        for key in ("au", "year_days", "temperature_k", "albedo"):
            assert isfinite(body[key]) and body[key] > 0, key
        if body["kind"] in ("planet", "gas_giant"):
            for key in ("diameter_km", "density", "mass", "gravity", "day_hours"):
                assert isfinite(body[key]) and body[key] > 0, key
        assert body["seas"] != "water" or (body["pressure"] > 0.01 and 268 <= body["temperature_k"] < 500)
    kinds = [body["kind"] for body in bodies if body["counted"] and not body["mainworld"]]
    if gave_way.TOO_FEW_WORLDS not in excepted:
        assert 1 + len(kinds) == data["worlds"]
    if gave_way.MORE_THAN_PBG not in excepted and "Z" not in data["pbg"]:
        assert DIGITS[kinds.count("belt")] + DIGITS[kinds.count("gas_giant")] == data["pbg"][1:]
    if gave_way.OUTNUMBERED not in excepted:
        people = [DIGITS.index(body["uwp"][4]) for body in bodies if body["uwp"] and not body["hidden"]]
        assert max(people) == DIGITS.index(data["uwp"][4])
    for number, star in enumerate(data["stars"]):
        _check_orbits(data, number, star)


def _check_orbits(data, number, star):
    excepted, bodies = data["exceptions"], [body for body in star["bodies"] if not body["hidden"]]
    orbits = [body["orbit"] for body in bodies]
    assert len(set(orbits)) == len(orbits) or gave_way.SHARED_ORBIT in excepted
    for body in star["bodies"]:
        assert body["au"] > star["radius"] * 0.00465
        assert all((moon["diameter_km"] or 0) < (body["diameter_km"] or 1e9) for moon in body["satellites"])
    if gave_way.FORBIDDEN_ORBIT not in excepted:
        for other in data["stars"]:
            if other["host"] == number:
                at = other["orbit"]
                first, last = (0, 0) if at is None else FORBIDDEN.get(at, (at - 2, at + 1))
                assert not [orbit for orbit in orbits if first <= orbit <= last]
    if gave_way.CLOSED_ORBIT in excepted or gave_way.FORBIDDEN_ORBIT in excepted:
        return
    assert set(orbits) <= set(star["open_orbits"])
    if star["class"].endswith(" V") and star["class"][0] in "AFGKM":
        place = 10 * "OBAFGKM".index(star["class"][0]) + int(star["class"][1])
        column = min(LAST_OPEN, key=lambda each: abs(each - place))
        assert all((column == 20) <= orbit <= LAST_OPEN[column] for orbit in orbits)
    if number:
        assert all(body["orbit"] <= star["orbit"] - 3 and body["au"] <= star["au"] / 3 for body in bodies)


def check_blended(data):
    check_sensible(data)
    excepted = data["exceptions"]
    for star in data["stars"]:
        for body in star["bodies"]:
            assert isclose(body["year_days"], 365.25 * sqrt(body["au"] ** 3 / star["mass"]), rel_tol=0.001)
            if body["tide_locked"]:
                assert isclose(body["day_hours"], 24 * body["year_days"], rel_tol=0.001)
                assert body["tilt_degrees"] <= 1
                assert not [moon for moon in body["satellites"] if not moon["hidden"]]
                assert not body["minor_moons"]
            elif body["orbit"] <= 1 and body["kind"] == "planet" and not body["hidden"]:
                assert gave_way.INNER_SATELLITE in excepted
            for moon in body["satellites"]:
                if moon["orbit_km"] and moon["density"] and not moon["hidden"]:
                    roche = 2.44 * body["diameter_km"] / 2 * (body["density"] / moon["density"]) ** (1 / 3)
                    hill = body["au"] * 1.496e8 * (body["mass"] / (3 * 332_950 * star["mass"])) ** (1 / 3)
                    assert roche < moon["orbit_km"] < hill or gave_way.UNSTABLE_MOON in excepted
    for body in bodies_of(data):
        _check_body(body, excepted)


def _check_body(body, excepted):
    if body["diameter_km"]:
        earths = body["diameter_km"] / 12756.3
        assert isclose(body["gravity"], body["density"] * earths, rel_tol=0.003)
        assert isclose(body["mass"], body["density"] * earths**3, rel_tol=0.003)
    if not body["uwp"]:
        return
    size, air, seas = body["uwp"][1:4]
    assert DIGITS[max(round((body["diameter_km"] or 0) / 1609.344), body["kind"] == "planet")] == size or size in "RS"
    assert round(body["water_share"] * 10) == min(DIGITS.index(seas), 10)
    least, most = next((limits for digits, limits in PRESSURES.items() if air in digits), (0.1, 10))
    assert least <= body["pressure"] <= most
    assert not SHORT_LIVED & set(body["resources"])
    assert (body["geography"] in ("all land", None)) == (seas == "0") or size == "0" or size == "R"
    remarks = set(body["remarks"])
    if body["mainworld"] and remarks & {"Ag", "Ga", "Ri"} and not remarks & {"Ho", "Co", "Fr", "Tr", "Tu"}:
        assert 268 <= body["temperature_k"] <= 313 or gave_way.NOT_TEMPERATE in excepted


def check_story(data):
    """What holds where nothing odd is typed: the remark, the temperature and the seas agree."""
    for body in bodies_of(data):
        remarks, mean_k = set(body["remarks"]), body["temperature_k"]
        assert body["day_hours"] is None or body["day_hours"] >= 6
        assert all(moon["mass"] < body["mass"] for moon in body["satellites"] if body["mass"])
        if body["kind"] == "planet" and body["uwp"][2] in "23456789DE":
            assert body["gravity"] <= 1.5
            assert body["seas"] != "exotic", "water boils under breathable air"
        if remarks & {"Co", "Tu", "Fr"}:
            assert mean_k < 268 and body["seas"] != "water"
        if remarks & {"Ho", "Tr"}:
            assert mean_k > 285
        if body["mainworld"] and remarks & {"Ag", "Ri"}:
            assert 235 < mean_k < 335
