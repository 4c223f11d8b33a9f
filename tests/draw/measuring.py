"""Reads a figure back, independently of the code that drew it: its labels' boxes and its lines."""

import re
from functools import cache
from itertools import accumulate, combinations, pairwise
from math import atan2, cos, dist, sin, sqrt, tau
from typing import NamedTuple
from xml.etree import ElementTree

from PIL import ImageFont

from atlas.fonts import FACES


class Label(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float


def elements(figure, tag, within=None):
    """Each element with its inherited attributes and its offset; with `within`, only under that class."""

    def walk(element, inherited, x, y, inside):
        attributes = inherited | element.attrib
        inside = inside or within in element.get("class", "").split()
        if moved := re.match(r"translate\((\S+) (\S+)\)", element.get("transform", "")):
            x, y = x + float(moved[1]), y + float(moved[2])
        if inside and element.tag.endswith("}" + tag):
            yield element, attributes, x, y
        for child in element:
            yield from walk(child, attributes, x, y, inside)

    return list(walk(ElementTree.fromstring(figure.svg), {}, 0, 0, within is None))


def texts(figure, within=None):
    return [element.text for element, *_ in elements(figure, "text", within)]


def paths(figure, role):
    return [element for element, *_ in elements(figure, "path") if role in element.get("class", "").split()]


def count(figure, role):
    return sum(path.get("d").count("M") for path in paths(figure, role))


@cache
def _ink(text, bold, italic):
    font = _font(bold, italic)
    return font.getlength(text), font.getbbox(text, anchor="ls")


@cache
def _font(bold, italic):
    return ImageFont.truetype(next(f for f in FACES if (f.weight > 400, f.italic) == (bold, italic)).ttf, 200)


def labels(figure, within=None):
    """The box around the ink of each level line of text."""
    found = []
    for element, given, x, y in elements(figure, "text", within):
        if "rotate" not in element.get("transform", ""):
            advance, (left, top, right, bottom) = _ink(element.text, "font-weight" in given, "font-style" in given)
            scale, spacing = float(given["font-size"]) / 200, float(given.get("letter-spacing", 0)) * len(element.text)
            x += (
                float(given["x"])
                - (advance * scale + spacing) * {"start": 0, "middle": 0.5, "end": 1}[given["text-anchor"]]
            )
            y += float(given["y"])
            found.append(
                Label(element.text, x + left * scale, y + top * scale, x + right * scale + spacing, y + bottom * scale)
            )
    return found


def _by_cell(boxes):
    cells = {}
    for box in boxes:
        for column in range(int((box.left - 8) // 100), int((box.right + 8) // 100) + 1):
            for row in range(int((box.top - 8) // 100), int((box.bottom + 8) // 100) + 1):
                cells.setdefault((column, row), []).append(box)
    return cells


def overlaps(boxes):
    return {
        (a.text, b.text)
        for near in _by_cell(boxes).values()
        for a, b in combinations(near, 2)
        if a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom
    }


def strokes(path):
    """The lines of a path that is made of straight runs or of single arcs."""
    for part in path.get("d").split("M")[1:]:
        numbers = [float(number) for number in re.findall(r"-?[\d.]+", part)]
        across, down = (accumulate(axis) if "l" in part else axis for axis in (numbers[::2], numbers[1::2]))
        yield _arc(*numbers) if "A" in part else list(zip(across, down, strict=True))


def _arc(x, y, radius, _, __, large, ___, to_x, to_y):
    chord = dist((x, y), (to_x, to_y))
    out = sqrt(max(radius**2 - chord**2 / 4, 0)) / chord * (-1 if large else 1)
    middle_x, middle_y = (x + to_x) / 2 - (to_y - y) * out, (y + to_y) / 2 + (to_x - x) * out
    start = atan2(y - middle_y, x - middle_x)
    sweep = (atan2(to_y - middle_y, to_x - middle_x) - start) % tau
    return [
        (middle_x + radius * cos(start + sweep * n / 16), middle_y + radius * sin(start + sweep * n / 16))
        for n in range(17)
    ]


def cuts(figure, within=None):
    """The labels that a line of a hex map runs through, with the kind of line."""
    cells, found = _by_cell(labels(figure, within)), set()
    for path, _, x, y in elements(figure, "path", within):
        role = path.get("class", "").partition(" ")[0]
        if role in ("grid", "divide", "border", "courier", "trade", "journey", "zone") and not (x or y):
            half = float(path.get("stroke-width")) / 2
            for start, end in (segment for line in strokes(path) for segment in pairwise(line)):
                steps = int(dist(start, end) / 5) + 1
                for step in range(steps + 1):
                    px, py = (
                        start[0] + (end[0] - start[0]) * step / steps,
                        start[1] + (end[1] - start[1]) * step / steps,
                    )
                    for box in cells.get((px // 100, py // 100), ()):
                        if box.left - half < px < box.right + half and box.top < py + half and py - half < box.bottom:
                            gap = dist((px, py), (min(max(px, box.left), box.right), min(max(py, box.top), box.bottom)))
                            found |= {(box.text, role)} if gap < half else set()
    return found
