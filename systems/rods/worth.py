"""What rods are worth along their stroke, to first order in the flux of the cold core with no rods."""

import numpy as np
from numpy.typing import NDArray

from components.declare import Rows, Vector
from components.flux import FAST_ABSORPTION, FAST_YIELD, THERMAL_ABSORPTION, THERMAL_YIELD, FluxNode
from components.fuel import FuelSlice
from components.fuel_model import FuelModel
from components.reactivity import PCM
from components.rods import Finger, Rod
from systems.physics.masses import mass_views
from systems.rods.fingers import absorption_per_cm
from world.kernel import kernel
from world.pools import Pools

_STEPS = 20


def slopes_pcm(pools: Pools) -> NDArray[np.float64]:
    """Return what each of one station's rods takes away for a whole stroke, at the rate of each part of its stroke."""
    nodes = pools[FluxNode]
    weights = nodes["weights"] * np.square(nodes["reference_shape"])[:, None]
    fresh = pools[FuelModel]["fresh_constants"][pools[FuelSlice]["model"]]
    yields, counts = (
        (weights * fresh)[:, (FAST_YIELD, THERMAL_YIELD)],
        [len(each[FluxNode]) for each in mass_views(pools)],
    )
    # A rod's worth is against its own mass of fuel.
    production = np.repeat([np.sum(part) for part in np.split(yields, np.cumsum(counts)[:-1])], counts)
    fast_cm, thermal_cm = (weights[:, group] / (production * PCM) for group in (FAST_ABSORPTION, THERMAL_ABSORPTION))
    worths_pcm = np.zeros((len(pools[Rod]), _STEPS + 1))
    _add_worths(pools[Finger], pools[Rod], fast_cm, thermal_cm, worths_pcm)
    return _STEPS * np.diff(worths_pcm)


def steepest(slopes: NDArray[np.float64]) -> float:
    """Return the largest slope, of either sign, of some rods that move together."""
    return float(np.abs(np.sum(slopes, axis=0)).max())


@kernel
def _add_worths(
    fingers: Rows[Finger], rods: Rows[Rod], fast_cm: Vector, thermal_cm: Vector, worths: NDArray[np.float64]
) -> None:
    for finger in fingers:
        for step in range(_STEPS + 1):
            fast_per_cm, thermal_per_cm = absorption_per_cm(finger, rods[finger.rod], step / _STEPS, 0.0)
            worths[finger.rod, step] += fast_per_cm * fast_cm[finger.slice] + thermal_per_cm * thermal_cm[finger.slice]
