"""Finds each element's style, and says whether we can set it. Elements that match the same rules share one."""

from collections.abc import Sequence
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

from tinycss2 import parse_blocks_contents
from weasyprint.css import ComputedStyle, InitialStyle, declaration_precedence
from weasyprint.css.properties import INHERITED, INITIAL_VALUES
from weasyprint.css.validation import preprocess_declarations
from weasyprint.draw.color import get_color
from weasyprint.html import UA_STYLESHEET

from atlas.pdf.drawing import RGB_SPACES, Colour, to_colour
from atlas.pdf.text.shaping import Shaper, find_shaper

SIDES = ("top", "right", "bottom", "left")
_ALIGNMENTS = {"start": 0, "left": 0, "center": 0.5, "right": 1, "end": 1}
_BREAKS = ("auto", "avoid")
# The properties that we follow at some values. Any that is in neither table must have its initial value.
_SOME_VALUES: dict[str, Sequence[object]] = {
    "display": (("block", "flow"), ("inline", "flow"), ("inline", "flow-root")),
    "white_space": ("normal", "nowrap", "pre", "pre-line"),
    "font_style": ("normal", "italic"),
    "text_align_all": tuple(_ALIGNMENTS),
    "background_image": ([("none", None)], (("none", None),)),
    "background_clip": (["border-box"], ("border-box",)),
    "text_decoration_line": ("none",),
    "box_sizing": ("content-box", "border-box"),
    "outline_style": ("none", "solid"),
    **{f"border_{side}_style": ("none", "solid") for side in SIDES},
}
_ANY_VALUE = {
    *(f"{name}_{side}" for name in ("margin", "padding") for side in SIDES),
    *(f"border_{side}_width" for side in SIDES),
    *("width", "height", "min_height", "outline_width", "vertical_align", "overflow"),
    *("font_family", "font_size", "font_weight", "line_height", "word_spacing", "lang"),
    *("break_before", "break_after", "break_inside", "bookmark_label"),
    # These can make no difference to what we set.
    *("overflow_wrap", "color_scheme", "link", "orphans", "widows"),
    *(f"background_{name}" for name in ("attachment", "origin", "position", "repeat", "size")),
    *("text_decoration_color", "text_decoration_style", "text_decoration_thickness"),
}
_COLOURS = ("color", "background_color", "outline_color", *(f"border_{side}_color" for side in SIDES))
_STYLING_ATTRIBUTES = ("style", "lang", "dir")  # of any other, WeasyPrint's own rules ask only whether it is there


class Unsupported(Exception):
    """Says that a block must be left to WeasyPrint."""


class Length(NamedTuple):
    px: float
    share: float  # of the parent's width

    def of(self, width: float) -> float:
        return self.px + self.share * width


class Badge(NamedTuple):
    """Holds the room and the colour around a few words that are never broken, such as a travel zone's mark."""

    margins: tuple[float, float]  # left and right
    padding: tuple[float, float]
    colour: Colour

    @property
    def width(self) -> float:
        return sum(self.margins + self.padding)


class Font(NamedTuple):
    shaper: Shaper
    size: float
    colour: Colour
    above: float  # how far its line reaches above the baseline
    below: float
    badge: Badge | None = None


class Style:
    """Holds an element's computed style, in the forms that setting it needs."""

    def __init__(self, parent: "Style | None", cascaded: dict[str, Any], fonts: Any, *, generates: bool) -> None:
        self.root: Style = parent.root if parent else self
        outer, root = (parent.computed, self.root.computed) if parent else (None, InitialStyle(fonts))
        self.computed: Any = ComputedStyle(outer, cascaded, None, root, None, fonts, {"box": None, "area": None})
        passed_on = {name for name in cascaded if name in INHERITED or name.startswith(("__", "text_decoration"))}
        self._passed_on: set[str] = passed_on | (parent._passed_on if parent else set())
        # The nearest style that gives children anything, so that a wrapper does not multiply the styles inside it.
        self.source: Style = parent.source if parent and not passed_on else self
        self._generates = generates  # it has a ::before or the like
        placed = {name for name, (value, _) in cascaded.items() if _depends_on_place(name, value)}
        self._is_unknown = bool(placed) or bool(parent and parent._passes_on_unknown)
        self._passes_on_unknown: bool = bool(placed & passed_on) or bool(parent and parent._passes_on_unknown)

    @cached_property
    def display(self) -> str:
        """Returns block, inline or inline-block, or nothing if the style is beyond us."""
        if self._generates or self._is_unknown:
            return ""
        if not all(map(self._is_followed, {*self.computed.cascaded, *self._passed_on})):
            return ""
        return "inline-block" if "flow-root" in self.computed["display"] else str(self.computed["display"][0])

    def _is_followed(self, name: str) -> bool:
        computed = self.computed
        if name in _ANY_VALUE or name.startswith("__"):
            return True
        if name in _SOME_VALUES:
            return computed[name] in _SOME_VALUES[name]
        if name in _COLOURS:
            return get_color(computed, name).space in RGB_SPACES
        if name == "text_align_last":
            return computed[name] in ("auto", computed["text_align_all"])
        if name == "bookmark_level":
            return bool(computed[name] == "none" or computed["bookmark_label"] == (("content()", "text"),))
        if name == "string_set":
            return computed[name] == "none" or bool(self.running_head)
        return bool(computed[name] == INITIAL_VALUES.get(name))

    @cached_property
    def font(self) -> Font:
        computed = self.computed
        size, leading = computed["font_size"], computed["line_height"]
        if not size:
            raise Unsupported  # a viewer may take a size of 0 for its default
        italic, language = computed["font_style"] == "italic", computed["lang"] or "en"
        shaper = find_shaper(computed["font_family"][0], computed["font_weight"], italic, language)
        natural = (shaper.ascent + shaper.descent) * size
        line = natural if leading == "normal" else leading * size if isinstance(leading, float) else _px(leading)
        above = shaper.ascent * size + (line - natural) / 2
        return Font(shaper, size, self.colour("color"), above, line - above)

    @cached_property
    def margins(self) -> list[Length | None]:
        return [_length(self.computed[f"margin_{side}"]) for side in SIDES]

    @cached_property
    def borders(self) -> list[float]:
        return [self.computed[f"border_{side}_width"] for side in SIDES]

    @cached_property
    def border_colours(self) -> list[Colour]:
        return [self.colour(f"border_{side}_color") for side in SIDES]

    @cached_property
    def insets(self) -> list[float]:
        """Returns the border and the padding together, for each side."""
        return [
            border + _px(self.computed[f"padding_{side}"]) for side, border in zip(SIDES, self.borders, strict=True)
        ]

    @cached_property
    def width(self) -> Length | None:
        return _length(self.computed["width"])

    @cached_property
    def heights(self) -> tuple[float | None, float]:
        """Returns the height, if it is fixed, and the least height."""
        height, least = self.computed["height"], self.computed["min_height"]
        return None if height == "auto" else _px(height), 0 if least == "auto" else _px(least)

    @cached_property
    def background(self) -> Colour:
        return self.colour("background_color")

    @cached_property
    def is_decorated(self) -> bool:
        return bool(self.background[3] or any(self.borders) or self.computed["outline_width"])

    @cached_property
    def inline_font(self) -> Font:
        """Returns the font of an inline element, which must lie on the baseline and have no border."""
        computed, (top, right, bottom, left) = self.computed, self.insets
        if computed["vertical_align"] != "baseline" or computed["outline_width"] or any(self.borders) or top or bottom:
            raise Unsupported
        if self.is_heading:
            raise Unsupported
        margins = _px(computed["margin_left"]), _px(computed["margin_right"])
        if computed["white_space"] == "nowrap":
            return self.font._replace(badge=Badge(margins, (left, right), self.background))
        if self.background[3] or left or right or any(margins):
            raise Unsupported
        return self.font

    @cached_property
    def alignment(self) -> float:
        """Returns the share of a line's spare room that lies left of its text."""
        return _ALIGNMENTS[self.computed["text_align_all"]]

    @cached_property
    def running_head(self) -> tuple[str, str] | None:
        """Returns the name and the attribute of `string-set: name attr(attribute)`."""
        match self.computed["string_set"]:
            case [[name, [["attr()", [attribute, "string", ""]]]]] if name.isidentifier():
                return name, attribute
        return None

    @cached_property
    def is_heading(self) -> bool:
        return self.computed["bookmark_level"] != "none" or bool(self.running_head)

    @cached_property
    def forces_break(self) -> bool:
        return self.computed["break_before"] not in _BREAKS or self.computed["break_after"] not in _BREAKS

    def colour(self, name: str) -> Colour:
        return to_colour(get_color(self.computed, name))


def _length(value: Any) -> Length | None:
    if value == "auto":
        return None
    return Length(0, value.value / 100) if getattr(value, "unit", "") == "%" else Length(_px(value), 0)


def _px(value: Any) -> float:
    if getattr(value, "unit", "%") not in ("px", None):
        raise Unsupported
    return float(value.value)


def _depends_on_place(name: str, value: Any) -> bool:
    """Returns whether a value needs the page's size, as 5vw does, or a parent's value that is not usually inherited."""
    return "v" in (getattr(value, "unit", None) or "") or (value == "inherit" and name not in INHERITED)


class Cascade:
    """Applies the theme's stylesheet and a document's own."""

    def __init__(self, theme_sheet: Any, document_sheets: Sequence[Any], fonts: Any) -> None:
        self._sheets = [*((sheet, "author") for sheet in document_sheets), (theme_sheet, "user")]
        self._fonts = fonts
        self._styles: dict[object, Style] = {}

    def style(self, element: Any, parent: Style | None) -> Style:
        """Returns the style of a cssselect2 element."""
        matched = [sheet.matcher.match(element) for sheet, _ in self._sheets]
        attributes = element.etree_element.attrib
        key = (
            parent and parent.source,
            element.etree_element.tag,
            *[(name, value) if name in _STYLING_ATTRIBUTES else name for name, value in attributes.items()],
            *[id(rule[3]) for rules in matched for rule in rules],
        )
        if key not in self._styles:
            sheets = [(UA_STYLESHEET, "user agent"), *self._sheets]
            rules = zip(sheets, [UA_STYLESHEET.matcher.match(element), *matched], strict=True)
            self._styles[key] = self._new_style(parent, list(rules), attributes)
        return self._styles[key]

    def _new_style(self, parent: Style | None, matched: list[Any], attributes: dict[str, str]) -> Style:
        weighed, generates = [], False
        for (sheet, origin), rules in matched:
            for specificity, _, pseudo_element, (declarations, layer) in rules:
                generates |= pseudo_element is not None and origin != "user agent"
                generates |= pseudo_element in ("before", "after")
                if pseudo_element is None:
                    weighed.append(
                        (origin, inf if layer is None else sheet.layers.index(layer), specificity, declarations)
                    )
        language = f'-weasy-lang: "{attributes["lang"]}";' if "lang" in attributes else ""
        inline = language + attributes.get("style", "")
        weighed.append(("author", inf, (inf, 0, 0), preprocess_declarations(None, parse_blocks_contents(inline))))
        cascaded: dict[str, Any] = {}
        for origin, layer, specificity, declarations in weighed:
            for name, value, important in declarations:
                weight = declaration_precedence(origin, important), layer, specificity
                if name not in cascaded or cascaded[name][1] <= weight:
                    cascaded[name] = value, weight
        return Style(parent, cascaded, self._fonts, generates=generates)
