"""Records a figure or a block of text as PDF operators, and shows the result to WeasyPrint as an image.

Lengths are pixels from the top left corner.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from msgspec import Struct
from pydyf import Dictionary
from tinycss2.color4 import Color

from atlas.pdf.rendered import PageNumberSlot, PdfLink
from atlas.pdf.text.fallback import PangoFont, write_line
from atlas.pdf.text.shaping import Glyphs, Shaper, add_glyphs, font_name

Colour = tuple[float, float, float, float]  # red, green, blue and opacity, from 0 to 1
RGB_SPACES = ("srgb", "hsl", "hwb")  # the CSS colours that tinycss2 can turn into one


def to_colour(css: Color) -> Colour:
    """Returns a CSS colour of one of the RGB_SPACES as a PDF wants it."""
    red, green, blue = css.to("srgb").coordinates
    return red, green, blue, css.alpha


class PlacedImage(Struct, frozen=True, tag=True):
    """Holds a picture or a figure inside a drawing."""

    url: str
    box: tuple[float, float, float, float]  # left, top, width and height


class PangoText(Struct, frozen=True, tag=True):
    """Holds a line that only Pango can write, with the arguments of `write_line`."""

    text: str
    font: PangoFont
    place: tuple[float, float]
    anchor: float


class Drawing(Struct, frozen=True):
    """Holds the finished operators of a figure or a run of blocks, and all that they refer to."""

    width: float
    height: float
    pieces: list[str | PlacedImage | PangoText]  # a string holds operators
    glyphs: Glyphs
    opacities: dict[str, tuple[str, float]]  # the key and value of each graphics state, by its name
    links: list[PdfLink]
    slots: list[PageNumberSlot]


class Canvas:
    """Gathers the operators of one drawing."""

    def __init__(self) -> None:
        self.operators: list[str] = []
        self.links: list[PdfLink] = []
        self.slots: list[PageNumberSlot] = []
        self._pieces: list[str | PlacedImage | PangoText] = []
        self._words: dict[int, dict[str, Shaper]] = defaultdict(dict)
        self._opacities: dict[str, tuple[str, float]] = {}
        self._colours: dict[bool, Colour] = {}

    def save_state(self) -> None:
        self.operators.append("q")

    def restore_state(self) -> None:
        self.operators.append("Q")
        self._colours.clear()

    def set_colour(self, colour: Colour, *, stroke: bool = False) -> None:
        if (before := self._colours.get(stroke)) == colour:
            return
        self._colours[stroke] = red, green, blue, opacity = colour
        if not before or before[3] != opacity:
            key = "CA" if stroke else "ca"
            self._opacities[name := f"{key}{opacity:.3f}"] = key, round(opacity, 3)
            self.operators.append(f"/{name} gs")
        self.operators.append(f"{red:.3f} {green:.3f} {blue:.3f} {'RG' if stroke else 'rg'}")

    def fill(self, colour: Colour, left: float, top: float, width: float, height: float) -> None:
        if colour[3] and width and height:
            self.set_colour(colour)
            self.operators.append(f"{left:.2f} {top:.2f} {width:.2f} {height:.2f} re f")

    def write(self, words: list[str], shaper: Shaper, size: float, x: float, baseline: float) -> None:
        self._words[shaper.face].update(dict.fromkeys(words, shaper))
        shown = "".join([shaper[word].shown for word in words])
        font = f"{font_name(shaper.face)} {size:.3f} Tf"
        self.operators.append(f"BT {font} 1 0 0 -1 {x:.2f} {baseline:.2f} Tm[<{shown}>]TJ ET")

    def add(self, piece: PlacedImage | PangoText) -> None:
        self._pieces += ["\n".join(self.operators), piece]
        self.operators.clear()

    def finish(self, width: float, height: float) -> Drawing:
        glyphs: Glyphs = {}
        for face, words in self._words.items():
            add_glyphs(glyphs, face, dict.fromkeys([each for word, by in words.items() for each in by[word].glyphs]))
        pieces = [*self._pieces, "\n".join(self.operators)]
        return Drawing(width, height, pieces, glyphs, self._opacities, self.links, self.slots)


class DrawingImage:
    """Wraps a drawing in the shape of a WeasyPrint image. Drawing it adds its glyphs to `used`."""

    def __init__(self, drawing: Drawing, fonts: Any, find_image: Callable[[str], Any], used: Glyphs) -> None:
        self.drawing, self._fonts, self._find_image, self._used = drawing, fonts, find_image, used

    def get_intrinsic_size(self, *_: float) -> tuple[float, float, float]:
        return self.drawing.width, self.drawing.height, self.drawing.width / self.drawing.height

    def draw(self, stream: Any, width: float, height: float, style: Any) -> None:
        drawing = self.drawing
        for face, glyphs in drawing.glyphs.items():
            add_glyphs(self._used, face, glyphs.items())
        for name, (key, opacity) in drawing.opacities.items():
            stream._resources["ExtGState"].setdefault(name, Dictionary({key: opacity}))
        if (width, height) != (drawing.width, drawing.height):
            stream.transform(a=width / drawing.width, d=height / drawing.height)
        for piece in drawing.pieces:
            if isinstance(piece, str):
                stream.stream.append(piece.encode())
                continue
            with stream.stacked():
                if isinstance(piece, PangoText):
                    write_line(stream, piece.text, piece.font, self._fonts, piece.place, piece.anchor)
                else:
                    stream.transform(e=piece.box[0], f=piece.box[1])
                    self._find_image(piece.url).draw(stream, *piece.box[2:], style)
