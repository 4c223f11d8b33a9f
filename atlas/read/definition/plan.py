"""Turns a checked sector.toml into the plan that the generator works from."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import get_args

from atlas.diagnostics import Report, SourceLocation
from atlas.hexes import Hex
from atlas.model.inputs.campaign import DensityPatch, Imported, PolityPlan, SectorPlan, SubsectorPlan
from atlas.model.inputs.given import GivenBody, GivenStar, GivenSystem, Naming
from atlas.model.notes import slug
from atlas.model.sector import Label, Route, RouteSettings
from atlas.model.system import Kind
from atlas.read import fields
from atlas.read.definition.error_messages import Keys
from atlas.read.definition.lore_schema import LORE_KEYS, given_lore
from atlas.read.definition.schema import BodyTable, PolityTable, RouteTable, SectorFile, SystemTable
from atlas.read.definition.validate_toml import TomlDocument
from atlas.read.definition.values import DENSITIES


def sector_plan(document: TomlDocument, file: SectorFile, imported: Imported | None, report: Report) -> SectorPlan:
    systems = _as_written(document, "systems", fields.hex, report)
    _as_written(document, "subsectors", str.upper, report)
    auto = file.auto
    return SectorPlan(
        name=file.name,
        slug=slug(file.name),
        seed=file.seed or file.name,
        position=file.position or (imported.sector.position if imported else (0, 0)),
        extent=file.extent,
        credits=file.credits,
        rules=file.rules,
        density=file.density,
        naming=file.names or Naming(),
        visibility=file.visibility,
        imported=imported,
        keep_unknown=file.unknown == "keep",
        roll_shape=auto.rifts,
        roll_polities=None if auto.polities is True or auto.polities == "until typed" else int(auto.polities),
        typed_polities_replace=auto.polities == "until typed",
        traffic=RouteSettings(
            couriers=auto.couriers, trade=auto.trade, trade_jump=file.trade.jump, trade_minimum=file.trade.minimum
        ),
        subsectors={
            letter: SubsectorPlan(naming=table.names, **table.model_dump(exclude={"names"}))
            for letter, table in file.subsectors.items()
        },
        patches=tuple(
            DensityPatch(
                hexes=tuple(t.hexes), radius=t.radius, density=DENSITIES[usual] if t.density is None else t.density
            )
            for usual, tables in (("rift", file.rifts), ("cluster", file.clusters))
            for t in tables
        ),
        polities=tuple(
            polity_plan(code, table, document.place("polities", code)) for code, table in file.polities.items()
        ),
        routes=tuple(
            route
            for number, table in enumerate(file.routes)
            for route in _routes(table, document.place("routes", number, "hexes"), report)
        ),
        labels=tuple(Label(at=Hex.parse(table.hex), **table.model_dump(exclude={"hex"})) for table in file.labels),
        edits=tuple(_edit(code, table, document, systems[code], report) for code, table in file.systems.items()),
        roll_lore=auto.lore,
        lore={
            code: given_lore(table, document.place(*systems[code], "lore"))
            for code, table in file.systems.items()
            if not LORE_KEYS.isdisjoint(table.model_fields_set)
        },
        folder=str(document.path.parent),
        place=SourceLocation(str(document.path)),
    )


def polity_plan(code: str, table: PolityTable, place: SourceLocation) -> PolityPlan:
    others = table.model_dump(exclude={"names", "hexes"})
    return PolityPlan(code=code, naming=table.names, hexes=tuple(table.hexes), place=place, **others)


def _as_written(document: TomlDocument, table: str, spelling: Callable[[str], str], report: Report) -> dict[str, Keys]:
    """Returns where each entry of a table stands. [systems.116] and [systems.0116] are the same one, written twice."""
    found: dict[str, Keys] = {}
    for key in document.data.get(table, ()):
        if (first := found.setdefault(spelling(key), (table, key))) != (table, key):
            cause = f"{spelling(key)} is already set on line {document.place(*first).line}."
            report.error(document.place(table, key), cause, "Merge the two into one.")
    return found


def _routes(table: RouteTable, place: SourceLocation, report: Report) -> Iterator[Route]:
    stops = [*map(Hex.parse, table.hexes[:-1]), Hex.parse(table.hexes[-1], table.ends_in)]
    for start, end in pairwise(stops):
        if start == end:
            report.error(place, f"this route goes from {start.code} to itself.", "Remove one of the two stops.")
        yield Route(start=start, end=end, **table.model_dump(exclude={"hexes", "ends_in"}))


def _edit(code: str, table: SystemTable, document: TomlDocument, keys: Keys, report: Report) -> GivenSystem:
    if table.empty and (others := sorted(table.model_fields_set - {"empty"})):
        report.error(
            document.place(*keys, others[0]), f"{code} is empty, so it has no {others[0]}.", "Remove one line."
        )
    for number, body in enumerate(table.bodies):
        if body.hidden and body.mainworld:
            remedy = 'To hide the whole system, give it visibility = "hidden" or "charted".'
            report.error(document.place(*keys, "bodies", number, "hidden"), "a mainworld cannot be hidden.", remedy)
    zone, zone_letter = (None, "") if table.zone is None else fields.zone(table.zone)
    stars = tuple(
        GivenStar(place=document.place(*keys, "stars", number), **dict(star)) for number, star in enumerate(table.stars)
    )
    return GivenSystem(
        hex=code,
        zone=zone,
        temperature_k=table.temperature,
        zone_letter=zone_letter,
        remarks=_remarks(table.remarks),
        stellar=fields.stellar(stars),
        stars=stars,
        bodies=tuple(_body(body, document.place(*keys, "bodies", number)) for number, body in enumerate(table.bodies)),
        present="empty" in table.model_fields_set and not table.empty,
        place=document.place(*keys),
        **table.model_dump(exclude={*LORE_KEYS, "zone", "temperature", "remarks", "stars", "bodies"}),
    )


def _body(table: BodyTable, place: SourceLocation) -> GivenBody:
    what = table.type.casefold().replace("_", " ") if table.type else None
    kind = next((kind for kind in get_args(Kind) if kind.replace("_", " ") == what), None)
    return GivenBody(
        kind=kind,
        world_type=None if kind else what,
        remarks=_remarks(table.remarks),
        place=place,
        **table.model_dump(exclude={"type", "remarks"}),
    )


def _remarks(text: str | None) -> tuple[str, ...] | None:
    return None if text is None else fields.remarks(text)
