"""The HTML atlas: its pages and figures, and the scripts and styles that they load."""

from collections.abc import Sequence
from typing import Any

from atlas.draw.regions import surroundings
from atlas.model.atlas import Atlas
from atlas.model.settings import Download
from atlas.model.starmap import StarMap
from atlas.site import figures, steps
from atlas.site.assets import asset_files
from atlas.site.hosting import hosting_files, not_found_page
from atlas.site.paths import Files
from atlas.site.script_data import data_files
from atlas.theme import Theme
from atlas.views.pages import Pages
from atlas.views.pictures import copy_pictures
from atlas.views.records import Page, PolityPage
from atlas.views.urls import picture_path
from atlas.work.runner import Runner


def build_site(atlas: Atlas, theme: Theme, runner: Runner, downloads: Sequence[Download]) -> Files:
    """Every file of the site, by its path. The long steps all start before any is awaited, to keep each core busy."""
    pages, start = Pages(atlas, theme), runner.start

    def sheet(page: Page, **figure: Any) -> steps.Sheet[Any]:
        return steps.Sheet(page, tuple(each for each in downloads if each.about == page.address), **figure)

    sectors = pages.sectors()
    pieces = [figures.SectorPiece(theme, page.title, page.starmap) for page in sectors]
    await_maps = start(figures.sector_map, pieces, each_ms=300, label="Sector maps")
    surfaces = figures.surfaces(atlas.edition.sectors)
    await_surfaces = start(figures.surface_picture, surfaces.values(), each_ms=3, label="Surface maps")

    home, subsectors, polities, free_pages = pages.home(), pages.subsectors(), pages.polities(), pages.free_pages()
    territories = [sheet(page, territory=_territory(page, pages)) for page in polities]
    waits = [
        start(steps.polity_page, territories, each_ms=25, label="Polities"),
        start(steps.subsector_page, map(sheet, subsectors), each_ms=10, label="Subsectors"),
        start(steps.index_page, [pages.index()], each_ms=0.05 * len(home.listings), label="Index"),
        start(steps.system_page, map(sheet, pages.systems()), each_ms=5, label="Systems"),
        start(steps.free_page, map(sheet, free_pages), each_ms=1, label="Pages"),
    ]

    files = asset_files(theme, runner)
    files |= data_files(pages, [home, *sectors, *subsectors, *polities, *free_pages], sectors, runner)
    files |= {picture_path(name): data for name, data in copy_pictures(atlas.edition.articles, runner).items()}
    files |= runner.one(steps.legend_page, pages.legend())
    files |= runner.one(steps.polities_page, steps.polity_list(home))
    files |= runner.one(steps.library_page, steps.Library(pages.frame, home.free_pages, tuple(downloads)))
    files |= runner.one(not_found_page, pages.frame)

    maps = await_maps()
    with_maps = [sheet(page, svg=svg) for page, svg in zip(sectors, maps, strict=True)]
    waits.append(start(steps.sector_page, with_maps, each_ms=15, label="Sectors"))
    front = maps[0] if len(maps) == 1 else runner.one(figures.overview_map, figures.WholeMap(theme, atlas.starmap))
    books = tuple(each for each in downloads if each.part == "pdf")
    files |= runner.one(steps.home_page, steps.Sheet(home, books, svg=front))

    files |= zip(surfaces, await_surfaces(), strict=True)
    for wait in waits:
        for made in wait():
            files |= made
    return files | hosting_files(pages.frame, files)


def _territory(page: PolityPage, pages: Pages) -> StarMap | None:
    """The space around a state. Non-aligned worlds lie anywhere, so a map of them would be the sector's again."""
    hexes = [listing.at for listing in page.listings]
    return pages.windows.cut(surroundings(hexes), trade=False) if hexes and page.polity.power else None
