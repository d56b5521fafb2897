"""The tick of point kinetics: one step when little happens, and as many as a burst needs."""

import math

from components.clock import TICK_S
from components.core import Core, Mass
from components.declare import Rows
from components.events import EventKind, Events
from components.kinetics import LONGEST_PERIOD_S
from systems.kinetics.radau import reactivity_at, take_step, try_step
from world.events import post_event
from world.kernel import kernel

STEP_BUDGET = 1000
"""Steps that a core may try in a tick. A burst takes about four for each factor of e in power."""
TOLERANCE = 2e-5
"""The estimated error allowed in a step, as a share of the power."""
NEGLIGIBLE_W = 1e-30

# Past either ceiling the chain reaction is held still, so that every number stays finite.
HOTTEST_FUEL_K = 10_000.0
HIGHEST_POWER_W = 1e100


@kernel
def _follow_tick(core: Core) -> float:
    """Advance one core by a tick, and return the highest reactivity that it met."""
    kinetics, budget = core.kinetics, core.budget
    left_s, step_s = TICK_S, TICK_S
    mean_w, stored_j, slope_w_s = 0.0, 0.0, 0.0
    highest = budget.total - budget.rod_step
    for _ in range(STEP_BUDGET):
        fuel_k = budget.doppler_temperature_k + stored_j * budget.heating_k_per_j
        if left_s <= 0.0 or fuel_k > HOTTEST_FUEL_K or kinetics.power_w > HIGHEST_POWER_W:
            break
        # A sliver left for last would spoil the slope, and so the period.
        step_s = left_s if step_s >= left_s else min(step_s, 0.5 * left_s)
        rises_w, error_w = try_step(core, TICK_S - left_s, stored_j, step_s)
        allowed_w = TOLERANCE * (kinetics.power_w + rises_w[2]) + NEGLIGIBLE_W
        if error_w <= allowed_w:
            step_mean_w, slope_w_s = take_step(kinetics, rises_w, step_s)
            mean_w += step_mean_w * (step_s / TICK_S)
            stored_j += (step_mean_w - core.heat.balanced_power_w) * step_s
            left_s -= step_s
            highest = max(highest, reactivity_at(budget, TICK_S - left_s, stored_j)[0])
        # The estimate goes as the fourth power of the step. A negative power gives nan, and the hardest cut.
        factor = 0.85 * math.sqrt(math.sqrt(allowed_w / error_w))
        step_s *= min(factor, 5.0) if factor > 0.1 else 0.1
    kinetics.mean_power_w = mean_w
    if abs(slope_w_s) * LONGEST_PERIOD_S > kinetics.power_w:
        kinetics.period_s = kinetics.power_w / slope_w_s
    else:
        kinetics.period_s = -LONGEST_PERIOD_S if slope_w_s < 0.0 else LONGEST_PERIOD_S
    return highest


@kernel
def _advance(core: Core, events: Events) -> None:
    kinetics = core.kinetics
    dollars = _follow_tick(core) / kinetics.beta
    if dollars >= 1.0 and not kinetics.prompt_critical:
        post_event(events, core.station_id, EventKind.PROMPT_CRITICAL, dollars)
    kinetics.prompt_critical = dollars >= 1.0


@kernel
def advance_kinetics(cores: Rows[Core], masses: Rows[Mass], events: Events) -> None:
    """Advance every mass's fission power by a tick, and announce each that goes prompt critical."""
    for core in cores:
        if core.masses.count == 0:
            _advance(core, events)
    for mass in masses:
        _advance(mass, events)
