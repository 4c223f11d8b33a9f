"""Makes a note for each system, subsector and polity, with the pictures that it shows."""

from collections.abc import Iterator

from atlas.draw.hexmap.maps import subsector_map
from atlas.draw.orbit_chart.chart import orbit_chart
from atlas.draw.style import make_style
from atlas.draw.surface.facts import surface_facts
from atlas.jobs.graph import Job, run_jobs
from atlas.jobs.runner import Runner
from atlas.model.atlas import Atlas
from atlas.model.notes import Address
from atlas.theme.lookup import Theme
from atlas.views.blocks import Block, Row, Table
from atlas.views.page_records import Page, PageLink, PolityPage, RegionPage, SubsectorPage, SystemPage
from atlas.views.pages import Pages
from atlas.views.region_summary import view_region
from atlas.views.site.page_jobs import surface_picture
from atlas.views.system.sections import system_sections
from atlas.views.system.view import SystemView, view_system
from atlas.views.vault.markup import VaultMarkup, front_matter, plain

Files = dict[str, bytes]


def vault_files(atlas: Atlas, theme: Theme, runner: Runner) -> Files:
    """Returns each file by its path in the vault."""
    pages = Pages(atlas, theme.limited_to("book"))
    systems = pages.systems()
    jobs = [Job.of(system_note, page, 5, "Notes") for page in systems]
    jobs += [Job.of(subsector_note, page, 15) for page in pages.subsectors()]
    jobs += [Job.of(polity_note, page, 5) for page in pages.polities()]
    surfaces = {
        _picture_path(page.address, "surface.jpg"): Job.of(
            surface_picture, surface_facts(page.system), 3, "Surface maps"
        )
        for page in systems
        if page.system.mainworld
    }
    files = dict(zip(surfaces, run_jobs(surfaces.values(), runner), strict=True))
    return files | {path: data for made in run_jobs(jobs, runner) for path, data in made.items()}


def system_note(page: SystemPage) -> Files:
    markup, view, system = VaultMarkup(page.frame), view_system(page), page.system
    settings = {"hex": system.hex, "uwp": system.uwp, "zone": system.zone, "allegiance": system.allegiance}
    links = {"subsector": page.subsector, "allegiance": page.polity}
    parts = [plain(view.description or view.kind), _links(markup, links), *_sections(page, view, markup)]
    files = _note(page, markup, settings, [system.name] * bool(system.name), [*parts, *map(plain, view.footnotes)])
    if system.stars:
        style = make_style(page.frame.theme, "light")
        # The chart has no ground of its own, and its dark lettering would be lost in a dark theme.
        ground = f'><rect x="-50%" y="-50%" width="200%" height="200%" fill="{style.colours["space"]}"/>'
        files[_picture_path(page.address, "orbits.svg")] = (
            orbit_chart(system, style).svg.replace(">", ground, 1).encode()
        )
    return files


def subsector_note(page: SubsectorPage) -> Files:
    markup, letter, path = VaultMarkup(page.frame), page.address.key, _picture_path(page.address, "map.svg")
    figure = subsector_map(page.starmap, page.title, letter, make_style(page.frame.theme, "light"))
    polities = "\n".join(
        f"- {markup.link(Address('polity', key=each.code), each.name or each.code)}" for each in page.polities
    )
    parts = [_embed(path), polities and f"## {plain(markup.words['nav.polities'])}", polities]
    return _region_note(page, markup, {}, parts) | {path: figure.svg.encode()}


def polity_note(page: PolityPage) -> Files:
    markup = VaultMarkup(page.frame)
    members = "\n".join(f"- {markup.link(each.address, each.name)}" for each in page.members)
    parts = [_links(markup, {"allegiance": page.parent}), members and f"## {plain(markup.words['heading.members'])}"]
    return _region_note(page, markup, {"allegiance": page.polity.code}, [*parts, members])


def _sections(page: SystemPage, view: SystemView, markup: VaultMarkup) -> Iterator[str]:
    for section in system_sections(view, "terminal"):
        blocks, pictures = section.blocks, []
        if section.id == "essentials":
            blocks = [Block(terms=[*view.profile, *view.society, *view.remarks] or view.essentials)]
            pictures = ["surface.jpg"] * bool(page.system.mainworld)
        elif section.id == "orbits":
            blocks, pictures = [Block(table=_bodies(view))], ["orbits.svg"]
        elif section.id == "neighbours":
            blocks = [Block(table=view.neighbour_table)]
        if any(block.texts for block in blocks):
            yield f"## {plain(section.title)}"
            yield from (_embed(_picture_path(page.address, name)) for name in pictures)
            yield from map(markup.block, blocks)


def _bodies(view: SystemView) -> Table:
    rows = []
    for star in view.stars:
        rows.append(Row(("", star.name, "", "", star.spectral)))
        for body in star.bodies:
            what = f"{body.what} ({view.words['label.secret']})" if body.hidden else body.what
            rows.append(Row((body.orbit, "↳ " * body.moon + body.name, body.uwp, body.distance, what)))
    return Table("bodies", ("orbit", "name", "uwp", "distance", "what"), "lllll", rows)


def _region_note(page: RegionPage, markup: VaultMarkup, settings: dict[str, str], parts: list[str]) -> Files:
    view = view_region(page)
    rows = [Row((row.name, row.hex, row.uwp, row.bases, row.remarks, row.zone), row) for row in view.rows]
    table = Table("worlds", ("world", "hex", "uwp", "bases", "remarks", "zone"), "llllll", rows)
    parts = [plain(view.summary), *parts]
    if rows:
        parts += [f"## {plain(markup.words['label.systems'])}", markup.block(Block(table=table))]
    # The first alias is what tells the atlas the note's subject, when the vault is read back.
    return _note(page, markup, settings, [f"{page.address.kind} {page.address.key}", page.name], parts)


def _note(page: Page, markup: VaultMarkup, settings: dict[str, str], aliases: list[str], parts: list[str]) -> Files:
    common = {"sector": markup.sector_name(page.address), "aliases": aliases}
    head = front_matter(settings | common | ({"publish": False} if page.frame.referee else {}))
    text = "\n\n".join(filter(None, [head, *parts])) + "\n"
    return {markup.path(page.address, page.name): text.encode()}


def _links(markup: VaultMarkup, links: dict[str, PageLink | None]) -> str:
    return "\n".join(
        f"- **{plain(markup.words[f'label.{label}'])}** {markup.link(link.address, link.name)}"
        for label, link in links.items()
        if link
    )


def _picture_path(address: Address, ending: str) -> str:
    return f"Pictures/{address.sector}-{address.key}-{ending}"


def _embed(path: str) -> str:
    return f"![[{path.rpartition('/')[2]}]]"
