"""Updates the fields that follow from an edited row. The dice behind them stay as they fell."""

from msgspec.structs import replace

from atlas import ehex
from atlas.generate.row_fields import open_bases
from atlas.model.codes.uwp import parse_pbg, parse_uwp
from atlas.model.inputs.given import GivenSystem
from atlas.rules import t5_extensions
from atlas.rules.mainworld_rules import MainworldRules
from atlas.rules.trade_codes import CLIMATE_OFFSETS, CONDITIONS, PLACEMENT_CODES, status_codes

_ZONE_CODES = frozenset({"Da", "Pz", "Fo"})
_INFRASTRUCTURE = (0, 0, 0, 0, 4, 4, 4, 7)  # the usual throw, by population digit: no dice, one, or two
_ASSIGNED_TITLES = "GH"  # an archduke and the emperor


def update_derived_fields(old: GivenSystem, new: GivenSystem, edit: GivenSystem, rules: MainworldRules) -> GivenSystem:
    """Returns the merged row `new`, put right.

    Whatever the edit itself gives is left alone, and None is left to the rules.
    """
    before, after = parse_uwp(old.uwp), parse_uwp(new.uwp)
    new = replace(new, remarks=_remarks(old, new, edit, rules))
    if edit.pbg[0] == ehex.UNKNOWN and bool(before.population) != bool(after.population):
        new = replace(new, pbg=ehex.UNKNOWN + new.pbg[1:])
    if edit.worlds is None and old.worlds and old.pbg[1:] != new.pbg[1:]:
        others = max(0, old.worlds - 1 - _belts_and_giants(old))
        new = replace(new, worlds=None if ehex.UNKNOWN in old.pbg[1:] else 1 + _belts_and_giants(new) + others)
    old_bases, new_bases = (open_bases(row.bases, row.hidden_bases) for row in (old, new))
    if edit.ix is None and old.ix is not None and (before, old_bases) != (after, new_bases):
        new = replace(new, ix=None if None in after else t5_extensions.importance(after, new_bases))
    if (before, old.ix, old.pbg) != (after, new.ix, new.pbg):
        ex, cx = _shifted(old, new)
        new = replace(new, ex=edit.ex or ex, cx=edit.cx or cx)
    if edit.ru is None and old.ru is not None and old.ex != new.ex:
        new = replace(new, ru=t5_extensions.resource_units(new.ex) if new.ex else None)
    if edit.nobility is None and (old.remarks, old.ix, old.allegiance) != (new.remarks, new.ix, new.allegiance):
        new = replace(new, nobility=_nobility(old, new))
    return new


def _remarks(old: GivenSystem, new: GivenSystem, edit: GivenSystem, rules: MainworldRules) -> tuple[str, ...] | None:
    trade_codes = {*CONDITIONS, *rules.conditions}
    if old.remarks is None or not trade_codes.isdisjoint(edit.remarks or ()):
        return new.remarks
    profile, remarks = parse_uwp(new.uwp), old.remarks
    was, now = (status_codes(parse_uwp(row.uwp), row.zone or "green") for row in (old, new))
    if old.uwp != new.uwp:
        lapsed = trade_codes | (set(was) - set(now) - _ZONE_CODES)
        remarks = (*rules.trade_codes(profile), *(code for code in remarks if code not in lapsed))
    warning = _ZONE_CODES.intersection(now)
    if warning != _ZONE_CODES.intersection(was):
        remarks = (*(code for code in remarks if code not in _ZONE_CODES), *(warning if rules.traveller5 else ()))
    if edit.temperature_k:
        remarks = tuple(code for code in remarks if code not in CLIMATE_OFFSETS)
    if edit.remarks is None:
        return remarks
    # As for a rolled world, typed remarks without a trade code join the derived ones.
    derived = trade_codes | _ZONE_CODES | (PLACEMENT_CODES if PLACEMENT_CODES.isdisjoint(edit.remarks) else set())
    return tuple(dict.fromkeys((*(code for code in remarks if code in derived), *edit.remarks)))


def _belts_and_giants(row: GivenSystem) -> int:
    return sum(count or 0 for count in parse_pbg(row.pbg)[1:])


def _shifted(old: GivenSystem, new: GivenSystem) -> tuple[str | None, str | None]:
    """Returns Ex and Cx, each digit moved by as much as its modifiers have.

    A world settled or emptied needs new throws.
    """
    before, after = parse_uwp(old.uwp), parse_uwp(new.uwp)
    was, now = before.population, after.population
    if was is None or now is None or before.tech is None or after.tech is None or bool(was) != bool(now):
        return None, None
    resources = _belts_and_giants(new) * (after.tech >= 8) - _belts_and_giants(old) * (before.tech >= 8)
    if not now:
        return old.ex and _moved(old.ex, (resources,), least=0), old.cx
    people = now - was
    importance = 0 if new.ix is None or old.ix is None else new.ix - old.ix
    infrastructure = importance + _INFRASTRUCTURE[min(now, 7)] - _INFRASTRUCTURE[min(was, 7)]
    ex = old.ex and _moved(old.ex, (resources, people, infrastructure), least=0)
    cx = old.cx and _moved(old.cx, (people, people + importance, 0, after.tech - before.tech), least=1)
    return ex, cx


def _moved(digits: str, steps: tuple[int, ...], least: int) -> str:
    moved = (
        ehex.digit(min(max(least, ehex.VALUES[digit] + step), len(ehex.DIGITS) - 1))
        if step and digit in ehex.VALUES
        else digit
        for digit, step in zip(digits, steps, strict=False)
    )
    return "".join(moved) + digits[len(steps) :]


def _nobility(old: GivenSystem, new: GivenSystem) -> str | None:
    if old.nobility is None or new.ix is None:
        return None
    if not (new.allegiance or "").startswith(t5_extensions.IMPERIAL):
        return old.nobility if old.allegiance == new.allegiance else ""
    if not old.nobility and old.allegiance == new.allegiance:
        return ""
    return t5_extensions.nobility(new.remarks or (), new.ix) + "".join(c for c in old.nobility if c in _ASSIGNED_TITLES)
