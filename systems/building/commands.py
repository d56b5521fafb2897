"""The commands that place and break blocks and wires."""

from typing import Annotated

from blocks.catalogue import Block
from blocks.values import Number, Whole
from components.declare import Position
from components.errors import BadInput
from systems.building import shapes
from systems.building.design import Design
from systems.building.draft import Draft
from systems.building.dry_run import stop_if_huge
from systems.building.history import describe, place
from systems.building.parts import forget_lost_part
from world.arguments import AnyBlock, OptionalPlace, Place
from world.commands import Call, command
from world.space import WORLD_HEIGHT, spell, subtract
from world.volume import AIR
from world.wires import MAX_WIRE_BLOCKS, wired_to
from world.words import counted

Radius = Annotated[float, Number(0, 1024, "blocks")]


@command("setblock")
def set_block(call: Call, position: Place, block: AnyBlock) -> str:
    """Place one block."""
    return _paint(call, shapes.cuboid(position, position), block.text)


@command("break")
def break_block(call: Call, position: Place) -> str:
    """Remove one block."""
    return _paint(call, shapes.cuboid(position, position), AIR)


@command("fill")
def fill(call: Call, corner: Place, opposite: Place, block: AnyBlock, *, hollow: bool = False) -> str:
    """Fill a box, or with hollow only its outer layer."""
    return _paint(call, shapes.cuboid(corner, opposite), block.text, hollow)


@command("walls")
def walls(call: Call, corner: Place, opposite: Place, block: AnyBlock) -> str:
    """Build the four upright sides of a box."""
    return _paint(call, shapes.cuboid(corner, opposite).hollowed(shapes.LEVEL_AXES), block.text)


@command("cylinder")
def cylinder(
    call: Call,
    base: Place,
    block: AnyBlock,
    *,
    radius: Radius,
    height: Annotated[int, Whole(1, WORLD_HEIGHT, "blocks")],
    hollow: bool = False,
    tube: bool = False,
) -> str:
    """Stand a cylinder on the middle of its lowest layer. A tube is hollow, with no floor or roof."""
    shape = shapes.cylinder(base, radius, height)
    return _paint(call, shape.hollowed(shapes.LEVEL_AXES) if tube else shape, block.text, hollow)


@command("dome")
def dome(call: Call, base: Place, block: AnyBlock, *, radius: Radius, hollow: bool = False) -> str:
    """Stand half a sphere on the middle of its lowest layer."""
    return _paint(call, shapes.dome(base, radius), block.text, hollow)


@command("sphere")
def sphere(call: Call, centre: Place, block: AnyBlock, *, radius: Radius, hollow: bool = False) -> str:
    """Build a sphere round a place."""
    return _paint(call, shapes.sphere(centre, radius), block.text, hollow)


@command("link")
def link(call: Call, one: Place, other: Place) -> str:
    """Wire two machines together, so that one that stands apart joins the other's station."""
    if one == other:
        raise BadInput("a wire needs two different places")
    if max(map(abs, subtract(one, other))) > MAX_WIRE_BLOCKS:
        raise BadInput(f"a wire reaches at most {MAX_WIRE_BLOCKS} blocks along each axis")
    for end in (one, other):
        if not (block := _block_at(call, end)).type.is_machine:
            raise BadInput(f"{spell(end)} holds {block.name}, which takes no wire")
    return _wire(call, one, [other], laid=True)


@command("unlink")
def unlink(call: Call, one: Place, other: OptionalPlace = None) -> str:
    """Cut a wire. With one place, cut all its wires, and have protection stop counting on a part lost there."""
    if other is not None:
        return _wire(call, one, [other], laid=False)
    if isinstance(call, Draft):
        raise BadInput("in a blueprint, unlink needs both ends")
    forgotten = forget_lost_part(call, one)
    return _wire(call, one, list(wired_to(call.world, one)), laid=False) + forgotten


def _block_at(call: Call, position: Position) -> Block:
    if isinstance(call, Draft):
        return call.world.catalogue.parse(call.design.block(position) or AIR)
    return call.world.block(position)


def _paint(call: Call, shape: shapes.Shape, block: str, hollow: bool = False) -> str:
    stop_if_huge(call, shape.box)
    shape = shape.hollowed() if hollow else shape
    if isinstance(call, Draft):
        call.paint(shape, block)
        return ""
    design = Design()
    design.paint(shape, block)
    return f"{'Removed' if block == AIR else 'Placed'} {describe(place(call, design))}."


def _wire(call: Call, one: Position, others: list[Position], laid: bool) -> str:
    design = call.design if isinstance(call, Draft) else Design()
    for other in others:
        design.wire(one, other, laid)
    if isinstance(call, Draft):
        return ""
    return f"{'Laid' if laid else 'Cut'} {counted(len(place(call, design).wires), 'wire')}."
