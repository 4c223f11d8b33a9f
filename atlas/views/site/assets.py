"""Makes the stylesheet, scripts, fonts and icon."""

from codecs import BOM_UTF8
from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import Path

from rcssmin import cssmin
from rjsmin import jsmin

from atlas.draw.figure_css import figure_css
from atlas.draw.style import colours
from atlas.fonts import FACES
from atlas.theme.lookup import THEMES, Theme
from atlas.theme.words import load_words
from atlas.views.pictures import PHOTO_SUFFIXES, asset_without_metadata, open_picture
from atlas.views.site import asset_paths
from atlas.views.site.fonts import font_css, whole_path

ICON_PX = 512
_STYLES = "styles/"
_MINIFIERS = {".js": jsmin, ".css": cssmin}


def asset_files(theme: Theme) -> dict[str, Callable[[], bytes]]:
    """Returns the function that reads each asset, by its path. All those under styles/ become one file."""
    sources = {f"assets/{name}": path for name, path in theme.files("assets").items() if not name.startswith(_STYLES)}
    for face in FACES:
        sources[whole_path(face)] = face.ttf
        sources[f"assets/fonts/{face.family.replace(' ', '')}-LICENSE.txt"] = face.licence
    readers = {name: partial(_published, path) for name, path in sources.items()}
    return {**readers, "assets/site.css": lambda: _site_css(theme)}


def _published(path: Path) -> bytes:
    """Returns an asset's bytes: a photo without its metadata, and one of our scripts or styles minified."""
    if path.suffix.lower() in PHOTO_SUFFIXES:
        return asset_without_metadata(path)
    minify = _MINIFIERS.get(path.suffix) if path.is_relative_to(THEMES) else None
    return bytes(minify(path.read_bytes())) if minify else path.read_bytes()


def _site_css(theme: Theme) -> bytes:
    styles = [_published(path).removeprefix(BOM_UTF8) for path in theme.files("assets/styles").values()]
    return b"\n".join([_made_css(theme).encode(), *styles])


def _made_css(theme: Theme) -> str:
    """Returns the part of the stylesheet that follows from the theme's fonts, colours and words."""
    label = "".join(f"\\{ord(letter):06x}" for letter in load_words(theme.limited_to("site"))["site.secret"])
    return "\n".join([font_css(), f':root{{--secret-label:"{label}"}}', figure_css(theme)])


def icon(theme: Theme) -> bytes:
    """Returns the logo as a square picture, which home screens and link previews need."""
    from PIL import Image, ImageOps

    inner = ICON_PX * 3 // 4  # phones round the corners off
    logo = ImageOps.contain(open_picture(theme.files()[asset_paths.logo(theme)], inner).convert("RGBA"), (inner, inner))
    square = Image.new("RGB", (ICON_PX, ICON_PX), colours(theme, "dark")["paper"])
    square.paste(logo, ((ICON_PX - logo.width) // 2, (ICON_PX - logo.height) // 2), logo)
    saved = BytesIO()
    square.save(saved, "PNG")
    return saved.getvalue()
