"""The tick of the flux system."""

from components.clock import TICK_S, TICKS_PER_SECOND, Clock
from components.core import Core, Mass
from components.declare import Rows
from components.flux import FluxCoupling, FluxEquation, FluxLattice, FluxNode, FluxWeight
from components.fuel import FuelAssembly, FuelSlice
from components.fuel_model import FuelModel
from components.kinetics import FISSION_GROUPS
from components.reactivity import PCM
from components.rules import Rules
from systems.flux.balance import balance_cold_nodes, balance_nodes
from systems.flux.worth import adopt_shape
from systems.physics.flux_budget import sum_effects
from systems.physics.flux_solvers import find_driven_shape, find_eigenshape
from systems.physics.pacing import check_ticks
from world.exact import exp
from world.kernel import fragment, kernel, rows_in
from world.kernel_data import zeros_on_stack

REFRESH_TICK = 12
"""Within each second. It keeps apart from the slow step and the long steps, so that no tick has to carry them all."""
ROD_TRAVEL_PER_REFRESH = 0.02
HEATING_PER_REFRESH = 0.1
"""A burst that adds this share to the fuel's temperature brings the refresh forward."""
COOLANT_CHANGE_PER_REFRESH = 200.0 * PCM
STEPS_PER_REFRESH = 12
PROMPT_MARGIN = 0.2
"""How many dollars short of prompt critical the shape equation is held, so that it keeps an answer."""

COLD_TICKS_AT_POWER = 10 * TICKS_PER_SECOND
COLD_STEPS_MOVING = 16
COLD_STEPS_STILL = 128
COLD_TOLERANCE = 1e-6
COLD_SEED = 0.02
"""Flux given to every node when rods move, so that a quiet lump of fuel is found if it is now the most reactive."""
_for_each_group = zeros_on_stack(FISSION_GROUPS)


@kernel
def advance_precursors(core: Core, slices: Rows[FuelSlice]) -> None:
    """Let each slice's precursors decay, and share by power those that point kinetics has made since the last time."""
    kinetics, held_j, left, born_j = core.kinetics, _for_each_group(), _for_each_group(), _for_each_group()
    for fuel in slices:
        for group in range(FISSION_GROUPS):
            held_j[group] += fuel.precursors_j[group]
    for group in range(FISSION_GROUPS):
        left[group] = exp(-kinetics.decay_constants_per_s[group] * core.flux.ticks_since_refresh * TICK_S)
        if left[group] * held_j[group] > kinetics.precursors_j[group]:
            left[group] = kinetics.precursors_j[group] / held_j[group]
        born_j[group] = max(kinetics.precursors_j[group] - left[group] * held_j[group], 0.0)
    for fuel in slices:
        power_share = fuel.power_share
        for group in range(FISSION_GROUPS):
            fuel.precursors_j[group] = left[group] * fuel.precursors_j[group] + born_j[group] * power_share


@kernel
def drive_shape(
    core: Core,
    slices: Rows[FuelSlice],
    nodes: Rows[FluxNode],
    equations: Rows[FluxEquation],
    couplings: Rows[FluxCoupling],
    eigenvalue: float,
    most_steps: int,
) -> None:
    """Solve for the shape that the delayed neutrons and the sources sustain."""
    kinetics = core.kinetics
    for index in range(len(nodes)):
        delayed_w = 0.0
        for group in range(FISSION_GROUPS):
            delayed_w += kinetics.decay_constants_per_s[group] * slices[index].precursors_j[group]
        equations[index].drive = delayed_w * equations[index].production / nodes[index].power + nodes[index].source_w
    shift = min(1.0 - kinetics.beta + core.budget.external, eigenvalue - PROMPT_MARGIN * kinetics.beta)
    if not find_driven_shape(equations, couplings, shift, most_steps):
        # Prompt neutrons alone set the shape.
        find_eigenshape(equations, couplings, most_steps, COLD_TOLERANCE)


@kernel
def follow_cold_shape(
    core: Core,
    slices: Rows[FuelSlice],
    nodes: Rows[FluxNode],
    equations: Rows[FluxEquation],
    couplings: Rows[FluxCoupling],
    lattices: Rows[FluxLattice],
    models: Rows[FuelModel],
) -> None:
    """Bring the cold eigenshape nearer to that of the present rods, boron and fuel, unless it is there already."""
    flux = core.flux
    boron_ppm = 0.0
    for fuel in slices:
        boron_ppm += fuel.coolant.boron_ppm
    moved = core.rod_travel != flux.cold_rod_travel or boron_ppm != flux.cold_boron_ppm
    if flux.cold_settled and not moved and flux.cold_refits == core.history.refits:
        return
    balance_cold_nodes(slices, nodes, equations, lattices, models)
    if moved:
        for equation in equations:
            equation.multiplier += COLD_SEED
    steps = COLD_STEPS_MOVING if moved else COLD_STEPS_STILL
    flux.cold_eigenvalue, flux.cold_settled = find_eigenshape(equations, couplings, steps, COLD_TOLERANCE)
    flux.cold_rod_travel, flux.cold_boron_ppm, flux.cold_refits = core.rod_travel, boron_ppm, core.history.refits
    peak = 0.0
    for equation in equations:
        peak = max(peak, equation.multiplier)
    for index in range(len(nodes)):
        nodes[index].cold_shape = equations[index].multiplier / peak


@kernel
def _coolant_has_jumped(core: Core, slices: Rows[FuelSlice], weights: Rows[FluxWeight]) -> bool:
    """Look at this very tick: a slug of water into a dry core is far beyond what the weights can tell."""
    _, _, coolant, boron, _ = sum_effects(core, rows_in(slices, core.slices), rows_in(weights, core.flux.weights))
    return abs(coolant + boron - core.flux.refreshed_coolant) > COOLANT_CHANGE_PER_REFRESH


@fragment
def _stored_j(core: Core) -> float:
    """Return what a tick's fissions leave in the fuel, beyond what is cooled away."""
    return max(core.kinetics.mean_power_w - max(core.heat.balanced_power_w, 0.0), 0.0) * TICK_S


@kernel
def refresh_is_due(clock: Clock, rules: Rules, core: Core, slices: Rows[FuelSlice], weights: Rows[FluxWeight]) -> bool:
    """Tell whether this tick, which has yet to be counted, brings a refresh."""
    flux, budget = core.flux, core.budget
    energy_j = flux.energy_since_refresh_j + _stored_j(core)
    return (
        clock.tick % check_ticks(rules, TICKS_PER_SECOND) == REFRESH_TICK
        or core.rod_travel - flux.refreshed_rod_travel >= ROD_TRAVEL_PER_REFRESH
        or energy_j * budget.heating_k_per_j > HEATING_PER_REFRESH * budget.doppler_temperature_k
        or _coolant_has_jumped(core, slices, weights)
    )


@kernel
def _refresh(
    core: Core,
    assemblies: Rows[FuelAssembly],
    slices: Rows[FuelSlice],
    weights: Rows[FluxWeight],
    nodes: Rows[FluxNode],
    equations: Rows[FluxEquation],
    couplings: Rows[FluxCoupling],
    lattices: Rows[FluxLattice],
    models: Rows[FuelModel],
) -> None:
    """Find a new shape. The step in reactivity is let in over as many ticks as it took to build up.

    After a jump in the coolant the old weights are no guide, so the new answer counts at once.
    """
    flux = core.flux
    doppler, moderator, coolant, boron, rods = sum_effects(core, slices, weights)
    old_feedback = doppler + moderator + coolant + boron
    old_reactivity = flux.static + old_feedback + rods
    has_jumped = abs(coolant + boron - flux.refreshed_coolant) > COOLANT_CHANGE_PER_REFRESH
    guess = min(old_reactivity, core.budget.total - core.budget.external) if has_jumped else old_reactivity
    flux.offset_ticks = flux.ticks_since_refresh
    advance_precursors(core, slices)
    balance_nodes(slices, nodes, equations, lattices, models)
    # A bare constant would have the solvers compiled again for its value.
    drive_shape(core, slices, nodes, equations, couplings, 1.0 - guess, int(STEPS_PER_REFRESH))
    adopt_shape(core, assemblies, slices, weights, nodes, equations, couplings, lattices, models)
    doppler, moderator, coolant, boron, rods = sum_effects(core, slices, weights)
    feedback = doppler + moderator + coolant + boron
    flux.feedback_step = feedback - old_feedback
    flux.offset = 0.0 if has_jumped else flux.offset + (old_reactivity - (flux.static + feedback + rods))


@kernel
def _follow_flux(
    clock: Clock,
    rules: Rules,
    core: Core,
    assemblies: Rows[FuelAssembly],
    slices: Rows[FuelSlice],
    weights: Rows[FluxWeight],
    nodes: Rows[FluxNode],
    equations: Rows[FluxEquation],
    couplings: Rows[FluxCoupling],
    lattices: Rows[FluxLattice],
    models: Rows[FuelModel],
) -> None:
    flux, is_due = core.flux, refresh_is_due(clock, rules, core, slices, weights)
    flux.ticks_since_refresh += 1
    flux.energy_since_refresh_j += _stored_j(core)
    flux.feedback_step = 0.0
    # Only a core that is subcritical without its xenon can count as shut down, which is what the cold shape is for.
    cold_ticks = TICKS_PER_SECOND if core.budget.total < core.budget.xenon else COLD_TICKS_AT_POWER
    is_slow_step = clock.tick % cold_ticks == 0
    if is_due or is_slow_step:
        own_slices, own_nodes = rows_in(slices, core.slices), rows_in(nodes, flux.nodes)
        own_equations, own_couplings = rows_in(equations, flux.equations), rows_in(couplings, flux.couplings)
        own_lattices = rows_in(lattices, flux.lattices)
        if is_due:
            own_assemblies, own_weights = rows_in(assemblies, core.assemblies), rows_in(weights, flux.weights)
            _refresh(
                core,
                own_assemblies,
                own_slices,
                own_weights,
                own_nodes,
                own_equations,
                own_couplings,
                own_lattices,
                models,
            )
        if is_slow_step:
            follow_cold_shape(core, own_slices, own_nodes, own_equations, own_couplings, own_lattices, models)
    if flux.offset_ticks > 0:
        flux.offset -= flux.offset / flux.offset_ticks
        flux.offset_ticks -= 1
    flux.cold_reactivity = 1.0 - flux.cold_eigenvalue + core.budget.external


@kernel
def refresh_flux_shape(
    clock: Clock,
    rules: Rules,
    cores: Rows[Core],
    masses: Rows[Mass],
    assemblies: Rows[FuelAssembly],
    slices: Rows[FuelSlice],
    weights: Rows[FluxWeight],
    nodes: Rows[FluxNode],
    equations: Rows[FluxEquation],
    couplings: Rows[FluxCoupling],
    lattices: Rows[FluxLattice],
    models: Rows[FuelModel],
) -> None:
    """Refresh each mass's shape once a second, and sooner when rods travel, coolant changes or a burst heats fuel."""
    for core in cores:
        if core.masses.count == 0:
            _follow_flux(clock, rules, core, assemblies, slices, weights, nodes, equations, couplings, lattices, models)
    for mass in masses:
        _follow_flux(clock, rules, mass, assemblies, slices, weights, nodes, equations, couplings, lattices, models)
