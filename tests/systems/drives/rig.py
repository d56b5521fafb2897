"""Machines on a network that no solver moves, so that a test can play the fluid."""

from blocks.catalogue import load_catalogue
from components.clock import TICK_S
from components.declare import NO_ROW
from components.drives import Drive, Regulator
from components.fluid import FlowLink, FluidBlock, FluidNode, NodeKind
from components.plant import Plant
from components.sensors import Quantity, Sensor
from systems.drives.build import fit_drives, settle_drives
from systems.drives.kernels import run_drives
from systems.drives.supply_build import fit_supply
from systems.physics.site import Part, Site
from world.pools import Pools
from world.rows import new_rows
from world.unchecked import bind

BEHIND, AHEAD, TANK, SINK = range(4)
PLACES = 16
"""Blocks stand in a row along x. An inline machine at x has link x, from BEHIND to AHEAD unless a test moves it."""


class Rig:
    def __init__(self, *blocks, spacing=2):
        self.pools = pools = Pools()
        pools[Plant] = new_rows(Plant, 1)
        self.plant = pools.one(Plant)
        self.nodes = pools.allot(FluidNode, 4, self.plant.network.nodes)
        self.nodes["density_kg_m3"], self.nodes["pressure_pa"], self.nodes["level"] = 1000.0, 1e5, 1.0
        self.nodes["height_m"], self.nodes["primary"] = 4.0, True
        self.nodes["kind"][[TANK, SINK]] = NodeKind.VESSEL, NodeKind.BOUNDARY
        self.links = pools.allot(FlowLink, PLACES, self.plant.network.links)
        self.links["source"], self.links["target"], self.links["pressure_limit_pa"] = BEHIND, AHEAD, 18e6
        self.sensors = pools.allot(Sensor, PLACES, self.plant.sensors)
        self.sensors["working"] = True
        self.spacing, self.wires, self.failed = spacing, {}, set()
        self.blocks = dict(enumerate(map(load_catalogue().parse, blocks)))
        self.fit()

    def place(self, index):
        return self.spacing * index, 0, 0

    def fit(self):
        parts = [Part(1 + n, self.place(n), block, n not in self.failed) for n, block in self.blocks.items()]
        site = Site((0, 9, 0), {part.position: part.block for part in parts}, set(), [], machines=parts)
        site.wires = {self.place(n): tuple(map(self.place, ends)) for n, ends in self.wires.items()}
        self.sensors["y"] = -9
        wet = [n for n, block in self.blocks.items() if block.type.ports]
        for n, row in zip(wet, self.pools.allot(FluidBlock, len(wet), self.plant.network.blocks), strict=True):
            block = self.blocks[n]
            row.x, row.through = self.place(n)[0], n if block.type.ports == "inline" else NO_ROW
            row.node = {"vessel": TANK, "condenser": SINK}.get(block.name, BEHIND)
            self.links[n].rated_flow_m3_s = block.values.get("flow", 0.0)
        for n, block in self.blocks.items():
            if block.type.part == "sensor":
                sensor = self.sensors[n]
                sensor.x, sensor.y, sensor.node = self.place(n)[0], 0, TANK
                sensor.quantity = Quantity[block.values["measures"].upper()]
        fit_supply(self.pools, site)
        fit_drives(self.pools, site)
        self.rules = [finding.rule for finding in site.findings]
        return self

    def set(self, index, **values):
        for key, value in values.items():
            self.blocks[index] = load_catalogue().changed(self.blocks[index], key, str(value))
        return self.fit()

    def add(self, block):
        self.blocks[max(self.blocks) + 1] = load_catalogue().parse(block)
        return self.fit()

    def wire(self, index, *ends):
        self.wires[index] = ends
        return self.fit()

    def fail(self, index):
        self.failed.add(index)
        return self.fit()

    def settle(self):
        settle_drives(self.pools)
        return self

    def run(self, seconds=TICK_S, fluid=None):
        tick = bind(run_drives, self.pools)
        for _ in range(round(seconds / TICK_S)):
            if fluid:
                fluid()
            tick()
        return self

    def drive(self, index):
        return next(drive for drive in self.pools[Drive] if drive.id == 1 + index)

    @property
    def regulator(self):
        return self.pools.one(Regulator)
