"""Control rod fingers as grey cylinders, each draining its own cell of the host."""

import math
from functools import lru_cache

from blocks.materials import MaterialLibrary
from components.errors import BadInput
from components.lattice import ONE_OVER_V_INTEGRAL
from systems.physics.lattice.cell import number_densities
from systems.physics.lattice.design import disc, look_up
from systems.physics.lattice.media import TwoGroup
from systems.physics.lattice.thermal import MAXWELL_MEAN, black_extrapolation, diffusion_resistance
from world.exact import expm1, log

FAST_LETHARGY_WIDTH = 25.0
"""The fast flux over the flux in a unit of lethargy among the resonances: 28 in water, and 21 in graphite."""

_LARGEST_COVER = 0.5
_SAUER_ORDER = 4.58
_B_CM_PER_M3 = 1e30


def _blackness(depth: float) -> float:
    """Return the share of arriving neutrons that a cylinder absorbs, by Sauer's approximation. Depth is Σa·d."""
    return -expm1(-_SAUER_ORDER * log(1.0 + depth / _SAUER_ORDER))


def _one_over_v_blackness(thin_integral: float) -> float:
    """Integrate the blackness of a 1/v absorber over lethargy, given what the integral would be without shielding."""
    # Carlvik's form of the blackness, 4x/(x + 2) − 3x/(x + 3), is within 3 % and has a closed integral.
    cut_off_depth = thin_integral / 2.0
    return 8.0 * log(1.0 + cut_off_depth / 2.0) - 6.0 * log(1.0 + cut_off_depth / 3.0)


def _smeared_per_cm(blackness: float, radius_cm: float, cell_cm2: float, diffusion_cm: float) -> float:
    """Return the absorption in the cylinder for a unit mean flux, through its surface and the host in series."""
    if blackness == 0.0:
        return 0.0
    transport_per_cm = 1.0 / (3.0 * diffusion_cm)
    surface = 4.0 / blackness - 4.0 + 3.0 * black_extrapolation(radius_cm * transport_per_cm)
    host = diffusion_resistance(transport_per_cm, cell_cm2 / disc(radius_cm))
    return 1.0 / (cell_cm2 * (surface / (math.tau * radius_cm) + host))


def most_fingers_per_m2(finger_diameter_m: float) -> int:
    """Return how many fingers there is room for."""
    return int(_LARGEST_COVER / disc(finger_diameter_m / 2.0))


@lru_cache(maxsize=64)
def burnable_atoms_per_m(library: MaterialLibrary, absorber: str, finger_diameter_m: float) -> float:
    """Return how many neutrons a metre of one finger can absorb before it is spent, or zero if it never is."""
    elements = number_densities(library, look_up("absorber", absorber, library.absorbers))
    per_b_cm = math.fsum(atoms * element.absorbing_share for element, atoms in elements)
    return per_b_cm * _B_CM_PER_M3 * disc(finger_diameter_m / 2.0)


def absorber_per_cm(
    library: MaterialLibrary,
    absorber: str,
    finger_diameter_m: float,
    fingers_per_m2: float,
    host: TwoGroup,
    spent: float = 0.0,
) -> tuple[float, float]:
    """Return the fast and the thermal absorption that evenly spread fingers add to a host."""
    substance = look_up("absorber", absorber, library.absorbers)
    if not (finger_diameter_m > 0.0 and 0.0 <= fingers_per_m2 * disc(finger_diameter_m / 2.0) <= _LARGEST_COVER):
        raise BadInput(
            f"fingers need a diameter above zero and may cover from 0 to {_LARGEST_COVER:.0%} of a block: "
            f"{fingers_per_m2:g} a square metre of {finger_diameter_m:g} m do not"
        )
    if fingers_per_m2 == 0.0:
        return 0.0, 0.0
    diameter_cm, cell_cm2 = 100.0 * finger_diameter_m, 1e4 / fingers_per_m2
    thermal_depth = smooth_integral = peaks_integral = 0.0
    for element, atoms in number_densities(library, substance):
        per_barn = atoms * diameter_cm * (1.0 - spent if element.absorbing_share else 1.0)
        smooth_b = min(element.dilute_integral_b, ONE_OVER_V_INTEGRAL * element.absorption_b)
        thermal_depth += per_barn * MAXWELL_MEAN * element.absorption_b
        smooth_integral += per_barn * smooth_b
        peaks_b = element.dilute_integral_b - smooth_b
        peaks_integral += per_barn * peaks_b / math.sqrt(1.0 + per_barn * element.shielding_b)
    fast_blackness = min((_one_over_v_blackness(smooth_integral) + peaks_integral) / FAST_LETHARGY_WIDTH, 1.0)
    return (
        _smeared_per_cm(fast_blackness, diameter_cm / 2.0, cell_cm2, host.fast_diffusion_cm),
        _smeared_per_cm(_blackness(thermal_depth), diameter_cm / 2.0, cell_cm2, host.thermal_diffusion_cm),
    )
