"""Fill the rows that the kernels read, from the library."""

import math

import numpy as np

from blocks.lattices import Lattice
from blocks.materials import MaterialLibrary
from blocks.nuclides import Element
from blocks.substances import Material, Substance
from components.declare import Rows
from components.fuel import HEAVY_NUCLIDES
from components.lattice import HeavyData, LatticeCell, Mixture
from systems.physics.core_layout import FuelDesign
from systems.physics.lattice.design import disc, lattice_of
from world.rows import columns_of, new_rows

# Avogadro's number, for densities in kg/m³ and number densities in atoms a barn-centimetre.
_AVOGADRO = 6.02214076e-4
_CM_PER_MM = 0.1
_GRAIN_BORON_KG_M3 = 1972.0  # In solid boron carbide, of 2520 kg/m³.


def number_densities(library: MaterialLibrary, substance: Substance) -> list[tuple[Element, float]]:
    """Return each element with its atoms a barn-centimetre, at ambient density."""
    formula = [(library.elements[symbol], atoms) for symbol, atoms in sorted(substance.atoms.items())]
    formula_u = math.fsum(element.mass_u * atoms for element, atoms in formula)
    return [(element, atoms * _AVOGADRO * substance.density_kg_m3 / formula_u) for element, atoms in formula]


def _boron_per_ppm(library: MaterialLibrary, material: Material) -> tuple[Element, float]:
    boron = library.elements["B"]
    return boron, 1e-6 * _AVOGADRO * material.density_kg_m3 / boron.mass_u


def add_material(library: MaterialLibrary, mixture: Mixture, material: Material, share: float) -> None:
    """Add a material that takes up a share of the mixture's volume."""
    boron, boron_atoms = _boron_per_ppm(library, material)
    for element, full_atoms in (*number_densities(library, material), (boron, boron_atoms * material.boron_ppm)):
        atoms = share * full_atoms
        mixture.absorption_per_cm += atoms * element.absorption_b
        mixture.resonance_integral_per_cm += atoms * element.dilute_integral_b
        if element.bound:
            mixture.bound_transport_per_cm += atoms * element.thermal_transport_b
        else:
            mixture.free_transport_per_cm += atoms * element.thermal_transport_b
        mixture.scattering_per_cm += atoms * element.scattering_b
        mixture.slowing_per_cm += atoms * element.scattering_b * element.lethargy_gain
        mixture.threshold_removal_per_cm += atoms * element.threshold_removal_b
        mixture.fast_transport_per_cm += atoms * element.fast_transport_b
        mixture.fast_removal_per_cm += atoms * element.fast_removal_b


def _fill_geometry(cell: LatticeCell, lattice: Lattice) -> None:
    channel = lattice.channel
    pitch_cm = lattice.pitch_mm * _CM_PER_MM
    cell.area_cm2 = pitch_cm * pitch_cm
    cell.rod_count = lattice.rods
    cell.pellet_radius_cm = lattice.pellet_radius_mm * _CM_PER_MM
    cell.rod_radius_cm = lattice.rod_radius_mm * _CM_PER_MM
    cell.fuel_cm2 = lattice.rods * disc(cell.pellet_radius_cm)
    cell.clad_cm2 = lattice.rods * disc(cell.rod_radius_cm) - cell.fuel_cm2
    if channel is None:
        cell.bundle_radius_cm = cell.channel_radius_cm = cell.outer_radius_cm = math.sqrt(cell.area_cm2 / math.pi)
    else:
        cell.has_channel = True
        cell.bundle_radius_cm = channel.bundle_radius_mm * _CM_PER_MM
        cell.channel_radius_cm = channel.radius_mm * _CM_PER_MM
        cell.outer_radius_cm = channel.outer_radius_mm * _CM_PER_MM
        cell.clad_cm2 += disc(channel.carrier_radius_mm * _CM_PER_MM)
        cell.moderator_cm2 = cell.area_cm2 - disc(cell.outer_radius_cm)
    cell.inner_coolant_cm2 = max(disc(cell.bundle_radius_cm) - cell.fuel_cm2 - cell.clad_cm2, 0.0)
    cell.outer_coolant_cm2 = disc(cell.channel_radius_cm) - disc(cell.bundle_radius_cm)
    cell.wall_cm2 = disc(cell.outer_radius_cm) - disc(cell.channel_radius_cm)


def _fill_materials(library: MaterialLibrary, cell: LatticeCell, lattice: Lattice, design: FuelDesign) -> None:
    fuel, coolant = library.materials[lattice.fuel], library.materials[lattice.coolant]
    add_material(library, cell.fuel, fuel, 1.0)
    boron, boron_atoms = _boron_per_ppm(library, fuel)
    cell.absorber_per_cm = design.burnable_ppm * boron_atoms * boron.absorption_b
    grain_per_cm = _GRAIN_BORON_KG_M3 * _AVOGADRO / boron.mass_u * boron.absorption_b
    cell.grain_depth = grain_per_cm * 0.5 * design.grain_mm * _CM_PER_MM
    cell.absorber_capture_b = boron.absorption_b / boron.absorbing_share if boron.absorbing_share else 0.0
    assert fuel.resonance_fit is not None, "the library checks that every fuel has one"
    cell.fuel_density_g_cm3 = fuel.density_kg_m3 / 1000.0
    cell.resonance_volume_b = fuel.resonance_fit.volume_b
    cell.resonance_surface_b = fuel.resonance_fit.surface_b
    cell.doppler_per_root_k = fuel.resonance_fit.doppler_per_root_k

    gap_cm2 = lattice.rods * disc(lattice.clad_inner_radius_mm * _CM_PER_MM) - cell.fuel_cm2
    add_material(library, cell.clad, library.materials[lattice.clad], 1.0 - gap_cm2 / cell.clad_cm2)

    add_material(library, cell.coolant, coolant, 1.0)
    boron, boron_atoms = _boron_per_ppm(library, coolant)
    cell.coolant_density_kg_m3 = coolant.density_kg_m3
    cell.boron_per_cm_ppm = boron_atoms * boron.absorption_b

    if lattice.channel is None or lattice.moderator is None:
        return
    moderator = library.materials[lattice.moderator]
    add_material(library, cell.moderator, moderator, 1.0)
    cell.moderator_expansion_per_k = moderator.expansion_per_k
    cell.moderator_expansion_per_k2 = moderator.expansion_per_k2
    inside_cm2 = disc(cell.channel_radius_cm)
    for wall in lattice.channel.walls:
        outside_cm2 = disc(wall.outer_radius_mm * _CM_PER_MM)
        if wall.material is not None:
            share = (outside_cm2 - inside_cm2) / cell.wall_cm2
            add_material(library, cell.wall, library.materials[wall.material], share)
        inside_cm2 = outside_cm2


def _fill_heavy(library: MaterialLibrary, heavy: HeavyData) -> None:
    nuclides = [library.heavy[name] for name in HEAVY_NUCLIDES]
    for name in columns_of(HeavyData):
        if name in type(nuclides[0]).model_fields:
            getattr(heavy, name)[:] = [getattr(nuclide, name) for nuclide in nuclides]
    heavy.westcott_temperatures_k[:] = library.westcott_temperatures_k
    for index, nuclide in enumerate(nuclides):
        if nuclide.delayed is not None:
            heavy.delayed_fractions[index] = nuclide.delayed.fraction * np.array(nuclide.delayed.shares)
            heavy.precursor_lives_s[index] = 1.0 / np.array(nuclide.delayed.decay_constants_per_s)


def build_cell(library: MaterialLibrary, design: FuelDesign) -> Rows[LatticeCell]:
    """Return one row that holds all that the kernels need to know of a design."""
    lattice = lattice_of(library, design)
    cells = new_rows(LatticeCell, 1)
    cell = cells[0]
    _fill_geometry(cell, lattice)
    _fill_materials(library, cell, lattice, design)
    _fill_heavy(library, cell.heavy)
    for name, product in library.products:
        cells[name][0] = (product.capture_b, product.capture_integral_b, product.westcott_absorption)
    masses_u = np.array([library.heavy[name].mass_u for name in HEAVY_NUCLIDES])
    cell.atoms_per_b_cm_kg[:] = _AVOGADRO / masses_u * (cell.area_cm2 / cell.fuel_cm2)
    return cells
