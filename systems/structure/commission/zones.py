"""Evening out the power among the zones of a core whose regulators each have detectors of their own."""

import numpy as np

from components.declare import NO_ROW, Vector
from components.rods import Rod, RodRegulator
from components.sensors import Sensor
from systems.physics.mean_reading import mean_reading
from world.pools import Pools

_PROMPT_S, _LASTING_S = 0.6, 0.2
"""For how long a regulator would move its rods on an error: in that round alone, and for longer."""
_KEPT_SHARE = 0.85
"""A true integral would take hundreds of rounds to rest. The regulators take out the little that this leaves."""
_FURTHEST = 0.25


class Zones:
    def __init__(self, pools: Pools) -> None:
        self._pools = pools
        self._lasting = np.zeros(len(pools[RodRegulator]))
        self.offsets = np.zeros(len(pools[Rod]))
        """How much further in than the common insertion each rod stands."""

    def follow(self) -> None:
        """Move each zone's rods by how far its detectors read above those of the others."""
        regulators, owners = self._pools[RodRegulator], self._pools[Rod]["regulator"]
        readings: Vector = np.array([mean_reading(each.detectors, self._pools[Sensor]) for each in regulators])
        if not (zoned := (readings > 0.0) & (regulators["running"] != 0)).any():
            return
        speeds_per_s = np.where(zoned, readings / readings[zoned].mean() - 1.0, 0.0) * regulators["gain_per_s"]
        self._lasting = _KEPT_SHARE * self._lasting + _LASTING_S * speeds_per_s
        offsets = np.clip(self._lasting + _PROMPT_S * speeds_per_s, -_FURTHEST, _FURTHEST)
        self.offsets = np.where(owners != NO_ROW, offsets[owners], 0.0)
