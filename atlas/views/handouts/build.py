"""Makes handouts: sheets as PDF, and maps as pictures."""

from importlib import import_module
from itertools import islice
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from atlas.diagnostics import NO_LOCATION, Report, user_error
from atlas.draw.hexmap.surroundings import surroundings
from atlas.draw.style import make_style
from atlas.hexes import Hex
from atlas.jobs.runner import Runner
from atlas.model.atlas import Atlas
from atlas.model.lore import Job, Lore
from atlas.model.notes import Address
from atlas.model.settings import Handout
from atlas.model.starmap import StarMap
from atlas.model.travel.journey import Journey
from atlas.pdf.rendered import RenderedPdf
from atlas.theme.lookup import Theme
from atlas.theme.words import capitalise, load_words
from atlas.views.book.outline import entry
from atlas.views.book.part_jobs import render_parts, warn_of_missing_fonts
from atlas.views.book.parts import AnyContent, CallSheet, FigureHandout, JobBoard, JobNotice, Part, SystemSheet, Tiles
from atlas.views.book.wording import palette
from atlas.views.commerce.route import route_block, route_totals
from atlas.views.handouts.downloads import handout_title
from atlas.views.handouts.market import market_digest, market_sheet
from atlas.views.handouts.plan import HandoutRequests, PlannedHandout, plan_handouts
from atlas.views.handouts.tabletop import as_png, as_svg, bare_picture, undrawable, with_grid_note
from atlas.views.history.news import port_news
from atlas.views.lore.encyclopedia import board_worlds
from atlas.views.page_records import SiteContext
from atlas.views.pages import Pages


class _Picture(Struct, frozen=True):
    frame: SiteContext
    chart: FigureHandout
    handout: Handout


class _Drawn(Struct, frozen=True):
    data: bytes
    unprintable: str = ""


def build_handouts(
    atlas: Atlas, wanted: HandoutRequests, theme: Theme, runner: Runner, report: Report
) -> dict[str, bytes]:
    """Returns each handout in the list, or in the usual set, by its path in the output."""
    return _make(plan_handouts(atlas, wanted), Pages(atlas, theme.limited_to("book")), runner, report)


def make_handout(atlas: Atlas, handout: Handout, theme: Theme, runner: Runner, report: Report) -> bytes:
    plans = plan_handouts(atlas, [(handout, NO_LOCATION)])
    if len(plans) != 1:
        choices = " or ".join(plan.subject for plan in plans[:3])
        raise user_error(f"one {handout.kind} handout needs one target.", f"Name one, such as {choices or 'A'}.")
    return _make(plans, Pages(atlas, theme.limited_to("book")), runner, report)[plans[0].path]


def _make(plans: list[PlannedHandout], pages: Pages, runner: Runner, report: Report) -> dict[str, bytes]:
    frame = pages.frame
    pictures = {
        plan.path: _Picture(frame, _chart(plan, pages), plan.handout) for plan in plans if plan.handout.format != "pdf"
    }
    drawn = runner.map(_draw, pictures.values(), each_ms=300, label="Maps")
    made, lacked = {}, set[str]()
    for (path, picture), each in zip(pictures.items(), drawn, strict=True):
        # The cache knows nothing of the machine's fonts, and one that was lacking may have been installed since.
        latest = each if undrawable(each.unprintable) == each.unprintable else _draw(picture)
        made[path] = latest.data
        lacked.update(latest.unprintable)
    sheets = [(plan, _contents(plan, pages)) for plan in plans if plan.handout.format == "pdf"]
    wanted = [Part(frame, content) for _, contents in sheets for content in contents]
    printed = render_parts(wanted, runner, "Handouts", meanwhile=lambda: wanted and import_module("atlas.pdf.merge"))
    warn_of_missing_fonts(lacked.union(*(each.unprintable for each in printed)), report)
    remaining = iter(printed)
    for plan, contents in sheets:
        made[plan.path] = _merge(plan, list(islice(remaining, len(contents))), frame)
    return made


def _draw(picture: _Picture) -> _Drawn:
    from atlas.views.book.handout_figures import handout_figure

    handout, is_png = picture.handout, picture.handout.format == "png"
    style = make_style(theme := picture.frame.theme, palette(picture.frame.settings))
    if handout.bare or handout.roll20:
        noted = bare_picture(picture.chart, style, theme, roll20=handout.roll20)
    else:
        noted = with_grid_note(handout_figure(picture.chart, style, alone=True), theme, in_pixels=is_png)
    return _Drawn(as_png(noted), undrawable(noted.figure.svg)) if is_png else _Drawn(as_svg(noted))


def _merge(plan: PlannedHandout, printed: list[RenderedPdf], frame: SiteContext) -> bytes:
    from atlas.pdf.merge import PlacedPage, merge_pages, part_pages
    from atlas.pdf.tiling import tiles

    placed = [PlacedPage(side) for each in printed for side in part_pages(each)]
    if plan.handout.tiled:
        poster, *sheets = placed
        pieces = tiles(frame.settings.paper)
        placed = [
            PlacedPage(sheet.side, backdrop=(poster.side, tile.window))
            for sheet, tile in zip(sheets, pieces, strict=True)
        ]
    return merge_pages(placed, handout_title(plan, frame.theme), frame.settings.language)


def call_sheet(pages: Pages, at: Hex) -> CallSheet:
    page = replace(entry(pages, at), starmap=StarMap(), article=None, mentions=(), history=())
    return CallSheet(page, [*port_news(pages, at), *market_digest(pages, at)])


def _contents(plan: PlannedHandout, pages: Pages) -> list[AnyContent]:
    if plan.handout.kind == "system":
        return [SystemSheet(entry(pages, plan.hexes[0]))]
    if plan.handout.kind == "call":
        return [call_sheet(pages, plan.hexes[0])]
    if plan.handout.kind == "job" and plan.about:
        return [_job_notice(plan.about, plan.handout.job or 1, pages)]
    if plan.handout.kind == "board":
        near = sorted(plan.hexes[0].within(plan.jump), key=plan.hexes[0].distance)
        return [JobBoard(handout_title(plan, pages.frame.theme), board_worlds(pages, near))]
    if plan.handout.kind == "market" and (commerce := pages.atlas.edition.commerce):
        return [market_sheet(pages, commerce, plan.hexes[0], handout_title(plan, pages.frame.theme))]
    chart = _chart(plan, pages)
    if plan.handout.kind == "pack":
        return [chart, *(SystemSheet(entry(pages, at)) for at in chart.hexes)]
    return [chart, Tiles()] if plan.handout.tiled else [chart]


def _job_notice(about: Address, number: int, pages: Pages) -> JobNotice:
    job = cast(Job, pages.atlas.edition.notices[about][number - 1])  # a request for any other has been refused
    there = pages.link(Address("system", about.sector, job.destination)) if job.destination else None
    return JobNotice(pages.link(about), job, there)


def _chart(plan: PlannedHandout, pages: Pages) -> FigureHandout:
    kind, jump, hexes, map_index = plan.handout.kind, plan.handout.jump, plan.hexes, pages.map_index
    chart = FigureHandout(kind, handout_title(plan, pages.frame.theme), hexes=hexes)
    if kind in ("system", "world"):
        return replace(chart, system=pages.system(hexes[0]).system, lore=pages.lore.get(hexes[0], Lore()))
    if kind == "jump" or (kind == "pack" and jump):
        jump = plan.jump
        starmap = map_index.cut(hexes[0].within(jump), trade=False)
        nearest = sorted((listing.at for listing in starmap.listings), key=hexes[0].distance)
        return replace(chart, starmap=starmap, hexes=tuple(nearest), jump=jump)
    if kind in ("route", "pack"):
        starmap = map_index.cut(surroundings(hexes), trade=False)
        if kind == "pack":
            return replace(chart, starmap=starmap, hexes=tuple(dict.fromkeys(hexes)))
        return _with_journey(replace(chart, starmap=starmap, jump=plan.jump), plan, pages)
    if not plan.about:
        return replace(chart, key=pages.key_scope())
    title = next(title for title in pages.atlas.starmap.sectors if title.slug == plan.about.sector)
    if kind == "subsector":
        return replace(chart, subsector=pages.subsector(title, plan.about.key))
    return replace(chart, sector=title, starmap=map_index.cut(title.hexes, trade=kind == "poster"))


def _with_journey(chart: FigureHandout, plan: PlannedHandout, pages: Pages) -> FigureHandout:
    settings, words, journey = pages.frame.settings, load_words(pages.frame.theme), plan.journey or Journey()
    block = route_block(journey, settings.ship_with_jump(plan.handout.jump), pages.map_index.listings, settings, words)
    return replace(chart, lead=capitalise(route_totals(journey, settings, words)), blocks=[block])
