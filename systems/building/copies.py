"""What a copy of a box takes with it: the design alone."""

from components.declare import ChunkKey
from components.places import Terminal
from systems.building.design import Wire
from systems.building.stowage import as_built
from world.space import Box
from world.volume import Volume
from world.world import World


def fresh_blocks(world: World, box: Box) -> Volume:
    """Return a box's blocks as a builder can place them."""
    standing, catalogue = world.sections.read(box), world.catalogue
    return Volume([as_built(catalogue, catalogue.parse(text)).text for text in standing.palette], standing.cells)


def wires_in(world: World, box: Box) -> list[Wire]:
    """List the wires between two machines in a box."""
    wires = ((terminal.position, end) for terminal in world.entities.all(Terminal) for end in terminal.ends)
    return [
        wire
        for wire in wires
        if wire[0] < wire[1] and all(end in box and world.block(end).type.is_machine for end in wire)
    ]


def chunks_under(box: Box) -> list[ChunkKey]:
    return sorted({(x, z) for x, _, z in box.sections()})
