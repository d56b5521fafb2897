"""One station's fluid, solids, machines and sensors, ticking by themselves at a pinned power."""

from components.clock import Clock
from components.commissioning import VesselPin
from components.declare import Row, Rows
from components.fluid import FluidNode
from components.plant import Plant
from components.rules import Rules
from systems.clock.system import CLOCK
from systems.cooling.system import COOLING
from systems.drives.system import DRIVES
from systems.heat_structures.system import HEAT_STRUCTURES
from systems.hydraulics.system import HYDRAULICS
from systems.sensors.system import SENSORS
from systems.stand_ins.system import STAND_INS, dismiss_stand_ins
from systems.structure.commission.pins import hold_vessels
from systems.structure.commission.refusal import NoSteadyState
from world.pools import Pools
from world.unchecked import bind

_SYSTEMS = CLOCK, DRIVES, STAND_INS, HEAT_STRUCTURES, HYDRAULICS, COOLING, SENSORS


class Rig:
    def __init__(self, station: Pools, live: Pools) -> None:
        """Work on a station's own rows, with a copy of the world's shared ones in which sensors have no noise."""
        self.pools = Pools()
        for kind in Row.pooled.values():
            self.pools[kind] = live[kind].copy() if kind.shared else station[kind]
        self.pools.one(Rules).sensor_noise_factor = 0.0
        self.pools.one(Clock).tick = 0
        self._calls = [bind(system.kernel, self.pools) for system in _SYSTEMS]

    def run(self, ticks: int, pins: Rows[VesselPin]) -> None:
        nodes, network = self.pools[FluidNode], self.pools.one(Plant).network
        pins["lost_kg"] = pins["added_kg"] = pins["heat_j"] = 0.0
        for _ in range(ticks):
            for call in self._calls:
                call()
            if len(pins):
                hold_vessels(nodes, pins)
            if network.unsolved:
                raise NoSteadyState("its network cannot be solved on the way there")
        dismiss_stand_ins(self.pools)
