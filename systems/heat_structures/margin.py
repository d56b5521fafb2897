"""The critical heat flux up the hot channel of each liquid-cooled column, and the least margin to it."""

import math

from components.boiling import NO_CRISIS_W_M2
from components.chf import ChfTable
from components.core import Core
from components.declare import NO_ROW, Rows
from components.fluid import FlowLink, FluidNode
from components.fuel import FuelSlice
from components.heat import AXIAL_POINTS, HIGHEST_DNBR, Channel, HotChannel, Passage
from components.pins import PinDesign
from systems.heat_structures.liquid_cooled import hot_pin_factor
from systems.physics.chf import critical_heat_flux_w_m2
from systems.physics.hot_channel import enthalpy_rise_j_kg
from systems.physics.wetting import flow_through_kg_s
from world.kernel import fragment, kernel, rows_in


@fragment
def _slices_at(point: int, count: int) -> tuple[int, int]:
    """Return the range of a column's slices that reach into one of its eighths."""
    return point * count // AXIAL_POINTS, ((point + 1) * count + AXIAL_POINTS - 1) // AXIAL_POINTS


@fragment
def _overlap(point: int, count: int, index: int) -> float:
    """Return the part of such a slice that lies in the eighth."""
    top, bottom = min((point + 1) * count, (index + 1) * AXIAL_POINTS), max(point * count, index * AXIAL_POINTS)
    return (top - bottom) / AXIAL_POINTS


@kernel
def _check_column(
    chf: ChfTable, run: Rows[FuelSlice], passages: Rows[Passage], entering_j_kg: float, upward: bool
) -> float:
    """Give each slice the critical flux of its hot pin, and return the column's lowest DNBR."""
    count, enthalpy_j_kg = len(run), entering_j_kg
    # Where water boils, a link's flow includes the liquid that slips back down. Only what is fed in goes through.
    fed_kg_m2_s = passages[run[0].coolant.passage].bath.mass_flux_kg_m2_s if upward else math.inf
    for piece in run:
        piece.pins.critical_w_m2 = NO_CRISIS_W_M2
    for turn in range(AXIAL_POINTS):
        point = turn if upward else AXIAL_POINTS - 1 - turn
        first, end = _slices_at(point, count)
        heat_w = 0.0
        for index in range(first, end):
            piece = run[index]
            flux_w_m2 = piece.pins.hot.surface.flux_w_m2 * (1.0 - piece.pins.column_shortfall)
            heat_w += _overlap(point, count, index) * flux_w_m2 * piece.coolant.rod_surface_m2
        middle = run[(2 * point + 1) * count // (2 * AXIAL_POINTS)].coolant
        bath = passages[middle.passage].bath
        mass_flux_kg_m2_s = min(bath.mass_flux_kg_m2_s, fed_kg_m2_s)
        rise_j_kg = enthalpy_rise_j_kg(heat_w, mass_flux_kg_m2_s, middle.flow_area_m2)
        quality = max((enthalpy_j_kg + 0.5 * rise_j_kg - bath.liquid_enthalpy_j_kg) / bath.latent_j_kg, bath.quality)
        enthalpy_j_kg += rise_j_kg
        subcooling_j_kg = max(bath.liquid_enthalpy_j_kg - entering_j_kg, 0.0)
        critical_w_m2 = critical_heat_flux_w_m2(
            chf,
            bath.package,
            bath.pressure_pa,
            mass_flux_kg_m2_s,
            quality,
            bath.void,
            bath.diameter_m,
            subcooling_j_kg,
        )
        for index in range(first, end):
            run[index].pins.critical_w_m2 = min(run[index].pins.critical_w_m2, critical_w_m2)

    lowest = HIGHEST_DNBR
    for piece in run:
        surface, critical_w_m2 = piece.pins.hot.surface, piece.pins.critical_w_m2
        if passages[piece.coolant.passage].bath.wet_share == 0.0:
            lowest = 0.0 if surface.dry else lowest
        elif critical_w_m2 < lowest * surface.flux_w_m2:
            lowest = critical_w_m2 / surface.flux_w_m2
        if surface.dry:
            # The crisis cuts the flux, which must not read as a margin.
            lowest = min(lowest, 1.0)
    return lowest


@kernel
def _describe(
    hot: HotChannel,
    run: Rows[FuelSlice],
    columns: int,
    way_share: float,
    designs: Rows[PinDesign],
    nodes: Rows[FluidNode],
) -> None:
    """Describe one of a run's columns, whose way through the core carries some share of the whole flow."""
    count, bottom, each = len(run), run[0].coolant, 1.0 / columns
    hot.package, hot.flow_share = nodes[bottom.node].package, each * way_share * bottom.flow_share
    hot.flow_area_m2, hot.diameter_m, hot.surface_m2 = each * bottom.flow_area_m2, bottom.hydraulic_diameter_m, 0.0
    for piece in run:
        hot.surface_m2 += each * piece.coolant.rod_surface_m2
    total = spared = 0.0
    for point in range(AXIAL_POINTS):
        first, end = _slices_at(point, count)
        hot.shares[point] = 0.0
        for index in range(first, end):
            piece = run[index]
            share = each * piece.power_share * hot_pin_factor(piece, designs[piece.pins.design])
            share *= _overlap(point, count, index)
            hot.shares[point] += share
            total, spared = total + share, spared + share * piece.pins.column_shortfall
    hot.shortfall = spared / total if total > 0.0 else 0.0


@kernel
def check_margins(
    chf: ChfTable,
    core: Core,
    own: Rows[Channel],
    slices: Rows[FuelSlice],
    designs: Rows[PinDesign],
    passages: Rows[Passage],
    nodes: Rows[FluidNode],
    links: Rows[FlowLink],
) -> None:
    """Check each of a core's own columns whose passages have been filled."""
    limiting = NO_ROW
    core.heat.mdnbr = HIGHEST_DNBR
    for index in range(len(own)):
        run = rows_in(slices, own[index].slices)
        bottom = run[0].coolant
        if bottom.passage == NO_ROW:
            continue
        flow_kg_s = flow_through_kg_s(links, bottom.through)
        entry = bottom.node
        if flow_kg_s > 0.0:
            entry = links[bottom.through].source
        elif flow_kg_s < 0.0:
            entry = run[len(run) - 1].coolant.node
        dnbr = _check_column(chf, run, passages, nodes[entry].enthalpy_j_kg, flow_kg_s >= 0.0)
        if limiting == NO_ROW or dnbr < core.heat.mdnbr:
            core.heat.mdnbr, limiting = dnbr, index
    if limiting != NO_ROW:
        run, whole_kg_s = rows_in(slices, own[limiting].slices), core.cooling.flow_kg_s
        way_share = flow_through_kg_s(links, run[0].coolant.through) / whole_kg_s if whole_kg_s > 0.0 else 1.0
        _describe(core.heat.hot_channel, run, own[limiting].columns, min(max(way_share, 0.0), 1.0), designs, nodes)
