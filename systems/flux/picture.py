"""The neutrons and the xenon all through a core. Nothing here changes the world."""

from dataclasses import dataclass

import numpy as np

from components.core import Core
from components.declare import NO_ROW, Integers, Vector
from components.flux import FluxNode
from components.fuel import FuelAssembly, FuelSlice
from components.kinetics import FISSION_ENERGY_J
from components.reactivity import PCM
from world.kernel import rows_in
from world.world import World

CM3_PER_BLOCK = 1e6


@dataclass(frozen=True, eq=False)
class NeutronField:
    """A figure for each slice of fuel. A block has one slice, or several from the bottom up."""

    cells: Integers
    """The x, y and z of each block of fuel."""
    blocks: Integers
    """The row of `cells` that each slice is in."""
    centres: Vector
    thermal_per_cm2_s: Vector
    fast_per_cm2_s: Vector
    xenon_per_cm3: Vector
    """Atoms of Xe-135, over the slice's whole volume."""
    xenon_pcm: Vector

    def block_means(self, values: Vector) -> Vector:
        return np.asarray(self.block_sums(values) / np.bincount(self.blocks))

    def block_sums(self, values: Vector) -> Vector:
        return np.bincount(self.blocks, values).astype(np.float64)


def neutron_field(world: World, station_id: int) -> NeutronField | None:
    pools, plant = world.plants.find(station_id)
    if plant.core == NO_ROW:
        return None
    core = pools[Core][plant.core]
    assemblies, slices = rows_in(pools[FuelAssembly], core.assemblies), rows_in(pools[FuelSlice], core.slices)
    nodes, blocks = rows_in(pools[FluxNode], core.flux.nodes), slices["assembly"] - core.assemblies.first
    cells, spans = np.column_stack([assemblies[axis] for axis in "xyz"]), assemblies["slices"][blocks]
    layers = core.slices.first + np.arange(len(slices)) - spans["first"]
    centres = cells[blocks] + 0.5
    centres[:, 1] += (layers + 0.5) / spans["count"] - 0.5
    per_cm3 = spans["count"] / CM3_PER_BLOCK
    born_per_s = core.kinetics.power_w * core.flux.neutrons_per_fission / FISSION_ENERGY_J
    xenon = slices["poisons"]["xenon"]
    return NeutronField(
        cells,
        blocks,
        centres,
        born_per_s * nodes["thermal_path_cm"] * per_cm3,
        born_per_s * nodes["fast_path_cm"] * per_cm3,
        xenon * per_cm3,
        xenon * nodes["xenon_worth"] / PCM,
    )
