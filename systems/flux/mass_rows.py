"""Giving the masses of a core their rows, and their parts of what the core had."""

from collections.abc import Sequence

import numpy as np

from components.core import Core, Mass
from components.declare import Integers
from components.fuel import FuelAssembly
from components.heat import Channel
from components.kinetics import FISSION_GROUPS
from systems.physics.masses import mass_shares
from world.pools import Pools


def fit_masses(pools: Pools, sizes: Sequence[int], coupling_counts: Sequence[int]) -> None:
    """Make a mass of each run of so many assemblies. It takes the share of the power that its fuel had."""
    core = pools.one(Core)
    masses = pools.allot(Mass, len(sizes), core.masses)
    if not sizes:
        return
    masses["station_id"], masses["plant"] = core.station_id, core.plant
    slice_counts = np.add.reduceat(pools[FuelAssembly]["slices"]["count"], np.cumsum(sizes) - sizes)
    owners = np.repeat(np.arange(len(sizes)), slice_counts)[pools[Channel]["slices"]["first"]]
    flux = masses["flux"]
    runs: list[tuple[np.ndarray, Integers]] = [
        (masses["assemblies"], np.array(sizes)),
        (masses["slices"], slice_counts),
        *((flux[name], slice_counts) for name in ("weights", "nodes", "equations", "lattices")),
        (flux["couplings"], np.array(coupling_counts)),
        (masses["cooling"]["channels"], np.bincount(owners, minlength=len(sizes))),
    ]
    for spans, counts in runs:
        spans["first"], spans["count"] = np.cumsum(counts) - counts, counts

    shares, kinetics = mass_shares(pools), masses["kinetics"]
    shares /= np.sum(shares) or 1.0
    kinetics["power_w"], kinetics["mean_power_w"] = shares * core.kinetics.power_w, shares * core.kinetics.mean_power_w
    kinetics["period_s"], kinetics["prompt_critical"] = core.kinetics.period_s, core.kinetics.prompt_critical


def share_photoneutrons(pools: Pools) -> None:
    """No slice holds these precursors, so they go where the longest-lived of the others are, if they can be there."""
    kinetics = pools[Mass]["kinetics"]
    held_j = kinetics["precursors_j"][:, int(np.argmin(kinetics["decay_constants_per_s"][0, :FISSION_GROUPS]))]
    weights = held_j[:, None] * kinetics["delayed_fractions"][:, FISSION_GROUPS:]
    totals = np.sum(weights, axis=0)
    shares = weights / np.where(totals > 0.0, totals, 1.0)
    kinetics["precursors_j"][:, FISSION_GROUPS:] = shares * pools.one(Core).kinetics.precursors_j[FISSION_GROUPS:]
