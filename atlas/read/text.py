"""Reads files as text."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from pathlib import Path

from bs4.dammit import UnicodeDammit

from atlas.diagnostics import SourceLocation, did_you_mean, user_error
from atlas.limits import FILE_MB

MEGABYTE = 1 << 20

# Control characters, and the invisible ones that editors and web pages leave behind. Joiners stay: scripts need them.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2060\ufeff\ufffe\uffff]")


def similar_name(missing: Path, otherwise: str) -> str:
    """Returns a remedy that offers the files with names like that of one which is not there."""
    beside = [path.name for path in missing.parent.iterdir() if path != missing] if missing.parent.is_dir() else []
    return did_you_mean(missing.name, beside, otherwise)


def read_bytes(path: Path, limit_mb: int = FILE_MB) -> bytes:
    place = SourceLocation(str(path).encode(errors="replace").decode())
    if place.file != str(path):
        raise user_error("the file's name is not in UTF-8.", "Rename it.", place)
    try:
        if path.stat().st_size > limit_mb * MEGABYTE:
            raise user_error(f"the file is over the limit of {limit_mb} MB.", "Check that it is the right file.", place)
        with path.open("rb") as file:
            return file.read(limit_mb * MEGABYTE)  # a device has no size, and may have no end
    except OSError as error:
        remedy = "Check its name, and that you may open it."
        raise user_error(f"the file cannot be read: {error.strerror}.", remedy, place) from None


def read_text(path: Path, limit_mb: int = FILE_MB) -> str:
    """Returns the text of a file in UTF-8, UTF-16 or Windows-1252, with every line ending as a line feed."""
    if (data := read_bytes(path, limit_mb)) in (b"", BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE):
        return ""  # which UnicodeDammit takes for a failure, and warns of
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    return (text or "").replace("\r\n", "\n").replace("\r", "\n")


def one_line(text: str) -> str:
    """Returns the text without control characters, its words one space apart."""
    return " ".join((text if text.isascii() and text.isprintable() else _INVISIBLE.sub("", text)).split())
