"""Parses the fields of a sector row. Each parser forgives spelling, and raises FieldError for a wrong value."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from atlas import ehex, hexes, limits
from atlas.diagnostics import did_you_mean
from atlas.model.codes.bases import BASE_WORDS, BASES
from atlas.model.codes.uwp import UNKNOWN_UWP
from atlas.model.inputs.given import GivenStar
from atlas.model.system import Zone
from atlas.read.text import one_line

PORTS = "ABCDEXFGHY"
NOBILITY = "BcCDeEfFGH"

# What word processors put in place of a hyphen.
DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"))

_PLAIN_HEX = re.compile("(?:0[1-9]|[12][0-9]|3[0-2])(?:0[1-9]|[1-3][0-9]|40)")  # most are, and need no more checks
_UWP_DIGITS = {  # each with the highest value that has a meaning
    "size": "Z",
    "atmosphere": "F",
    "hydrographics": "A",
    "population": "F",
    "government": "Z",
    "law level": "Z",
    "tech level": "Z",
}
_ZONES: dict[str, tuple[Zone, str]] = {
    "": ("green", ""),
    "G": ("green", ""),
    "A": ("amber", ""),
    "R": ("red", ""),
    "B": ("blue", ""),
    "U": ("amber", "U"),
    "F": ("red", "F"),
}
_ZONE_WORDS = {"GREEN": "G", "AMBER": "A", "RED": "R", "BLUE": "B", "UNABSORBED": "U", "FORBIDDEN": "F"}
REMARK_CODES = {
    code.lower(): code
    for code in re.findall(
        "[A-Z][a-z]",
        "As De Fl Ga He Ic Oc Va Wa Sa Lk Fr Co Ho Tr Tu Tz Ba Di Lo Ni Ph Hi Ag In Ri Pa Pi Pr Na Po Lt Ht Fa Mi "
        "Cp Cs Cx Cy Mr Px Pe Re Fo Pz Da Ab An Rs Xb Ex",
    )
}
REMARK = re.compile(r"(?:\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|[^\s,;])+")
_STAR = re.compile(
    r"""(?: (?P<other> BD | NS | PSR | BH )
          | (?P<brown> [LTY] \d (?: \ ?V )? )
          | (?P<white> [OBAFGKM] \d \ ? (?: D | VII ) | D [OBAFGKM]? \d? | [OAFGKM] D )
          | (?P<type> [OBAFGKM] \d ) \ ? (?P<size> III | II | IV | VI | IA | IB | V )
          | UN | \?+
        ) (?= \ | $ | [OBAFGKM] \d )""",
    re.VERBOSE | re.ASCII,
)


class FieldError(ValueError):
    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy}".strip()


def quoted(text: str) -> str:
    """Returns a value as a message shows it: on one line, and cut short if it is long."""
    text = one_line(text)
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'


@lru_cache(4096)
def compact(text: str) -> str:
    """Returns a code in capitals, without spaces and with plain hyphens."""
    if not (text.isascii() and text.isalnum()):
        text = one_line(unicodedata.normalize("NFKC", text)).replace(" ", "").translate(DASHES)
    return text.upper()


def name(text: str) -> str:
    text = one_line(text)
    if len(text) > limits.NAME_CHARACTERS:
        raise FieldError(
            f"the name {quoted(text)} is over the limit of {limits.NAME_CHARACTERS} characters.", "Shorten it."
        )
    return text


def hex(text: str) -> str:
    """Parses a hex number of four digits. Three will do, since spreadsheets drop a leading zero."""
    if _PLAIN_HEX.fullmatch(text):
        return text
    digits = re.fullmatch(r"'?([0-9]{3,4})(?:[.,]0+)?", compact(text))
    if not digits:
        raise FieldError(f"{quoted(text)} is not a hex number.", "Write the column and then the row, as in 0304.")
    code = digits[1].zfill(4)
    if not hexes.is_code(code):
        from_zero = " If the file counts from 0000, add 101 to every hex." * ("00" in (code[:2], code[2:]))
        raise FieldError(f"hex {code} is outside the sector.", f"Columns run 01-32 and rows 01-40.{from_zero}")
    return code


def uwp_shape(text: str) -> str:
    """Returns a UWP with ? for each unknown digit, whether or not the other digits are legal."""
    match = re.fullmatch(r"([0-9A-Z?]{7})(?:-([0-9A-Z?-]?)|([0-9A-Z?]))", compact(text))
    if not match:
        raise FieldError(
            f"{quoted(text)} is not a UWP.",
            "Write a starport, six digits, a hyphen and a tech level, as in B574633-9. Use ? for an unknown digit.",
        )
    port, digits = match[1][0], match[1][1:] + (match[2] or match[3] or "-")
    # Older files write X for unknown. It is a real starport too, and a real government where there are people.
    known = re.sub("[X-]", "?", digits)
    if digits[4] == "X" and known[3] != "?" and digits[5] != "X":
        known = f"{known[:4]}X{known[5:]}"
    return UNKNOWN_UWP if port == "X" and digits.startswith("XXXXXX") else f"{port}{known[:6]}-{known[6]}"


def uwp(text: str) -> str:
    profile = uwp_shape(text)
    if profile[0] not in PORTS + "?":
        raise FieldError(f"UWP {profile} has starport {profile[0]}.", "Starports are A to E and X, or F, G, H and Y.")
    for digit, (part, highest) in zip(profile[1:7] + profile[8], _UWP_DIGITS.items(), strict=True):
        if digit in "IO":
            raise FieldError(f"UWP {profile} has the letter {digit} for its {part}.", "The digits skip I and O.")
        if digit != "?" and digit > highest:
            raise FieldError(f"UWP {profile} has {part} {digit}.", f"The highest is {highest}.")
    return profile


@lru_cache(4096)
def pbg(text: str) -> str:
    digits = compact(text)
    if not re.fullmatch(f"[{ehex.DIGITS}?]{{3}}", digits):
        raise FieldError(
            f"{quoted(text)} is not a PBG.",
            "Write three digits, as in 412: population multiplier, belts and gas giants. Use ? for an unknown one.",
        )
    return digits.replace("X", "?")


@lru_cache(4096)
def bases_in_words(text: str) -> str | None:
    """Parses "Naval base, scout" or "None". Returns None if the text is anything else."""
    words = set(found := re.findall(r"[^\W\d]+", text.lower().replace("n/a", "none")))
    if words and words <= {"none", "no", "nil", "false", "base", "bases"}:
        return ""
    if words.isdisjoint(BASE_WORDS) or words - {*BASE_WORDS, "and", "base", "bases", "station", "hostel", "imperial"}:
        return None
    return "".join(dict.fromkeys(BASE_WORDS[word] for word in found if word in BASE_WORDS))


def bases(text: str) -> str:
    if text != "NO" and (named := bases_in_words(text)) is not None:  # NO is a naval base and an outpost
        return named
    letters = re.sub("[,;/-]", "", compact(text))
    if set(letters) - set(BASES):
        raise FieldError(
            f"{quoted(text)} is not a list of bases.",
            f'Write one letter for each, as in "NS" for a naval and a scout base. The letters are {" ".join(BASES)}.',
        )
    return "".join(dict.fromkeys(letters))


@lru_cache(4096)
def remarks(text: str) -> tuple[str, ...]:
    """Returns the remarks one by one. Brackets hold theirs together, and those that we do not know are kept."""
    tokens = [token for token in REMARK.findall(one_line(text)) if token.translate(DASHES).strip("-")]
    for token in tokens:
        if len(token) > limits.NAME_CHARACTERS:
            raise FieldError(
                f"the remark {quoted(token)} is over the limit of {limits.NAME_CHARACTERS} characters.", "Shorten it."
            )
    # Codes are case-sensitive, but text typed all in one case has lost that. SA is a companion's orbit in old files,
    # and NI and IC are the spellings of Mongoose's first edition.
    shouted = text.isupper()
    return tuple(
        REMARK_CODES.get(token.lower(), token)
        if token.islower() or token in ("NI", "IC") or (shouted and token != "SA")
        else token
        for token in tokens
    )


@lru_cache(4096)
def zone(text: str) -> tuple[Zone, str]:
    """Returns the zone, and its letter where that is not the usual one."""
    word = compact(text).strip("-")
    if found := _ZONES.get(_ZONE_WORDS.get(word, word)):
        return found
    raise FieldError(
        f"{quoted(text)} is not a travel zone.",
        did_you_mean(text, map(str.lower, _ZONE_WORDS), "Write green, amber, red or blue."),
    )


@lru_cache(4096)
def scan_stars(text: str) -> tuple[tuple[GivenStar, ...], str]:
    """Returns the stars in the text, in their T5 spelling, and whatever is left over."""
    # Old catalogues mark companions with brackets and asterisks.
    words = " ".join(re.sub(r"[][(){}*,;+/:-]", " ", one_line(text).translate(DASHES).upper()).split())
    found, strays, start = [], [], 0
    while start < len(words):
        if match := _STAR.match(words, start):
            found.append(GivenStar(spectral=_spectral(match)))
            start = match.end()
        else:
            end = (words.find(" ", start) + 1) or len(words)
            strays.append(words[start:end])
            start = end
    return tuple(found), one_line("".join(strays))


def _spectral(match: re.Match[str]) -> str | None:
    if match["type"]:
        return f"{match['type']} {match['size'].replace('A', 'a').replace('B', 'b')}"
    return "D" if match["white"] else "BD" if match["brown"] else match["other"]


def stars(text: str) -> tuple[GivenStar, ...]:
    """Parses the stars, primary first. One written as ? or Un has no spectral class."""
    found, strays = scan_stars(text)
    if len(found) > limits.STARS:
        raise FieldError(f"{len(found)} stars are over the limit of {limits.STARS} in a system.", "Remove some.")
    if strays:
        raise FieldError(
            f"{quoted(text)} is not a list of stars.",
            'Write a class and a size for each, as in "G2 V M6 V", or D, BD, NS, PSR or BH.',
        )
    return found


def stellar(stars: Sequence[GivenStar]) -> str | None:
    """Returns typed stars as a row lists them, or None if there are none, or if one has no class."""
    classes = [star.spectral for star in stars if star.spectral]
    return " ".join(classes) if classes and len(classes) == len(stars) else None


@lru_cache(4096)
def integer(text: str) -> int | None:
    """Parses a whole number such as Ix or RU, with or without braces and thousands marks. An empty one is None."""
    digits = re.sub(r"^\((.*)\)$", r"-\1", compact(text).strip("{}"))  # accountants put a negative in brackets
    if not digits.strip("-?"):
        return None
    if match := re.fullmatch(r"([+-]?(?:[0-9]{1,3}(?:[,.'’][0-9]{3}){1,3}|[0-9]{1,9}))(?:[.,]0{1,2})?", digits):
        return int(re.sub("[,.'’]", "", match[1]))
    raise FieldError(f"{quoted(text)} is not a whole number.", "Write digits, with a sign if it is negative.")


@lru_cache(4096)
def ex(text: str) -> str | None:
    """Returns the economic extension without its brackets, or None if it is empty."""
    digits = compact(text).strip("()")
    if not digits.strip("-+?"):
        return None
    if not re.fullmatch(f"[{ehex.DIGITS}]{{3}}[+-][0-9]", digits):
        raise FieldError(f"{quoted(text)} is not an economic extension.", "Write it as in (955+1).")
    return digits


@lru_cache(4096)
def cx(text: str) -> str | None:
    """Returns the cultural extension without its brackets, or None if it is empty."""
    digits = compact(text).strip("[]")
    if not digits.strip("-?"):
        return None
    if not re.fullmatch(f"[{ehex.DIGITS}]{{4}}", digits):
        raise FieldError(f"{quoted(text)} is not a cultural extension.", "Write four digits, as in [4735].")
    return digits


@lru_cache(4096)
def nobility(text: str) -> str:
    letters = one_line(text).translate(DASHES).replace(" ", "").strip("-")
    if set(letters) - set(NOBILITY):
        raise FieldError(f"{quoted(text)} is not a list of nobles.", f"The letters are {' '.join(NOBILITY)}.")
    return letters


def colour(text: str) -> str:
    """Returns an HTML colour name, #rgb or #rrggbb, as #rrggbb."""
    word = compact(text).lower()
    if re.fullmatch("#[0-9a-f]{6}", word):
        return word
    if re.fullmatch("#[0-9a-f]{3}", word):
        return "#" + "".join(2 * digit for digit in word[1:])
    from PIL import ImageColor

    if word in ImageColor.colormap:
        return "#" + bytes(ImageColor.getrgb(word)).hex()
    raise FieldError(
        f"{quoted(text)} is not a colour.",
        did_you_mean(word, ImageColor.colormap, 'Write an HTML colour name, or a value such as "#c03020".'),
    )
