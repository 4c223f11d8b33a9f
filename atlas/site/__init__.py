"""The HTML atlas: its pages and figures, and the scripts and styles that they load."""

from collections.abc import Sequence
from typing import Any

from atlas.draw.regions import surroundings
from atlas.model.atlas import Atlas
from atlas.model.settings import Download
from atlas.model.starmap import StarMap
from atlas.site import assets, figures, script_data, steps
from atlas.site.hosting import hosting_files, not_found_page
from atlas.site.paths import Files
from atlas.theme import Theme
from atlas.views.pages import Pages
from atlas.views.pictures import copy_pictures
from atlas.views.records import Page, PolityPage
from atlas.views.urls import picture_path
from atlas.work.runner import Runner


def build_site(atlas: Atlas, theme: Theme, runner: Runner, downloads: Sequence[Download]) -> Files:
    """Every file of the site, by its path. Steps start before any is awaited, the longest first, to keep cores busy."""
    pages, start = Pages(atlas, theme), runner.start

    def sheet(page: Page, **figure: Any) -> steps.Sheet[Any]:
        return steps.Sheet(page, tuple(each for each in downloads if each.about == page.address), **figure)

    sectors = pages.sectors()
    pieces = [figures.SectorPiece(theme, page.title, page.starmap) for page in sectors]
    await_maps = start(figures.sector_map, pieces, each_ms=300, label="Sector maps")
    whole = [figures.WholeMap(theme, atlas.starmap)] if len(sectors) != 1 else []
    await_overview = start(figures.overview_map, whole, each_ms=30 * len(sectors))
    surfaces = figures.surfaces(atlas.edition.sectors)
    await_surfaces = start(figures.surface_picture, surfaces.values(), each_ms=3, label="Surface maps")
    await_worlds = start(script_data.world_entries, script_data.world_groups(sectors), each_ms=10)

    home, subsectors, polities, free_pages = pages.home(), pages.subsectors(), pages.polities(), pages.free_pages()
    territories = [sheet(page, territory=_territory(page, pages)) for page in polities]
    waits = [
        start(steps.polity_page, territories, each_ms=25, label="Polities"),
        start(steps.subsector_page, map(sheet, subsectors), each_ms=10, label="Subsectors"),
        start(steps.index_page, [pages.index()], each_ms=0.05 * len(home.listings)),
        start(steps.system_page, map(sheet, pages.systems()), each_ms=5, label="Systems"),
        start(steps.free_page, map(sheet, free_pages), each_ms=1),
        start(steps.legend_page, [pages.legend()], each_ms=10),
        start(steps.polities_page, [steps.polity_list(home)], each_ms=1),
        start(steps.library_page, [steps.Library(pages.frame, home.free_pages, tuple(downloads))], each_ms=1),
        start(not_found_page, [pages.frame], each_ms=1),
        start(assets.icon, [theme], each_ms=30),
    ]
    files = assets.asset_files(theme)
    files |= script_data.texts_file(atlas, [home, *sectors, *subsectors, *polities, *free_pages], theme)

    maps, books = await_maps(), tuple(each for each in downloads if each.part == "pdf")
    waits += [
        start(steps.sector_page, [sheet(page, svg=svg) for page, svg in zip(sectors, maps, strict=True)], each_ms=15),
        start(steps.home_page, [steps.Sheet(home, books, svg=(await_overview() or maps)[0])], each_ms=15),
    ]
    files |= zip(surfaces, await_surfaces(), strict=True)
    files |= script_data.worlds_file(await_worlds(), theme)
    for wait in waits:
        for made in wait():
            files |= made
    files |= {picture_path(name): data for name, data in copy_pictures(atlas.edition.articles, runner).items()}
    return files | hosting_files(pages.frame, files)


def _territory(page: PolityPage, pages: Pages) -> StarMap | None:
    """The space around a state. Non-aligned worlds lie anywhere, so a map of them would be the sector's again."""
    hexes = [listing.at for listing in page.listings]
    return pages.windows.cut(surroundings(hexes), trade=False) if hexes and page.polity.power else None
