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
    "name": "name world worldname system systemname mainworld planet planetname mainworldname",
    "uwp": "uwp upp profile uwpcode uppcode worldprofile universalworldprofile uwpstring statistics",
    "remarks": "remarks tradecodes codes tradecode trade tradeclassifications classifications tradeclass tc tcs",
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
    "starport": "starport port spaceport sp",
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


def field_of(heading: str) -> str | None:
    return FIELD_OF.get(_letters(heading))


def _letters(heading: str) -> str:
    return re.sub("[^a-z]", "", heading.lower())


def headed_fields(headings: Sequence[str]) -> list[str | None]:
    """Returns the field that each heading names. The better of two has it, and a whole beats its parts."""
    columns = {_letters(heading): column for column, heading in reversed(list(enumerate(headings)))}
    found = {field: columns[heading] for heading, field in reversed(FIELD_OF.items()) if heading in columns}
    parts = ("column", "row") * ("hex" in found) + UWP_DIGITS[:-1] * ("uwp" in found)  # a UWP may lack its tech level
    parts += PBG_DIGITS * ("pbg" in found) + BASE_COLUMNS * ("bases" in found)
    fields = {column: field for field, column in found.items() if field not in parts}
    return [fields.get(column) for column in range(len(headings))]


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
