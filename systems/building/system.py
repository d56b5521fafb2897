"""What building adds to the game's vocabulary."""

from components.declare import Position
from systems.building.blueprints import IN_BLUEPRINTS
from systems.building.commands import sphere, walls
from systems.building.export import export
from systems.building.history import redo, undo
from systems.building.parts import inject_failure
from systems.building.regions import move, replace, stack
from world.space import chunk_of
from world.system import Feature
from world.tags import Tag
from world.world import World


def _block_name(world: World, position: Position) -> str:
    return world.block(position).name if chunk_of(position) in world.chunks.loaded else "unloaded"


BUILDING = Feature(
    commands=[*IN_BLUEPRINTS, walls, sphere, replace, stack, move, undo, redo, export, inject_failure],
    tags=[Tag("block", "block", "", "The block's bare name, or unloaded.", _block_name, steady=True)],
)
