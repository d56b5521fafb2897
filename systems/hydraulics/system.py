"""The fluid network's place in the schedule, and its tags."""

from functools import partial

from components.declare import NO_ROW, Position
from components.fluid import FlowLink, FluidNode
from components.stations import Station
from systems.hydraulics.kernels import flow_fluids
from systems.physics.fluid_map import fluid_block_at
from world.stations import station_at
from world.system import KernelSystem
from world.tags import Tag
from world.world import World


def _count_nodes(world: World, station: Station) -> int:
    network = world.plants.find(station.id)[1].network
    return int(network.nodes.count - network.boundaries.count)


def _read_block(world: World, position: Position, of_link: bool) -> float:
    if (station := station_at(world, position)) is None:
        return 0.0
    pools, plant = world.plants.find(station.id)
    if (block := fluid_block_at(pools, plant, position)) is None or (
        block.through if of_link else block.node
    ) == NO_ROW:
        return 0.0
    return float(pools[FlowLink][block.through].flow_kg_s if of_link else pools[FluidNode][block.node].void)


HYDRAULICS = KernelSystem(
    "hydraulics",
    flow_fluids,
    tags=[
        Tag(
            "station",
            "model.hydraulic_nodes",
            "",
            "The nodes that its fluid blocks contract to, without the room, supplies and condensers.",
            _count_nodes,
            steady=True,
        ),
        Tag(
            "block",
            "model.flow",
            "kg/s",
            "Through the pipe, machine or fuel there, with all the columns that share its way.",
            partial(_read_block, of_link=True),
        ),
        Tag(
            "block",
            "model.void",
            "",
            "The share of steam and gas there, by volume.",
            partial(_read_block, of_link=False),
        ),
    ],
)
