"""The tick of cooling: each slice learns of its coolant, and each core of its plenums."""

from components.clock import AMBIENT_K, AMBIENT_PA, TICKS_PER_SECOND, Clock
from components.core import Core
from components.declare import NO_ROW, Rows
from components.fluid import FlowLink, FluidNode, Network, NodeKind
from components.fuel import FuelSlice
from components.heat import Channel, CoreCooling, Passage
from components.plant import Plant
from components.stand_ins import StandIn
from systems.cooling.air_channels import fit_films, march_air, take_in_air
from systems.cooling.bypass import add_bypass
from systems.cooling.hot_columns import spread_columns
from systems.physics.pacing import paced_step_s
from systems.physics.wetting import immersed_share
from world.kernel import kernel, rows_in

REFIT_SHARE = 0.01
"""A change in the air's flow that cannot wait for the slow step."""
_SHALLOWEST_LEVEL = 0.01
"""Below this, a pot's water is mostly steam, and is spread over all its slices."""


@kernel
def copy_water(slices: Rows[FuelSlice], passages: Rows[Passage], nodes: Rows[FluidNode], inlet: int) -> float:
    """Give each liquid-cooled slice the state of its node. Return the mean boron in their water."""
    water_kg, boron_ppm_kg = 0.0, 0.0
    for piece in slices:
        coolant = piece.coolant
        if coolant.passage == NO_ROW:
            continue
        node = nodes[coolant.node]
        coolant.temperature_k, coolant.boron_ppm = node.temperature_k + coolant.excess_k, node.boron_ppm
        coolant.density_kg_m3 = (node.lower.water_kg + node.upper.water_kg) / node.volume_m3
        coolant.density_kg_m3 *= max(1.0 - coolant.expansion_per_k * coolant.excess_k, 0.0)
        if node.kind != NodeKind.MIXED and _SHALLOWEST_LEVEL < node.level < 1.0:
            passage = passages[coolant.passage]
            coolant.density_kg_m3 *= immersed_share(node, passage.bottom_m, passage.top_m) / node.level
        held_kg = coolant.density_kg_m3 * coolant.flow_area_m2 * coolant.height_m
        water_kg += held_kg
        boron_ppm_kg += held_kg * coolant.boron_ppm
        if coolant.bypass_share > 0.0:
            add_bypass(coolant, node, nodes[inlet])
    return boron_ppm_kg / water_kg if water_kg > 0.0 else 0.0


@kernel
def _primary_kg(nodes: Rows[FluidNode], of_water: bool) -> float:
    total_kg = 0.0
    for node in nodes:
        if node.primary and node.kind != NodeKind.BOUNDARY:
            total_kg += node.lower.water_kg + node.upper.water_kg if of_water else node.lower.air_kg + node.upper.air_kg
    return total_kg


@kernel
def _follow_network(
    network: Network,
    cooling: CoreCooling,
    own: Rows[FuelSlice],
    passages: Rows[Passage],
    nodes: Rows[FluidNode],
    links: Rows[FlowLink],
) -> None:
    """The totals are those of the liquid, if any fuel has that for its coolant."""
    cooling.flow_kg_s = cooling.boron_ppm = cooling.air_kg_s = 0.0
    cooling.air_inlet_k = cooling.inlet_temperature_k = cooling.outlet_temperature_k = AMBIENT_K
    cooling.pressure_pa = AMBIENT_PA
    if cooling.air != NO_ROW:
        cooling.flow_kg_s = take_in_air(cooling, nodes, rows_in(links, network.links))
        cooling.inlet_temperature_k = cooling.air_inlet_k
        cooling.outlet_temperature_k = nodes[cooling.air].temperature_k
        cooling.pressure_pa = nodes[cooling.air].pressure_pa
    if cooling.top != NO_ROW:
        cooling.boron_ppm = copy_water(own, passages, nodes, cooling.inlet)
        cooling.flow_kg_s = 0.0
        for passage in rows_in(passages, cooling.passages):
            cooling.flow_kg_s += links[passage.through].flow_kg_s if passage.counts_flow else 0.0
        cooling.inlet_temperature_k = nodes[cooling.inlet].temperature_k
        cooling.outlet_temperature_k = nodes[cooling.outlet].temperature_k
        cooling.pressure_pa = nodes[cooling.top].pressure_pa
    cooling.coolant_kg = _primary_kg(rows_in(nodes, network.nodes), cooling.top != NO_ROW)


@kernel
def refresh_coolant(
    plant: Plant,
    core: Core,
    channels: Rows[Channel],
    slices: Rows[FuelSlice],
    passages: Rows[Passage],
    nodes: Rows[FluidNode],
    links: Rows[FlowLink],
) -> None:
    """Bring one core's coolant wholly up to date."""
    spread_columns(core.cooling, channels, slices, passages, nodes)
    _follow_network(plant.network, core.cooling, rows_in(slices, core.slices), passages, nodes, links)
    fit_films(core.cooling, channels, slices)
    march_air(core.cooling, channels, slices)


@kernel
def cool_channels(
    plants: Rows[Plant],
    cores: Rows[Core],
    channels: Rows[Channel],
    slices: Rows[FuelSlice],
    stand_ins: Rows[StandIn],
    passages: Rows[Passage],
    nodes: Rows[FluidNode],
    links: Rows[FlowLink],
    clock: Clock,
) -> None:
    """Bring the coolant of every core up to date. Air films follow in the slow step, and whenever the flow changes."""
    for core in cores:
        if paced_step_s(plants[core.plant]) == 0.0:
            continue
        cooling = core.cooling
        if clock.tick % TICKS_PER_SECOND == 0:
            spread_columns(cooling, channels, slices, passages, nodes)
        grouped = core.heat.stand_ins
        own = rows_in(stand_ins, grouped.rows) if grouped.active else rows_in(slices, core.slices)
        _follow_network(plants[core.plant].network, cooling, own, passages, nodes, links)
        if cooling.air == NO_ROW:
            continue
        moved = abs(cooling.air_kg_s - cooling.fitted_air_kg_s) > REFIT_SHARE * cooling.air_kg_s
        if moved or clock.tick % TICKS_PER_SECOND == 0:
            fit_films(cooling, channels, slices)
        march_air(cooling, channels, slices)
