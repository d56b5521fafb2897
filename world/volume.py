"""A box of blocks: a section, or any region read from the world."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import msgpack
import numpy as np
from numpy.typing import NDArray

from components.declare import Position

Mask: TypeAlias = NDArray[np.bool_]

AIR = "air"


@dataclass(eq=False)
class Volume:
    """`cells[x, y, z]` indexes `palette`, which holds blocks in their canonical spelling."""

    palette: list[str]
    cells: NDArray[np.uint32]

    @classmethod
    def filled(cls, shape: Position, block: str = AIR) -> "Volume":
        return cls([block], np.zeros(shape, np.uint32))

    def __getitem__(self, cell: Position) -> str:
        return self.palette[self.cells.item(cell)]

    def copy(self) -> "Volume":
        return Volume(list(self.palette), self.cells.copy())

    def crop(self, where: tuple[slice, ...]) -> "Volume":
        """Return a view of a part, for reading."""
        return Volume(self.palette, self.cells[where])

    def only(self, mask: Mask) -> "Volume":
        """Return a copy with air outside a mask, and with no other block in its palette than those left."""
        kept = self.copy()
        kept.cells[~mask] = kept.index_of(AIR)
        return Volume.decode(kept.encode())

    def compacted(self) -> "Volume":
        """Return a copy whose palette has each block that is in use, once, and no other."""
        used = np.flatnonzero(np.bincount(self.cells.ravel()))
        places: dict[str, int] = {}
        indexes = np.zeros(len(self.palette), np.uint32)
        indexes[used] = [places.setdefault(self.palette[index], len(places)) for index in used.tolist()]
        return Volume(list(places), indexes[self.cells])

    def index_of(self, block: str) -> int:
        """Return a block's place in the palette, adding it if it is new."""
        if block not in self.palette:
            self.palette.append(block)
        return self.palette.index(block)

    def paste(self, where: tuple[slice, ...], source: "Volume", mask: Mask | bool = True) -> None:
        """Copy the masked cells of `source` over a part of this volume."""
        known = set(self.palette)
        self.palette += [block for block in dict.fromkeys(source.palette) if block not in known]
        places = {block: index for index, block in enumerate(self.palette)}
        indexes = np.array([places[block] for block in source.palette], np.uint32)
        np.copyto(self.cells[where], indexes[source.cells], where=mask)

    def where(self, test: Callable[[str], bool]) -> Mask:
        return np.asarray(np.array([test(block) for block in self.palette], np.bool_)[self.cells])

    def differs_from(self, other: "Volume") -> Mask:
        places = {block: index for index, block in enumerate(self.palette)}
        return np.asarray(self.cells != np.array([places.get(block, -1) for block in other.palette])[other.cells])

    def encode(self) -> bytes:
        """Give equal bytes for equal blocks, whatever the history of the palette."""
        counts = np.bincount(self.cells.ravel(), minlength=len(self.palette))
        used = sorted(block for block, count in zip(self.palette, counts, strict=True) if count)
        places = {block: index for index, block in enumerate(used)}
        indexes = np.array([places.get(block, 0) for block in self.palette], _cell_type(len(used)))
        return bytes(msgpack.packb([used, self.cells.shape, indexes[self.cells].tobytes()]))

    @classmethod
    def decode(cls, content: bytes) -> "Volume":
        palette, shape, cells = msgpack.unpackb(content)
        return cls(palette, np.frombuffer(cells, _cell_type(len(palette))).reshape(shape).astype(np.uint32))


def _cell_type(palette_size: int) -> str:
    return "u1" if palette_size <= 256 else "<u4"
