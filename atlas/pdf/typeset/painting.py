"""Paints boxes that have been laid out: every background, and then the pictures and the text in reading order."""

from collections.abc import Iterator

from atlas.pdf.drawing import Canvas, Colour, Drawing, PlacedImage
from atlas.pdf.page_links import page_number_slots
from atlas.pdf.rendered import PdfLink
from atlas.pdf.typeset.boxes import Box
from atlas.pdf.typeset.lines import Span

_OPAQUE = (0.0, 0.0, 0.0, 1.0)


def paint_boxes(boxes: list[Box], width: float, height: float) -> Drawing:
    canvas, placed = Canvas(), list(_placed(boxes, 0, 0))
    for box, x, y in placed:
        if box.style.is_decorated:
            canvas.fill(box.style.background, x, y, box.width, box.height)
            _frame(canvas, (x, y, box.width, box.height), box.style.borders, box.style.border_colours)
    for box, x, y in placed:
        _paint_content(canvas, box, x, y)
        if line := box.style.computed["outline_width"]:
            around = x - line, y - line, box.width + 2 * line, box.height + 2 * line
            _frame(canvas, around, [line] * 4, [box.style.colour("outline_color")] * 4)
    return canvas.finish(width, height)


def _placed(boxes: list[Box], left: float, top: float) -> Iterator[tuple[Box, float, float]]:
    for box in boxes:
        yield box, left + box.x, top + box.y
        yield from _placed(box.children, left + box.x, top + box.y)


def _frame(canvas: Canvas, box: tuple[float, float, float, float], lines: list[float], colours: list[Colour]) -> None:
    (x, y, width, height), (top, right, bottom, left) = box, lines
    canvas.fill(colours[0], x, y, width, top)
    canvas.fill(colours[1], x + width - right, y, right, height)
    canvas.fill(colours[2], x, y + height - bottom, width, bottom)
    canvas.fill(colours[3], x, y, left, height)


def _paint_content(canvas: Canvas, box: Box, x: float, y: float) -> None:
    top, right, bottom, left = box.style.insets
    content = x + left, y + top, box.width - left - right, box.height - top - bottom
    if box.element.tag == "img":
        canvas.set_colour(_OPAQUE)
        canvas.add(PlacedImage(box.element.attrib["src"], content))
    elif box.element.tag == "a" and (target := box.element.get("href")):
        canvas.links.append(PdfLink(target, (x, y + box.height, x + box.width, y)))
        canvas.slots += page_number_slots(box.element, target, box.style.computed, content)
    for start, baseline, line in box.lines:
        for span in line:
            _paint_span(canvas, span, x + start, y + baseline)
            if len(line) > 1:
                start += span.width


def _paint_span(canvas: Canvas, span: Span, x: float, baseline: float) -> None:
    shaper, size, colour, _, _, badge = span.font
    if badge:
        top = baseline - (shaper.ascent - shaper.descent + 1) / 2 * size  # it is an em high, in the middle of the line
        canvas.fill(badge.colour, x + badge.margins[0], top, span.width - sum(badge.margins), size)
        x += badge.margins[0] + badge.padding[0]
    canvas.set_colour(colour)
    canvas.write(span.words, shaper, size, x, baseline)
