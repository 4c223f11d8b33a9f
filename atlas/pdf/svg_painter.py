"""Turns our figures into PDF operators.

WeasyPrint's own SVG reader sets text one letter at a time, which loses the kerning, breaks up scripts whose letters
join, and would take half of the book's time. Our figures hold only groups, paths and lines of text, and this paints
just those. Anything else is an error, so that a new kind of element cannot go missing in print.
"""

import re
from functools import lru_cache
from itertools import cycle
from operator import add
from xml.etree.ElementTree import Element, fromstring

from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path
from weasyprint.svg.utils import color, transform

from atlas.diagnostics import user_error
from atlas.draw.svg.figure import Figure
from atlas.pdf.drawing import Canvas, Colour, Drawing, PangoText, to_colour
from atlas.pdf.rendered import PdfLink
from atlas.pdf.text.fallback import PangoFont
from atlas.pdf.text.shaping import NeedsPango, find_shaper, split_words

_Point = tuple[float, float]
_DEFAULTS = {"fill": "black", "stroke": "none", "font-size": "16"}

_KNOWN = {
    *("fill", "fill-opacity", "stroke", "stroke-opacity", "stroke-width", "stroke-dasharray"),
    *("font-family", "font-size", "font-style", "font-weight", "letter-spacing", "text-anchor"),
    *("class", "d", "x", "y", "transform"),
}
_ANCHORS = {"middle": 0.5, "end": 1.0}
_ROUND = "1 J 1 j"  # every line of ours has round ends and corners
# A point, and then a shape drawn from there in relative steps; or else any other piece of a path.
_SUBPATH = re.compile(r"M(-?\d*\.?\d+)[ ,]?(-?\d*\.?\d+)([acqlhv][^A-Z]*)(?=M|$)|(.[^M]*)")


def paint_figure(figure: Figure, links: list[PdfLink]) -> Drawing:
    root, canvas = fromstring(figure.svg), Canvas()
    left, top, across, down = map(float, root.attrib["viewBox"].split())
    x_scale, y_scale = figure.width / across, figure.height / down
    canvas.links += links
    canvas.operators.append(f"0 0 {figure.width} {figure.height} re W n {_ROUND}")
    canvas.operators.append(_matrix(x_scale, 0, 0, y_scale, -left * x_scale, -top * y_scale))
    for element in root:
        _paint(canvas, element, _DEFAULTS | root.attrib)
    return canvas.finish(figure.width, figure.height)


def _matrix(*values: float) -> str:
    return "{:.5f} {:.5f} {:.5f} {:.5f} {:.2f} {:.2f} cm".format(*values)


def _paint(canvas: Canvas, element: Element, inherited: dict[str, str]) -> None:
    tag, given = element.tag.rpartition("}")[2], inherited | element.attrib
    if tag not in ("g", "path", "text") or not _KNOWN.issuperset(element.attrib):
        raise user_error(
            f"a figure cannot be printed: it has <{tag} {' '.join(element.attrib)}>.", "Please report this."
        )
    if moves := given.pop("transform", None):
        canvas.save_state()
        canvas.operators.append(_matrix(*transform(moves, None, 0, 0).values))
    if tag == "path":
        _paint_path(canvas, given)
    elif tag == "text" and element.text and _set_colour(canvas, given, "fill"):
        _paint_text(canvas, element.text, given)
    for child in element:
        _paint(canvas, child, given)
    if moves:
        canvas.restore_state()


def _paint_text(canvas: Canvas, text: str, given: dict[str, str]) -> None:
    size, spacing = float(given["font-size"]), float(given.get("letter-spacing", 0))
    font = PangoFont(
        given["font-family"], size, int(given.get("font-weight", 400)), given.get("font-style", "normal"), spacing
    )
    x, y, anchor = float(given["x"]), float(given["y"]), _ANCHORS.get(given.get("text-anchor", ""), 0.0)
    words = split_words(text)
    try:
        shaper = find_shaper(font.family_names[0], font.weight, font.style == "italic", ligatures=not spacing)
        width = shaper.width(words) * size
    except NeedsPango:
        canvas.add(PangoText(text, font, (x, y), anchor))
        return
    if spacing:
        width += spacing * sum(len(shaper[word].glyphs) for word in words)
        canvas.operators.append(f"{spacing:.3f} Tc")
    canvas.write(words, shaper, size, x - anchor * width, y)
    if spacing:
        canvas.operators.append("0 Tc")


def _paint_path(canvas: Canvas, given: dict[str, str]) -> None:
    filled, stroked = _set_colour(canvas, given, "fill"), _set_colour(canvas, given, "stroke")
    if stroked:
        dashes = given.get("stroke-dasharray", "").replace(",", " ")
        canvas.operators.append(f"{given.get('stroke-width', 1)} w [{dashes}] 0 d")
    for x, y, shape, other in _SUBPATH.findall(given["d"]):
        operators, points = _outline(other or f"M0 0{shape}")
        canvas.operators.append(operators % tuple(map(add, points, cycle((float(x or 0), float(y or 0))))))
    canvas.operators.append("B" if filled and stroked else "f" if filled else "S" if stroked else "n")


@lru_cache(maxsize=4096)
def _outline(path: str) -> tuple[str, list[float]]:
    """Returns a path's operators with a blank for each coordinate, and the coordinates. The same shapes recur."""
    pen = _Pen()
    parse_path(path, pen)
    return " ".join(pen.operators), pen.coordinates


def _set_colour(canvas: Canvas, given: dict[str, str], part: str) -> bool:
    if given[part] == "none":
        return False
    canvas.set_colour(_with_opacity(given[part], given.get(f"{part}-opacity", "1")), stroke=part == "stroke")
    return True


@lru_cache(maxsize=512)
def _with_opacity(colour: str, opacity: str) -> Colour:
    return *to_colour(color(colour))[:3], float(opacity)


class _Pen(BasePen):  # type: ignore[misc]
    """Writes an outline as PDF operators."""

    def __init__(self) -> None:
        super().__init__()
        self.operators: list[str] = []
        self.coordinates: list[float] = []

    def _add(self, operator: str, *coordinates: float) -> None:
        self.operators.append("%.1f " * len(coordinates) + operator)
        self.coordinates += coordinates

    def _moveTo(self, point: _Point) -> None:
        self._add("m", *point)

    def _lineTo(self, point: _Point) -> None:
        self._add("l", *point)

    def _curveToOne(self, first: _Point, second: _Point, end: _Point) -> None:
        self._add("c", *first, *second, *end)

    def _closePath(self) -> None:
        self._add("h")
