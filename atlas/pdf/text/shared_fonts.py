"""Stops WeasyPrint from embedding our own typefaces in every part, since merging embeds each just once."""

from typing import Any

from atlas.fonts import FACES
from atlas.pdf.text.shaping import harfbuzz_font


class DocumentFonts(dict[str, Any]):
    """Stands in for a WeasyPrint document's table of fonts, whose `values` are those that it embeds."""

    def values(self) -> list[Any]:  # type: ignore[override]
        shared = self.shared()
        return [font for font in super().values() if font.hash not in shared]

    def shared(self) -> dict[str, tuple[int, dict[int, str]]]:
        """Returns each font that is left out, by its name: its place in FACES, and the glyphs that it shows."""
        faces = [(font, _face(font)) for font in super().values()]
        others = {font.hash for font, face in faces if face is None}
        shared: dict[str, tuple[int, dict[int, str]]] = {}
        for font, face in faces:
            if face is not None and font.hash not in others:
                shared.setdefault(font.hash, (face, {}))[1].update(font.to_unicode)
        return shared


def _face(font: Any) -> int | None:
    """Returns which of ours a font is, unless it was made bolder or has boxes for characters that no font has."""
    for number, face in enumerate(FACES):
        if face.family == font.family and not font.missing:
            ours = harfbuzz_font(number)
            unchanged = all(ours.get_glyph_h_advance(glyph) == width for glyph, width in font.widths.items())
            if unchanged and ours.face.blob.data == font.file_content:
                return number
    return None
