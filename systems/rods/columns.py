"""What a column of water or graphite does to the lattice round it. docs/physics/rods.md has the equations."""

import math

from blocks.materials import MaterialLibrary
from components.clock import AMBIENT_K
from systems.physics.core_layout import Bulk
from systems.physics.lattice import TwoGroup, bulk_constants
from systems.physics.lattice.design import disc
from systems.physics.lattice.thermal import diffusion_resistance

_FRACTION_TERMS = 24


def column_per_cm(
    library: MaterialLibrary, material: str, diameter_m: float, columns_per_m2: float, host: TwoGroup
) -> tuple[float, float]:
    """Return the fast and the thermal absorption that evenly spread columns of a moderator add to a host.

    The neutrons that a column slows down are credited as less fast absorption, as far as they get out of it again.
    """
    own, radius_cm = bulk_constants(library, Bulk(material), AMBIENT_K), 50.0 * diameter_m
    cover = columns_per_m2 * disc(0.5 * diameter_m)
    removal_per_cm = own.fast_absorption_per_cm + own.downscatter_per_cm
    fast_share = _flux_share(removal_per_cm, own.fast_diffusion_cm, radius_cm, cover, host.fast_diffusion_cm)
    # By reciprocity, this is also the chance that a neutron slowed down in the column escapes from it.
    thermal_share = _flux_share(
        own.thermal_absorption_per_cm, own.thermal_diffusion_cm, radius_cm, cover, host.thermal_diffusion_cm
    )
    thermal_yield = host.thermal_production_per_cm / host.thermal_absorption_per_cm
    fast_yield = (host.fast_production_per_cm + host.downscatter_per_cm * thermal_yield) / (
        host.fast_absorption_per_cm + host.downscatter_per_cm
    )
    credit_per_cm = own.downscatter_per_cm * thermal_share * thermal_yield / fast_yield
    return cover * fast_share * (removal_per_cm - credit_per_cm), cover * thermal_share * own.thermal_absorption_per_cm


def _flux_share(loss_per_cm: float, diffusion_cm: float, radius_cm: float, cover: float, host_cm: float) -> float:
    """Return the mean flux in a cylinder over that in the cell which it drains."""
    inner = bessel_ratio(radius_cm * math.sqrt(loss_per_cm / diffusion_cm))
    resistance = diffusion_resistance(1.0 / (3.0 * host_cm), 1.0 / cover)
    return inner / (1.0 + loss_per_cm * disc(radius_cm) * inner * resistance)


def bessel_ratio(x: float) -> float:
    """Return 2·I₁(x)/(x·I₀(x)), by its continued fraction: the mean flux in a cylinder over that at its surface."""
    tail = 0.0
    for order in range(_FRACTION_TERMS, 1, -1):
        tail = x * x / (2.0 * order + tail)
    return 2.0 / (2.0 + tail)
