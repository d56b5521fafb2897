"""The figures of point kinetics, as means over a core's slices."""

from components.core import Core
from components.declare import Rows
from components.flux import DELAYED_FRACTION, GENERATION_RATE, FluxEquation, FluxLattice, FluxNode
from components.fuel import FuelSlice
from components.fuel_model import FuelModel
from components.kinetics import DELAYED_GROUPS, FISSION_GROUPS, PHOTONEUTRON_GROUPS
from systems.flux.balance import companion
from world.kernel import kernel
from world.kernel_data import zeros_on_stack

_for_each_group = zeros_on_stack(DELAYED_GROUPS)


@kernel
def mix_kinetics(
    core: Core,
    slices: Rows[FuelSlice],
    nodes: Rows[FluxNode],
    equations: Rows[FluxEquation],
    lattices: Rows[FluxLattice],
    models: Rows[FuelModel],
) -> None:
    """Weigh the slices by their importance in the present shape, keeping β and β/λ in each group."""
    kinetics, fractions, lives_s = core.kinetics, _for_each_group(), _for_each_group()
    production = generation_time_s = source_w = fissions = 0.0
    for index in range(len(nodes)):
        node, lattice, model = nodes[index], lattices[index], models[slices[index].model]
        importance = equations[index].production * node.multiplier * node.multiplier
        production += importance
        generation_time_s += importance * node.generation_factor / companion(node, lattice, GENERATION_RATE)
        fissions += importance / lattice.neutrons_per_fission
        source_w += node.source_w * node.multiplier
        delaying = importance * companion(node, lattice, DELAYED_FRACTION) / lattice.cold_constants[DELAYED_FRACTION]
        for group in range(FISSION_GROUPS):
            fractions[group] += delaying * lattice.delayed_fractions[group]
            lives_s[group] += delaying * lattice.delayed_lives_s[group]
        for group in range(PHOTONEUTRON_GROUPS):
            fractions[FISSION_GROUPS + group] += importance * model.photoneutron_fractions[group]
            lives_s[FISSION_GROUPS + group] += importance * model.photoneutron_lives_s[group]
    kinetics.generation_time_s, kinetics.source_w = generation_time_s / production, source_w / production
    core.flux.neutrons_per_fission, kinetics.beta = production / fissions, 0.0
    for group in range(DELAYED_GROUPS):
        kinetics.decay_constants_per_s[group] = fractions[group] / lives_s[group] if lives_s[group] > 0.0 else 0.0
        kinetics.delayed_fractions[group] = fractions[group] / production
        kinetics.beta += kinetics.delayed_fractions[group]
