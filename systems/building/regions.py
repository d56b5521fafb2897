"""The commands that rework the blocks that stand in a box."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, get_args

import numpy as np

from blocks.catalogue import DIRECTIONS, Block
from blocks.values import Choice, Value, Whole
from components.declare import Position
from systems.building.copies import chunks_under, fresh_blocks, wires_in
from systems.building.design import Design, Wire
from systems.building.dry_run import stop_if_huge
from systems.building.edits import Edit
from systems.building.history import describe, place
from systems.building.shapes import Shape, cuboid, require_editable
from world.arguments import AnyBlock, Place
from world.authority import require_loaded
from world.commands import Argument, Call, command
from world.space import Box, add, require_in_world
from world.volume import AIR, Volume
from world.words import counted

STEPS = Whole(1, 4096)

Direction = Annotated[str, Choice.of(DIRECTIONS)]

_COMMA_BETWEEN_BLOCKS = re.compile(r",(?![^\[]*\])")


@dataclass(frozen=True)
class Sought:
    """Kinds of block, each with the properties that were spelt out for it."""

    kinds: tuple[tuple[str, dict[str, Value]], ...]
    inverted: bool

    def matches(self, block: Block) -> bool:
        is_listed = any(block.name == name and given.items() <= block.values.items() for name, given in self.kinds)
        return is_listed != self.inverted


class _SoughtArgument(Argument):
    placeholder = "[!]OLD,..."

    def read(self, call: Call, words: list[str]) -> Sought:
        kinds = []
        for text in _COMMA_BETWEEN_BLOCKS.split(words[0].removeprefix("!")):
            block, keys = call.world.catalogue.parse(text), re.findall(r"(\w+)\s*=", text.casefold())
            kinds.append((block.name, {key: value for key, value in block.values.items() if key in keys}))
        return Sought(tuple(kinds), words[0].startswith("!"))

    def suggest(self, call: Call) -> Iterable[str]:
        return call.world.catalogue.types


@command("replace")
def replace(
    call: Call, corner: Place, opposite: Place, old: Annotated[Sought, _SoughtArgument()], new: AnyBlock
) -> str:
    """Replace some kinds of block in a box, or with ! all other kinds."""
    box, design = require_editable(Box.around([corner, opposite])), Design()
    stop_if_huge(call, box)
    found = call.world.sections.read(box).where(lambda text: old.matches(call.world.catalogue.parse(text)))
    design.paint(Shape(box, found), new.text)
    return f"Replaced {describe(_rework(call, box, design))}."


@command("stack")
def stack(
    call: Call,
    corner: Place,
    opposite: Place,
    count: Annotated[int, STEPS],
    direction: Direction,
    *,
    solid: bool = False,
) -> str:
    """Lay fresh copies of a box end to end, with its wires. With solid, its air is not copied."""
    box, design = Box.around([corner, opposite]), Design()
    last = shifted(box, stride(box.shape, direction, count))
    row = require_editable(Box.around([*_corners(shifted(box, stride(box.shape, direction))), *_corners(last)]))
    stop_if_huge(call, row)
    blocks, wires = fresh_blocks(call.world, box), wires_in(call.world, box)
    repeats = [whole // each for whole, each in zip(row.shape, box.shape, strict=True)]
    _paint_copy(design, row, Volume(blocks.palette, np.tile(blocks.cells, repeats)), solid)
    for number in range(1, count + 1):
        _lay(design, wires, stride(box.shape, direction, number))
    return f"Stacked {describe(_rework(call, box, design))}."


@command("move")
def move(
    call: Call,
    corner: Place,
    opposite: Place,
    distance: Annotated[int, STEPS],
    direction: Direction,
    *,
    leave: Annotated[Block | None, get_args(AnyBlock)[1]] = None,
    solid: bool = False,
) -> str:
    """Break a box, and build a fresh copy further along, with its wires. With solid, its air is not copied."""
    shape, design, step = cuboid(corner, opposite), Design(), stride((distance,) * 3, direction)
    box, target = shape.box, shifted(shape.box, step)
    stop_if_huge(call, Box.around([*_corners(box), *_corners(target)]))
    wires = wires_in(call.world, box)
    design.paint(shape, leave.text if leave else AIR)
    _paint_copy(design, target, fresh_blocks(call.world, box), solid)
    for wire in wires:
        design.wire(*wire, laid=False)
    _lay(design, wires, step)
    edit = _rework(call, box, design)
    moved = f"Moved the box {counted(distance, 'block')} {direction}, which changed {describe(edit)}."
    if used := sum(bool(each.content) for each in edit.removed):
        moved += f" Its fuel is fresh; only undo brings back the {counted(used, 'block')} that had been in a core."
    return moved


def stride(lengths: Position, direction: str, count: int = 1) -> Position:
    """Return some steps in a direction, each of the length given for that axis."""
    x, y, z = (count * length * along for length, along in zip(lengths, DIRECTIONS[direction], strict=True))
    return x, y, z


def shifted(box: Box, step: Position) -> Box:
    return Box(add(box.low, step), add(box.high, step))


def _corners(box: Box) -> tuple[Position, Position]:
    return require_in_world(box.low), require_in_world(box.high)


def _rework(call: Call, source: Box, design: Design) -> Edit:
    edit = place(call, design)
    require_loaded(call.world, chunks_under(source), call.player)
    return edit


def _paint_copy(design: Design, box: Box, blocks: Volume, solid: bool) -> None:
    design.paint(Shape(box, blocks.where(lambda block: block != AIR or not solid)), blocks)


def _lay(design: Design, wires: list[Wire], step: Position) -> None:
    for one, other in wires:
        design.wire(add(one, step), add(other, step), laid=True)
