"""Draws the mainworlds that have no globe: a belt's rocks, and a habitat's wheel."""

from functools import cache
from math import cos, sin, tau

import numpy as np
from PIL import Image, ImageDraw

from atlas.dice import Dice
from atlas.draw.surface import noise
from atlas.draw.surface.facts import SurfaceFacts
from atlas.draw.surface.noise import HEIGHT, WIDTH

_ROCK_PX, _ROCK_KINDS = 128, 7
_ROCK_TINTS = ((200, 188, 172), (186, 182, 180), (204, 176, 150))
_LAMP = (255, 226, 150)


def belt_or_habitat_picture(surface: SurfaceFacts) -> Image.Image:
    dice = Dice(str(surface.variety), "", "scene")
    slope = dice.pick((-0.2, -0.12, 0.12, 0.2))
    picture = _sky(slope).copy()
    draw = ImageDraw.Draw(picture)
    for _ in range(70):
        draw.point((dice.roll(1, WIDTH), dice.roll(1, HEIGHT)), (int(dice.between(70, 220)),) * 3)
    sizes = [3 + int(46 / rank**0.72) for rank in range(90 if surface.kind == "belt" else 30, 0, -1)]
    for size in sizes:
        x = dice.between(0, WIDTH)
        y = HEIGHT / 2 + slope * (x - WIDTH / 2) + (dice.share() + dice.share() - 1) * (46 + 2.2 * size)
        _paste(picture, _rock(dice.roll(1, _ROCK_KINDS), size), x, y)
    x, y = WIDTH / 2 + dice.between(-40, 40), HEIGHT / 2 + dice.between(-12, 12)
    if surface.kind == "habitat":
        _paste(picture, _wheel(dice.pick((3, 4, 6)), dice.pick((-24, -12, 14, 26))), x, y)
        return picture
    _paste(picture, _rock(dice.roll(1, _ROCK_KINDS), _ROCK_PX), x, y)
    for _ in range(2 * surface.population):  # the settlements' lamps, on the side away from the star
        draw.circle((x + dice.between(8, 30), y + dice.between(0, 24)), dice.pick((0.5, 0.5, 1)), _LAMP)
    return picture


def _paste(picture: Image.Image, sprite: Image.Image, x: float, y: float) -> None:
    picture.paste(sprite, (int(x - sprite.width / 2), int(y - sprite.height / 2)), sprite)


@cache
def _sky(slope: float) -> Image.Image:
    """Draws space, with the belt's dust across it, lit by a star beyond the upper left."""
    y, x = np.ogrid[:HEIGHT, :WIDTH]
    dust = np.exp(-(((y - HEIGHT / 2 - slope * (x - WIDTH / 2)) / 46) ** 2)) * (
        1 + 0.16 * noise.grain()[0, :HEIGHT, :WIDTH]
    )
    glare = np.exp(-np.hypot(x + 10, y + 10) / 90)
    sky = (6, 9, 17) + dust[..., None] * (34, 30, 29) + glare[..., None] * (210, 170, 120)
    return Image.fromarray(sky.clip(0, 255).astype(np.uint8))


@cache
def _rock(kind: int, size_px: int) -> Image.Image:
    """Draws a lumpy, cratered ball."""
    if size_px != _ROCK_PX:
        return _rock(kind, _ROCK_PX).resize((size_px, size_px), Image.Resampling.BOX)
    dice = Dice(str(kind), "", "rock")
    y, x = np.mgrid[-1 : 1 : _ROCK_PX * 1j, -1 : 1 : _ROCK_PX * 1j]
    bearing = np.arctan2(y, x)
    edge = 0.76 + sum(0.3 / lumps**1.5 * np.sin(lumps * bearing + dice.between(0, tau)) for lumps in range(2, 9))
    out = np.hypot(x, y) / edge
    facing = 0.5 * np.sqrt(np.maximum(1 - out**2, 0)) - (0.62 * x + 0.5 * y) / edge
    pits = noise.craters()[1, 50 * kind : 50 * kind + _ROCK_PX, 90 * kind : 90 * kind + _ROCK_PX]
    light = np.clip(0.16 + 0.8 * facing + 0.15 * pits * (facing > -0.25), 0.09, 1.15)
    pixels = np.dstack([light[..., None] * dice.pick(_ROCK_TINTS), (1 - out) * 45 * 255])
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


@cache
def _wheel(spokes: int, tilt_degrees: int) -> Image.Image:
    """Draws a spinning ring seen from above its plane. Drawn large and reduced, for smooth edges."""
    wheel = Image.new("RGBA", (600, 600))
    draw = ImageDraw.Draw(wheel)

    def rim(turn: float, lift: float = 0, radius: float = 260) -> tuple[float, float]:
        return 300 + radius * sin(turn * tau), 300 - 0.42 * radius * cos(turn * tau) - lift

    def steel(brightness: float) -> tuple[int, ...]:
        return tuple(int(brightness * channel) for channel in (222, 228, 236))

    def hull(segments: range) -> None:
        for segment in segments:
            start, end = segment / 72, (segment + 1) / 72
            wall = (0.45 - 0.27 * sin(start * tau) * (1 if 18 <= segment < 54 else -1)) * (1 - 0.14 * (segment % 2))
            radius = 260 if 18 <= segment < 54 else 232  # the outer wall of the near half, the inner of the far
            draw.polygon(
                [rim(start, 17, radius), rim(end, 17, radius), rim(end, -17, radius), rim(start, -17, radius)],
                steel(wall),
            )
            draw.polygon(
                [rim(start, 17), rim(end, 17), rim(end, 17, 232), rim(start, 17, 232)],
                steel(0.9 - 0.06 * (segment % 2)),
            )
            if segment % 6:
                draw.line([rim(start + 0.003, 0, radius), rim(end - 0.003, 0, radius)], _LAMP, 5)

    hull(range(-18, 18))
    draw.line([(300, 300), (300, 470)], steel(0.45), 9)
    for spoke in range(spokes):
        draw.line([(300, 300), rim(spoke / spokes + 0.07, 0, 236)], steel(0.62), 8)
    draw.line([(300, 300), (300, 130)], steel(0.7), 7)
    for panel in (-1, 1):
        draw.polygon(
            [(300 + panel * 12, 140), (300 + panel * 96, 140), (300 + panel * 96, 168), (300 + panel * 12, 168)],
            (52, 84, 150),
            steel(0.6),
            2,
        )
    draw.rounded_rectangle((272, 250, 328, 335), 18, steel(0.5))
    draw.rounded_rectangle((272, 250, 308, 335), 18, steel(0.85))
    hull(range(18, 54))
    return wheel.rotate(tilt_degrees, Image.Resampling.BILINEAR).reduce(2)
