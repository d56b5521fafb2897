"""Each block's textures, painted from its look and its properties."""

import colorsys
import zlib
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from blocks.block_types import Look, Property
from blocks.catalogue import DIRECTIONS, Block, Catalogue
from render.scene import building_patterns, plant_patterns  # noqa: F401 (they add to PATTERNS)
from render.scene.fittings import is_in_line
from render.scene.patterns import BLACK, PATTERNS, STEEL, TILE, Canvas, Colour
from world.space import FACES

Tile: TypeAlias = NDArray[np.uint8]

SIDES = ("side", "side", "top", "bottom", "side", "side")
"""In the order of `world.space.FACES`."""

_HUE_STEP = 0.21
_RUST = np.array([0.55, 0.40, 0.27])
_GOLD = np.array([1.0, 0.82, 0.25])
_DIMMED = 0.6
_WATER_COVER = 0.42
_FAINT_COVERS = (0.12, 0.3)
_OUTLINE_COVERS = (0.02, 0.16)
"""Of a face in the x-ray, and of its edges."""
_OUTLINE = np.array([0.45, 0.75, 1.0])
_STOPPED_LAMP = np.array([0.95, 0.15, 0.1])


def paint_tile(catalogue: Catalogue, block: Block, look: Look, side: str) -> Tile:
    """Paint one face as RGBA. Choices change the accent's hue, impure graphite is flecked, and what is off is dim."""
    random = np.random.default_rng(zlib.crc32(block.name.encode()))
    accent, variant = _accent(catalogue, block, look), _variant(catalogue, block)
    canvas = Canvas(_colour(look.colour), accent, side, variant, block.values, random)
    canvas.paint(np.s_[:, :], canvas.colour)
    PATTERNS[look.pattern](canvas)
    if block.values.get("grade") == "technical":
        canvas.paint(canvas.noise() > 0.86, _RUST)
    if block.values.get("grade") == "precision":
        canvas.paint(np.s_[::15, :], _GOLD)
    if block.values.get("running") is False:
        canvas.shade(np.s_[:, :], _DIMMED)
        if not (is_in_line(block) and side == "bottom"):
            canvas.paint(np.s_[1:3, 13:15], _STOPPED_LAMP)
    if _stands_open(block):
        canvas.pixels[:, 2:-2, 3] = 0
    if _is_pool(catalogue, block):
        canvas.pixels[..., 3] = _WATER_COVER
    return _tile(canvas.pixels)


def paint_swatch(catalogue: Catalogue, block: Block, look: Look) -> Tile:
    """Paint a quarter of a tile in each `Ink`."""
    colours = np.ones((2, 2, 4))
    colours[..., :3] = (_colour(look.colour), _accent(catalogue, block, look)), (STEEL, BLACK + 0.08)
    colours[0, :, :3] *= _DIMMED if block.values.get("running") is False else 1.0
    return _tile(colours.repeat(TILE // 2, axis=0).repeat(TILE // 2, axis=1))


def paint_faintly(look: Look) -> Tile:
    """Dark colours are lightened, since the x-ray is dark."""
    colour = _colour(look.colour)
    return _haze(colour / max(colour.max(), 0.05) * 0.9, *_FAINT_COVERS)


def paint_outline() -> Tile:
    return _haze(_OUTLINE, *_OUTLINE_COVERS)


def paint_plainly(colour: str) -> Tile:
    return _haze(_colour(colour), 1.0, 1.0)


def _haze(colour: Colour, cover: float, edge_cover: float) -> Tile:
    pixels = np.full((TILE, TILE, 4), cover)
    pixels[..., :3] = colour
    pixels[0, :, 3] = pixels[:, 0, 3] = edge_cover
    return _tile(pixels)


def _tile(pixels: NDArray[np.float64]) -> Tile:
    return np.asarray(np.rint(pixels.clip(0, 1) * 255), np.uint8)


def is_variant(declared: Property) -> bool:
    """Whether a property makes another kind of block, rather than turning one or setting it up."""
    is_choice = declared.choices not in (None, "directions")
    return is_choice and declared.default is not None and declared.change in ("never", "shut_down")


def _is_pool(catalogue: Catalogue, block: Block) -> bool:
    """Water that stands in an empty channel has a frame round it."""
    return catalogue.is_water(block) and "coolant" not in block.values


def is_clear(catalogue: Catalogue, block: Block, look: Look) -> bool:
    return look.clear or _stands_open(block) or _is_pool(catalogue, block)


def sides_of(block: Block) -> tuple[str, ...]:
    """Name the tile on each face. A cube that points somewhere has its top there."""
    if is_in_line(block) or (step := DIRECTIONS.get(str(block.values.get("facing")))) is None:
        return SIDES
    return tuple("top" if face == step else "side" for face in FACES)


def _stands_open(block: Block) -> bool:
    """An open hatch is only its jambs."""
    return bool(block.type.is_hatch and block.values["open"])


def _colour(text: str) -> Colour:
    return np.array([byte / 255 for byte in bytes.fromhex(text.removeprefix("#"))])


def _accent(catalogue: Catalogue, block: Block, look: Look) -> Colour:
    hue, saturation, value = colorsys.rgb_to_hsv(*_colour(look.accent))
    return np.array(colorsys.hsv_to_rgb((hue + _HUE_STEP * _variant(catalogue, block)) % 1, saturation, value))


def _variant(catalogue: Catalogue, block: Block) -> int:
    variant = 0
    for key, declared in block.type.properties.items():
        if is_variant(declared) and key != "grade":
            options = catalogue.kind_of(block.name, key).options
            variant += (options.index(str(block.values[key])) - options.index(str(declared.default))) % len(options)
    return variant
