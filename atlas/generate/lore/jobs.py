"""Rolls a world's jobs and rumours: the only lore that looks at its neighbours."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple, cast

from atlas.generate.lore.features import Chosen
from atlas.generate.lore.picker import Picker
from atlas.hexes import Hex
from atlas.model.inputs.given_lore import Entry
from atlas.model.lore import Job, Person, Place, Rumour, Truth
from atlas.model.system import System
from atlas.rules.lore.facts import Facts
from atlas.rules.lore.schema import RISKS

REACH_PARSECS = 4

_JUMP = 2  # a destination can be reached by a ship of this rating
_PAY_CR = dict(zip(RISKS, (4000, 12_000, 30_000), strict=True))
_PARSEC_PAY_CR = dict(zip(RISKS, (8000, 12_000, 18_000), strict=True))
_DAYS_A_PARSEC = 10  # a week in jump and time in port, so that even a jump-1 ship can keep the date
_JOBS, _RUMOURS = 3, 4


class Neighbour(NamedTuple):
    system: System
    facts: Facts
    parsecs: int


class Scene(NamedTuple):
    """Holds what jobs and rumours are about."""

    system: System
    features: Sequence[tuple[Chosen, dict[str, str]]]  # each with its blanks
    people: Sequence[Person]  # those who live there
    places: Sequence[Place]  # those that players know of
    neighbours: Sequence[Neighbour]


def within_reach(at: Hex, known: dict[Hex, tuple[System, Facts]]) -> list[Neighbour]:
    """Returns the systems up to 4 parsecs away that one or two jumps will reach."""
    near = {each: at.distance(each) for each in at.within(REACH_PARSECS) if each in known and each != at}
    stops = [each for each, parsecs in near.items() if parsecs <= _JUMP]
    return [
        Neighbour(*known[each], parsecs)
        for each, parsecs in near.items()
        if parsecs <= _JUMP or any(stop.distance(each) <= _JUMP for stop in stops)
    ]


def roll_jobs(picker: Picker, scene: Scene, count: int) -> list[Job]:
    """Rolls jobs: one for each feature that has one; the last leads to another system, where there is one to go to."""
    jobs = [
        _feature_job(picker, feature, blanks, is_first=not number)
        for number, (feature, blanks) in enumerate(scene.features)
        if "task" in feature.entry.texts
    ]
    if picker.slot("jobs", "") != "jobs/":  # rerolled: a feature has only the one job, so the tables must serve
        jobs = []
    culprits = [blanks["person"] for feature, blanks in scene.features if feature.entry.hidden]
    jobs = jobs[: max(0, min(count, _JOBS) - 1)]
    for number in range(len(jobs), min(count, _JOBS)):
        slot = picker.slot("jobs", str(number))
        away = number == _JOBS - 1 and picker.share(f"{slot} away") < 0.75
        entry = _entry(picker, slot, "jobs", scene, away=away) or _entry(picker, slot, "jobs", scene, away=False)
        if entry:
            jobs.append(table_job(picker, slot, entry, scene, taken=[*culprits, *(job.patron for job in jobs)]))
    return jobs


def _feature_job(picker: Picker, feature: Chosen, blanks: dict[str, str], *, is_first: bool) -> Job:
    """Rolls the job that goes with a feature.

    A secret feature's job comes from someone who has noticed it, and is no clue to the place.
    """
    entry = feature.entry
    pay_cr, days = terms(picker, f"jobs/{entry.id}", entry, 0)
    return Job(
        id=entry.id,
        title=picker.fill(entry, "job", **blanks) or picker.fill(entry, "title"),
        patron=blanks["opponent" if entry.hidden else "person"],
        text=picker.fill(entry, "task", **blanks),
        place=picker.blanks["capital"] if feature.hidden else blanks["place"],
        pay_cr=pay_cr,
        days=days,
        twists=tuple(picker.fill_text(entry, twist, blanks) for twist in entry.lists.get("twists", ())),
        opponent=None if is_first or entry.hidden else picker.fill(entry, "opponent", **blanks) or None,
    )


def table_job(
    picker: Picker,
    slot: str,
    entry: Entry,
    scene: Scene,
    *,
    taken: Sequence[str] = (),
    patron: str | None = None,
    there: Neighbour | None = None,
) -> Job:
    """Rolls a job from the table.

    `taken` are those who already have a job to offer, or a secret feature's story, which another might contradict.
    """
    names = [person.name for person in scene.people] or [patron or ""]
    wanted = {"ruler": names[:1], "contact": names[1:2], "other": names[2:]}.get(entry.texts.get("patron", ""))
    wanted = wanted or names[1:] or names
    patron = patron or picker.one_of(f"{slot} patron", [name for name in wanted if name not in taken] or wanted)
    there = there or _neighbour(picker, slot, entry, scene)
    blanks = _blanks(picker, slot, scene, there, patron) | {"patron": patron}
    pay_cr, days = terms(picker, slot, entry, there.parsecs if there else 0)
    text = entry.texts.get("text", "")
    named = [value for blank, value in (picker.blanks | blanks).items() if f"{{{blank}}}" in text]
    places = [place.name for place in scene.places]
    return Job(
        id=entry.id,
        title=picker.fill(entry, "title", **blanks),
        patron=patron,
        text=picker.fill(entry, "text", **blanks),
        place=None if there else next((name for name in (*named, *places) if name in places), None),
        destination=there.system.hex if there else None,
        pay_cr=pay_cr,
        days=days,
        twists=tuple(picker.fill_text(entry, twist, blanks) for twist in entry.lists.get("twists", ())),
    )


def terms(picker: Picker, slot: str, entry: Entry, parsecs: int) -> tuple[int, int]:
    """Returns the pay in credits, and the days allowed."""
    risk = entry.texts.get("risk", "medium")
    flown = parsecs * (2 if entry.texts.get("trip") == "return" else 1)
    pay = (_PAY_CR[risk] + flown * _PARSEC_PAY_CR[risk]) * (0.8 + 0.5 * picker.share(f"{slot} pay"))
    step = 500 if pay < 10_000 else 1000
    days = int(entry.texts.get("days", 0)) or 3 + picker.dice(f"{slot} days", 1 if parsecs else 2)
    return ceil(pay / step) * step, flown * _DAYS_A_PARSEC + days


def roll_rumours(picker: Picker, scene: Scene, count: int) -> list[Rumour]:
    """Rolls rumours: one for each feature, one about a neighbour, and local talk for the rest."""
    rumours = [
        _rumour(picker, feature.entry, "rumour", blanks, None)
        for feature, blanks in scene.features
        if "rumour" in feature.entry.texts and picker.slot("rumours", "") == "rumours/"
    ][:count]
    for number in range(len(rumours), min(count, _RUMOURS)):
        slot = picker.slot("rumours", str(number))
        entry = _entry(picker, slot, "rumours", scene, away=number == _RUMOURS - 1)
        if entry := entry or _entry(picker, slot, "rumours", scene, away=False):
            there = _neighbour(picker, slot, entry, scene)
            rumours.append(_rumour(picker, entry, "text", _blanks(picker, slot, scene, there, ""), there))
    return rumours


def _rumour(picker: Picker, entry: Entry, key: str, blanks: dict[str, str], there: Neighbour | None) -> Rumour:
    return Rumour(
        text=picker.fill(entry, key, **blanks),
        truth=cast(Truth, entry.texts.get("truth", "true")),
        note=picker.fill(entry, "note", **blanks),
        about=there.system.hex if there else None,
    )


def _entry(picker: Picker, slot: str, table: str, scene: Scene, *, away: bool) -> Entry | None:
    def suits(entry: Entry) -> bool:
        if (entry.there is not None) != away or ("{place}" in entry.texts["text"] and not _open_sights(scene)):
            return False
        return not away or any(_candidates(entry, scene))

    return picker.entry(slot, table, suits) if scene.neighbours or not away else None


def _open_sights(scene: Scene) -> list[str]:
    """Returns the names of the sights on land and out of town. Few jobs would suit a room, or a stretch of sea."""
    return [place.name for place in scene.places if place.population is None and place.ground not in ("town", "sea")]


def _candidates(entry: Entry, scene: Scene) -> Iterator[Neighbour]:
    """Returns the neighbours that an entry could lead to.

    Nobody is sent into a red zone unless the entry asks for one.
    """
    needs = [need for need in entry.there or () if need != "foreign"]
    red, barred = "red" in needs, scene.system.allegiance[:2] if "foreign" in (entry.there or ()) else None
    for near in scene.neighbours if entry.there is not None else ():
        if near.facts["red"] == red and near.facts.meet(needs) and near.system.allegiance[:2] != barred:
            yield near


def _neighbour(picker: Picker, slot: str, entry: Entry, scene: Scene) -> Neighbour | None:
    """Picks the neighbour that an entry leads to.

    The near ones are likelier. Each has a throw of its own, so that a change to another moves nothing.
    """
    kept = picker.kept.names.get(f"{slot} there")
    there = min(
        _candidates(entry, scene),
        key=lambda near: (near.system.hex != kept, near.parsecs * picker.share(f"{slot} {near.system.hex}")),
        default=None,
    )
    if there:
        picker.picks.names[f"{slot} there"] = there.system.hex
    return there


def _blanks(picker: Picker, slot: str, scene: Scene, there: Neighbour | None, patron: str) -> dict[str, str]:
    """Returns what the blanks of a job's text stand for.

    {other} is, if it can be, neither the patron nor one whom the text could name by another blank.
    """
    names = [person.name for person in scene.people if person.name != patron]
    others = [name for name in names if name not in (picker.blanks.get("ruler"), picker.blanks.get("contact"))] or names
    sights = _open_sights(scene)
    return {
        "other": picker.one_of(f"{slot} other", others) if others else "",
        "place": sights[-1] if sights else picker.blanks.get("capital", ""),
        "there": there.system.name or there.system.hex if there else "",
    }
