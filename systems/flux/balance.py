"""The neutron balance of each node. Every function takes one core's own rows, and all the models."""

from components.declare import Rows
from components.flux import (
    BORON,
    BORON_CAPTURE,
    CONSTANT_COUNT,
    COOLANT_CAPTURE,
    DENSITY,
    FAST_ABSORPTION,
    FAST_DIFFUSION,
    FAST_YIELD,
    POISON,
    ROD_FAST,
    ROD_THERMAL,
    SAMARIUM_SECTION,
    SLOWING,
    THERMAL_ABSORPTION,
    THERMAL_DIFFUSION,
    THERMAL_YIELD,
    VARIABLE_COUNT,
    XENON_SECTION,
    FluxEquation,
    FluxLattice,
    FluxNode,
)
from components.fuel import FuelSlice
from components.fuel_model import FuelModel
from components.kinetics import FISSION_ENERGY_J
from systems.physics.lattice.variables import variables_of
from world.kernel import fragment, kernel
from world.kernel_data import zeros_on_stack

LEAST_SHARE = 0.02
"""Nothing falls below this share of its cold value, however far the straight lines are followed."""
_for_each_constant = zeros_on_stack(CONSTANT_COUNT)


@fragment
def companion(node: FluxNode, lattice: FluxLattice, fitted: int) -> float:
    """Return one of the figures that are fitted along with the constants. Rods and poisons do not move these."""
    cold, change = float(lattice.cold_constants[fitted]), 0.0
    for variable in range(ROD_FAST):
        change += lattice.slopes[variable, fitted] * node.variables[variable]
    return max(cold + change, LEAST_SHARE * cold)


@kernel
def _poison(node: FluxNode, lattice: FluxLattice, model: FuelModel, xenon: float, samarium: float) -> None:
    """Set the last variable from the others, which give the poisons' cross sections."""
    xenon_b, samarium_b = companion(node, lattice, XENON_SECTION), companion(node, lattice, SAMARIUM_SECTION)
    node.per_xenon_atom, node.per_samarium_atom = xenon_b * model.per_b_cm_atom, samarium_b * model.per_b_cm_atom
    node.variables[POISON] = xenon * node.per_xenon_atom + samarium * node.per_samarium_atom


@kernel
def _balance(node: FluxNode, lattice: FluxLattice, model: FuelModel, equation: FluxEquation) -> None:
    """Turn a node's variables, counted from cold, into its constants, loss, production and power."""
    now, cold, fresh, weights = node.constants, lattice.cold_constants, model.fresh_constants, node.weights
    changes = _for_each_constant()
    for variable in range(VARIABLE_COUNT):
        for constant in range(CONSTANT_COUNT):
            changes[constant] += lattice.slopes[variable, constant] * node.variables[variable]
    for constant in range(CONSTANT_COUNT):
        change = changes[constant]
        if constant <= THERMAL_DIFFUSION:
            now[constant] = cold[constant] / max(1.0 + change * cold[constant], LEAST_SHARE)
        else:
            now[constant] = max(cold[constant] + change, LEAST_SHARE * cold[constant])
    slowing = now[SLOWING] - fresh[SLOWING]
    fast_loss = weights[FAST_DIFFUSION] * (now[FAST_DIFFUSION] - fresh[FAST_DIFFUSION])
    fast_loss += weights[FAST_ABSORPTION] * (now[FAST_ABSORPTION] - fresh[FAST_ABSORPTION] + slowing)
    thermal_loss = weights[THERMAL_DIFFUSION] * (now[THERMAL_DIFFUSION] - fresh[THERMAL_DIFFUSION])
    thermal_loss += weights[THERMAL_ABSORPTION] * (now[THERMAL_ABSORPTION] - fresh[THERMAL_ABSORPTION])
    thermal_gain = weights[SLOWING] * slowing
    # The thermal flux follows supply over removal, so an absorber saturates as it does in an endless lattice.
    node.supply = max(1.0 + thermal_gain * node.per_thermal_turnover, LEAST_SHARE)
    node.removal = max(1.0 + thermal_loss * node.per_thermal_turnover, LEAST_SHARE)
    thermal_yield = now[THERMAL_YIELD] * node.supply / node.removal
    loss = node.cold_loss + fast_loss + node.borrowed_share * (thermal_loss - thermal_gain)
    equation.loss = max(loss, LEAST_SHARE * node.cold_loss)
    equation.production = weights[FAST_YIELD] * now[FAST_YIELD] + weights[THERMAL_YIELD] * thermal_yield
    node.power = node.fast_power * now[FAST_YIELD] + node.thermal_power * thermal_yield
    emitted_per_s = node.start_up_per_s + node.fuel_importance * lattice.spontaneous_per_s
    node.source_w = emitted_per_s * FISSION_ENERGY_J / lattice.neutrons_per_fission


@kernel
def balance_nodes(
    slices: Rows[FuelSlice],
    nodes: Rows[FluxNode],
    equations: Rows[FluxEquation],
    lattices: Rows[FluxLattice],
    models: Rows[FuelModel],
) -> None:
    """Write the equations of a core as it is."""
    for index in range(len(nodes)):
        node, fuel, model = nodes[index], slices[index], models[slices[index].model]
        values = variables_of(fuel, model.cold_variables[DENSITY])
        for variable in range(POISON):
            node.variables[variable] = values[variable] - model.cold_variables[variable]
        _poison(node, lattices[index], model, fuel.poisons.xenon, fuel.poisons.samarium)
        _balance(node, lattices[index], model, equations[index])
        equations[index].multiplier = node.multiplier


@kernel
def balance_cold_nodes(
    slices: Rows[FuelSlice],
    nodes: Rows[FluxNode],
    equations: Rows[FluxEquation],
    lattices: Rows[FluxLattice],
    models: Rows[FuelModel],
) -> None:
    """Write the equations of a core as it would be cold and with its xenon gone, with the same rods and boron."""
    for index in range(len(nodes)):
        node, fuel, model = nodes[index], slices[index], models[slices[index].model]
        for variable in range(BORON):
            node.variables[variable] = 0.0
        node.variables[BORON] = model.cold_variables[DENSITY] * fuel.coolant.boron_ppm
        node.variables[BORON_CAPTURE] = model.cold_variables[COOLANT_CAPTURE] * fuel.coolant.boron_ppm
        node.variables[ROD_FAST] = fuel.rod_fast_absorption_per_cm
        node.variables[ROD_THERMAL] = fuel.rod_thermal_absorption_per_cm
        _poison(node, lattices[index], model, 0.0, fuel.poisons.samarium)
        _balance(node, lattices[index], model, equations[index])
        equations[index].multiplier = node.cold_shape
