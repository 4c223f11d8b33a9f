"""The site's sector map. It is drawn at three scales, of which the page's stylesheet shows one at a time."""

from atlas.draw import shapes
from atlas.draw.canvas import Pen
from atlas.draw.field import Link, area_names, draw_field, draw_links, landmarks
from atlas.draw.figure import Figure
from atlas.draw.maps import sector_sheet, subsector_names
from atlas.draw.margins import SubsectorLink
from atlas.draw.style import Style
from atlas.draw.tints import TINTS, tint_colour
from atlas.draw.worlds import DOTS, FULL, NAMES
from atlas.model.starmap import SectorTitle, StarMap

_LEVELS = {"lod-far": DOTS, "lod-mid": NAMES, "lod-near": FULL}


def zoomable_map(
    starmap: StarMap, title: SectorTitle, style: Style, *, link: Link, subsector_link: SubsectorLink
) -> Figure:
    sheet = sector_sheet(starmap, title, style)
    for name, step_of in TINTS.items():
        layer = sheet.canvas.layer(f"layer-{name}", shown=False)
        for listing in starmap.listings:
            if (step := step_of(listing.system)) is not None:
                layer.draw(Pen(tint_colour(step)), shapes.hexagon(listing.at))
    for role, scale in _LEVELS.items():
        wishes = area_names(starmap, sheet.hexes, scale, style, everywhere=True)
        wishes += subsector_names(title, scale, subsector_link)
        if scale is DOTS:
            wishes = landmarks(starmap.listings) + wishes
        level = sheet.canvas.layer(role, shown=scale is NAMES)
        draw_field(level, starmap, sheet.hexes, scale, wishes=wishes, trade_shown=False)
    draw_links(sheet.canvas.layer("hexes"), starmap.listings, link, located=True)
    return sheet.figure(style.say("map.sector", name=title.name))
