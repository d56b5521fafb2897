"""Bringing all of a station's solids to their steady heat, or to none."""

import math

from components.boiling import NO_CRISIS_W_M2
from components.clock import AMBIENT_K
from components.core import Core
from components.declare import NO_ROW
from components.fluid import FluidNode
from components.fuel import FuelSlice
from components.heat import HIGHEST_DNBR, Channel
from components.tubes import TubeWall
from systems.cooling.kernels import refresh_coolant
from systems.heat_structures.kernels import follow_decay_shape, refresh_core
from systems.stand_ins.kernels import choose_stand_ins
from systems.stand_ins.system import dismiss_stand_ins
from systems.structure.steady.air_cooled import settle_air_cooled
from systems.structure.steady.liquid_cooled import settle_liquid_cooled, settle_stand_ins
from systems.structure.steady.tubes import settle_tubes
from world.pools import Pools
from world.rows import words_of

_TOUCHED = (Core, FuelSlice, TubeWall, FluidNode)


def settle_solids(pools: Pools) -> bool:
    """Bring fuel, moderator and tubes to the state that ticks leave unchanged while the fluid and power stay as now.

    The nodes' wall heat is set to match. The ledger is the caller's to book. If there is no such state, return False
    and leave everything as it was.
    """
    before = {kind: words_of(pools[kind]).copy() for kind in _TOUCHED}
    pools[FluidNode]["wall_heat_w"] = pools[FluidNode]["dome_heat_w"] = 0.0
    if len(pools[TubeWall]):
        pools.call(settle_tubes)
    if not len(pools[Core]):
        return True
    pools.call(refresh_coolant)
    pools.call(follow_decay_shape, math.inf)
    flooded = pools[Channel]["flooded"]
    if (flooded.all() or pools.call(settle_air_cooled)) and (not flooded.any() or pools.call(settle_liquid_cooled)):
        pools.call(choose_stand_ins)
        if pools.one(Core).heat.stand_ins.active:
            pools.call(settle_stand_ins)
            dismiss_stand_ins(pools)
        air_w = pools.call(refresh_core)
        if (air := pools.one(Core).cooling.air) != NO_ROW:
            pools[FluidNode][air].wall_heat_w += air_w
        return True
    for kind, words in before.items():
        words_of(pools[kind])[:] = words
    return False


def make_cold(pools: Pools) -> None:
    """Bring every solid to ambient, whatever the fluid's temperature. The ledger is the caller's to book."""
    walls, slices = pools[TubeWall], pools[FuelSlice]
    walls["energy_j"] = walls["heat_w"] = walls["exposed_excess_k"] = 0.0
    for surface in ("immersed_inner", "immersed_outer", "exposed_inner", "exposed_outer"):
        walls[surface] = (AMBIENT_K, 0.0, False, 0)
    pools[FluidNode]["wall_heat_w"] = pools[FluidNode]["dome_heat_w"] = 0.0
    if not len(pools[Core]):
        return
    heat, pins = slices["heat"], slices["pins"]
    heat["fuel_energy_j"] = heat["moderator_energy_j"] = 0.0
    heat["fuel_temperature_k"] = heat["moderator_temperature_k"] = AMBIENT_K
    for pin in (pins["average"], pins["hot"]):
        pin["rings_j_kg"] = pin["clad_j_m"] = pin["gap_w_m"] = 0.0
        pin["surface"] = (AMBIENT_K, 0.0, False, 0)
    pins["channel_wall"], pins["critical_w_m2"] = (AMBIENT_K, 0.0, False, 0), NO_CRISIS_W_M2
    pools.one(Core).heat.mdnbr = HIGHEST_DNBR
    pools.call(refresh_coolant)
    pools.call(refresh_core)
