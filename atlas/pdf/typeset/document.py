"""Replaces the plain children of each element marked `data-typeset` with drawings of them.

With `data-typeset="pages"` the element starts a page and has its pages to itself, and its children are spread to fill
them.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from itertools import groupby
from typing import Any, Protocol
from xml.etree.ElementTree import Comment, Element, SubElement, tostring

from atlas.pdf.drawing import Drawing
from atlas.pdf.text.shaping import NeedsPango
from atlas.pdf.typeset.boxes import Box, Layout, is_blank
from atlas.pdf.typeset.embeds import Room, embed_boxes
from atlas.pdf.typeset.styles import Cascade, Style, Unsupported

_MARK = "data-typeset"
_MOST_KEPT_WHOLE_PX = 64  # about four lines. Anything taller is set only if no page may end inside it
_MOST_CASCADES = 32
_PROBE_STYLE = "display: block; width: auto; height: 1px; margin: 0; padding: 0; border: 0"


class Renderer(Protocol):
    """Says what typesetting needs of a PdfRenderer."""

    def add_drawing(self, drawing: Drawing) -> str: ...
    def image_ratio(self, url: str) -> float | None: ...
    def render(self, root: Element) -> Any: ...


class Typesetter:
    """Sets the documents of one stylesheet, and remembers their styles."""

    def __init__(self, stylesheet: Any, fonts: Any) -> None:
        self._stylesheet, self._fonts = stylesheet, fonts
        self._cascades: dict[bytes, tuple[Cascade, dict[str, Room | None]]] = {}

    def typeset(self, root: Any, renderer: Renderer, own_sheets: Iterable[Any]) -> None:
        """Changes the tree under a cssselect2 element. The document's own sheets are read only if they are new."""
        _drop_comments(root.etree_element)
        sheets = [each for each in root.etree_element.iter() if each.tag in ("style", "link")]
        if (key := b"".join(map(tostring, sheets))) not in self._cascades:
            if len(self._cascades) > _MOST_CASCADES:
                self._cascades.clear()
            self._cascades[key] = Cascade(self._stylesheet, list(own_sheets), self._fonts), {}
        cascade, rooms = self._cascades[key]

        def image_ratio(url: str) -> float:
            if ratio := renderer.image_ratio(url):
                return ratio
            raise Unsupported

        layout, changes = Layout(cascade, image_ratio), []
        for parent, style in _marked(root, None, cascade):
            path = [_tag_and_attributes(each.etree_element) for each in (*parent.ancestors, parent)]
            if repr(path) not in rooms:
                rooms[repr(path)] = _measure(path, sheets, renderer)
            if (room := rooms[repr(path)]) and style.computed["white_space"] == "normal":
                boxes = [_box(layout, each, cascade.style(each, style), room) for each in parent.iter_children()]
                changes.append((parent.etree_element, list(_replaced(parent.etree_element, boxes, room, renderer))))
        for element, children in changes:  # only now, since selectors must see the tree as it was
            element[:] = children


def _drop_comments(root: Element) -> None:
    """Takes out HTML comments, which cssselect2 passes over, and keeps the text that follows each."""
    if next(root.iter(Comment), None) is None:  # type: ignore[arg-type]
        return
    for parent in list(root.iter()):
        for number, child in reversed(list(enumerate(parent))):
            if not isinstance(child.tag, str):
                holder, field = (parent[number - 1], "tail") if number else (parent, "text")
                setattr(holder, field, (getattr(holder, field) or "") + (child.tail or ""))
                del parent[number]


def _tag_and_attributes(element: Element) -> tuple[str, dict[str, str]]:
    """Returns what decides an element's room. Its id is left out, or every entry would be measured afresh."""
    return element.tag, {name: value for name, value in element.attrib.items() if name != "id"}


def _marked(wrapper: Any, parent: Style | None, cascade: Cascade) -> Iterator[tuple[Any, Style]]:
    """Yields each element that is marked for typesetting, with its style."""
    element = wrapper.etree_element
    is_marked = _MARK in element.attrib
    has_marked = any(_MARK in each.attrib for child in element for each in child.iter())
    if is_marked or has_marked:
        style = cascade.style(wrapper, parent)
        if is_marked:
            yield wrapper, style
        for child in wrapper.iter_children() if has_marked else ():
            yield from _marked(child, style, cascade)


def _measure(path: list[tuple[str, dict[str, str]]], sheets: list[Element], renderer: Renderer) -> Room | None:
    """Asks WeasyPrint how much room an element has for blocks, by laying out only its ancestors."""
    root, *inner = (Element(tag, attributes) for tag, attributes in path)
    root.extend(map(deepcopy, sheets))
    outer = root
    for element in inner:
        outer.append(element)
        outer = element
    probe = SubElement(outer, "atlas-probe", style=_PROBE_STYLE)
    for page in renderer.render(root).pages:
        boxes = [box for box in page._page_box.descendants() if box.element in (outer, probe)]
        if boxes and boxes[-1].element is probe and boxes[0].style["display"] == ("block", "flow"):
            around = page._page_box.children[0].margin_height() - boxes[-1].height  # the ancestors' padding and borders
            return Room(boxes[-1].width, page._page_box.height - around) if boxes[-1].width > 0 else None
    return None


def _box(layout: Layout, wrapper: Any, style: Style, room: Room) -> Box | None:
    """Returns a block laid out, if we can set it and it can go on a page in one piece."""
    if style.display == "block" and is_blank(wrapper.etree_element.tail):
        with suppress(Unsupported, NeedsPango):
            box = layout.box(wrapper, style, room.width)
            whole = box.is_atomic or style.computed["break_inside"] == "avoid"
            if len(box.headings) > 1 or box.height <= 0:
                return None
            return box if box.height <= (room.page_height if whole else _MOST_KEPT_WHOLE_PX) else None
    return None


def _replaced(parent: Element, boxes: list[Box | None], room: Room, renderer: Renderer) -> Iterator[Element]:
    """Yields an element's new children: drawings of the blocks that we set, and the others as they were."""
    fill_pages = parent.get(_MARK) == "pages" and all(box and not box.style.forces_break for box in boxes)
    runs = [list(pairs) for _, pairs in groupby(zip(parent, boxes, strict=True), lambda pair: pair[1] is None)]
    for run in runs:
        if not (set_boxes := [box for _, box in run if box]):
            yield from (element for element, _ in run)
            continue
        if run is not runs[0]:
            yield _stand_in(run[0][0])
        yield from embed_boxes(set_boxes, room, renderer.add_drawing, fill_pages=fill_pages)
        if run is not runs[-1]:
            yield _stand_in(run[-1][0])


def _stand_in(element: Element) -> Element:
    """Returns an unseen copy of a block that we set, so that a selector such as `h3 + .notes` still finds it."""
    return Element(element.tag, {"class": element.get("class", ""), "style": "display: none"})
