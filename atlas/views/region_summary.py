"""Sums up the systems of a subsector, a sector, a polity or a whole atlas."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from atlas.model.system import System
from atlas.theme.words import Term, Words, load_words
from atlas.views.page_records import PolityPage, RegionPage
from atlas.views.system_rows import SystemRow, rows

# The remark on a region's own capital. Where no world has it, any greater capital that lies there is named.
_OWN_CAPITAL = {"subsector": "Cp", "sector": "Cs"}
_GREATER_CAPITALS = frozenset(("Cs", "Cx"))
_MOST_NAMED = 3
_MOST_BARS = 7


class BarChart(NamedTuple):
    title: str
    bars: list[tuple[str, int]]  # a label, and a number of systems


class RegionView(Struct, frozen=True, kw_only=True):
    name: str
    summary: str
    figures: list[Term]
    rows: list[SystemRow]
    charts: list[BarChart]


class _Leaders(NamedTuple):
    population: int
    populous: System | None
    tech: int | None
    advanced: list[System]
    capitals: list[System]
    own_capital: bool


def view_region(page: RegionPage) -> RegionView:
    words = load_words(page.frame.theme)
    systems = [listing.system for listing in page.listings]
    leaders = _leaders(page, systems)
    return RegionView(
        name=page.name,
        summary=" ".join(_summary(page, systems, leaders, words)),
        figures=_figures(systems, leaders, words),
        rows=rows(page.listings, words),
        charts=[chart for chart in _charts(page, systems, words) if sum(count for _, count in chart.bars) > 1],
    )


def _leaders(page: RegionPage, systems: list[System]) -> _Leaders:
    peopled = sorted((each for each in systems if each.population), key=lambda each: -(each.population or 0))
    tech = max((each.profile.tech for each in peopled if each.profile.tech is not None), default=None)
    if isinstance(page, PolityPage):
        # The remark comes first, since a bare hex number could be in any sector.
        own = [each for each in systems if "Cx" in each.remarks]
        own = own or [each for each in systems if each.hex == page.polity.capital]
    else:
        is_one_sector = page.address.kind == "home" and len({listing.sector for listing in page.listings}) == 1
        remark = _OWN_CAPITAL.get("sector" if is_one_sector else page.address.kind)
        own = [each for each in systems if remark in each.remarks]
    return _Leaders(
        population=sum(each.population or 0 for each in peopled),
        populous=peopled[0] if peopled else None,
        tech=tech,
        advanced=[each for each in peopled if tech is not None and each.profile.tech == tech],
        capitals=own or [each for each in systems if not _GREATER_CAPITALS.isdisjoint(each.remarks)],
        own_capital=bool(own),
    )


def _named(systems: Sequence[System], words: Words) -> str:
    names = [words.system_name(system) for system in systems]
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [words.count(len(names) - _MOST_NAMED, "other")]
    return words.listed(names)


def _summary(page: RegionPage, systems: list[System], leaders: _Leaders, words: Words) -> Iterator[str]:
    if not systems:
        yield words.say("summary.empty", name=page.name)
        return
    kind = "stateless" if isinstance(page, PolityPage) and not page.polity.power else page.address.kind
    key = f"summary.{kind}" if leaders.populous else "summary.unpeopled"
    yield words.say(
        key, name=page.name, systems=words.count(len(systems), "system"), people=words.people(leaders.population)
    )
    if leaders.populous and len(systems) > 1:
        yield words.say(
            f"summary.{_kind_of_lead(leaders)}",
            populous=words.system_name(leaders.populous),
            people=words.people(leaders.populous.population),
            tech=leaders.tech or 0,
            advanced=_named(leaders.advanced, words),
        )
    if leaders.capitals:
        key = "capitals" if len(leaders.capitals) > 1 else "capital" if leaders.own_capital else "seat"
        yield words.say(f"summary.{key}", names=_named(leaders.capitals, words))
    zones = Counter(system.zone for system in systems)
    if warnings := [words.count(zones[zone], f"{zone}_zone") for zone in ("amber", "red") if zones[zone]]:
        yield words.say("summary.zones", zones=words.listed(warnings))
    if unsurveyed := sum(system.population is None for system in systems):
        key = "unsurveyed_one" if unsurveyed == 1 else "unsurveyed_all" if unsurveyed == len(systems) else "unsurveyed"
        yield words.say(f"summary.{key}", systems=words.count(unsurveyed, "system"))


def _kind_of_lead(leaders: _Leaders) -> str:
    if leaders.populous and leaders.populous.population == leaders.population:
        return "only_peopled"
    if not leaders.advanced:
        return "populous"
    return "one_leader" if leaders.advanced == [leaders.populous] else "two_leaders"


def _figures(systems: list[System], leaders: _Leaders, words: Words) -> list[Term]:
    values = {"systems": words.number(len(systems), 9)}
    if leaders.populous:
        values["population"] = words.people(leaders.population)
        values["most_populous"] = words.system_name(leaders.populous)
    if leaders.tech is not None:
        values["highest_tech"] = str(leaders.tech)
    if ports := sum(system.profile.port == "A" for system in systems):
        values["best_ports"] = words.number(ports, 9)
    if 0 < len(leaders.capitals) <= _MOST_NAMED:
        values["capitals" if len(leaders.capitals) > 1 else "capital"] = _named(leaders.capitals, words)
    return [words.term(label, text) for label, text in values.items()]


def _charts(page: RegionPage, systems: list[System], words: Words) -> Iterator[BarChart]:
    ports = Counter(system.profile.port for system in systems)
    classes = sorted({*"ABCDEX", *filter(None, ports)})
    yield BarChart(words["chart.port"], [(words.say("chart.class", port=port), ports[port]) for port in classes])
    exponents = [
        max(system.profile.population or 0, bool(system.population))
        for system in systems
        if system.population is not None
    ]
    yield BarChart(words["chart.population"], _banded(exponents, (0, 1, 4, 7, 9), "chart.people", words))
    levels = [system.profile.tech for system in systems if system.population and system.profile.tech is not None]
    yield BarChart(words["chart.tech"], _banded(levels, (0, 4, 7, 10, 13), "chart.levels", words))
    if len(page.polities) > 1:
        held = Counter(system.allegiance for system in systems)
        bars = sorted(
            ((polity.name or polity.code, held[polity.code]) for polity in page.polities), key=lambda bar: -bar[1]
        )
        if len(bars) > _MOST_BARS:
            bars[_MOST_BARS - 1 :] = [(words["chart.other"], sum(count for _, count in bars[_MOST_BARS - 1 :]))]
        yield BarChart(words["chart.allegiance"], bars)


def _banded(values: list[int], starts: tuple[int, ...], labels: str, words: Words) -> list[tuple[str, int]]:
    counts = Counter(bisect_right(starts, value) - 1 for value in values)
    return [(words[f"{labels}.{start}"], counts[band]) for band, start in enumerate(starts)]
