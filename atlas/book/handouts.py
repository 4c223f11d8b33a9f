"""Handouts: sheets as PDF, and maps as pictures."""

from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from atlas.book.downloads import handout_title
from atlas.book.orders import USUAL_JUMP, Order, Wanted, take_orders
from atlas.book.outline import entry
from atlas.book.parts import AnyContent, Chart, Part, Sheet, Tiles
from atlas.book.printed import Printed
from atlas.book.printing import print_parts, warn_of_missing_fonts
from atlas.book.tabletop import as_png, as_svg, undrawable
from atlas.book.wording import palette
from atlas.diagnostics import NOWHERE, Report, refusal
from atlas.draw.regions import surroundings
from atlas.draw.style import make_style
from atlas.hexes import sector_hexes
from atlas.model.atlas import Atlas
from atlas.model.settings import Handout
from atlas.theme import Theme
from atlas.views.pages import Pages
from atlas.views.records import Frame
from atlas.work.runner import Runner


class _Picture(Struct, frozen=True):
    frame: Frame
    chart: Chart
    png: bool


class _Drawn(Struct, frozen=True):
    data: bytes
    unprintable: str = ""


def build_handouts(atlas: Atlas, wanted: Wanted, theme: Theme, runner: Runner, report: Report) -> dict[str, bytes]:
    """Each handout in the list, or in the usual set, by its path in the output."""
    return _make(take_orders(atlas, wanted), Pages(atlas, theme), runner, report)


def make_handout(atlas: Atlas, handout: Handout, theme: Theme, runner: Runner, report: Report) -> bytes:
    orders = take_orders(atlas, [(handout, NOWHERE)])
    if len(orders) != 1:
        choices = " or ".join(order.subject for order in orders[:3])
        raise refusal(f"one {handout.kind} handout needs one target.", f"Name one, such as {choices or 'A'}.")
    return _make(orders, Pages(atlas, theme), runner, report)[orders[0].path]


def _make(orders: list[Order], pages: Pages, runner: Runner, report: Report) -> dict[str, bytes]:
    frame = pages.frame
    pictures = {
        order.path: _Picture(frame, _chart(order, pages), order.handout.format == "png")
        for order in orders
        if order.handout.format != "pdf"
    }
    drawn = runner.map(_draw, pictures.values(), each_ms=300, label="Maps")
    made, lacked = {}, set[str]()
    for (path, picture), each in zip(pictures.items(), drawn, strict=True):
        # The cache knows nothing of the machine's fonts, and one that was lacking may have been installed since.
        latest = each if undrawable(each.unprintable) == each.unprintable else _draw(picture)
        made[path] = latest.data
        lacked.update(latest.unprintable)
    sheets = [(order, _contents(order, pages)) for order in orders if order.handout.format == "pdf"]
    printed = print_parts([Part(frame, content) for _, contents in sheets for content in contents], runner, "Handouts")
    warn_of_missing_fonts(lacked.union(*(each.unprintable for each in printed)), report)
    remaining = iter(printed)
    for order, contents in sheets:
        made[order.path] = _bind(order, list(islice(remaining, len(contents))), frame)
    return made


def _draw(picture: _Picture) -> _Drawn:
    from atlas.book.charts import chart_figure

    theme = picture.frame.theme
    figure = chart_figure(picture.chart, make_style(theme, palette(picture.frame.settings)), alone=True)
    return _Drawn(as_png(figure, theme), undrawable(figure.svg)) if picture.png else _Drawn(as_svg(figure, theme))


def _bind(order: Order, printed: list[Printed], frame: Frame) -> bytes:
    from atlas.book.binding import Placed, bind, sides
    from atlas.book.tiling import tiles

    placed = [Placed(side) for each in printed for side in sides(each)]
    if order.handout.tiled:
        poster, *sheets = placed
        windows = tiles(frame.settings.paper)
        placed = [
            Placed(sheet.side, backdrop=(poster.side, tile.window)) for sheet, tile in zip(sheets, windows, strict=True)
        ]
    return bind(placed, handout_title(order, frame.theme), frame.settings.language)


def _contents(order: Order, pages: Pages) -> list[AnyContent]:
    if order.handout.kind == "system":
        return [Sheet(entry(pages, order.hexes[0]))]
    chart = _chart(order, pages)
    if order.handout.kind == "pack":
        return [chart, *(Sheet(entry(pages, at)) for at in chart.hexes)]
    return [chart, Tiles()] if order.handout.tiled else [chart]


def _chart(order: Order, pages: Pages) -> Chart:
    kind, jump, hexes, windows = order.handout.kind, order.handout.jump, order.hexes, pages.windows
    chart = Chart(kind, handout_title(order, pages.frame.theme), hexes=hexes)
    if kind in ("system", "world"):
        return replace(chart, system=pages.system(hexes[0]).system)
    if kind == "jump" or (kind == "pack" and jump):
        jump = jump or USUAL_JUMP
        starmap = windows.cut(hexes[0].within(jump), trade=False)
        nearest = sorted((listing.at for listing in starmap.listings), key=hexes[0].distance)
        return replace(chart, starmap=starmap, hexes=tuple(nearest), jump=jump)
    if kind in ("route", "pack"):
        starmap = windows.cut(surroundings(hexes), trade=False)
        if kind == "pack":
            return replace(chart, starmap=starmap, hexes=tuple(dict.fromkeys(hexes)))
        return replace(chart, starmap=starmap, jump=jump or USUAL_JUMP)
    if not order.about:
        return chart
    title = next(title for title in pages.atlas.starmap.sectors if title.slug == order.about.sector)
    if kind == "subsector":
        return replace(chart, subsector=pages.subsector(title, order.about.key))
    return replace(chart, sector=title, starmap=windows.cut(sector_hexes(title.position), trade=kind == "poster"))
