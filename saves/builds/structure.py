"""Structures, `.nbt`, as structure blocks and Create save them.

Each block is a compound of its own. A million would take PyNBT half a minute, so runs of plain ones go through NumPy.
"""

import re
import struct
from typing import Any, NamedTuple

import numpy as np
from pynbt import TAG_Int, TAG_List

from blocks.minecraft.states import VOID_STATE
from components.declare import Integers
from saves.builds.cells import DATA_VERSION, count_cells, read_palette, require_in_palette, write_palette
from saves.builds.extras import read_extras, write_extras
from saves.builds.nbt import COMPOUND, LIST, Compound, Reader, compound_list, compounds, field, triple, write_nbt
from world.builds import Build
from world.space import Box, subtract
from world.volume import Volume

_HEADS = {"pos": b"\x09\x00\x03pos\x03\x00\x00\x00\x03", "state": b"\x03\x00\x05state"}
"""The bytes before each value: a tag's kind and name and, for the list, the kind and number of its items."""
_VALUES = {"pos": np.dtype((">i4", 3)), "state": np.dtype(">i4")}


class _Layout:
    """A block that has just a `pos` and a `state`, in one order."""

    def __init__(self, *names: str) -> None:
        parts = [part for name in names for part in ((f"{name}_head", f"V{len(_HEADS[name])}"), (name, _VALUES[name]))]
        self.record = np.dtype([*parts, ("end", "u1")])
        one = b"".join(re.escape(_HEADS[name]) + b".{%d}" % _VALUES[name].itemsize for name in names)
        self.run = re.compile(b"(?:%s\x00){1,4096}" % one, re.DOTALL)


_LAYOUTS = (_Layout("pos", "state"), _Layout("state", "pos"))


class BlockList(NamedTuple):
    table: Integers
    """The x, y, z and state of each."""
    block_entity_count: int


def read_block_list(reader: Reader) -> BlockList:
    kind, left = struct.unpack(">bi", reader.take(5))
    if left > 0 and kind != COMPOUND:
        raise ValueError("it is damaged: 'blocks' is the wrong kind of list")
    tables, block_entity_count = [np.zeros((0, 4), np.int64)], 0
    while left > 0:
        reader.count_tags(1)
        for layout in _LAYOUTS:
            if run := layout.run.match(reader.content, reader.at, reader.at + left * layout.record.itemsize):
                records = np.frombuffer(reader.take(len(run[0])), layout.record)
                tables.append(np.column_stack([records["pos"], records["state"]]))
                break
        else:
            block = reader.compound()
            tables.append(np.array([[*triple(block, "pos"), field(block, "state", int)]]))
            block_entity_count += "nbt" in block
        left -= len(tables[-1])
    return BlockList(np.concatenate(tables), block_entity_count)


def read_structure(root: Compound) -> Build:
    """A cell that is not listed is void. Of several palettes, as shipwrecks have, the first counts."""
    count_cells(shape := triple(root, "size"))
    variants = field(root, "palettes", list, [])
    palette = read_palette(compounds({"palette": variants[0]} if variants else root, "palette"))
    places, indexes = root["blocks"].table[:, :3], root["blocks"].table[:, 3]
    require_in_palette(indexes, len(palette))
    if not Box((0, 0, 0), subtract(shape, (1, 1, 1))).holds(places).all():
        raise ValueError("it is damaged: a block lies outside its size")
    states = Volume([VOID_STATE, *palette], np.zeros(shape, np.uint32))
    states.cells[tuple(places.T)] = indexes + 1
    build = Build(
        states.compacted(),
        entity_count=len(field(root, "entities", list, [])),
        block_entity_count=root["blocks"].block_entity_count,
    )
    return read_extras(root, build)


class _WrittenBlockList:
    """Takes the place of the tag `blocks` when PyNBT writes."""

    name = "blocks"

    def __init__(self, states: Volume) -> None:
        self._records = np.zeros(states.cells.size, _LAYOUTS[0].record)
        for name, head in _HEADS.items():
            self._records[f"{name}_head"] = np.void(head)
        y, z, x = np.indices(states.cells.transpose(1, 2, 0).shape, np.int32).reshape(3, -1)
        self._records["pos"], self._records["state"] = np.column_stack([x, y, z]), states.cells[x, y, z]

    def write(self, write: Any) -> None:
        write(f"bh{len(self.name)}sbi", LIST, len(self.name), self.name.encode(), COMPOUND, len(self._records))
        write.dst.write(self._records.tobytes())


def write_structure(build: Build) -> bytes:
    states = build.states.compacted()
    root = {
        "DataVersion": TAG_Int(DATA_VERSION),
        "size": TAG_List(TAG_Int, states.cells.shape),
        "palette": write_palette(states.palette),
        "blocks": _WrittenBlockList(states),
        "entities": compound_list(),
        **write_extras(build),
    }
    return write_nbt("", root)
