"""Sponge schematics, `.schem`, as WorldEdit saves them."""

import numpy as np
from pynbt import TAG_Byte_Array, TAG_Compound, TAG_Int, TAG_Int_Array, TAG_Short

from blocks.minecraft.states import State
from saves.builds.cells import (
    DATA_VERSION,
    MAX_SIDE,
    count_cells,
    from_layers,
    in_layers,
    read_varints,
    require_short,
    write_varints,
)
from saves.builds.extras import read_extras, write_extras
from saves.builds.nbt import Compound, compound_list, field, write_nbt
from world.builds import Build

_NEWEST_VERSION = 3
_SIDES = ("Width", "Height", "Length")


def read_sponge(schematic: Compound) -> Build:
    if (version := field(schematic, "Version", int, 1)) > _NEWEST_VERSION:
        raise ValueError(f"it is a Sponge schematic of version {version}; versions 1 to {_NEWEST_VERSION} can be read")
    # A side is an unsigned number in a signed tag.
    width, height, length = (field(schematic, side, int) & MAX_SIDE for side in _SIDES)
    count = count_cells(shape := (width, height, length))
    blocks, data_name = (field(schematic, "Blocks", dict), "Data") if version == 3 else (schematic, "BlockData")
    palette = field(blocks, "Palette", dict)
    require_short(len(palette))
    # The numbers may have gaps, as in files that use a server's own.
    states = {field(palette, text, int): State.parse(text).text for text in palette}
    numbers, data = sorted(states), read_varints(field(blocks, data_name, bytearray), count)
    if not np.isin(data, numbers).all():
        raise ValueError("it is damaged: a block is not in its palette")
    indexes = np.searchsorted(numbers, data).astype(np.uint32)
    build = Build(
        from_layers([states[number] for number in numbers], indexes, shape).compacted(),
        entity_count=len(field(schematic, "Entities", list, [])),
        block_entity_count=sum(len(field(blocks, name, list, [])) for name in ("BlockEntities", "TileEntities")),
    )
    return read_extras(field(schematic, "Metadata", dict, {}), build)


def write_sponge(build: Build, version: int) -> bytes:
    states = build.states.compacted()
    sides = np.array(states.cells.shape).astype(np.int16).tolist()
    schematic = {
        "Version": TAG_Int(version),
        "DataVersion": TAG_Int(DATA_VERSION),
        "Metadata": TAG_Compound(write_extras(build)),
        **{name: TAG_Short(side) for name, side in zip(_SIDES, sides, strict=True)},
        "Offset": TAG_Int_Array((0, 0, 0)),
    }
    palette = TAG_Compound({state: TAG_Int(index) for index, state in enumerate(states.palette)})
    blocks = {"Palette": palette, "BlockEntities": compound_list()}
    data = TAG_Byte_Array(write_varints(in_layers(states)))
    if version == 2:
        return write_nbt("Schematic", {**schematic, **blocks, "PaletteMax": TAG_Int(len(palette)), "BlockData": data})
    return write_nbt("", {"Schematic": TAG_Compound({**schematic, "Blocks": TAG_Compound({**blocks, "Data": data})})})
