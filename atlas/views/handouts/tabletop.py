"""Figures as pictures for a virtual tabletop, each carrying a note of where its hex grid lies."""

import re
import struct
import zlib
from html import escape, unescape
from io import BytesIO
from typing import NamedTuple, cast

from atlas.draw.hexmap.layers.all_layers import area_labels
from atlas.draw.hexmap.layers.system_symbols import FULL
from atlas.draw.hexmap.virtual_tabletop import Pitch, bare_map
from atlas.draw.style import Style
from atlas.draw.svg.figure import Figure, Grid
from atlas.draw.svg.geometry import PARSEC, bounds
from atlas.fonts import SANS
from atlas.hexes import subsector_hexes
from atlas.theme.lookup import Theme
from atlas.views.book.parts import FigureHandout
from atlas.views.book.wording import say

_HEX_PX = (200, 140, 100, 70, 50)  # edge to edge; tabletops take whole numbers, and these are the usual ones
_LONGEST_SIDE_PX = 5000  # larger maps are refused or scaled down by some tabletops
_ROLL20 = Pitch(69.58512749, 79.68878998, starts_high=True)  # its Hex (H) grid, which is not quite regular
_PLAIN_WIDTH_PX = 2400
_PROBE_PX = 24
_IN_NO_FONT = "\U0003fff0"
_PNG_HEADER = 33  # the signature and the IHDR chunk
_PNG_NOTE = b"Description\0\0\0\0\0"  # the keyword of an iTXt chunk, uncompressed and in no language


class NotedFigure(NamedTuple):
    figure: Figure
    width_px: int  # as a PNG
    note: str = ""


def with_grid_note(figure: Figure, theme: Theme, *, in_pixels: bool) -> NotedFigure:
    if not (grid := figure.grid):
        return NotedFigure(figure, _PLAIN_WIDTH_PX)
    width_px = round(figure.width * _hex_px(max(figure.width, figure.height) / grid.hex_height) / grid.hex_height)
    return NotedFigure(figure, width_px, _note(grid.scaled(width_px / figure.width) if in_pixels else grid, theme))


def bare_picture(chart: FigureHandout, style: Style, theme: Theme, *, roll20: bool) -> NotedFigure:
    """Draws a jump, subsector or sector map with no margin, and names the settings that a tabletop needs for it."""
    starmap = chart.subsector.starmap if chart.subsector else chart.starmap
    if chart.subsector:
        hexes = dict.fromkeys(subsector_hexes(chart.subsector.address.key, chart.subsector.title.position))
    else:
        hexes = dict.fromkeys(chart.sector.hexes if chart.sector else chart.hexes[0].within(chart.jump))
    labels = [] if chart.jump else area_labels(starmap, hexes, FULL, style, everywhere=bool(chart.sector))
    box = bounds(hexes)
    hex_px = _hex_px(max(box.width, box.height) / PARSEC)
    figure = bare_map(starmap, hexes, labels, chart.title, _ROLL20 if roll20 else Pitch.regular(hex_px), style)
    grid = cast(Grid, figure.grid)
    note = say(
        theme,
        "tabletop.roll20" if roll20 else "tabletop.bare_low" if grid.first_column_low else "tabletop.bare_high",
        columns=grid.columns,
        rows=grid.rows,
        size=hex_px,
        width=figure.width,
        height=figure.height,
    )
    # Roll20's hexes are too small for the lettering, so that picture has spare pixels and is shrunk there.
    return NotedFigure(figure, figure.width * (max(1, round(hex_px / _ROLL20.down)) if roll20 else 1), note)


def _hex_px(hexes_across: float) -> int:
    return next((px for px in _HEX_PX if px * hexes_across <= _LONGEST_SIDE_PX), int(_LONGEST_SIDE_PX / hexes_across))


def as_svg(noted: NotedFigure) -> bytes:
    svg, note = noted.figure.svg, f"<desc>{escape(noted.note)}</desc>" if noted.note else ""
    start = svg.index(">") + 1
    return (svg[:start] + note + svg[start:]).encode()


def as_png(noted: NotedFigure) -> bytes:
    from atlas.draw.svg.png import to_png

    png = to_png(noted.figure, noted.width_px)
    if not noted.note:
        return png
    chunk = b"iTXt" + _PNG_NOTE + noted.note.encode()
    return (
        png[:_PNG_HEADER]
        + struct.pack(">I", len(chunk) - 4)
        + chunk
        + struct.pack(">I", zlib.crc32(chunk))
        + png[_PNG_HEADER:]
    )


def undrawable(text: str) -> str:
    """Returns the characters that no font on this machine has.

    The rasteriser draws one box for them all, in silence.
    """
    characters = "".join(sorted(each for each in set(text) if not each.isascii()))
    if not characters:
        return ""
    from PIL import Image

    from atlas.draw.svg.png import to_png

    cell, tried = _PROBE_PX, _IN_NO_FONT + characters
    texts = "".join(f'<text x="4" y="{cell * n + 16}">&#{ord(each)};</text>' for n, each in enumerate(tried))
    size = f'width="{cell}" height="{cell * len(tried)}"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="{SANS}" font-size="12">{texts}</svg>'
    strip = Image.open(BytesIO(to_png(Figure(svg, cell, cell * len(tried)), cell)))
    box, *glyphs = (strip.crop((0, cell * n, cell, cell * (n + 1))).tobytes() for n in range(len(tried)))
    return "".join(each for each, glyph in zip(characters, glyphs, strict=True) if glyph == box)


def grid_note(data: bytes) -> str:
    """Returns the note in one of our pictures, or nothing for any other file."""
    if data.startswith(b"iTXt" + _PNG_NOTE, _PNG_HEADER + 4):
        [length] = struct.unpack_from(">I", data, _PNG_HEADER)
        return data[_PNG_HEADER + 8 :][len(_PNG_NOTE) : length].decode()
    found = re.match(rb"<svg[^>]*><desc>([^<]*)", data)
    return unescape(found[1].decode()) if found else ""


def _note(grid: Grid, theme: Theme) -> str:
    lengths = {"height": grid.hex_height, "width": grid.hex_width, "left": grid.left, "top": grid.top}
    return say(
        theme,
        "tabletop.low" if grid.first_column_low else "tabletop.high",
        columns=grid.columns,
        rows=grid.rows,
        **{name: f"{round(px, 1):g}" for name, px in lengths.items()},
    )
