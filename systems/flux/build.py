"""Giving a core its flux rows, its kinetics parameters and its first shape."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import accumulate

import numpy as np

from blocks.materials import MaterialLibrary
from components.clock import AMBIENT_K
from components.core import Core
from components.declare import Integers, Vector
from components.flux import CONSTANT_COUNT, FAST_YIELD, FluxCoupling, FluxEquation, FluxNode, FluxWeight
from components.fuel import FuelAssembly, FuelSlice
from components.fuel_model import FuelModel
from components.kinetics import FISSION_GROUPS
from systems.flux.balance import balance_nodes
from systems.flux.mass_rows import fit_masses, share_photoneutrons
from systems.flux.mixing import mix_kinetics
from systems.flux.static import resume_shape, settle_shape
from systems.physics.core_layout import REFLECTOR_REACH, Bulk, CoreLayout, FuelDesign
from systems.physics.diffusion.collapse import CoarseCore, collapse
from systems.physics.diffusion.mesh import graded_mesh
from systems.physics.diffusion.solve import solve_fine
from systems.physics.lattice import bulk_constants, cold_conditions, fresh_heavy_kg, solve_lattice
from systems.physics.mass_totals import add_up_masses
from systems.physics.masses import each_mass, mass_views
from world.pools import Pools
from world.rows import join_rows


def fit_flux(library: MaterialLibrary, pools: Pools, layout: CoreLayout) -> None:
    """Solve one station's core, whose slices have their temperatures, coolant, rods and cross sections.

    This sets the power shares, β, Λ, the source and the budget. The point precursors become the sum of the slices',
    and the shape is the one that those sustain. With no precursors, it is the settled shape.

    The slices' precursors lag by up to a second, so call `advance_precursors` before changing a running core's fuel.
    """
    core, sizes = pools.one(Core), layout.masses or (len(layout.fuel_cells),)
    ends = list(accumulate(sizes))
    solved = [_solve(library, pools, layout, slice(end - size, end)) for size, end in zip(sizes, ends, strict=True)]
    flux, count = core.flux, len(pools[FuelSlice])
    pools.allot(FluxWeight, count, flux.weights)
    pools.allot(FluxNode, count, flux.nodes)[:] = join_rows(FluxNode, [each.nodes for each in solved])
    pools.allot(FluxEquation, count, flux.equations)[:] = join_rows(FluxEquation, [each.equations for each in solved])
    couplings = join_rows(FluxCoupling, [each.couplings for each in solved])
    pools.allot(FluxCoupling, len(couplings), flux.couplings)[:] = couplings
    fit_masses(pools, layout.masses, [len(each.couplings) for each in solved])

    masses = mass_views(pools)
    for mass, coarse in zip(masses, solved, strict=True):
        own = mass.one(Core)
        own.flux.reference_eigenvalue = coarse.eigenvalue
        mass.call(balance_nodes)
        mass.call(mix_kinetics)
        own.kinetics.precursors_j[:FISSION_GROUPS] = np.sum(mass[FuelSlice]["precursors_j"], axis=0)
    if layout.masses:
        share_photoneutrons(pools)
        pools.call(add_up_masses)
    for mass in each_mass(pools):
        if mass[FuelSlice]["precursors_j"].any():
            resume_shape(mass)
        else:
            settle_shape(mass)


def _solve(library: MaterialLibrary, pools: Pools, layout: CoreLayout, rows: slice) -> CoarseCore:
    """Solve the mass that has these assemblies finely, cold and with its rods out. Any other fuel only absorbs.

    The fuel counts as fresh, and burnup as one more change from that, so that an edit brings no step in reactivity
    that depends on how long ago the last one was.
    """
    constants = np.zeros((*layout.cells.shape, CONSTANT_COUNT))
    for number, medium in enumerate(layout.media):
        if isinstance(medium, Bulk):
            constants[layout.cells == number] = bulk_constants(library, medium, AMBIENT_K)
    spans, slices = pools[FuelAssembly]["slices"], np.zeros_like(layout.cells)
    positions, counts = np.array(layout.fuel_cells), spans["count"][rows]
    constants[tuple(positions.T)] = pools[FuelModel]["fresh_constants"][pools[FuelSlice]["model"][spans["first"]]]
    positions = positions[rows]
    slices[tuple(positions.T)] = counts
    constants[slices == 0, FAST_YIELD:] = 0.0
    low, high = np.zeros(3, np.int64), np.array(layout.cells.shape)
    if layout.masses:
        low = np.maximum(positions.min(axis=0) - REFLECTOR_REACH, low)
        high = np.minimum(positions.max(axis=0) + REFLECTOR_REACH + 1, high)
    box = tuple(map(slice, low, high))
    coarse = _solved(_Geometry(layout.cells[box], np.moveaxis(constants[box], -1, 0), slices[box], positions - low))

    nodes = join_rows(FluxNode, [coarse.nodes])
    nodes["multiplier"] = nodes["cold_shape"] = nodes["reference_shape"]
    turnovers_per_cm = np.repeat([_endless_turnover_per_cm(library, each) for each in layout.designs[rows]], counts)
    nodes["generation_factor"] = turnovers_per_cm * coarse.thermal_population / coarse.equations["production"]
    nodes["fuel_importance"] = coarse.fuel_importance
    for cell, neutrons_per_s in layout.sources_per_s:
        if np.all((low <= cell) & (cell < high)):
            nodes["start_up_per_s"] += neutrons_per_s * coarse.source_importance(tuple((cell - low).tolist()))
    return replace(coarse, nodes=nodes)


@dataclass(frozen=True)
class _Geometry:
    """All that the fine solution depends on. Two are equal if their bits are."""

    cells: Integers = field(compare=False)
    constants: Vector = field(compare=False)
    slices: Integers = field(compare=False)
    positions: Integers = field(compare=False)
    bits: tuple[object, ...] = field(init=False)

    def __post_init__(self) -> None:
        arrays = self.cells, self.constants, self.slices, self.positions
        object.__setattr__(self, "bits", tuple((array.shape, array.tobytes()) for array in arrays))


@lru_cache(maxsize=8)
def _solved(core: _Geometry) -> CoarseCore:
    """An undo, a rollback or a second paste brings a core that has been solved before."""
    mesh = graded_mesh(core.cells, core.constants, core.slices)
    return collapse(solve_fine(mesh, core.constants, core.slices, core.positions))


@lru_cache(maxsize=64)
def _endless_turnover_per_cm(library: MaterialLibrary, design: FuelDesign) -> float:
    """Return an endless lattice's production over its thermal population, both weighted by importance."""
    lattice = solve_lattice(library, design, fresh_heavy_kg(library, design), cold_conditions(library, design))
    constants = lattice.constants
    flux = constants.downscatter_per_cm / constants.thermal_absorption_per_cm
    importance = constants.thermal_production_per_cm / (constants.thermal_absorption_per_cm * lattice.k_inf)
    production_per_cm = constants.fast_production_per_cm + constants.thermal_production_per_cm * flux
    return production_per_cm / (importance * flux)
