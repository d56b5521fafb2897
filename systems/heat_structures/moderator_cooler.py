"""Cooling a liquid moderator apart from the coolant. The heat leaves the station, and is booked."""

import math

import numpy as np

from blocks.materials import MaterialLibrary
from components.core import Core
from components.declare import Rows
from components.fuel import FuelSlice
from components.heat import ModeratorCooler, SliceHeat
from components.plant import Plant
from systems.physics.core_layout import CoreLayout
from systems.physics.lattice import block_geometry
from systems.physics.site import Finding, Site
from systems.physics.slice_groups import slices_by_design
from world.kernel import fragment, kernel, rows_in
from world.pools import Pools

FASTEST_PER_S = 0.25
"""Coolers act once a second, and must not overshoot."""


def fit_coolers(library: MaterialLibrary, pools: Pools, site: Site, layout: CoreLayout, core_changed: bool) -> None:
    """Share the coolers that touch a core among its liquid moderator, by heat capacity."""
    heat, cooler = pools[FuelSlice]["heat"], pools.one(Core).heat.cooler
    if core_changed:
        for design, rows, _ in slices_by_design(pools, layout):
            moderator = block_geometry(library, design).moderator
            heat["liquid_moderator"][rows] = moderator is not None and moderator.phase == "liquid"
    capacity_j_k = math.fsum(heat["moderator"]["cold_j_k"][np.flatnonzero(heat["liquid_moderator"])].tolist())
    running = [part.block for part in site.coolers if part.working and part.block.values["running"]]
    cooler.rate_per_s = cooler.water_k = 0.0
    if not capacity_j_k:
        rule = "this core has no separate liquid moderator, so the moderator_cooler does nothing"
        site.findings += (Finding(False, part.position, rule, "Remove it") for part in site.coolers)
    elif running:
        conductance_w_k = math.fsum(block.number("conductance") for block in running)
        cooler.rate_per_s = min(conductance_w_k / capacity_j_k, FASTEST_PER_S)
        weighted_w = math.fsum(block.number("conductance") * block.number("temperature") for block in running)
        cooler.water_k = weighted_w / conductance_w_k
    elif site.parts("inlet") and not site.coolers:
        remedy = "Place a moderator_cooler against the core"
        site.findings.append(Finding(False, site.controller, "nothing cools the liquid moderator", remedy))


@fragment
def cooler_w_k(cooler: ModeratorCooler, heat: SliceHeat) -> float:
    """Return a slice's conductance to the cooling water, which never warms it."""
    if heat.liquid_moderator and heat.moderator_temperature_k > cooler.water_k:
        return cooler.rate_per_s * heat.moderator.cold_j_k
    return 0.0


@kernel
def cool_moderator(plant: Plant, core: Core, slices: Rows[FuelSlice]) -> None:
    """Take a second's heat."""
    cooler = core.heat.cooler
    if cooler.rate_per_s == 0.0 or plant.electric.grid_lost:
        return
    for piece in rows_in(slices, core.slices):
        taken_j = cooler_w_k(cooler, piece.heat) * (piece.heat.moderator_temperature_k - cooler.water_k)
        piece.heat.moderator_energy_j -= taken_j
        plant.ledger.heat_net_j -= taken_j
        plant.ledger.heat_gross_j += taken_j
