"""Makes noise on a globe, as arrays of latitude by longitude that join up at the sides.

A world's large shapes are waves of its own. Its fine grain is cut from a few tiles that all worlds share, since making
those is slow.
"""

from collections.abc import Callable
from functools import cache
from math import tau

import numpy as np
from numpy.typing import NDArray

from atlas.dice import Dice

Field = NDArray[np.floating]

WIDTH, HEIGHT = 512, 256
_COARSE = 8  # pixels between the points at which waves are summed
_TILE = 512
_RELIEF = 0.15  # the height of mountains and craters, beside that of continents

LATITUDES: Field = (np.pi * (0.5 - (np.arange(HEIGHT, dtype=np.float32) + 0.5) / HEIGHT))[:, None]
LONGITUDES: Field = (np.arange(WIDTH, dtype=np.float32) + 0.5) * tau / WIDTH - np.pi
# A tile lies on the globe as a Mercator map does, so that its grain is stretched in no direction.
_TILE_ROWS = np.rint(-np.arcsinh(np.tan(LATITUDES[:, 0])) * _TILE / tau).astype(np.intp)
_POLAR_ROWS = 20
_POLAR_FADE = np.linspace(0, 1, _POLAR_ROWS, dtype=np.float32)[:, None]
_FADE = np.vstack([_POLAR_FADE, np.ones((HEIGHT - 2 * _POLAR_ROWS, 1), np.float32), _POLAR_FADE[::-1]])


# The pixels that set the sea level. The rows are spaced so that each stands for the same area of the globe.
SAMPLE_ROWS = (np.arccos(np.linspace(1, -1, 257)[1::2]) / np.pi * HEIGHT).astype(np.intp)
SAMPLE_STEP = 4  # columns


def directions(latitudes: Field, longitudes: Field) -> Field:
    """Returns unit vectors, with x toward longitude 0 and z north."""
    ring = np.cos(latitudes)
    x = ring * np.cos(longitudes)
    return np.array([x, ring * np.sin(longitudes), np.sin(latitudes) + 0 * x])


COARSE_POINTS = directions(
    np.linspace(np.pi / 2, -np.pi / 2, HEIGHT // _COARSE + 1, dtype=np.float32)[:, None],
    np.linspace(-np.pi, np.pi, WIDTH // _COARSE, endpoint=False, dtype=np.float32),
)


def waves(dice: Dice, count: int, longest: float, shortest: float) -> Field:
    """Returns plane waves through the globe, summed at the coarse points. Lengths are in radii; the spread is 1."""
    shares = np.array([dice.share() for _ in range(3 * count)], np.float32).reshape(3, count)
    lengths = _wavelengths(count, longest, shortest)
    headings = directions(np.arcsin(2 * shares[0] - 1), shares[1] * tau) * (tau / lengths)
    phases = headings.T @ COARSE_POINTS.reshape(3, -1)
    phases += (shares[2] * tau)[:, None]
    total: Field = lengths**0.6 @ np.sin(phases, out=phases)
    total -= total.sum() / total.size
    total /= (total @ total / total.size) ** 0.5
    return total.reshape(COARSE_POINTS.shape[1:])


@cache
def _wavelengths(count: int, longest: float, shortest: float) -> Field:
    return np.geomspace(longest, shortest, count, dtype=np.float32)


def _blend_weights(pixels: NDArray[np.intp], points: int) -> Field:
    """Returns how much of each coarse point goes into each of these pixels, along one side."""
    before, past = np.divmod(pixels, _COARSE)
    share, each = past.astype(np.float32)[:, None] / _COARSE, np.eye(points, dtype=np.float32)
    weights: Field = each[before] * (1 - share) + each[(before + 1) % points] * share
    return weights


_ACROSS = _blend_weights(np.arange(WIDTH), WIDTH // _COARSE).T.copy()
_DOWN_ONE_STEP = _blend_weights(np.arange(_COARSE), 2)
_SAMPLE_ACROSS = _ACROSS[:, ::SAMPLE_STEP].copy()
_SAMPLE_DOWN = _blend_weights(SAMPLE_ROWS, HEIGHT // _COARSE + 1)
_ROW_PAIRS = np.arange(HEIGHT // _COARSE)[:, None] + (0, 1)


def enlarged(coarse: Field, *, sample: bool = False) -> Field:
    """Returns a value for every pixel, or for those of the sample, on straight lines between the coarse points."""
    coarse = coarse.astype(np.float32, copy=False)
    across = coarse @ (_SAMPLE_ACROSS if sample else _ACROSS)
    fine: Field = _SAMPLE_DOWN @ across if sample else _DOWN_ONE_STEP @ across[_ROW_PAIRS]
    return fine.reshape(-1, fine.shape[-1])


def cut(tile: Callable[[], Field], dice: Dice, *, sample: bool = False) -> Field:
    """Returns a random stretch of a tile, laid on the globe.

    Tiles stacked together are cut alike, though a sample is of the first alone.
    """
    down, across = dice.roll(1, _TILE), dice.roll(1, _TILE)
    if sample:
        first, offset = divmod(across, SAMPLE_STEP)
        rows, columns = (_TILE_ROWS[SAMPLE_ROWS] + down) % _TILE, slice(first, first + WIDTH // SAMPLE_STEP)
        sampled: Field = _thinned(tile, offset)[:, rows, columns] * _FADE[SAMPLE_ROWS]
        return sampled
    piece: Field = tile()[:, (_TILE_ROWS + down) % _TILE, across : across + WIDTH]
    piece[:, :_POLAR_ROWS] *= _POLAR_FADE  # it is too fine to draw at a pole
    piece[:, -_POLAR_ROWS:] *= _POLAR_FADE[::-1]
    return piece


@cache
def _thinned(tile: Callable[[], Field], offset: int) -> Field:
    return tile()[:1, :, offset::SAMPLE_STEP].copy()


def _doubled(*tiles: Field) -> Field:
    """Returns a stack of tiles, each side by side with itself so that any stretch of it is one slice."""
    return np.tile(np.array(tiles, np.float32), 2)


def _fractal(seed: int, longest_px: float, roughness: float) -> Field:
    """Returns noise that repeats at the tile's edges, with a spread of 1."""
    # NumPy promises that RandomState's stream will not change.
    phases = np.random.RandomState(seed).random_sample((_TILE, _TILE // 2 + 1)).astype(np.float32) * tau
    frequency = np.hypot(np.fft.fftfreq(_TILE)[:, None], np.fft.rfftfreq(_TILE)).astype(np.float32) * longest_px
    strength = frequency**2 / (1 + frequency**2) ** (1 + roughness / 2)
    noise: Field = np.fft.irfft2(strength * (np.cos(phases) + 1j * np.sin(phases)))
    noise /= noise.std()
    return noise


def _lit(heights: Field) -> Field:
    """Returns how much each slope faces a light in the north-west."""
    slopes: Field = np.roll(heights, (-1, -1), (0, 1)) - np.roll(heights, (1, 1), (0, 1))
    slopes /= slopes.std()
    return slopes


@cache
def grain() -> Field:
    return _doubled(_fractal(1, 70, 2.0))


@cache
def ranges() -> Field:
    """Returns the heights of mountain ranges with hills between them, and the light on them."""
    crests = np.maximum(1 - np.abs(_fractal(2, 130, 2.3)), 0) ** 2
    peaks = crests * (1 + 0.3 * (hills := _fractal(3, 22, 2.5))) + 0.06 * hills
    return _doubled((peaks - peaks.mean()) * _RELIEF / peaks.std(), _lit(peaks))


@cache
def craters() -> Field:
    """Returns the heights of a cratered plain, and the light on them. Small craters far outnumber large ones."""
    dice = Dice("", "", "craters")
    heights = 0.4 * _fractal(4, 60, 2.7)
    for number in range(1, 620):
        radius = 1.4 + 46 / number**0.56
        span = np.arange(-int(2 * radius), int(2 * radius) + 1)
        out = np.hypot(span[:, None], span) / radius
        profile = np.where(out < 1, np.maximum(out**3, 0.2) - 0.72, 0.28 * np.maximum(2 - out, 0) ** 3)
        place = np.ix_((span + dice.roll(1, _TILE)) % _TILE, (span + dice.roll(1, _TILE)) % _TILE)
        heights[place] += profile * radius**0.55 * dice.between(0.4, 1)
    return _doubled(heights * _RELIEF / heights.std(), _lit(heights))
