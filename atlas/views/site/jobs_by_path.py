"""Builds the table of routes: for each path of the site, the job that makes that file."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, Literal

from atlas.draw.hexmap.surroundings import surroundings
from atlas.draw.surface.facts import surface_facts
from atlas.fonts import FACES
from atlas.hexes import extent_hexes
from atlas.jobs.graph import Job
from atlas.model.atlas import Atlas
from atlas.model.notes import Address
from atlas.model.settings import Download
from atlas.model.starmap import SectorTitle, StarMap
from atlas.theme.lookup import Theme
from atlas.views import urls
from atlas.views.commerce.script_tables import SectorStops, TradeJob, sector_stops, trade_tables, travel_tables
from atlas.views.history.pages import log_page, timeline_page
from atlas.views.lore.encyclopedia import TOPICS, board_page, topic_page
from atlas.views.page_records import Page, PolityPage, SectorPage
from atlas.views.pages import Pages
from atlas.views.pictures import prepared
from atlas.views.site import asset_paths, assets, fonts, hosting, map_jobs, page_jobs, script_data
from atlas.views.site.page_jobs import PageJob
from atlas.views.site.script_data import script

Routes = dict[str, Job]


class SiteRoutes:
    """Lists a site's files without making any. A job's argument is gathered only when that file is wanted."""

    def __init__(self, atlas: Atlas, theme: Theme, downloads: Sequence[Download]) -> None:
        self.atlas, self.theme, self.downloads = atlas, theme, downloads
        self.pages = Pages(atlas, theme.limited_to("site"))
        self.frame = self.pages.frame
        self._home, self._sector = cache(self.pages.home), cache(self.pages.sector)
        self._cut = cache(lambda letters, position: self.pages.map_index.cut(extent_hexes(letters, position)))

    def table(self) -> Routes:
        """Returns every route. Jobs start in this order, so the longest are first."""
        return (
            self.map_table()
            | self._history_pages()
            | self._subject_pages()
            | self._list_pages()
            | self._encyclopedia()
            | self._pictures()
            | self._commerce()
            | {asset_paths.data("texts"): Job(None, partial(script_data.texts_file, self.pages))}
        )

    def map_table(self) -> Routes:
        """Returns the routes of the map's pages and of all that they load at first. None of them shows any lore."""
        return self._map() | self._support_files()

    def _map(self) -> Routes:
        """Returns the tiles, and the pages whose own drawings are made of them."""
        theme, titles = self.theme.limited_to("figures"), self.atlas.starmap.sectors
        routes, tiles, drawings = {}, {}, []
        for title in titles:
            slug, page = title.slug, partial(self._sector, title.slug)
            tiles[f"{slug}/far"] = self._tile(title, "".join(title.subsectors), "far")
            tiles |= {f"{slug}/{each}-mid": self._tile(title, each, "mid") for each in title.subsectors}
            tiles |= {f"{slug}/{each}-near": self._tile(title, each, "near") for each in title.subsectors}
            named = tuple(tiles[f"{slug}/{each}-mid"] for each in title.subsectors)
            drawings.append(Job(map_jobs.sector_drawing, partial(_sector_drawing, theme, page), 20, needs=named))
            sector_page = Job(page_jobs.sector_page, partial(self._page_job, page), 15, needs=(drawings[-1],))
            routes[map_jobs.sector_path(title)] = sector_page
        if len(titles) != 1:
            whole = partial(map_jobs.OverviewJob, theme, self.atlas.starmap)
            tiles["overview"] = Job(map_jobs.overview_map, whole, 30 * len(titles))
        books = tuple(each for each in self.downloads if each.part == "pdf")
        front = tiles.get("overview") or drawings[0]
        home = Job(page_jobs.home_page, lambda svg: PageJob(self._home(), books, svg), 15, needs=(front,))
        return (
            routes
            | {urls.path(urls.HOME): home}
            | {asset_paths.data(name): _as_script(name, job) for name, job in tiles.items()}
        )

    def _tile(self, title: SectorTitle, letters: str, detail: Literal["far", "mid", "near"]) -> Job:
        def gather() -> map_jobs.TileJob:
            theme = self.theme.limited_to("figures")
            return map_jobs.TileJob(theme, title, letters, detail, self._cut(letters, title.position))

        return Job(map_jobs.map_tile, gather, 12, "Maps")

    def _subject_pages(self) -> Routes:
        kinds: dict[str, tuple[Callable[[Any], bytes], float, str]] = {
            "polity": (page_jobs.polity_page, 25, "Polities"),
            "subsector": (page_jobs.subsector_page, 10, "Subsectors"),
            "system": (page_jobs.system_page, 5, "Systems"),
            "page": (page_jobs.free_page, 1, ""),
        }
        return {
            urls.path(address): Job(function, partial(self._page_job, partial(self.pages.page, address)), ms, label)
            for kind, (function, ms, label) in kinds.items()
            for address in self.pages.addresses(kind)
        }

    def _list_pages(self) -> Routes:
        pages, frame, downloads = self.pages, self.frame, tuple(self.downloads)
        return {
            urls.WORLDS: Job(page_jobs.index_page, pages.index, 0.05 * len(self.atlas.starmap.listings)),
            urls.LEGEND: Job(page_jobs.legend_page, pages.legend, 10),
            urls.POLITIES: Job(page_jobs.polities_page, lambda: page_jobs.polity_list(self._home())),
            urls.LIBRARY: Job(
                page_jobs.library_page, lambda: page_jobs.Library(frame, self._home().free_pages, downloads)
            ),
            urls.UNSAVED: Job(hosting.unsaved_page, lambda: frame),
            urls.NOT_FOUND: Job(hosting.not_found_page, lambda: frame),
        }

    def _encyclopedia(self) -> Routes:
        routes = {}
        for sector in (each for each in self.atlas.edition.sectors if each.slug in self.frame.topics):
            for topic in TOPICS:
                gather = partial(topic_page, self.pages, sector, topic)
                routes[urls.topic_path(sector.slug, topic)] = Job(page_jobs.topic_page, gather, 20)
            if "jobs" in self.frame.topics[sector.slug]:
                board = Job(page_jobs.board_page, partial(board_page, self.pages, sector), 20)
                routes[urls.topic_path(sector.slug, "jobs")] = board
        return routes

    def _history_pages(self) -> Routes:
        jobs = {
            urls.LOG: Job(page_jobs.log_page, partial(log_page, self.pages), 20),
            urls.TIMELINE: Job(page_jobs.timeline_page, partial(timeline_page, self.pages), 100),
        }
        return {path: jobs[path] for path in self.frame.history.values()}

    def _pictures(self) -> Routes:
        edition = self.atlas.edition
        routes = {
            asset_paths.surface(Address("system", sector.slug, system.hex)): Job(
                page_jobs.surface_picture,
                partial(surface_facts, system, sector.lore.get(system.hex)),
                3,
                "Surface maps",
            )
            for sector in edition.sectors
            for system in sector.systems
            if system.mainworld
        }
        for picture in (picture for article in edition.articles for picture in article.pictures):
            routes[urls.picture_path(picture.name)] = Job.of(prepared, picture, 100, "Pictures")
        return routes | {asset_paths.ICON: Job.of(assets.icon, self.frame.theme, 30)}

    def _commerce(self) -> Routes:
        edition, listings = self.atlas.edition, self.atlas.starmap.listings
        commerce, settings = edition.commerce, edition.settings
        sectors = (SectorStops(each.slug, each.systems, commerce, settings.stellar_limits) for each in edition.sectors)
        stops = tuple(Job.of(sector_stops, each, 60) for each in sectors)
        travel = Job(None, lambda *each: script(travel=travel_tables(settings, commerce, *each)), needs=stops)
        if not commerce:
            return {asset_paths.data("travel"): travel}
        tables = Job.of(trade_tables, TradeJob(commerce, listings), 80)
        return {
            asset_paths.data("travel"): travel,
            asset_paths.data("trade"): _as_script("trade", tables),
            urls.TRADE: Job.of(page_jobs.trade_page, self.frame),
        }

    def _support_files(self) -> Routes:
        routes = {fonts.latin_path(face): Job.of(fonts.latin_subset, face, 10) for face in FACES}
        for title in self.atlas.starmap.sectors:
            gather = partial(script_data.sector_worlds, partial(self._sector, title.slug))
            routes[asset_paths.data(f"{title.slug}/worlds")] = Job(script_data.worlds_file, gather, 10)
        return (
            routes
            | {path: Job(None, read) for path, read in assets.asset_files(self.theme).items()}
            | {
                asset_paths.data("atlas"): Job(None, partial(script_data.atlas_file, self.pages)),
                "manifest.webmanifest": Job(None, partial(hosting.app_manifest, self.frame)),
            }
        )

    def _page_job(self, make_page: Callable[[], Page], svg: str = "") -> PageJob[Page]:
        page = make_page()
        downloads = tuple(each for each in self.downloads if each.about == page.address)
        return PageJob(page, downloads, svg, self._territory(page) if isinstance(page, PolityPage) else None)

    def _territory(self, page: PolityPage) -> StarMap | None:
        """Cuts out the space around a state. Non-aligned worlds lie anywhere, so their map would be the sector's."""
        hexes = [listing.at for listing in page.listings]
        return self.pages.map_index.cut(surroundings(hexes), trade=False) if hexes and page.polity.power else None


def _sector_drawing(theme: Theme, make_page: Callable[[], SectorPage], *tiles: str) -> map_jobs.SectorDrawingJob:
    page = make_page()
    return map_jobs.SectorDrawingJob(theme, page.title, page.starmap, tiles)


def _as_script(name: str, job: Job) -> Job:
    """Returns the job of a script that gives another job's result that name in `Atlas.data`."""
    return Job(None, lambda result: script(**{name: result}), needs=(job,))
