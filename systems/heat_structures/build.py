"""Turning blocks of fuel into lumps and pins, and the paths between them."""

import math
from functools import lru_cache

from blocks.lattices import Lattice
from blocks.materials import MaterialLibrary
from blocks.substances import Material
from components.boiling import NO_CRISIS_W_M2
from components.clock import AMBIENT_K, TICK_S
from components.core import Core
from components.declare import NO_ROW, Integers, Rows
from components.fuel import FuelAssembly, FuelSlice
from components.heat import HIGHEST_DNBR, NEIGHBOURS, Channel
from components.pins import RINGS, PinDesign
from systems.heat_structures.kernels import refresh_core
from systems.heat_structures.pellets import tabulate_pellet
from systems.physics.core_layout import CoreLayout, FuelDesign
from systems.physics.enthalpy import solid_enthalpy_j_kg
from systems.physics.lattice import BlockGeometry, block_geometry
from systems.physics.lattice.design import lattice_of
from systems.physics.lumps import lump_energy_j
from systems.physics.slice_groups import slices_by_design
from world.chance import Purpose, normal
from world.exact import exp, log
from world.pools import Pools
from world.rows import join_rows, new_rows

DIRECT_SHARE = 0.05
"""An estimate of the prompt heat that would reach a moderator holding all the mass. Less mass takes less."""
CRISIS_SPREAD = 0.08
"""The deviation of the logarithm of the DNBR at which an assembly reaches the boiling crisis."""
GAS_GAP_W_M_K = 0.05
"""An estimate for a gap of about a centimetre round a hot tube: half by conduction, and half by radiation."""
_STABLE_SHARE = 0.25
"""The most of a temperature difference that one path may close in a tick."""
_HOTTEST_LIMIT_K = 5000.0
"""Stands for the limit of a material that has none."""
_M_PER_MM = 1e-3


def fit_heat_structures(library: MaterialLibrary, pools: Pools, layout: CoreLayout, seed: int) -> None:
    """Give each slice its lumps, pins and paths. The heat that it holds stays, and its temperatures follow."""
    core, assemblies = pools.one(Core), pools[FuelAssembly]
    blocks, pin_designs = {}, []
    for design, rows, share in slices_by_design(pools, layout):
        block = blocks[design] = block_geometry(library, design)
        _fit_surroundings(pools, rows, block, share)
        if block.coolant.phase == "liquid":
            pin_designs.append(_pin_design(library, design))
            _fit_pins(pools, rows, block, share, len(pin_designs) - 1, pin_designs[-1][0])
        else:
            _fit_slugs(pools, rows, block, share)
    pools[PinDesign] = join_rows(PinDesign, pin_designs)
    conductivities = {design: _bulk_conductivity_w_m_k(block) for design, block in blocks.items()}
    _link_neighbours(pools, [conductivities[design] for design in layout.designs])
    for row in (assemblies["crisis_factor"] == 0.0).nonzero()[0].tolist():
        luck = normal(seed, assemblies[row].id, 0, Purpose.BOILING_CRISIS.value)
        assemblies[row].crisis_factor = exp(CRISIS_SPREAD * luck)
    if not (pools[Channel]["flooded"].any() and core.heat.hot_channel.surface_m2):
        core.heat.mdnbr, core.heat.hot_channel.surface_m2 = HIGHEST_DNBR, 0.0
    pools.call(refresh_core)


def _fit_surroundings(pools: Pools, rows: Integers, block: BlockGeometry, share: float) -> None:
    heat = pools[FuelSlice]["heat"]
    around_kg = block.moderator_kg + block.coolant_m3 * block.coolant.density_kg_m3
    heat["direct_share"][rows] = DIRECT_SHARE * around_kg / (around_kg + block.fuel_kg + block.clad_kg)
    heat["decay_share"][rows[heat["fuel_limit_j"][rows] == 0.0]] = share
    if block.moderator is not None:
        around = [(block.moderator, block.moderator_kg * share)]
        heat["moderator"][rows] = _lump(around)
        lump = pools[FuelSlice][int(rows[0])].heat.moderator
        heat["moderator_limit_j"][rows] = lump_energy_j(lump, _limit_k(block.moderator))
        heat["stable_w_k"][rows] = _STABLE_SHARE * lump.cold_j_k / TICK_S
        heat["radiating_m2"][rows] = block.rod_surface_m2 * share * _gap_emissivity(block, block.moderator)


def _fit_slugs(pools: Pools, rows: Integers, block: BlockGeometry, share: float) -> None:
    heat = pools[FuelSlice]["heat"]
    heat["fuel"][rows] = _lump([(block.fuel, block.fuel_kg * share), (block.clad, block.clad_kg * share)])
    lump = pools[FuelSlice][int(rows[0])].heat.fuel
    heat["fuel_limit_j"][rows] = lump_energy_j(lump, _limit_k(block.fuel, block.clad))
    pellet_w_k = 8.0 * math.pi * block.fuel.conductivity_w_m_k * block.rod_length_m * share
    heat["pellet_k_w"][rows] = 1.0 / min(pellet_w_k, _STABLE_SHARE * lump.cold_j_k / TICK_S)


def _fit_pins(pools: Pools, rows: Integers, block: BlockGeometry, share: float, row: int, design: PinDesign) -> None:
    heat, pins = pools[FuelSlice]["heat"], pools[FuelSlice]["pins"]
    fresh = rows[pins["length_m"][rows] == 0.0]
    for surface in (pins["average"]["surface"], pins["hot"]["surface"], pins["channel_wall"]):
        surface["temperature_k"][fresh] = AMBIENT_K
    pins["critical_w_m2"][fresh] = NO_CRISIS_W_M2
    pins["design"][rows], pins["length_m"][rows] = row, block.rod_length_m * share
    limit_k = _limit_k(block.fuel, block.clad)
    pellets_j = block.fuel_kg * solid_enthalpy_j_kg(block.fuel, limit_k)
    heat["fuel_limit_j"][rows] = (pellets_j + block.rod_length_m * lump_energy_j(design.clad, limit_k)) * share


@lru_cache(maxsize=64)
def _pin_design(library: MaterialLibrary, fuel: FuelDesign) -> Rows[PinDesign]:
    lattice, block, rows = lattice_of(library, fuel), block_geometry(library, fuel), new_rows(PinDesign, 1)
    design = rows[0]
    tabulate_pellet(design, block.fuel)
    design.ring_kg_m = block.fuel_kg / (RINGS * block.rod_length_m)
    rows["clad"][0] = _lump([(block.clad, block.clad_kg / block.rod_length_m)])
    middle_mm, clad_w_m_k = 0.5 * (lattice.clad_inner_radius_mm + lattice.rod_radius_mm), block.clad.conductivity_w_m_k
    design.gap_m_k_w = 1.0 / (math.tau * block.pellet_radius_m * lattice.gap_w_m2_k)
    design.gap_m_k_w += log(middle_mm / lattice.clad_inner_radius_mm) / (math.tau * clad_w_m_k)
    design.outer_m_k_w = log(lattice.rod_radius_mm / middle_mm) / (math.tau * clad_w_m_k)
    design.perimeter_m = block.rod_surface_m2 / block.rod_length_m
    design.hot_rod_factor, design.cold_density_kg_m3 = lattice.hot_rod_factor, block.coolant.density_kg_m3
    if block.moderator is not None:
        stable_w_k = _STABLE_SHARE * block.moderator_kg * block.moderator.heat_capacity_j_kg_k / TICK_S
        resistance_m2_k_w = _channel_m2_k_w(library, lattice, block.moderator)
        design.channel_w_m2_k = 1.0 / max(resistance_m2_k_w, block.channel_wall_m2 / stable_w_k)
    return rows


def _channel_m2_k_w(library: MaterialLibrary, lattice: Lattice, moderator: Material) -> float:
    """Return the resistance from a moderator's mean temperature to the inside of a channel, for each m² of that."""
    channel = lattice.channel
    assert channel is not None
    radius_m, inner_mm = channel.radius_mm * _M_PER_MM, channel.radius_mm
    resistance_m2_k_w = channel.radius_mm / (channel.outer_radius_mm * channel.contact_w_m2_k)
    for wall in channel.walls:
        conductivity_w_m_k = library.materials[wall.material].conductivity_w_m_k if wall.material else GAS_GAP_W_M_K
        resistance_m2_k_w += radius_m * log(wall.outer_radius_mm / inner_mm) / conductivity_w_m_k
        inner_mm = wall.outer_radius_mm
    if moderator.phase == "solid":
        # An evenly heated ring that is cooled from within.
        hole = math.pi * inner_mm * inner_mm / (lattice.pitch_mm * lattice.pitch_mm)
        shape = (-0.5 * log(hole) / (1.0 - hole) - 0.25 * (3.0 - hole)) / (1.0 - hole)
        resistance_m2_k_w += radius_m * shape / moderator.conductivity_w_m_k
    return resistance_m2_k_w


def _lump(parts: list[tuple[Material, float]]) -> tuple[float, float, float]:
    """Return the fields of a `Lump`. Its scale is its parts' mean, weighted by how much each heat capacity changes."""
    cold_j_k = math.fsum(material.heat_capacity_j_kg_k * mass_kg for material, mass_kg in parts)
    hot_j_k = math.fsum(material.hot_heat_capacity_j_kg_k * mass_kg for material, mass_kg in parts)
    changes_j_k = [
        abs(material.hot_heat_capacity_j_kg_k - material.heat_capacity_j_kg_k) * mass_kg for material, mass_kg in parts
    ]
    weights = changes_j_k if any(changes_j_k) else [1.0] * len(parts)
    scales = (weight * material.heat_capacity_scale_k for weight, (material, _) in zip(weights, parts, strict=True))
    return cold_j_k, hot_j_k, math.fsum(scales) / math.fsum(weights)


def _limit_k(*materials: Material) -> float:
    return max(AMBIENT_K, min(_HOTTEST_LIMIT_K, *(material.limit_k for material in materials)))


def _gap_emissivity(block: BlockGeometry, moderator: Material) -> float:
    """Return the exchange factor between grey rods and the wall around them."""
    clad, wall = block.clad.emissivity, moderator.emissivity
    if clad * wall == 0.0:
        return 0.0
    # The rods of a cluster hide one another, so no more of them shows than the wall's own area.
    showing = min(block.channel_wall_m2 / block.rod_surface_m2, 1.0)
    return showing / (1.0 / clad + showing * block.rod_surface_m2 / block.channel_wall_m2 * (1.0 / wall - 1.0))


def _bulk_conductivity_w_m_k(block: BlockGeometry) -> float:
    if block.moderator is None or block.moderator.phase != "solid":
        return 0.0
    return block.moderator.conductivity_w_m_k * block.moderator_kg / block.moderator.density_kg_m3


def _link_neighbours(pools: Pools, conductivities_w_m_k: list[float]) -> None:
    """Join each slice of solid moderator to the one above it, and to those level with it in x and z."""
    assemblies, heat = pools[FuelAssembly], pools[FuelSlice]["heat"]
    neighbours, neighbours_w_k, conducting_w_k = heat["neighbours"], heat["neighbours_w_k"], heat["conducting_w_k"]
    neighbours[:], neighbours_w_k[:], conducting_w_k[:] = NO_ROW, 0.0, 0.0
    positions = zip(*(assemblies[axis].tolist() for axis in "xyz"), strict=True)
    solids = {
        position: (first, count, conductivity)
        for position, (first, count), conductivity in zip(
            positions, assemblies["slices"].tolist(), conductivities_w_m_k, strict=True
        )
        if conductivity > 0.0
    }
    for (x, y, z), (first, count, conductivity) in solids.items():
        for level in range(count):
            above = (x, y + 1, z) if level == count - 1 else (x, y, z)
            for side, cell in zip(range(NEIGHBOURS), ((x + 1, y, z), above, (x, y, z + 1)), strict=True):
                if cell not in solids:
                    continue
                other_first, other_count, other_conductivity = solids[cell]
                if cell == above:
                    other = other_first + (level + 1) % count
                    resistance_k_w = 0.5 / (count * conductivity) + 0.5 / (other_count * other_conductivity)
                else:
                    other = other_first + level * other_count // count
                    resistance_k_w = count * (0.5 / conductivity + 0.5 / other_conductivity)
                neighbours[first + level, side], neighbours_w_k[first + level, side] = other, 1.0 / resistance_k_w
                conducting_w_k[first + level] += 1.0 / resistance_k_w
                conducting_w_k[other] += 1.0 / resistance_k_w
