"""The slow step of the poisons."""

from components.clock import SLOW_CLOCK_FACTOR, TICK_S, TICKS_PER_SECOND, Clock
from components.core import Core
from components.declare import Rows
from components.fuel import FuelSlice
from components.rules import Rules
from systems.physics.nuclides.poisons import advance_poisons
from systems.physics.pacing import is_slow_step
from world.kernel import kernel, rows_in


@kernel
def follow_poisons(clock: Clock, rules: Rules, cores: Rows[Core], slices: Rows[FuelSlice]) -> None:
    """In each slow step, advance every slice at the mean power since the last."""
    for core in cores:
        history = core.history
        history.second_j += core.kinetics.mean_power_w * TICK_S
        if clock.tick % TICKS_PER_SECOND == 0:
            history.mean_power_w, history.second_j = history.second_j, 0.0
            history.waiting_j, history.waiting_s = history.waiting_j + history.mean_power_w, history.waiting_s + 1.0
        if is_slow_step(clock, rules):
            history.step_w, history.step_s = history.waiting_j / history.waiting_s, history.waiting_s
            history.waiting_j = history.waiting_s = 0.0
            advance_poisons(rows_in(slices, core.slices), history.step_w, history.step_s * SLOW_CLOCK_FACTOR)
