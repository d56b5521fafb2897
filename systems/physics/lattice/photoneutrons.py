"""The neutrons that gamma rays from fission products free from deuterium and beryllium."""

import math

import numpy as np

from blocks.materials import MaterialLibrary
from blocks.substances import Material
from components.declare import Vector
from components.kinetics import PHOTONEUTRON_GROUPS
from components.lattice import LatticeCell
from systems.physics.core_layout import FuelDesign
from systems.physics.lattice.design import block_geometry

_ATTENUATION_CM2_G = 0.043
"""At 2.5 MeV, where it is nearly the same in all but hydrogen. One collision takes a ray below the threshold."""
_G_CM3_PER_KG_M3 = 1e-3


def photoneutrons(library: MaterialLibrary, design: FuelDesign, cell: LatticeCell) -> tuple[Vector, Vector]:
    """Return β and β/λ in each group. A ray's first collision is in the bundle or outside it, and there by mass."""
    block = block_geometry(library, design)
    inner_kg = block.coolant.density_kg_m3 * cell.inner_coolant_cm2 / cell.area_cm2
    outer_kg = block.coolant.density_kg_m3 * cell.outer_coolant_cm2 / cell.area_cm2
    inside = [(block.fuel, block.fuel_kg), (block.clad, block.clad_kg), (block.coolant, inner_kg)]
    inside_kg = math.fsum(mass_kg for _, mass_kg in inside)
    escaping = 0.0
    if block.moderator is not None:
        bundle_share = (cell.fuel_cm2 + cell.clad_cm2 + cell.inner_coolant_cm2) / cell.area_cm2
        density_g_cm3 = _G_CM3_PER_KG_M3 * inside_kg / bundle_share
        escaping = 1.0 / (1.0 + _ATTENUATION_CM2_G * density_g_cm3 * 2.0 * cell.bundle_radius_cm)  # Wigner's form.
    shares = [(material, (1.0 - escaping) * mass_kg / inside_kg) for material, mass_kg in inside]
    if block.moderator is not None:
        outside = [(block.moderator, block.moderator_kg), (block.coolant, outer_kg)]
        shares += [(material, escaping * mass_kg / (block.moderator_kg + outer_kg)) for material, mass_kg in outside]
    totals = np.sum([share * _in_endless(library, material) for material, share in shares], axis=0)
    return totals[0], totals[1]


def _in_endless(library: MaterialLibrary, material: Material) -> Vector:
    masses_u = {symbol: atoms * library.elements[symbol].mass_u for symbol, atoms in sorted(material.atoms.items())}
    totals = np.zeros((2, PHOTONEUTRON_GROUPS))
    for symbol, mass_u in masses_u.items():
        if groups := library.elements[symbol].photoneutrons:
            fractions = np.array(groups.fractions) * mass_u / math.fsum(masses_u.values())
            totals += fractions, fractions / np.array(groups.decay_constants_per_s)
    return totals
