"""The admin's short cut past days of burnup."""

import math
from typing import Annotated

import numpy as np

from blocks.values import Number
from components.core import Core
from components.declare import NO_ROW, Rows
from components.errors import BadInput, Refused
from components.fuel import J_PER_MWD, FuelAssembly, FuelSlice
from components.fuel_model import FuelModel
from components.journal import Action
from components.plant import Plant
from systems.burnup.build import follow_inventory
from systems.burnup.kernels import gather_energy
from systems.decay_heat.build import run_decay_heat
from systems.decay_heat.kernels import total_decay_heat
from systems.flux.static import k_effective, settle_shape
from systems.fuel_damage.kernels import store_wigner
from systems.kinetics.steady import NEARLY_CRITICAL, set_steady_power
from systems.physics.ageing import rest_on_clocks
from systems.physics.fuel_rows import burnup_mwd_kg, fuel_mass_kg
from systems.physics.nuclides.clocks import DAY_S
from systems.physics.nuclides.depletion import burn_slice, mix_yields
from systems.physics.nuclides.poisons import advance_poisons
from systems.physics.nuclides.products import advance_products
from systems.sensors.build import settle_sensors
from systems.structure.ledgers import booking_all
from systems.structure.refit import judge_now
from systems.structure.source_level import wake_to_sources
from world.arguments import AnyStation
from world.commands import Call, command
from world.kernel import kernel
from world.pools import Pools
from world.stations import running_plant

MOST_MWD_KG = 100.0
STEP_MWD_KG = 0.1
COOLING_S = 7.0 * DAY_S


@command("age", admin_only=True, action=Action.ADMIN)
def age(call: Call, station: AnyStation, burnup: Annotated[float, Number(0, MOST_MWD_KG, "MWd/kg")]) -> str:
    """Burn a subcritical core evenly to a mean burnup, as if at rated power, and let it stand for a week."""
    world = call.world
    if running_plant(world, station).core == NO_ROW:
        raise BadInput(f"{station.name} has no fuel")
    pools = world.plants.copy_of(station.id)
    core, now_mwd_kg = pools.one(Core), burnup_mwd_kg(pools)
    if burnup <= now_mwd_kg:
        raise BadInput(f"{station.name} is at {now_mwd_kg:.4g} MWd/kg already, and burnup cannot be taken back")
    if core.budget.total >= NEARLY_CRITICAL:
        raise Refused("NOT_SHUT_DOWN", f"{station.name} can be aged only while subcritical; scram it first", station.id)
    with booking_all(pools):
        burn_evenly(pools, burnup - now_mwd_kg, float(pools.one(Plant).rated_power_w))
        rest_on_clocks(pools, COOLING_S, COOLING_S, COOLING_S, COOLING_S)
    follow_inventory(pools)
    pools.call(total_decay_heat)
    set_steady_power(core, 0.0)
    settle_shape(pools)
    if 1.0 - 1.0 / (k_eff := k_effective(pools)) >= NEARLY_CRITICAL:
        message = f"that would leave {station.name} at k_eff {k_eff:.4f}; put its rods in or add boron first"
        raise Refused("WOULD_BE_CRITICAL", message, station.id)
    wake_to_sources(pools)
    settle_sensors(pools)  # Curium raises the source level at a stroke, which would read as a short period.
    judge_now(world, pools)
    world.plants.install(station.id, pools)
    world.review_chunks()
    return (
        f"{station.name} is at {burnup:g} MWd/kg and k_eff {k_eff:.4f}, with {core.decay_power_w:.3g} W of decay heat."
    )


def burn_evenly(pools: Pools, gain_mwd_kg: float, power_w: float) -> None:
    """Give every kilogram the same energy, in each lattice's working state and on one physical clock."""
    slices, inventories = pools[FuelSlice], pools[FuelSlice]["inventory"]
    slices["power_share"] = (np.sum(inventories["heavy_kg"], axis=1) + inventories["products_kg"]) / fuel_mass_kg(pools)
    pools[FuelAssembly]["power_share"] = np.bincount(slices["assembly"], slices["power_share"])
    physical_s = gain_mwd_kg * J_PER_MWD * fuel_mass_kg(pools) / power_w
    steps = math.ceil(gain_mwd_kg / STEP_MWD_KG)
    for _ in range(steps):
        pools.call(_burn_step, power_w, physical_s / steps)
    run_decay_heat(pools, power_w, physical_s)
    pools.call(store_wigner, power_w, physical_s, 0.0)


@kernel
def _burn_step(
    core: Core,
    assemblies: Rows[FuelAssembly],
    slices: Rows[FuelSlice],
    models: Rows[FuelModel],
    power_w: float,
    physical_s: float,
) -> None:
    gather_energy(core, slices, power_w, physical_s)
    for fuel in slices:
        burn_slice(models[fuel.model], fuel, False)
    for assembly in assemblies:
        mix_yields(assembly, slices)
    advance_poisons(slices, power_w, physical_s)
    advance_products(assemblies, power_w, physical_s, physical_s)
