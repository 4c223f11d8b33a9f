"""Draws the body of every hex map: grid, borders, routes, worlds and names, without a frame."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import pairwise

from atlas.draw.hexmap.layers import lines
from atlas.draw.hexmap.layers.label_gaps import LabelGaps
from atlas.draw.hexmap.layers.label_placement import LabelPlacer, LabelRequest, middle_of
from atlas.draw.hexmap.layers.secret_marks import mark_secret_systems, secret_glow, secret_routes
from atlas.draw.hexmap.layers.system_symbols import Scale, SystemPainter, is_capital, name_style
from atlas.draw.hexmap.layers.track import draw_ship, track_lines, track_pen
from atlas.draw.style import Style, polity_colour
from atlas.draw.svg import shapes
from atlas.draw.svg.canvas import Layer, Pen
from atlas.draw.svg.geometry import PARSEC, Box, Point, bounds, centre, outlines
from atlas.draw.svg.text_fitting import Font
from atlas.hexes import COLUMNS, Hex
from atlas.model.starmap import Listing, StarMap, neighbours, per_hex

Link = Callable[[Listing], str] | None

JOURNEY_WIDTH = 4.5
_LANDMARK_SIZE = 50
_LANDMARKS = 3  # to a subsector
_LABEL_SIZES = {"small": 0.55, "medium": 0.75, "large": 1.0}


def draw_layers(
    layer: Layer,
    starmap: StarMap,
    hexes: Collection[Hex],
    scale: Scale,
    *,
    label_requests: Sequence[LabelRequest] = (),
    journey: Sequence[Hex] = (),
    trade_shown: bool = True,
) -> None:
    """Draws these hexes of a star map that has been cut to them, and finds room for the requested labels."""
    lines.draw_tints(layer.layer("layer-polities"), starmap.borders)
    mark_secret_systems(layer, starmap, scale.line)
    grid, polities = layer.layer(), layer.layer("layer-polities")
    trade, couriers = layer.layer("layer-trade", shown=trade_shown), layer.layer("layer-couriers")
    course, zones = layer.layer(), layer.layer("layer-zones")

    borders = lines.draw_borders(polities, starmap.borders, scale)
    worlds = _draw_worlds(SystemPainter(layer.layer(), zones, scale), starmap, hexes)
    routes = lines.route_lines(starmap.routes, hexes, scale)
    legs = [[lines.symbol_centre(at, scale) for at in leg] for leg in pairwise(journey)]
    if starmap.ship:
        worlds.rings.append(draw_ship(layer.layer("layer-track"), starmap.ship, scale))
    labels: list[Box] = []
    if label_requests:
        space = LabelPlacer(bounds(hexes), scale.area_margin)
        space.take(worlds.boxes + worlds.rings)
        space.cross(outlines(hexes), 0)
        space.cross(borders, lines.BORDER_WIDTH * scale.line)
        space.cross((line for pen in routes if pen.role == "courier" for line in routes[pen]), 0, breakable=True)
        names = layer.layer()
        labels = [
            box
            for label_request in label_requests
            for box in space.write(polities if label_request.political else names, label_request)
        ]

    lines.draw_grid(grid, hexes, scale, worlds.spills + labels)
    if routes or legs or starmap.legs:
        label_gaps = LabelGaps(worlds.boxes + labels, 3 * scale.line)
        for stretches in lines.route_lines(secret_routes(starmap), hexes, scale).values():
            couriers.draw(secret_glow(scale.line), "".join(map(label_gaps.path, stretches)))
        for pen, stretches in routes.items():
            (trade if pen.role == "trade" else couriers).draw(pen, "".join(map(label_gaps.path, stretches)))
        track = map(label_gaps.path, track_lines(starmap, hexes, scale))
        course.layer("layer-track").draw(track_pen(scale), "".join(track))
        course.draw(journey_pen(scale), "".join(map(label_gaps.path, legs)))


def journey_pen(scale: Scale) -> Pen:
    return Pen(stroke="journey", width=JOURNEY_WIDTH * scale.line, role="journey")


def _draw_worlds(worlds: SystemPainter, starmap: StarMap, hexes: Collection[Hex]) -> SystemPainter:
    style, scale = worlds.layer.style, worlds.scale
    if scale.full:
        worlds.numbers(hexes)
    dominant = {title.slug: title.dominant_allegiance for title in starmap.sectors}
    territories = [] if scale.full else [{*b.hexes, *b.beyond} for b in starmap.borders if not b.region]
    for listing in starmap.listings:
        hemmed = scale.full or _is_hemmed(listing.at, hexes, territories)
        worlds.add(_system(style, scale, listing, dominant.get(listing.sector, ""), hemmed))
    return worlds


def _is_hemmed(at: Hex, hexes: Collection[Hex], territories: Iterable[set[Hex]]) -> bool:
    """Returns whether a long name, which reaches into the two hexes below and beside it, could meet a line there."""
    around = neighbours(at)
    sides = (at, around[2], around[4])
    at_edge = sides[1] not in hexes or sides[2] not in hexes  # the next tile may draw lines there
    return at_edge or any(0 < len(territory.intersection(sides)) < len(sides) for territory in territories)


@per_hex
def _system(style: Style, scale: Scale, listing: Listing, dominant: str, hemmed: bool) -> SystemPainter:
    drawn = SystemPainter(Layer(style), Layer(style), scale)
    drawn.system(listing.system, centre(listing.at), dominant=dominant, hemmed=hemmed)
    return drawn


def area_labels(
    starmap: StarMap, hexes: Collection[Hex], scale: Scale, style: Style, *, everywhere: bool
) -> list[LabelRequest]:
    """Returns the names of territories and the map's own labels.

    A small map names only the territories whose labels were placed in it, unless it has no colours for its key.
    """
    label_requests = []
    for border in sorted(starmap.borders, key=lambda border: -len(border.hexes)):
        placed = border.label_at if border.label_at in hexes else None
        if border.label.strip() and (placed or everywhere or style.palette == "mono"):
            near = _shifted(placed, border.label_offset) if placed else middle_of(border.hexes)
            size = scale.area_size * (1 if len(border.hexes) > 60 else 0.75 if len(border.hexes) > 4 else 0.6)
            font = Font(size, polity_colour(style, border.allegiance, border.colour), bold=True, spacing=0.08)
            reach = PARSEC * min(1 + len(border.hexes) ** 0.5 / 3, 5)
            label_requests.append(LabelRequest(border.label.upper(), font, near, reach, border.hexes, political=True))
    for label in starmap.labels:
        if label.text.strip():
            text = style.say("map.secret_label", text=label.text) if label.hidden else label.text
            colour = "secret" if label.hidden else label.colour or "muted"
            font = Font(scale.area_size * _LABEL_SIZES[label.size], colour, italic=True)
            label_requests.append(LabelRequest(text, font, _shifted(label.at, label.offset), 2 * PARSEC))
    return label_requests


def important_world_labels(listings: Iterable[Listing]) -> list[LabelRequest]:
    """Returns the names of the capitals and the most important worlds, for a map too small to name them all."""
    named = [listing for listing in listings if listing.system.name]
    named.sort(key=lambda each: (not is_capital(each.system), -(each.system.ix or 0), -(each.system.population or 0)))
    label_requests = []
    tried = Counter[str]()
    for listing in named:
        tried[listing.at.subsector] += 1
        if tried[listing.at.subsector] <= _LANDMARKS:
            name, font = name_style(listing.system, _LANDMARK_SIZE)
            label_requests.append(LabelRequest(name, font, centre(listing.at), 0.36 * PARSEC, steps=2))
    return label_requests


def _shifted(at: Hex, offset: tuple[float, float]) -> Point:
    x, y = centre(at)
    right, up = (min(max(-COLUMNS, parsecs), COLUMNS) for parsecs in offset)  # any further is off the map
    return x + right * PARSEC, y - up * PARSEC


def draw_links(layer: Layer, listings: Iterable[Listing], link: Link, *, located: bool = False) -> None:
    """Makes each system's whole hex a link. For a script, a `located` one also gives its absolute place."""
    if link:
        for listing in listings:
            system = listing.system
            name = layer.style.say("map.system", name=system.name or layer.style.say("map.unnamed"), hex=system.hex)
            place = f"{listing.at.x},{listing.at.y}" if located else None
            data = {"class": "hex", "data-hex": system.hex, "data-at": place}
            target = layer.link(link(listing), name, data)
            target.draw(Pen(role="target"), shapes.hexagon(listing.at))
