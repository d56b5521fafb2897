"""The places of strain and of ruptures in the schedule, their command and their tags."""

from collections.abc import Callable
from typing import Annotated

from blocks.values import Number
from components.atmosphere import Atmosphere
from components.declare import Position, Rows
from components.errors import BadInput
from components.fluid import FluidNode
from components.journal import Action, Severity
from components.places import Leak, Machine
from components.plant import Plant
from components.rods import Rod
from components.ruptures import Strain, Wall
from components.stations import Station
from systems.physics.fluid_map import fluid_block_at
from systems.ruptures.bursts import burst
from systems.ruptures.corrosion import RATE_FACTOR, corrode
from systems.ruptures.equipment import fail_hot_instruments, jam_rods
from systems.ruptures.kernels import HARSH_K, LOOK_TICKS, anything_gives, blocks_need_a_look, load_pa, strain_plants
from world import journal
from world.arguments import Place
from world.commands import Call, command
from world.kernel import rows_in
from world.space import spell
from world.stations import mark_stale, own_row, row_index, running_plant, station_at
from world.system import KernelSystem, PythonSystem
from world.tags import Tag
from world.words import join_words
from world.world import World


def give_way(world: World) -> None:
    live, tick = world.plants.live, world.tick
    for strain in live[Strain]:
        station_id = int(live[Plant][strain.plant].station_id)
        if strain.bursting:
            burst(world, strain)
        if strain.jamming:
            strain.jamming = False
            jam_rods(world, station_id)
        if tick % LOOK_TICKS == 0:
            if strain.leaks:
                corrode(world, station_id)
            if strain.soak_k > HARSH_K or blocks_need_a_look(tick, world.agenda.heat_due_tick):
                fail_hot_instruments(world, station_id, float(strain.soak_k))


@command("inject flaw", admin_only=True, sees_structure=True)
def inject_flaw(call: Call, position: Place, *, depth: Annotated[float, Number(0, 0.999)]) -> str:
    """Take a share of the wall off a pipe, a vessel or an exchanger, until the block is replaced."""
    world, block = call.world, call.world.block(position)
    station, wall = station_at(world, position), None
    if station and block.type.ports:
        plant = running_plant(world, station)
        if (row := fluid_block_at(world.plants.live, plant, position)) is not None:
            wall = next((each for each in _walls(world, station) if each.node == row.node), None)
    if station is None or wall is None:
        raise BadInput(f"the {block.name} at {spell(position)} holds no station's pressure")
    wall.machine_id, wall.left_share = world.entity_at(position), 1.0 - depth
    mark_stale(world, station.id, call.actor)
    journal.record(world, station.id, call.actor, Action.ADMIN, Severity.CRITICAL, join_words(call.words))
    return f"The {block.name} at {spell(position)} has {1.0 - depth:.1%} of its wall left."


def _walls(world: World, station: Station) -> Rows[Wall]:
    pools, index = world.plants.find(station.id)[0], row_index(world, station.id)
    return next((rows_in(pools[Wall], each.walls) for each in pools[Strain] if each.plant == index), pools[Wall][:0])


def _wall_load(world: World, station: Station) -> float:
    nodes, room_pa = world.plants.find(station.id)[0][FluidNode], own_row(world, station.id, Atmosphere).pressure_pa
    return float(max([0.0, *(load_pa(wall, nodes, room_pa) / wall.burst_pa for wall in _walls(world, station))]))


def _most(field: str) -> Callable[[World, Station], float]:
    return lambda world, station: float(_walls(world, station)[field].max(initial=0.0))


def _stuck_rods(world: World, station: Station) -> int:
    pools, plant = world.plants.find(station.id)
    return int(rows_in(pools[Rod], plant.rods)["stuck"].sum())


def _hole_m2(world: World, position: Position) -> float:
    leak = world.entities.find(Leak, world.entities.id_of(Machine, position) or 0)
    return leak.area_m2 if leak else 0.0


STRAIN = KernelSystem(
    "strain",
    strain_plants,
    tags=[
        Tag("station", "model.wall_load", "", "The highest share of its bursting pressure on any wall.", _wall_load),
        Tag("station", "model.wall_temperature", "K", "The hottest pipe, vessel or tube.", _most("metal_k")),
        Tag(
            "station",
            "model.creep",
            "",
            "The largest share of its creep life that a wall has used.",
            _most("creep_used"),
        ),
    ],
)
RUPTURES = PythonSystem(
    "ruptures",
    anything_gives,
    give_way,
    commands=[inject_flaw],
    settings=[RATE_FACTOR],
    tags=[
        Tag("station", "model.stuck_rods", "", "The rods whose channels have failed.", _stuck_rods, steady=True),
        Tag("block", "hole", "m²", "The area of the hole in a block, or 0.", _hole_m2, steady=True),
    ],
)
