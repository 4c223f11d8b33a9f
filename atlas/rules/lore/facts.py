"""Works out the facts of a world that a table's entry can need. Hidden bodies and bases give rise to none."""

import operator
import re
from collections.abc import Callable, Iterable
from functools import cache

from atlas import ehex
from atlas.model.codes.governments import usual_government
from atlas.model.system import Body, System
from atlas.rules.planets.climate import mildest_side
from atlas.rules.planets.conditions import air, parent_of
from atlas.rules.refuelling import fuel
from atlas.rules.trade_codes import CONDITIONS

NUMBERS = ("size", "atmosphere", "hydro", "pop", "gov", "law", "tech")
NAMED = ("star", "giant", "parent", "moon", "ore")  # each is a flag, and a blank that names the thing

_COMPARISON = re.compile(r"([a-z]+)(<=|>=|<|>|=)(\d\d?|[A-HJ-NP-Z])")
_OPERATORS = {"<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt, "=": operator.eq}
_PORTS = {"F": "C", "G": "D", "H": "E", "Y": "X"}  # spaceports go as their like
_BASES = {"naval": "NKD", "scouts": "SVW", "army": "M", "corsairs": "C"}
_REMARKS = (*CONDITIONS, "An", "Px", "Pe", "Re", "Cy", "Mr")
_SOPHONTS = {"aslan": ("Asla", "A"), "vargr": ("Varg", "V"), "droyne": ("Droy", "Chir", "D"), "zhodani": ("Zhod", "Z")}
# The governments of other species. Their digits are no degree of anything, so they pass no comparison.
_ALIEN_RULE = {"outstation": "GP", "rival_clans": "H", "clan": "JKLMN", "herd": "QR", "nests": "STUW", "castes": "X"}
_RULED_BY = {"aslan": "GHJKLMN", "droyne": "X"}
_OTHER_SPECIES = ("aslan", "vargr", "droyne", "native", "herd", "nests")
_LAST_HUMAN_GOVERNMENT = 15
_MAJORITY = re.compile(r"([A-Z][a-z]{3}|[ADVZ]):?[5-9Ww]")
_NATIVES = re.compile(r"[(\[].+[)\]][5-9W]?")
_ORES = {
    "Ti": "titanium", "Co": "cobalt", "Ni": "nickel", "Cu": "copper", "Pd": "palladium", "Ag": "silver", "Sn": "tin",
    "W": "tungsten", "Ir": "iridium", "Pt": "platinum", "Au": "gold",
}  # fmt: skip
_FROZEN_K, _COLD_K, _HOT_K, _SCORCHING_K = 253, 275, 308, 328


class Facts(dict[str, bool]):
    """Says whether each term of `needs` holds of one world, worked out when it is first asked for."""

    def __init__(self, flags: dict[str, bool], numbers: dict[str, int | None], names: dict[str, str]) -> None:
        super().__init__(flags)
        self.numbers, self.names = numbers, names

    def __missing__(self, term: str) -> bool:
        self[term] = holds = _test(term)(self)
        return holds

    def meet(self, needs: Iterable[str]) -> bool:
        return all(map(self.__getitem__, needs))


@cache
def _test(term: str) -> Callable[[Facts], bool]:
    """Returns the test for one term of `needs`.

    An unknown digit passes no comparison, and a flag that does not apply is false.
    """
    if "|" in term:
        options = term.split("|")
        return lambda facts: any(map(facts.__getitem__, options))
    if term.startswith("!"):
        return lambda facts: not facts[term[1:]]
    if found := _COMPARISON.fullmatch(term):
        name, compare = found[1], _OPERATORS[found[2]]
        limit = int(found[3]) if found[3].isdigit() else ehex.VALUES[found[3]]
        return lambda facts: (value := facts.numbers.get(name)) is not None and compare(value, limit)
    return lambda _: False


def unknown_words(term: str, flags: Iterable[str]) -> list[str]:
    """Returns the parts of a term that are neither one of the flags nor a comparison."""
    words = [word.removeprefix("!") for word in term.split("|")]
    known = set(flags)
    return [w for w in words if w not in known and not ((found := _COMPARISON.fullmatch(w)) and found[1] in NUMBERS)]


def row_facts(system: System) -> Facts:
    """Returns what a line of a sector file tells, which is all that may be asked of a neighbour."""
    uwp, remarks = system.profile._replace(government=usual_government(system)), system.shown_remarks
    alien = ehex.digit(uwp.government or 0) if (uwp.government or 0) > _LAST_HUMAN_GOVERNMENT else "-"
    uwp = uwp if alien == "-" else uwp._replace(government=None)
    port = _PORTS.get(uwp.port or "", uwp.port)
    bases = set(system.bases) - set(system.hidden_bases)
    most = {found[1] for remark in remarks if (found := _MAJORITY.fullmatch(remark))}
    peopled = bool(system.population)
    flags = {
        "peopled": peopled,
        "empty": system.population == 0,
        "relics": system.population == 0 and bool(uwp.tech),
        "state": peopled and uwp.government not in (0, 7) and alien not in "HTU",
        **{name: alien in digits for name, digits in _ALIEN_RULE.items()},
        "port": port not in ("X", None),
        "good_port": port in ("A", "B"),
        "poor_port": port in ("D", "E"),
        **{f"port_{letter}": port == letter for letter in "ABCDE"},
        "amber": system.zone == "amber",
        "red": system.zone == "red",
        "seat": not {"Cp", "Cs", "Cx"}.isdisjoint(remarks),
        "research": any(remark.startswith("Rs") and len(remark) <= 3 for remark in remarks),
        "native": peopled and any(map(_NATIVES.fullmatch, remarks)),
        **{name: not bases.isdisjoint(letters) for name, letters in _BASES.items()},
        **{name: not most.isdisjoint(codes) or alien in _RULED_BY.get(name, "") for name, codes in _SOPHONTS.items()},
        **{code: code in remarks for code in _REMARKS},
    }
    flags["human"] = not any(flags[name] for name in _OTHER_SPECIES)
    flags["psionic"] = flags["zhodani"] or flags["droyne"]
    return Facts(flags, dict(zip(NUMBERS, uwp[1:], strict=True)), {})


def world_facts(system: System) -> Facts:
    facts = row_facts(system)
    world = system.mainworld or Body(name="", kind="planet")
    facts.names = _names(system, world)
    facts.update({name: name in facts.names for name in NAMED})
    facts.update(_surface(system, world, native=facts["native"]))
    facts.update(_sky(system, world))
    facts["zone_explained"] = bool(system.zone_reason)
    return facts


@cache
def flag_names(*, neighbour: bool) -> tuple[str, ...]:
    nothing = System(hex="0101", name="")
    return (*row_facts(nothing), "foreign") if neighbour else tuple(world_facts(nothing))


def _surface(system: System, world: Body, *, native: bool) -> dict[str, bool]:
    globe = world.kind == "planet"
    digit, tenths = air(system, world), system.profile.hydrographics or 0
    kelvin, gravity = world.temperature_k or 288, world.gravity or 1
    bearable = _FROZEN_K <= kelvin < _SCORCHING_K
    seas = world.seas if globe and tenths else "none"
    return {
        "globe": globe,
        "belt": world.kind == "belt",
        "habitat": world.kind == "habitat",
        "land": globe and tenths < 10,
        "all_sea": globe and tenths >= 10,
        "dry": globe and not tenths,
        "seas": seas == "water" and bearable,
        "ice": seas == "ice",
        "strange_seas": seas == "exotic",
        "life": seas == "water" and bearable and digit in "456789DEF",
        "open_air": globe and bearable and digit in "456789",
        "breathable": globe and bearable and digit in "568",
        # A world's own people can live in its air, whatever visitors make of it.
        "sealed": not native and (not globe or not bearable or digit in "0123ABC"),
        "bottled": not native and (not globe or digit in "0123ABC"),
        "hostile": not native and (not globe or digit in "01ABC"),
        "airless": not globe or digit in "01",
        "weather": globe and digit not in "01",
        "thin": globe and digit in "2345E",
        "dense": globe and digit in "89D",
        "tainted": globe and digit in "2479",
        "poison": globe and digit in "ABC",
        "corrosive": globe and digit in "BC",
        "frozen": globe and kelvin < _FROZEN_K,
        "cold": globe and kelvin < _COLD_K,
        "mild": globe and _COLD_K <= kelvin < _HOT_K,
        "hot": globe and kelvin >= _HOT_K,
        "light": globe and gravity < 0.55,
        "heavy": globe and gravity >= 1.15,
    }


def _sky(system: System, world: Body) -> dict[str, bool]:
    globe, parent = world.kind == "planet", parent_of(system, world)
    locked = globe and world.tide_locked and parent is None
    hours = world.day_hours if globe and not locked else None
    home = next((star for star in system.stars if (parent or world) in star.bodies), None)
    year = (parent or world).year_days or 365
    sold = fuel(System(hex=system.hex, name="", uwp=system.uwp)).available
    bodies = [body for body in system.bodies if not body.hidden and not body.mainworld]
    return {
        "locked": locked,
        "twilight": locked
        and mildest_side(world.temperature_k or 288, system.profile.atmosphere or 0)[0] == "twilight",
        "days": globe and not locked,
        "long_day": hours is not None and hours >= 60,
        "short_day": hours is not None and hours < 14,
        "short_year": year < 60,
        "long_year": year >= 1000,
        "tilted": hours is not None and 30 <= (world.tilt_degrees or 0) <= 150,
        "ringed": globe and world.rings > 0,
        "giant_moon": globe and parent is not None and parent.kind == "gas_giant",
        "red_dwarf": home is not None and home.spectral.startswith("M") and home.spectral.endswith((" V", " VI")),
        "dead_star": home is not None and home.spectral in ("D", "BD", "NS", "PSR", "BH"),
        "two_suns": len(system.stars) > 1,
        "asteroids": any(body.kind == "belt" for body in bodies),
        "planets": any(body.kind == "planet" for body in bodies),
        "no_fuel": not sold and not any(body.kind == "gas_giant" for body in bodies),
    }


def _names(system: System, world: Body) -> dict[str, str]:
    parent = parent_of(system, world)
    drowned = (system.profile.hydrographics or 0) >= 10 and world.seas != "ice"  # so there is nowhere to dig
    ores = [symbol for symbol in _ORES if world.resources.get(symbol, 0) > 60 and not drowned]
    giants = (body for body in (parent or world, *system.bodies) if body.kind == "gas_giant" and not body.hidden)
    moons = (moon for moon in world.satellites if moon.kind == world.kind == "planet" and not moon.hidden)
    names = {
        "star": next((star.name for star in system.stars if (parent or world) in star.bodies), ""),
        "giant": next((giant.name for giant in giants), ""),
        "parent": parent.name if parent and parent.kind != "belt" and world.kind == "planet" else "",
        "moon": next((moon.name for moon in moons), ""),
        "ore": _ORES[max(ores, key=world.resources.__getitem__)] if ores else "",
    }
    return {blank: name for blank, name in names.items() if name}
