"""Fuel losing its shape. Its rows pass to the melt in the same tick, so that no command can come between."""

import math

import numpy as np

from components.accidents import Escape, Melt
from components.core import Core
from components.damage import DamageKind
from components.declare import NO_ROW, Position, Span
from components.fluid import FluidBlock, FluidNode
from components.fuel import FuelAssembly, FuelSlice
from components.fuel_damage import Endurance
from components.journal import Action, Severity
from components.places import Wrecked
from components.players import SERVER
from components.stations import Station
from systems.accidents.steam_explosion import explode, mixing_in_core, mixing_in_pour
from systems.physics.nuclides.volatility import GAP_SHARES, GROUP_OF, MELT_SHARES
from systems.physics.places import place_of, squared_distance_m2
from systems.structure.rebuild import rebuild_stale
from world import journal
from world.alarms import raise_alarm
from world.damage import request_damage
from world.kernel import rows_in
from world.pools import Pools
from world.space import positions_in, spell
from world.stations import mark_stale, own_row
from world.volume import Mask
from world.words import counted
from world.world import World


def collapse(world: World, station: Station) -> None:
    """Wreck each assembly of which some slice is past its limit."""
    pools, plant = world.plants.find(station.id)
    core, melt = pools[Core][plant.core], own_row(world, station.id, Melt)
    falling = [each for each in rows_in(pools[FuelAssembly], core.assemblies) if _past_limit(pools, each).any()]
    places = [place_of(each) for each in falling]
    work_j = mixing_in_core(pools, falling)
    if melt.mass_kg == 0.0:
        vessel = _inlet_nearest(world, pools, plant.network.blocks, core.cooling.inlet, places[0])
        flooded = pools[FuelSlice][falling[0].slices.first].pins.design != NO_ROW
        melt.in_vessel = flooded and vessel is not None
        melt.x, melt.y, melt.z = vessel if flooded and vessel else places[0]
    for assembly, place in zip(falling, places, strict=True):
        _release(pools, assembly, own_row(world, station.id, Escape))
        world.entities.put(Wrecked(int(assembly.id)))
        # A block that is mostly moderator is still standing when its rods have run out.
        if not pools[Endurance][pools[FuelSlice][assembly.slices.first].damage.endurance].moderator_kg:
            request_damage(world, station.id, DamageKind.MELT_THROUGH, place, 0.0, "collapsed fuel")
    detail = f"the fuel of {counted(len(places), 'block')} has collapsed, first at {spell(places[0])}"
    journal.record(
        world,
        station.id,
        SERVER,
        Action.FUEL_MELT,
        Severity.CRITICAL,
        detail,
        count=len(places),
        fold_ticks=journal.MINUTE_TICKS,
    )
    raise_alarm(world, station.id, Action.FUEL_MELT, 1, f"Fuel is melting at {station.name}.")
    mark_stale(world, station.id, SERVER)
    rebuild_stale(world)
    if (vessel_node := own_row(world, station.id, Melt).node) != NO_ROW:
        node = world.plants.live[FluidNode][vessel_node]
        work_j = max(work_j, mixing_in_pour(world, station, node.level * node.volume_m3, node.pressure_pa))
    explode(world, station, places[0], work_j)


def _past_limit(pools: Pools, assembly: FuelAssembly) -> Mask:
    slices = rows_in(pools[FuelSlice], assembly.slices)
    past: Mask = slices["heat"]["fuel_temperature_k"] >= pools[Endurance]["collapse_k"][slices["damage"]["endurance"]]
    return past


def _release(pools: Pools, assembly: FuelAssembly, escape: Escape) -> None:
    """Let out what was loose already, the gaps of the rods that were still whole, and the molten slices' volatiles."""
    damage = rows_in(pools[FuelSlice], assembly.slices)["damage"]
    whole = 1.0 - math.fsum(damage["failed_share"].tolist()) / len(damage)
    molten = int(_past_limit(pools, assembly).sum()) / len(damage)
    in_gaps = whole * pools[Endurance][int(damage["endurance"][0])].has_gap
    shares = np.minimum(assembly.loosened + in_gaps * GAP_SHARES + molten * MELT_SHARES, 1.0)
    leaving_bq = shares[GROUP_OF] * assembly.products_bq
    assembly.products_bq[:] -= leaving_bq
    escape.circuit_bq[:] += leaving_bq


def _inlet_nearest(world: World, pools: Pools, span: Span, inlet: int, place: Position) -> Position | None:
    blocks = rows_in(pools[FluidBlock], span)
    own = blocks[((blocks["node"] == inlet) & (blocks["volume_m3"] > 0.0)).nonzero()[0]]
    places = positions_in(np.column_stack([own[axis] for axis in "xyz"]))
    places = [other for other in places if world.block(other).type.part == "inlet"]
    return min(places, key=lambda other: (other[1], squared_distance_m2(other, place), other), default=None)
