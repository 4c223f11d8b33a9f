"""Stores a sector so that neither another seed nor another release can change it."""

from msgspec.structs import replace

from atlas.generate.baseline import make_baseline
from atlas.generate.edits import deep_part, open_part, without_places
from atlas.generate.revising import Revision, revise
from atlas.generate.sector import plan_revisions
from atlas.generate.settings import checksums
from atlas.model.campaign import SectorPlan
from atlas.model.frozen import Frozen, Origin, Version
from atlas.model.given import Given
from atlas.work.runner import Runner


def freeze_sector(plan: SectorPlan, runner: Runner) -> Frozen:
    """Each system is kept as it is now, without its small edits, without its hidden bodies, and before any edit.

    Taking an edit away later therefore brings back what was there. Freezing again changes nothing that can be seen.
    """
    baseline = make_baseline(plan, runner)
    edited = plan_revisions(plan, baseline)
    sources = baseline.origins | {code: revision.origin for code, revision in edited.items()}
    revisions = []
    for code, origin in sorted(sources.items()):
        edit = without_places(edited[code].edit) if code in edited else Given(hex=code)
        stages = Given(hex=code), deep_part(open_part(edit)), open_part(edit), deep_part(edit), edit
        revisions += [Revision(origin, each) for each in dict.fromkeys(stages)]
    origins = {
        code: Origin(replace(origin.request, given=without_places(origin.request.given)))
        for code, origin in sorted(sources.items())
    }
    for (_, edit), system in zip(revisions, revise(revisions, runner, plan.name), strict=True):
        origins[edit.hex] = replace(origins[edit.hex], versions=(*origins[edit.hex].versions, Version(edit, system)))
    return Frozen(
        settings=plan.frozen.settings if plan.frozen else checksums(plan),
        baseline=replace(baseline, origins={code: origins[code] for code in baseline.origins}),
        added={code: origin for code, origin in origins.items() if code not in baseline.origins},
    )
