"""Blocks of fuel with a prescribed power, shape and fluid, for the systems that deal in heat."""

import itertools

import numpy as np
from scipy.optimize import brentq

from blocks.materials import load_materials
from components.clock import AMBIENT_K, AMBIENT_PA, SLOW_CLOCK_FACTOR, TICKS_PER_SECOND, Clock
from components.core import Core
from components.fluid import FlowLink, FluidNode, NodeKind, Package
from components.fuel import FuelAssembly, FuelSlice
from components.plant import Plant
from components.rules import Rules
from systems.burnup.build import fit_burnup
from systems.cooling.build import fit_cooling
from systems.cooling.kernels import cool_channels
from systems.decay_heat.build import set_equilibrium_decay_heat
from systems.decay_heat.kernels import release_decay_heat, total_decay_heat
from systems.heat_structures.build import fit_heat_structures
from systems.heat_structures.kernels import conduct_heat
from systems.physics.core_layout import CoreLayout, FuelDesign
from systems.physics.fluids import energy_at, fill_air, fill_water, saturation, water_state
from systems.physics.lattice import block_geometry, fresh_heavy_kg
from systems.structure.steady.solids import settle_solids
from world.pools import Pools
from world.rows import new_rows
from world.unchecked import bind

SLUGS, WATER, CLUSTERS = FuelDesign("t0_slug"), FuelDesign("t2_hex"), FuelDesign("t1_cluster")
ROOM, AIR, INLET, OUTLET, BOTTOM = range(5)
FAN, FEED = 0, 1


def enthalpy_at(pressure_pa, temperature_k):
    energy_j_kg = energy_at(0, pressure_pa, temperature_k)
    return energy_j_kg + pressure_pa * water_state(0, pressure_pa, energy_j_kg)[0]


def enthalpy_of(pressure_pa, quality):
    edge = saturation(0, pressure_pa)
    liquid_j_kg = edge.liquid_energy_j_kg + pressure_pa / edge.liquid_density_kg_m3
    return liquid_j_kg + quality * (edge.steam_energy_j_kg + pressure_pa / edge.steam_density_kg_m3 - liquid_j_kg)


def put_water(node, pressure_pa, enthalpy_j_kg, boron_ppm=0.0, volume_m3=None):
    energy_j_kg = enthalpy_j_kg
    for _ in range(20):
        volume_m3_kg, temperature_k, void = water_state(0, pressure_pa, energy_j_kg)
        slope = (water_state(0, pressure_pa, energy_j_kg + 1.0)[0] - volume_m3_kg) * pressure_pa
        miss_j_kg = energy_j_kg + pressure_pa * volume_m3_kg - enthalpy_j_kg
        if abs(miss_j_kg) < 1e-7:
            break
        energy_j_kg -= miss_j_kg / (1.0 + slope)
    fill_water(node.lower, 0, volume_m3 or node.volume_m3, pressure_pa, energy_j_kg, boron_ppm)
    node.pressure_pa, node.enthalpy_j_kg, node.temperature_k = pressure_pa, enthalpy_j_kg, temperature_k
    node.density_kg_m3, node.void, node.boron_ppm, node.level = 1.0 / volume_m3_kg, void, boron_ppm, 1.0 - void
    node.gas_share = 0.0


def put_air(node, temperature_k=AMBIENT_K, humidity=0.0, pressure_pa=AMBIENT_PA):
    fill_air(node.lower, 0, node.volume_m3, pressure_pa, temperature_k, humidity)
    mass_kg = node.lower.air_kg + node.lower.water_kg
    node.pressure_pa, node.temperature_k, node.density_kg_m3 = pressure_pa, temperature_k, mass_kg / node.volume_m3
    node.enthalpy_j_kg = (node.lower.energy_j + pressure_pa * node.volume_m3) / mass_kg
    node.void, node.gas_share, node.level, node.boron_ppm = 1.0, node.lower.air_kg / mass_kg, 0.0, 0.0


class Rig:
    def __init__(self, blocks, air_kg_s=0.0, library=None, seed=0, pot=False):
        """Build from a design for each position. Every slice gets the same share of the power.

        Nothing moves the fluid: its nodes and links keep the state that a test gives them.
        """
        self.library, self.seed = library or load_materials(), seed
        cells = sorted(blocks, key=lambda cell: (cell[0], cell[2], cell[1]))
        media = tuple(dict.fromkeys(blocks.values()))
        grid = np.zeros(np.max(cells, axis=0) + 1, np.int64)
        counts = [8 if blocks[cell] == WATER else 1 for cell in cells]
        self.pools = pools = Pools()
        for kind, count in ((Plant, 1), (Core, 1), (FuelAssembly, len(cells)), (FuelSlice, sum(counts))):
            pools[kind] = new_rows(kind, count)
        self.core, self.ledger, self.clock = pools.one(Core), pools.one(Plant).ledger, pools.one(Clock)
        self.assemblies, self.slices = pools[FuelAssembly], pools[FuelSlice]
        self.heat, self.coolant = self.slices["heat"], self.slices["coolant"]
        self.core.plant, self.core.assemblies, self.core.slices = 0, (0, len(cells)), (0, sum(counts))
        pools.one(Plant).core = 0
        pools.one(Rules).decay_heat_clock_factor = SLOW_CLOCK_FACTOR
        self.slices["assembly"] = np.repeat(np.arange(len(cells)), counts)
        for row, (assembly, cell) in enumerate(zip(self.assemblies, cells, strict=True)):
            grid[cell] = media.index(blocks[cell])
            assembly.id, (assembly.x, assembly.y, assembly.z) = row + 1, cell
            assembly.slices = (sum(counts[:row]), counts[row])
            heavy_kg = fresh_heavy_kg(self.library, blocks[cell]) / counts[row]
            self.slices["inventory"]["heavy_kg"][self.slices["assembly"] == row] = heavy_kg
        self.layout = CoreLayout(media, grid, tuple(cells))
        self._wire([blocks[cell] for cell in cells], counts, pot)
        self.links[FAN].flow_kg_s = air_kg_s
        self.rebuild()
        self.set_shape(np.ones(sum(counts)))

    def _wire(self, designs, counts, pot):
        """One node for the air-cooled fuel, and one for each height of the liquid-cooled fuel, or a pot for it all."""
        geometries = {design: block_geometry(self.library, design) for design in set(designs)}
        owners = self.slices["assembly"]
        areas_m2 = np.array([geometries[design].flow_area_m2 for design in designs])[owners]
        wet = np.array([geometries[design].coolant.phase == "liquid" for design in designs])[owners]
        heights_m = 1.0 / np.array(counts)[owners]
        bottoms_m = self.assemblies["y"][owners] + heights_m * np.concatenate([np.arange(count) for count in counts])
        layers = [wet] if pot else [wet & (bottoms_m == bottom_m) for bottom_m in np.unique(bottoms_m[wet])]
        network = self.pools.one(Plant).network
        nodes = self.nodes = self.pools.allot(FluidNode, BOTTOM + len(layers), network.nodes)
        self.stack = nodes[BOTTOM:]
        path = [INLET, *range(BOTTOM, len(nodes)), OUTLET]
        links = self.links = self.pools.allot(FlowLink, len(path), network.links)
        links["source"], links["target"], links["opening"] = [ROOM, *path[:-1]], [AIR, *path[1:]], 1.0
        nodes["volume_m3"], nodes["height_m"], nodes["primary"] = 1.0, 1.0, True
        nodes["bottom_m"][[INLET, OUTLET]] = -1.0, bottoms_m.max() + heights_m[np.argmax(bottoms_m)]
        nodes["kind"][ROOM], nodes["package"][[ROOM, AIR]] = NodeKind.BOUNDARY, Package.AIR
        for index, rows in [(AIR, ~wet), *enumerate(layers, BOTTOM)]:
            if rows.any():
                nodes[index].volume_m3, nodes[index].bottom_m = (
                    np.sum((areas_m2 * heights_m)[rows]),
                    bottoms_m[rows].min(),
                )
                nodes[index].height_m = (bottoms_m + heights_m)[rows].max() - nodes[index].bottom_m
                self.coolant["node"][rows] = index
                self.coolant["through"][rows] = FAN if index == AIR else FEED + index - BOTTOM
                self.coolant["flow_share"][rows] = areas_m2[rows] / np.sum(areas_m2[rows])
        self.stack["kind"] = NodeKind.SEPARATING if pot else NodeKind.MIXED
        put_air(nodes[ROOM])
        put_air(nodes[AIR])
        self.set_water(AMBIENT_PA, enthalpy_at(AMBIENT_PA, AMBIENT_K))

    def set_water(self, pressure_pa, enthalpy_j_kg, flow_kg_s=0.0, boron_ppm=0.0):
        for node in self.nodes[INLET:]:
            put_water(node, pressure_pa, enthalpy_j_kg, boron_ppm)
        self.links["flow_kg_s"][FEED:] = flow_kg_s

    def carry_heat(self):
        """Give each node of the stack the enthalpy that a steady flow would have there."""
        inlet = self.nodes[INLET]
        rises_j_kg = np.cumsum(self.stack["wall_heat_w"]) / self.links[FEED].flow_kg_s
        for node, rise_j_kg in zip([*self.stack, self.nodes[OUTLET]], [*rises_j_kg, rises_j_kg[-1]], strict=True):
            put_water(node, inlet.pressure_pa, inlet.enthalpy_j_kg + rise_j_kg, inlet.boron_ppm)

    def settle(self):
        for _ in range(3):
            assert settle_solids(self.pools)
            self.carry_heat()
        assert settle_solids(self.pools)

    def rebuild(self):
        fit_cooling(self.library, self.pools, self.layout)
        fit_heat_structures(self.library, self.pools, self.layout, self.seed)
        fit_burnup(self.library, self.pools, self.layout)
        self.pools.call(total_decay_heat)

    def set_shape(self, weights):
        self.slices["power_share"] = weights / np.sum(weights)
        self.assemblies["power_share"] = np.bincount(self.slices["assembly"], self.slices["power_share"])

    def set_power(self, power_w, equilibrium=True):
        self.core.kinetics.power_w = self.core.kinetics.mean_power_w = power_w
        if equilibrium:
            set_equilibrium_decay_heat(self.pools)

    def run(self, seconds, kernels=(conduct_heat, cool_channels, release_decay_heat)):
        """Return the joules that the fluid was given."""
        given_j, wall_heats_w = 0.0, self.nodes["wall_heat_w"]
        calls = [bind(kernel, self.pools) for kernel in kernels]
        for _ in range(round(seconds * TICKS_PER_SECOND)):
            self.clock["tick"] += 1
            for call in calls:
                call()
            given_j += wall_heats_w.sum() / TICKS_PER_SECOND
        return given_j

    @property
    def stored_j(self):
        return float(np.sum(self.heat["fuel_energy_j"]) + np.sum(self.heat["moderator_energy_j"]))


def pile(air_kg_s=20.0):
    """Five blocks a side, with the cosine shape of a reflected cube."""
    rig = Rig(dict.fromkeys(itertools.product(range(5), repeat=3), SLUGS), air_kg_s)
    rig.set_shape(np.prod([np.cos(np.pi * (rig.assemblies[axis] - 2) / 6.2) for axis in "xyz"], axis=0))
    return rig


def pressurized_core(power_w=300e6, axial_peak=1.4, seed=0):
    """Five blocks of open lattice at 15.5 MPa with 1778 kg/s entering at 290 °C, settled under a chopped cosine."""
    rig = Rig(dict.fromkeys([(0, 0, 0), (0, 0, 2), (1, 0, 1), (2, 0, 0), (2, 0, 2)], WATER), seed=seed)
    angle = brentq(lambda angle: angle / np.sin(angle) - axial_peak, 1e-9, 2.0) if axial_peak > 1.0 else 0.0
    rig.set_shape(np.tile(np.cos(angle * (np.arange(8) - 3.5) / 4.0), 5))
    rig.set_water(15.5e6, enthalpy_at(15.5e6, 563.15), 1778.0)
    rig.set_power(power_w)
    rig.settle()
    return rig
