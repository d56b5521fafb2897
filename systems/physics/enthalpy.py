"""The heat that a solid holds."""

from blocks.substances import Material
from components.clock import AMBIENT_K
from world.exact import exp, expm1

_OXIDE_KG_MOL = 0.27003


def _fink_enthalpy_j_kg(temperature_k: float) -> float:
    """Fink's fit for the solid, from an arbitrary zero: vibrations, expansion and defects."""
    vibrations_j_mol = 81.613 * 548.68 / expm1(548.68 / temperature_k)
    defects_j_mol = 2.360e7 * exp(-18531.7 / temperature_k)
    return (vibrations_j_mol + 2.285e-3 * temperature_k * temperature_k + defects_j_mol) / _OXIDE_KG_MOL


def solid_enthalpy_j_kg(fuel: Material, temperature_k: float) -> float:
    """Return the heat that takes a kilogram from ambient to a temperature."""
    if fuel.fink_porosity is not None:
        return _fink_enthalpy_j_kg(temperature_k) - _fink_enthalpy_j_kg(AMBIENT_K)
    rise_k, scale_k = temperature_k - AMBIENT_K, fuel.heat_capacity_scale_k
    return rise_k * (fuel.hot_heat_capacity_j_kg_k * rise_k + fuel.heat_capacity_j_kg_k * scale_k) / (scale_k + rise_k)
