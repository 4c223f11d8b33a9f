"""Scores how much a column's cells look like a field. This is all that is known here of what each field looks like."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from atlas.model.codes.allegiances import STANDARD
from atlas.model.codes.bases import BASE_WORDS
from atlas.read.columns.headings import SKIP
from atlas.read.columns.trade_words import WORDS
from atlas.read.fields import DASHES, REMARK_CODES

_TYPICAL = 3  # points, for a cell that is more like this field than like most others
_MISFIT = -6

STAR = r"[OBAFGKM]\d ?(?:I[AB]|[IV]{1,3}|D)"
_OTHER_STAR = r"D[OBAFGKM]?\d?|[OAFGKM]D|BD|NS|PSR|BH|UN"
_CODES = {code.upper() for code in REMARK_CODES}
_EITHER = "AS|CS|FL|NA|RE|VA"  # are trade codes and allegiances
_CODE = "|".join(sorted(_CODES.difference(_EITHER.split("|"))))
_WORDS = "|".join(WORDS.values()).upper().replace(" ", "[- ]")
_TRADE = rf"(?:(?:{_WORDS})(?: WORLD)?|{_CODE})\.?"
_REMARK = r"NB|SB|GG|RS[A-Z]|[A-Z]:[^\s,]*|(?!\(\w{3}[-+]\d\)|\[\w{4}\])(?:DI|MR)?[(\[{][A-Z]\S*|[A-Z][A-Z'_]{3}[\dW]"
_BASE_WORD = f"(?:{'|'.join(BASE_WORDS).upper()})(?: BASE| STATION)?"
_NO_CODE = rf"(?!(?:{_CODE}|{_EITHER})\b)"
_BASE_LETTERS = rf"(?:TAS|{_NO_CODE}[CGKMNPRSTW]{{1,5}}\b)"
_UWP = r"[A-Z?]-?(?=\w*[\d?]|XXX|\w{6}-)[\dA-Z?]{6}(?:[-/](?:[0-3]\d|[\dA-Z?-])|-)"
_ZONE_WORD = r"(?:AMBER|RED|GREEN)(?: ZONE)?"
_BASE_OR_CODE = rf"(?:{_BASE_LETTERS}|{_BASE_WORD}|{_TRADE}|{_EITHER})\b"
# In brackets, these are still themselves. Before a PBG, a short one may be a people's name.
IN_BRACKETS = (
    rf"(?i)(?<=\s)[(\[]({_ZONE_WORD}|(?:NAVAL|SCOUT)(?: BASE)?|GG|GAS GIANT"
    rf"|(?![AR][)\]])(?:{_BASE_OR_CODE}[ ,/]*)*+(?!.*(?:\d{{3}}|\}})))[)\]]"
)
# What may follow a UWP in its cell. A last A or R is left for the zone.
AFTER_UWP = (
    r"(?P<bases>(?:[ ,/(\[]++(?![AR](?: GG?)?[)\]]? *(?:[\t,;|\"]|$))"
    rf"(?:{_BASE_LETTERS}|{_BASE_WORD}|[A-Z2-]|(?=[)\]]))(?!\w)[)\]]?)*+)"
    rf"(?P<codes>(?:[ ,/(\[]++(?:{_TRADE}|{_EITHER})(?!\w)[)\]]?)*+)"
    rf"(?P<zone>[ (\[]++(?:{_ZONE_WORD}|[AR-])(?!\w)[)\]]?|)(?P<gg> +GG?\b|)"
)
UWP_AND_MORE = rf"(?i)\s*(?P<uwp>{_UWP}){AFTER_UWP}\s*"

# The points for a cell in capitals, by the first pattern that it matches. Equal points make a cell ambiguous.
_SHAPES: dict[str, dict[str, float]] = {
    "hex": {r"[0-3]\d[0-4]\d": 12, r"[1-9][0-4]\d": 6},
    "uwp": {
        _UWP: 12,
        r"[A-EX?](?=\w*\d\w*\d)[\dA-Z?]{6} ?(?:[0-3]\d|[\dA-Z?])|[A-EX](?:[-\s]+\w\d?){7}": 9,
        r"[A-EX?](?=\w*\d)[\dA-Z?]{6}": 2,
    },
    "name": {r"(?=.*[^\W\d_]{2})(?=.{3})[^\s,]+(?: [^\s,]+){0,3}": 4, r"\S+(?: \S+)?": 0, r"\S+(?: \S+)*": -5},
    "bases": {
        rf"{_BASE_LETTERS}(?:[ ,/]{{1,3}}{_BASE_LETTERS})+|(?=[A-Z.-]*[NS.]){_NO_CODE}[CDGKMNPRSTW.-]{{2,7}}": 6,
        rf"{_BASE_WORD}(?:(?:[,;/ &]| AND)+{_BASE_WORD})*|NONE|NO BASES?|[NSKMW]|KM|CK|RT": 6,
        "R": 3.9,  # a clan base, but as likely a red zone
        rf"[CDPTZ2]|{_NO_CODE}[CDGKMPRTW]{{2,4}}": 3,
        rf"[A-Z*]|{_NO_CODE}(?:[A-Z][NSKM]|[NSKM][A-Z])": 1,
        "[A-Z][NSKM]|[NSKM][A-Z]|TR(?: *[CGNPS])*": -0.5,
    },
    "remarks": {_TRADE: 5, _REMARK: 3, rf"(?:{_EITHER})\.?": 4, r"[A-Z][\dW]|G|NONE": 0, "[A-Z]{4,}": -2},
    "zone": {rf"{_ZONE_WORD}\.?|AZ|RZ|AMB": 6, "A": 5, "R": 4, "G": 3, "BLUE|NONE|[BUF]": 2},
    "pbg": {r"[\dX?][0-4X?][0-7X?]": 6, r"[\dA-FX?]{3}": 0, r"[0-4]?[0-5]": 0},
    "giants": {r"GG[:=]?\d|\dGG|GG|(?:NO )?GAS GIANT|G": 7, r"YES|NO|TRUE|FALSE|[YNX✓*0-7]": 0.4},
    "belts": {"[0-4]": 0.4},
    "allegiance": {"YES|NO": 0, f"{_CODE}|NS|NW|KM|RT": 1.5, r"[A-Z][A-Z\d-]": 3, r"(?!\d{3})\w[\w-]{2,3}": 1},
    "stars": {STAR: 8, _OTHER_STAR: 3, r"[][()*]+": 0},
    "ix": {r"\{_?[-+]?\d?_?\}": 8, r"[-+][1-5]": 4, "[0-5]": 0.4},
    "ex": {r"\(?\w{3}[-+]\d\)?": 8},
    "cx": {r"\[\w{4}\]": 8, r"[\dA-Z]{4}": 0},
    "nobility": {"B[C-H]{1,7}": 6, "B": 2},
    "worlds": {r"[12]\d|[89]": 3, r"\d": 0.4, r"\d\d|[A-F]": 0},
    "ru": {r"-\d{2,}|-?[1-9]\d?,?\d{3}": 3, r"-?(?!0\d)\d+": 0},
    "sector": {r"[^\W\d_]{3}\S*(?: \S+){0,2}": 2},
}
FIELDS = tuple(_SHAPES)
_LISTS = {"remarks": r"(?![^\s,;/])", "stars": r"(?![^][()*\s,/OBAFGKM])"}  # what ends an item; each item scores
FULL = {"name", "hex", "uwp", "pbg", "allegiance", "worlds", "ru", "sector"}  # given for all or for none
_ALLEGIANCES = {code.upper() for code in STANDARD} | {"RE", "FL"}  # and the Regency and the Florian League of old files
_OTHER_FIELDS = (
    _CODES
    | {"-", "A", "N", "R", "S", "NS", "NW", "KM", "RT"}
    | {code for code in _ALLEGIANCES if code[:2] in ("IM", "NA", "CS", "SO", "ZH")}
)
_LIKE_A_FIELD = re.compile(r"\d{3}|[0-3]\d[0-4]\d|\{.*|[(\[]_[)\]]|\(\w{3}[-+]\d\)|\[\w{4}\]|[OBAFGKM]\d")
_HOLDS_A_FIELD = re.compile(rf"\b{STAR}\b|^B$|\{{_?[-+]?\d|(?:AMBER|RED) ZONE|GAS GIANT")
_BLANK = " -\u2013\u2014._()[]{}"
_CAPITALS = str.maketrans(ascii_lowercase, ascii_uppercase) | DASHES
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}")


class Tally(NamedTuple):
    counts: dict[str, int]  # of the cells that are not blank
    filled: int
    rows: int


class Fit(NamedTuple):
    points: float
    filled: int
    misfits: int  # cells that the field cannot hold


def masked(line: str) -> str:
    """Returns the line at the same length, in capitals, with plain hyphens and with anything in brackets as a word."""
    line = line.upper() if line.isascii() else line.translate(_CAPITALS)
    return _BRACKETS.sub(lambda match: match[0].replace(" ", "_"), line)


def is_blank(cell: str) -> bool:
    return not cell.strip(_BLANK)


def tally(cells: Sequence[str]) -> Tally:
    """Counts masked cells that have no padding."""
    counts = {cell: count for cell, count in Counter(cells).items() if cell.strip(_BLANK)}
    return Tally(counts, sum(counts.values()), len(cells))


def fit(field: str, column: Tally, *, give_up: bool = False) -> Fit:
    """Scores a column as the field. With `give_up`, it stops early if the first few cells are not that."""
    (counts, filled, rows), points, misfits = column, 0.0, 0
    if field not in _SHAPES or not filled:
        return Fit(0, filled, 0)
    if field == "bases" and (("Y" in counts and counts.keys() <= {"Y", "N"}) or counts.keys() == {"*"}):  # yes and no
        return Fit(0, filled, filled)
    if field == "giants" and filled == rows > 9 and counts.keys() == {"G"}:  # as likely all green
        field = "zone"
    for seen, (cell, count) in enumerate(counts.items()):
        if give_up and seen == 5 and points < 0:
            return Fit(points, filled, filled)
        score, is_misfit = _score(field, cell)
        points += count * score
        misfits += count * is_misfit
    if field == "giants" and misfits:  # nothing later would find fault with them
        return Fit(min(points, 0), filled, filled)
    share = filled / rows if field in FULL and points > 0 else 1
    variety = len(counts) / filled
    if field in ("hex", "name"):
        share *= max(variety, 0.5 * (field == "hex"))  # hexes come again in a table of several sectors
    elif field == "sector":
        share *= 1 - variety
    return Fit(points * share, filled, misfits)


def looks_like(field: str, cells: Sequence[str]) -> bool:
    """Returns whether cells are typical of the field."""
    points, filled, misfits = fit(field, tally([" ".join(masked(cell).split()) for cell in cells]))
    return points > _TYPICAL * filled and misfits <= filled / 3


@lru_cache(4096)
def _score(field: str, cell: str) -> tuple[float, bool]:
    """Returns a cell's points, and whether it has anything that the field cannot hold."""
    if field == "allegiance" and cell in _ALLEGIANCES:
        return 7, False
    pattern, points = _scorer(field)
    if field not in _LISTS:
        return (points[match.lastindex or 0], False) if (match := pattern.fullmatch(cell)) else (_MISFIT, True)
    items = [points[match.lastindex or 0] for match in pattern.finditer(cell)] or [0]
    return sum(items), min(items) < 0


@cache
def _scorer(field: str) -> tuple[re.Pattern[str], list[float]]:
    pattern = "|".join(f"({shape})" for shape in _SHAPES[field])
    pattern = rf"(?:{pattern}){_LISTS[field]}|[^\s,;/]+" if field in _LISTS else pattern
    return re.compile(pattern), [_MISFIT, *_SHAPES[field].values()]


def with_other_fields(cells: Sequence[str]) -> int:
    """Counts the names, or the cells to be left out, that have what looks like another field, mostly at an end."""
    ends = {cell: (cell.partition(" ")[0], cell.rpartition(" ")[2]) for cell in cells if cell.strip(_BLANK)}
    odd = {word for each in ends.values() for word in each if word in _OTHER_FIELDS or _LIKE_A_FIELD.fullmatch(word)}
    return sum(cell in ends and bool(not odd.isdisjoint(ends[cell]) or _HOLDS_A_FIELD.search(cell)) for cell in cells)


@cache
def takers(field: str, *, is_named: bool) -> list[re.Pattern[str]]:
    """Returns patterns that take the field off the front of text that does not line up. Each reaches further.

    If the field `is_named` as the next one, a name may also end at a code, and any word may be skipped.
    """
    if field == "name":
        end = rf"(?:\d{{4}}|{_UWP}|-),?(?!\S)"
        ends = [end, rf"{end}|(?:{_CODE}|NA|VA|[ANRS]|NS|\d{{3}}|{STAR})(?!\S)"] if is_named else [end]
        shapes = [rf"(?!{end})\S++(?: (?!{end})\S++)*" for end in ends]
    elif field == "remarks":  # a last Na may be the allegiance, and a last G the gas giant
        codes = f"NONE|{_TRADE}|{_REMARK}|(?:{_EITHER})"  # the first shape's lookahead binds only the last
        shapes = [rf"{codes}(?= +(?:{_CODE}|{_EITHER})\b)", codes, rf"{codes}|[A-Z][\dW]|G|[A-Z]{{4,}}"]
    elif field in _SHAPES:
        shapes = ["|".join(shape for shape, points in _SHAPES[field].items() if points >= least) for least in (4, 0)]
    else:
        shapes = [r"\S+"] if is_named or field != SKIP else []
    if field in _LISTS:
        shapes = [rf"(?:{shape})(?:[ ,/]++(?:{shape}))*" for shape in shapes]
    end = r"(?![^\s(\[])" if field in ("ix", "ex") else r",?(?!\S)"  # the extensions may touch
    blank = r"[{(\[]_*[})\]]|-+" if field in ("ix", "ex", "cx") else "[-.]+"
    start = rf"(?!(?=\S\S ){STAR})" * (field == "allegiance")
    return [re.compile(rf"{start}(?:{shape}|{blank}){end}") for shape in dict.fromkeys(shapes) if shape]
