"""What a link meets where it joins a node: the fluid that it would draw, and the weight of what lies above."""

from components.clock import GRAVITY_M_S2
from components.fluid import FlowLink, FluidNode, NodeKind
from components.hydraulics import Cell, Port
from systems.hydraulics.parcels import add, assign, drop_traces, mass_kg
from world.kernel import fragment, kernel

_FULL_REACH_SHARE = 0.1
"""A phase that fills less of a node than this no longer fills the whole way to a port outside it."""
_NARROWEST_BORE_M = 0.01


@fragment
def _below_surface_pa(cell: Cell, node: FluidNode, height_m: float) -> float:
    """Return how much the pressure at a height exceeds that at the level."""
    heavy_kg_m3, light_kg_m3 = cell.heavy_kg_m3, cell.light_kg_m3
    inside_m = min(max(height_m, node.bottom_m), node.bottom_m + node.height_m)
    depth_m = node.bottom_m + cell.level * node.height_m - inside_m
    if height_m < inside_m:
        outside_kg_m3 = light_kg_m3 + (heavy_kg_m3 - light_kg_m3) * min(cell.level / _FULL_REACH_SHARE, 1.0)
    else:
        outside_kg_m3 = heavy_kg_m3 + (light_kg_m3 - heavy_kg_m3) * min((1.0 - cell.level) / _FULL_REACH_SHARE, 1.0)
    inside_kg_m2 = depth_m * (heavy_kg_m3 if depth_m > 0.0 else light_kg_m3)
    return GRAVITY_M_S2 * (inside_kg_m2 + (inside_m - height_m) * outside_kg_m3)


@kernel
def _draw_layers(port: Port, cell: Cell, node: FluidNode, dry_share: float) -> None:
    """Draw liquid below the level and gas above it, and make up for a phase that is running out with the mixture."""
    pool, dome = cell.lower, cell.upper
    total_m3 = pool.volume_m3 + dome.volume_m3 if node.split else pool.volume_m3
    liquid_m3 = max(pool.volume_m3 - pool.gas_volume_m3, 0.0)
    gas_m3 = dome.gas_volume_m3 if node.split else pool.gas_volume_m3
    most_per_m3 = cell.draw_gain / total_m3

    # For each cubic metre drawn: the share of the liquid, of the gas, and of the whole node.
    liquid_per_m3 = (1.0 - dry_share) * min(1.0 / liquid_m3, most_per_m3)
    gas_per_m3 = dry_share * min(1.0 / gas_m3, most_per_m3)
    mixture_per_m3 = max(1.0 - liquid_per_m3 * liquid_m3 - gas_per_m3 * gas_m3, 0.0) / total_m3
    pool_share = liquid_per_m3 * liquid_m3 + mixture_per_m3 * pool.volume_m3
    assign(port.lower, node.lower, mixture_per_m3)
    add(port.lower, cell.liquid, liquid_per_m3)
    port.void = gas_per_m3 * gas_m3 + mixture_per_m3 * pool.gas_volume_m3
    if cell.liquid.water_kg == 0.0:
        port.lower.boron_kg = 0.0
    if node.split:
        assign(port.upper, node.upper, mixture_per_m3)
        add(port.upper, cell.gas, gas_per_m3)
        port.void += mixture_per_m3 * gas_m3
        port.volume_m3_kg = 1.0 / (mass_kg(port.lower) + mass_kg(port.upper))
        port.lower.energy_j += node.pressure_pa * pool_share
        port.upper.energy_j += node.pressure_pa * (1.0 - pool_share)
        assign(port.upper, port.upper, port.volume_m3_kg)
        drop_traces(port.upper)
    else:
        add(port.lower, cell.gas, gas_per_m3)
        port.volume_m3_kg = 1.0 / mass_kg(port.lower)
        port.lower.energy_j += node.pressure_pa
    assign(port.lower, port.lower, port.volume_m3_kg)


@fragment
def open_port(port: Port, cell: Cell, node: FluidNode, link: FlowLink) -> None:
    middle_m = node.bottom_m + 0.5 * node.height_m
    if node.kind == NodeKind.MIXED or node.kind == NodeKind.BOUNDARY:
        per_kg = 1.0 / mass_kg(node.lower)
        assign(port.lower, node.lower, per_kg)
        port.volume_m3_kg, port.void = cell.lower.volume_m3 * per_kg, 1.0 - cell.level
        port.lower.energy_j += node.pressure_pa * port.volume_m3_kg
        port.head_pa, port.dome_share = GRAVITY_M_S2 * cell.heavy_kg_m3 * (middle_m - link.height_m), 0.0
    else:
        above_m = link.height_m - (node.bottom_m + cell.level * node.height_m)
        dry_share = min(max(0.5 + above_m / max(link.bore_m, _NARROWEST_BORE_M), 0.0), 1.0)
        _draw_layers(port, cell, node, dry_share)
        port.head_pa, port.dome_share = _below_surface_pa(cell, node, link.height_m), dry_share if node.split else 0.0
        if node.kind == NodeKind.SEPARATING:
            port.head_pa -= _below_surface_pa(cell, node, middle_m)
    drop_traces(port.lower)
