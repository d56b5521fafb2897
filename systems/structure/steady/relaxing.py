"""What the searches for the steady heat of fuel share."""

from components.clock import AMBIENT_K
from components.core import Core
from components.heat import SliceHeat
from systems.heat_structures.moderator_cooler import cooler_w_k
from world.kernel import fragment

SETTLED_K = 1e-10
HOTTEST_K = 5000.0
_LARGEST_MOVE_K = 25.0


@fragment
def stepped_k(temperature_k: float, move_k: float, coldest_k: float) -> float:
    return max(temperature_k + min(max(move_k, -_LARGEST_MOVE_K), _LARGEST_MOVE_K), coldest_k)


@fragment
def lost_outside_w(core: Core, heat: SliceHeat) -> float:
    """Return what a moderator loses to its coolers and to the blocks round the core."""
    cooled_w = cooler_w_k(core.heat.cooler, heat) * (heat.moderator_temperature_k - core.heat.cooler.water_k)
    return cooled_w + heat.outside_w_k * (heat.moderator_temperature_k - AMBIENT_K - heat.warmth_k)
