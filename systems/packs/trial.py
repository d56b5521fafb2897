"""Trying a catalogue's lattices and reflectors on the neutron physics, before any block is made of them."""

import math
from collections.abc import Iterator

from blocks.catalogue import Catalogue
from blocks.lattices import HIGHEST_ENRICHMENT_PERCENT, LOWEST_ENRICHMENT_PERCENT
from blocks.materials import MaterialLibrary, load_materials
from blocks.packs.block_rules import materials_of
from blocks.substances import Material
from components.clock import AMBIENT_K
from systems.physics.core_layout import Bulk, FuelDesign
from systems.physics.lattice import (
    TwoGroup,
    block_geometry,
    bulk_constants,
    cold_conditions,
    fresh_heavy_kg,
    solve_lattice,
)

LEAST_K_INF = 1e-3
LEAST_COOLANT_SHARE = 1e-3
"""Of a block's volume."""
LEAST_CONDENSED_KG_M3 = 100.0
COOLANT_DENSITY_SPREAD = 0.2
"""In a core a coolant has its package's density, and the lattice's constants are fitted around its own."""


def physics_faults(catalogue: Catalogue) -> Iterator[str]:
    library = catalogue.library
    for name, substance in library.materials.items():
        if fault := _density_fault(substance):
            yield f"[materials.{name}] density_kg_m3: {fault}"
    if fault := _bulk_fault(library, "air"):
        yield f"[materials.air]: {fault}"
    for name in library.lattices:
        if fault := _lattice_fault(library, name):
            yield f"[lattices.{name}]: {fault}"
    for name, block in catalogue.types.items():
        for material in materials_of(catalogue, name) if block.part == "moderator" else ():
            if fault := _bulk_fault(library, material):
                yield f"[blocks.{name}] material: {fault}"


def _density_fault(material: Material) -> str | None:
    if material.package is None:
        is_thin = material.phase != "gas" and material.density_kg_m3 < LEAST_CONDENSED_KG_M3
        return f"a {material.phase} has at least {LEAST_CONDENSED_KG_M3:g}" if is_thin else None
    own_kg_m3 = next(
        each for each in load_materials().materials.values() if each.package == material.package
    ).density_kg_m3
    if abs(material.density_kg_m3 / own_kg_m3 - 1.0) <= COOLANT_DENSITY_SPREAD:
        return None
    return (
        f"must be within {COOLANT_DENSITY_SPREAD:.0%} of the {own_kg_m3:g} of its package, {material.package}; "
        'if it is no coolant, add unset = ["package"]'
    )


def _lattice_fault(library: MaterialLibrary, name: str) -> str | None:
    lattice = library.lattices[name]
    if block_geometry(library, FuelDesign(name)).coolant_m3 < LEAST_COOLANT_SHARE:
        return f"the coolant must have at least {LEAST_COOLANT_SHARE:.1%} of the cell"
    if fault := _bulk_fault(library, lattice.moderator or lattice.coolant):
        return fault
    for enrichment_percent in (LOWEST_ENRICHMENT_PERCENT, HIGHEST_ENRICHMENT_PERCENT):
        design = FuelDesign(name, enrichment_percent)
        result = solve_lattice(library, design, fresh_heavy_kg(library, design), cold_conditions(library, design))
        if not (_is_sound(result.constants) and result.k_inf > LEAST_K_INF and result.generation_time_s > 0.0):
            return "too few of its neutrons slow down and reach the fuel for a model of thermal reactors"
    return None


def _bulk_fault(library: MaterialLibrary, material: str) -> str | None:
    if library.materials[material].is_fuel:
        return f"{material} cannot be a fuel"
    constants = bulk_constants(library, Bulk(material), AMBIENT_K)
    if constants.thermal_absorption_per_cm == 0.0:
        return f"{material} absorbs no neutrons at all, as nothing real does"
    return None if _is_sound(constants) else f"{material} absorbs every neutron before it has slowed down"


def _is_sound(constants: TwoGroup) -> bool:
    return all(0.0 <= each < math.inf for each in constants) and constants.downscatter_per_cm > 0.0
