"""The steady heat of fuel that air cools."""

from components.clock import AMBIENT_K
from components.core import Core
from components.declare import NO_ROW, Rows
from components.fuel import FuelAssembly, FuelSlice
from components.heat import Channel
from systems.cooling.air_channels import fit_films, march_air
from systems.heat_structures.air_cooled import heat_air_cooled, heat_flows_w
from systems.heat_structures.kernels import refresh_paths
from systems.heat_structures.moderator_cooler import cooler_w_k
from systems.physics.air import HEAT_CAPACITY_J_KG_K
from systems.physics.lumps import lump_energy_j
from systems.structure.steady.relaxing import HOTTEST_K, SETTLED_K, lost_outside_w, stepped_k
from world.kernel import kernel

_ROUNDS = 20_000


@kernel
def _relax_air_cooled(core: Core, assemblies: Rows[FuelAssembly], slices: Rows[FuelSlice], shift_k: float) -> float:
    """Move each slice to where its surroundings would hold it, and on by a shift. Return the largest move."""
    largest_k, coldest_k = 0.0, min(core.cooling.air_inlet_k, AMBIENT_K)
    for piece in slices:
        if piece.pins.design != NO_ROW:
            continue
        heat, decay = piece.heat, assemblies[piece.assembly].decay
        prompt_w = core.kinetics.mean_power_w * (piece.power_share * decay.prompt_share)
        fuel_w, moderator_w, _, _ = heat_flows_w(piece, prompt_w, decay.power_w * heat.decay_share)
        moderator_w -= lost_outside_w(core, heat)
        across_w_k = heat.fuel_to_moderator_w_k
        fuel_w_k = piece.coolant.fuel_w_k + across_w_k
        # The moderator follows the fuel's move, so the pair is solved together.
        moderator_w_k = piece.coolant.moderator_w_k + heat.conducting_w_k + across_w_k * (1.0 - across_w_k / fuel_w_k)
        moderator_w_k += heat.outside_w_k + cooler_w_k(core.heat.cooler, heat)
        moderator_k = (moderator_w + fuel_w * across_w_k / fuel_w_k) / max(moderator_w_k, 1e-9 * across_w_k)
        fuel_k = (fuel_w + across_w_k * moderator_k) / fuel_w_k
        largest_k = max(largest_k, abs(fuel_k), abs(moderator_k))
        heat.fuel_energy_j = lump_energy_j(heat.fuel, stepped_k(heat.fuel_temperature_k, fuel_k + shift_k, coldest_k))
        moved_k = stepped_k(heat.moderator_temperature_k, moderator_k + shift_k, coldest_k)
        heat.moderator_energy_j = lump_energy_j(heat.moderator, moved_k)
    return largest_k


@kernel
def settle_air_cooled(
    core: Core, channels: Rows[Channel], assemblies: Rows[FuelAssembly], slices: Rows[FuelSlice]
) -> bool:
    """Relax the very balances that a tick uses, until none is left over."""
    carried_w_k = 2.0 * core.cooling.air_kg_s * HEAT_CAPACITY_J_KG_K
    for _ in range(_ROUNDS):
        fit_films(core.cooling, channels, slices)
        march_air(core.cooling, channels, slices)
        refresh_paths(core, slices)
        totals, cooled_w = heat_air_cooled(core, channels, assemblies, slices, 0.0)
        if not totals.peak_fuel_k < HOTTEST_K:
            return False
        gained_w, held_w_k = totals.thermal_w - cooled_w, carried_w_k
        for piece in slices:
            if piece.pins.design == NO_ROW:
                gained_w += piece.heat.conducted_w - lost_outside_w(core, piece.heat)
                held_w_k += 2.0 * cooler_w_k(core.heat.cooler, piece.heat)
        # With little air, slices hold one another still. Moving them all at once closes the whole core's balance.
        largest_k = _relax_air_cooled(core, assemblies, slices, gained_w / held_w_k if held_w_k > 0.0 else 0.0)
        heat_air_cooled(core, channels, assemblies, slices, 0.0)
        if largest_k < SETTLED_K:
            return True
    return False
