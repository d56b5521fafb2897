"""A pasted PR-300 in which only the instruments, the cabinet and the rods run, so that a test can play the plant."""

from components.clock import Clock
from components.core import Core
from components.fluid import FlowLink, FluidNode
from components.plant import Plant
from components.rods import Rod
from components.sensors import Sensor, Signal
from systems.atmosphere.leak_test import certify
from systems.journal.system import enter_events
from systems.protection.build import settle_protection
from systems.protection.kernels import protect
from systems.rods.kernels import move_rods
from systems.sensors.build import settle_sensors
from systems.sensors.kernels import read_sensors
from systems.structure.rebuild import rebuild_stale
from tests.systems.yard import Yard
from world.space import spell
from world.unchecked import bind

FULL_POWER = {
    "power": 1.0,
    "pressure": 15.5e6,
    "flow": 889.0,
    "pump_speed": 1.0,
    "inlet_temperature": 563.15,
    "outlet_temperature": 593.15,
    "boiler_level": 0.7,
}
COLD = FULL_POWER | {"power": 0.0, "pressure": 1e5, "flow": 0.0, "pump_speed": 0.0, "boiler_level": 0.3}
COLD |= {"inlet_temperature": 293.15, "outlet_temperature": 293.15}
_NODE_FIELDS = {"pressure": "pressure_pa", "boiler_level": "level"}


class Rig(Yard):
    def __init__(self, state, commissioned=False):
        super().__init__(settings={"sensor.noise_multiplier": 0, "containment.required_from_tier": 9})
        self.truth = {}
        self.do("join owner team=north", "join mate team=north", "as owner paste pr300 0 64 0 name=unit")
        if commissioned:
            self.do("commission unit power")
        self.plant.pump_left = True
        self.pose(**state)
        pools = self.world.plants.copy_of(self.plant.station_id)
        certify(pools)
        settle_sensors(pools)
        assert not settle_protection(pools, self.world.plants.live)
        self.world.plants.install(self.plant.station_id, pools)

    @property
    def plant(self):
        return self.rows(Plant)[0]

    def sensors(self, name, group=None):
        return [
            each for each in self.rows(Sensor) if each.signal == Signal[name.upper()] and group in (None, each.group)
        ]

    def places(self, name, group=None):
        return [spell((int(each.x), int(each.y), int(each.z))) for each in self.sensors(name, group)]

    def pose(self, group=None, **values):
        """Set the truth behind some signals, in every loop or in one. Power is a share of the rating."""
        for name, value in values.items():
            self.truth.pop((name, group), None)
            self.truth[name, group] = value
        self._impose()
        return self

    def ramp(self, power):
        """Change the power with the period meters at rest, as after a slow approach."""
        self.pose(power=power)
        for sensor in self.sensors("power"):
            sensor.working = False
        return self.run()

    def withdraw(self):
        self.rows(Rod)["insertion"] = self.rows(Rod)["target"] = 0.5
        return self

    def run(self, seconds=0.05):
        rebuild_stale(self.world)
        self._impose()
        live = self.world.plants.live
        calls = [bind(each, live) for each in (move_rods, read_sensors, protect)]
        for _ in range(round(seconds * 20)):
            live.one(Clock).tick += 1
            for call in calls:
                call()
        enter_events(self.world)
        return self

    def _impose(self):
        nodes, links, core = self.rows(FluidNode), self.rows(FlowLink), self.rows(Core)[0]
        for (name, group), value in self.truth.items():
            if name == "power":
                core.kinetics.power_w = value * self.plant.rated_power_w
                self.plant.safety.shut_down = value < 0.01
                continue
            for sensor in self.sensors(name, group):
                if name == "flow":
                    links[sensor.through].flow_kg_s = sensor.direction * value
                elif name == "pump_speed":
                    links[sensor.through].speed = value
                elif sensor.node >= 0:
                    nodes[sensor.node][_NODE_FIELDS.get(name, "temperature_k")] = value
