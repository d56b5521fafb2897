"""One tick of the devices."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from blocks.catalogue import Block
from blocks.values import Whole
from components.clock import NEVER
from components.declare import Position
from components.errors import BadInput, Refused
from components.journal import Agent
from components.mischief import Armed, Device
from components.stations import Stale
from systems.building.devices import acting_for
from systems.mischief import acts
from systems.structure.rebuild import rebuild_stale
from world.commands import Call
from world.refusals import enter_refusal
from world.settings import Setting
from world.space import chunk_of, spell
from world.world import World

PER_TICK = Setting("limits.max_device_acts_per_tick", Whole(1, 256), 8, "Further devices wait for the next tick.")
MAX_LAVA = Setting("limits.max_lava_cells", Whole(0, 4096), 128, "The most cells that one block of lava fills.")


def work_devices(world: World) -> None:
    entities, tick, allowance = world.entities, world.tick, world.settings.whole(PER_TICK)
    world.agenda.mischief_due_tick = NEVER
    for armed in sorted(entities.all(Armed), key=lambda armed: armed.due_tick):
        is_ready = armed.due_tick <= tick and chunk_of(armed.position) in world.chunks.loaded
        if is_ready and allowance > 0 and entities.find(Armed, armed.id):
            allowance -= _act(world, armed, allowance)
    loaded = world.chunks.loaded
    # A review of the chunks comes later in this tick, and may load some by ticket.
    is_reviewed = world.agenda.chunks_due_tick <= tick
    due_ticks = (each.due_tick for each in entities.all(Armed) if is_reviewed or chunk_of(each.position) in loaded)
    world.agenda.mischief_due_tick = max(min(due_ticks, default=NEVER), tick + 1)


def _act(world: World, armed: Armed, allowance: int) -> int:
    """Return how many edits were tried."""
    block, owner = world.block(armed.position), world.entities.get(Device, armed.id).owner
    figures = block.type.figures
    with acting_for(world, owner, Agent.DEVICE, f"{block.name} at {spell(armed.position)}") as call:
        if "pour_k" in figures:
            return _flow(call, armed, block, allowance)
        world.entities.remove(Armed, armed.id)
        if armed.times > 1:
            world.entities.put(replace(armed, times=armed.times - 1, due_tick=world.tick + acts.delay_ticks(block)))
        act = acts.explode if "chain_m" in figures else acts.push if "push_blocks" in figures else acts.dispense
        _attempt(call, armed, partial(act, call, armed, block))
    return 1


def _flow(call: Call, armed: Armed, block: Block, allowance: int) -> int:
    """Lava that meets a border stops there, and goes on wherever else it can."""
    world, poured, tried = call.world, armed.poured, 0
    fronts, later = list(armed.fronts), list[tuple[Position, int]]()
    if not poured:
        acts.scorch(call, armed.position, block)
        later, poured = [(armed.position, int(block.type.figures["spread_m"]))], 1
    while fronts and tried < allowance:
        front, spread_m = fronts.pop(0)
        for place, left_m in acts.next_cells(world, front, spread_m, block) if world.block(front) == block else ():
            if poured < world.settings.whole(MAX_LAVA):
                tried += 1
                if _attempt(call, armed, partial(acts.put_blocks, call, {place: block.text}, still=True)):
                    acts.scorch(call, place, block)
                    later, poured = [*later, (place, left_m)], poured + 1
    world.entities.remove(Armed, armed.id)
    if fronts or later:
        due_tick = world.tick + acts.delay_ticks(block)
        world.entities.put(replace(armed, due_tick=due_tick, fronts=(*fronts, *later), poured=poured))
    return max(tried, 1)


def _attempt(call: Call, armed: Armed, act: Callable[[], object]) -> bool:
    world, outcome = call.world, "DONE"
    # As at the gate, one builder's edits must meet the stations as everybody else has left them.
    if any(stale.actor != call.actor for stale in world.entities.all(Stale)):
        rebuild_stale(world)
    try:
        with world.transaction():
            act()
    except Refused as refusal:
        enter_refusal(call, refusal)
        outcome = refusal.reason
    except BadInput:  # Its block has left the catalogue since it was triggered.
        outcome = "UNKNOWN_BLOCK"
    if world.entities.find(Device, armed.id):
        world.entities.update(Device, armed.id, outcome=outcome)
    return outcome == "DONE"
