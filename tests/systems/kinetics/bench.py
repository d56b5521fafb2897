"""A lone core for the kinetics kernel, with the reactivity that the rest of a tick would give it."""

import numpy as np

from components.clock import TICK_S
from components.core import Core, Mass
from components.events import Events
from systems.kinetics.kernels import advance_kinetics
from systems.kinetics.steady import set_steady_power
from world.pools import Pools
from world.rows import new_rows

# Keepin (1965), thermal fission of U-235.
U235_SHARES = np.array([0.033, 0.219, 0.196, 0.395, 0.115, 0.042])
U235_DECAY_PER_S = np.array([0.0124, 0.0305, 0.111, 0.301, 1.14, 3.01])


class Bench:
    def __init__(self, generation_time_s, beta=0.0065, power_w=1.0, fractions=None, decay_per_s=U235_DECAY_PER_S):
        self.pools = Pools()
        self.pools[Core] = new_rows(Core, 1)
        self.core, self.events = self.pools.one(Core), self.pools.one(Events)
        self.kinetics, self.budget = self.core.kinetics, self.core.budget
        fractions = beta * U235_SHARES if fractions is None else fractions
        self.kinetics.delayed_fractions[: len(fractions)] = fractions
        self.kinetics.decay_constants_per_s[: len(fractions)] = decay_per_s
        self.kinetics.beta = sum(fractions)
        self.kinetics.generation_time_s = generation_time_s
        set_steady_power(self.core, power_w)
        self.ticks, self.energy_j, self.feedback_per_j = 0, 0.0, 0.0

    def set_linear_feedback(self, per_j):
        """Make ρ fall in proportion to energy: the √T law over a tiny range of temperature."""
        self.feedback_per_j = per_j
        self.budget.doppler_temperature_k = 100.0
        self.budget.heating_k_per_j = per_j * 1e-6
        self.budget.doppler_per_root_k = -20.0 * 1e6

    def tick(self, start, end=None):
        """Run a tick in which the reactivity, apart from feedback, goes from `start` to `end`."""
        end = start if end is None else end
        self.budget.total = end - self.feedback_per_j * self.energy_j
        self.budget.rod_step = end - start
        advance_kinetics(self.pools[Core], self.pools[Mass], self.events)
        self.energy_j += self.kinetics.mean_power_w * TICK_S
        self.ticks += 1

    def run_to(self, time_s, reactivity):
        """Run under a reactivity that is a number or a function of time, and return the power."""
        at = reactivity if callable(reactivity) else lambda _: reactivity
        while (self.ticks + 0.5) * TICK_S < time_s:
            self.tick(at(self.ticks * TICK_S), at((self.ticks + 1) * TICK_S))
        return float(self.kinetics.power_w)
