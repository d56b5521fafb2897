"""From places to the rows of one station's network."""

from components.declare import Position
from components.fluid import FluidBlock
from components.plant import Plant
from systems.physics.places import rows_at
from world.kernel import rows_in
from world.pools import Pools
from world.space import neighbours


def fluid_block_at(pools: Pools, plant: Plant, position: Position) -> FluidBlock | None:
    """Find one block among the rows of many stations. That of a fuel block is its top slice."""
    blocks = rows_in(pools[FluidBlock], plant.network.blocks)
    rows = rows_at(blocks, position)
    return blocks[int(rows[-1])] if len(rows) else None


class FluidMap:
    def __init__(self, pools: Pools) -> None:
        self._blocks = blocks = pools[FluidBlock]
        places = zip(*(blocks[axis].tolist() for axis in "xyz"), strict=True)
        self._rows: dict[Position, int] = {place: row for row, place in enumerate(places)}

    def at(self, position: Position) -> FluidBlock | None:
        """Return the row of the block at a position. That of a fuel block is its top slice."""
        return self._blocks[self._rows[position]] if position in self._rows else None

    def beside(self, position: Position) -> list[FluidBlock]:
        """List the blocks of the network that share a face with a position, in the order of `FACES`."""
        return [self._blocks[self._rows[place]] for place in neighbours(position) if place in self._rows]
