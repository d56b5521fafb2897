"""Litematica's `.litematic`: any number of regions, each with its own palette and tightly packed indexes."""

import numpy as np
from numpy.typing import NDArray
from pynbt import TAG_Compound, TAG_Int, TAG_Long, TAG_Long_Array, TAG_String

from blocks.minecraft.states import AIR_NAMES, AIR_STATE, VOID_STATE
from components.declare import Position
from saves.builds.cells import (
    DATA_VERSION,
    MAX_BUILD_CELLS,
    count_cells,
    from_layers,
    in_layers,
    read_palette,
    require_short,
    write_palette,
)
from saves.builds.extras import read_extras, write_extras
from saves.builds.nbt import Compound, Tag, compound_list, compounds, field, triple, write_nbt
from world.builds import Build
from world.space import Box, add
from world.volume import Volume

MAX_REGIONS = 1024

_VERSION, _SUB_VERSION = 6, 1
_WORD_BITS = 64
_EMPTY_LISTS = ("TileEntities", "Entities", "PendingBlockTicks", "PendingFluidTicks")


def read_litematic(root: Compound) -> Build:
    """Where regions overlap, a block beats air, and then the later region wins. Cells between them are void."""
    named = field(root, "Regions", dict)
    if not 0 < len(named) <= MAX_REGIONS:
        raise ValueError(f"it has {len(named):,} regions; a build has 1 to {MAX_REGIONS:,}")
    regions = [field(named, name, dict) for name in named]
    boxes = [_box_of(region) for region in regions]
    whole = Box.around(corner for box in boxes for corner in (box.low, box.high))
    count_cells(whole.shape)
    if (total := sum(box.cell_count for box in boxes)) > MAX_BUILD_CELLS:
        raise ValueError(f"its regions span {total:,} blocks; the limit is {MAX_BUILD_CELLS:,} in all, air included")
    states = Volume.filled(whole.shape, VOID_STATE)
    for region, box in zip(regions, boxes, strict=True):
        palette = read_palette(compounds(region, "BlockStatePalette"))
        indexes = _unpack(field(region, "BlockStates", np.ndarray), _bits_for(palette), box.cell_count)
        own, where = from_layers(palette, indexes, box.shape), box.slices_in(whole)
        is_block = own.where(lambda state: state not in AIR_NAMES and state != VOID_STATE)
        states.paste(where, own, is_block | (states.cells[where] == 0))
        require_short(len(states.palette) - 1)
    build = Build(
        states.compacted(),
        entity_count=sum(len(field(region, "Entities", list, [])) for region in regions),
        block_entity_count=sum(len(field(region, "TileEntities", list, [])) for region in regions),
    )
    return read_extras(field(root, "Metadata", dict, {}), build)


def write_litematic(build: Build, name: str) -> bytes:
    shape = build.states.cells.shape
    states = Volume.filled(shape, AIR_STATE)  # Litematica takes the first of a palette for air.
    states.paste(np.s_[:, :, :], build.states)
    region = {
        "Position": _xyz((0, 0, 0)),
        "Size": _xyz(shape),
        "BlockStatePalette": write_palette(states.palette),
        "BlockStates": TAG_Long_Array(_pack(in_layers(states), _bits_for(states.palette))),
        **{key: compound_list() for key in _EMPTY_LISTS},
    }
    metadata = {
        "Name": TAG_String(name),
        "Author": TAG_String(""),
        "Description": TAG_String("Exported from Scrambox"),
        "RegionCount": TAG_Int(1),
        "EnclosingSize": _xyz(shape),
        "TotalVolume": TAG_Int(states.cells.size),
        "TotalBlocks": TAG_Int(np.count_nonzero(states.cells)),
        "TimeCreated": TAG_Long(0),
        "TimeModified": TAG_Long(0),
        **write_extras(build),
    }
    root = {
        "Version": TAG_Int(_VERSION),
        "SubVersion": TAG_Int(_SUB_VERSION),
        "MinecraftDataVersion": TAG_Int(DATA_VERSION),
        "Metadata": TAG_Compound(metadata),
        "Regions": TAG_Compound({"Main": TAG_Compound(region)}),
    }
    return write_nbt("", root)


def _box_of(region: Compound) -> Box:
    """A negative size runs back from the position. The cells still count from the lowest corner."""
    position, (x, y, z) = triple(region, "Position"), triple(region, "Size")
    count_cells((abs(x), abs(y), abs(z)))
    return Box.around([position, add(position, (x - x // abs(x), y - y // abs(y), z - z // abs(z)))])


def _xyz(position: Position) -> Tag:
    return TAG_Compound({axis: TAG_Int(value) for axis, value in zip("xyz", position, strict=True)})


def _bits_for(palette: list[str]) -> int:
    return max(2, (len(palette) - 1).bit_length())


def _unpack(words: NDArray[np.int64], bits: int, count: int) -> NDArray[np.uint32]:
    """Indexes fill each word from its lowest bit, and run on into the next word."""
    if len(words) != (needed := -(-count * bits // _WORD_BITS)) or words.itemsize != 8:
        raise ValueError(f"it is damaged: a region calls for {needed:,} words of blocks, and has {len(words):,}")
    stream = np.unpackbits(words.astype("<i8").view(np.uint8), count=count * bits, bitorder="little")
    indexes = np.zeros(count, np.uint32)
    for bit in range(bits):
        indexes |= stream[bit::bits].astype(np.uint32) << bit
    return indexes


def _pack(indexes: NDArray[np.uint32], bits: int) -> list[int]:
    stream = np.zeros(-(-len(indexes) * bits // _WORD_BITS) * _WORD_BITS, np.uint8)
    for bit in range(bits):
        stream[bit : len(indexes) * bits : bits] = indexes >> bit & 1
    words: list[int] = np.packbits(stream, bitorder="little").view("<i8").tolist()
    return words
