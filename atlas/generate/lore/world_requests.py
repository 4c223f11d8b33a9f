"""Gathers what each world's lore is rolled from: the world, its style of names, and what the referee typed."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from atlas.diagnostics import NO_LOCATION
from atlas.generate.baseline import HexSettings
from atlas.generate.edits.apply import SystemEdit, apply_edits
from atlas.generate.lore.names import INHUMAN_STYLES, USUAL_STYLE
from atlas.generate.lore.world import WorldRequest
from atlas.hexes import Hex
from atlas.jobs.runner import Runner
from atlas.model.codes.allegiances import STANDARD
from atlas.model.codes.uwp import UNKNOWN_UWP
from atlas.model.inputs.campaign import SectorPlan
from atlas.model.inputs.given import GivenSystem, Naming, SystemRequest
from atlas.model.inputs.given_lore import GivenLore
from atlas.model.lore import Lore
from atlas.model.sector import Sector
from atlas.model.stored.frozen import Baseline
from atlas.model.system import System
from atlas.rules.names.generator import MIXED, style_of_hex

# How the powers of the published setting name things, by the start of their allegiance codes.
_STYLES = {"As": "aslan", "Va": "vargr", "Zh": "zhodani", "Dr": "droyne", "Sw": "nordic", "Da": "classical"}
_FOREIGN_STYLES = (*INHUMAN_STYLES, "zhodani")
_NOTHING_TYPED = GivenLore()


def world_requests(
    plan: SectorPlan,
    baseline: Baseline,
    sector: Sector,
    runner: Runner,
    only: Collection[str] | None,
    unchanged: Sector | None,
) -> Iterator[WorldRequest]:
    """Yields a request for each world that is to have lore.

    `unchanged` is the sector before the dated changes, if there are any.
    """
    systems = [system for system in sector.systems if only is None or system.hex in only]
    edits = {edit.hex: edit for edit in plan.edits}
    before = _differing(unchanged.systems, systems) if unchanged else {}
    unedited = _unedited(plan, baseline, [before.get(system.hex, system) for system in systems], edits, runner)
    settings = HexSettings(plan, baseline.sector, baseline.styles)
    for system in systems:
        edit = edits.get(system.hex) or GivenSystem(hex=system.hex)
        given = replace(plan.lore.get(system.hex, _NOTHING_TYPED), place=NO_LOCATION)
        supplied = _supplied(plan, baseline, system, edit, given)
        if supplied == Lore() and given in (_NOTHING_TYPED, GivenLore(roll=False)):
            continue
        origin = baseline.origins.get(system.hex)
        yield WorldRequest(
            system=replace(system, visibility="known"),
            naming=_naming(settings, baseline.seed, system.hex, origin.request if origin else None),
            reroll=edit.reroll,
            imported=bool(origin and origin.request.imported),
            given=given,
            supplied=supplied,
            unedited=unedited.get(system.hex),
            unchanged=before.get(system.hex),
        )


def _supplied(plan: SectorPlan, baseline: Baseline, system: System, edit: GivenSystem, given: GivenLore) -> Lore | None:
    """Returns the lore to start from in place of rolling, which is empty where none is wanted."""
    frozen_without = plan.frozen is not None and plan.frozen.lore is None
    if not (plan.roll_lore if given.roll is None else given.roll) or frozen_without or not system.mainworld:
        return Lore()
    imported = baseline.sector.lore.get(system.hex)
    outdated = edit.uwp != UNKNOWN_UWP or edit.reroll or given.reroll
    return None if given.roll or (outdated and imported != Lore()) else imported


def _unedited(
    plan: SectorPlan, baseline: Baseline, systems: Sequence[System], edits: Mapping[str, GivenSystem], runner: Runner
) -> dict[str, System]:
    """Returns each system that an edit has made different, as it was before."""
    codes = [system.hex for system in systems if system.hex in baseline.origins and system.hex in edits]
    plain = [SystemEdit(baseline.origins[code], GivenSystem(hex=code, reroll=edits[code].reroll)) for code in codes]
    return _differing(apply_edits(plain, runner, plan.name), systems)


def _differing(earlier: Iterable[System], later: Iterable[System]) -> dict[str, System]:
    """Returns, by hex, each earlier system whose outline has since changed."""
    now = {system.hex: system for system in later}
    return {
        each.hex: replace(each, visibility="known")
        for each in earlier
        if each.hex in now and each.mainworld and _outline(each) != _outline(now[each.hex])
    }


def _outline(system: System) -> tuple[object, ...]:
    """Returns what an edit can change that bears on which entries fit. No secret is part of it."""
    bases = set(system.bases) - set(system.hidden_bases)
    return system.uwp, system.population, system.zone, bases, system.remarks, system.stellar


def _naming(settings: HexSettings, seed: str, code: str, origin: SystemRequest | None) -> Naming:
    """Returns the style of a world's names.

    The allegiance is the one before any edit, so that a conquest renames nobody.
    """
    allegiance = origin.given.allegiance if origin else None
    naming = settings.naming(Hex.parse(code), allegiance)
    if naming.style not in ("", MIXED):
        return naming
    known = STANDARD.get(allegiance or "")
    power = "Va" if known and known.legacy_code.startswith("V") else (known and known.parent) or (allegiance or "")[:2]
    if known and power in _STYLES:
        return Naming(_STYLES[power], naming.words)
    style = style_of_hex(seed, code)
    # A rolled world's own name is in this style. An imported one has other species only if its row says so.
    return Naming(USUAL_STYLE if origin and origin.imported and style in _FOREIGN_STYLES else style, naming.words)
