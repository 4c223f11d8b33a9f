"""Makes each system what its edit asks for. Of a stored system, as much is kept as the edit allows."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from atlas import ehex
from atlas.diagnostics import NO_LOCATION
from atlas.generate.edits.hidden_bodies import HiddenBodiesJob, add_hidden_bodies
from atlas.generate.edits.in_place import edit_bodies_in_place, edit_in_place, with_row
from atlas.generate.edits.merge import (
    given_row,
    lists_every_world,
    merge_edit,
    settings_of,
    with_rolled_name,
    without_hidden_bodies,
    without_source_locations,
)
from atlas.generate.edits.society import (
    SocietyJob,
    apply_society,
    with_digits_restored,
    with_society_of,
    without_society,
)
from atlas.generate.system.generate_system import generate_system
from atlas.jobs.runner import Runner
from atlas.model.inputs.given import GivenBody, GivenSystem, SystemRequest
from atlas.model.stored.frozen import StoredVersion, SystemSource
from atlas.model.system import System

T = TypeVar("T")

GENERATE_MS = 1.3


class SystemEdit(NamedTuple):
    origin: SystemSource
    edit: GivenSystem


Step = System | SystemRequest | SocietyJob | HiddenBodiesJob


def apply_edits(system_edits: Iterable[SystemEdit], runner: Runner, sector_name: str) -> list[System]:
    steps = [(system_edit, next_step(system_edit)) for system_edit in system_edits]

    def of_kind(kind: type[T]) -> list[T]:
        return [step for _, step in steps if isinstance(step, kind)]

    label = f"Surveying {sector_name}"
    made = {
        SystemRequest: iter(runner.map(generate_system, of_kind(SystemRequest), each_ms=GENERATE_MS, label=label)),
        SocietyJob: iter(runner.map(apply_society, of_kind(SocietyJob), each_ms=2 * GENERATE_MS)),
        HiddenBodiesJob: iter(runner.map(add_hidden_bodies, of_kind(HiddenBodiesJob), each_ms=2 * GENERATE_MS)),
    }
    return [_marked(step if isinstance(step, System) else next(made[type(step)]), each) for each, step in steps]


def next_step(system_edit: SystemEdit) -> Step:
    """Returns the system, if a stored one will serve; or else the job that makes it."""
    origin, edit = system_edit
    step = _from_store(origin, edit)
    if _is_stored(step) or (public := without_hidden_bodies(edit)) == edit:
        return step
    # Players must see the same with a secret as without it.
    secrets = [table for table in edit.bodies if table not in public.bodies]
    step = _from_store(origin, public)
    if not isinstance(step, System) and not _is_stored(step):
        request = step.edited if isinstance(step, SocietyJob) else step
        names = {table.name for table in secrets if table == GivenBody(name=table.name, hidden=True, place=table.place)}
        # The rules put secrets on top, but know no rolled body by name, and would take a file's W for the referee's.
        if not (
            lists_every_world(replace(request.given, bodies=edit.bodies))
            or (names and any(body.name in names for body in _grown(step).bodies))
        ):
            return _with_tables(step, edit.bodies)
    return _hidden_bodies_job(_grown(step), secrets, system_edit)


def generate_now(system_edit: SystemEdit) -> System:
    """Returns one edited system, without the workers or the cache."""
    step = next_step(system_edit)
    return add_hidden_bodies(step) if isinstance(step, HiddenBodiesJob) else _grown(step)


def _is_stored(step: Step) -> bool:
    return isinstance(step, System) or (isinstance(step, SocietyJob) and step.stored is not None)


def _grown(step: System | SystemRequest | SocietyJob) -> System:
    if isinstance(step, SocietyJob):
        return apply_society(step)
    return step if isinstance(step, System) else generate_system(step)


def _with_tables(step: SystemRequest | SocietyJob, bodies: tuple[GivenBody, ...]) -> SystemRequest | SocietyJob:
    def whole(request: SystemRequest) -> SystemRequest:
        return replace(request, given=replace(request.given, bodies=bodies))

    if isinstance(step, SystemRequest):
        return whole(step)
    return SocietyJob(whole(step.edited), unedited=step.unedited and whole(step.unedited))


def _hidden_bodies_job(system: System, secrets: list[GivenBody], system_edit: SystemEdit) -> HiddenBodiesJob:
    """Returns the job that adds an edit's hidden bodies.

    A table that picks out one of the system's bodies hides it. The others are new.
    """
    new = []
    for table in secrets:
        if changed := edit_bodies_in_place(system, (replace(table, place=NO_LOCATION),), ()):
            system = changed
        else:
            new.append(table)
    request = _request_to_regenerate(system_edit.origin, system, GivenSystem(hex=system.hex))
    planets = tuple(table for table in system_edit.edit.bodies if table.name and table not in new)  # for moon_of
    return HiddenBodiesJob(system, replace(request, given=replace(request.given, bodies=planets)), tuple(new))


def _from_store(origin: SystemSource, edit: GivenSystem) -> System | SystemRequest | SocietyJob:
    plain = without_source_locations(edit) if origin.versions else edit
    if exact := next((version for version in origin.versions if version.edit == plain), None):
        return exact.system
    near = [version for version in reversed(origin.versions) if _builds_on(plain, version.edit)]
    for version in near:
        if step := _in_place(origin, version, edit):
            return step
    for version in reversed(origin.versions):
        restored = with_digits_restored(edit, version.edit, origin.versions[0].system)
        if restored != edit and _builds_on(restored, version.edit) and (step := _in_place(origin, version, restored)):
            return step
    if near:
        return _request_to_regenerate(origin, near[0].system, edit)
    request, physical = with_rolled_name(merge_edit(origin.request, edit)), without_society(edit)
    if physical == edit:
        return request
    return SocietyJob(request, unedited=with_rolled_name(merge_edit(origin.request, physical)))


def _in_place(origin: SystemSource, version: StoredVersion, edit: GivenSystem) -> System | SocietyJob | None:
    """Returns the stored system as edited, or None if the edit is physical."""
    plain = without_source_locations(edit)
    small = with_society_of(plain, version.edit, version.system)
    system = edit_in_place(version, small)
    if system and small != plain:
        return SocietyJob(_request_to_regenerate(origin, version.system, edit), stored=system)
    row = merge_edit(replace(origin.request, given=given_row(version.system)), edit).given
    return system and with_row(system, row)


def _request_to_regenerate(origin: SystemSource, system: System, edit: GivenSystem) -> SystemRequest:
    row = given_row(system)
    request = merge_edit(replace(origin.request, given=row, rules=row.rules or origin.request.rules), edit)
    if request.imported:
        return request
    # Remarks that were rolled, such as Co, are not the referee's: they must not hold a changed world in its orbit.
    return replace(request, given=replace(request.given, remarks=edit.remarks))


def _builds_on(edit: GivenSystem, earlier: GivenSystem) -> bool:
    """Returns whether the edit sets all that the earlier one did, so that nothing has to be taken back."""
    digits = zip(edit.uwp + edit.pbg, earlier.uwp + earlier.pbg, strict=True)
    return (
        edit.reroll == earlier.reroll
        and earlier.hidden_bases in (None, edit.hidden_bases)
        and settings_of(edit).keys() >= settings_of(earlier).keys()
        and all(now != ehex.UNKNOWN or was == ehex.UNKNOWN for now, was in digits)
    )


def _marked(system: System, system_edit: SystemEdit) -> System:
    """Says whether an imported row's name is ours."""
    request, versions = system_edit.origin.request, system_edit.origin.versions
    was_blank = not request.given.name or (versions and "name" in versions[0].system.rolled)
    ours = bool(request.imported and was_blank and system.name and not system_edit.edit.name)
    if ours == ("name" in system.rolled):
        return system
    return replace(system, rolled=("name", *system.rolled) if ours else tuple(r for r in system.rolled if r != "name"))
