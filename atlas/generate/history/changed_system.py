"""Changes one whole system in place. No star or planet moves, and no body but the mainworld is touched."""

from msgspec.structs import replace

from atlas.generate.edits.in_place import with_bodies, with_row
from atlas.generate.edits.merge import given_row, merge_edit
from atlas.generate.edits.society import resettled
from atlas.generate.row_fields import open_bases
from atlas.generate.system.generate_system import generate_system
from atlas.model.inputs.given import GivenSystem, SystemRequest
from atlas.model.system import Body, System
from atlas.rules.astronomy.physics import FREEZING_K
from atlas.rules.rulesets import NAMES

# What follows from each physical digit of a UWP.
_FIGURES = {
    "size": ("kind", "world_type", "makeup", "diameter_km", "density", "mass", "gravity", "pressure"),
    "atmosphere": ("world_type", "pressure"),
    "hydrographics": ("world_type", "water_share", "seas", "geography"),
}


def changed_system(system: System, edit: GivenSystem, seed: str) -> System:
    """Returns a system after a dated change.

    Trade codes and the like follow the new values, as they do after any edit.
    """
    row = replace(given_row(system), remarks=system.shown_remarks if "?" * 7 not in edit.uwp else system.remarks)
    if edit.hidden_bases is not None and edit.bases is None:
        edit = replace(edit, bases=system.bases)
    elif edit.bases is not None and edit.hidden_bases is None:
        row = replace(row, bases=open_bases(row.bases, row.hidden_bases))
    rules = system.rules if system.rules in NAMES else NAMES[0]
    request = merge_edit(
        SystemRequest(given=row, seed=seed, rules=rules, imported=True), replace(edit, visibility=None)
    )
    if request.given.uwp == system.uwp or not system.mainworld:
        changed = with_row(replace(system, uwp=request.given.uwp), request.given)
    else:
        grown = generate_system(request)
        changed = resettled(_with_figures(system, grown), grown, request.given, shrink_others=False)
    if edit.zone:  # the news is the reason now
        changed = with_bodies(
            changed, lambda body: replace(body, facts=tuple(f for f in body.facts if f.key != "zone_reason"))
        )
    rolled = tuple(field for field in system.rolled if not (field == "name" and edit.name))
    return replace(changed, visibility=edit.visibility or system.visibility, rolled=rolled)


def _with_figures(system: System, grown: System) -> System:
    """Returns the system with the mainworld's figures put right for any new size, air or seas."""
    digits = [digit for digit in _FIGURES if getattr(system.profile, digit) != getattr(grown.profile, digit)]
    if not (digits and grown.mainworld):
        return system
    figures = {field: getattr(grown.mainworld, field) for digit in digits for field in _FIGURES[digit]}

    def change(body: Body) -> Body:
        changed = replace(body, **figures) if body.mainworld else body
        if body.mainworld and changed.seas in ("water", "ice") and changed.seas != body.seas:  # it is as warm as it was
            return replace(changed, seas="ice" if (body.temperature_k or FREEZING_K) < FREEZING_K else "water")
        return changed

    return with_bodies(system, change)
