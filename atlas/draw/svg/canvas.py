"""Builds a drawing in layers. Shapes drawn with one pen become one path, since each element is slow to print.

A colour is a name from the palette, or a supplied "#rrggbb" that is shifted until it shows on the background.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from atlas.draw.figure_css import MONO_DASHES
from atlas.draw.style import Style, visible
from atlas.draw.svg.figure import Figure, Grid
from atlas.draw.svg.geometry import Box
from atlas.draw.svg.markup import Fixed, element, escaped, template
from atlas.draw.svg.text_fitting import Font
from atlas.fonts import SANS

Attributes = dict[str, Any]
TextLine = tuple[str, str, str, Fixed]  # x, y, the escaped text, and its turn

_POINT_ZERO = re.compile(r"\.0(?!\d)")
_PLACE = ("x", "y")


class Pen(NamedTuple):
    fill: str = ""
    stroke: str = ""
    width: float = 1
    dash: str = ""
    opacity: float = 1
    role: str = ""  # a class, for stylesheets and tests


class Layer:
    """Collects one SVG group. Shapes and inner layers are painted in the order of first use, and text on top."""

    __slots__ = ("_attributes", "_name", "_parts", "_texts", "style")

    def __init__(self, style: Style, name: str = "g", attributes: Attributes | None = None) -> None:
        self.style, self._name, self._attributes = style, name, attributes
        self._parts: dict[Pen | Layer, list[str]] = {}
        self._texts: dict[Font, list[TextLine]] = {}

    def layer(self, role: str = "", attributes: Attributes | None = None, *, shown: bool = True) -> "Layer":
        return self._add("g", {"class": role, "display": None if shown else "none", **(attributes or {})})

    def link(self, href: str, name: str, attributes: Attributes | None = None) -> "Layer":
        return self._add("a", {"href": href, "aria-label": name, **(attributes or {})})

    def draw(self, pen: Pen, path: str) -> None:
        if path:
            self._parts.setdefault(pen, []).append(path)

    def write(self, font: Font, text: str, x: float, baseline: float, turn: int = 0) -> None:
        """Writes a line, turned clockwise about its anchor by so many degrees."""
        if text:
            self._texts.setdefault(font, []).append(text_line(text, x, baseline, turn))

    def add_lines(self, font: Font, lines: Iterable[TextLine]) -> None:
        self._texts.setdefault(font, []).extend(lines)

    def merge(self, other: "Layer") -> None:
        """Takes copies of the shapes and text of a layer that was drawn once to be used often."""
        for pen, paths in other._parts.items():
            self._parts.setdefault(pen, []).extend(paths)
        for font, lines in other._texts.items():
            self.add_lines(font, lines)

    def _add(self, name: str, attributes: Attributes) -> "Layer":
        layer = Layer(self.style, name, attributes)
        self._parts[layer] = []
        return layer

    def _content(self) -> str:
        style, children = self.style, []
        for part, paths in self._parts.items():
            if isinstance(part, Pen):
                path = _POINT_ZERO.sub("", "".join(paths)).replace(" -", "-")  # the same numbers in fewer bytes
                children.append(_path_template(style, part) % path)
            elif (part._parts or part._texts) and (content := part._content()):
                children.append(element(part._name, part._attributes or {}, content))
        for font, lines in self._texts.items():
            if len(lines) == 1:
                children.append(_text_template(style, font, lines[0][3]) % lines[0][:3])
            else:
                children.append(_font_group_template(style, font) % "".join(map(_plain_text, lines)))
        return "".join(children)


class Canvas(Layer):
    """Holds a whole drawing. Nothing in it is defined by id, so figures cannot clash in a page."""

    def figure(self, name: str, view: Box, grid: Grid | None = None, attributes: Attributes | None = None) -> Figure:
        """Finishes the drawing. `name` is what a screen reader says."""
        width, height = round(view.width), round(view.height)
        root = {
            "xmlns": "http://www.w3.org/2000/svg",
            "viewBox": f"{_number(view.left)} {_number(view.top)} {width} {height}",
            "width": str(width),
            "height": str(height),
            "class": "figure",
            "role": "group" if self.style.palette == "site" else "img",  # an image may not hold links
            "aria-label": name,
            "font-family": f"{SANS}, sans-serif",
            "text-anchor": "middle",
            "stroke-linecap": "round",
            "stroke-linejoin": "round",
            **(attributes or {}),
        }
        return Figure(element("svg", root, self._content()), width, height, grid)


def text_line(text: str, x: float, baseline: float, turn: int = 0) -> TextLine:
    across, down = _number(x), _number(baseline)
    return across, down, escaped(text), (("transform", f"rotate({turn} {across} {down})"),) if turn else ()


@lru_cache(maxsize=4096)
def _number(value: float) -> str:
    return f"{value + 0.0:.1f}".removesuffix(".0")  # the sum makes -0.0, which is the same key, 0.0


@lru_cache(maxsize=8192)
def _plain_text(line: TextLine) -> str:
    return template("text", line[3], _PLACE) % line[:3]


@lru_cache(maxsize=2048)
def _text_template(style: Style, font: Font, turned: Fixed) -> str:
    return template("text", (*_font_attributes(style, font).items(), *turned), _PLACE)


@lru_cache(maxsize=2048)
def _font_group_template(style: Style, font: Font) -> str:
    return template("g", tuple(_font_attributes(style, font).items()))


@lru_cache(maxsize=2048)
def _path_template(style: Style, pen: Pen) -> str:
    return template("path", tuple(_pen_attributes(style, pen).items()), ("d",), content=False)


def _paint(style: Style, role: str = "", **colours: str) -> Attributes:
    attributes: Attributes = {}
    classes = [role] if role else []
    for part, colour in colours.items():
        if not colour:
            attributes[part] = "none" if part == "fill" else None
        elif style.palette != "site":
            attributes[part] = visible(colour, style.palette) if colour[0] == "#" else style.colours[colour]
        elif colour[0] == "#":
            classes.append(f"{part[0]}-own")
            attributes["style"] = f"--on-dark:{visible(colour, 'dark')};--on-light:{visible(colour, 'light')}"
        else:
            classes.append(f"{part[0]}-{colour}")
    attributes["class"] = " ".join(classes)
    return {name: value for name, value in attributes.items() if value}


def _pen_attributes(style: Style, pen: Pen) -> Attributes:
    attributes = _paint(style, pen.role, fill=pen.fill, stroke=pen.stroke)
    if pen.role == "target" and style.palette == "site":
        return {"class": pen.role}  # a page has dozens, so the stylesheet paints them
    if pen.stroke:
        attributes["stroke-width"] = f"{pen.width:.3g}"
    if dash := pen.dash or (style.palette == "mono" and MONO_DASHES.get(pen.stroke)):
        attributes["stroke-dasharray"] = dash
    if pen.opacity < 1:
        attributes["fill-opacity" if pen.fill else "stroke-opacity"] = pen.opacity
    return attributes


def _font_attributes(style: Style, font: Font) -> Attributes:
    optional = {
        "font-weight": font.bold and "600",
        "font-style": font.italic and "italic",
        "text-anchor": font.anchor != "middle" and font.anchor,
        "letter-spacing": round(font.spacing * font.size, 2),
    }
    chosen = {name: value for name, value in optional.items() if value}
    return {"font-size": f"{font.size:g}", **_paint(style, fill=font.colour), **chosen}
