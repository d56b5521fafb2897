"""Writing a box as a blueprint or a Minecraft build: the design alone, with no heat, fuel history or owner."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import numpy as np

from blocks.values import Choice
from components.declare import Position
from components.errors import BadInput
from components.places import Label, Marker
from systems.building.blueprints import MAX_BLUEPRINT_LINES
from systems.building.builds import BUILD_ENDINGS, ExportMapping, as_build, is_build
from systems.building.copies import chunks_under, fresh_blocks, wires_in
from systems.building.design import Wire
from systems.building.shapes import require_editable
from world.arguments import Place, Word
from world.authority import require_loaded
from world.commands import Call, command
from world.space import Box, add, subtract
from world.volume import AIR, Volume
from world.words import counted, join_words
from world.world import World

_WIDELY_READ_VERSION = 2
"""Of Sponge schematics. WorldEdit reads version 3 only from 7.3 on."""


@command("export", logged=False)
def export(
    call: Call,
    corner: Place,
    opposite: Place,
    file: Word,
    *,
    version: Annotated[str | None, Choice(("2", "3"))] = None,
    mapping: ExportMapping = None,
) -> str:
    """Write the blocks, wires and markers in a box to a blueprint, or to a .schem, .litematic or .nbt file."""
    if version and not file.casefold().endswith(".schem"):
        raise BadInput("version= is for a file whose name ends with .schem")
    if mapping and not is_build(file):
        raise BadInput(f"mapping= is for a file whose name ends with {', '.join(BUILD_ENDINGS)}")
    world, box = call.world, require_editable(Box.around([corner, opposite]))
    require_loaded(world, chunks_under(box), call.player)
    volume = fresh_blocks(world, box)
    if not (count := int(volume.where(lambda block: block != AIR).sum())):
        raise BadInput("that box holds only air")
    wires = [(subtract(one, box.low), subtract(other, box.low)) for one, other in wires_in(world, box)]
    marks = _marks_in(world, box)
    wrote = f"Wrote {counted(count, 'block')} to {file}."
    if not is_build(file):
        call.require_files().write_text(file, _blueprint_text(volume, wires, marks))
        return wrote
    build = replace(as_build(world.catalogue, volume, mapping), wires=wires, marks=marks)
    call.require_files().write_build(file, build, int(version or _WIDELY_READ_VERSION))
    if build.originals is None:
        return wrote
    stand_ins = counted(int(build.originals.where(bool).sum()), "stand-in")
    return f"{wrote} Minecraft will show {stand_ins}; pasted here, the file gives the blocks themselves."


def _blueprint_text(volume: Volume, wires: list[Wire], marks: dict[str, Position]) -> str:
    commands = itertools.chain(
        _fills(volume),
        (["link", *_relative(one), *_relative(other)] for one, other in wires),
        (["mark", name, *_relative(position)] for name, position in marks.items()),
    )
    lines = list(itertools.islice(map(join_words, commands), MAX_BLUEPRINT_LINES))
    if len(lines) > MAX_BLUEPRINT_LINES - 2:
        advice = "export it in parts, or as a .schem file"
        raise BadInput(f"that takes more than a blueprint's {MAX_BLUEPRINT_LINES:,} lines; {advice}")
    return "\n".join([f"# {' × '.join(map(str, volume.cells.shape))} blocks", *lines, ""])


def _relative(offset: Position) -> list[str]:
    return [f"~{value}" for value in offset]


def _fills(volume: Volume) -> Iterator[list[str]]:
    """Cover the blocks with boxes, growing each as far as it will go along z, y and then x."""
    left = volume.where(lambda block: block != AIR)
    flat, start = left.reshape(-1), 0
    while flat[start := start + int(flat[start:].argmax())]:
        x, y, z = map(int, np.unravel_index(start, left.shape))
        low, kind = (x, y, z), volume.cells[x, y, z]
        spans = [slice(first, first + 1) for first in low]
        for axis in (2, 1, 0):
            for layer in range(low[axis] + 1, left.shape[axis]):
                face = (*spans[:axis], slice(layer, layer + 1), *spans[axis + 1 :])
                if not (left[face] & (volume.cells[face] == kind)).all():
                    break
                spans[axis] = slice(low[axis], layer + 1)
        left[tuple(spans)] = False
        high = add((spans[0].stop, spans[1].stop, spans[2].stop), (-1, -1, -1))
        where = ["setblock", *_relative(low)] if low == high else ["fill", *_relative(low), *_relative(high)]
        yield [*where, volume[low]]


def _marks_in(world: World, box: Box) -> dict[str, Position]:
    marks = {
        name: label.position for label in world.entities.all(Label) for name in label.names if label.position in box
    }
    for marker in world.entities.all(Marker):
        if marker.position in box and (name := marker.name.split("/", 1)[-1])[:1].isalpha():
            marks[name] = marker.position
    return {name: subtract(position, box.low) for name, position in sorted(marks.items())}
