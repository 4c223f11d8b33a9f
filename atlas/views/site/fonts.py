"""Provides the site's fonts: each face whole, and a small copy of its Latin letters for most pages."""

from io import BytesIO

from atlas.fonts import FACES, Face

# Latin-1, punctuation, arrows and the minus sign.
_COMMON = ((0x20, 0xFF), (0x2000, 0x206F), (0x2190, 0x2193), (0x2212, 0x2212))


def whole_path(face: Face) -> str:
    return f"assets/fonts/{face.ttf.name}"


def latin_path(face: Face) -> str:
    return f"assets/fonts/{face.stem}-latin.woff"


def latin_subset(face: Face) -> bytes:
    import uharfbuzz
    from fontTools.ttLib.sfnt import SFNTReader, SFNTWriter

    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(code for first, last in _COMMON for code in range(first, last + 1))
    wanted.layout_feature_tag_set.add(int.from_bytes(b"tnum"))
    wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING
    subset = uharfbuzz.subset(uharfbuzz.Face(uharfbuzz.Blob(face.ttf.read_bytes())), wanted)
    # Copying the tables unparsed spares importing the parsers, which would take most of the time.
    tables, saved = SFNTReader(BytesIO(subset.blob.data)), BytesIO()
    woff = SFNTWriter(saved, len(tables.tables), tables.sfntVersion, flavor="woff")
    for tag in tables.tables:
        woff[tag] = tables[tag]
    woff.close()
    return saved.getvalue()


def font_css() -> str:
    """Returns the @font-face rules. A browser tries the later rule first, and loads the whole face only if it must."""
    common = ",".join(f"U+{first:X}-{last:X}" for first, last in _COMMON)
    return "\n".join(
        f'@font-face{{font-family:"{face.family}";font-weight:{face.weight};font-display:swap;'
        f'font-style:{"italic" if face.italic else "normal"};src:url("{path.removeprefix("assets/")}");'
        f"unicode-range:{characters}}}"
        for face in FACES
        for path, characters in (
            (whole_path(face), "U+100-1FFF,U+2070-218F,U+2194-2211,U+2213-10FFFF"),
            (latin_path(face), common),
        )
    )
