"""A core with prescribed temperatures and absorbers, for the flux, the reactivity and the kinetics that follow."""

import dataclasses
import itertools

import numpy as np

from blocks.materials import load_materials
from components.clock import AMBIENT_K, TICKS_PER_SECOND, Clock
from components.core import Core
from components.fuel import FuelAssembly, FuelSlice
from systems.burnup.build import fit_burnup, fresh_assembly
from systems.flux.build import fit_flux
from systems.flux.kernels import advance_precursors, refresh_flux_shape
from systems.flux.static import k_effective, settle_shape
from systems.kinetics.kernels import advance_kinetics
from systems.kinetics.steady import set_steady_power
from systems.physics.core_layout import Bulk, CoreLayout, FuelDesign
from systems.physics.lattice import cold_conditions
from systems.reactivity.kernels import sum_reactivity
from world.pools import Pools
from world.rows import new_rows
from world.unchecked import bind

LIBRARY = load_materials()
SLUGS, PINS, CLUSTERS = FuelDesign("t0_slug"), FuelDesign("t2_hex"), FuelDesign("t1_cluster")
GRAPHITE, WATER, AIR = Bulk("nuclear_graphite"), Bulk("water"), Bulk("air")

KERNELS = (refresh_flux_shape, sum_reactivity, advance_kinetics)
RIGID_J_K = 1e30
"""Fuel of this heat capacity keeps its prescribed temperature."""


class Rig:
    def __init__(self, blocks, around, sources_per_s=(), margin=1):
        """Build from a medium for each position. `around` fills the rest of a box that reaches `margin` further."""
        fuel = [cell for cell, medium in blocks.items() if isinstance(medium, FuelDesign)]
        fuel.sort(key=lambda cell: (cell[0], cell[2], cell[1]))
        media = (around, *dict.fromkeys(blocks.values()))
        cells = np.zeros(np.max(list(blocks), axis=0) + 1 + margin, np.int64)
        for cell, medium in blocks.items():
            cells[cell] = media.index(medium)
        self.layout = CoreLayout(media, cells, tuple(fuel), tuple(sources_per_s))

        fresh = {design: fresh_assembly(LIBRARY, design)[FuelSlice] for design in set(self.layout.designs)}
        counts = [len(fresh[blocks[cell]]) for cell in fuel]
        self.pools = pools = Pools()
        pools[Core] = new_rows(Core, 1)
        self.core = pools.one(Core)
        self.budget, self.kinetics = self.core.budget, self.core.kinetics
        self.assemblies = pools.allot(FuelAssembly, len(fuel), self.core.assemblies)
        self.slices = pools.allot(FuelSlice, sum(counts), self.core.slices)
        self.heat, self.coolant = self.slices["heat"], self.slices["coolant"]
        self.slices["assembly"] = owners = np.repeat(np.arange(len(fuel)), counts)
        for row, (assembly, cell) in enumerate(zip(self.assemblies, fuel, strict=True)):
            assembly.x, assembly.y, assembly.z = cell
            assembly.slices = (sum(counts[:row]), counts[row])
            self.slices["inventory"][owners == row] = fresh[blocks[cell]]["inventory"]
            self.coolant["density_kg_m3"][owners == row] = cold_conditions(LIBRARY, blocks[cell]).coolant_density_kg_m3
        self.x, self.z = self.assemblies["x"][owners], self.assemblies["z"][owners]
        self.heights = 1.0 / np.array(counts)[owners]
        self.bottoms = self.assemblies["y"][owners] + self.heights * np.concatenate([np.arange(n) for n in counts])
        self.heat["fuel_temperature_k"] = self.heat["moderator_temperature_k"] = AMBIENT_K
        self.coolant["temperature_k"], self.heat["fuel_heat_capacity_j_k"] = AMBIENT_K, RIGID_J_K
        self.insertion, self.tip, self.rod_per_cm = 0.0, np.inf, np.zeros(len(owners))
        self.rebuild()

    def rebuild(self):
        self.pools.call(advance_precursors)
        fit_burnup(LIBRARY, self.pools, self.layout)
        fit_flux(LIBRARY, self.pools, self.layout)

    def replace(self, cell, bulk):
        """Change a block that is not fuel."""
        self.layout.cells[cell] = len(self.layout.media)
        self.layout = dataclasses.replace(self.layout, media=(*self.layout.media, bulk))
        self.rebuild()

    def place_rods(self, insertion, thermal_per_cm):
        """Lower an absorber from the top. Its strength is one number, or one for each slice."""
        top = (self.bottoms + self.heights).max()
        self.tip, self.rod_per_cm[:] = top - insertion * (top - self.bottoms.min()), thermal_per_cm
        overlap = np.clip((self.bottoms + self.heights - self.tip) / self.heights, 0.0, 1.0)
        self.slices["rod_thermal_absorption_per_cm"] = overlap * thermal_per_cm
        self.core.rod_travel += abs(insertion - self.insertion)
        self.insertion = insertion
        return self

    def set(self, fuel_k=None, moderator_k=None, coolant_k=None, density_kg_m3=None, boron_ppm=None):
        """Change what is named. Each is one number, or one for each slice."""
        for rows, column, value in (
            (self.heat, "fuel_temperature_k", fuel_k),
            (self.heat, "moderator_temperature_k", moderator_k),
            (self.coolant, "temperature_k", coolant_k),
            (self.coolant, "density_kg_m3", density_kg_m3),
            (self.coolant, "boron_ppm", boron_ppm),
        ):
            if value is not None:
                rows[column] = value
        return self

    def settle(self):
        settle_shape(self.pools)
        return self

    def hold_critical(self, power_w):
        """Cancel the core's reactivity from outside, and put it at a steady power."""
        self.budget.external += 1.0 / k_effective(self.pools) - 1.0
        for _ in range(2):  # The shape weighs the slices' delayed fractions.
            set_steady_power(self.core, power_w)
            self.settle()
        return self

    def tick(self, count=1, kernels=KERNELS):
        tick_pools(self.pools, count, kernels)

    def run(self, seconds):
        self.tick(round(seconds * TICKS_PER_SECOND))


def tick_pools(pools, count, kernels=KERNELS):
    calls, clock = [bind(kernel, pools) for kernel in kernels], pools.one(Clock)
    for _ in range(count):
        clock.tick += 1
        for call in calls:
            call()


def box(size, medium, corner=(1, 1, 1)):
    ranges = (range(first, first + count) for first, count in zip(corner, size, strict=True))
    return dict.fromkeys(itertools.product(*ranges), medium)


def pile(layers=5, sources_per_s=()):
    """Five blocks of slugs by five, in a metre of graphite."""
    return Rig(box((5, layers, 5), SLUGS), GRAPHITE, sources_per_s)


def middle_rods_per_cm(rig):
    """Absorbers in the nine middle columns of the pile."""
    return 3e-4 * ((abs(rig.x - 3) <= 1) & (abs(rig.z - 3) <= 1))


def water_core():
    """Five cubes of pins in a chequer, in water."""
    return Rig(dict.fromkeys([(1, 1, 1), (1, 1, 3), (2, 1, 2), (3, 1, 1), (3, 1, 3)], PINS), WATER)


def hot_water_core(boron_ppm=1000.0):
    rig = water_core().set(fuel_k=900.0, coolant_k=578.0, density_kg_m3=716.0, boron_ppm=boron_ppm)
    rig.coolant["expansion_per_k"] = 3.0e-3
    return rig
