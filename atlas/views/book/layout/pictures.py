"""Prepares the pictures in the referee's notes for the book."""

from io import BytesIO

from PIL import Image

from atlas.model.notes import Picture
from atlas.views.pictures import prepared

_MOST_BYTES = 400_000  # past this a picture is a photograph, which only JPEG stores well


def for_print(picture: Picture, *, grey: bool) -> bytes:
    """Returns the published picture on white paper."""
    published = prepared(picture)
    with Image.open(BytesIO(published)) as image:
        if image.format == "JPEG" and not grey:
            return published
        lossy = image.format in ("JPEG", "WEBP") or len(published) > _MOST_BYTES
        flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    saved = BytesIO()
    flat.convert("L" if grey else "RGB").save(saved, "JPEG" if lossy else "PNG", quality=85)
    return saved.getvalue()
