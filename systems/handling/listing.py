"""What can be read about an assembly, wherever it is. Nothing here changes the world."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, get_args

from components.clock import AMBIENT_K
from components.core import Core
from components.damage import Dropped
from components.declare import NO_ROW, Position
from components.fuel import FuelAssembly, FuelSlice
from components.places import Carried, Machine, Stowed
from components.sources import Kept
from components.stations import Station, Structure
from systems.building.stowage import holds_fuel, is_wrecked, rested, stands_in_water
from systems.burnup.build import fresh_assembly
from systems.physics.fuel_design import design_of
from systems.physics.fuel_rows import activity_bq, burnup_mwd_kg, heavy_metal_kg, lift_assembly
from world.arguments import AnyStation, OptionalPlace
from world.commands import Call, command
from world.items import describe, locate
from world.kernel import rows_in
from world.pools import Pools
from world.space import positions_in, spell
from world.stations import places_of, station_at
from world.world import World

MAX_LISTED = 200


class Cooling(StrEnum):
    CORE = "CORE"
    WATER = "WATER"
    AIR = "AIR"


@dataclass(frozen=True)
class FuelInfo:
    id: int
    block: str
    """Its design, as the block that it is in a core."""
    cooling: Cooling
    heavy_metal_kg: float
    burnup_mwd_kg: float
    decay_heat_w: float
    temperature_k: float
    """The mean over the pellets of its hottest slice."""
    activity_bq: float


def fuel_id_at(world: World, position: Position) -> int:
    """Return the id of the assembly in a block, or else of the first that was dropped there, or zero."""
    if has_standing_fuel(world, position):
        return world.entities.id_of(Machine, position) or 0
    return next((item.id for item in world.entities.all(Dropped) if item.position == position), 0)


def has_standing_fuel(world: World, position: Position) -> bool:
    return holds_fuel(world.block(position)) and not is_wrecked(world, position)


def fuel_at(world: World, position: Position) -> FuelInfo | None:
    if not (fuel_id := fuel_id_at(world, position)):
        return None
    if stowed := world.entities.find(Stowed, fuel_id):
        return _of_stowed(world, stowed)
    block = world.block(position).text
    if lifted := _lift_from_core(world, position, fuel_id):
        return _info(fuel_id, block, Cooling.CORE, lifted)
    return _of_stowed(world, Stowed(fuel_id, "", block, world.tick, stands_in_water(world, position)))


def carried_by(world: World, actor: str) -> FuelInfo | None:
    carried = world.entities.lookup(Carried, actor)
    return _of_stowed(world, world.entities.get(Stowed, carried.id)) if carried else None


@command("fuel inspect", logged=False)
def inspect(call: Call, position: OptionalPlace = None) -> str:
    """Show the assembly at a place, or the one that you carry."""
    if position is None:
        info = carried_by(call.world, call.actor)
        return _line(info, f"carried by {call.actor}") if info else f"{call.actor} carries no fuel."
    if info := fuel_at(call.world, position):
        return _line(info, f"at {spell(position)}")
    return f"There is no fuel in the {call.world.block(position).name} at {spell(position)}."


@command("fuel list", logged=False)
def list_fuel(call: Call, station: Annotated[Station | None, get_args(AnyStation)[1]] = None) -> str:
    """List the assemblies in a station's core or, with no station, all that are in none."""
    world, entities = call.world, call.world.entities
    if station:
        places = positions_in(places_of(entities.get(Structure, station.id)))
        in_core = (place for place in places if has_standing_fuel(world, place) and not _is_rack(world, place))
        ids = [fuel_id for place in in_core if (fuel_id := fuel_id_at(world, place))]
    else:
        in_stations = {place for each in entities.all(Structure) for place in positions_in(places_of(each))}
        apart = (place for place in entities.keys(Machine) if place not in in_stations or _is_rack(world, place))
        ids = sorted(fuel_id_at(world, place) for place in apart if has_standing_fuel(world, place))
        ids = [loose.id for loose in entities.all(Stowed) if not entities.find(Machine, loose.id)] + ids
    lines = []
    for fuel_id in ids[:MAX_LISTED]:
        if carried := entities.find(Carried, fuel_id):
            info, where = carried_by(world, carried.actor), f"carried by {carried.actor}"
        elif dropped := entities.find(Dropped, fuel_id):
            info, where = _of_stowed(world, entities.get(Stowed, fuel_id)), f"dropped at {spell(dropped.position)}"
        elif entities.find(Kept, fuel_id) and (kept := locate(world, fuel_id)):
            info, where = _of_stowed(world, entities.get(Stowed, fuel_id)), describe(world, kept)
        else:
            position = entities.get(Machine, fuel_id).position
            info, where = fuel_at(world, position), f"at {spell(position)}"
        assert info is not None
        lines.append(_line(info, where))
    lines += [f"and {len(ids) - MAX_LISTED:,} more"] * (len(ids) > MAX_LISTED)
    return "\n".join(lines) or (f"{station.name} has no fuel." if station else "There is no fuel outside a core.")


def _is_rack(world: World, position: Position) -> bool:
    """A station can count a rack's place among its own, if a sensor was lost there."""
    return world.block(position).type.part == "rack"


def _line(info: FuelInfo, where: str) -> str:
    cooling = "a core" if info.cooling is Cooling.CORE else info.cooling.lower()
    return (
        f"Assembly {info.id} {where}, in {cooling}: {info.block}, {info.burnup_mwd_kg:.3g} MWd/kg, "
        f"{info.decay_heat_w:,.0f} W of decay heat, {info.temperature_k:.1f} K, {info.activity_bq:.3g} Bq"
    )


def _lift_from_core(world: World, position: Position, fuel_id: int) -> Pools | None:
    if (station := station_at(world, position)) is None:
        return None
    pools, plant = world.plants.find(station.id)
    if plant.core == NO_ROW:
        return None
    span = pools[Core][plant.core].assemblies
    rows = (rows_in(pools[FuelAssembly], span)["id"] == fuel_id).nonzero()[0]
    return lift_assembly(pools, int(span.first + rows[0])) if len(rows) else None


def _of_stowed(world: World, stowed: Stowed) -> FuelInfo:
    if stowed.content:
        lifted = rested(world, stowed)
    else:
        lifted = fresh_assembly(world.catalogue.library, design_of(world.catalogue.parse(stowed.block)))
    return _info(stowed.id, stowed.block, Cooling.WATER if stowed.in_water else Cooling.AIR, lifted)


def _info(fuel_id: int, block: str, cooling: Cooling, lifted: Pools) -> FuelInfo:
    # Fuel that has never been in a core has no temperatures yet.
    temperature_k = float(lifted[FuelSlice]["heat"]["fuel_temperature_k"].max()) or AMBIENT_K
    return FuelInfo(
        fuel_id,
        block,
        cooling,
        heavy_metal_kg(lifted),
        burnup_mwd_kg(lifted),
        float(lifted.one(FuelAssembly).decay.power_w),
        temperature_k,
        activity_bq(lifted),
    )
