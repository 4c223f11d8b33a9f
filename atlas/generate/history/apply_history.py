"""Applies the log and the dated changes to the survey, one after another in order of date."""

from collections.abc import Sequence

from msgspec.structs import replace

from atlas.diagnostics import Report
from atlas.generate.history.changes import apply_change
from atlas.generate.history.log import apply_entry
from atlas.generate.history.snapshot import Snapshot
from atlas.model.history import AppliedChange, AppliedEntry, Timeline
from atlas.model.inputs.campaign import Campaign, Change, LogEntry
from atlas.model.sector import Sector


def apply_history(campaign: Campaign, survey: Sequence[Sector], report: Report) -> Timeline:
    """Returns the survey as it is on the campaign's day. Later edits are tried too, so that a fault shows early."""
    day = campaign.settings.date
    # On one day the changes come first, so that the log can use a new name. Otherwise the written order holds.
    edits: list[Change | LogEntry] = sorted([*campaign.changes, *campaign.log], key=lambda edit: edit.date)
    if not (day and edits):
        return Timeline(sectors=tuple(survey))
    snapshot, on_the_day = Snapshot(campaign.sectors, survey), None
    entries, changes = list[AppliedEntry](), list[AppliedChange]()
    for edit in edits:
        if edit.date > day and not on_the_day:
            on_the_day = snapshot.timeline()
        with report.collect_errors():
            if isinstance(edit, Change):
                changes.append(apply_change(snapshot, edit))
            else:
                entries.append(apply_entry(snapshot, edit, campaign, report))
    unchanged = {sector.slug: sector for sector in survey} if changes else {}
    return replace(
        on_the_day or snapshot.timeline(), unchanged=unchanged, entries=tuple(entries), changes=tuple(changes)
    )
