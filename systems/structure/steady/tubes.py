"""The steady heat of the tubes of exchangers."""

from components.boiling import Bath, Surface
from components.chf import ChfTable
from components.clock import AMBIENT_K
from components.declare import Rows
from components.fluid import FlowLink, FluidNode
from components.tubes import TubeWall
from systems.heat_structures.tubes import fill_pool_bath, fill_tube_baths, heat_tubes, measure_tubes, tube_fluxes_w_m2
from world.kernel import kernel

_HALVINGS = 48


@kernel
def _steady_metal_k(chf: ChfTable, wall: TubeWall, inner: Surface, outer: Surface, outside: Bath) -> float:
    """Find, by halving, the temperature at which a tube's metal passes on all that it is given."""
    low_k = min(wall.inside_bath.temperature_k, outside.temperature_k)
    high_k = max(wall.inside_bath.temperature_k, outside.temperature_k)
    for _ in range(_HALVINGS):
        metal_k = 0.5 * (low_k + high_k)
        inner.dry = outer.dry = False
        inward_w_m2, outward_w_m2 = tube_fluxes_w_m2(chf, wall, inner, outer, outside, metal_k)
        # A surface starts from its last temperature, which belongs to another trial.
        inward_w_m2, outward_w_m2 = tube_fluxes_w_m2(chf, wall, inner, outer, outside, metal_k)
        low_k, high_k = (low_k, metal_k) if inward_w_m2 + outward_w_m2 > 0.0 else (metal_k, high_k)
    return 0.5 * (low_k + high_k)


@kernel
def settle_tubes(chf: ChfTable, walls: Rows[TubeWall], nodes: Rows[FluidNode], links: Rows[FlowLink]) -> None:
    measure_tubes(walls, nodes)
    for wall in walls:
        immersed = fill_tube_baths(wall, nodes, links)
        immersed_k = exposed_k = 0.0
        if immersed > 0.0:
            fill_pool_bath(wall, nodes[wall.outside])
            immersed_k = _steady_metal_k(chf, wall, wall.immersed_inner, wall.immersed_outer, wall.pool_bath)
        if immersed < 1.0:
            exposed_k = _steady_metal_k(chf, wall, wall.exposed_inner, wall.exposed_outer, wall.dome_bath)
        wall.energy_j = wall.heat_capacity_j_k * (immersed * immersed_k + (1.0 - immersed) * exposed_k - AMBIENT_K)
        wall.exposed_excess_k = exposed_k - immersed_k if 0.0 < immersed < 1.0 else 0.0
    heat_tubes(chf, walls, nodes, links, 0.0)
