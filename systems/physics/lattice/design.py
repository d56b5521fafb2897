"""What one block of a fuel design holds: its materials, masses and surfaces."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from blocks.lattices import HIGHEST_ENRICHMENT_PERCENT, LOWEST_ENRICHMENT_PERCENT, Lattice
from blocks.materials import MaterialLibrary
from blocks.nuclides import HEAVY_METAL
from blocks.substances import Material
from components.declare import Vector
from components.errors import BadInput, unknown
from components.fuel import HEAVY_COUNT, HEAVY_NUCLIDES
from systems.physics.core_layout import FuelDesign

EntryT = TypeVar("EntryT")

DEPLETED_PERCENT = 0.25
"""The U-235 in the uranium that plutonium is mixed with."""
REACTOR_GRADE = {"Pu-238": 0.02, "Pu-239": 0.55, "Pu-240": 0.24, "Pu-241": 0.12, "Pu-242": 0.07}
"""The plutonium in light-water fuel that has given about 40 MWd/kg."""

_M_PER_MM = 1e-3


@dataclass(frozen=True)
class BlockGeometry:
    """The contents of a one-metre cube, with its rods upright."""

    fuel: Material
    clad: Material
    coolant: Material
    moderator: Material | None
    fuel_kg: float
    clad_kg: float
    moderator_kg: float
    coolant_m3: float
    rod_length_m: float
    """Of all the rods, end to end."""
    pellet_radius_m: float
    rod_surface_m2: float
    channel_wall_m2: float
    flow_area_m2: float
    hydraulic_diameter_m: float
    bypass_share: float
    """Of the coolant, what lies outside that area."""


def look_up(what: str, name: str, entries: Mapping[str, EntryT]) -> EntryT:
    """Return an entry of the library, or raise `BadInput` with the nearest name."""
    if name not in entries:
        raise unknown(what, name, entries)
    return entries[name]


def disc(radius: float) -> float:
    """Return the area of a circle."""
    return math.pi * radius * radius


def lattice_of(library: MaterialLibrary, design: FuelDesign) -> Lattice:
    """Return the design's lattice with its own enrichment and moderator put in, refusing any that cannot be built."""
    lattice = look_up("lattice", design.lattice, library.lattices)
    if design.enrichment_percent is not None:
        if not LOWEST_ENRICHMENT_PERCENT <= design.enrichment_percent <= HIGHEST_ENRICHMENT_PERCENT:
            raise BadInput(
                f"enrichment must be from {LOWEST_ENRICHMENT_PERCENT:g} to {HIGHEST_ENRICHMENT_PERCENT:g} %, "
                f"not {design.enrichment_percent:g}"
            )
        lattice = lattice.model_copy(update={"enrichment_percent": design.enrichment_percent})
    elif design.plutonium_percent:
        lattice = lattice.model_copy(update={"enrichment_percent": DEPLETED_PERCENT})
    if design.moderator is not None:
        moderator = look_up("material", design.moderator, library.materials)
        if lattice.moderator is None:
            raise BadInput(f"{design.lattice} has no separate moderator to replace: its coolant moderates")
        if moderator.is_fuel or moderator.phase == "gas":
            raise BadInput(
                f"{design.moderator} cannot be a moderator: it is a {'fuel' if moderator.is_fuel else 'gas'}"
            )
        lattice = lattice.model_copy(update={"moderator": design.moderator})
    return lattice


def block_geometry(library: MaterialLibrary, design: FuelDesign) -> BlockGeometry:
    """Measure one block. A channel's walls count as neither clad nor moderator."""
    lattice = lattice_of(library, design)
    channel = lattice.channel
    fuel, clad = library.materials[lattice.fuel], library.materials[lattice.clad]
    moderator = library.materials[lattice.moderator] if lattice.moderator else None
    cell_mm2 = lattice.pitch_mm * lattice.pitch_mm
    cells = 1.0 / (cell_mm2 * _M_PER_MM * _M_PER_MM)

    carrier_mm = channel.carrier_radius_mm if channel else 0.0
    solid_mm2 = lattice.rods * disc(lattice.rod_radius_mm) + disc(carrier_mm)
    clad_mm2 = solid_mm2 - lattice.rods * disc(lattice.clad_inner_radius_mm)
    coolant_mm2 = (disc(channel.radius_mm) if channel else cell_mm2) - solid_mm2
    flow_mm2 = coolant_mm2 * (1.0 - lattice.bypass_share)
    moderator_mm2 = cell_mm2 - disc(channel.outer_radius_mm) if channel else 0.0
    rods_mm = lattice.rods * math.tau * lattice.rod_radius_mm
    wall_mm = math.tau * channel.radius_mm if channel else 0.0
    return BlockGeometry(
        fuel=fuel,
        clad=clad,
        coolant=library.materials[lattice.coolant],
        moderator=moderator,
        fuel_kg=fuel.density_kg_m3 * lattice.rods * disc(lattice.pellet_radius_mm) / cell_mm2,
        clad_kg=clad.density_kg_m3 * clad_mm2 / cell_mm2,
        moderator_kg=moderator.density_kg_m3 * moderator_mm2 / cell_mm2 if moderator else 0.0,
        coolant_m3=coolant_mm2 / cell_mm2,
        rod_length_m=cells * lattice.rods,
        pellet_radius_m=lattice.pellet_radius_mm * _M_PER_MM,
        rod_surface_m2=cells * rods_mm * _M_PER_MM,
        channel_wall_m2=cells * wall_mm * _M_PER_MM,
        flow_area_m2=flow_mm2 / cell_mm2,
        hydraulic_diameter_m=4.0 * flow_mm2 / (rods_mm + wall_mm + math.tau * carrier_mm) * _M_PER_MM,
        bypass_share=lattice.bypass_share,
    )


def fresh_heavy_kg(library: MaterialLibrary, design: FuelDesign) -> Vector:
    """Return the mass of each of `HEAVY_NUCLIDES` in a new block."""
    geometry = block_geometry(library, design)
    masses_u = {symbol: atoms * library.elements[symbol].mass_u for symbol, atoms in geometry.fuel.atoms.items()}
    metal_kg = geometry.fuel_kg * masses_u[HEAVY_METAL] / math.fsum(masses_u.values())
    plutonium_kg = metal_kg * design.plutonium_percent / 100.0
    uranium_kg = metal_kg - plutonium_kg
    enrichment = lattice_of(library, design).enrichment_percent / 100.0
    heavy_kg = np.zeros(HEAVY_COUNT)
    heavy_kg[HEAVY_NUCLIDES.index("U-235")] = uranium_kg * enrichment
    heavy_kg[HEAVY_NUCLIDES.index("U-238")] = uranium_kg * (1.0 - enrichment)
    for nuclide, share in REACTOR_GRADE.items():
        heavy_kg[HEAVY_NUCLIDES.index(nuclide)] = plutonium_kg * share
    return heavy_kg


def spontaneous_neutrons_per_s(library: MaterialLibrary, heavy_kg: Vector) -> float:
    """Return the neutrons from spontaneous fission."""
    yields = np.array([library.heavy[name].spontaneous_neutrons_per_kg_s for name in HEAVY_NUCLIDES])
    return float(np.sum(yields * heavy_kg))
