"""Defines the job for each kind of page. Each imports what it draws with when run, so a cached build need not."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from msgspec import Struct

from atlas.draw.hexmap.layers.shading import TINTS
from atlas.draw.surface.facts import SurfaceFacts
from atlas.model.notes import Address
from atlas.model.sector import Polity
from atlas.model.settings import Download
from atlas.model.starmap import StarMap
from atlas.views import page_records, urls
from atlas.views.history.records import LogPage, TimelinePage
from atlas.views.lore.cards import job_card
from atlas.views.lore.encyclopedia import BoardPage, TopicPage
from atlas.views.site import asset_paths
from atlas.views.site.page_renderer import PageRenderer

P = TypeVar("P")


class PageJob(Struct, Generic[P], frozen=True):
    """Holds a page, and what the site adds to it."""

    page: P
    downloads: tuple[Download, ...] = ()
    svg: str = ""  # its map, if another step drew that
    territory: StarMap | None = None


class Holding(Struct, frozen=True):
    address: Address
    polity: Polity
    systems: int
    population: float  # an imported file may claim more people than a stored integer holds


class PolityList(Struct, frozen=True):
    frame: page_records.SiteContext
    holdings: tuple[Holding, ...]


class Library(Struct, frozen=True):
    frame: page_records.SiteContext
    free_pages: tuple[page_records.PageLink, ...]
    downloads: tuple[Download, ...]


def system_page(job: PageJob[page_records.SystemPage]) -> bytes:
    from atlas.draw.hexmap.maps import jump_map
    from atlas.draw.orbit_chart.chart import orbit_chart
    from atlas.draw.surface.place_labels import surface_labels
    from atlas.views.system.sections import system_sections
    from atlas.views.system.view import view_system

    page, system = job.page, job.page.system
    renderer, view = PageRenderer(page.frame, urls.path(page.address)), view_system(page)
    anchors = {id(body): f"#{urls.body_anchor(number)}" for number, body in enumerate(system.bodies)}
    chart = orbit_chart(system, renderer.style, link=lambda body: anchors[id(body)]).svg if system.stars else ""
    picture = asset_paths.surface(page.address) if system.mainworld else None
    labels = surface_labels(page.lore, renderer.style)
    return renderer.render(
        "system",
        view.name,
        view.description or view.kind,
        picture=picture,
        page=page,
        view=view,
        page_sections=system_sections(view, "site"),
        downloads=job.downloads,
        place_labels=renderer.inline(labels.svg if labels else ""),
        orbit_chart=renderer.inline(chart),
        jump_map=renderer.inline(jump_map(page.starmap, page.at, page.jump, renderer.style, link=renderer.link).svg),
    )


def surface_picture(facts: SurfaceFacts) -> bytes:
    from atlas.draw.surface import picture

    return picture.surface_picture(facts)


def subsector_page(job: PageJob[page_records.SubsectorPage]) -> bytes:
    from atlas.draw.hexmap.maps import subsector_map

    page = job.page
    renderer = PageRenderer(page.frame, urls.path(page.address))
    figure = subsector_map(
        page.starmap,
        page.title,
        page.address.key,
        renderer.style,
        heading=False,
        link=renderer.link,
        subsector_link=lambda title, letter: renderer.urls.link(Address("subsector", title.slug, letter)),
    )
    return _region_page("subsector", renderer, page, job.downloads, figure=renderer.inline(figure.svg))


def polity_page(job: PageJob[page_records.PolityPage]) -> bytes:
    from atlas.draw.hexmap.maps import territory_map

    page = job.page
    renderer = PageRenderer(page.frame, urls.path(page.address))
    hexes = [listing.at for listing in page.listings]
    svg = (
        territory_map(job.territory, hexes, page.name, renderer.style, link=renderer.link).svg if job.territory else ""
    )
    return _region_page("polity", renderer, page, job.downloads, figure=renderer.inline(svg))


def sector_page(job: PageJob[page_records.SectorPage]) -> bytes:
    page = job.page
    renderer = PageRenderer(page.frame, urls.path(page.address))
    held = Counter(listing.at.subsector for listing in page.listings)
    return _region_page("sector", renderer, page, job.downloads, figure=renderer.moved(job.svg), held=held)


def home_page(job: PageJob[page_records.HomePage]) -> bytes:
    page = job.page
    renderer = PageRenderer(page.frame, urls.path(page.address))
    held = Counter(listing.sector for listing in page.listings)
    return _region_page("home", renderer, page, job.downloads, figure=renderer.moved(job.svg), held=held)


def _region_page(
    template: str, renderer: PageRenderer, page: page_records.RegionPage, downloads: Iterable[Download], **context: Any
) -> bytes:
    from atlas.draw.hexmap.legend import layer_key
    from atlas.views.region_summary import view_region

    view = view_region(page)
    return renderer.render(
        template,
        page.name,
        view.summary,
        page=page,
        view=view,
        downloads=downloads,
        holdings=_holdings(page),
        tints={layer: layer_key(renderer.style, layer) for layer in TINTS},
        **context,
    )


def free_page(job: PageJob[page_records.FreePage]) -> bytes:
    page = job.page
    summary = (page.article and page.article.text) or page.name
    return PageRenderer(page.frame, urls.path(page.address)).render("page", page.name, summary, page=page)


def log_page(page: LogPage) -> bytes:
    renderer = PageRenderer(page.frame, urls.LOG)
    intro = renderer.words.say("history.log_intro", date=page.frame.settings.date)
    return renderer.render("log", renderer.words["history.log_title"], intro, page=page)


def timeline_page(page: TimelinePage) -> bytes:
    from atlas.views.history.figures import border_figures

    renderer = PageRenderer(page.frame, urls.TIMELINE)
    words = renderer.words
    items = [
        (
            item,
            [(caption, renderer.inline(figure.svg)) for caption, figure in border_figures(item, renderer.style, words)],
        )
        for item in page.items
    ]
    intro = words.say("history.timeline_intro", date=page.frame.settings.date)
    return renderer.render("timeline", words["history.timeline_title"], intro, page=page, items=items)


def index_page(page: page_records.IndexPage) -> bytes:
    from atlas.views.system_rows import rows

    renderer = PageRenderer(page.frame, urls.WORLDS)
    words = renderer.words
    return renderer.render(
        "worlds",
        words["intro.worlds_title"],
        words.get(f"intro.worlds_{len(page.listings)}")
        or words.say("intro.worlds", systems=words.count(len(page.listings), "system")),
        rows=zip(page.listings, rows(page.listings, words), strict=True),
        sectors={title.slug: title for title in page.sectors},
    )


def topic_page(page: TopicPage) -> bytes:
    renderer = PageRenderer(page.frame, urls.topic_path(page.sector.address.sector, page.topic))
    intro = renderer.words.say(f"encyclopedia.{page.topic}", name=page.sector.name)
    return renderer.render("encyclopedia", renderer.words[f"lore.{page.topic}"], intro, page=page)


def board_page(page: BoardPage) -> bytes:
    renderer = PageRenderer(page.frame, urls.topic_path(page.sector.address.sector, "jobs"))
    words = renderer.words
    worlds = [(each, [job_card(n, job, each.named, words) for n, job in enumerate(each.jobs)]) for each in page.worlds]
    intro = words.say("board.intro", name=page.sector.name)
    return renderer.render("board", words["board.title"], intro, page=page, worlds=worlds, choices=page.choices)


def legend_page(page: page_records.LegendPage) -> bytes:
    from atlas.draw.hexmap.legend import legend

    renderer = PageRenderer(page.frame, urls.LEGEND)
    wide, narrow = (renderer.inline(legend(renderer.style, columns=columns).svg) for columns in (3, 1))
    return renderer.render(
        "legend", renderer.words["nav.legend"], renderer.words["intro.legend"], wide=wide, narrow=narrow, key=page.key
    )


def polity_list(page: page_records.HomePage) -> PolityList:
    return PolityList(page.frame, _holdings(page))


def polities_page(page: PolityList) -> bytes:
    renderer = PageRenderer(page.frame, urls.POLITIES)
    intro = renderer.words["intro.polities" if page.holdings else "intro.no_polities"]
    return renderer.render("polities", renderer.words["nav.polities"], intro, holdings=page.holdings)


def library_page(page: Library) -> bytes:
    renderer = PageRenderer(page.frame, urls.LIBRARY)
    return renderer.render("library", renderer.words["nav.library"], renderer.words["intro.library"], page=page)


def trade_page(frame: page_records.SiteContext) -> bytes:
    renderer = PageRenderer(frame, urls.TRADE)
    return renderer.render("trade", renderer.words["calculator.title"], renderer.words["calculator.intro"])


def _holdings(page: page_records.RegionPage) -> tuple[Holding, ...]:
    """Returns what each polity holds of a region, states before the non-aligned and the largest share first."""
    systems, people = Counter[str](), Counter[str]()
    for listing in page.listings:
        systems[listing.system.allegiance] += 1
        people[listing.system.allegiance] += listing.system.population or 0
    return tuple(
        Holding(Address("polity", "", polity.code), polity, systems[polity.code], float(people[polity.code]))
        for polity in sorted(page.polities, key=lambda polity: (not polity.power, -systems[polity.code]))
    )
