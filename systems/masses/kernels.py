"""The two ends of the part of a tick in which each mass is taken for a core."""

import math

from components.core import Core, Mass
from components.declare import Rows
from components.flux import FluxNode
from components.fuel import FuelAssembly, FuelSlice
from components.heat import Channel
from components.pins import PinDesign
from systems.heat_structures.kernels import read_core
from systems.physics.mass_totals import add_up_masses, pass_down
from world.kernel import kernel, rows_in


@kernel
def ready_masses(
    cores: Rows[Core],
    masses: Rows[Mass],
    channels: Rows[Channel],
    assemblies: Rows[FuelAssembly],
    slices: Rows[FuelSlice],
    designs: Rows[PinDesign],
    nodes: Rows[FluxNode],
) -> None:
    """Give each mass what it needs of its core, and the power that its own cooling balances."""
    for core in cores:
        if core.masses.count > 0:
            pass_down(core, masses, assemblies, slices, nodes)
            for mass in rows_in(masses, core.masses):
                read_core(mass, channels, assemblies, slices, designs)


@kernel
def total_masses(
    cores: Rows[Core],
    masses: Rows[Mass],
    assemblies: Rows[FuelAssembly],
    slices: Rows[FuelSlice],
    nodes: Rows[FluxNode],
) -> None:
    for core in cores:
        if core.masses.count > 0:
            add_up_masses(core, masses, assemblies, slices, nodes)
            if core.budget.poisoned:
                core.budget.total = math.nan
