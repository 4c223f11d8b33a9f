"""Defines the kinds of value that a definition holds, each with its check."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, get_args

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema

from atlas import limits
from atlas.diagnostics import did_you_mean
from atlas.hexes import SUBSECTORS
from atlas.model import settings, system
from atlas.model.inputs.given import Naming
from atlas.model.sector import LineStyle
from atlas.model.travel.commerce import CommerceBook
from atlas.read import fields
from atlas.read.columns.headings import typed_columns
from atlas.read.fields import FieldError, quoted
from atlas.read.parse_date import parse_date
from atlas.read.text import one_line
from atlas.rules.astronomy.gas_giants import SIZES as GIANT_SIZES
from atlas.rules.astronomy.physics import FREEZING_K
from atlas.rules.names.generator import STYLES
from atlas.rules.planets.temperature import BANDS_K, Band
from atlas.rules.rulesets import NAMES

DENSITIES = {
    "rift": 1 / 36,
    "sparse": 1 / 6,
    "scattered": 2 / 6,
    "standard": 3 / 6,
    "dense": 4 / 6,
    "cluster": 5 / 6,
    "core": 11 / 12,
}


def _choose(what: str, choices: Iterable[str], typed: object) -> str:
    spelt = {choice.casefold(): choice for choice in choices}
    if isinstance(typed, str) and typed.strip().casefold() in spelt:
        return spelt[typed.strip().casefold()]
    remedy = f"{did_you_mean(str(typed), spelt.values())} The choices are {', '.join(spelt.values())}."
    raise FieldError(f"{quoted(str(typed))} is not {what}.", remedy.strip())


def one_of(what: str, choices: Iterable[str]) -> BeforeValidator:
    """Accepts any letter case, and lists the choices when given another word."""
    words = tuple(choices)
    schema = Annotated[str, WithJsonSchema({"type": "string", "enum": list(words)})]
    return BeforeValidator(lambda typed: _choose(what, words, typed), json_schema_input_type=schema)


def _density(typed: object) -> float:
    if isinstance(typed, str) and not re.search(r"\d", typed):
        return DENSITIES[_choose("a density", DENSITIES, typed)]
    if isinstance(typed, bool) or not isinstance(typed, int | float) or not 0 <= typed <= 1:
        remedy = f"Write a share from 0 to 1 without quotes, such as 0.5, or one of {', '.join(DENSITIES)}."
        raise FieldError(f"{quoted(str(typed))} is not a density.", remedy)
    return float(typed)


def _naming(typed: object) -> Naming:
    if not isinstance(typed, list):
        return Naming(style=_choose("a style of names", STYLES, typed))
    if not typed or not all(isinstance(word, str) and one_line(word) for word in typed):
        raise FieldError("this is not a list of words.", 'Write it as in names = ["Avalon", "Camlann", "Tintagel"].')
    return Naming(words=tuple(fields.name(word) for word in typed))


def _temperature(typed: object) -> Band:
    """Returns a word's band of mean temperatures, or one that holds nothing but the given degrees Celsius."""
    if isinstance(typed, str) and not re.search(r"\d", typed):
        return BANDS_K[_choose("a temperature", BANDS_K, typed)]
    degrees = re.fullmatch(r"([+-]?\d{1,4}(?:[.,]\d+)?)[°ºO]?C?", fields.compact(str(typed)))
    if not degrees or (kelvin := float(degrees[1].replace(",", ".")) + FREEZING_K) <= 0:
        remedy = f"Write degrees Celsius above -273, such as 15, or one of {', '.join(BANDS_K)}."
        raise FieldError(f"{quoted(str(typed))} is not a temperature.", remedy)
    return kelvin, kelvin


def size(typed: object) -> float:
    if isinstance(typed, str) and typed.upper() in GIANT_SIZES:
        return GIANT_SIZES[typed.upper()]
    if isinstance(typed, bool) or not isinstance(typed, int | float) or not 0 <= typed <= 300:
        remedy = f"Write thousands of miles, up to 300, or a gas giant's letter: {' '.join(GIANT_SIZES)}."
        raise FieldError(f"{quoted(str(typed))} is not a size.", remedy)
    return float(typed)


def _commerce(typed: object) -> object:
    return typed if isinstance(typed, bool) else _choose("a rule book for commerce", get_args(CommerceBook), typed)


def _filled(text: str) -> str:
    if not (name := fields.name(text)):
        raise FieldError("the name is blank.", "Write it between the quotes.")
    return name


def _letter(text: str) -> str:
    if len(text) != 1 or text.upper() not in SUBSECTORS:
        raise FieldError(f"{quoted(text)} is not a subsector.", "Subsectors are lettered A to P.")
    return text.upper()


def _extent(typed: object) -> str:
    """Returns the letters in order. They may be written as a list, as one text, or as "all"."""
    text = joined(typed)
    if not isinstance(text, str) or not (letters := re.sub(r"[\s,]", "", text)):
        raise FieldError("this names no subsector.", 'List their letters, as in extent = ["A", "B"], or write "all".')
    if letters.casefold() == "all":
        return SUBSECTORS
    if len(set(letters.upper())) < len(letters):  # a name, perhaps
        raise FieldError(f"{quoted(text)} has a letter twice.", 'List their letters, as in extent = ["A", "B"].')
    return "".join(sorted(map(_letter, letters)))


def _code(text: str) -> str:
    if not 0 < len(text) <= 8 or one_line(text).replace(" ", "") != text:
        raise FieldError(f"{quoted(text)} is not an allegiance code.", "Write up to eight letters, such as Im.")
    return text


def _site_url(text: str) -> str:
    if not re.fullmatch(r"(?i)https?://[\w.:-]+(/[^\s?#]*)?", text := one_line(text)):
        raise FieldError(f"{quoted(text)} is not a site's address.", 'Write it as in "https://me.github.io/atlas/".')
    return text.rstrip("/") + "/"


def _language(text: str) -> str:
    if not re.fullmatch("[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*", text):
        raise FieldError(f"{quoted(text)} is not a language's code.", 'Write it as in "en", "de" or "pt-BR".')
    return text


def joined(typed: object) -> object:
    """Returns a list of codes as one text, since either may be typed."""
    return " ".join(typed) if isinstance(typed, list) and all(isinstance(part, str) for part in typed) else typed


def _listed(typed: object) -> object:
    return typed if isinstance(typed, list) else [typed]


def _split(typed: object) -> object:
    """Returns one text of hexes or letters as a list, since either may be typed."""
    return typed.replace(",", " ").split() if isinstance(typed, str) else _listed(typed)


Name = Annotated[str, AfterValidator(_filled)]
Prose = Annotated[str, Field(max_length=5000), AfterValidator(one_line)]
Lines = Annotated[str, AfterValidator(lambda text: "\n".join(map(_filled, text.strip().split("\n"))))]
HexCode = Annotated[str, AfterValidator(fields.hex)]
Letter = Annotated[str, AfterValidator(_letter)]
Extent = Annotated[str, BeforeValidator(_extent, json_schema_input_type=str | list[str])]
Code = Annotated[str, AfterValidator(_code)]
Colour = Annotated[str, AfterValidator(fields.colour)]
SiteUrl = Annotated[str, AfterValidator(_site_url)]
Language = Annotated[str, AfterValidator(_language)]
Uwp = Annotated[str, AfterValidator(fields.uwp)]
Pbg = Annotated[str, AfterValidator(fields.pbg)]
Joined = BeforeValidator(joined, json_schema_input_type=str | list[str])
Listed = BeforeValidator(_listed, json_schema_input_type=str | list[str])
Split = BeforeValidator(_split, json_schema_input_type=str | list[str])
Columns = Annotated[str, AfterValidator(lambda text: " ".join(typed_columns(text))), Joined]
Bases = Annotated[str, AfterValidator(fields.bases), Joined]
Remarks = Annotated[str, AfterValidator(lambda text: " ".join(fields.remarks(text))), Joined]
Zone = Annotated[str, AfterValidator(lambda text: fields.zone(text) and text)]
Density = Annotated[
    float,
    BeforeValidator(_density),
    WithJsonSchema({"anyOf": [{"enum": list(DENSITIES)}, {"type": "number", "minimum": 0, "maximum": 1}]}),
]
Temperature = Annotated[
    Any,
    BeforeValidator(_temperature),
    WithJsonSchema({"anyOf": [{"enum": list(BANDS_K)}, {"type": "number"}, {"type": "string", "pattern": "[0-9]"}]}),
]
Names = Annotated[
    Any,
    BeforeValidator(_naming),
    WithJsonSchema({"anyOf": [{"enum": list(STYLES)}, {"type": "array", "items": {"type": "string"}}]}),
]
Rules = Annotated[str, one_of("a rule set", NAMES)]
Visibility = Annotated[system.Visibility, one_of("a visibility", get_args(system.Visibility))]
Role = Annotated[system.Role, one_of("a star's role", get_args(system.Role))]
Paper = Annotated[settings.Paper, one_of("a paper size", get_args(settings.Paper))]
HandoutKind = Annotated[settings.HandoutKind, one_of("a kind of handout", get_args(settings.HandoutKind))]
Stroke = Annotated[LineStyle, one_of("a line style", get_args(LineStyle))]
Orbit = Annotated[int, Field(ge=0, le=99, strict=True)]
Parsecs = Annotated[int, Field(ge=0, le=60, strict=True)]
Jump = Annotated[int, Field(ge=1, le=6, strict=True)]
SectorCount = Annotated[int, Field(ge=-10_000, le=10_000, strict=True)]
SectorsAway = Annotated[int, Field(ge=-limits.ROUTE_SECTORS, le=limits.ROUTE_SECTORS, strict=True)]
Credits = Annotated[int, Field(ge=0, le=10**9, strict=True)]
Skill = Annotated[int, Field(ge=-3, le=15, strict=True)]
Date = Annotated[Any, BeforeValidator(lambda typed: parse_date(str(typed))), WithJsonSchema({"type": "string"})]
Commerce = Annotated[Any, BeforeValidator(_commerce), WithJsonSchema({"enum": [*get_args(CommerceBook), True, False]})]
