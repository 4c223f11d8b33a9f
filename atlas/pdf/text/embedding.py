"""Embeds one of our typefaces in a PDF, once for the whole book and with only the glyphs that it uses."""

import uharfbuzz
from pikepdf import Array, Dictionary, Name, Object, Pdf

from atlas.fonts import FACES
from atlas.pdf.text.shaping import harfbuzz_font

_SYMBOLIC, _ITALIC = 4, 64  # flags of a font descriptor
_PAIRS_A_SECTION = 100  # the most that a CMap allows
_MIRRORED = "()[]{}<>«»‹›≤≥"
_CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


def embed_font(pdf: Pdf, number: int, glyphs: dict[int, str]) -> Object:
    """Returns a font whose character codes are the glyph ids of FACES[number]."""
    face, font = FACES[number], harfbuzz_font(number)
    name, extents = Name(f"/ATLAS{chr(ord('A') + number)}+{face.stem}"), font.get_font_extents("ltr")
    file = _subset(font.face, glyphs)
    descriptor = Dictionary(
        Type=Name.FontDescriptor,
        FontName=name,
        Flags=_SYMBOLIC + _ITALIC * face.italic,
        FontBBox=[-500, extents.descender, 1500, extents.ascender],
        ItalicAngle=-11 * face.italic,
        Ascent=extents.ascender,
        Descent=extents.descender,
        CapHeight=660,
        StemV=80,
        FontFile2=pdf.make_stream(file, Length1=len(file)),
    )
    glyph_font = Dictionary(
        Type=Name.Font,
        Subtype=Name.CIDFontType2,
        BaseFont=name,
        CIDSystemInfo=Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0),
        CIDToGIDMap=Name.Identity,
        W=Array([each for glyph in sorted(glyphs) for each in (glyph, [font.get_glyph_h_advance(glyph)])]),
        FontDescriptor=pdf.make_indirect(descriptor),
    )
    return pdf.make_indirect(
        Dictionary(
            Type=Name.Font,
            Subtype=Name.Type0,
            BaseFont=name,
            Encoding=Name("/Identity-H"),
            DescendantFonts=[pdf.make_indirect(glyph_font)],
            ToUnicode=pdf.make_stream(_to_unicode(glyphs | _brackets(font, glyphs))),
        )
    )


def _subset(face: uharfbuzz.Face, glyphs: dict[int, str]) -> bytes:
    wanted = uharfbuzz.SubsetInput()
    wanted.glyph_set.update(glyphs.keys())
    wanted.drop_table_tag_set.update(int.from_bytes(tag) for tag in (b"BASE", b"GDEF", b"GPOS", b"GSUB"))
    wanted.flags = uharfbuzz.SubsetFlags.RETAIN_GIDS | uharfbuzz.SubsetFlags.NO_HINTING
    return bytes(uharfbuzz.subset(face, wanted).blob.data)


def _brackets(font: uharfbuzz.Font, glyphs: dict[int, str]) -> dict[int, str]:
    """Returns the brackets' glyphs as what they look like. In Hebrew or Arabic, each stands for its opposite."""
    return {glyph: each for each in _MIRRORED if (glyph := font.get_nominal_glyph(ord(each))) in glyphs}


def _to_unicode(glyphs: dict[int, str]) -> bytes:
    """Returns the table by which a viewer searches and copies the text."""
    pairs = [f"<{glyph:04x}> <{text.encode('utf-16-be').hex()}>" for glyph, text in sorted(glyphs.items())]
    sections = (pairs[start : start + _PAIRS_A_SECTION] for start in range(0, len(pairs), _PAIRS_A_SECTION))
    return _CMAP.format("\n".join(f"{len(each)} beginbfchar {' '.join(each)} endbfchar" for each in sections)).encode()
