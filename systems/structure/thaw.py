"""Catching a frozen station up with the time that it has missed."""

import numpy as np

from blocks.values import Choice, Number
from components.accidents import Escape, Melt
from components.clock import SLOW_CLOCK_FACTOR, TICKS_PER_SECOND
from components.core import Core
from components.fuel import FuelSlice
from components.kinetics import FISSION_GROUPS
from components.rules import Rules
from systems.burnup.build import burn_waiting, follow_inventory
from systems.decay_heat.kernels import total_decay_heat
from systems.flux.static import k_effective, resume_shape, settle_shape
from systems.kinetics.steady import NEARLY_CRITICAL, set_source_level
from systems.physics.ageing import rest_fuel
from systems.physics.masses import each_mass
from systems.physics.melt import fade_decay_heat
from systems.physics.nuclides.clocks import DAY_S, burnup_clock_factor
from systems.physics.nuclides.products import decay_products
from systems.source_term.kernels import decay_loose
from systems.structure.ledgers import booking_all
from systems.structure.refit import judge_now
from world.exact import exp
from world.pools import Pools
from world.settings import Setting
from world.world import World

THAW_MODE = Setting(
    "offline.thaw_mode",
    Choice(("REDUCED_CATCHUP", "FROZEN_TIME")),
    "REDUCED_CATCHUP",
    "Whether a frozen station's poisons, nuclides and decay heat catch up when it thaws, or go on where they stopped.",
)
MAX_CATCH_UP = Setting(
    "offline.max_catchup_days", Number(0, 100_000, "days"), 30.0, "The most that a thaw catches up, on the slow clock."
)


def catch_up(world: World, frozen: Pools, ticks: int) -> Pools:
    """Return a station's rows as they are after being frozen for a time. Temperatures and flows stay as they were."""
    slow_steps = world.tick // TICKS_PER_SECOND - (world.tick - ticks) // TICKS_PER_SECOND
    play_s = min(float(slow_steps), world.settings.number(MAX_CATCH_UP) * DAY_S / SLOW_CLOCK_FACTOR)
    if world.settings[THAW_MODE] == "FROZEN_TIME" or play_s == 0.0:
        return frozen
    pools = frozen.copy()
    _rest_wreckage(pools, world.plants.live.one(Rules), play_s)
    if not len(pools[Core]):
        return pools
    with booking_all(pools):
        pools.call(burn_waiting)
        rest_fuel(pools, world.plants.live.one(Rules), play_s)
    follow_inventory(pools)
    pools.call(total_decay_heat)
    # It froze with a margin that counts no xenon, but plutonium also grows from neptunium, and a margin may be small.
    if 1.0 - 1.0 / k_effective(pools) >= NEARLY_CRITICAL:
        return frozen
    for mass in each_mass(pools):
        _fade_neutrons(mass, play_s)
    judge_now(world, pools)
    return pools


def _rest_wreckage(pools: Pools, rules: Rules, play_s: float) -> None:
    melt, clocks_s = pools.one(Melt), (play_s * SLOW_CLOCK_FACTOR, play_s * burnup_clock_factor(rules))
    if (escape := pools.one(Escape)).loose:
        decay_loose(escape, *clocks_s)
        fade_decay_heat(melt, play_s, play_s * rules.decay_heat_clock_factor)
        melt.decayed_bq += decay_products(melt.products_bq, *clocks_s)


def _fade_neutrons(pools: Pools, play_s: float) -> None:
    """Let each group of precursors relax towards the level that the source sustains."""
    core, slices = pools.one(Core), pools[FuelSlice]
    kinetics, old_j, old_slices_j = core.kinetics, core.kinetics.precursors_j.copy(), slices["precursors_j"].copy()
    kinetics.power_w = 0.0
    settle_shape(pools)
    set_source_level(core)
    settle_shape(pools)
    left = np.array([exp(-depth) for depth in kinetics.decay_constants_per_s * play_s])
    kinetics.precursors_j[:] += left * (old_j - kinetics.precursors_j)
    slices["precursors_j"] += left[:FISSION_GROUPS] * (old_slices_j - slices["precursors_j"])
    resume_shape(pools)
    supply_w = kinetics.source_w + np.sum(kinetics.decay_constants_per_s * kinetics.precursors_j)
    kinetics.power_w = kinetics.mean_power_w = supply_w / (kinetics.beta - core.budget.total)
