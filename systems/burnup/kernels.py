"""The slow step of burnup. Every slice gathers its energy each second, and they take turns to be burnt by it."""

from components.clock import SLOW_CLOCK_FACTOR, TICKS_PER_SECOND, Clock
from components.core import Core
from components.declare import Rows
from components.flux import FluxLattice
from components.fuel import HEAVY_COUNT, J_PER_MWD, FuelAssembly, FuelSlice
from components.fuel_model import FuelModel
from components.plant import Plant
from components.rules import Rules
from systems.physics.lattice.fit import fit_lattice
from systems.physics.nuclides.clocks import burnup_clock_factor
from systems.physics.nuclides.depletion import burn_slice, mix_yields
from systems.physics.nuclides.products import advance_products, free_products
from systems.physics.pacing import is_slow_step
from world.kernel import kernel, rows_in

TURN_TICKS = 4 * TICKS_PER_SECOND
"""A turn brings the whole core's change over this time, on average: a third of a pcm in a light-water core."""
TURN_TICK = 7
"""Within its second. A refit takes as long as all the rest of a slow step, so it has a tick to itself."""
SLICES_PER_TURN_TAKER = 512
"""A larger core has several slices take each turn, so that none waits for more than about half an hour."""
REFIT_SHARE = 1e-4
"""Cross sections are fitted again once the masses have moved by this share of the fissile mass."""


@kernel
def gather_energy(core: Core, slices: Rows[FuelSlice], power_w: float, physical_s: float) -> None:
    """Share a time at a power among one core's slices, and bring its mean burnup up to date."""
    yielded_j = mass_kg = 0.0
    for fuel in slices:
        inventory, energy_j = fuel.inventory, power_w * fuel.power_share * physical_s
        inventory.yielded_j += energy_j
        inventory.waiting_j += energy_j
        inventory.waiting_s += physical_s
        slice_kg = inventory.products_kg
        for nuclide in range(HEAVY_COUNT):
            slice_kg += inventory.heavy_kg[nuclide]
        yielded_j, mass_kg = yielded_j + inventory.yielded_j, mass_kg + slice_kg
    core.history.burnup_mwd_kg = yielded_j / (mass_kg * J_PER_MWD)


@kernel
def _take_turn(
    core: Core,
    assemblies: Rows[FuelAssembly],
    slices: Rows[FuelSlice],
    models: Rows[FuelModel],
    lattices: Rows[FluxLattice],
) -> None:
    history, count = core.history, core.slices.count
    for _ in range(1 + count // SLICES_PER_TURN_TAKER):
        index = history.next_slice
        fuel = slices[core.slices.first + index]
        burn_slice(models[fuel.model], fuel, True)
        mix_yields(assemblies[fuel.assembly], slices)
        if fuel.inventory.unfitted_share > REFIT_SHARE:
            fit_lattice(models[fuel.model], fuel.inventory, lattices[core.flux.lattices.first + index])
            history.refits += 1
        history.next_slice = (index + history.stride) % count


@kernel
def burn_fuel(
    clock: Clock,
    rules: Rules,
    plants: Rows[Plant],
    cores: Rows[Core],
    assemblies: Rows[FuelAssembly],
    slices: Rows[FuelSlice],
    models: Rows[FuelModel],
    lattices: Rows[FluxLattice],
) -> None:
    for core in cores:
        # Stations take their turns in different seconds.
        if (clock.tick + core.station_id * TICKS_PER_SECOND) % TURN_TICKS == TURN_TICK:
            _take_turn(core, assemblies, slices, models, lattices)
        if clock.tick % TICKS_PER_SECOND != 0:
            continue
        history, ledger, own = core.history, plants[core.plant].ledger, rows_in(assemblies, core.assemblies)
        if is_slow_step(clock, rules):
            burning_s = history.step_s * burnup_clock_factor(rules)
            gather_energy(core, rows_in(slices, core.slices), history.step_w, burning_s)
            made_bq, lost_bq = advance_products(own, history.step_w, history.step_s * SLOW_CLOCK_FACTOR, burning_s)
            ledger.activity_net_bq += made_bq - lost_bq
            ledger.activity_gross_bq += made_bq + lost_bq
        free_products(own, history.freed_bq)
