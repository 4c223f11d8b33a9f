"""Finds where on a world's terrain each of its places stands."""

from collections.abc import Sequence
from math import cos, degrees
from typing import NamedTuple

import numpy as np

from atlas.dice import Dice
from atlas.draw.surface import noise
from atlas.draw.surface.facts import Position, SiteWanted, SurfaceFacts
from atlas.draw.surface.noise import Field
from atlas.draw.surface.terrain import DESERT, FOREST, MOUNTAINS, SNOW_K, sample_terrain
from atlas.rules.planets.climate import mildest_side

# Clear of the poles and the sides, where a label would not fit.
_INNER = np.s_[8:-8:2, 6:-6:2]
_LATITUDES, _LONGITUDES = (
    grid[_INNER].ravel()
    for grid in np.broadcast_arrays(noise.LATITUDES[noise.SAMPLE_ROWS], noise.LONGITUDES[:: noise.SAMPLE_STEP])
)
_DIRECTIONS = noise.directions(_LATITUDES, _LONGITUDES)
_GAP = 0.42  # radians between places, where there is room
_WRONG_ELEMENT = np.float32(30)  # the dislike of water where land is wanted, and the reverse; more than any crowding


class _Sites(NamedTuple):
    height: Field
    kelvin: Field
    moisture: Field
    discomfort: Field


def find_sites(surface: SurfaceFacts, wanted: Sequence[SiteWanted]) -> list[Position]:
    """Returns a position for each place.

    Each keeps away from those before it, so a place late in the list moves no other. The first is the capital.
    """
    terrain = sample_terrain(surface)
    height, kelvin, moisture = (field[_INNER].ravel() for field in (terrain.heights, terrain.kelvin, terrain.moisture))
    sites = _Sites(height, kelvin, moisture, _discomfort(surface, kelvin))
    dice = Dice(str(surface.variety), "", "sites")
    crowding = 0.5 * np.sin(np.arange(len(_LATITUDES), dtype=np.float32) * dice.between(50, 60))  # and a little chance
    dislikes = {ground: _dislike(surface, sites, ground) for ground in {each.ground for each in wanted}}
    positions: list[Position] = []
    for ground, latitude, longitude in wanted:
        if ground == "town" and positions and latitude is None and longitude is None:
            positions.append(positions[0])
            continue
        dislike = dislikes[ground] + crowding
        for typed, angles in ((latitude, _LATITUDES), (longitude, _LONGITUDES)):
            if typed is not None:
                dislike += 100 * np.abs(np.degrees(angles) - typed)
        best = dislike.argmin()
        crowding += (60 * _DIRECTIONS[:, best] @ _DIRECTIONS - 60 * cos(_GAP)).clip(0, 5)
        north, east = (round(degrees(angles[best]), 1) for angles in (_LATITUDES, _LONGITUDES))
        positions.append((north if latitude is None else latitude, east if longitude is None else longitude))
    return positions


def _discomfort(surface: SurfaceFacts, kelvin: Field) -> Field:
    away = np.abs(kelvin - 290) / 20
    discomfort: Field = (away - away.min()).clip(0.5, 4)
    if surface.locked and mildest_side(surface.temperature_k, surface.atmosphere)[0] == "twilight":
        discomfort = discomfort / 2 + 4 * np.abs(_DIRECTIONS[0] - 0.1)
    return discomfort


def _dislike(surface: SurfaceFacts, sites: _Sites, ground: str) -> Field:
    """Returns how ill each site suits a place. People choose mild lowlands, and with no land they float."""
    height, kelvin, moisture, discomfort = sites
    if ground == "sea" and surface.water_share:
        at_sea: Field = _WRONG_ELEMENT * (height > -0.15) + discomfort / 2
        return at_sea
    lowland = np.abs(height - (1.4 if surface.look == "molten" else 0.45))  # lava lies low
    match ground:
        case "coast":
            dislike = 12 * np.abs(height - 0.1) + discomfort
        case "mountains":
            dislike = 5 * np.maximum(MOUNTAINS + 0.1 - height, 0) + discomfort / 4
        case "desert":
            dislike = 6 * np.maximum(moisture - DESERT + 0.2, 0) + lowland + discomfort / 4
        case "forest":
            dislike = 6 * np.maximum(FOREST + 0.2 - moisture, 0) + lowland + 2 * discomfort
        case "ice":
            frozen: Field = np.maximum(kelvin - SNOW_K + 5, 0) / 3 + 5 * (height > 0) * (surface.seas == "ice")
            return frozen
        case "day" | "night":
            dislike = 6 * (1 + _DIRECTIONS[0] * (1 if ground == "night" else -1)) + lowland / 4
        case _:
            dislike = lowland + discomfort + np.float32(0.5) * (moisture < DESERT)
    on_land: Field = dislike + _WRONG_ELEMENT * (height < 0.06)
    return on_land
