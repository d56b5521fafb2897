"""Tubes between a line and the vessel round it. The metal below the vessel's level and that above are two lumps."""

from components.boiling import NO_CRISIS_W_M2, Bath, Surface
from components.chf import ChfTable
from components.clock import AMBIENT_K, TICK_S
from components.declare import NO_ROW, Rows
from components.fluid import FlowLink, FluidNode
from components.tubes import TubeWall
from systems.physics.boiling import exchange_heat, fill_bath, fill_dome, shape_bath
from systems.physics.wetting import flow_through_kg_s, immersed_share
from world.kernel import fragment, kernel

EMISSIVITY = 0.7
"""An estimate for oxidised nickel alloy."""


@kernel
def measure_tubes(walls: Rows[TubeWall], nodes: Rows[FluidNode]) -> None:
    """Total the tubes' surface in each node that they touch."""
    for wall in walls:
        nodes[wall.inside].tube_surface_m2 = nodes[wall.outside].tube_surface_m2 = 0.0
    for wall in walls:
        nodes[wall.inside].tube_surface_m2 += wall.surface_m2
        nodes[wall.outside].tube_surface_m2 += wall.surface_m2


@kernel
def fill_tube_baths(wall: TubeWall, nodes: Rows[FluidNode], links: Rows[FlowLink]) -> float:
    """Describe the fluid within and any gas without. Return the part of the wall that is below the vessel's level."""
    inside, outside = nodes[wall.inside], nodes[wall.outside]
    immersed = immersed_share(outside, wall.bottom_m, wall.top_m)
    mass_flux = flow_through_kg_s(links, wall.through) / wall.flow_area_m2
    shape_bath(wall.inside_bath, wall.diameter_m, 1.0, EMISSIVITY, False)
    fill_bath(wall.inside_bath, inside, mass_flux, 1.0, inside.tube_surface_m2)
    if immersed < 1.0:
        shape_bath(wall.dome_bath, wall.diameter_m, 1.0, EMISSIVITY, True)
        fill_dome(wall.dome_bath, outside, outside.tube_surface_m2)
    return immersed


@kernel
def fill_pool_bath(wall: TubeWall, outside: FluidNode) -> None:
    shape_bath(wall.pool_bath, wall.diameter_m, 1.0, EMISSIVITY, True)
    fill_bath(wall.pool_bath, outside, 0.0, 1.0, outside.tube_surface_m2)


@kernel
def tube_fluxes_w_m2(
    chf: ChfTable, wall: TubeWall, inner: Surface, outer: Surface, outside: Bath, metal_k: float
) -> tuple[float, float]:
    """Return what metal at one temperature gives to the fluid within, and to that without."""
    # Half the wall lies on each side of the lump. Neither may close more than half a difference in a tick.
    half_w_m2_k = min(2.0 / wall.wall_m2_k_w, 0.5 * wall.heat_capacity_j_k / (wall.surface_m2 * TICK_S))
    return (
        exchange_heat(chf, inner, wall.inside_bath, metal_k, half_w_m2_k, NO_CRISIS_W_M2, 1.0),
        exchange_heat(chf, outer, outside, metal_k, half_w_m2_k, NO_CRISIS_W_M2, 1.0),
    )


@fragment
def _eased(wall: TubeWall, fluxes_w_m2: tuple[float, float], step_s: float) -> tuple[float, float]:
    """Count the metal's own change of temperature in a long step, which would otherwise overshoot."""
    closing = 2.0 / wall.wall_m2_k_w * (step_s - TICK_S) * wall.surface_m2 / wall.heat_capacity_j_k
    spared_w_m2 = 0.5 * (fluxes_w_m2[0] + fluxes_w_m2[1]) * closing / (1.0 + closing)
    return fluxes_w_m2[0] - spared_w_m2, fluxes_w_m2[1] - spared_w_m2


@kernel
def heat_tubes(
    chf: ChfTable, walls: Rows[TubeWall], nodes: Rows[FluidNode], links: Rows[FlowLink], step_s: float
) -> None:
    """Advance every wall, and add what it gives to the nodes on both sides."""
    measure_tubes(walls, nodes)
    lender = NO_ROW
    for row in range(len(walls)):
        wall = walls[row]
        outside, immersed = nodes[wall.outside], fill_tube_baths(wall, nodes, links)
        exposed = 1.0 - immersed
        immersed_k = AMBIENT_K + wall.energy_j / wall.heat_capacity_j_k - exposed * wall.exposed_excess_k
        pool_in_w_m2 = pool_w_m2 = dome_in_w_m2 = dome_w_m2 = 0.0
        if immersed > 0.0:
            # A run of like tubes in one vessel shares the first one's bath.
            if lender == NO_ROW or (walls[lender].outside, walls[lender].diameter_m) != (wall.outside, wall.diameter_m):
                lender = row
                fill_pool_bath(wall, outside)
            pool_in_w_m2, pool_w_m2 = tube_fluxes_w_m2(
                chf, wall, wall.immersed_inner, wall.immersed_outer, walls[lender].pool_bath, immersed_k
            )
        if exposed > 0.0:
            dome_in_w_m2, dome_w_m2 = tube_fluxes_w_m2(
                chf, wall, wall.exposed_inner, wall.exposed_outer, wall.dome_bath, immersed_k + wall.exposed_excess_k
            )
        if step_s > TICK_S:
            pool_in_w_m2, pool_w_m2 = _eased(wall, (pool_in_w_m2, pool_w_m2), step_s)
            dome_in_w_m2, dome_w_m2 = _eased(wall, (dome_in_w_m2, dome_w_m2), step_s)
        if immersed > 0.0 and exposed > 0.0:
            lead_w_m2 = pool_in_w_m2 + pool_w_m2 - dome_in_w_m2 - dome_w_m2
            wall.exposed_excess_k += lead_w_m2 * step_s * wall.surface_m2 / wall.heat_capacity_j_k
        else:
            wall.exposed_excess_k = 0.0

        inside_w = wall.surface_m2 * (immersed * pool_in_w_m2 + exposed * dome_in_w_m2)
        dome_w = wall.surface_m2 * exposed * dome_w_m2
        wall.heat_w = wall.surface_m2 * immersed * pool_w_m2 + dome_w
        wall.energy_j -= (inside_w + wall.heat_w) * step_s
        nodes[wall.inside].wall_heat_w += inside_w
        outside.wall_heat_w += wall.heat_w
        if outside.split:
            outside.dome_heat_w += dome_w
