"""Where a core's xenon is going, and whether the core could be started again after a trip."""

from typing import NamedTuple

import numpy as np

from components.core import Core
from components.declare import Vector
from components.fuel import FuelSlice
from systems.design.states import warm_evenly
from systems.design.trial import reactivity_pcm
from systems.flux.budget_tags import settle_eigenshape
from systems.flux.static import k_effective
from systems.poisons.forecast import STEP_S, forecast_xenon
from systems.rods.build import place_rods
from world.pools import Pools


class Outlook(NamedTuple):
    times_s: Vector
    """Of play, from now."""
    held_pcm: Vector
    """Xenon's reactivity if the power stays as it is."""
    tripped_pcm: Vector
    """The same after a trip now."""
    spare_pcm: Vector
    """Its reactivity after that trip with its rods out, its boron as it is, and all of it as cool as its inlet."""
    boron_pcm: float
    """What diluting all its boron would add to that."""

    def dead_time_s(self, extra_pcm: float = 0.0) -> tuple[float, float] | None:
        """Return when the core ceases to be able to go critical, and when it next can, which may be infinite."""
        if not len(dead := np.flatnonzero(self.spare_pcm + extra_pcm < 0.0)):
            return None
        ends_s = np.append(self.times_s, np.inf)
        return float(ends_s[max(dead[0] - 1, 0)]), float(ends_s[dead[-1] + 1])


def look_ahead(pools: Pools) -> Outlook:
    """Take a copy of the rows of one station that has a core, and leave them changed."""
    core = pools.one(Core)
    held, tripped = (np.array(forecast_xenon(pools, power_w).xenon_pcm) for power_w in (core.kinetics.power_w, 0.0))
    place_rods(pools, 0.0)
    warm_evenly(pools, float(core.cooling.inlet_temperature_k))
    # Xenon has another worth in the shape that the flux takes with the rods out.
    settle_eigenshape(pools)
    rodless_pcm = np.array(forecast_xenon(pools, 0.0).xenon_pcm)
    now_pcm = reactivity_pcm(k_effective(pools))
    pools[FuelSlice]["coolant"]["boron_ppm"] = 0.0
    spare_pcm = now_pcm + rodless_pcm - rodless_pcm[0]
    boron_pcm = reactivity_pcm(k_effective(pools)) - now_pcm
    return Outlook(np.arange(len(held), dtype=np.float64) * STEP_S, held, tripped, spare_pcm, boron_pcm)
