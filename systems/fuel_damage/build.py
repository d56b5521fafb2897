"""Giving each slice the limits of its design."""

import math

from blocks.materials import MaterialLibrary
from blocks.substances import Oxidation
from components.accidents import Accident, Failure, Melt
from components.core import Core
from components.fluid import FluidNode
from components.fuel import FuelSlice
from components.fuel_damage import Endurance, Reaction
from systems.fuel_damage.kernels import count_failed
from systems.physics.core_layout import FuelDesign
from systems.physics.lattice import block_geometry
from systems.physics.lattice.design import lattice_of
from systems.physics.site import Site
from systems.physics.slice_groups import slices_by_design
from world.exact import log
from world.pools import Pools
from world.rows import new_rows
from world.world import World

STEAM_ONSET_KG2_M4_S = 1e-7
AIR_ONSET_PER_S = 2e-10
"""Slower oxidation is left out. Zirconium reaches the first at 860 K, and graphite the second at 400 °C."""


def fit_fuel_damage(world: World, pools: Pools, site: Site) -> None:
    accident, slices = pools.one(Accident), pools[FuelSlice]
    groups = slices_by_design(pools, site.layout) if site.layout else []
    endurances = pools[Endurance] = new_rows(Endurance, len(groups))
    accident.clad_onset_k = accident.fuel_onset_k = accident.moderator_onset_k = math.inf
    accident.stores_wigner = False
    for row, (design, rows, share) in enumerate(groups):
        slices["damage"]["endurance"][rows] = row
        _describe(world.catalogue.library, design, share, endurance := endurances[row])
        oxidising_k = _onset_k(endurance.clad_in_steam, STEAM_ONSET_KG2_M4_S)
        burning_k = _onset_k(endurance.moderator_in_air, AIR_ONSET_PER_S)
        accident.clad_onset_k = min(accident.clad_onset_k, endurance.burst_k, oxidising_k)
        accident.fuel_onset_k = min(accident.fuel_onset_k, endurance.phase_change_k, endurance.collapse_k)
        accident.moderator_onset_k = min(accident.moderator_onset_k, burning_k)
        accident.stores_wigner |= endurance.stores_wigner

    pools[FluidNode]["reduced_kg_s"] = slices["damage"]["rods_w"] = slices["damage"]["moderator_w"] = 0.0
    pools[Core]["heat"]["reacting"] = accident.collapsing = False
    accident.oxidation_w = accident.fire_w = accident.wigner_w = 0.0
    count_failed(accident, pools.one(Melt), slices)
    if accident.failed_share == 0.0:
        accident.first_failure, accident.failure_reported = Failure.NONE, False


def _describe(library: MaterialLibrary, design: FuelDesign, share: float, endurance: Endurance) -> None:
    block, lattice = block_geometry(library, design), lattice_of(library, design)
    fuel, clad, moderator = block.fuel, block.clad, block.moderator
    endurance.fuel_kg, endurance.clad_kg = block.fuel_kg * share, block.clad_kg * share
    endurance.moderator_kg = block.moderator_kg * share
    endurance.collapse_k = fuel.collapse_k or fuel.melting_k
    endurance.burst_k = min(clad.burst_k or clad.melting_k, endurance.collapse_k)
    endurance.phase_change_k = min(fuel.phase_change_k, fuel.boiling_k)
    endurance.has_gap = lattice.clad_inner_radius_mm > lattice.pellet_radius_mm
    endurance.stores_wigner = bool(moderator and moderator.stores_wigner)
    if block.coolant.phase == "gas":
        _copy(fuel.in_air, endurance.fuel_in_air)
        _copy(moderator.in_air if moderator else None, endurance.moderator_in_air)
    elif steam := clad.in_steam:
        _copy(steam, endurance.clad_in_steam)
        endurance.hot_from_k = min(steam.hot_from_k, fuel.boiling_k) if steam.hot_factor else fuel.boiling_k
        hot = endurance.hot_clad_in_steam
        hot.factor, hot.activation_k = steam.hot_factor, steam.hot_activation_k


def _copy(oxidation: Oxidation | None, reaction: Reaction) -> None:
    if oxidation:
        reaction.factor, reaction.activation_k = oxidation.factor, oxidation.activation_k
        reaction.heat_j_kg, reaction.oxygen_share = oxidation.heat_j_kg, oxidation.oxygen_share


def _onset_k(reaction: Reaction, rate: float) -> float:
    return reaction.activation_k / log(reaction.factor / rate) if reaction.factor > rate else math.inf
