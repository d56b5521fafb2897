"""What a pellet's material does with heat, as tables by enthalpy."""

import math
from functools import partial

import numpy as np

from blocks.substances import Material
from components.clock import AMBIENT_K
from components.pins import TABLE_STEPS, PinDesign
from systems.physics.enthalpy import solid_enthalpy_j_kg
from world.exact import exp

_FINE_STEPS = 512


def fink_conductivity_w_m_k(temperature_k: float, porosity: float) -> float:
    """Fink's fit for fresh uranium dioxide, which is for 5 % porosity, with Brandt and Neuer's correction."""
    thousands = temperature_k / 1000.0
    lattice = 100.0 / (7.5408 + thousands * (17.692 + 3.6142 * thousands))
    polarons = 6400.0 * exp(-16.35 / thousands) / (thousands * thousands * math.sqrt(thousands))
    harm = 2.6 - 0.5 * thousands
    return (lattice + polarons) * (1.0 - harm * porosity) / (1.0 - harm * 0.05)


def tabulate_pellet(design: PinDesign, fuel: Material) -> None:
    """Fill a design's tables. A fuel with no melting figures stays solid until it boils."""
    melting = fuel.melting
    fine_k = AMBIENT_K + np.arange(_FINE_STEPS + 1) / _FINE_STEPS * (fuel.melting_k - AMBIENT_K)
    fine_j_kg = np.array(list(map(partial(solid_enthalpy_j_kg, fuel), fine_k.tolist())))
    design.solidus_j_kg = fine_j_kg[-1]
    design.liquidus_j_kg = fine_j_kg[-1] + (melting.latent_heat_j_kg if melting else 0.0)
    design.liquid_k_kg_j = 1.0 / (melting.liquid_heat_capacity_j_kg_k if melting else fuel.hot_heat_capacity_j_kg_k)
    design.steps_kg_j = TABLE_STEPS / fine_j_kg[-1]

    # np.interp may fuse its multiply and add on some processors.
    steps_j_kg = np.arange(TABLE_STEPS + 1) / TABLE_STEPS * fine_j_kg[-1]
    above = np.clip(np.searchsorted(fine_j_kg, steps_j_kg), 1, _FINE_STEPS)
    weights = (steps_j_kg - fine_j_kg[above - 1]) / (fine_j_kg[above] - fine_j_kg[above - 1])
    design.temperatures_k[:] = fine_k[above - 1] + weights * (fine_k[above] - fine_k[above - 1])
    porosity = fuel.fink_porosity
    design.resistivities_m_k_w[:] = [
        1.0 / (fuel.conductivity_w_m_k if porosity is None else fink_conductivity_w_m_k(temperature_k, porosity))
        for temperature_k in design.temperatures_k.tolist()
    ]
