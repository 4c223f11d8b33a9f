"""Makes the land, sea and climate of a mainworld. The picture and the hex map are two views of this one terrain."""

from typing import NamedTuple

import numpy as np

from atlas.dice import Dice
from atlas.draw.surface import noise
from atlas.draw.surface.facts import SurfaceFacts
from atlas.draw.surface.noise import COARSE_POINTS, SAMPLE_ROWS, SAMPLE_STEP, WIDTH, Field
from atlas.rules.planets.climate import LOCKED_SWING_K, contrast

SEA_ICE_K, SNOW_K, TUNDRA_K = 265, 261, 274
_PARCHING_K = 305
MOUNTAINS = 1.7  # the height at which they start
DESERT, FOREST = -0.55, 0.35  # the moisture below and above which they lie


class _Layout(NamedTuple):
    longest: float = 3.0  # of the waves that make continents, in radii
    shortest: float = 0.6
    grain: float = 0.3  # breaks coasts into islands
    lopsided: bool = False  # most of the land is on one side


_GEOGRAPHIES = {
    "landlocked seas": _Layout(2.0, 0.5, 0.4),
    "supercontinent": _Layout(3.0, 0.8, 0.22, lopsided=True),
    "large continents": _Layout(3.6, 0.7),
    "small continents": _Layout(2.4, 0.7, 0.26),
    "continent and archipelagos": _Layout(2.4, 0.5, 0.5, lopsided=True),
    "many small continents": _Layout(1.5, 0.5, 0.45),
    "islands": _Layout(1.0, 0.4, 1.0),
    "world ocean": _Layout(2.4, 0.5, 0.8),
}
_RAIN_BELTS = 0.55 * np.cos(6.5 * np.arcsin(COARSE_POINTS[2]))  # wet at the equator, dry in the horse latitudes
_SITE_ROWS, _SITE_COLUMNS = np.meshgrid(SAMPLE_ROWS[6:-6:4], np.arange(14, WIDTH - 14, 7), indexing="ij")
_SITES = noise.directions(noise.LATITUDES[_SITE_ROWS, 0], _SITE_COLUMNS * 2 * np.pi / WIDTH).reshape(3, -1)
_TURNED = np.roll(np.arange(COARSE_POINTS.shape[2]), 23)
_CITIES = (0, 1, 1, 1, 2, 3, 4, 6, 8, 11, 14)  # by the population digit
_CITY_GAP = 0.3  # radians

Pixel = tuple[int, int]


class Terrain(NamedTuple):
    heights: Field  # below 0 is sea
    light: Field  # on the slopes, about -2 to 2
    kelvin: Field
    moisture: Field
    cities: list[Pixel]  # the largest first; the starport is at that one


def make_terrain(surface: SurfaceFacts) -> Terrain:
    """Returns the terrain of every pixel. It has unnamed cities only where the world has no lore to name them."""
    dice = Dice(str(surface.variety), "", "terrain")
    ground = _ground(surface, dice, sample=False)
    return ground if surface.named_places else ground._replace(cities=_cities(surface, ground, dice))


def sample_terrain(surface: SurfaceFacts) -> Terrain:
    """Returns the same terrain at the pixels of the sample alone, which is several times quicker. It has no light."""
    return _ground(surface, Dice(str(surface.variety), "", "terrain"), sample=True)


def _ground(surface: SurfaceFacts, dice: Dice, *, sample: bool) -> Terrain:
    layout = _GEOGRAPHIES.get(surface.geography, _Layout())
    waves, climate = noise.waves(dice, 16, layout.longest, layout.shortest), _climate(surface)
    land = _land_masses(surface, layout, waves, climate, dice)
    relief = noise.cut(noise.craters if surface.look == "airless" else noise.ranges, dice, sample=sample)
    [grain] = noise.cut(noise.grain, dice, sample=sample)

    # Whole pictures are changed in place, since a new one takes longer to find room for than to work out.
    heights = noise.enlarged(land, sample=sample)
    grain *= layout.grain
    heights += grain
    heights += relief[0]
    level = _sea_level(heights if sample else heights[SAMPLE_ROWS, ::SAMPLE_STEP], heights, surface.water_share)
    squeeze = MOUNTAINS / max(MOUNTAINS, float(land.max()) - level - 0.2)  # or a dry world would be all mountains
    heights -= level
    heights *= squeeze

    # Turned about, the same noise serves again for the weather.
    weather, patches, inland = waves[::-1, _TURNED], grain[::-1], (land - level) * squeeze
    rain = 2.2 * surface.water_share - 0.95 + _RAIN_BELTS + 0.5 * weather - 0.3 * inland
    moisture = noise.enlarged(rain - np.maximum(climate - _PARCHING_K, 0) / 25, sample=sample)
    grain *= 0.3 / layout.grain
    moisture += patches
    kelvin = noise.enlarged(climate + 2 * weather - 3.5 * np.maximum(inland, 0), sample=sample)
    grain *= 5
    kelvin -= patches
    return Terrain(heights, relief[-1], kelvin, moisture, [])


def _land_masses(surface: SurfaceFacts, layout: _Layout, waves: Field, climate: Field, dice: Dice) -> Field:
    """Returns the lie of the land at the coarse points, before there is a sea."""
    land = waves
    if surface.continents:
        land = _continents(surface.continents, waves, dice)
    elif layout.lopsided:
        land = _continents(1, waves, dice) + 0.55 * waves
    if surface.seas == "ice" and surface.water_share < 0.35:  # a little ice gathers where it is coldest
        land = land + 1.6 * (climate - climate.mean()) / climate.std()
    return land


def _continents(count: int, waves: Field, dice: Dice) -> Field:
    """Returns so many rises in the ground with deep water between them, pulled out of the round by some waves."""
    latitudes = np.array([(-1) ** number * dice.between(0.15, 0.5) for number in range(count)], np.float32)
    longitudes = (np.arange(count, dtype=np.float32) + 0.5) * 2 * np.pi / count - np.pi + dice.between(-1, 1) / count
    centres = noise.directions(latitudes * dice.pick((1, -1)), longitudes)
    warped = COARSE_POINTS + 0.15 * np.tanh([waves, waves[::-1], np.roll(waves, 20, 1)])
    nearness = np.einsum("dn,dyx->nyx", centres, warped / np.linalg.norm(warped, axis=0))
    ranked = np.sort(nearness, 0)
    # How far each centre leads the next nearest, which is nothing halfway between them. All rise to one height.
    leads = np.maximum(nearness - ranked[-2], 0) if count > 1 else nearness
    lead = (leads / leads.max((1, 2), keepdims=True)).sum(0)
    rises: Field = (lead - lead.mean()) / lead.std()
    return rises


def _climate(surface: SurfaceFacts) -> Field:
    """Returns Kelvin at the coarse points, with the world's own mean. Thick air evens it out."""
    sunward, _, north = COARSE_POINTS
    offsets = LOCKED_SWING_K * sunward if surface.locked else 46 * (1 / 3 - north**2)
    climate: Field = surface.temperature_k + contrast(surface.temperature_k, surface.atmosphere) * offsets
    return climate


def _sea_level(equal_areas: Field, heights: Field, share: float) -> float:
    if not 0 < share < 1:
        return float(heights.max() + 0.01 if share else heights.min() - 0.01)
    sample = equal_areas.ravel()
    rank = int(share * len(sample))
    return float(np.partition(sample, rank)[rank])


def _cities(surface: SurfaceFacts, ground: Terrain, dice: Dice) -> list[Pixel]:
    """Returns where the unnamed cities stand.

    People choose mild lowlands by the sea, and keep apart. With no land, they float.
    """
    wanted = max(_CITIES[min(surface.population, 10)], surface.starport)
    height, warmth, damp = (
        field[_SITE_ROWS, _SITE_COLUMNS].ravel() for field in (ground.heights, ground.kelvin, ground.moisture)
    )
    dislike = np.abs(height - (1.4 if surface.look == "molten" else 0.3)) + 9 * (height < 0.05)  # lava lies low
    dislike += np.clip(np.abs(warmth - 290) / 20, 0.5, 4) + 0.5 * (damp < DESERT)
    dislike += 0.5 * np.sin(np.arange(len(height)) * dice.between(50, 60))
    cities = []
    for _ in range(wanted):
        best = dislike.argmin()
        cities.append((int(_SITE_COLUMNS.flat[best]), int(_SITE_ROWS.flat[best])))
        dislike[np.einsum("d,dn->n", _SITES[:, best], _SITES) > np.cos(_CITY_GAP)] += 5
        dislike[best] = np.inf
    return cities
