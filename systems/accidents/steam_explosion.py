"""Molten fuel that meets water, and turns a small share of its heat into work."""

import math

from components.accidents import Melt
from components.damage import DamageKind
from components.declare import NO_ROW, Position
from components.fluid import FluidNode
from components.fuel import FuelAssembly, FuelSlice
from components.fuel_damage import Endurance
from components.journal import Action, Severity
from components.players import SERVER
from components.stations import Station
from systems.physics.melt import read_melt
from systems.physics.places import place_of
from world import journal
from world.alarms import raise_alarm
from world.chance import Purpose, uniform
from world.damage import request_damage
from world.kernel import rows_in
from world.pools import Pools
from world.ruptures import rupture
from world.stations import own_row
from world.world import World

# Estimates. Rods that burst into water in pulse tests have converted about 1 %, and poured oxide a tenth of that.
BURST_CONVERSION = 0.01
POUR_CONVERSION = 0.001
POUR_TRIGGER_CHANCE = 0.3
MOST_POUR_PA = 1e6
"""Above this, the film round a poured drop is too stiff to collapse by itself."""
WATER_FOR_MELT = 1.0
"""The volumes of water that a volume of melt needs in order to mix."""
TEARING_J_M2 = 1e8
"""The work that opens a square metre of a vessel's wall, a few per cent of strain in a cubic metre of steel."""
LEAST_WORK_J = 1e5


def mixing_in_core(pools: Pools, falling: list[FuelAssembly]) -> float:
    """Return the work of those slices that are molten with water still round them. Call it before they are poured."""
    work_j = []
    for piece in (piece for each in falling for piece in rows_in(pools[FuelSlice], each.slices)):
        limit_k = pools[Endurance][piece.damage.endurance].collapse_k
        if piece.pins.design != NO_ROW and piece.heat.fuel_temperature_k >= limit_k:
            node = pools[FluidNode][piece.coolant.node]
            work_j.append(BURST_CONVERSION * piece.heat.fuel_energy_j * (1.0 - node.void))
    return math.fsum(work_j)


def mixing_in_pour(world: World, station: Station, water_m3: float, pressure_pa: float) -> float:
    """Return the work of a melt that falls into a pool, which is zero unless chance triggers it."""
    melt = own_row(world, station.id, Melt)
    chance = uniform(world.seed, station.id, world.tick, Purpose.STEAM_EXPLOSION.value)
    if pressure_pa > MOST_POUR_PA or chance >= POUR_TRIGGER_CHANCE:
        return 0.0
    mixed_share = min(melt.molten_share, water_m3 / (WATER_FOR_MELT * melt.volume_m3))
    return float(POUR_CONVERSION * mixed_share * melt.energy_j)


def explode(world: World, station: Station, origin: Position, work_j: float) -> None:
    """Take the work from the melt. It tears the vessel that the melt is in, and then it is a blast."""
    if work_j < LEAST_WORK_J:
        return
    melt = own_row(world, station.id, Melt)
    melt.energy_j -= work_j
    melt.net_j -= work_j
    melt.gross_j += work_j
    read_melt(melt)
    journal.record(world, station.id, SERVER, Action.STEAM_EXPLOSION, Severity.CRITICAL, f"{work_j:.3g} J of work")
    if melt.in_vessel:
        rupture(world, station.id, place_of(melt), work_j / TEARING_J_M2, "a steam explosion")
    request_damage(world, station.id, DamageKind.BLAST, origin, work_j, "a steam explosion")
    raise_alarm(world, station.id, Action.STEAM_EXPLOSION, 1, f"There has been a steam explosion at {station.name}.")
