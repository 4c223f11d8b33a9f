"""Colours a world's surface by its height, temperature and moisture."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from atlas.draw.surface.facts import Look, SurfaceFacts
from atlas.draw.surface.noise import Field
from atlas.draw.surface.terrain import DESERT, FOREST, MOUNTAINS, SEA_ICE_K, SNOW_K, TUNDRA_K, Terrain

# The table's axes: the lowest value, the step and the number of steps. Sea level lies between two steps.
_HEIGHTS, _KELVIN, _MOISTURE = (-1.6, 0.1, 48), (SEA_ICE_K - 16, 2, 20), (-1.4, 0.2, 14)

# Bare land from low to high. A world takes one of its look's schemes.
_LANDS: dict[Look, tuple[str, ...]] = {
    "living": ("dcc08a c9a56e 9a7d5c", "dbb783 c4925f 8f6f55", "d6c294 b9a276 8d7c66"),
    "desert": ("8a5c42 bd8658 e0b98f", "a17b4c d2ad72 ecd7a8", "7b5a48 b58a66 dcc0a0", "7d513d ab7450 d1a47e"),
    "airless": ("55555a 8d8b89 c4c1ba", "574f49 8f8478 c7bcab", "4d535c 848b94 bfc5cb", "5c4a42 957d6c c9b5a0"),
    "exotic": ("7a5c2c b8964a e0cf8e", "5c4658 96748a cdb3b8", "6b4a2e a8763e d9b06e", "5a5550 9a8f80 d2c8b4"),
    "molten": ("ffb03a 33201d 66574f",),
}
# Seas from deep to shallow.
_SEAS = {
    "water": "10305c 184c85 3f93b4",
    "ice": "a9c6dc c3dbea dfeef6",
    "cold": "14131f 262438 55486a",
    "hot": "16332c 2a5c46 7fa85a",
}
_GRASS, _FOREST, _TUNDRA, _ROCK, _SNOW = "8ba457", "35683a", "8c8d74", "86786a", "f3f5f7"


def ground_colours(surface: SurfaceFacts, terrain: Terrain) -> NDArray[np.uint32]:
    """Returns each pixel's red, green and blue, and a spare byte. The terrain's values are overwritten."""
    seas: str = surface.seas
    if seas == "exotic":
        seas = "cold" if surface.temperature_k < 250 else "hot"
    scheme = surface.variety % len(_LANDS[surface.look])
    table = _table(surface.look, scheme, seas, snowy=has_snow(surface))
    index = _steps(terrain.heights, _HEIGHTS)
    index *= _KELVIN[2]
    if has_snow(surface) or seas == "water" or surface.look == "living":  # nothing else changes with the cold
        index += _steps(terrain.kelvin, _KELVIN)
    index *= _MOISTURE[2]
    index += _steps(terrain.moisture, _MOISTURE)
    return table.take(index, mode="wrap")  # which is quicker than checking


def has_snow(surface: SurfaceFacts) -> bool:
    """Returns whether snow can lie: it needs air to fall through, and seas to come from."""
    return surface.seas in ("water", "ice") and surface.look != "airless" and surface.water_share > 0.25


def _steps(field: Field, axis: tuple[float, float, int]) -> NDArray[np.int16]:
    """Returns the step that each value is on, using up the field."""
    lowest, step, count = axis
    field -= lowest
    field *= 1 / step
    steps = field.astype(np.int16)
    return steps.clip(0, count - 1, out=steps)


@lru_cache(maxsize=128)
def _table(look: Look, scheme: int, seas: str, *, snowy: bool) -> NDArray[np.uint32]:
    axes = (
        low + step * (np.arange(count, dtype=np.float32) + 0.5) for low, step, count in (_HEIGHTS, _KELVIN, _MOISTURE)
    )
    height, kelvin, moisture = (axis[..., None] for axis in np.ix_(*axes))
    land = _ramp(
        _LANDS[look][scheme],
        height + 0.18 * moisture * (look != "living"),
        (0.1, 0.7 if look == "molten" else 1.1, 2.6),
    )
    if look == "living":
        land = _blend(land, _rgb(_GRASS), moisture, DESERT - 0.3, DESERT + 0.4)
        land = _blend(land, _rgb(_FOREST), moisture, FOREST - 0.5, FOREST + 0.6)
        land = _blend(land, (land + 2 * _rgb(_TUNDRA)) / 3, kelvin, TUNDRA_K + 5, TUNDRA_K - 5)
        land = _blend(land, _rgb(_ROCK), height, MOUNTAINS - 0.5, MOUNTAINS + 0.5)
    if snowy:
        snow = _blend(_rgb(_SNOW), land, height + moisture / 4, 0.6, 5)  # rock shows through on high ground
        land = _blend(land, snow, kelvin, SNOW_K + 3, SNOW_K - 3)
    sea = _ramp(_SEAS.get(seas, _SEAS["water"]), height, (-1.5, -0.35, 0))
    if seas == "water":
        sea = _blend(sea, _ramp(_SEAS["ice"], height, (-1.5, -0.35, 0)), kelvin, SEA_ICE_K + 2, SEA_ICE_K - 2)
    table = np.zeros((_HEIGHTS[2], _KELVIN[2], _MOISTURE[2], 4), np.uint8)
    table[..., :3] = np.where(height < 0, sea, land)
    return table.view(np.uint32).ravel()


def _rgb(colour: str) -> Field:
    return np.frombuffer(bytes.fromhex(colour), np.uint8).astype(np.float32)


def _ramp(colours: str, values: Field, stops: tuple[float, float, float]) -> Field:
    low, middle, high = map(_rgb, colours.split())
    return _blend(_blend(low, middle, values, *stops[:2]), high, values, *stops[1:])


def _blend(colour: Field, other: Field, values: Field, start: float, end: float) -> Field:
    """Returns the first colour up to `start`, turning into the other by `end`."""
    mixed: Field = colour + (other - colour) * np.clip((values - start) / (end - start), 0, 1)
    return mixed
