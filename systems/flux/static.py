"""Converged solves outside the tick. Every function takes the pools of one station that has a core."""

from typing import Literal, TypeAlias

import numpy as np

from components.core import Core
from components.declare import Vector
from components.flux import FluxCoupling, FluxEquation, FluxNode
from components.fuel import FuelSlice
from components.fuel_model import FuelModel
from components.kinetics import FISSION_GROUPS
from components.reactivity import PCM
from systems.flux.balance import balance_nodes
from systems.flux.kernels import COLD_SEED, drive_shape, follow_cold_shape
from systems.flux.worth import adopt_shape
from systems.physics.diffusion.collapse import EIGENSHAPE_STEPS, EIGENSHAPE_TOLERANCE
from systems.physics.flux_budget import fill_budget
from systems.physics.flux_solvers import find_driven_shape, find_eigenshape
from systems.physics.masses import each_mass, mass_views
from world.pools import Pools

Effect: TypeAlias = Literal["doppler", "moderator", "void", "boron"]

_LEAST_MARGIN = 1.0 * PCM
"""A source has no steady shape in a critical core, so it is given that of a core this far short."""
_COLD_ROUNDS = 40
_NUDGE = 0.1
"""In kelvin, percentage points or ppm."""


def settle_shape(pools: Pools) -> None:
    """Give a core the shape that its rods, temperatures and power would lead to if held, and the budget of that shape.

    It is the steady shape that the sources sustain, plus the eigenshape for any power beyond theirs. The point
    precursors are shared out to match. The power and the point precursors themselves are left as they are.
    """
    for mass in each_mass(pools):
        _settle(mass)


def _settle(pools: Pools) -> None:
    core, slices, nodes, equations = pools.one(Core), pools[FuelSlice], pools[FluxNode], pools[FluxEquation]
    eigenvalue = _solve_eigenshape(pools)
    eigenshape = _per_watt(pools)
    equations["drive"] = nodes["source_w"]
    shift = min(1.0 + core.budget.external, eigenvalue - _LEAST_MARGIN)
    if find_driven_shape(equations, pools[FluxCoupling], shift, EIGENSHAPE_STEPS):
        sourced = _per_watt(pools)
        # The two equations share one operator, so the eigenshape's balance gives the power that the sources sustain.
        weighted_loss = (eigenvalue - shift) * np.sum(eigenshape * equations["production"] * sourced)
        sourced_w = np.sum(eigenshape * nodes["source_w"]) / weighted_loss
        equations["multiplier"] = sourced_w * sourced + max(core.kinetics.power_w - sourced_w, 0.0) * eigenshape
    else:
        equations["multiplier"] = eigenshape
    _adopt(pools)
    slices["precursors_j"] = slices["power_share"][:, None] * core.kinetics.precursors_j[:FISSION_GROUPS]


def resume_shape(pools: Pools) -> None:
    """Give a core the shape that its slices' precursors and its sources sustain now, and the budget of that shape."""
    for mass in each_mass(pools):
        mass.call(drive_shape, _solve_eigenshape(mass), EIGENSHAPE_STEPS)
        _adopt(mass)


def k_effective(pools: Pools) -> float:
    """Return the static eigenvalue of the most reactive mass, with any external reactivity. Only scratch changes.

    Where a source or lagging precursors set the shape, the budget's total is below 1 − 1/k.
    """
    return 1.0 / (min(map(_solve_eigenshape, mass_views(pools))) - float(pools.one(Core).budget.external))


def k_infinite(pools: Pools) -> float:
    """Return k without leakage or rods, at the present temperatures: the slices' births over their absorptions."""
    unrodded = _most_reactive(pools).copy()
    slices = unrodded[FuelSlice]
    slices["rod_fast_absorption_per_cm"] = slices["rod_thermal_absorption_per_cm"] = 0.0
    unrodded.call(balance_nodes)
    _, _, fast_absorption, thermal_absorption, slowing, fast_yield, thermal_yield = unrodded[FluxNode]["constants"].T
    each = (fast_yield + thermal_yield * slowing / thermal_absorption) / (fast_absorption + slowing)
    return float(np.sum(slices["power_share"]) / np.sum(slices["power_share"] / each))


def coefficient_pcm(pools: Pools, effect: Effect) -> float:
    """Return 10⁵·d(ln k)/dx for the same change in every slice of a copy.

    x is a kelvin for `doppler` and `moderator`, a percent of the coolant for `void`, and a ppm for `boron`. Where the
    coolant moderates, `moderator` warms it and lets it expand.
    """
    nudged = _most_reactive(pools).copy()
    before = _solve_eigenshape(nudged)
    heat, coolant = nudged[FuelSlice]["heat"], nudged[FuelSlice]["coolant"]
    match effect:
        case "doppler":
            heat["fuel_temperature_k"] += _NUDGE
        case "moderator":
            _warm_moderator(nudged)
        case "void":
            coolant["density_kg_m3"] -= (coolant["density_kg_m3"] - coolant["bypass_kg_m3"]) * (_NUDGE / 100.0)
        case "boron":
            coolant["boron_ppm"] += _NUDGE
    return (before / _solve_eigenshape(nudged) - 1.0) / (_NUDGE * PCM)


def _most_reactive(pools: Pools) -> Pools:
    views = mass_views(pools)
    return pools if len(views) == 1 else min(views, key=_solve_eigenshape)


def _warm_moderator(pools: Pools) -> None:
    for fuel in pools[FuelSlice]:
        model, coolant = pools[FuelModel][fuel.model], fuel.coolant
        if model.coolant_moderates:
            coolant.temperature_k += _NUDGE
            coolant.density_kg_m3 /= 1.0 + coolant.expansion_per_k * _NUDGE
        else:
            fuel.heat.moderator_temperature_k += _NUDGE


def _solve_eigenshape(pools: Pools) -> float:
    """Leave the eigenshape in the equations, and return 1/k."""
    pools.call(balance_nodes)
    shape = pools[FluxEquation]["multiplier"]
    shape += COLD_SEED * shape.max()
    eigenvalue, _ = find_eigenshape(pools[FluxEquation], pools[FluxCoupling], EIGENSHAPE_STEPS, EIGENSHAPE_TOLERANCE)
    return eigenvalue


def _per_watt(pools: Pools) -> Vector:
    shape = pools[FluxEquation]["multiplier"]
    scaled: Vector = shape / np.sum(shape * pools[FluxNode]["power"])
    return scaled


def _adopt(pools: Pools) -> None:
    """Take the shape in the equations at once, with no step left to let in."""
    core = pools.one(Core)
    pools.call(adopt_shape)
    core.flux.offset, core.flux.offset_ticks, core.flux.feedback_step = 0.0, 0, 0.0
    core.budget.counted_rod_travel = core.rod_travel
    pools.call(fill_budget)
    core.flux.cold_rod_travel = core.rod_travel - 1.0  # The rods may have been put anywhere.
    for _ in range(_COLD_ROUNDS):
        pools.call(follow_cold_shape)
        if core.flux.cold_settled:
            break
    core.flux.cold_reactivity = 1.0 - core.flux.cold_eigenvalue + core.budget.external
