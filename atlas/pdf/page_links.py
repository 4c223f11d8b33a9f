"""Reads the links, anchors and page-number slots from a page that WeasyPrint has laid out."""

from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from atlas.draw.svg.figure import Figure
from atlas.hexes import Hex
from atlas.pdf.drawing import RGB_SPACES, DrawingImage, to_colour
from atlas.pdf.rendered import Anchor, Bookmark, PageLinks, PageNumberSlot, PdfLink

_POINTS_PER_PX = 0.75
_BASELINE = 0.355  # ems below the middle of a line of Source Sans Pro
_ALIGNMENTS = {"left": 0, "center": 0.5}


def hotspots(figure: Figure, first: Hex, targets: Mapping[Hex, str]) -> list[PdfLink]:
    """Returns where each system lies on a map, in its pixels. WeasyPrint makes no links from inside an SVG."""
    if not (grid := figure.grid):
        return []
    spots = []
    for (x, y), target in targets.items():
        left = grid.left + (0.75 * (x - first.x) + 0.125) * grid.hex_width
        top = grid.top + (y - first.y + (first.x % 2 - x % 2) / 2) * grid.hex_height
        spots.append(PdfLink(target, (left, top + grid.hex_height, left + 0.75 * grid.hex_width, top)))
    return spots


def read_page_links(page: Any, zoom: float) -> PageLinks:
    scale = _POINTS_PER_PX * zoom
    found = PageLinks(
        [Anchor(name, (page.height - place[1]) * scale) for name, place in page.anchors.items()],
        [Bookmark(level, label, (page.height - place[1]) * scale) for level, label, place, _ in page.bookmarks],
        [],
        [],
    )

    def add(links: list[PdfLink], slots: list[PageNumberSlot], x: float = 0, y: float = 0, size: float = 1) -> None:
        """Adds what was measured in pixels down from the corner of something of that size, at that place."""
        left, top, factor = x * scale, (page.height - y) * scale, size * scale
        for link in links:
            a, b, c, d = (length * factor for length in link.box)
            found.links.append(PdfLink(link.target, (left + a, top - b, left + c, top - d)))
        for slot in slots:
            found.slots.append(
                replace(slot, x=left + slot.x * factor, baseline=top - slot.baseline * factor, size=slot.size * factor)
            )

    for kind, address, (left, top, right, bottom), box in page.links:
        target = f"xref:{address}" if kind == "internal" else address
        # What is inside a link repeats it, and a link to a figure stands for the figure's own.
        if box.element_tag == "a" and not target.startswith("figure:"):
            content = box.content_box_x(), box.content_box_y(), box.width, box.height
            add(
                [PdfLink(target, (left, bottom, right, top))],
                page_number_slots(box.element, target, box.style, content),
            )
    for box in page._page_box.descendants(placeholders=True):
        if isinstance(image := getattr(box, "replacement", None), DrawingImage):
            drawing = image.drawing
            add(drawing.links, drawing.slots, box.content_box_x(), box.content_box_y(), box.width / drawing.width)
    return found


def page_number_slots(
    link: Element, target: str, style: Any, content: tuple[float, float, float, float]
) -> list[PageNumberSlot]:
    """Returns the room for a link's page number, if it is to have one. `content` is its left, top, width and height.

    A number goes on the link's last line, or on the first of a table's row, beside the other cells. It is at the
    right-hand end, unless `text-align-last` says otherwise.
    """
    if "page" not in link.get("class", "").split():
        return []
    left, top, width, height = content
    size, leading = style["font_size"], style["line_height"]
    line = min(height, leading * size if isinstance(leading, float) else getattr(leading, "value", size))
    align = _ALIGNMENTS.get(style["text_align_last"], 1)
    rgb = to_colour(style["color"])[:3] if style["color"].space in RGB_SPACES else (0, 0, 0)
    middle = line / 2 if style["white_space"] == "pre" else height - line / 2
    baseline = top + middle + _BASELINE * size
    return [PageNumberSlot(target, left + width * align, baseline, align, size, rgb)]
