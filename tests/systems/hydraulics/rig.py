"""Networks wired by hand, with no blocks, run by the tick's own kernel."""

import math
from collections import Counter

import numpy as np

from components.clock import AMBIENT_K, AMBIENT_PA, TICK_S
from components.fluid import FlowLink, FluidNode, LinkKind, NodeKind, Package
from components.hydraulics import Circuit
from components.plant import Plant
from systems.hydraulics.build import fit_solver, refresh_nodes
from systems.hydraulics.kernels import flow_fluids
from systems.physics.fluids import energy_at, fill_air, fill_water, saturation
from world.pools import Pools
from world.rows import new_rows
from world.unchecked import bind

WATER = Package.LIGHT_WATER
AMOUNTS = ("water_kg", "energy_j", "air_kg", "hydrogen_kg", "boron_kg")


def water(temperature_k, boron_ppm=0.0):
    def fill(contents, volume_m3, pressure_pa):
        fill_water(contents, WATER, volume_m3, pressure_pa, energy_at(WATER, pressure_pa, temperature_k), boron_ppm)

    return fill


def boiling(quality, boron_ppm=0.0):
    def fill(contents, volume_m3, pressure_pa):
        edge = saturation(WATER, pressure_pa)
        energy_j_kg = edge.liquid_energy_j_kg + quality * (edge.steam_energy_j_kg - edge.liquid_energy_j_kg)
        fill_water(contents, WATER, volume_m3, pressure_pa, energy_j_kg, boron_ppm)

    return fill


def air(temperature_k=AMBIENT_K, humidity=0.0):
    return lambda contents, volume_m3, pressure_pa: fill_air(
        contents, WATER, volume_m3, pressure_pa, temperature_k, humidity
    )


class Rig:
    """Add nodes and links, each of which returns its row, and then `run`."""

    def __init__(self, room_for=64):
        self.nodes, self.links = new_rows(FluidNode, room_for), new_rows(FlowLink, 3 * room_for)
        self._rows = {}
        self._counts = Counter()
        self.pools = None

    def _take(self, kind, rows, fields):
        row = rows[self._counts[kind]]
        self._rows[id(row)] = (self._counts[kind], row)
        self._counts[kind] += 1
        for name, value in fields.items():
            row[name] = value
        return row

    def node(self, volume_m3, pressure_pa, fill, above=None, level=1.0, **fields):
        """With `above`, it holds that over `fill`, which reaches to `level`."""
        fields = {"height_m": 1.0, "bottom_m": -0.5, "volume_m3": volume_m3, "pressure_pa": pressure_pa} | fields
        node = self._take(FluidNode, self.nodes, fields)
        fill(node.lower, level * volume_m3, float(pressure_pa))
        if above:
            above(node.upper, (1.0 - level) * volume_m3, float(pressure_pa))
            node.split = True
        return node

    def vessel(self, volume_m3, pressure_pa, level, fill=None, above=None, **fields):
        fields = {"kind": NodeKind.VESSEL, "bottom_m": 0.0} | fields
        return self.node(volume_m3, pressure_pa, fill or boiling(0.0), above or boiling(1.0), level, **fields)

    def boundary(self, pressure_pa, fill, at_m=0.0):
        return self.node(1.0, pressure_pa, fill, kind=NodeKind.BOUNDARY, bottom_m=at_m - 0.5)

    def room(self, at_m=0.0):
        return self.boundary(AMBIENT_PA, air(), at_m)

    def link(self, source, target, area_m2, length_m=1.0, loss=0.0, **fields):
        usual = {
            "source": self._rows[id(source)][0],
            "target": self._rows[id(target)][0],
            "area_m2": area_m2,
            "bore_m": math.sqrt(4.0 * area_m2 / math.pi),
            "inertia_per_m": length_m / area_m2,
            "resistance_per_m4": loss / area_m2**2,
            "opening": 1.0,
        }
        return self._take(FlowLink, self.links, usual | fields)

    def hole(self, source, target, area_m2, **fields):
        return self.link(source, target, area_m2, 0.1, throat_m2=area_m2, **fields)

    def pump(self, source, target, area_m2, flow_m3_s, head_m, **fields):
        usual = {"kind": LinkKind.CENTRIFUGAL, "speed": 1.0, "rated_density_kg_m3": 1000.0, "efficiency": 0.772}
        return self.link(source, target, area_m2, rated_flow_m3_s=flow_m3_s, rated_head_m=head_m, **usual | fields)

    def feed(self, source, target, flow_m3_s, limit_pa=25e6, **fields):
        usual = {"kind": LinkKind.DISPLACEMENT, "speed": 1.0, "bore_m": 0.1}
        return self.link(source, target, 1.0, rated_flow_m3_s=flow_m3_s, pressure_limit_pa=limit_pa, **usual | fields)

    def start(self):
        self.nodes, self.links = self.nodes[: self._counts[FluidNode]], self.links[: self._counts[FlowLink]]
        self.pools = pools = Pools()
        pools[Plant], pools[FluidNode], pools[FlowLink] = new_rows(Plant, 1), self.nodes, self.links
        self.network = network = pools.one(Plant).network
        network.nodes.first, network.nodes.count = 0, len(self.nodes)
        network.links.first, network.links.count = 0, len(self.links)
        fit_solver(pools)
        refresh_nodes(pools)
        self._call = bind(flow_fluids, pools)
        self._opening, self._wall_j, self._wall_gross_j = self.stock(), 0.0, 0.0
        self.work = []
        return self

    def tick(self):
        if self.pools is None:
            self.start()
        self._call()
        heat_w = self.nodes["wall_heat_w"]
        self._wall_j += heat_w.sum() * TICK_S
        self._wall_gross_j += abs(heat_w).sum() * TICK_S
        circuits = self.pools[Circuit]
        self.work.append([circuits[name].max(initial=0) for name in ("steps", "forced_steps", "iterations")])

    def run(self, seconds, watch=lambda: None):
        """Return what `watch` gives after each tick. Every run must be solved, and its books must close."""
        seen = []
        for _ in range(round(seconds / TICK_S)):
            self.tick()
            assert not self.network.unsolved
            seen.append(watch())
        assert self.imbalance() < 1e-10
        return np.array(seen)

    def stock(self):
        held = self.nodes[self.nodes["kind"] != NodeKind.BOUNDARY]
        return {name: math.fsum([*held["lower"][name], *held["upper"][name]]) for name in AMOUNTS}

    def imbalance(self):
        """Return the worse of the errors in mass and in energy, as a share of all that was held or moved."""
        then, now, network = self._opening, self.stock(), self.network
        then_kg, now_kg = (each["water_kg"] + each["air_kg"] + each["hydrogen_kg"] for each in (then, now))
        lost_j = then["energy_j"] + network.net_j + self._wall_j - now["energy_j"]
        moved_j = abs(then["energy_j"]) + network.gross_j + self._wall_gross_j
        return max(
            abs(then_kg + network.net_kg - now_kg) / (then_kg + network.gross_kg or 1.0), abs(lost_j) / (moved_j or 1.0)
        )

    @property
    def steps(self):
        return np.array(self.work)[:, 0]

    @property
    def forced_steps(self):
        return np.array(self.work)[:, 1].sum()
