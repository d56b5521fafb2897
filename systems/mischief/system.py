"""The devices' place in the schedule, the command that sets one off, and their tags."""

from typing import Annotated, get_args

from blocks.catalogue import Block
from blocks.values import Whole
from components.clock import TICK_S
from components.declare import Position
from components.errors import BadInput, Refused
from components.mischief import Armed, Device
from components.places import Machine
from systems.building.devices import MAX_ARMED, arm
from systems.building.stowage import is_loaded_rack
from systems.mischief.acts import delay_ticks
from systems.mischief.kernels import devices_are_due
from systems.mischief.work import MAX_LAVA, PER_TICK, work_devices
from world.arguments import AnyBlock, Place, Ticks
from world.authority import require_loaded
from world.commands import Call, command
from world.space import chunk_of, spell
from world.system import PythonSystem
from world.tags import Tag
from world.world import World


@command("trigger")
def trigger(
    call: Call,
    position: Place,
    *,
    block: Annotated[Block | None, get_args(AnyBlock)[1]] = None,
    delay: Ticks = 0,
    times: Annotated[int, Whole(1, 64)] = 1,
) -> str:
    """Light your TNT, fire your piston, or have your placer place a block. It acts with your rights."""
    world, own = call.world, call.world.block(position)
    if (device := _device_at(world, position)) is None or "pour_k" in own.type.figures:
        raise BadInput(f"{spell(position)} holds {own.name}; what can be triggered is tnt, a piston or a block_placer")
    if (block is None) == own.type.figures.keys().isdisjoint(("chain_m", "push_blocks")):
        raise BadInput("block= goes with a block_placer, which needs it")
    if block and is_loaded_rack(block):
        raise BadInput("a rack is placed empty")
    if call.player and device.owner != call.actor:
        raise Refused("NOT_YOUR_DEVICE", f"the {own.name} at {spell(position)} obeys only {device.owner}")
    require_loaded(world, [chunk_of(position)], call.player)
    ticks = delay or delay_ticks(own)
    arm(world, Armed(device.id, position, world.tick + ticks, times, block.text if block else ""))
    return f"The {own.name} at {spell(position)} goes off in {ticks * TICK_S:g} s."


def _device_at(world: World, position: Position) -> Device | None:
    return world.entities.find(Device, world.entities.id_of(Machine, position) or 0)


def _device_tag(field: str, summary: str) -> Tag:
    def read(world: World, position: Position) -> str:
        return str(getattr(_device_at(world, position), field, "NONE"))

    return Tag("block", f"device.{field}", "", summary, read, steady=True)


def _armed(world: World, _: None) -> int:
    return len(world.entities.all(Armed))


MISCHIEF = PythonSystem(
    "mischief",
    devices_are_due,
    work_devices,
    commands=[trigger],
    settings=[MAX_ARMED, PER_TICK, MAX_LAVA],
    tags=[
        _device_tag("owner", "Whose TNT, lava, piston or placer is there, or NONE."),
        _device_tag("outcome", "DONE, the refusal that it last met, or NONE."),
        Tag("world", "devices.armed", "", "The devices that are lit, flowing or triggered.", _armed, steady=True),
    ],
)
