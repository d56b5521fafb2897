"""Decay heat on two clocks: short-lived groups in real time, and the rest on the slow clock."""

from components.clock import TICKS_PER_SECOND, Clock
from components.core import Core
from components.decay_heat import DECAY_GROUPS, FAST_GROUPS, FISSION_PRODUCT_GROUPS
from components.declare import Rows
from components.fuel import FuelAssembly
from components.plant import Plant
from components.rules import Rules
from systems.physics.decay_groups import (
    APPROACH,
    CAPTURE_SHARE,
    DECAY_PER_S,
    LOOK_AHEAD_J_W,
    PRODUCT_SHARE,
    YIELDS,
)
from systems.physics.pacing import is_slow_step
from world.exact import expm1
from world.kernel import kernel, rows_in
from world.kernel_data import zeros_on_stack

_for_each_group = zeros_on_stack(DECAY_GROUPS)


@kernel
def _age_fast_groups(core: Core, assemblies: Rows[FuelAssembly], ticks: int) -> None:
    core_w, total_w = core.kinetics.mean_power_w, 0.0
    for assembly in assemblies:
        decay = assembly.decay
        fission_w = core_w * assembly.power_share
        decay.fission_excess_w += ticks * (fission_w - decay.last_fission_w)
        driving_w = fission_w * decay.fission_product_factor
        groups_w, fast_w = decay.groups_w, 0.0
        for group in range(FAST_GROUPS):
            groups_w[group] += (driving_w * YIELDS[group] - groups_w[group]) * APPROACH[ticks, group]
            fast_w += groups_w[group]
        decay.power_w = fast_w + decay.slow_power_w
        total_w += decay.power_w
    core.decay_power_w = total_w


@kernel
def _note_mean_power(assemblies: Rows[FuelAssembly], ticks: int) -> None:
    for assembly in assemblies:
        decay = assembly.decay
        decay.last_fission_w = max(decay.last_fission_w + decay.fission_excess_w / ticks, 0.0)
        decay.fission_excess_w = 0.0


@kernel
def age_slow_groups(assemblies: Rows[FuelAssembly], physical_s: float) -> None:
    """Age the long-lived groups exactly, at the mean fission power of the slow step that has just ended."""
    approaches = _for_each_group()
    for group in range(FAST_GROUPS, DECAY_GROUPS):
        approaches[group] = -expm1(-DECAY_PER_S[group] * physical_s)
    for assembly in assemblies:
        decay, groups_w = assembly.decay, assembly.decay.groups_w
        products_w = decay.last_fission_w * decay.fission_product_factor
        captures_w = decay.last_fission_w * decay.captures_per_fission
        for group in range(FAST_GROUPS, DECAY_GROUPS):
            driving_w = products_w if group < FISSION_PRODUCT_GROUPS else captures_w
            groups_w[group] += (driving_w * YIELDS[group] - groups_w[group]) * approaches[group]


@kernel
def total_decay_heat(core: Core, assemblies: Rows[FuelAssembly]) -> None:
    """Sum the groups of a core's assemblies: the heat that they give now, and the heat to come."""
    total_w, coming_j = 0.0, 0.0
    for assembly in assemblies:
        decay = assembly.decay
        fast_w, slow_w, assembly_j = 0.0, 0.0, 0.0
        for group in range(FAST_GROUPS):
            fast_w += decay.groups_w[group]
            assembly_j += decay.groups_w[group] * LOOK_AHEAD_J_W[group]
        for group in range(FAST_GROUPS, DECAY_GROUPS):
            slow_w += decay.groups_w[group]
            assembly_j += decay.groups_w[group] * LOOK_AHEAD_J_W[group]
        # All that the groups do not take is prompt, so that at equilibrium heat equals fission power.
        delayed_share = decay.fission_product_factor * PRODUCT_SHARE + decay.captures_per_fission * CAPTURE_SHARE
        decay.prompt_share, decay.slow_power_w = 1.0 - delayed_share, slow_w
        decay.power_w = fast_w + slow_w
        total_w += decay.power_w
        coming_j += assembly_j
    core.decay_power_w = total_w
    core.heat.coming_decay_heat_j = coming_j


@kernel
def release_decay_heat(
    plants: Rows[Plant], cores: Rows[Core], assemblies: Rows[FuelAssembly], clock: Clock, rules: Rules
) -> None:
    """Feed each assembly's groups with this tick's fissions, and let them decay."""
    for core in cores:
        own = rows_in(assemblies, core.assemblies)
        ticks = 1 + plants[core.plant].pace.extra_ticks
        if ticks > 0:
            _age_fast_groups(core, own, ticks)
        core.heat.unaged_s += clock.tick % TICKS_PER_SECOND == 0
        if is_slow_step(clock, rules):
            _note_mean_power(own, core.heat.unaged_s * TICKS_PER_SECOND)
            age_slow_groups(own, core.heat.unaged_s * rules.decay_heat_clock_factor)
            core.heat.unaged_s = 0
            total_decay_heat(core, own)
