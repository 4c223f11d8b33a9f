"""Draws the symbols inside a hex, each in the place that players know from other Traveller maps."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from msgspec.structs import replace

from atlas.draw.hexmap.layers.secret_marks import SECRET_RING
from atlas.draw.svg import shapes
from atlas.draw.svg.canvas import Layer, Pen, TextLine, text_line
from atlas.draw.svg.geometry import RADIUS, Box, Point, centre
from atlas.draw.svg.text_fitting import DESCENT, LEADING, Font, fit, fit_lines
from atlas.hexes import Hex
from atlas.model.codes.uwp import UNKNOWN_UWP
from atlas.model.starmap import per_hex
from atlas.model.system import System, marks_anomaly

Symbol = Literal["wet", "dry", "belt", "unsurveyed", "charted", "anomaly"]
SYMBOLS: tuple[Symbol, ...] = get_args(Symbol)


class Scale(NamedTuple):
    """Says how much a map shows, and where. Places count from the centre of the hex; a size of 0 leaves a thing out."""

    symbol_y: float
    symbol_radius: float
    line: float  # how much thicker lines are than on a subsector map
    ring_y: float
    ring_radius: float
    ring_arcs: tuple[tuple[float, float], ...]  # bearings; the gaps are for the number and the name
    area_size: float  # of a polity's name
    area_margin: float  # between that and anything else
    name_size: float = 0
    name_y: float = 0
    wrapped_size: float = 0  # of a name in two lines
    wrapped_y: float = 0
    port_size: float = 0
    port_y: float = 0
    full: bool = False  # with hex numbers, profiles, allegiances and stations


FULL = Scale(
    symbol_y=-7.5,
    symbol_radius=8.5,
    line=1,
    ring_y=0,
    ring_radius=41,
    ring_arcs=((24, 112), (248, 336)),
    area_size=25,
    area_margin=0,
    name_size=16.5,
    name_y=28.5,
    wrapped_size=11.5,
    wrapped_y=25.5,
    port_size=15,
    port_y=-19.5,
    full=True,
)
NAMES = Scale(
    symbol_y=-9,
    symbol_radius=10,
    line=1.4,
    ring_y=-12,
    ring_radius=30.5,
    ring_arcs=((-110, 110),),
    area_size=46,
    area_margin=7,
    name_size=24,
    name_y=22,
    wrapped_size=17,
    wrapped_y=17.5,
    port_size=20,
    port_y=-23,
)
DOTS = Scale(
    symbol_y=0,
    symbol_radius=14,
    line=2.4,
    ring_y=0,
    ring_radius=27,
    ring_arcs=((0, 180), (180, 360)),
    area_size=72,
    area_margin=2,
)

_NUMBER_FONT, _NUMBER_Y = Font(10, "number"), -36.5
_PROFILE_FONT, _PROFILE_Y = Font(11.5, "muted"), 13
_ALLEGIANCE_FONT = Font(9, "muted")
STATION_FONT = Font(11, "capital", bold=True)
_BORDER_ROOM = 6  # what a border takes from each side of a hex
_SPILL = 108  # the width of a name that has no border beside it

_CAPITALS = frozenset(("Cp", "Cs", "Cx", "Capital"))
_HIGH_POPULATION = 9
_UNDRINKABLE_AIR = (10, 11, 12)  # exotic, corrosive and insidious
_STATIONS = {"Re": "R", "Pe": "P", "Px": "X", "Ex": "X", "Rs": "Γ"}
_STATIONS |= {f"Rs{letter}": greek for letter, greek in zip("ABGDEZHTO", "ΑΒΓΔΕΖΗΘΟ", strict=True)}
STATION_KINDS = {"Γ": "research", "R": "reserve", "P": "penal", "X": "prison"}
_NO_ALLEGIANCE = ("", "--", "??", "XXXX", "----")

# T5 base letters and their symbols. The first that a system has takes the upper place, and scouts keep the lower.
_BASES = {"D": "depot", "N": "naval", "K": "navy", "M": "military", "C": "clan", "R": "clan", "T": "clan"}
_BASES |= {"W": "way", "S": "scout", "V": "scout"}
_BASE_STARS = {  # radius, points, waist and turn
    "naval": (6, 5, 0.42, 0),
    "navy": (6, 5, 0.42, 0),
    "zhodani": (5.4, 4, 0.71, 0),
    "depot": (5.4, 4, 0.71, 45),
    "military": (6.2, 4, 0.36, 0),
    "scout": (5.4, 3, 0.5, 0),
    "way": (5.4, 3, 0.5, 0),
    "other": (3.8, 4, 0.71, 0),
}
BASE_SYMBOLS = (*_BASE_STARS, "clan")


def symbol_of(system: System) -> Symbol:
    profile = system.profile
    if marks_anomaly(system.remarks):
        return "anomaly"
    if profile.size is None or profile.hydrographics is None:
        return "charted" if system.visibility == "charted" else "unsurveyed"
    if profile.size == 0:
        return "belt"
    return "wet" if profile.hydrographics and profile.atmosphere not in _UNDRINKABLE_AIR else "dry"


def is_capital(system: System) -> bool:
    return not _CAPITALS.isdisjoint(system.remarks)


def draw_symbol(layer: Layer, symbol: Symbol, x: float, y: float, radius: float) -> None:
    stroke = radius / 6
    if symbol == "wet":
        layer.draw(Pen("water", role="wet"), shapes.disc(x, y, radius))
    elif symbol == "dry":
        layer.draw(Pen("dry", "dry-edge", stroke, role="dry"), shapes.disc(x, y, radius - stroke))
    elif symbol == "belt":
        layer.draw(Pen("ink"), shapes.scatter(x, y, radius))
    elif symbol == "unsurveyed":
        layer.draw(Pen(stroke="muted", width=stroke * 1.2), shapes.asterisk(x, y, radius * 0.85))
    elif symbol == "charted":
        layer.draw(Pen("muted"), shapes.star(x, y, radius, 8, 0.45))
    else:
        sight = shapes.star(x, y, radius, 4, 0) + shapes.disc(x, y, radius * 0.6)
        layer.draw(Pen(stroke="capital", width=stroke), sight)


def draw_base(layer: Layer, base: str, x: float, y: float) -> None:
    if base == "clan":
        layer.draw(Pen(stroke="ink"), shapes.asterisk(x - 3.2, y, 3) + shapes.asterisk(x + 3.2, y, 3))
        return
    radius, points, waist, turn = _BASE_STARS[base]
    if base in ("navy", "way"):  # hollow as well as red, so that one ink tells them from their twins
        layer.draw(Pen(stroke="capital", width=1.2), shapes.star(x, y, radius - 0.6, points, waist, turn))
    else:
        layer.draw(Pen("ink"), shapes.star(x, y, radius, points, waist, turn))


def draw_gas_giant(layer: Layer, x: float, y: float) -> None:
    layer.draw(Pen("ink"), shapes.disc(x, y, 3.2))


def draw_zone(layer: Layer, zone: str, x: float, y: float, scale: Scale) -> None:
    pen = Pen(stroke=f"{zone}-zone", width=scale.line * (2.8 if zone == "red" else 1.9), role="zone")
    for start, end in scale.ring_arcs:
        layer.draw(pen, shapes.arc(x, y + scale.ring_y, scale.ring_radius, start, end))


def name_style(system: System, size: float) -> tuple[str, Font]:
    """Returns a name and its font: upper case from a billion people, and red for a capital."""
    populous = (system.profile.population or 0) >= _HIGH_POPULATION
    font = Font(size * (0.92 if populous else 1), "capital" if is_capital(system) else "ink", bold=True)
    return system.name.upper() if populous else system.name, font.sized(font.size)


def write_name(layer: Layer, font: Font, name: str, x: float, baseline: float) -> Box:
    """Writes a world's name and returns its box. In one ink, a capital is underlined."""
    layer.write(font, name, x, baseline)
    box = font.box(name, x, baseline)
    if font.colour == "capital" and layer.style.palette == "mono":
        layer.draw(Pen("capital"), shapes.rectangle(box._replace(top=box.bottom - font.size / 12)))
    return box


class SystemPainter:
    """Draws systems, and remembers the boxes that they fill."""

    def __init__(self, layer: Layer, zones: Layer, scale: Scale) -> None:
        self.layer, self.zones, self.scale = layer, zones, scale
        self.boxes: list[Box] = []
        self.rings: list[Box] = []
        self.spills: list[Box] = []  # names that reach over the edge of their hex

    def add(self, other: "SystemPainter") -> None:
        self.layer.merge(other.layer)
        self.zones.merge(other.zones)
        self.boxes += other.boxes
        self.rings += other.rings
        self.spills += other.spills

    def numbers(self, hexes: Iterable[Hex]) -> None:
        lines, boxes = zip(*map(_number, hexes), strict=True)
        self.layer.add_lines(_NUMBER_FONT, lines)
        self.boxes += boxes

    def number(self, code: str, place: Point) -> None:
        self._write(_NUMBER_FONT, code, place[0], place[1] + _NUMBER_Y)

    def system(self, system: System, place: Point, *, dominant: str = "", hemmed: bool = True) -> None:
        """Draws one system.

        `dominant` is the allegiance that goes without saying; a `hemmed` name must stay inside its hex.
        """
        scale, (x, y) = self.scale, place
        draw_symbol(self.layer, symbol_of(system), x, y + scale.symbol_y, scale.symbol_radius)
        self.boxes.append(Box.around(x, y + scale.symbol_y, scale.symbol_radius))
        if system.zone != "green":
            draw_zone(self.zones, system.zone, x, y, scale)
            self.rings.append(Box.around(x, y + scale.ring_y, scale.ring_radius))
        if scale.name_size:
            self._write(Font(scale.port_size, bold=True), system.profile.port or "", x, y + scale.port_y)
            self._facilities(system, x, y)
            self._name(system, x, y, hemmed)
        if scale.full:
            self._codes(system, x, y, dominant)

    def _write(self, font: Font, text: str, x: float, baseline: float) -> None:
        if text:
            self.layer.write(font, text, x, baseline)
            self.boxes.append(font.box(text, x, baseline))

    def _facilities(self, system: System, x: float, y: float) -> None:
        if system.counts.gas_giants:
            draw_gas_giant(self.layer, x + 18, y - 21)
            self.boxes.append(Box.around(x + 18, y - 21, 3))
        for base, place_y in zip(_base_symbols(system), (y - 21, y - 6), strict=True):
            if base:
                draw_base(self.layer, base, x - 19, place_y)
                self.boxes.append(Box.around(x - 19, place_y, 5))
        for place_y, is_secret in zip((y - 21, y - 6), _secret_places(system), strict=True):
            if is_secret:
                self.layer.draw(SECRET_RING, shapes.disc(x - 19, place_y, 8))

    def _codes(self, system: System, x: float, y: float, dominant: str) -> None:
        if system.uwp != UNKNOWN_UWP:
            self._write(_PROFILE_FONT, system.uwp, x, y + _PROFILE_Y)
        if system.allegiance != dominant and system.allegiance not in _NO_ALLEGIANCE:
            code, font = fit(system.allegiance, _ALLEGIANCE_FONT, 24)
            self._write(font, code, x + 24, y - 2)
        station = next((_STATIONS[remark] for remark in system.remarks if remark in _STATIONS), "")
        self._write(STATION_FONT, station, x - 32, y - 3)

    def _name(self, system: System, x: float, y: float, hemmed: bool) -> None:
        scale = self.scale
        name, font = name_style(system, scale.name_size)
        if not name:
            return
        rooms = [_room(scale.wrapped_y + n * LEADING * scale.wrapped_size, scale.wrapped_size) for n in (0, 1)]
        room = _room(scale.name_y, font.size)
        lines, font = fit_lines(name, font, room if hemmed else _SPILL, rooms, scale.wrapped_size)
        for number, text in enumerate(lines):
            baseline = scale.name_y if len(lines) == 1 else scale.wrapped_y + number * LEADING * font.size
            self.boxes.append(write_name(self.layer, font, text, x, y + baseline))
        if self.boxes[-1].width > room:
            self.spills.append(self.boxes[-1])


@per_hex
def _number(at: Hex) -> tuple[TextLine, Box]:
    x, y = centre(at)
    return text_line(at.code, x, y + _NUMBER_Y), _NUMBER_FONT.box(at.code, x, y + _NUMBER_Y)


def _room(baseline: float, size: float) -> float:
    """Returns the width inside a hex's borders at the foot of a line of text."""
    return 2 * (RADIUS * (1 - (baseline + DESCENT * size) / 100) - _BORDER_ROOM)


def _secret_places(system: System) -> tuple[bool, bool]:
    """Returns whether the upper and the lower place show a hidden base.

    If there was no room for it, the lower is marked.
    """
    if not system.hidden_bases:
        return False, False
    public = _base_symbols(replace(system, bases="".join(set(system.bases) - set(system.hidden_bases))))
    upper, lower = (bool(symbol) and symbol not in public for symbol in _base_symbols(system))
    return upper, lower or not upper


def _base_symbols(system: System) -> tuple[str, str]:
    """Returns the symbols for the upper and the lower place, either of which may be empty."""
    if not system.bases:
        return "", ""
    if system.allegiance.startswith("Zh") and "K" in system.bases:
        return "zhodani", "way" if "W" in system.bases else ""
    found = list(dict.fromkeys(symbol for letter, symbol in _BASES.items() if letter in system.bases))
    found += ["other"] * any(letter not in _BASES for letter in system.bases)
    lower = next((symbol for symbol in found if symbol in ("way", "scout")), "")
    others = [symbol for symbol in found if symbol not in ("way", "scout")] + ["", ""]
    return others[0], lower or others[1]
