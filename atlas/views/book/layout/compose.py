"""Sets each kind of part: gathers its figures and its wording, and lays out its template."""

import math
from typing import Any

from atlas.draw.book_cover import cover_art
from atlas.draw.hexmap import maps
from atlas.draw.style import make_style
from atlas.hexes import subsector_hexes
from atlas.pdf.rendered import RenderedPdf
from atlas.pdf.tiling import MARGIN_MM, OVERLAP_MM, tiles
from atlas.theme.words import load_words
from atlas.views.book import parts
from atlas.views.book.handout_figures import handout_figure
from atlas.views.book.layout import lore_parts
from atlas.views.book.layout.opening_pages import opening_pages
from atlas.views.book.layout.part_renderer import PartRenderer
from atlas.views.book.layout.system_entries import digest, entries, system_sheet
from atlas.views.history.figures import border_figures
from atlas.views.page_records import SiteContext
from atlas.views.region_summary import view_region
from atlas.views.system.view import view_without_neighbours
from atlas.views.system_rows import rows

_COVER_ART_SHARE = 0.7  # of the page's height
_KEY_HEIGHT = 28.5  # millimetres of page for each pixel of type, which saves trying sizes that cannot fit
_SHARED_TEMPLATES = {"pack": "jump", "sector": "poster"}
# Rows. A longer table runs on to a second page, rather than shrink past reading.
_LONGEST_FITTED_TABLE = {"subsector": 48, "route": 30, "jump": 27, "pack": 27}


def load_stylesheet(frame: SiteContext) -> None:
    """Reads the stylesheet and its fonts, which a process then keeps for all its parts."""
    PartRenderer(frame)


def render_part(part: parts.Part) -> RenderedPdf:
    with PartRenderer(part.frame, part.volume) as renderer:
        match part.content:
            case parts.Entries(pages):
                return entries(renderer, pages)
            case parts.OpeningPages() as front:
                return opening_pages(renderer, front)
            case parts.SystemSheet(page):
                return system_sheet(renderer, page)
            case parts.Digest() as content:
                return digest(renderer, content)
            case parts.MarketSheet() as sheet:
                return renderer.write_one_page("handouts/market", part=sheet)
            case parts.CallSheet() as call:
                return lore_parts.call_sheet(renderer, call)
            case parts.JobNotice() as notice:
                return lore_parts.job_notice(renderer, notice)
            case parts.FigureHandout() as chart:
                return _figure_handout(renderer, chart)
            case content:
                name = type(content).__name__.lower()
                return renderer.write(renderer.lay_out_template(name, part=content, **_context(renderer, content)))


def _context(renderer: PartRenderer, content: parts.AnyContent) -> dict[str, Any]:
    """Returns what a template needs besides the part itself."""
    style, paper = renderer.style, renderer.paper
    match content:
        case parts.Cover(sector=sector, starmap=starmap):
            night = style if style.palette == "mono" else make_style(renderer.frame.theme, "dark")
            return {"art": cover_art(sector, starmap, night, _COVER_ART_SHARE * paper.height / paper.width)}
        case parts.Chapter(page):
            letter, view = page.address.key, view_region(page)
            return {
                "view": view,
                "charts": renderer.bar_charts(view),
                "map": maps.subsector_map(page.starmap, page.title, letter, style),
                "first_hex": next(subsector_hexes(letter, page.title.position)),
            }
        case parts.Timeline(items):
            words = load_words(renderer.frame.theme)
            return {"items": [(item, border_figures(item, style, words)) for item in items]}
        case parts.JobBoard():
            return lore_parts.board_context(renderer, content)
        case parts.LoreIndex():
            return lore_parts.index_context(renderer, content)
        case parts.Tiles():
            return {"tiles": tiles(renderer.frame.settings.paper), "margin": MARGIN_MM, "overlap": OVERLAP_MM}
    return {}


def _figure_handout(renderer: PartRenderer, chart: parts.FigureHandout) -> RenderedPdf:
    words = load_words(renderer.frame.theme)
    listings = {listing.at: listing for listing in chart.starmap.listings}
    two_sided = chart.kind == "key" and renderer.paper.entry_pages > 1  # on one small page it could not be read
    context: dict[str, Any] = {"part": chart, "map": handout_figure(chart, renderer.style, alone=two_sided)}
    if chart.subsector:
        context["view"] = view = view_region(chart.subsector)
        count = len(view.rows)
    elif chart.system:
        context["view"], count = view_without_neighbours(chart.system, words, lore=chart.lore), 0
    else:
        context["rows"] = rows((listings[at] for at in chart.hexes if at in listings), words)
        count = len(chart.hexes)
    template = f"handouts/{_SHARED_TEMPLATES.get(chart.kind, chart.kind)}"
    if chart.kind == "poster":
        width, height = renderer.paper.poster
        zoom = width / renderer.paper.width
        paper = renderer.paper._replace(height=height / zoom, side=5, top=5, bottom=7)
        return renderer.write(renderer.lay_out_template(template, paper=paper, **context), zoom=zoom)
    landscape = chart.kind in ("subsector", "world")
    context["runs_on"] = two_sided or count > _LONGEST_FITTED_TABLE.get(chart.kind, math.inf)
    if context["runs_on"]:
        return renderer.write(
            renderer.lay_out_template(template, paper=renderer.paper.sheet(1, landscape=landscape), **context)
        )
    zoom = min(1, renderer.paper.height / renderer.paper.type_px / _KEY_HEIGHT) if chart.kind == "key" else 1
    return renderer.write_one_page(template, zoom=zoom, landscape=landscape, **context)
