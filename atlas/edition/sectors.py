"""What players see of the sectors.

Everything here depends on where the unseen systems are, and never on what they are.
"""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from atlas.diagnostics import Report
from atlas.edition.systems import players_system
from atlas.hexes import SUBSECTORS, Hex, subsector_hexes
from atlas.model.campaign import SectorPlan
from atlas.model.notes import slug
from atlas.model.sector import Border, Polity, Sector
from atlas.model.system import Body, System
from atlas.model.territory import pieces, widened

# An owner or a colony: O:0304, or O:Abcd-0304 in another sector.
_REFERENCE = re.compile(r"[A-Z]:(?:(\S+?)[-:]?)?(\d{4})")


def players_sectors(plans: Sequence[SectorPlan], survey: Sequence[Sector], report: Report) -> tuple[Sector, ...]:
    unseen = {
        sector.locate(code)
        for plan, sector in zip(plans, survey, strict=True)
        # An emptied hex is treated alike, so that players cannot tell it from a hidden one.
        for code in [s.hex for s in sector.systems if s.visibility != "known"] + [e.hex for e in plan.edits if e.empty]
    }
    sectors = []
    for plan, sector in zip(plans, survey, strict=True):
        _require_own_seed(plan, sector, report)
        sectors.append(_players_sector(plan, sector, survey, unseen))
    found = [
        sector for plan, sector in zip(plans, sectors, strict=True) if sector.systems or plan.visibility != "hidden"
    ]
    return tuple(found or sectors[:1])


def hidden_subsectors(plan: SectorPlan, public: Sector) -> list[str]:
    """The letters of those that are hidden, and in which players have found nothing yet."""
    own = {letter: subsector.visibility for letter, subsector in plan.subsectors.items()}
    hidden = [letter for letter in SUBSECTORS if (own.get(letter) or plan.visibility) == "hidden"]
    found = {Hex.parse(system.hex).subsector for system in public.systems} if hidden else set()
    return [letter for letter in hidden if letter not in found]


def _require_own_seed(plan: SectorPlan, sector: Sector, report: Report) -> None:
    """Anyone can guess a seed that is only the sector's name. A system from a JSON survey was not rolled from it."""
    seed = plan.frozen.baseline.seed if plan.frozen else plan.seed
    stored = {system.hex for system in plan.imported.sector.systems} if plan.imported else set()
    secret = next((s for s in sector.systems if s.visibility != "known" and s.hex not in stored), None)
    if secret and slug(seed) == slug(plan.name):
        thaw = ", delete survey.json and freeze again" if plan.frozen else ""
        report.error(
            next((edit.place for edit in plan.edits if edit.hex == secret.hex), plan.place),
            f"{secret.hex} is {secret.visibility}, but the seed is the sector's name, so players could roll it too.",
            f'Add a seed that nobody can guess, such as seed = "four words of nonsense"{thaw}. It rolls a new sector.',
        )


def _players_sector(plan: SectorPlan, sector: Sector, survey: Sequence[Sector], unseen: set[Hex]) -> Sector:
    public = replace(
        sector,
        systems=tuple(players_system(system) for system in sector.systems if system.visibility != "hidden"),
        routes=tuple(route for route in sector.routes if not route.hidden),
        labels=tuple(label for label in sector.labels if not label.hidden),
    )
    if not unseen:
        return public
    unseen_here = {at.moved((-sector.position[0], -sector.position[1])) for at in unseen}
    known = {Hex.parse(system.hex) for system in public.systems if system.visibility == "known"}
    uncharted = _unexplored(plan, known)
    dark = unseen_here | uncharted
    unnamed = hidden_subsectors(plan, public)
    public = replace(
        public,
        subsectors={letter: name for letter, name in sector.subsectors.items() if letter not in unnamed},
        systems=tuple(_without_references(system, sector, survey, unseen) for system in public.systems),
        routes=tuple(route for route in public.routes if route.start not in dark and route.end not in dark),
        labels=tuple(label for label in public.labels if label.at not in dark or label in plan.labels),
        borders=tuple(
            filter(None, (_known_border(border, known, unseen_here, uncharted) for border in sector.borders))
        ),
    )
    return replace(public, polities=tuple(_known_polities(public, known)))


def _unexplored(plan: SectorPlan, known: set[Hex]) -> set[Hex]:
    """The hexes of hidden and charted subsectors, but for those at or beside a known system."""
    own = {letter: subsector.visibility for letter, subsector in plan.subsectors.items()}
    letters = [letter for letter in SUBSECTORS if (own.get(letter) or plan.visibility) != "known"]
    return {at for letter in letters for at in subsector_hexes(letter) if known.isdisjoint(at.within(1))}


def _without_references(system: System, home: Sector, survey: Sequence[Sector], unseen: set[Hex]) -> System:
    def points_at_secret(remark: str) -> bool:
        if not (match := _REFERENCE.fullmatch(remark)):
            return False
        prefix = (match[1] or "").casefold()
        named = [s for s in survey if prefix == s.abbreviation.casefold() or s.name.casefold().startswith(prefix)]
        return any(sector.locate(match[2]) in unseen for sector in (named if prefix else [home]))

    secret = {remark for remark in system.remarks if ":" in remark and points_at_secret(remark)}
    if not secret:
        return system
    stars = tuple(replace(star, bodies=_without_remarks(star.bodies, secret)) for star in system.stars)
    return replace(system, remarks=tuple(remark for remark in system.remarks if remark not in secret), stars=stars)


def _without_remarks(bodies: tuple[Body, ...], secret: set[str]) -> tuple[Body, ...]:
    return tuple(
        replace(
            body,
            remarks=tuple(remark for remark in body.remarks if remark not in secret),
            satellites=_without_remarks(body.satellites, secret),
        )
        for body in bodies
    )


def _known_border(border: Border, known: set[Hex], unseen: set[Hex], unexplored: set[Hex]) -> Border | None:
    """A border runs off, open, into unexplored space. A piece that holds secrets and no known world is dropped."""
    explored = pieces(set(border.hexes) - unexplored)
    hexes = {at for piece in explored if not known.isdisjoint(piece) or unseen.isdisjoint(piece) for at in piece}
    if len(hexes) == len(border.hexes):
        return border
    if hexes.isdisjoint(known):
        return None
    beyond = widened(hexes, 1).intersection(border.hexes + border.beyond) - hexes
    label_at = border.label_at if border.label_at in hexes else None
    return replace(border, hexes=tuple(sorted(hexes)), beyond=tuple(sorted(beyond)), label_at=label_at)


def _known_polities(public: Sector, known: set[Hex]) -> Iterator[Polity]:
    used = {each.allegiance for each in (*public.systems, *public.borders, *public.routes)}  # type: ignore[attr-defined]
    used |= {polity.parent for polity in public.polities if polity.code in used}
    for polity in public.polities:
        if polity.code in used:
            yield polity if polity.capital and Hex.parse(polity.capital) in known else replace(polity, capital=None)
