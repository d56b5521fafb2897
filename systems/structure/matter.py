"""Carrying fuel, with all that it holds, from a core's old rows to its new ones."""

import math
from functools import cache, partial

import numpy as np

from components.accidents import Melt
from components.core import Core
from components.declare import Rows
from components.fuel import FuelAssembly, FuelSlice
from components.kinetics import FISSION_GROUPS
from components.places import Machine, Stowed, Wrecked
from components.plant import Plant
from systems.building.stowage import rested
from systems.burnup.build import fresh_assembly
from systems.corium.build import pour
from systems.flux.kernels import advance_precursors
from systems.physics.core_layout import FuelDesign
from systems.physics.fuel_design import design_of
from systems.physics.fuel_rows import lift_assembly
from systems.physics.masses import each_mass
from systems.physics.site import Part
from systems.structure.ledgers import book, book_fuel
from world.heat_field import add_heat
from world.kernel import rows_in
from world.pools import Pools
from world.rows import join_rows
from world.world import World


def carry_fuel(world: World, pools: Pools, fuel: list[Part], designs: list[FuelDesign]) -> None:
    """Give one station the rows of these fuel blocks: those that it had, those that return, and fresh ones."""
    ledger = pools.one(Plant).ledger
    if len(pools[FuelSlice]):
        for mass in each_mass(pools):
            mass.call(advance_precursors)
    old_rows = {fuel_id: row for row, fuel_id in enumerate(pools[FuelAssembly]["id"].tolist())}
    fresh = cache(partial(fresh_assembly, world.catalogue.library))
    assemblies: list[Rows[FuelAssembly]] = []
    slices: list[Rows[FuelSlice]] = []
    for part, design in zip(fuel, designs, strict=True):
        source, row = pools, old_rows.pop(part.id, None)
        if row is None:
            stowed = world.entities.find(Stowed, part.id)
            source = rested(world, stowed) if stowed and stowed.content else fresh(design)
            book_fuel(ledger, source, 1.0)
            row = 0
        assemblies.append(source[FuelAssembly][row : row + 1])
        slices.append(rows_in(source[FuelSlice], source[FuelAssembly][row].slices))
    for fuel_id, row in old_rows.items():
        if world.entities.find(Wrecked, fuel_id):
            _collapse(world, pools, fuel_id, lift_assembly(pools, row))
        else:
            book_fuel(ledger, lift_assembly(pools, row), -1.0)

    pools[FuelAssembly], pools[FuelSlice] = join_rows(FuelAssembly, assemblies), join_rows(FuelSlice, slices)
    if fuel:
        _index(pools, fuel)


def _collapse(world: World, pools: Pools, fuel_id: int, lifted: Pools) -> None:
    """Pour an assembly's rods into the melt. Its moderator is a plain block from now on, and takes its heat along."""
    position = world.entities.get(Machine, fuel_id).position
    pour(world.catalogue.library, pools.one(Melt), lifted, design_of(world.block(position)))
    if moderator_j := math.fsum(lifted[FuelSlice]["heat"]["moderator_energy_j"].tolist()):
        book(pools.one(Plant).ledger, -moderator_j)
        add_heat(world, position, moderator_j)


def _index(pools: Pools, fuel: list[Part]) -> None:
    core, assemblies, slices = pools.one(Core), pools[FuelAssembly], pools[FuelSlice]
    assemblies["id"] = [part.id for part in fuel]
    assemblies["x"], assemblies["y"], assemblies["z"] = np.array([part.position for part in fuel]).T
    counts = assemblies["slices"]["count"]
    assemblies["slices"]["first"] = np.cumsum(counts) - counts
    slices["assembly"] = np.repeat(np.arange(len(fuel)), counts)
    core.assemblies.first, core.assemblies.count = 0, len(assemblies)
    core.slices.first, core.slices.count = 0, len(slices)
    # Only the fuel that stayed has a share, and the neutrons in the rest went with it.
    staying_share = float(np.sum(slices["power_share"]))
    core.kinetics.power_w *= staying_share
    core.kinetics.mean_power_w *= staying_share
    core.kinetics.precursors_j[FISSION_GROUPS:] *= staying_share
