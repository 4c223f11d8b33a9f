"""Lays what the referee typed over a world's lore. A table with the name of a rolled record changes that record."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from atlas.generate.lore.jobs import Scene, table_job
from atlas.generate.lore.people import UNSEEN_STRENGTHS, roll_faction, roll_person
from atlas.generate.lore.picker import Picker
from atlas.generate.lore.places import town_kind
from atlas.model.inputs.given_lore import Entry, GivenFaction, GivenJob, GivenLore, GivenPerson, GivenPlace
from atlas.model.lore import PARTS, SIGHT, Faction, Feature, Job, Lore, Person, Place, Port, Rule
from atlas.model.notes import slug

R = TypeVar("R", bound=Struct)
Named = TypeVar("Named", Place, Faction, Person)

_NOTHING = Lore()


def with_overrides(lore: Lore, given: GivenLore, picker: Picker, scene: Scene) -> Lore:
    """Returns the lore with the referee's typed records laid over it.

    Whatever a new person, faction or job leaves out is rolled.
    """
    people = _amended(lore.people, given.people, lambda table: _person(picker, table, lore))
    jobs = [_job(picker, table, number, scene._replace(people=people)) for number, table in enumerate(given.jobs)]
    governed = {table.name.casefold() for table in given.factions if table.government}
    factions = _amended(lore.factions, list(map(_with_secrecy, given.factions)), lambda t: _faction(picker, t, scene))
    lore = replace(
        lore,
        summary=given.summary or lore.summary,
        features=_features(lore.features, given),
        port=_port(lore.port, given),
        places=_amended(lore.places, list(map(_without_capital_kind, given.places)), _place),
        rule=_rule(lore.rule, given),
        factions=tuple(
            replace(each, political=True) if each.name.casefold() in governed else each for each in factions
        ),
        customs=lore.customs if given.customs is None else given.customs,
        people=people,
        jobs=(*jobs, *(job for job in lore.jobs if job.id not in {each.id for each in jobs})),
        rumours=(*given.rumours, *lore.rumours),
    )
    return _removed_and_hidden(lore, given)


def changed(record: R, table: Struct) -> R:
    """Returns the record with each value that the table gives."""
    return replace(record, **{key: value for key, value in asdict(table).items() if value is not None})


def _amended(records: Sequence[Named], tables: Iterable[Any], new: Callable[[Any], Named]) -> tuple[Named, ...]:
    by_name = {record.name.casefold(): record for record in records}
    for table in tables:
        by_name[table.name.casefold()] = changed(by_name.get(table.name.casefold()) or new(table), table)
    return tuple(by_name.values())


def _features(features: Sequence[Feature], given: GivenLore) -> tuple[Feature, ...]:
    by_id = {feature.id: feature for feature in features}
    for table in given.features:
        id = table.id or slug(table.title or "")
        if id in by_id or table.title:
            by_id[id] = changed(by_id.get(id) or Feature(id=id, title="", text=""), table)
    return tuple(by_id.values())


def _port(port: Port | None, given: GivenLore) -> Port | None:
    port = port or (Port(name=given.port) if given.port else None)
    highport = given.highport
    return port and replace(
        port, name=given.port or port.name, highport=port.highport if highport is None else highport
    )


def _rule(rule: Rule | None, given: GivenLore) -> Rule | None:
    if not (rule or given.rule or given.ruler):
        return None
    rule = rule or Rule(title="", ruler="", text="")
    return replace(rule, title=given.title or rule.title, ruler=given.ruler or rule.ruler, text=given.rule or rule.text)


def _without_capital_kind(table: GivenPlace) -> GivenPlace:
    """Returns a typed place without its kind, if it is the capital.

    The capital has been rolled under this name already, and its kind goes by its size.
    """
    return replace(table, kind=None) if (table.kind or "").casefold() == "capital" else table


def _place(table: GivenPlace) -> Place:
    return Place(name=table.name, kind=SIGHT if table.population is None else town_kind(table.population))


def _with_secrecy(table: GivenFaction) -> GivenFaction:
    """Returns a typed faction with its secrecy settled.

    Unless it says otherwise, a faction is as well known as its typed strength makes it.
    """
    return (
        replace(table, hidden=table.strength in UNSEEN_STRENGTHS) if table.strength and table.hidden is None else table
    )


def _faction(picker: Picker, table: GivenFaction, scene: Scene) -> Faction:
    faction = roll_faction(picker, scene.system, table.name, table.name, "")
    strength = "minor" if faction.hidden and not table.hidden else faction.strength
    return replace(faction, aim=None, strength=strength, hidden=False)


def _person(picker: Picker, table: GivenPerson, lore: Lore) -> Person:
    other = lore.people[0].name if lore.people else ""
    return roll_person(picker.apart(), table.name, table.name, {"role": table.role or ""}, other)


def _job(picker: Picker, table: GivenJob, number: int, scene: Scene) -> Job:
    slot = f"jobs/{table.id or number}"
    listed = (entry for entry in picker.tables.get("jobs", ()) if entry.id == table.id)
    if entry := (table.id and picker.kept_entry(slot)) or next(listed, None):
        picker.take(slot, "jobs", entry)
    there = next((near for near in scene.neighbours if near.system.hex == table.destination), None)
    entry = entry or Entry(id=table.id or slug(table.title or ""))
    if entry.there is not None and not there:
        entry = replace(entry, there=())  # a pinned job goes wherever there is to go
    return changed(table_job(picker, slot, entry, scene, patron=table.patron, there=there), table)


def _removed_and_hidden(lore: Lore, given: GivenLore) -> Lore:
    if not (given.remove or given.hide or given.off):
        return lore
    removed, hidden = set(map(slug, given.remove)), set(map(slug, given.hide))

    def kept(records: Sequence[Any]) -> tuple[Any, ...]:
        return tuple(
            replace(record, hidden=True) if hasattr(record, "hidden") and hidden & handles(record) else record
            for record in records
            if not removed & handles(record)
        )

    parts: dict[str, Any] = {
        part: kept(getattr(lore, part)) for part in ("features", "places", "factions", "people", "jobs")
    }
    parts |= {part: getattr(_NOTHING, part) for part in PARTS if part in given.off or part in removed}
    return replace(lore, hidden=tuple(part for part in PARTS if part in hidden or part in lore.hidden), **parts)


def handles(record: Feature | Place | Faction | Person | Job) -> set[str]:
    """Returns the slugs by which `hide` and `remove` can name a record."""
    return {record.id, slug(record.title)} if isinstance(record, Feature | Job) else {slug(record.name)}
