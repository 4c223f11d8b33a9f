"""Draws the picture of a mainworld: its whole surface in shaded relief."""

from functools import cache
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from atlas.draw.surface import noise
from atlas.draw.surface.belts_and_habitats import belt_or_habitat_picture
from atlas.draw.surface.colours import ground_colours
from atlas.draw.surface.facts import SurfaceFacts
from atlas.draw.surface.noise import COARSE_POINTS, HEIGHT, WIDTH, Field
from atlas.draw.surface.terrain import Terrain, make_terrain

_QUALITY = 60
# How strongly slopes are shaded, and the least roughness: with no air, even the lowlands keep their craters.
_RELIEF = {"airless": (0.17, 0.7), "living": (0.115, 0)}
_NIGHT = (4, 9, 34)
_BRIGHTEST = np.full(4 * WIDTH, 255, np.uint16)  # NumPy compares with a row faster than with one number


def surface_picture(surface: SurfaceFacts, *, monochrome: bool = False) -> bytes:
    """Returns a JPEG of 360 degrees by 180, with the point under the star of a locked world in the middle."""
    if surface.kind in ("belt", "habitat"):
        return _jpeg(belt_or_habitat_picture(surface), monochrome, on_black=True)
    terrain = make_terrain(surface)
    land = Image.fromarray((terrain.heights > 0) * np.uint8(100)) if monochrome and surface.water_share else None
    picture = _shaded(surface, terrain)
    if land:  # or a forest would be as grey as the sea
        picture.paste((255, 255, 255), mask=land)
    for number, (x, y) in reversed(list(enumerate(terrain.cities))):
        marker = _marker(starport=surface.starport and number == 0, large=number < surface.population - 5)
        picture.paste(marker, (x - marker.width // 2, y - marker.height // 2), marker)
    return _jpeg(picture, monochrome)


def _shaded(surface: SurfaceFacts, terrain: Terrain) -> Image.Image:
    strength, level_ground = _RELIEF.get(surface.look, (0.13, 0))
    light = terrain.light
    light *= terrain.heights.clip(max(level_ground, 0.15 * (surface.seas == "ice")), 1.1)  # high ground is rougher
    light *= 128 * strength
    light += 128
    light.clip(40, 190, out=light)
    if surface.locked:
        light *= _night()[0]
    # All four bytes of a pixel are scaled at once by its light, which is in 128ths.
    factors = light.astype(np.uint32)
    factors *= 0x01010101
    shaded = np.multiply(ground_colours(surface, terrain).view(np.uint8), factors.view(np.uint8), dtype=np.uint16)
    shaded >>= 7
    if surface.locked:
        shaded += _night()[1]
    pixels = np.minimum(shaded, _BRIGHTEST, out=shaded).astype(np.uint8)
    return Image.frombuffer("RGBX", (WIDTH, HEIGHT), pixels.data, "raw", "RGBX", 0, 1)  # type: ignore[arg-type]


@cache
def _night() -> tuple[Field, NDArray[np.uint8]]:
    """Returns the share of daylight left at each pixel of a locked world, which is enough to read by, and its tint."""
    darkness = noise.enlarged(np.clip(80 - 480 * COARSE_POINTS[0], 0, 175)) / 255
    return 1 - darkness, (darkness[..., None] * (*_NIGHT, 0)).astype(np.uint8).reshape(HEIGHT, -1)


@cache
def _marker(*, starport: bool, large: bool) -> Image.Image:
    """Draws a light for a city, with a ring around it for the starport. Drawn large and reduced, for smooth edges."""
    marker = Image.new("RGBA", (76, 76))
    draw, middle, dark = ImageDraw.Draw(marker), (38, 38), (16, 16, 24, 215)
    if starport:
        draw.circle(middle, 33, outline=dark, width=15)
        draw.circle(middle, 29, outline="white", width=7)
    radius = 10 if large else 7
    draw.circle(middle, radius + 5, dark)
    draw.circle(middle, radius, (255, 232, 150))
    return marker.reduce(4)


def _jpeg(picture: Image.Image, monochrome: bool, *, on_black: bool = False) -> bytes:
    if monochrome:
        # Lightened to spare the ink; space itself is printed as a negative, as astronomers' plates are.
        levels = [255 - level if on_black else round(255 * (level / 255) ** 0.6) for level in range(256)]
        picture = picture.convert("L").point(levels)
    file = BytesIO()
    picture.save(file, "JPEG", quality=_QUALITY)
    return file.getvalue()
