"""A core of several masses: passing its state down to them, and adding theirs up. Each kernel takes whole pools."""

import math

from components.core import Core, Mass
from components.declare import Rows
from components.flux import FluxNode
from components.fuel import FuelAssembly, FuelSlice
from components.kinetics import DELAYED_GROUPS, LONGEST_PERIOD_S
from world.kernel import kernel, rows_in

_TRACE_W = 1e-100
"""Every mass counts as having this much more power, so that its slices' shares never lose its shape."""


@kernel
def power_share(mass: Core, assemblies: Rows[FuelAssembly]) -> float:
    share = 0.0
    for assembly in rows_in(assemblies, mass.assemblies):
        share += assembly.power_share
    return share


@kernel
def _scale_shares(
    mass: Core, assemblies: Rows[FuelAssembly], slices: Rows[FuelSlice], nodes: Rows[FluxNode], share: float
) -> None:
    """Make a mass's shares of the power and the flux add up to a figure. Fresh fuel has none yet."""
    before = power_share(mass, assemblies)
    factor = share / before if before > 0.0 else 0.0
    for assembly in rows_in(assemblies, mass.assemblies):
        assembly.power_share *= factor
    for fuel in rows_in(slices, mass.slices):
        fuel.power_share *= factor
    for node in rows_in(nodes, mass.flux.nodes):
        node.fast_path_cm *= factor
        node.thermal_path_cm *= factor


@kernel
def pass_down(
    core: Core, masses: Rows[Mass], assemblies: Rows[FuelAssembly], slices: Rows[FuelSlice], nodes: Rows[FluxNode]
) -> None:
    """Make each mass fit to be taken for a core."""
    for mass in rows_in(masses, core.masses):
        mass.rod_travel, mass.history.refits = core.rod_travel, core.history.refits
        mass.budget.external = core.budget.external
        _scale_shares(mass, assemblies, slices, nodes, 1.0)


@kernel
def leading_mass(own: Rows[Mass]) -> int:
    """Return the most reactive of a core's own masses, or one that has met a NaN, which must not stay hidden."""
    leader = 0
    for index in range(len(own)):
        if own[index].budget.total > own[leader].budget.total or math.isnan(own[index].budget.total):
            leader = index
    return leader


@kernel
def _add_up_power(core: Core, own: Rows[Mass]) -> None:
    whole, slope_w_s, fissions = core.kinetics, 0.0, 0.0
    whole.power_w = whole.mean_power_w = whole.source_w = 0.0
    whole.prompt_critical = False
    for group in range(DELAYED_GROUPS):
        whole.precursors_j[group] = 0.0
    for mass in own:
        part = mass.kinetics
        whole.power_w += part.power_w
        whole.mean_power_w += part.mean_power_w
        whole.source_w += part.source_w
        whole.prompt_critical |= part.prompt_critical
        slope_w_s += part.power_w / part.period_s if part.period_s != 0.0 else 0.0
        fissions += (part.power_w + _TRACE_W) * mass.flux.neutrons_per_fission
        for group in range(DELAYED_GROUPS):
            whole.precursors_j[group] += part.precursors_j[group]
    core.flux.neutrons_per_fission = fissions / (whole.power_w + len(own) * _TRACE_W)
    is_moving = abs(slope_w_s) * LONGEST_PERIOD_S > whole.power_w
    whole.period_s = whole.power_w / slope_w_s if is_moving else math.copysign(LONGEST_PERIOD_S, slope_w_s)


@kernel
def _show_leader(core: Core, leader: Core) -> None:
    budget, its = core.budget, leader.budget
    budget.total = its.total
    budget.static, budget.rods, budget.doppler, budget.moderator = its.static, its.rods, its.doppler, its.moderator
    budget.coolant, budget.boron, budget.xenon, budget.samarium = its.coolant, its.boron, its.xenon, its.samarium
    kinetics = core.kinetics
    kinetics.beta, kinetics.generation_time_s = leader.kinetics.beta, leader.kinetics.generation_time_s
    for group in range(DELAYED_GROUPS):
        kinetics.delayed_fractions[group] = leader.kinetics.delayed_fractions[group]
        kinetics.decay_constants_per_s[group] = leader.kinetics.decay_constants_per_s[group]


@kernel
def add_up_masses(
    core: Core, masses: Rows[Mass], assemblies: Rows[FuelAssembly], slices: Rows[FuelSlice], nodes: Rows[FluxNode]
) -> None:
    """Make a core stand for its masses, and their slices' shares be those of its mean power."""
    own = rows_in(masses, core.masses)
    _add_up_power(core, own)
    _show_leader(core, own[leading_mass(own)])
    core.flux.cold_reactivity = -math.inf
    for mass in own:
        # A core is shut down only if every mass is, both cold and as it stands without its xenon.
        unpoisoned = mass.budget.total - mass.budget.xenon
        core.flux.cold_reactivity = max(core.flux.cold_reactivity, mass.flux.cold_reactivity, unpoisoned)
        share = (mass.kinetics.mean_power_w + _TRACE_W) / (core.kinetics.mean_power_w + len(own) * _TRACE_W)
        _scale_shares(mass, assemblies, slices, nodes, share)
