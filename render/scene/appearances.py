"""A number for each look of a block, and the tables that meshing reads by that number."""

import numpy as np

from blocks.block_types import Look
from blocks.catalogue import Block, Catalogue
from render.scene import textures
from render.scene.devices import is_device
from render.scene.fittings import is_in_line
from render.scene.greedy import CLEAR, EMPTY, FITTING, OPAQUE
from render.scene.solids import Skin
from render.scene.textures import SIDES, Tile
from render.scene.veil import Density, density_of
from world.volume import AIR


class Appearances:
    """Air is 0. Blocks share a number if they look alike and do the same to the pipes beside them."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.images: list[Tile] = []
        self.opacity = np.array([EMPTY], np.uint8)
        self.tiles = np.zeros((1, len(SIDES)), np.uint16)
        self.is_tank = np.array([False])
        self.is_bundle = np.array([False])
        """It is the bare pins of a fuel block."""
        self.in_xray = np.zeros(1, np.uint16)
        """The number that takes the place of each in the x-ray."""
        self.opened = np.zeros(1, np.uint16)
        """The number that takes the place of each in the face of a cut."""
        self.blocks = [catalogue.parse(AIR)]
        """One block of each number."""
        self.catalogue = catalogue
        self._numbers = {AIR: 0}
        self._skins = [Skin(0, 0, 0)]
        self._by_look: dict[tuple[object, ...], int] = {}
        self._by_pixels: dict[bytes, int] = {}
        self._by_colour: dict[str, int] = {}
        self.outline = self._clear(textures.paint_outline())
        """The number of ground and walls in the x-ray."""

    def number(self, text: str) -> int:
        if text not in self._numbers:
            block = self.catalogue.parse(text)
            self._numbers[text] = self._add(block, block.type.look) if block.type.look else 0
        return self._numbers[text]

    def skin(self, number: int) -> Skin:
        return self._skins[number]

    def plain_tile(self, colour: str) -> int:
        if colour not in self._by_colour:
            self._by_colour[colour] = self._keep(textures.paint_plainly(colour))
        return self._by_colour[colour]

    def _add(self, block: Block, look: Look) -> int:
        painted = {
            side: self._keep(textures.paint_tile(self.catalogue, block, look, side)) for side in dict.fromkeys(SIDES)
        }
        built = [each for each in sorted(block.values.items()) if block.type.properties[each[0]].change == "never"]
        key = (block.name, *painted.values(), block.values.get("facing"), *(built if block.type.ports else ()))
        if key in self._by_look:
            return self._by_look[key]
        opacity, density, is_fuel = self._opacity(block, look), density_of(block), block.type.part == "fuel"
        swatch = self._keep(textures.paint_swatch(self.catalogue, block, look)) if opacity == FITTING or is_fuel else 0
        skin = Skin(painted["side"], painted["top"], painted["bottom"], swatch)
        number = self._enter(key, block, opacity, skin)
        if is_fuel:
            bundle = self._enter((key,), block, FITTING, skin)
            self.in_xray[number] = self.opened[number] = bundle
        elif density is not Density.SOLID:
            stand_in = self._clear(textures.paint_faintly(look)) if density is Density.FAINT else self.outline
            self.in_xray[number] = stand_in if block.type.solid else 0
        return number

    def _opacity(self, block: Block, look: Look) -> int:
        if is_in_line(block) or is_device(block) or block.type.part == "vessel":
            return FITTING
        return CLEAR if textures.is_clear(self.catalogue, block, look) else OPAQUE

    def _clear(self, image: Tile) -> int:
        tile = self._keep(image)
        return self._by_look.get((tile,)) or self._enter((tile,), self.blocks[0], CLEAR, Skin(tile, tile, tile))

    def _enter(self, key: tuple[object, ...], block: Block, opacity: int, skin: Skin) -> int:
        number = self._by_look[key] = len(self.blocks)
        self.blocks.append(block)
        self._skins.append(skin)
        tiles = {"side": skin.side, "top": skin.top, "bottom": skin.plain}
        self.tiles = np.vstack([self.tiles, np.array([tiles[side] for side in textures.sides_of(block)], np.uint16)])
        self.opacity = np.append(self.opacity, np.uint8(opacity))
        self.is_tank = np.append(self.is_tank, opacity == FITTING and block.type.part == "vessel")
        self.is_bundle = np.append(self.is_bundle, opacity == FITTING and block.type.part == "fuel")
        self.in_xray, self.opened = (np.append(each, np.uint16(number)) for each in (self.in_xray, self.opened))
        return number

    def _keep(self, image: Tile) -> int:
        index = self._by_pixels.setdefault(image.tobytes(), len(self.images))
        if index == len(self.images):
            self.images.append(image)
        return index
