"""Judging whether a station is calm. Kinetics, rods, machines and protection take every tick, whatever the answer."""

from components.accidents import Melt
from components.clock import Clock
from components.core import Core
from components.declare import NO_ROW, Rows
from components.fluid import FlowLink, FluidNode, LinkKind
from components.pace import LONG_STEP_TICKS
from components.plant import Plant
from components.rules import Rules
from world.kernel import fragment, kernel, rows_in

# The most that each may move in one long step, as a share of itself. A step's error is about half of that.
STATE_SHARE = 1e-3
POWER_SHARE = 2e-3
OPENING_SHARE = 0.05
"""Of a valve's stroke or a feed pump's speed. Regulators move them by a few per cent on their sensors' noise alone."""
_PUMP_WEIGHT = OPENING_SHARE / POWER_SHARE
_FAINT_SHARE = 1e-3
"""Less of the rated power or flow heats and cools nothing that matters."""
CALM_STEPS = 8
"""How many spans must be calm before the first long step."""


@fragment
def _setting(link: FlowLink) -> float:
    return link.opening + link.speed * (_PUMP_WEIGHT if link.kind == LinkKind.CENTRIFUGAL else 1.0)


@kernel
def _is_disturbed(plant: Plant, cores: Rows[Core], melt: Melt, links: Rows[FlowLink]) -> bool:
    """Look at what drives the heat and the fluid. This is asked in every tick, so that a rest ends at once."""
    moved = melt.mass_kg > 0.0
    for link in rows_in(links, plant.network.links):
        setting = _setting(link)
        moved |= not abs(setting - link.paced_setting) <= OPENING_SHARE
    if plant.core != NO_ROW:
        core = cores[plant.core]
        scale_w = max(core.heat.thermal_power_w, _FAINT_SHARE * plant.rated_power_w)
        moved |= (
            core.heat.straining or not abs(core.kinetics.mean_power_w - plant.pace.power_w) <= POWER_SHARE * scale_w
        )
    return moved


@fragment
def _has_moved(now: float, before: float, allowed: float) -> bool:
    return not abs(now - before) <= allowed


@kernel
def _take_stock(plant: Plant, cores: Rows[Core], nodes: Rows[FluidNode], links: Rows[FlowLink]) -> bool:
    """Note how a station stands, and return whether it has moved since the last time."""
    pace, moved = plant.pace, False
    for node in rows_in(nodes, plant.network.nodes):
        moved |= _has_moved(node.pressure_pa, node.paced_pressure_pa, STATE_SHARE * node.pressure_pa)
        moved |= _has_moved(node.density_kg_m3, node.paced_density_kg_m3, POWER_SHARE * node.density_kg_m3)
        node.paced_pressure_pa, node.paced_density_kg_m3 = node.pressure_pa, node.density_kg_m3
    for link in rows_in(links, plant.network.links):
        link.paced_setting = _setting(link)
        # The containment's atmosphere takes what flows to it tick by tick.
        moved |= link.opening > 0.0 and (nodes[link.source].indoors or nodes[link.target].indoors)
    if plant.core != NO_ROW:
        core = cores[plant.core]
        flow_kg_s, fuel_k = core.cooling.flow_kg_s, core.heat.peak_fuel_temperature_k
        scale_kg_s = max(abs(flow_kg_s), _FAINT_SHARE * plant.ratings.flow_kg_s)
        moved |= _has_moved(flow_kg_s, pace.flow_kg_s, POWER_SHARE * scale_kg_s)
        moved |= _has_moved(fuel_k, pace.fuel_temperature_k, STATE_SHARE * fuel_k)
        pace.power_w, pace.flow_kg_s, pace.fuel_temperature_k = core.kinetics.mean_power_w, flow_kg_s, fuel_k
    return moved


@kernel
def set_pace(
    clock: Clock,
    rules: Rules,
    plants: Rows[Plant],
    cores: Rows[Core],
    melts: Rows[Melt],
    nodes: Rows[FluidNode],
    links: Rows[FlowLink],
) -> None:
    starts_span = clock.tick % LONG_STEP_TICKS == 0
    for row, plant in enumerate(plants):
        pace = plant.pace
        if not (starts_span or pace.extra_ticks):
            continue
        is_calm = rules.long_steps and not _is_disturbed(plant, cores, melts[row], links)
        if starts_span:
            is_calm &= not _take_stock(plant, cores, nodes, links)
        pace.calm_steps = min(pace.calm_steps + starts_span, CALM_STEPS) if is_calm else 0
        if pace.calm_steps < CALM_STEPS:
            pace.extra_ticks = 0
        else:
            pace.extra_ticks = LONG_STEP_TICKS - 1 if starts_span else -1
