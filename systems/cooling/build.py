"""Finding a core's channels, the shape of the passage through each slice, and the nodes at its ends."""

import numpy as np

from blocks.lattices import Lattice
from blocks.materials import MaterialLibrary
from blocks.substances import Material
from components.clock import AMBIENT_K
from components.core import Core
from components.declare import NO_ROW, Integers, Rows
from components.fluid import FlowLink, FluidNode, NodeKind
from components.fuel import FuelAssembly, FuelSlice
from components.heat import Channel, CoreCooling, Passage
from systems.cooling.kernels import refresh_coolant
from systems.physics.air import CONDUCTIVITY_W_M_K, PRANDTL, VISCOSITY_PA_S
from systems.physics.core_layout import CoreLayout, FuelDesign
from systems.physics.lattice import BlockGeometry, block_geometry
from systems.physics.slice_groups import slices_by_design
from world.exact import power
from world.pools import Pools
from world.rows import new_rows

_NOT_FITTED = -1.0
"""No air flows so, and the next tick works the films out afresh."""


def fit_cooling(library: MaterialLibrary, pools: Pools, layout: CoreLayout) -> None:
    """Lay out the channels of a core whose slices know their nodes, and fill them. New slices start at ambient."""
    core, slices = pools.one(Core), pools[FuelSlice]
    coolant, heat = slices["coolant"], slices["heat"]
    fresh = coolant["temperature_k"] == 0.0
    for column in (coolant["temperature_k"], heat["fuel_temperature_k"], heat["moderator_temperature_k"]):
        column[fresh] = AMBIENT_K
    blocks, liquid_cooled = {}, []
    core.cooling.air = NO_ROW
    for design, rows, share in slices_by_design(pools, layout):
        block = blocks[design] = block_geometry(library, design)
        coolant["density_kg_m3"][rows[fresh[rows]]] = block.coolant.density_kg_m3
        coolant["height_m"][rows] = share
        coolant["flow_area_m2"][rows], coolant["bypass_share"][rows] = block.flow_area_m2, block.bypass_share
        coolant["hydraulic_diameter_m"][rows] = block.hydraulic_diameter_m
        coolant["rod_surface_m2"][rows] = block.rod_surface_m2 * share
        coolant["wall_surface_m2"][rows] = block.channel_wall_m2 * share
        if block.coolant.phase == "liquid":
            liquid_cooled.append((design, block, rows[coolant["node"][rows] != NO_ROW]))
        else:
            coolant["turbulent_film"][rows] = _dittus_boelter(block.flow_area_m2, block.hydraulic_diameter_m)
            core.cooling.air = coolant["node"][rows[0]]

    channels = pools[Channel] = _find_channels(pools, [blocks[design].coolant for design in layout.designs])
    core.cooling.channels.first, core.cooling.channels.count = 0, len(channels)
    _fit_passages(library, pools, liquid_cooled)
    _find_ends(core.cooling, pools[Passage], pools[FluidNode], pools[FlowLink])
    pools.call(refresh_coolant)
    if fresh.any():
        # The paths to the air depend on the heat structures, which are fitted next.
        core.cooling.fitted_air_kg_s = _NOT_FITTED


def _bundle_factor(lattice: Lattice) -> float:
    """Return Weisman's coefficient for a triangular bundle, within its range, over Dittus and Boelter's."""
    if lattice.rod_pitch_mm is None:
        return 1.0
    return (0.026 * min(max(0.5 * lattice.rod_pitch_mm / lattice.rod_radius_mm, 1.1), 1.5) - 0.006) / 0.023


def _fit_passages(
    library: MaterialLibrary, pools: Pools, groups: list[tuple[FuelDesign, BlockGeometry, Integers]]
) -> None:
    slices, nodes, assemblies = pools[FuelSlice], pools[FluidNode], pools[FuelAssembly]
    coolant, owners = slices["coolant"], slices["assembly"]
    layers = np.arange(len(slices)) - assemblies["slices"]["first"][owners]
    bottoms_m = assemblies["y"][owners] + layers * coolant["height_m"]
    tops_m = bottoms_m + coolant["height_m"]
    found: dict[tuple[float, ...], int] = {}
    coolant["passage"] = NO_ROW
    for design, block, rows in groups:
        own = coolant["node"][rows]
        mixed, floors_m = nodes["kind"][own] == NodeKind.MIXED, nodes["bottom_m"][own]
        places = (
            own,
            coolant["through"][rows],
            coolant["flow_share"][rows] / block.flow_area_m2,
            np.where(mixed, floors_m, bottoms_m[rows]),
            np.where(mixed, floors_m + nodes["height_m"][own], tops_m[rows]),
        )
        shape = block.hydraulic_diameter_m, _bundle_factor(library.lattices[design.lattice]), block.clad.emissivity
        keys = zip(*(column.tolist() for column in places), strict=True)
        coolant["passage"][rows] = [found.setdefault((*key, *shape), len(found)) for key in keys]
    passages = pools.allot(Passage, len(found), pools.one(Core).cooling.passages)
    if found:
        fields = "node through flow_share_per_m2 bottom_m top_m diameter_m bundle_factor emissivity"
        for field, values in zip(fields.split(), zip(*found, strict=True), strict=True):
            passages[field] = values
        placed = coolant[coolant["passage"] != NO_ROW]
        surfaces_m2 = np.bincount(placed["node"], placed["rod_surface_m2"] + placed["wall_surface_m2"])
        passages["node_surface_m2"] = surfaces_m2[passages["node"]]


def _find_ends(cooling: CoreCooling, passages: Rows[Passage], nodes: Rows[FluidNode], links: Rows[FlowLink]) -> None:
    """Find the plenums of the liquid-cooled fuel. Where there is none, the core's own end stands for it."""
    cooling.inlet = cooling.top = cooling.outlet = NO_ROW
    if not len(passages):
        return
    bottom = passages[int(np.argmin(passages["bottom_m"]))]
    cooling.inlet = bottom.node
    if bottom.through != NO_ROW and nodes[links[bottom.through].source].kind != NodeKind.BOUNDARY:
        cooling.inlet = links[bottom.through].source
    is_fed_by_fuel = np.isin(passages["node"], links["target"][np.isin(links["source"], passages["node"])])
    feet = np.flatnonzero(~is_fed_by_fuel & (passages["through"] != NO_ROW))
    passages["counts_flow"][feet[np.unique(passages["through"][feet], return_index=True)[1]]] = True
    cooling.top = cooling.outlet = passages[int(np.argmax(passages["top_m"]))].node
    for above in links["target"][links["source"] == cooling.top].tolist():
        if nodes[above].kind != NodeKind.BOUNDARY:
            cooling.outlet = above


def _dittus_boelter(flow_area_m2: float, diameter_m: float) -> float:
    """Return the film coefficient of ambient air at 1 kg/s."""
    reynolds = diameter_m / (flow_area_m2 * VISCOSITY_PA_S)
    return 0.023 * power(reynolds, 0.8) * power(PRANDTL, 0.4) * CONDUCTIVITY_W_M_K / diameter_m


def _find_channels(pools: Pools, coolants: list[Material]) -> Rows[Channel]:
    """Make a channel of each run of blocks that stand on one another and have the same coolant."""
    assemblies, slices = pools[FuelAssembly], pools[FuelSlice]
    x, y, z = (assemblies[axis].tolist() for axis in "xyz")
    bottoms = [
        row
        for row, coolant in enumerate(coolants)
        if row == 0
        or (x[row], y[row] - 1, z[row]) != (x[row - 1], y[row - 1], z[row - 1])
        or coolant is not coolants[row - 1]
    ]
    firsts = assemblies["slices"]["first"][bottoms]
    channels = new_rows(Channel, len(bottoms))
    channels["slices"]["first"], channels["columns"] = firsts, 1
    channels["slices"]["count"] = np.diff(firsts, append=len(slices))
    channels["flooded"] = [coolants[row].phase == "liquid" for row in bottoms]
    channels["ambient_density_kg_m3"] = [coolants[row].density_kg_m3 for row in bottoms]
    narrowest_m2 = np.minimum.reduceat(slices["coolant"]["flow_area_m2"], firsts)
    open_m2 = np.where(channels["flooded"], 0.0, narrowest_m2)
    if open_m2.any():
        channels["air_share"] = open_m2 / np.sum(open_m2)
    return channels
