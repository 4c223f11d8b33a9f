"""Parses XML safely, into elements that know their line. Tag and attribute names are in lower case."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError
from msgspec import Struct

from atlas.diagnostics import SourceLocation, user_error
from atlas.read.text import one_line, read_text


class Element(Struct):
    tag: str
    line: int = 0
    attributes: dict[str, str] = {}
    children: list["Element"] = []
    pieces: list[str] = []

    @property
    def text(self) -> str:
        return "".join(self.pieces)

    def get(self, attribute: str) -> str:
        return one_line(self.attributes[attribute]) if attribute in self.attributes else ""

    def find(self, *tags: str) -> Iterator["Element"]:
        """Yields the elements that this chain of tags leads to."""
        for child in self.children:
            if child.tag == tags[0]:
                yield from child.find(*tags[1:]) if tags[1:] else [child]

    def first_text(self, tag: str) -> str:
        return next(filter(None, (one_line(child.text) for child in self.find(tag))), "")


class _Builder:
    def __init__(self) -> None:
        self.parser = DefusedXMLParser(target=self)
        self.expat = self.parser.parser
        self.open = [Element("")]
        self.credits: Element | None = None

    def start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition("}")[2].lower()  # without its namespace
        element = Element(tag, self.expat.CurrentLineNumber, {key.lower(): value for key, value in attributes.items()})
        self.open[-1].children.append(element)
        self.open.append(element)
        if self.credits:  # HTML that should have been escaped
            self.credits.pieces.append(f"<{tag}>")
        elif element.tag == "credits":
            self.credits = element

    def end(self, name: str) -> None:
        if (element := self.open.pop()) is self.credits:
            self.credits = None
        elif self.credits:
            self.credits.pieces.append(f"</{element.tag}>")

    def data(self, content: str) -> None:
        (self.credits or self.open[-1]).pieces.append(content)


def read_xml(path: Path) -> Element:
    """Returns the root element."""
    builder = _Builder()
    # The text is decoded already, so the declaration has no more to say, and blank lines above it do no harm.
    text = re.sub(r"\A([\s\ufeff]*+)<\?xml\s[^>\n]*>", r"\1", read_text(path))
    try:
        builder.parser.feed(text)
        builder.parser.close()
    except DefusedXmlException:
        place = SourceLocation(str(path), builder.expat.CurrentLineNumber)
        raise user_error("XML with entity declarations is refused.", "Remove the <!DOCTYPE> part.", place) from None
    except ParseError as error:
        raise user_error(
            f"this is not well-formed XML: {ErrorString(error.code)}.",
            "Close every tag and quotation mark, and write & as &amp; and < as &lt;.",
            SourceLocation(str(path), error.position[0]),
        ) from None
    return builder.open[0].children[0]
