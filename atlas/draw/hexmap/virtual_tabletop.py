"""Draws a hex map with no margin, whose hexes fall on a virtual tabletop's own grid from its top left corner."""

from collections.abc import Collection, Sequence
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from atlas.draw.hexmap.layers.all_layers import draw_layers
from atlas.draw.hexmap.layers.label_placement import LabelRequest
from atlas.draw.hexmap.layers.system_symbols import FULL
from atlas.draw.style import Style
from atlas.draw.svg import shapes
from atlas.draw.svg.canvas import Canvas, Pen
from atlas.draw.svg.figure import Figure, Grid
from atlas.draw.svg.geometry import COLUMN, PARSEC, RADIUS, Box, bounds, centre
from atlas.hexes import Hex
from atlas.model.starmap import StarMap


class Pitch(NamedTuple):
    """Holds the pixels from one hex's centre to the next, in a tabletop's grid."""

    across: float
    down: float
    starts_high: bool = False  # whether that grid always has a whole hex in its top left corner

    @classmethod
    def regular(cls, hex_px: float) -> "Pitch":
        return cls(hex_px * COLUMN / PARSEC, hex_px)


def bare_map(
    starmap: StarMap, hexes: Collection[Hex], labels: Sequence[LabelRequest], name: str, pitch: Pitch, style: Style
) -> Figure:
    """Draws a map with no margin, for a virtual tabletop.

    The figure's size is in pixels. The ship and its track are left out, since a tabletop has a token for that.
    """
    box = bounds(hexes)
    is_low = round(2 * (centre(min(hexes))[1] - box.top) / PARSEC) % 2 == 0
    if is_low and pitch.starts_high:
        box, is_low = box._replace(left=box.left - COLUMN), False
    across, down = pitch.across / COLUMN, pitch.down / PARSEC
    # The view grows to a whole number of pixels. Scaling it to fit them would put the far hexes off the grid.
    width, height = ceil(round(box.width * across, 3)), ceil(round(box.height * down, 3))
    view = Box(box.left, box.top, box.left + width / across, box.top + height / down)

    canvas = Canvas(style)
    canvas.layer().draw(Pen("space", role="ground"), shapes.rectangle(view.grown(1)))
    draw_layers(canvas, replace(starmap, ship=None, legs=()), hexes, FULL, label_requests=labels)
    grid = Grid(
        hex_width=2 * RADIUS * across,
        hex_height=pitch.down,
        left=0,
        top=0,
        columns=round((box.width - RADIUS / 2) / COLUMN),
        rows=int(box.height / PARSEC),
        first_column_low=is_low,
    )
    view_box = " ".join(f"{each:.3f}" for each in (view.left, view.top, view.width, view.height))
    sized = {"viewBox": view_box, "width": str(width), "height": str(height), "preserveAspectRatio": "none"}
    return replace(canvas.figure(name, view, grid, sized), width=width, height=height)
