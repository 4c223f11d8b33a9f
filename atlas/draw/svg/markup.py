"""Writes SVG elements. svgwrite writes each kind once, with blanks, and the many that are alike fill those in."""

import html
import re
from functools import cache, lru_cache
from typing import Any

from svgwrite.base import BaseElement

Fixed = tuple[tuple[str, Any], ...]
"""Attributes and their values. svgwrite leaves out one that is None or empty."""

_BLANK = "\uffff"
_NOT_IN_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class _Element(BaseElement):  # type: ignore[misc]
    """Takes any attribute as it is, where svgwrite's own link would write `xlink:href` and open a new window."""

    def __init__(self, name: str, attributes: dict[str, Any], text: str | None) -> None:
        super().__init__(debug=False)
        self.elementname, self.attribs, self.text = name, attributes, text

    def get_xml(self) -> Any:
        xml = super().get_xml()
        xml.text = self.text
        return xml


@lru_cache(maxsize=4096)
def template(name: str, fixed: Fixed = (), blanks: tuple[str, ...] = (), *, content: bool = True) -> str:
    """Returns an element for the % operator, which fills in the blank attributes by alphabet, and then the content."""
    element = _Element(name, dict(fixed) | dict.fromkeys(blanks, _BLANK), _BLANK if content else None)
    markup: str = element.tostring()
    return markup.replace(" />", "/>").replace("%", "%%").replace(_BLANK, "%s")


def element(name: str, attributes: dict[str, Any], content: str) -> str:
    """Returns an element whose attributes may hold anyone's text, around content that is markup already."""
    names, markup = _with_blanks(name, *[key for key, value in attributes.items() if value])
    return markup % (*[quoted(attributes[key]) for key in names], content)


@cache
def _with_blanks(name: str, *keys: str) -> tuple[list[str], str]:
    return sorted(keys), template(name, blanks=keys)


@lru_cache(maxsize=8192)
def escaped(text: str) -> str:
    """Returns text as the content of an element."""
    return html.escape(_NOT_IN_XML.sub(" ", text), quote=False)


@lru_cache(maxsize=8192, typed=True)
def quoted(value: object) -> str:
    """Returns a value as that of an attribute."""
    return escaped(str(value)).replace('"', "&quot;")
