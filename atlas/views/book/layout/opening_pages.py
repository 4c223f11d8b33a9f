"""Lays out the pages between the contents and the first chapter, spaced so that none is left half empty."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from atlas.draw.hexmap.legend import legend
from atlas.draw.hexmap.maps import sector_map
from atlas.draw.style import polity_colour, visible
from atlas.model.sector import Polity
from atlas.pdf.rendered import RenderedPdf
from atlas.pdf.renderer import filled_share, shortest_piece_px
from atlas.views.book import parts
from atlas.views.book.layout.part_renderer import PartRenderer
from atlas.views.book.wording import palette
from atlas.views.region_summary import view_region

_FULL_ENOUGH = 0.6
_STRANDED = 0.5  # a stranded scrap of the key is as bad as a page that is this full
_LEADINGS = (1.5, 1.15, 1.32, 1.75)  # of the key to the codes, which then takes from 1.4 to 2.1 pages
_LEGEND_SHARES = (0.44, 0.37)  # of a page's height
_LEAST_KEY_PX = 80  # less of the key than this looks stranded at the top or the foot of a page


def opening_pages(renderer: PartRenderer, front: parts.OpeningPages) -> RenderedPdf:
    """Tries the map symbols, which cannot be split, before the codes and then after them, at each size and spacing."""
    symbols, rest, tried = legend(renderer.style), "".join(_after_guide(renderer, front)), list[tuple[float, Any]]()
    for share, maps_first, leading in product(_LEGEND_SHARES, (True, False), _LEADINGS):
        guide = renderer.html("guide", part=front.guide, legend=symbols, legend_share=share, maps_first=maps_first)
        # A parser runs whole documents together, as if they had one body.
        document = renderer.lay_out(f"{guide}{rest}<style>:root {{ --leading: {leading} }}</style>")
        stranded = shortest_piece_px(document, "key") < _LEAST_KEY_PX
        tried.append((min(*map(filled_share, document.pages), _STRANDED if stranded else 1), document))
        if tried[-1][0] >= _FULL_ENOUGH:
            break
    return renderer.write(max(tried, key=lambda each: each[0])[1])


def _after_guide(renderer: PartRenderer, front: parts.OpeningPages) -> Iterator[str]:
    """Yields the HTML of the sector's figures, its polities and its map."""
    if overview := front.overview:
        view, subsectors = view_region(overview.page), [(each, view_region(each)) for each in overview.subsectors]
        charts = renderer.bar_charts(view)
        yield renderer.html("overview", part=overview, view=view, charts=charts, subsectors=subsectors)
    if front.polities.pages:
        polities = [(page, view_region(page), _colour(page.polity, renderer)) for page in front.polities.pages]
        yield renderer.html("polities", part=front.polities, polities=polities)
    if overview:
        page = overview.page
        drawn = sector_map(page.starmap, page.title, renderer.style)
        yield renderer.html("plate", part=overview, map=drawn, first_hex=page.title.hexes[0])


def _colour(polity: Polity, renderer: PartRenderer) -> str | None:
    """Returns a polity's colour as on the maps, where non-aligned space has none."""
    if not (polity.power or polity.colour):
        return None
    return visible(polity_colour(renderer.style, polity.code, polity.colour), palette(renderer.frame.settings))
