"""What a sudden release of energy does at a distance, by Hopkinson–Cranz scaling. See docs/physics/blast.md."""

import math

from components.clock import AMBIENT_PA
from world.exact import power

TNT_J_KG = 4.184e6
HEAVY_DAMAGE_SCALED = 1.4
LIGHT_DAMAGE_SCALED = 15.0
"""The scaled distances, in m/∛kg, within which walls and windows break."""
REFERENCE_POWER = 4.0
"""The explosion power of the reference charge."""

_GROUND_SPEED_M_S = 0.952
"""At a scaled distance of 1. It is UFC 3-340-02's 150 in/s at 1 ft/∛lb."""
_PLANT_FREQUENCY_HZ = 10.0
"""An estimate of the frequency at which a plant's structures answer."""


def tnt_kg(energy_j: float) -> float:
    return energy_j / TNT_J_KG


def _cube_root(value: float) -> float:
    return power(value, 1.0 / 3.0) if value > 0.0 else 0.0


def scaled_distance(energy_j: float, distance_m: float) -> float:
    """Return the distance over the cube root of the charge, in m/∛kg."""
    return distance_m / _cube_root(tnt_kg(energy_j)) if energy_j > 0.0 else math.inf


def heavy_radius_m(energy_j: float) -> float:
    return HEAVY_DAMAGE_SCALED * _cube_root(tnt_kg(energy_j))


def light_radius_m(energy_j: float) -> float:
    return LIGHT_DAMAGE_SCALED * _cube_root(tnt_kg(energy_j))


def explosion_power(energy_j: float, reference_kg: float) -> float:
    """Return a blast's strength on the scale of blast resistance, before any cap."""
    return REFERENCE_POWER * _cube_root(tnt_kg(energy_j) / reference_kg)


def energy_of_power_j(strength: float, reference_kg: float) -> float:
    """Undo `explosion_power`."""
    ratio = strength / REFERENCE_POWER
    return TNT_J_KG * reference_kg * ratio * ratio * ratio


def overpressure_pa(scaled: float) -> float:
    """Return the peak side-on overpressure in free air, by Kinney and Graham's fit."""

    def rise(knee: float) -> float:
        return 1.0 + (scaled / knee) * (scaled / knee)

    return 0.0 if scaled > 1e6 else AMBIENT_PA * 808.0 * rise(4.5) / math.sqrt(rise(0.048) * rise(0.32) * rise(1.35))


def ground_acceleration_m_s2(scaled: float) -> float:
    """Return the shaking that a plant feels: the ground's peak speed, at the plant's frequency."""
    outside_crater = max(scaled, 1.0)
    return 2.0 * math.pi * _PLANT_FREQUENCY_HZ * _GROUND_SPEED_M_S / (outside_crater * math.sqrt(outside_crater))
