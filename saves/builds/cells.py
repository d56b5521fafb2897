"""What the formats share: the size of a box, the order of its cells, and the ways to write a palette and indexes."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from pynbt import TAG_Compound, TAG_String

from blocks.minecraft.states import State
from components.declare import Position
from saves.builds.nbt import Compound, Tag, compound_list, field
from world.volume import Volume

MAX_BUILD_CELLS = 256**3
MAX_SIDE = 0xFFFF
"""A Sponge schematic has sixteen bits for it."""
MAX_PALETTE = 32_768
DATA_VERSION = 3465
"""Minecraft 1.20.1. Later releases bring a build up to date as they load it."""

_VARINT_BITS = 7
_MORE = 1 << _VARINT_BITS
_MAX_VARINT_BYTES = 4


def count_cells(shape: Position) -> int:
    """Check a declared size, before anything of that size is made."""
    size = " × ".join(f"{side:,}" for side in shape)
    if min(shape) < 1:
        raise ValueError(f"its size is {size}, so it holds no block")
    if (count := math.prod(shape)) > MAX_BUILD_CELLS:
        raise ValueError(f"it spans {size} blocks; the limit is {MAX_BUILD_CELLS:,} in all, air included")
    if max(shape) > MAX_SIDE:
        raise ValueError(f"it spans {size} blocks; the limit for a side is {MAX_SIDE:,}")
    return count


def require_short(palette_size: int) -> None:
    if palette_size > MAX_PALETTE:
        raise ValueError(f"it has {palette_size:,} kinds of block; the limit is {MAX_PALETTE:,}")


def require_in_palette(indexes: NDArray[np.integer], palette_size: int) -> None:
    if len(indexes) and not 0 <= indexes.min() <= indexes.max() < palette_size:
        raise ValueError("it is damaged: a block is not in its palette")


def from_layers(palette: list[str], indexes: NDArray[np.uint32], shape: Position) -> Volume:
    """In a file, x runs fastest, then z, then y."""
    require_in_palette(indexes, len(palette))
    return Volume(palette, indexes.reshape(shape[1], shape[2], shape[0]).transpose(2, 0, 1))


def in_layers(volume: Volume) -> NDArray[np.uint32]:
    return volume.cells.transpose(1, 2, 0).ravel()


def read_varints(content: bytearray, count: int) -> NDArray[np.uint32]:
    """Each number comes seven bits at a time, lowest first, with the top bit set in all its bytes but the last."""
    data = np.frombuffer(content, np.uint8)
    is_last = data < _MORE
    if (found := np.count_nonzero(is_last)) != count or not is_last[-1]:
        raise ValueError(f"it is damaged: its size calls for {count:,} blocks, and it has {found:,}")
    values = data[is_last].astype(np.uint32)
    if len(data) > count:
        ends = np.flatnonzero(is_last)
        lengths = np.diff(ends, prepend=-1)
        if lengths.max() > _MAX_VARINT_BYTES:
            raise ValueError("it is damaged: a block is not in its palette")
        for back in range(1, lengths.max()):
            longer = lengths > back
            values[longer] = values[longer] << _VARINT_BITS | data[ends[longer] - back] & (_MORE - 1)
    return values


def write_varints(values: NDArray[np.uint32]) -> bytes:
    rests = values[:, None] >> np.arange(_MAX_VARINT_BYTES, dtype=np.uint32) * _VARINT_BITS
    is_written = rests > 0
    is_written[:, 0] = True
    return (rests % _MORE + (rests >= _MORE) * np.uint32(_MORE))[is_written].astype(np.uint8).tobytes()


def read_palette(entries: Sequence[Compound]) -> list[str]:
    """Read a palette of `Name` and `Properties`, as litematics and structures have."""
    require_short(len(entries))
    palette = []
    for entry in entries:
        properties = field(entry, "Properties", dict, {})
        state = State(field(entry, "Name", str), {key: field(properties, key, str) for key in properties})
        palette.append(State.parse(state.text).text)
    return palette


def write_palette(palette: Sequence[str]) -> Tag:
    entries = []
    for state in map(State.parse, palette):
        properties = {key: TAG_String(value) for key, value in state.properties.items()}
        entries.append(
            {"Name": TAG_String(state.name)} | ({"Properties": TAG_Compound(properties)} if properties else {})
        )
    return compound_list(entries)
