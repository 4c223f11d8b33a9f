"""Turns the handouts that the referee asked for into files to make, or says what is wrong with the request."""

import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from atlas.analysis.target_lookup import find_sector, find_subsector, find_system
from atlas.analysis.travel.route_planner import plan_route
from atlas.analysis.travel.stops import Stops
from atlas.diagnostics import NO_LOCATION, AtlasError, Problem, SourceLocation, user_error
from atlas.generate.lore.jobs import REACH_PARSECS
from atlas.hexes import SUBSECTORS, Hex
from atlas.model.atlas import Atlas
from atlas.model.history import Timeline
from atlas.model.names.name_lookup import NameLookup
from atlas.model.notes import Address
from atlas.model.sector import Sector
from atlas.model.settings import Handout
from atlas.model.system import System
from atlas.model.travel.journey import Journey, RouteOptions
from atlas.model.travel.ship import LONGEST_JUMP

HandoutRequests = Sequence[tuple[Handout, SourceLocation]] | None
_USUAL = (Handout(kind="subsector"), Handout(kind="key"), Handout(kind="poster"))
_WITH_JUMP = ("jump", "route", "pack", "board")
_ONLY_TEXT = ("market", "call", "job", "board")
_MAY_BE_BARE = ("jump", "subsector", "sector")
_LONGEST_STEM, _MOST_NAMED = 60, 3


class PlannedHandout(NamedTuple):
    """Describes one file to make."""

    handout: Handout
    stem: str  # of its name, after the kind
    subject: str = ""  # for its title
    about: Address | None = None
    hexes: tuple[Hex, ...] = ()  # the systems named; for a route, every stop
    journey: Journey | None = None
    jump: int = 0  # the handout's own, or else the ship's

    @property
    def path(self) -> str:
        handout = self.handout
        words: tuple[object, ...] = (
            handout.kind,
            self.stem,
            handout.job and str(handout.job),
            handout.jump and f"j{handout.jump}",
            handout.tiled and "tiled",
            "roll20" if handout.roll20 else handout.bare and "bare",
        )
        words += (handout.by != "jumps" and handout.by,)
        return f"handouts/{'-'.join(word for word in words if isinstance(word, str) and word)}.{handout.format}"


def hexes_needed(handout: Handout, survey: Timeline) -> tuple[set[Hex] | None, set[Hex]]:
    """Returns the hexes whose systems a handout can depend on (None for all), and those whose lore it may print."""
    with_lore = _near_targets(handout, survey, LONGEST_JUMP if handout.kind in ("pack", "board") else 0)
    # A map has routes on it, which follow from every system.
    has_no_map = handout.kind in ("system", "world", "call", "job", "market")
    # Lore looks further than the table of neighbours does, and a market as far as any ship can jump.
    reach = LONGEST_JUMP if handout.kind in ("call", "market") else REACH_PARSECS
    return _near_targets(handout, survey, reach) if has_no_map else None, with_lore


def _near_targets(handout: Handout, survey: Timeline, reach: int) -> set[Hex]:
    """Returns the hexes within reach of the named systems. A target that names nothing is reported later."""
    lookup = NameLookup(survey.sectors, survey.former_names)
    positions = {sector.slug: sector.position for sector in survey.sectors}
    named = (each for text in handout.targets for each in lookup.systems(text))
    return {near for each in named for near in Hex.parse(each.key, positions[each.sector]).within(reach)}


def plan_handouts(atlas: Atlas, wanted: HandoutRequests) -> list[PlannedHandout]:
    """Returns every file that the list asks for, once each. Raises one error for all the faults in it."""
    plans: dict[str, PlannedHandout] = {}
    problems: list[Problem] = []
    for handout, place in [(each, NO_LOCATION) for each in _USUAL] if wanted is None else wanted:
        if handout.kind == "board" and place != NO_LOCATION and not atlas.edition.referee:
            continue  # one list serves both editions
        jump = atlas.edition.settings.ship_with_jump(handout.jump).jump
        try:
            plans |= {plan.path: plan._replace(jump=jump) for plan in _Request(atlas, handout, place).planned()}
        except AtlasError as error:
            problems += error.problems
    if problems:
        raise AtlasError(*problems)
    return list(plans.values())


class _Request:
    def __init__(self, atlas: Atlas, handout: Handout, place: SourceLocation) -> None:
        self.atlas, self.handout, self.place = atlas, handout, place
        self.sectors = atlas.edition.sectors

    def planned(self) -> Iterator[PlannedHandout]:
        self._check_options()
        match self.handout.kind:
            case "key":
                yield PlannedHandout(self.handout, "")
            case "poster" | "sector":
                named = [find_sector(self.sectors, text, self.place) for text in self.handout.targets]
                for sector in named or self.sectors:
                    yield PlannedHandout(self.handout, self._stem(sector), sector.name, Address("sector", sector.slug))
            case "subsector":
                yield from self._subsectors()
            case "route":
                yield self._route()
            case "pack":
                yield self._pack()
            case _:
                yield from map(self._single, self._systems())

    def _check_options(self) -> None:
        handout = self.handout
        if handout.jump and handout.kind not in _WITH_JUMP:
            raise self._error(
                f"a {handout.kind} handout takes no jump.", "It is for a jump map, a route, a pack or a board."
            )
        if handout.tiled and (handout.kind, handout.format) != ("poster", "pdf"):
            raise self._error("only a poster in PDF can be tiled.", "Leave out tiled.")
        if (handout.bare or handout.roll20) and handout.kind not in _MAY_BE_BARE:
            raise self._error(f"a {handout.kind} handout cannot be bare.", "Ask for a jump, subsector or sector map.")
        if (handout.bare or handout.roll20) and handout.format == "pdf":
            raise self._error("a bare map is a picture, so it cannot be a PDF.", "Ask for it as a PNG or an SVG.")
        if handout.by != "jumps" and handout.kind != "route":
            raise self._error(f"a {handout.kind} handout has no {handout.by} way.", "That is for a route.")
        if handout.job and handout.kind != "job":
            raise self._error(f"a {handout.kind} handout takes no job.", "It is for a job notice.")
        if handout.kind == "board" and not self.atlas.edition.referee:
            raise self._error("the job board is the referee's alone.", "Add --referee. Players can be given one job.")
        if handout.kind in _ONLY_TEXT and handout.format != "pdf":
            raise self._error(
                f"a {handout.kind} handout is mostly text, so it cannot be a picture.", "Ask for it as a PDF."
            )
        if not self.atlas.edition.commerce and (handout.kind == "market" or handout.by == "cheapest"):
            raise self._error("this campaign has commerce = false, so nothing has a price.", "Remove that line.")
        if handout.targets and handout.kind == "key":
            raise self._error("the key takes no target.", "Leave out the target.")

    def _subsectors(self) -> Iterator[PlannedHandout]:
        chosen = [find_subsector(self.sectors, text, self.place) for text in self.handout.targets]
        for sector in () if chosen else self.sectors:
            occupied = {Hex.parse(system.hex).subsector for system in sector.systems}
            chosen += [(sector, letter) for letter in SUBSECTORS if letter in occupied]
        for sector, letter in chosen:
            about = Address("subsector", sector.slug, letter)
            yield PlannedHandout(self.handout, self._stem(sector, letter), sector.subsector_name(letter), about)

    def _single(self, found: tuple[Sector, System]) -> PlannedHandout:
        sector, system = found
        world = system.mainworld
        if self.handout.kind == "world" and (not world or world.kind != "planet"):
            raise self._error(f"{_name(system)} has no known surface to map.", "Ask for its system sheet instead.")
        if self.handout.kind == "system" and self.handout.format != "pdf" and not system.stars:
            raise self._error(f"{_name(system)} has no known stars to chart.", "Ask for its sheet as a PDF instead.")
        about = Address("system", sector.slug, system.hex)
        if self.handout.kind == "job":
            self._check_job(about, _name(system))
        return PlannedHandout(
            self.handout, self._stem(sector, system.hex), _name(system), about, (sector.locate(system.hex),)
        )

    def _check_job(self, about: Address, name: str) -> None:
        jobs, number = self.atlas.edition.notices.get(about, ()), self.handout.job or 1
        if number > len(jobs):
            remedy = (
                f"Choose from 1 to {len(jobs)}." if jobs else "Name a known world with people, or type a job for it."
            )
            raise self._error(f"{name} has no job {number}." if jobs else f"{name} has no jobs.", remedy)
        if not jobs[number - 1]:
            remedy = "Choose another job, or add --referee and read the notice before you hand it over."
            raise self._error(f"job {number} of {name} names something that is hidden from players.", remedy)

    def _pack(self) -> PlannedHandout:
        singles = [self._single(found) for found in self._systems()]
        if self.handout.jump and len(singles) > 1:
            raise self._error("a pack has a jump and several systems.", "Name one system, or leave out the jump.")
        names = [plan.subject for plan in singles]
        return self._joined(singles, ", ".join(names[:_MOST_NAMED]) + ("…" if names[_MOST_NAMED:] else ""))

    def _route(self) -> PlannedHandout:
        stops = [self._single(found) for found in self._systems()]
        plan = self._joined(stops, f"{stops[0].subject} – {stops[-1].subject}")
        if len(set(plan.hexes)) < 2:
            raise self._error("a route needs two different systems.", "Name its start and its end.")
        edition, by = self.atlas.edition, self.handout.by
        ship = edition.settings.ship_with_jump(self.handout.jump)
        jump, options = ship.jump, RouteOptions(by=by, track_fuel=bool(edition.settings.ship))
        journey = plan_route(Stops(edition), plan.hexes, ship, options)
        if obstacle := journey.obstacle:
            names = {stop.hexes[0]: stop.subject for stop in stops}
            cause = f"there is no route from {names[obstacle.start]} to {names[obstacle.end]} at jump-{jump}."
            cause += " The ship would run out of fuel." * (obstacle.reason == "fuel")
            needed = obstacle.jump_needed
            raise self._error(cause, f"Set the jump to {needed}." if needed else "Even jump-6 cannot cross the gap.")
        return plan._replace(hexes=journey.path, journey=journey)

    def _joined(self, plans: list[PlannedHandout], subject: str) -> PlannedHandout:
        stem = "-".join(plan.stem for plan in plans)
        if len(stem) > _LONGEST_STEM:
            stem = f"{plans[0].stem}-{zlib.crc32(stem.encode()):08x}"
        return PlannedHandout(self.handout, stem, subject, plans[0].about, tuple(plan.hexes[0] for plan in plans))

    def _systems(self) -> list[tuple[Sector, System]]:
        if not self.handout.targets:
            raise self._error(f"a {self.handout.kind} handout needs a target.", 'Add one, as in target = "0116".')
        found, problems = [], list[Problem]()
        for text in self.handout.targets:
            try:
                found.append(find_system(self.sectors, text, self.place, self.atlas.edition.history.former_names))
            except AtlasError as error:
                problems += error.problems
        if problems:
            raise AtlasError(*problems)
        return found

    def _stem(self, sector: Sector, key: str = "") -> str:
        return "-".join(filter(None, (sector.slug if len(self.sectors) > 1 else "", key)))

    def _error(self, cause: str, remedy: str) -> AtlasError:
        return user_error(cause, remedy, self.place)


def _name(system: System) -> str:
    return system.name or system.hex
