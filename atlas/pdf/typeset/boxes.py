"""Lays out a block and all that is in it. A block holds text, or other blocks, or one row of inline blocks."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element

from atlas.pdf.typeset.lines import Line, break_lines
from atlas.pdf.typeset.styles import Cascade, Font, Style, Unsupported

_BLOCK_TAGS = {"a", "aside", "div", "h1", "h2", "h3", "h4", "h5", "h6", "header", "img", "p", "section", "span"}
_INLINE_TAGS = {"b", "em", "i", "small", "span", "strong", "u"}
_ATTRIBUTES = {"class", "style", "href", "src", "id", "data-short"}
_WHITE = " \t\n"


@dataclass(slots=True)
class Box:
    """Holds a block's border box, in pixels from the corner of its parent's."""

    element: Element
    style: Style
    x: float
    width: float
    margins_above: list[float]  # its own, and those of its children that collapse with it
    margins_below: list[float]
    margin_right: float
    y: float = 0
    height: float = 0
    is_atomic: bool = False  # no page could ever end inside it
    children: list["Box"] = field(default_factory=list)
    lines: list[tuple[float, float, Line]] = field(default_factory=list)  # each with the start of its baseline
    headings: list["Box"] = field(default_factory=list)  # those in it that make a bookmark or a running head


def collapsed(margins: list[float]) -> float:
    """Returns the one margin that CSS makes of several that touch."""
    return max(0, *margins) + min(0, *margins)


def is_blank(text: str | None) -> bool:
    return not (text and text.strip(_WHITE))


def stack(boxes: list[Box], top: float) -> float:
    """Puts the boxes under each other with the first one's border at `top`, and returns where the last one's ends."""
    for number, box in enumerate(boxes):
        box.y = top + (collapsed(boxes[number - 1].margins_below + box.margins_above) if number else 0)
        top = box.y + box.height
    return top


class Layout:
    """Lays out elements as boxes, or raises `Unsupported`."""

    def __init__(self, cascade: Cascade, image_ratio: Callable[[str], float]) -> None:
        self._cascade, self._image_ratio = cascade, image_ratio

    def box(self, wrapper: Any, style: Style, room: float) -> Box:
        """Lays out a cssselect2 element in a parent whose content is so wide."""
        element, computed = wrapper.etree_element, style.computed
        if element.tag not in _BLOCK_TAGS or not _ATTRIBUTES.issuperset(element.attrib):
            raise Unsupported
        if not element.get("href", "xref:").startswith("xref:") or (element.tag == "a" and len(element)):
            raise Unsupported
        top, right, bottom, left = style.insets
        across, down = (left + right, top + bottom) if computed["box_sizing"] == "content-box" else (0, 0)
        box = _sized(element, style, room, across)
        height, least = style.heights
        if element.tag == "img":
            if not style.width or least:
                raise Unsupported
            box.is_atomic, content = True, (box.width - left - right) / self._image_ratio(element.get("src", ""))
        elif computed["overflow"] != "visible":
            raise Unsupported
        else:
            content = self._content(box, wrapper, box.width - left - right)
        box.height = max(top + content + bottom if height is None else height + down, least + down)
        box.headings = [box] * style.is_heading + [each for child in box.children for each in child.headings]
        if box.height <= 0 and not box.lines and style.display == "block":
            raise Unsupported  # margins would collapse through it
        return box

    def _content(self, box: Box, wrapper: Any, width: float) -> float:
        """Lays out what is in a box, and returns its height."""
        children = self._children(wrapper, box.style)
        displays = {style.display for _, style in children}
        if displays <= {"inline"}:
            return self._text(box, list(self._runs(box.element, box.style, box.style.font, children)), width)
        if any("id" in child.attrib for child in box.element):
            raise Unsupported
        texts = [box.element.text, *(child.tail for child in box.element)]
        if not all(map(is_blank, texts)) or (
            any(texts) and box.style.computed["white_space"] not in ("normal", "nowrap")
        ):
            raise Unsupported
        if displays not in ({"block"}, {"inline-block"}) or any(style.forces_break for _, style in children):
            raise Unsupported
        box.children = [self.box(child, style, width) for child, style in children]
        for child in box.children:
            child.x += box.style.insets[3]
        return _column(box) if displays == {"block"} else _row(box, width)

    def _children(self, wrapper: Any, style: Style) -> list[tuple[Any, Style]]:
        return [(child, self._cascade.style(child, style)) for child in wrapper.iter_children()]

    def _runs(
        self, element: Element, style: Style, font: Font, children: list[tuple[Any, Style]]
    ) -> Iterator[tuple[str, Font]]:
        if style.computed["word_spacing"] or (font.badge and children):
            raise Unsupported
        yield element.text or "", font
        for child, inner in children:
            inline, wraps = child.etree_element, style.computed["white_space"]
            if inner.display != "inline" or inline.tag not in _INLINE_TAGS or inline.attrib.keys() - {"class", "style"}:
                raise Unsupported
            if inner.computed["white_space"] not in (wraps, "nowrap" if wraps == "normal" else wraps):
                raise Unsupported
            yield from self._runs(inline, inner, inner.inline_font, self._children(child, inner))
            yield inline.tail or "", font

    def _text(self, box: Box, runs: list[tuple[str, Font]], width: float) -> float:
        own, (top, _, _, left) = box.style.font, box.style.insets
        y = top
        for line in break_lines(runs, box.style.computed["white_space"], width):
            above, below = own.above, own.below
            for font, _ in line:
                above, below = max(above, font.above), max(below, font.below)
            spare = width - sum([span.width for span in line])  # which also finds any character that a font lacks
            box.lines.append((left + max(spare, 0) * box.style.alignment, y + above, line))
            y += above + below
        box.is_atomic = len(box.lines) == 1
        return y - top


def _sized(element: Element, style: Style, room: float, insets: float) -> Box:
    """Returns a box with its width and margins. `insets` is what its CSS width leaves out."""
    top, right, bottom, left = [margin.of(room) if margin else 0 for margin in style.margins]
    width = style.width.of(room) + insets if style.width else room - left - right
    if style.display == "inline-block":
        if not style.width:
            raise Unsupported
    elif style.margins[3] is None:
        left = max(room - width - right, 0) / (2 if style.margins[1] is None else 1)
    return Box(element, style, left, width, [top], [bottom], right)


def _column(box: Box) -> float:
    """Stacks a box's children, and returns their height."""
    first, last, style = box.children[0], box.children[-1], box.style
    top, _, bottom, _ = style.insets
    encloses = style.display == "inline-block"
    if top or encloses:
        end = stack(box.children, top + collapsed(first.margins_above))
    else:
        end = stack(box.children, 0)
        box.margins_above += first.margins_above
    if bottom or encloses or style.heights[0] is not None:
        return end + collapsed(last.margins_below) - top
    box.margins_below += last.margins_below
    return end - top


def _row(box: Box, width: float) -> float:
    """Puts a box's children side by side, and returns their height."""
    font, x = box.style.font, 0.0
    space = font.shaper[" "].width * font.size + box.style.computed["word_spacing"]
    height = font.above + font.below
    for child in box.children:
        if child.style.computed["vertical_align"] != "top" or box.style.alignment:
            raise Unsupported
        child.x, child.y = child.x + x, box.style.insets[0] + child.margins_above[0]
        x = child.x - box.style.insets[3] + child.width + child.margin_right
        if x > width + 0.01:
            raise Unsupported  # it would take a second line
        x += space if child.element.tail else 0
        height = max(height, child.margins_above[0] + child.height + child.margins_below[0])
    box.is_atomic = True
    return height
