"""A Minecraft build, as it passes between a file and the commands that paste and export it."""

from dataclasses import dataclass, field

from components.declare import Position
from world.volume import Volume


@dataclass
class Build:
    """Positions count from the lowest corner of its box."""

    states: Volume
    """Minecraft's block states, such as `minecraft:oak_log[axis=y]`."""
    originals: Volume | None = None
    """Our own block in each cell whose state only stands in for it, and an empty text in the others."""
    wires: list[tuple[Position, Position]] = field(default_factory=list)
    marks: dict[str, Position] = field(default_factory=dict)
    entity_count: int = 0
    block_entity_count: int = 0
    """Of the mobs and the like, and of the blocks with contents. Neither is read."""
