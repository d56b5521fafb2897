"""The `Scrambox` tag: what Minecraft has no place for. It ignores the tag, and drops it if it saves the build again."""

import numpy as np
from pynbt import TAG_Byte_Array, TAG_Compound, TAG_Int, TAG_Int_Array, TAG_String

from saves.builds.cells import from_layers, in_layers, read_varints, require_short, write_varints
from saves.builds.nbt import Compound, compound_list, compounds, field, triple
from world.builds import Build
from world.volume import Volume

_NAME = "Scrambox"
_VERSION = 1


def write_extras(build: Build) -> Compound:
    """Return the tags to add to a file's metadata, which are none for a plain building."""
    if build.originals is None and not build.wires and not build.marks:
        return {}
    originals = (build.originals or Volume.filled(build.states.cells.shape, "")).compacted()
    stand_ins = np.zeros(len(originals.palette), np.uint32)
    stand_ins[originals.cells] = build.states.cells
    extras = {
        "Version": TAG_Int(_VERSION),
        "Size": TAG_Int_Array(originals.cells.shape),
        "Palette": compound_list(
            {"Block": TAG_String(block), "StandIn": TAG_String(build.states.palette[index] if block else "")}
            for block, index in zip(originals.palette, stand_ins.tolist(), strict=True)
        ),
        "Data": TAG_Byte_Array(write_varints(in_layers(originals))),
        "Wires": compound_list({"From": TAG_Int_Array(one), "To": TAG_Int_Array(other)} for one, other in build.wires),
        "Marks": TAG_Compound({name: TAG_Int_Array(position) for name, position in build.marks.items()}),
    }
    return {_NAME: TAG_Compound(extras)}


def read_extras(metadata: Compound, build: Build) -> Build:
    """Add them to a build. An editor may have kept the tag and changed the blocks, and then the blocks are right."""
    if not (extras := field(metadata, _NAME, dict, {})):
        return build
    if field(extras, "Version", int) > _VERSION:
        raise ValueError("it was exported by a newer Scrambox; update this one")
    if (shape := triple(extras, "Size")) != build.states.cells.shape:
        return build
    require_short(len(entries := compounds(extras, "Palette")))
    indexes = read_varints(field(extras, "Data", bytearray), build.states.cells.size)
    originals = from_layers([field(entry, "Block", str) for entry in entries], indexes, shape)
    stand_ins = Volume([field(entry, "StandIn", str) for entry in entries], originals.cells)
    originals.cells[build.states.differs_from(stand_ins)] = originals.index_of("")
    build.originals = originals.compacted()
    build.wires = [(triple(wire, "From"), triple(wire, "To")) for wire in compounds(extras, "Wires")]
    marks = field(extras, "Marks", dict)
    build.marks = {name: triple(marks, name) for name in marks}
    return build
