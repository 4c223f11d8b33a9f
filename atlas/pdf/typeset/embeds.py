"""Makes the <embed> elements that stand for a run of boxes, and the CSS that places them."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

from atlas.pdf.drawing import Drawing
from atlas.pdf.typeset.boxes import Box, collapsed, stack
from atlas.pdf.typeset.pages import Block, spread
from atlas.pdf.typeset.painting import paint_boxes

_CSS = "data-typeset-css"
_LEAST_DRAWING_PX = 36  # each costs WeasyPrint about as much as a line of text, so small blocks share one
_MOST_JOINED = 0.9  # of a page
_ROUNDING_PX = 0.5


class Room(NamedTuple):
    """Holds the space, in pixels, that an element has for its children on one page."""

    width: float
    page_height: float


class _Placing(NamedTuple):
    """Holds the boxes of one drawing, already stacked, and how it stands among its neighbours."""

    boxes: list[Box]
    margin_top: float = 0
    margin_bottom: float = 0
    break_before: str = "auto"
    break_after: str = "auto"


def embed_boxes(boxes: list[Box], room: Room, add: Callable[[Drawing], str], *, fill_pages: bool) -> Iterator[Element]:
    """Yields the elements that show a run of boxes. `add` stores a drawing, and returns its address."""
    if fill_pages and not any(map(_is_link_target, boxes[1:])):
        placings = _filling_pages(list(_groups(boxes, room, 0)), room)
    else:
        placings = map(_as_styled, _groups(boxes, room, _LEAST_DRAWING_PX))
    for group, top, bottom, before, after in placings:
        height = max(group[-1].y + group[-1].height, _ROUNDING_PX)  # negative margins could leave none to draw in
        embed = Element("embed", src=add(paint_boxes(group, room.width, height)))
        if top:  # WeasyPrint drops a block's margin at the top of a page, but not an image's
            embed.set(_CSS, "margin: 0")
            embed, inner = Element("atlas-block"), embed
            embed.append(inner)
        if name := group[0].element.get("id"):
            embed.set("id", name)
        css = f"margin: {top:.3f}px 0 {bottom:.3f}px; break-before: {before}; break-after: {after}"
        embed.set(_CSS, css + "".join(_carry_over(heading, embed) for heading in group[0].headings))
        yield embed


def embed_rules(root: Element) -> str:
    """Returns the CSS for the drawings in a tree. WeasyPrint would compute each `style` attribute afresh."""
    rules = dict.fromkeys((each.tag, each.attrib[_CSS]) for each in root.iter() if _CSS in each.attrib)
    # A rule such as `.entry > *` has already styled the blocks, and must not style their drawing as well.
    shared = "display: block; width: auto; height: auto; padding: 0; border: 0; background: none"
    return "".join(f'{tag}[{_CSS}="{rule}"] {{ {shared}; {rule} }}\n' for tag, rule in rules)


def _groups(boxes: list[Box], room: Room, least_px: float) -> Iterator[list[Box]]:
    """Splits a run of blocks where a page may end, and before each that can be linked to."""
    group = boxes[:1]
    for box in boxes[1:]:
        previous, height = group[-1], stack(group, 0)
        breaks = {previous.style.computed["break_after"], box.style.computed["break_before"]}
        apart = not breaks <= {"auto", "avoid"} or _is_link_target(box)
        joined = "avoid" in breaks or height < least_px
        fits = height + box.height < room.page_height * _MOST_JOINED
        if not apart and ((joined and fits) or _gap(previous, box) < 0):
            group.append(box)
        else:
            yield group
            group = [box]
    yield group


def _gap(upper: Box, lower: Box) -> float:
    return collapsed(upper.margins_below + lower.margins_above)


def _is_link_target(box: Box) -> bool:
    return bool(box.headings) or "id" in box.element.attrib


def _starts_section(box: Box) -> bool:
    return box.element.tag == "h3" or any(map(_starts_section, box.children[:1]))


def _as_styled(group: list[Box]) -> _Placing:
    first, last = group[0], group[-1]
    stack(group, 0)
    margins = collapsed(first.margins_above), collapsed(last.margins_below)
    return _Placing(group, *margins, first.style.computed["break_before"], last.style.computed["break_after"])


def _filling_pages(groups: list[list[Box]], room: Room) -> Iterator[_Placing]:
    """Yields the boxes of each page, as one drawing."""
    gaps = [0, *(_gap(upper[-1], lower[0]) for upper, lower in pairwise(groups))]
    blocks = [Block(stack(group, 0), gap, _starts_section(group[0])) for group, gap in zip(groups, gaps, strict=True)]
    remaining = iter(groups)
    for number, page in enumerate(spread(blocks, room.page_height - _ROUNDING_PX)):
        boxes, bottom = [], 0.0
        for gap, group in zip(page, remaining, strict=False):
            bottom = stack(group, bottom + gap)
            boxes += group
        yield _Placing(boxes, break_before="page" if number else "auto")


def _carry_over(heading: Box, embed: Element) -> str:
    """Gives a drawing its heading's bookmark and running head, and returns the CSS that they need."""
    css, element, level = "", heading.element, heading.style.computed["bookmark_level"]
    if level != "none":
        embed.set("data-bookmark", " ".join("".join(element.itertext()).split()))
        css += f"; bookmark-level: {level}; bookmark-label: attr(data-bookmark)"
    if running_head := heading.style.running_head:
        name, attribute = running_head
        embed.set("data-string", element.get(attribute, ""))
        css += f"; string-set: {name} attr(data-string)"
    return css
