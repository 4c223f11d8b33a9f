"""Decides every page's address and every anchor's name."""

import re
import zlib
from functools import lru_cache, partial
from html import unescape
from urllib.parse import quote

from markupsafe import Markup

from atlas.limits import WINDOWS_DEVICES
from atlas.model.notes import Address, Article

HOME = Address("home")
WORLDS = "worlds.html"
LEGEND = "legend.html"
LOG, TIMELINE = "log.html", "timeline.html"
POLITIES, TRADE, LIBRARY = "polities.html", "trade.html", "library.html"
ERROR_PAGES = NOT_FOUND, UNSAVED = "404.html", "unsaved.html"

_PLACEHOLDER = re.compile(r'(href|src|id)="(atlas|picture|anchor):([^"]*)"')
_PLAIN = re.compile(rf"(?!({'|'.join(sorted(WINDOWS_DEVICES))})$)[a-z0-9][a-z0-9-]{{0,79}}")
_HEADING = re.compile(r"(</?h)([2-6])\b")


def path(address: Address) -> str:
    """Returns a page's file, from the top of the output."""
    match address.kind:
        case "home":
            return "index.html"
        case "sector":
            return f"{address.sector}/index.html"
        case "subsector" | "system":
            return f"{address.sector}/{address.key}.html"
        case "polity":
            return f"polities/{safe_name(address.key)}.html"
        case "page":
            return f"pages/{safe_name(address.key)}.html"
        case "log":
            return LOG
        case "change":
            return TIMELINE


def path_and_fragment(address: Address) -> str:
    """Returns a page's file, with the id of the subject if that is only a part of the page."""
    return f"{path(address)}#{anchor(address)}" if address.kind in ("log", "change") else path(address)


def beside(address: Address, suffix: str) -> str:
    """Returns a file that belongs to a page, such as its surface picture."""
    return path(address).removesuffix(".html") + suffix


def gazetteer_path(slug: str, sectors: int) -> str:
    return "gazetteer.pdf" if sectors == 1 else f"gazetteer-{slug}.pdf"


def picture_path(name: str) -> str:
    return f"pictures/{name}"


def anchor(address: Address) -> str:
    """Returns an id for the subject that is unique in a whole book."""
    key = safe_name(address.key) if address.kind in ("polity", "page") else address.key
    return "-".join(filter(None, (address.kind, address.sector and safe_name(address.sector), key)))


def star_anchor(number: int) -> str:
    """Returns the id of `system.stars[number]` on its page."""
    return f"star-{number + 1}"


def body_anchor(number: int) -> str:
    """Returns the id of `system.bodies[number]` on its page."""
    return f"body-{number + 1}"


def lore_anchor(part: str, number: int) -> str:
    """Returns the id of a record such as `lore.people[number]` on its world's page."""
    return f"{part}-{number + 1}"


def topic_path(slug: str, topic: str) -> str:
    """Returns a page of a sector's encyclopedia: its people, factions, places or jobs."""
    return f"{slug}/{topic}.html"


def safe_name(text: str) -> str:
    """Returns a file name that is this text's alone, even on a disk that ignores letter case."""
    if _PLAIN.fullmatch(text):
        return text
    return f"{re.sub('[^a-z0-9]', '', text.lower())[:40]}_{zlib.crc32(text.encode()):08x}"


class Urls:
    """Turns addresses into links, as one medium spells them."""

    def link(self, address: Address) -> str:
        raise NotImplementedError

    def picture(self, name: str) -> str:
        raise NotImplementedError

    def passage(self, about: Address, name: str) -> str:
        """Returns the id of a note's heading or block, or nothing where links lead only to whole pages."""
        return ""

    def article(self, article: Article, top_heading: int = 2) -> Markup:
        """Returns the article's HTML, with real links, and with its headings moved down to start at that level."""
        html = _PLACEHOLDER.sub(partial(self._resolve, article.about), article.html)
        return Markup(_HEADING.sub(lambda tag: f"{tag[1]}{min(6, int(tag[2]) + top_heading - 2)}", html))

    def _resolve(self, about: Address, found: re.Match[str]) -> str:
        attribute, scheme, target = found.groups()
        if scheme == "picture":
            return f'{attribute}="{self.picture(target)}"'
        if scheme == "anchor":
            return (passage := self.passage(about, target)) and f'id="{passage}"'
        subject, _, part = unescape(target).partition("#")
        kind, sector, key = subject.replace("%23", "#").split("/", 2)
        link = self.link(address := Address(kind, sector, key))  # type: ignore[arg-type]
        passage = part and self.passage(address, part)
        return f'href="{link.partition("#")[0]}#{passage}"' if passage else f'href="{link}"'


class SiteUrls(Urls):
    """Makes links relative to one file of the site, so that it works from a disk and under any sub-path."""

    def __init__(self, here: str) -> None:
        self.root = "../" * here.count("/")
        self._folder = here[: here.rfind("/") + 1]

    def file(self, path: str) -> str:
        return _relative(self._folder, path)

    def link(self, address: Address) -> str:
        return _relative_link(self._folder, address)

    def picture(self, name: str) -> str:
        return self.file(picture_path(name))

    def passage(self, about: Address, name: str) -> str:
        return f"{anchor(about)}-{name}" if about.kind in ("log", "change") else f"note-{name}"


@lru_cache(maxsize=4096)
def _relative(folder: str, path: str) -> str:
    return quote(path.removeprefix(folder)) if path.startswith(folder) else "../" * folder.count("/") + quote(path)


@lru_cache(maxsize=4096)
def _relative_link(folder: str, address: Address) -> str:
    file, mark, fragment = path_and_fragment(address).partition("#")
    return _relative(folder, file) + mark + fragment


class BookUrls(Urls):
    """Makes links for the book. Chapters are laid out apart, so a link is a placeholder until they are merged."""

    def link(self, address: Address) -> str:
        return f"xref:{anchor(address)}"

    def picture(self, name: str) -> str:
        return f"picture:{name}"
