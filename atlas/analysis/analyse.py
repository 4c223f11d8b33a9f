"""Works out routes, borders and trade from an edition. It sees no secret, so nothing made here can show one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from atlas.analysis.borders import missing_borders, with_label_placed
from atlas.analysis.courier_routes import compute_courier_routes
from atlas.analysis.ports import Port, port_of
from atlas.analysis.trade_routes import compute_trade_routes
from atlas.hexes import Hex, Position
from atlas.jobs.runner import Runner
from atlas.model.atlas import Atlas, Edition
from atlas.model.notes import Article
from atlas.model.sector import Border, Polity, Route, Sector
from atlas.model.starmap import Listing, SectorTitle, StarMap

_DOMINANT_SHARE = 0.4


def analyse(edition: Edition, runner: Runner) -> Atlas:
    sectors = edition.sectors
    polities = _polities(edition.sectors, edition.articles)
    trade = runner.one(compute_trade_routes, tuple(port for port in _ports(sectors, polities) if port.traffic.trade))
    drawn = with_computed_borders_and_routes(edition, runner)
    starmap = StarMap(
        sectors=tuple(map(_title, sectors)),
        listings=listings(sectors),
        polity_names={code: polity.name for code, polity in polities.items()},
        borders=tuple(_moved_border(border, sector.position) for sector in drawn for border in sector.borders),
        routes=_distinct(
            (*(_moved_route(r, sector.position) for sector in drawn for r in sector.routes), *trade.routes)
        ),
        labels=tuple(replace(label, at=label.at.moved(each.position)) for each in sectors for label in each.labels),
        track=(track := edition.history.track),
        legs=tuple(
            Route(start=start, end=end) for start, end in dict.fromkeys(tuple(sorted(leg)) for leg in pairwise(track))
        ),
        ship=track[-1] if track else None,
    )
    partners = {at: main for at, main in trade.partners if main}
    return Atlas(edition=edition, starmap=starmap, polities=tuple(polities.values()), partners=partners)


def with_computed_borders_and_routes(edition: Edition, runner: Runner) -> tuple[Sector, ...]:
    """Returns the sectors with the borders and courier routes that we work out, as if they had been given."""
    polities = _polities(edition.sectors, edition.articles)
    ports = tuple(port for port in _ports(edition.sectors, polities) if port.traffic.couriers)
    routes: dict[Position, list[Route]] = defaultdict(list)
    for route in runner.one(compute_courier_routes, ports):
        for x, y in {route.start.position, route.end.position}:
            routes[x, y].append(_moved_route(route, (-x, -y)))
    borders: dict[Position, list[Border]] = defaultdict(list)
    for border in missing_borders(edition.sectors, polities):
        x, y = border.hexes[0].position
        borders[x, y].append(_moved_border(border, (-x, -y)))
    sectors = []
    for sector in edition.sectors:
        occupied = {Hex.parse(system.hex) for system in sector.systems}
        placed = (with_label_placed(border, occupied) for border in (*sector.borders, *borders[sector.position]))
        given = set(map(_line, sector.routes))
        couriers = (route for route in routes[sector.position] if _line(route) not in given)
        sectors.append(replace(sector, borders=tuple(placed), routes=(*sector.routes, *couriers)))
    return tuple(sectors)


def border_map(sectors: tuple[Sector, ...]) -> StarMap:
    """Returns the worlds and borders of some sectors as they once were, without any route."""
    polities = _polities(sectors, ())
    given = (_moved_border(border, sector.position) for sector in sectors for border in sector.borders)
    return StarMap(
        sectors=tuple(map(_title, sectors)),
        listings=listings(sectors),
        polity_names={code: polity.name for code, polity in polities.items()},
        borders=tuple(replace(border, label_at=None) for border in (*given, *missing_borders(sectors, polities))),
    )


def listings(sectors: Sequence[Sector]) -> tuple[Listing, ...]:
    return tuple(
        Listing(sector.locate(system.hex), sector.slug, system.row()) for sector in sectors for system in sector.systems
    )


def _polities(sectors: Sequence[Sector], articles: Iterable[Article]) -> dict[str, Polity]:
    """Returns each polity with a world, a note or a mention, largest first.

    The sector with its capital describes it.
    """
    declared: dict[str, Polity] = {}
    for polity in sorted((polity for sector in sectors for polity in sector.polities), key=lambda p: not p.capital):
        declared.setdefault(polity.code, polity)
    worlds = Counter(system.allegiance for sector in sectors for system in sector.systems if system.allegiance)
    written = {each.key for note in articles for each in (note.about, *note.links) if each.kind == "polity"}
    codes = sorted(written.union(worlds), key=lambda code: (-worlds[code], code))
    seats = {system.allegiance: system.hex for sector in sectors for system in sector.systems if "Cx" in system.remarks}
    polities = (declared.get(code) or Polity(code=code, name=code) for code in codes)
    return {p.code: replace(p, capital=p.capital or (seats.get(p.code) if p.power else None)) for p in polities}


def _ports(sectors: Sequence[Sector], polities: dict[str, Polity]) -> Iterator[Port]:
    powers = {code: polity.power for code, polity in polities.items()}
    for sector in sectors:
        for system in sector.systems:
            if port := port_of(system, sector.locate(system.hex), powers.get(system.allegiance, ""), sector.traffic):
                yield port


def _title(sector: Sector) -> SectorTitle:
    code, worlds = (Counter(system.allegiance for system in sector.systems).most_common(1) or [("", 0)])[0]
    return SectorTitle(
        name=sector.name,
        slug=sector.slug,
        position=sector.position,
        subsectors={letter: sector.subsector_name(letter) for letter in sector.letters},
        dominant_allegiance=code if worlds >= _DOMINANT_SHARE * len(sector.systems) else "",
    )


def _moved_border(border: Border, sectors: Position) -> Border:
    return replace(
        border,
        hexes=tuple(at.moved(sectors) for at in border.hexes),
        beyond=tuple(at.moved(sectors) for at in border.beyond),
        label_at=border.label_at and border.label_at.moved(sectors),
    )


def _moved_route(route: Route, sectors: Position) -> Route:
    return replace(route, start=route.start.moved(sectors), end=route.end.moved(sectors))


def _distinct(routes: Iterable[Route]) -> tuple[Route, ...]:
    """Returns each route once, though one that crosses an edge is listed by both sectors."""
    return tuple({(_line(route), route.colour, route.style): route for route in routes}.values())


def _line(route: Route) -> tuple[object, ...]:
    return route.kind, *sorted((route.start, route.end))
