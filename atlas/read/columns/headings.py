"""Lists the fields that a column can hold, and what people call them."""

import re
from collections.abc import Sequence

from atlas.diagnostics import did_you_mean
from atlas.read.fields import FieldError, quoted

UWP_DIGITS = ("starport", "size", "atmosphere", "hydrographics", "population", "government", "law", "tech")
PBG_DIGITS = ("multiplier", "belts", "giants")
BASE_COLUMNS = ("naval", "scout", "military", "pirate", "research", "tas", "consulate")  # each says yes or no
SKIP = "skip"
MOST_COLUMNS = 100  # without a header

_HEADINGS = {  # best first
    "hex": "hex hexnumber hexnbr hexno location loc coords coordinates coord hexcode hexid hexlocation position grid",
    "name": "name world worldname mainworld mainworldname planet planetname system systemname",
    "uwp": "uwp upp profile uwpcode uppcode worldprofile universalworldprofile uwpstring statistics",
    "remarks": "remarks tradecodes codes tradecode trade tradeclassifications classifications tradeclass tc tcs code",
    "bases": "bases base b basecodes basecode",
    "zone": "zone z travelzone travelcode travelcodes tz travel",
    "pbg": "pbg",
    "allegiance": "allegiance a al alleg alg polity",
    "stars": "stars star stellar stellardata",
    "ix": "ix importance",
    "ex": "ex economic",
    "cx": "cx cultural",
    "nobility": "nobility noblity nobles n noble",
    "worlds": "worlds w",
    "ru": "ru resourceunits",
    "sector": "sector",
    "subsector": "ss subsector",
    "column": "column col x",
    "row": "row y",
    "starport": "starport port spaceport sp st",
    "size": "size siz",
    "atmosphere": "atmosphere atmo atm atmos",
    "hydrographics": "hydrographics hydro hyd hydrographic hydrography hydrosphere",
    "population": "population pop",
    "government": "government gov govt",
    "law": "law lawlevel ll",
    "tech": "tech techlevel tl technology technologylevel",
    "multiplier": "multiplier popm popmult popmultiplier populationmultiplier popmod",
    "belts": "belts belt planetoidbelts asteroidbelts",
    "giants": "giants gasgiants gasgiant gg gas hasgasgiant g",
} | {field: f"{field} {field}s {field}base {field}station" for field in BASE_COLUMNS}
_HEADINGS["naval"] += " navy navybase"
FIELDS = tuple(_HEADINGS)
FIELD_OF = {heading: field for field, headings in _HEADINGS.items() for heading in headings.split()}
# Words that add nothing to a heading, as in Starport Class. They do change World or Trade, as in World Type.
_QUALIFIED = re.compile(
    r"(?:numberof|noof|num|has|world|planet)?(\w{2,}?)(?:codes?|class|type|lvl|level|present|count)?"
)
_INITIALS = {"sahpglt": UWP_DIGITS[1:], "sahpgl": UWP_DIGITS[1:-1], "pbg": PBG_DIGITS}  # each a column, in this order
_LISTS = ("remarks", "bases", "zone", "stars")  # these may go on in numbered columns, as in Code 1 and Code 2


def field_of(heading: str) -> str | None:
    return FIELD_OF.get(_letters(heading))


def _letters(heading: str) -> str:
    return re.sub("[^a-z]", "", heading.lower())


def headed_fields(headings: Sequence[str]) -> list[str | None]:
    """Returns the field that each heading names. The better of two has it, and a whole beats its parts."""
    keys = _with_initials_spelt_out(list(map(_letters, headings)))
    columns = {key: column for column, key in reversed(list(enumerate(keys)))}
    found = {field: columns[heading] for heading, field in reversed(FIELD_OF.items()) if heading in columns}
    for column, key in enumerate(keys):
        if key not in FIELD_OF and (field := _qualified_field(headings[column])):
            found.setdefault(field, column)
    parts = ("column", "row") * ("hex" in found) + UWP_DIGITS[:-1] * ("uwp" in found)  # a UWP may lack its tech level
    parts += PBG_DIGITS * ("pbg" in found) + BASE_COLUMNS * ("bases" in found)
    fields = {column: field for field, column in found.items() if field not in parts}
    numbered = {keys[column]: field for column, field in fields.items() if field in _LISTS}
    return [
        fields.get(column) or (numbered.get(key) if headings[column].rstrip()[-1:].isdigit() else None)
        for column, key in enumerate(keys)
    ]


def _with_initials_spelt_out(keys: list[str]) -> list[str]:
    columns = [column for column, key in enumerate(keys) if key]  # the UWP's hyphen may have a column
    for initials, fields in _INITIALS.items():
        start = "".join(keys[column] if len(keys[column]) == 1 else " " for column in columns).find(initials)
        for column, field in zip(columns[start:] if start >= 0 else (), fields, strict=False):
            keys[column] = field
    return keys


def _qualified_field(heading: str) -> str | None:
    """Returns the field of a heading such as Law Lvl. One such as Bases / GG has the first, which the second is in."""
    first, *others = map(field_of, re.split(r"[/&+(]| and ", heading))
    if first in ("uwp", "bases", "remarks") and others and all(others):
        return first
    field = FIELD_OF.get(match[1]) if (match := _QUALIFIED.fullmatch(_letters(heading))) else None
    return None if field in ("name", "remarks", "worlds", "sector") else field


def has_world(fields: Sequence[str | None]) -> bool:
    has_hex = "hex" in fields or {"column", "row"} <= set(fields)
    return has_hex and ("uwp" in fields or set(UWP_DIGITS[:-1]) <= set(fields))


def order_in(line: str) -> tuple[str, ...]:
    """Returns the fields that a line of plain text names, in order. A heading may be two words."""
    words, fields = line.split(), []
    notes = SKIP if "remarks" in map(field_of, words) else "remarks"
    while words:
        length = 2 if words[1:] and _letters(words[0]) and _letters(words[1]) and field_of("".join(words[:2])) else 1
        fields.append(field_of("".join(words[:length])) or (notes if _letters(words[0]) == "notes" else SKIP))
        del words[:length]
    return tuple(fields)


def typed_columns(text: str) -> tuple[str, ...]:
    """Parses the `columns` key: a field, or any heading for one, or skip, for each column."""
    words = text.replace(",", " ").split()
    for word in words:
        if word.lower() != SKIP and not field_of(word):
            remedy = f"The choices are {', '.join(FIELDS)} and {SKIP}."
            raise FieldError(f"{quoted(word)} is not a kind of column.", did_you_mean(word, (*FIELDS, SKIP), remedy))
    fields = tuple(field_of(word) or SKIP for word in words)
    if not has_world(fields):
        raise FieldError("columns must include hex and uwp.", 'Name each in order, as in "hex name uwp skip bases".')
    return fields
