"""Draws the lines of a hex map: its grid, borders and routes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from math import ceil, copysign, dist

from atlas.draw.hexmap.layers.label_gaps import LabelGaps
from atlas.draw.hexmap.layers.system_symbols import Scale
from atlas.draw.style import Style, polity_colour
from atlas.draw.svg import shapes
from atlas.draw.svg.canvas import Layer, Pen
from atlas.draw.svg.geometry import Box, Point, between, centre, corners, hex_at, hexes_under, outlines
from atlas.hexes import SUBSECTOR_COLUMNS, SUBSECTOR_ROWS, Hex
from atlas.model.sector import Border, LineStyle, Route
from atlas.model.starmap import neighbours, per_hex

HIGHLIGHT = Pen("highlight", opacity=0.32, role="highlight")
BORDER_WIDTH = 3
_LABELS_HALF_WIDTH, _OVERRUN = 20, 9
_LEAST_TRADE = 8  # the volume from which a trade route is drawn thicker


def draw_grid(layer: Layer, hexes: Collection[Hex], scale: Scale, labels: Sequence[Box]) -> None:
    """Draws every edge once: faint, but firmer between subsectors and around the whole, and broken for these labels."""
    margin = 2 * scale.line
    label_gaps, inside = LabelGaps(labels, margin), set(hexes)
    labelled = {at for box in labels for at in hexes_under(box.grown(margin))}
    faint, firm = list[str](), list[str]()
    for at in hexes:
        (upper_half, edges, dividing), around = _edges(at), neighbours(at)
        faint.append(label_gaps.path(corners(at)[:4]) if at in labelled else upper_half)
        if dividing or not inside.issuperset(around):
            for side, near in enumerate(around):
                if near not in inside or side in dividing:
                    firm.append(label_gaps.path(_edge(at, side)) if at in labelled else edges[side])
    layer.draw(Pen(stroke="grid", width=min(scale.line, 1.6), role="grid"), "".join(faint))
    layer.draw(Pen(stroke="divide", width=1.5 * scale.line, role="divide"), "".join(firm))


@per_hex
def _edges(at: Hex) -> tuple[str, list[str], list[int]]:
    """Returns the three edges that a hex draws, each of its six apart, and which of the three divide subsectors."""
    starts = [shapes.move(*corner) for corner in corners(at)]
    dividing = [side for side in range(3) if _block(neighbours(at)[side]) != _block(at)]
    return starts[0] + "".join(shapes.HEX_EDGES[:3]), list(map(str.__add__, starts, shapes.HEX_EDGES)), dividing


def _edge(at: Hex, side: int) -> list[Point]:
    return [corners(at)[side], corners(at)[side - 5]]


def _block(at: Hex) -> tuple[int, int]:
    return (at.x - 1) // SUBSECTOR_COLUMNS, (at.y - 1) // SUBSECTOR_ROWS


def border_pen(style: Style, border: Border, scale: Scale) -> Pen:
    width = BORDER_WIDTH * scale.line
    colour = polity_colour(style, border.allegiance, border.colour)
    return Pen(stroke=colour, width=width, dash=_dash(border.style, width), role="border")


def draw_tints(layer: Layer, borders: Iterable[Border]) -> None:
    """Washes each territory with its colour. In one ink, only regions are washed."""
    for border in borders:
        if border.hexes and (border.region or layer.style.palette != "mono"):
            colour = polity_colour(layer.style, border.allegiance, border.colour)
            pen = Pen(colour, opacity=0.16 if border.region else 0.06, role="territory")
            layer.draw(pen, shapes.area(border.hexes))


def draw_borders(layer: Layer, borders: Iterable[Border], scale: Scale) -> list[list[Point]]:
    """Draws each border just inside its territory, so that two neighbours both show, and returns the lines."""
    drawn = []
    for border in borders:
        if not border.region:
            pen = border_pen(layer.style, border, scale)
            lines = outlines(border.hexes, border.beyond, inset=pen.width / 2)
            layer.draw(pen, "".join(map(shapes.line, lines)))
            drawn += lines
    return drawn


def route_pen(route: Route, scale: Scale) -> Pen:
    if route.kind == "trade":
        width = scale.line * min(1.5 + 0.3 * max(route.volume - _LEAST_TRADE, 0), 2.6)
        return Pen(stroke=route.colour or "trade", width=width, dash=_dash("dotted", width), opacity=0.75, role="trade")
    width = scale.line * min(max(2.4 * route.width, 1), 5)
    return Pen(stroke=route.colour or "courier", width=width, dash=_dash(route.style, width), role="courier")


def _dash(style: LineStyle, width: float) -> str:
    return {"solid": "", "dashed": f"{2.2 * width:.3g} {2.4 * width:.3g}", "dotted": f"0.1 {2.2 * width:.3g}"}[style]


def route_lines(routes: Iterable[Route], hexes: Collection[Hex], scale: Scale) -> dict[Pen, list[list[Point]]]:
    """Returns the stretches of each route that lie on the map, by the pen that draws them. A repeat is drawn once."""
    lines = defaultdict(list)
    for route in {(*sorted((route.start, route.end)), route.kind): route for route in routes}.values():
        pen = route_pen(route, scale)
        start, end = symbol_centre(route.start, scale), symbol_centre(route.end, scale)
        if route.start in hexes and route.end in hexes:
            lines[pen].append([start, end])
        else:
            lines[pen] += _on_map(start, end, hexes)
    return lines


def symbol_centre(at: Hex, scale: Scale) -> Point:
    x, y = centre(at)
    return x, y + scale.symbol_y


def _on_map(start: Point, end: Point, hexes: Collection[Hex]) -> Iterator[list[Point]]:
    """Yields the stretch of a line from where it first enters the map to where it last leaves."""

    def inside(share: float) -> bool:
        return hex_at(between(start, end, share)) in hexes

    def edge(within: float, without: float) -> Point:
        for _ in range(5 if 0 <= without <= 1 else 0):
            middle = (within + without) / 2
            within, without = (middle, without) if inside(middle) else (within, middle)
        x, y = point = between(start, end, within)
        # A port's letter and a hex number fill the way up to the edge, so there the line runs a little past it.
        middle_x, middle_y = centre(hex_at(point))
        if 0 <= without <= 1 and y < middle_y and abs(x - middle_x) < _LABELS_HALF_WIDTH:
            return between(start, end, within + copysign(_OVERRUN / dist(start, end), without - within))
        return point

    steps = ceil(dist(start, end) / 50) or 1
    if found := [step for step in range(steps + 1) if inside(step / steps)]:
        first, last = found[0], found[-1]
        yield [edge(first / steps, (first - 1) / steps), edge(last / steps, (last + 1) / steps)]
