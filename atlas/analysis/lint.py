"""Finds given data that is legal but looks wrong. It changes nothing, and passes over what was rolled."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from atlas import ehex
from atlas.diagnostics import SourceLocation
from atlas.model.inputs.campaign import SectorPlan
from atlas.model.inputs.given import GivenSystem
from atlas.model.sector import Sector
from atlas.model.system import System
from atlas.rules import t5_extensions, trade_codes
from atlas.rules.roll_uwp.t5 import LEAST_SIZE
from atlas.rules.rule_waivers import EXPLANATIONS
from atlas.rules.rulesets import mainworld_rules


class LintWarning(Struct, frozen=True):
    place: SourceLocation
    hex: str
    name: str
    detail: str


class LintGroup(Struct, frozen=True):
    title: str
    advice: str
    warnings: tuple[LintWarning, ...]


class _Context(NamedTuple):
    hexes: set[str]  # those that hold a system
    remarks: set[str]  # those that the imported file uses anywhere


def lint_sectors(sectors: Sequence[Sector], plans: Sequence[SectorPlan]) -> list[LintGroup]:
    """Returns one group for each kind of suspect value. The sectors and their plans are in the same order."""
    found: dict[tuple[str, str], list[LintWarning]] = {(title, advice): [] for _, title, advice in _CHECKS}
    for sector, plan in zip(sectors, plans, strict=True):
        rows = {row.hex: row for row in plan.imported.rows} if plan.imported else {}
        edits = {edit.hex: edit for edit in plan.edits}
        stored = {system.hex for system in plan.imported.sector.systems} if plan.imported else set()
        context = _Context(
            hexes={system.hex for system in sector.systems},
            remarks={remark for row in rows.values() for remark in row.remarks or ()},
        )
        for system in sector.systems:
            given = [source[system.hex] for source in (edits, rows) if system.hex in source]
            place = given[0].place if given else plan.place
            stated = system if system.hex in stored else _stated(system, given)
            for title, advice, detail in (*_warnings_of(stated, context), *_exceptions_of(system)):
                found.setdefault((title, advice), []).append(LintWarning(place, system.hex, system.name, detail))
    return [LintGroup(title, advice, tuple(group)) for (title, advice), group in found.items() if group]


def _warnings_of(system: System, context: _Context) -> Iterator[tuple[str, str, str]]:
    for check, title, advice in _CHECKS:
        if details := list(check(system, context)):
            yield title, advice, "; ".join(details)


def _exceptions_of(system: System) -> Iterator[tuple[str, str, str]]:
    for exception in system.exceptions:
        row = ", ".join(filter(None, [system.uwp, " ".join(system.remarks), system.stellar]))
        yield f"A rule gave way: {exception}", EXPLANATIONS.get(exception, "Given values come first."), row


def _stated(system: System, given: Sequence[GivenSystem]) -> System:
    """Returns the system's row, with all that nobody stated made unknown again."""

    def digits(field: str) -> str:
        texts = [getattr(each, field) for each in given]
        return "".join(
            digit if digit == "-" or any(text[index] != ehex.UNKNOWN for text in texts) else ehex.UNKNOWN
            for index, digit in enumerate(getattr(system, field))
        )

    unstated = [field for field in ("worlds", "ix", "ex", "ru") if all(getattr(each, field) is None for each in given)]
    remarks = system.remarks if any(each.remarks is not None for each in given) else ()
    return replace(system, uwp=digits("uwp"), pbg=digits("pbg"), remarks=remarks, **dict.fromkeys(unstated))


def _unfitting_codes(system: System, context: _Context) -> Iterator[str]:
    digits = system.profile._asdict()

    def fits(code: str) -> bool:
        """Returns whether the system's digits allow a trade code.

        A file may follow Traveller5 whichever edition is played.
        """
        tables = [
            table for table in (trade_codes.CONDITIONS, mainworld_rules(system.rules).conditions) if code in table
        ]
        return not tables or any(
            all(digits[part] is None or digits[part] in allowed for part, allowed in table[code].items())
            for table in tables
        )

    if wrong := [code for code in system.remarks if not fits(code)]:
        yield f"{system.uwp} is not {' or '.join(wrong)}"


def _missing_codes(system: System, context: _Context) -> Iterator[str]:
    """Returns the trade codes that a row should have and lacks.

    Older editions have fewer codes, so one is missed only where the file uses it elsewhere.
    """
    played = mainworld_rules(system.rules).trade_codes(system.profile) if system.remarks else ()
    due = [code for code in trade_codes.trade_codes(system.profile) if code in played]
    if missing := [code for code in due if code in context.remarks and code not in system.remarks]:
        yield f"{system.uwp} is also {' and '.join(missing)}"


def _too_small(system: System, context: _Context) -> Iterator[str]:
    size, atmosphere = system.profile.size, system.profile.atmosphere
    if size is not None and atmosphere is not None and size < (least := LEAST_SIZE[atmosphere]):
        yield f"{system.uwp} has size {size}, and its air needs size {least}"


def _contrary_digits(system: System, context: _Context) -> Iterator[str]:
    profile = system.profile
    if profile.size == 0 and profile.hydrographics:
        yield f"{system.uwp} has seas on an asteroid belt"
    if profile.population == 0 and (profile.government or profile.law):
        yield f"{system.uwp} has a government or laws, but no people"


def _contrary_counts(system: System, context: _Context) -> Iterator[str]:
    multiplier, belts, gas_giants = system.counts
    if system.worlds and system.worlds < (least := 1 + (belts or 0) + (gas_giants or 0)):
        yield f"W is {system.worlds}, but PBG {system.pbg} needs {least}"
    if multiplier == 0 and system.profile.population:
        yield f"PBG {system.pbg} says nobody lives there, but {system.uwp} says they do"


def _contrary_extensions(system: System, context: _Context) -> Iterator[str]:
    if system.ix is not None and ehex.UNKNOWN not in system.uwp:
        bases = "".join(base for base in system.bases if base not in system.hidden_bases)
        if system.ix != (due := t5_extensions.importance(system.profile, bases)):
            yield f"Ix is {system.ix}, but the UWP and bases give {due}"
    units = t5_extensions.resource_units(system.ex) if system.ex else None
    if units is not None and system.ru not in (None, units):
        yield f"RU is {system.ru}, but ({system.ex}) gives {units}"


def _absent_owner(system: System, context: _Context) -> Iterator[str]:
    for remark in system.remarks:
        if re.fullmatch("O:[0-9]{4}", remark) and remark[2:] not in context.hexes:
            yield f"{remark} names an empty hex"


_CHECKS: list[tuple[Callable[[System, _Context], Iterator[str]], str, str]] = [
    (_unfitting_codes, "Trade codes that do not fit the UWP", "Older editions define some of them differently."),
    (_missing_codes, "Trade codes that are missing", "The file gives them to other worlds of the kind."),
    (_too_small, "Worlds too small for their air", "They would not hold it for long, though most editions allow them."),
    (_contrary_digits, "UWP digits that contradict each other", "One of them may be a slip."),
    (_contrary_counts, "Counts that contradict each other", "Belts and gas giants win over W, and the UWP over PBG."),
    (_contrary_extensions, "Extensions that do not follow from the rest", "They may be from before the row changed."),
    (_absent_owner, "Owners that are not there", "An owner in another sector is written like O:Dene-0304."),
]
