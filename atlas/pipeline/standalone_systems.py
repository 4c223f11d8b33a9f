"""Requests systems that belong to no sector, for `atlas roll` and the Python API."""

from collections.abc import Sequence
from itertools import cycle

from atlas.diagnostics import did_you_mean, user_error
from atlas.hexes import COLUMNS, ROWS, sector_hexes
from atlas.model.codes.uwp import UNKNOWN_UWP
from atlas.model.inputs.given import GivenSystem, SystemRequest
from atlas.model.sector import Sector
from atlas.model.system import System
from atlas.read import fields
from atlas.rules.names.generator import system_name
from atlas.rules.rulesets import NAMES

_HEXES = COLUMNS * ROWS


def loose_requests(
    seed: str, rules: str, count: int, *, name: str | None = None, uwp: str | None = None, stars: str | None = None
) -> list[SystemRequest]:
    """Returns the requests for some loose systems.

    They fill the hexes of as many sectors as it takes, so that they can be exported and imported like any others.
    """
    rules = rule_set_named(rules)
    try:
        name, uwp, given_stars = fields.name(name or ""), fields.uwp(uwp or UNKNOWN_UWP), fields.stars(stars or "")
    except fields.FieldError as error:
        raise user_error(error.cause, error.remedy) from None
    stellar = fields.stellar(given_stars)
    requests = []
    for number, at in zip(range(count), cycle(sector_hexes())):
        own_seed = seed if number < _HEXES else f"{seed}/{number // _HEXES}"
        called = name or system_name(own_seed, at.code)
        given = GivenSystem(hex=at.code, name=called, uwp=uwp, stars=given_stars, stellar=stellar)
        requests.append(SystemRequest(given=given, seed=own_seed, rules=rules))
    return requests


def as_sectors(systems: Sequence[System]) -> list[Sector]:
    return [
        Sector(name=f"Loose {n + 1}", slug=f"loose-{n + 1}", position=(n, 0), systems=tuple(systems[at : at + _HEXES]))
        for n, at in enumerate(range(0, len(systems), _HEXES))
    ]


def rule_set_named(text: str) -> str:
    """Returns the name of the rule set that --rules asks for."""
    if text.casefold() not in NAMES:
        remedy = f"{did_you_mean(text, NAMES)} The choices are {', '.join(NAMES)}."
        raise user_error(f"{fields.quoted(text)} is not a rule set.", remedy.strip())
    return text.casefold()
