"""Renders a page's template, with the variables that every page has."""

import re
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from atlas.draw.style import make_style, polity_colour, visible
from atlas.model.sector import Polity
from atlas.model.starmap import Listing
from atlas.theme.words import load_words
from atlas.views import urls
from atlas.views.page_records import SiteContext
from atlas.views.site import asset_paths

_DESCRIPTION_CHARACTERS = 200
_LINK_START = re.compile(r'<a [^>]*?href="')


class LinkPreview(NamedTuple):
    """Holds what a chat program shows for a link to a hosted page."""

    url: str
    image: str
    wide: bool


class PageRenderer:
    """Renders one page."""

    def __init__(self, frame: SiteContext, path: str) -> None:
        self.frame = frame
        self.path = path
        self.urls = urls.SiteUrls(path)
        self.style = make_style(frame.theme, "site")
        self.words = load_words(frame.theme)

    def link(self, listing: Listing) -> str:
        return self.urls.link(listing.address)

    @staticmethod
    def inline(svg: str) -> Markup:
        """Marks one of our own figures as safe. The referee's text in it is already escaped."""
        return Markup(svg)

    def moved(self, svg: str) -> Markup:
        """Returns a figure whose links were written for the top of the site, with them put right for this page."""
        return self.inline(_LINK_START.sub(rf"\g<0>{self.urls.root}", svg))

    def render(
        self, template: str, title: str, description: str, *, picture: str | None = None, **context: object
    ) -> bytes:
        from atlas.views.templates.render import render

        frame, site_url = self.frame, self.frame.settings.site_url
        preview = LinkPreview(site_url + quote(self.path), site_url + quote(picture or asset_paths.ICON), bool(picture))
        html = render(
            frame.theme,
            f"site/{template}.html",
            frame=frame,
            here=self.path,
            urls=self.urls,
            sections=self._sections(),
            logo=asset_paths.logo(frame.theme),
            title=title,
            description=_shortened(description),
            picture=picture,
            preview=preview if site_url else None,
            swatch=self._swatch,
            bar_chart=self._bar_chart,
            **context,
        )
        return html.encode()

    def _sections(self) -> dict[str, str]:
        """Returns the main menu. With several sectors, the front page leads to each one's overview."""
        sectors = self.frame.sectors
        overview = {"overview": urls.path(self.frame.lone_subsector or sectors[0].address)} if len(sectors) == 1 else {}
        trade = {"trade": urls.TRADE} if self.frame.settings.commerce else {}
        history = dict(list(self.frame.history.items())[:1])  # each leads to the other
        rest = {"polities": urls.POLITIES, "library": urls.LIBRARY, "legend": urls.LEGEND}
        return {"map": urls.path(urls.HOME)} | overview | {"worlds": urls.WORLDS} | trade | history | rest

    def _swatch(self, polity: Polity) -> Markup:
        """Returns the attributes that set `--own` to a state's colour as the maps show it.

        Non-aligned space has none.
        """
        if not (polity.power or polity.colour):
            return Markup()
        colour = polity_colour(self.style, polity.code, polity.colour)
        attributes = Markup(' class="f-own" style="--on-dark:{};--on-light:{}"')
        return attributes.format(visible(colour, "dark"), visible(colour, "light"))

    def _bar_chart(self, title: str, bars: list[tuple[str, int]]) -> Markup:
        from atlas.draw.bar_chart import bar_chart

        return self.inline(bar_chart(title, [(label, count, f"{count:,}") for label, count in bars], self.style).svg)


def _shortened(text: str) -> str:
    if len(text) <= _DESCRIPTION_CHARACTERS:
        return text
    return text[:_DESCRIPTION_CHARACTERS].rsplit(" ", 1)[0].rstrip(",;:.") + "…"
