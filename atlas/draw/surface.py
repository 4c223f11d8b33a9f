"""The picture of a mainworld: its whole surface in shaded relief, or one side of it as a globe."""

from functools import cache
from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw

from atlas.draw import noise
from atlas.draw.ground import ground_colours
from atlas.draw.noise import COARSE_POINTS, HEIGHT, WIDTH, Field
from atlas.draw.planet import Surface
from atlas.draw.scenes import scene
from atlas.draw.terrain import Terrain, make_terrain

_QUALITY = 60
_RELIEF = {"airless": 0.17, "living": 0.085}
_NIGHT = (4, 9, 34)
_BRIGHTEST = np.full(4 * WIDTH, 255, np.uint16)  # NumPy compares with a row faster than with one number
_GLOBE_PX = 384
_HAZES = {"living": (110, 170, 255), "desert": (235, 190, 150), "exotic": (220, 205, 120), "molten": (255, 130, 60)}


def surface_picture(surface: Surface, *, monochrome: bool = False) -> bytes:
    """A JPEG of 360 degrees by 180, with the point under the star of a locked world in the middle."""
    if surface.kind in ("belt", "habitat"):
        return _jpeg(scene(surface), monochrome, on_black=True)
    terrain = make_terrain(surface)
    picture = _shaded(surface, terrain)
    for number, (x, y) in reversed(list(enumerate(terrain.cities))):
        marker = _marker(starport=surface.starport and number == 0, large=number < surface.population - 5)
        picture.paste(marker, (x - marker.width // 2, y - marker.height // 2), marker)
    return _jpeg(picture, monochrome)


def globe_picture(surface: Surface, *, monochrome: bool = False) -> bytes:
    """A square JPEG of the world from space, on black."""
    if surface.kind in ("belt", "habitat"):
        middle = scene(surface).crop((WIDTH // 4, 0, WIDTH - WIDTH // 4, HEIGHT))
        return _jpeg(middle.resize((_GLOBE_PX, _GLOBE_PX)), monochrome)
    terrain = make_terrain(surface)
    facing = WIDTH * 0.65 if surface.locked else terrain.cities[0][0] if terrain.cities else 0
    flat = np.asarray(_shaded(surface, terrain).resize((2 * WIDTH, 2 * HEIGHT)))
    rows, columns, light, haze = _globe()
    pixels = flat[rows, (columns + int(2 * facing)) % (2 * WIDTH)] * light
    pixels += haze * np.array(_HAZES.get(surface.look, (0, 0, 0)), np.float32)
    return _jpeg(Image.fromarray(pixels.clip(0, 255).astype(np.uint8)), monochrome)


def _shaded(surface: Surface, terrain: Terrain) -> Image.Image:
    ruggedness = terrain.heights * 0.8 + (1 if surface.look == "airless" else 0.35)
    light = terrain.light * ruggedness.clip(0, 1.5 - 0.5 * (surface.look == "airless"), out=ruggedness)
    light *= terrain.heights > (-9 if surface.seas == "ice" else 0)
    light *= 128 * _RELIEF.get(surface.look, 0.1)
    light += 128
    # All four bytes of a pixel are scaled at once by its light, which is in 128ths.
    factors = light.clip(40, 190, out=light).astype(np.uint32)
    factors *= 0x01010101
    shaded = np.multiply(ground_colours(surface, terrain).view(np.uint8), factors.view(np.uint8), dtype=np.uint16)
    shaded >>= 7
    pixels = np.minimum(shaded, _BRIGHTEST, out=shaded).astype(np.uint8)
    picture = Image.frombytes("RGB", (WIDTH, HEIGHT), pixels.data, "raw", "RGBX")
    if surface.locked:
        picture.paste(_NIGHT, mask=_darkness())
    return picture


@cache
def _darkness() -> Image.Image:
    """The night side of a locked world, left light enough to read."""
    return Image.fromarray(noise.enlarged(np.clip(80 - 480 * COARSE_POINTS[0], 0, 175)).astype(np.uint8))


@cache
def _marker(*, starport: bool, large: bool) -> Image.Image:
    """A light for a city, with a ring around it for the starport. Drawn large and reduced, for smooth edges."""
    marker = Image.new("RGBA", (76, 76))
    draw, middle, dark = ImageDraw.Draw(marker), (38, 38), (16, 16, 24, 215)
    if starport:
        draw.circle(middle, 33, outline=dark, width=15)
        draw.circle(middle, 29, outline="white", width=7)
    radius = 10 if large else 7
    draw.circle(middle, radius + 5, dark)
    draw.circle(middle, radius, (255, 232, 150))
    return marker.reduce(4)


@cache
def _globe() -> tuple[np.ndarray, np.ndarray, Field, Field]:
    """For each pixel of a globe: its row and column on a map of twice the size, its light, and the air's glow."""
    across = np.linspace(-1.07, 1.07, _GLOBE_PX, dtype=np.float32)
    right, up = np.meshgrid(across, -across)
    out = np.hypot(right, up)
    near = np.sqrt(np.maximum(1 - out**2, 0))
    tilt = 0.3
    north, forward = up * np.cos(tilt) + near * np.sin(tilt), near * np.cos(tilt) - up * np.sin(tilt)
    rows = (np.arccos(north.clip(-1, 1)) / np.pi * (2 * HEIGHT - 1)).astype(np.intp)
    columns = (np.arctan2(right, forward) / np.pi * WIDTH).astype(np.intp)
    sun = np.clip(0.16 + 1.05 * (0.72 * near - 0.6 * right + 0.3 * up), 0.05, 1.08)
    disc = np.clip((1 - out) * _GLOBE_PX / 2, 0, 1)
    haze = np.where(out < 1, 0.55 * (1 - near) ** 3, 0.55 * np.exp(-60 * np.abs(out - 1))) * sun.clip(0.15, 1)
    return rows, columns, (sun * disc)[..., None].astype(np.float32), haze[..., None].astype(np.float32)


def _jpeg(picture: Image.Image, monochrome: bool, *, on_black: bool = False) -> bytes:
    if monochrome:
        # Lightened to spare the ink; space itself is printed as a negative, as astronomers' plates are.
        levels = [255 - level if on_black else round(255 * (level / 255) ** 0.6) for level in range(256)]
        picture = picture.convert("L").point(levels)
    file = BytesIO()
    picture.save(file, "JPEG", quality=_QUALITY)
    return file.getvalue()
