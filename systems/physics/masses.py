"""Working on the masses of a core outside the tick. Every function takes the pools of one station that has a core."""

from collections.abc import Iterator

import numpy as np

from components.core import Core, Mass
from components.declare import Row, Span, Vector
from components.flux import FluxCoupling, FluxEquation, FluxLattice, FluxNode, FluxWeight
from components.fuel import FuelAssembly, FuelSlice
from components.fuel_model import FuelModel
from components.kinetics import LONGEST_PERIOD_S, Kinetics
from systems.physics.mass_totals import add_up_masses, leading_mass, pass_down, power_share
from world.kernel import rows_in
from world.pools import Pools


def mass_views(pools: Pools) -> list[Pools]:
    """Show the flux rows of each mass as those of a core, without copying. A core of one mass is its own."""
    if not pools.one(Core).masses.count:
        return [pools]
    views = []
    for row, mass in enumerate(pools[Mass]):
        view, flux = Pools(), mass.flux
        view[Core], view[FuelModel] = pools[Mass][row : row + 1], pools[FuelModel]
        spans: dict[type[Row], Span] = {
            FuelAssembly: mass.assemblies,
            FuelSlice: mass.slices,
            FluxWeight: flux.weights,
            FluxNode: flux.nodes,
            FluxEquation: flux.equations,
            FluxCoupling: flux.couplings,
            FluxLattice: flux.lattices,
        }
        for kind, span in spans.items():
            view[kind] = rows_in(pools[kind], span)
        views.append(view)
    return views


def each_mass(pools: Pools) -> Iterator[Pools]:
    """Yield each mass to be changed as a core, and add them up after the last.

    If the core's power has been set since they were last added up, they first take their shares of it, held steady.
    """
    core, masses = pools.one(Core), pools[Mass]
    if not core.masses.count:
        yield pools
        return
    parts, whole = masses["kinetics"], core.kinetics
    # A running sum adds in the kernel's order.
    if np.cumsum(parts["power_w"])[-1] != whole.power_w or np.any(
        np.cumsum(parts["precursors_j"], axis=0)[-1] != whole.precursors_j
    ):
        share_power(pools, mass_shares(pools))
    pools.call(pass_down)
    yield from mass_views(pools)
    pools.call(add_up_masses)


def mass_shares(pools: Pools) -> Vector:
    """Return each mass's share of the power, by its slices. A core of one mass gives none."""
    return np.array([power_share(mass, pools[FuelAssembly]) for mass in pools[Mass]])


def share_power(pools: Pools, weights: Vector) -> None:
    """Hold each of several masses steady at a part of the core's power, in proportion to its weight."""
    if len(weights):
        for mass, share in zip(pools[Mass], weights / np.sum(weights), strict=True):
            hold_power(mass.kinetics, share * pools.one(Core).kinetics.power_w)
        pools.call(add_up_masses)


def hold_power(kinetics: Kinetics, power_w: float) -> None:
    """Set a power, and the precursors that it fills in the end."""
    kinetics.power_w = kinetics.mean_power_w = power_w
    kinetics.period_s = LONGEST_PERIOD_S
    kinetics.prompt_critical = False
    for group, decay_per_s in enumerate(kinetics.decay_constants_per_s):
        born_w = kinetics.delayed_fractions[group] * power_w
        kinetics.precursors_j[group] = born_w / decay_per_s if decay_per_s > 0.0 else 0.0


def in_leading_mass(pools: Pools) -> Vector:
    """Return one for each slice of the mass whose budget the core shows, and zero for the rest."""
    if not pools.one(Core).masses.count:
        return np.ones(len(pools[FuelSlice]))
    masses = pools[Mass]
    return np.repeat(np.arange(len(masses)) == leading_mass(masses), masses["slices"]["count"]).astype(np.float64)
