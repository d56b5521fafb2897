"""Two-group constants of a fuel block, and of a block of one material."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from blocks.materials import MaterialLibrary
from components.clock import AMBIENT_K
from components.declare import Vector
from components.errors import BadInput
from components.fuel import HEAVY_COUNT
from components.lattice import Mixture, NeutronBalance
from systems.physics.core_layout import Bulk, FuelDesign
from systems.physics.lattice.balance import balance_neutrons, expanded_fill
from systems.physics.lattice.cell import add_material, build_cell
from systems.physics.lattice.design import lattice_of, look_up
from systems.physics.lattice.thermal import MAXWELL_MEAN, REFERENCE_K, thermal_transport_per_cm
from world.exact import exp
from world.rows import new_rows

GAS_DIFFUSION_CM = 50.0
"""Neutrons stream through a gas, so the size of the gap, about a block, limits them rather than collisions."""

_cached_cell = lru_cache(maxsize=256)(build_cell)


class Conditions(NamedTuple):
    fuel_temperature_k: float
    coolant_temperature_k: float
    coolant_density_kg_m3: float
    boron_ppm: float
    """By mass, in the coolant."""
    moderator_temperature_k: float
    """Of a separate moderator. It has no effect where the coolant moderates."""


class TwoGroup(NamedTuple):
    fast_diffusion_cm: float
    thermal_diffusion_cm: float
    fast_absorption_per_cm: float
    thermal_absorption_per_cm: float
    downscatter_per_cm: float
    fast_production_per_cm: float
    thermal_production_per_cm: float


@dataclass(frozen=True)
class LatticeResult:
    constants: TwoGroup
    k_inf: float
    generation_time_s: float
    neutrons_per_fission: float
    delayed_fractions: Vector
    decay_constants_per_s: Vector
    fission_shares: Vector
    """For each of `HEAVY_NUCLIDES`."""


def cold_conditions(library: MaterialLibrary, medium: FuelDesign | Bulk) -> Conditions:
    """Return ambient conditions, with the medium full of its own coolant or material, and no boron."""
    name = medium.material if isinstance(medium, Bulk) else lattice_of(library, medium).coolant
    return Conditions(AMBIENT_K, AMBIENT_K, look_up("material", name, library.materials).density_kg_m3, 0.0, AMBIENT_K)


def working_conditions(library: MaterialLibrary, design: FuelDesign) -> Conditions:
    """Return conditions typical of fuel at power, for when its own are not known."""
    lattice, cold_kg_m3 = lattice_of(library, design), cold_conditions(library, design).coolant_density_kg_m3
    is_liquid = lattice.moderator is not None and library.materials[lattice.moderator].phase == "liquid"
    if library.materials[lattice.coolant].phase == "gas":
        return Conditions(450.0, 350.0, 0.84 * cold_kg_m3, 0.0, 340.0 if is_liquid else 400.0)
    return Conditions(900.0, 570.0, 0.73 * cold_kg_m3, 0.0, 340.0 if is_liquid else 800.0)


def _check_temperature(name: str, temperature_k: float) -> None:
    if not 0.0 < temperature_k < math.inf:
        raise BadInput(f"{name} must be finite and above absolute zero, not {temperature_k:g}")


def solve_lattice(
    library: MaterialLibrary, design: FuelDesign, heavy_kg: Vector, conditions: Conditions
) -> LatticeResult:
    """Balance the neutrons in an endless lattice of blocks that each hold `heavy_kg`."""
    heavy_kg = np.array(heavy_kg, dtype=np.float64)
    if heavy_kg.shape != (HEAVY_COUNT,) or not (heavy_kg.min() >= 0.0 and 0.0 < heavy_kg.max() < math.inf):
        raise BadInput(f"fuel needs {HEAVY_COUNT} finite masses, none negative and not all zero")
    balances = new_rows(NeutronBalance, 1)
    for name, value in zip(Conditions._fields, conditions, strict=True):
        if name.endswith("_k"):
            _check_temperature(name, value)
        elif not 0.0 <= value < math.inf:
            raise BadInput(f"{name} must be finite and not negative, not {value:g}")
        balances[name] = value
    balance, cell = balances[0], _cached_cell(library, design)[0]
    balance.atoms_per_b_cm[:] = heavy_kg * cell.atoms_per_b_cm_kg
    balance_neutrons(cell, balance)
    each_fissions = balance.fission_b_cm * balance.atoms_per_b_cm
    fissions = float(np.sum(each_fissions))
    return LatticeResult(
        constants=TwoGroup(*(balances[name].item() for name in TwoGroup._fields)),
        k_inf=float(balance.k_inf),
        generation_time_s=float(balance.generation_time_s),
        neutrons_per_fission=float(balance.k_inf) / fissions,
        delayed_fractions=balance.delayed_fractions,
        decay_constants_per_s=balance.decay_constants_per_s,
        fission_shares=each_fissions / fissions,
    )


def bulk_constants(library: MaterialLibrary, bulk: Bulk, temperature_k: float) -> TwoGroup:
    """Return the constants of a block of one material. A liquid thins as it warms."""
    material = look_up("material", bulk.material, library.materials)
    if material.is_fuel:
        raise BadInput(f"{bulk.material} is a fuel, and can only be used in a lattice")
    _check_temperature("temperature_k", temperature_k)
    temperature_k = float(temperature_k)
    mixture = new_rows(Mixture, 1)[0]
    fill = expanded_fill(material.expansion_per_k, material.expansion_per_k2, temperature_k)
    add_material(library, mixture, material, fill)
    thermalised = exp(-mixture.resonance_integral_per_cm / mixture.slowing_per_cm)
    return TwoGroup(
        fast_diffusion_cm=min(1.0 / (3.0 * float(mixture.fast_transport_per_cm)), GAS_DIFFUSION_CM),
        thermal_diffusion_cm=min(1.0 / (3.0 * thermal_transport_per_cm(mixture, temperature_k)), GAS_DIFFUSION_CM),
        fast_absorption_per_cm=float(mixture.fast_removal_per_cm) * (1.0 - thermalised),
        thermal_absorption_per_cm=float(mixture.absorption_per_cm)
        * MAXWELL_MEAN
        * math.sqrt(REFERENCE_K / temperature_k),
        downscatter_per_cm=float(mixture.fast_removal_per_cm) * thermalised,
        fast_production_per_cm=0.0,
        thermal_production_per_cm=0.0,
    )
