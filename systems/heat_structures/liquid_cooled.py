"""The heat balance of a liquid-cooled slice: its average pin, its hot pin, and any separate moderator."""

from components.boiling import NO_CRISIS_W_M2, Bath
from components.chf import ChfTable
from components.core import Core
from components.declare import NO_ROW, Rows
from components.fluid import FlowLink, FluidNode, NodeKind
from components.fuel import FuelAssembly, FuelSlice
from components.heat import Channel, Passage
from components.pins import PinDesign
from systems.heat_structures.pins import advance_pin, centre_k, pellet_mean, pin_heat_j_m, reduce_pin
from systems.heat_structures.totals import Totals
from systems.physics.boiling import exchange_heat, fill_bath, shape_bath
from systems.physics.lumps import lump_state
from systems.physics.wetting import flow_through_kg_s, immersed_share
from world.kernel import fragment, kernel, rows_in


@kernel
def fill_passages(core: Core, passages: Rows[Passage], nodes: Rows[FluidNode], links: Rows[FlowLink]) -> None:
    for passage in rows_in(passages, core.cooling.passages):
        node = nodes[passage.node]
        mixed = node.kind == NodeKind.MIXED
        immersed = 1.0 if mixed else immersed_share(node, passage.bottom_m, passage.top_m)
        mass_flux = passage.flow_share_per_m2 * flow_through_kg_s(links, passage.through) if mixed else 0.0
        shape_bath(passage.bath, passage.diameter_m, passage.bundle_factor, passage.emissivity, not mixed)
        fill_bath(passage.bath, node, mass_flux, immersed, passage.node_surface_m2)


@fragment
def direct_share(piece: FuelSlice, design: PinDesign) -> float:
    """Return the share of prompt heat that passes the fuel by. A moderating coolant takes less as it thins."""
    if piece.coolant.wall_surface_m2 > 0.0:
        return piece.heat.direct_share
    return piece.heat.direct_share * piece.coolant.density_kg_m3 / design.cold_density_kg_m3


@fragment
def hot_pin_factor(piece: FuelSlice, design: PinDesign) -> float:
    return design.hot_rod_factor * (1.0 + piece.pins.extra_peaking)


@kernel
def heat_slice(
    chf: ChfTable,
    piece: FuelSlice,
    design: PinDesign,
    bath: Bath,
    assembly: FuelAssembly,
    fission_w: float,
    step_s: float,
) -> tuple[float, float]:
    """Advance a slice's pins. Return the power that its coolant takes, and that which its moderator gains."""
    heat, pins, wall_m2 = piece.heat, piece.pins, piece.coolant.wall_surface_m2
    prompt_w = fission_w * (piece.power_share * assembly.decay.prompt_share)
    direct_w, per_m = prompt_w * direct_share(piece, design), 1.0 / pins.length_m
    power_w_m = (prompt_w - direct_w + assembly.decay.power_w * heat.decay_share) * per_m
    radiating_w_m_k = heat.gap_w_k * per_m * (1.0 - bath.wet_share * (1.0 - bath.void))
    radiated_w_m = radiating_w_m_k * (pins.average.surface.temperature_k - heat.moderator_temperature_k)
    hot_radiated_w_m = radiating_w_m_k * (pins.hot.surface.temperature_k - heat.moderator_temperature_k)
    # Each pin is a long chain of divisions. Taking the two in step lets the processor overlap them.
    average = reduce_pin(design, pins.average, power_w_m, radiated_w_m, step_s)
    hot = reduce_pin(design, pins.hot, power_w_m * hot_pin_factor(piece, design), hot_radiated_w_m, step_s)
    factor = assembly.crisis_factor
    exchange_heat(chf, pins.average.surface, bath, average.source_k, average.source_w_m2_k, NO_CRISIS_W_M2, factor)
    exchange_heat(chf, pins.hot.surface, bath, hot.source_k, hot.source_w_m2_k, pins.critical_w_m2, factor)
    cooled_w_m = advance_pin(design, pins.average, average, step_s)
    advance_pin(design, pins.hot, hot, step_s)
    if wall_m2 == 0.0:
        heat.moderator_temperature_k = bath.temperature_k
        return cooled_w_m * pins.length_m + direct_w, 0.0
    wall_w = wall_m2 * exchange_heat(
        chf, pins.channel_wall, bath, heat.moderator_temperature_k, design.channel_w_m2_k, NO_CRISIS_W_M2, 1.0
    )
    return cooled_w_m * pins.length_m + wall_w, direct_w + radiated_w_m * pins.length_m + heat.conducted_w - wall_w


@kernel
def heat_liquid_cooled(
    chf: ChfTable,
    core: Core,
    assemblies: Rows[FuelAssembly],
    slices: Rows[FuelSlice],
    designs: Rows[PinDesign],
    passages: Rows[Passage],
    nodes: Rows[FluidNode],
    step_s: float,
) -> None:
    """Advance a core's own slices, whose passages have been filled, and add what the coolant takes to its node."""
    for piece in slices:
        coolant = piece.coolant
        if coolant.passage != NO_ROW:
            design, bath, assembly = (
                designs[piece.pins.design],
                passages[coolant.passage].bath,
                assemblies[piece.assembly],
            )
            cooled_w, moderator_w = heat_slice(chf, piece, design, bath, assembly, core.kinetics.mean_power_w, step_s)
            piece.heat.moderator_energy_j += moderator_w * step_s
            nodes[coolant.node].wall_heat_w += cooled_w


@kernel
def read_liquid_cooled(
    core: Core,
    channels: Rows[Channel],
    assemblies: Rows[FuelAssembly],
    slices: Rows[FuelSlice],
    designs: Rows[PinDesign],
) -> Totals:
    """Bring what other systems read into step with the pins, given a core's own channels."""
    fission_w = core.kinetics.mean_power_w
    thermal_w, fuel_gain_w, fuel_share = 0.0, 0.0, 0.0
    peak_fuel_k, peak_clad_k, peak_moderator_k = 0.0, 0.0, 0.0
    for channel in channels:
        if not channel.flooded:
            continue
        for piece in rows_in(slices, channel.slices):
            heat, pins, decay = piece.heat, piece.pins, assemblies[piece.assembly].decay
            design = designs[pins.design]
            heat.fuel_energy_j = pin_heat_j_m(design, pins.average) * pins.length_m
            heat.fuel_temperature_k, capacity_j_m_k = pellet_mean(design, pins.average)
            heat.fuel_heat_capacity_j_k = capacity_j_m_k * pins.length_m
            if piece.coolant.wall_surface_m2 > 0.0:
                heat.moderator_temperature_k = lump_state(heat.moderator, heat.moderator_energy_j)[0]
            prompt_share, decay_w = piece.power_share * decay.prompt_share, decay.power_w * heat.decay_share
            thermal_w += fission_w * prompt_share + decay_w
            fuel_gain_w += decay_w - pins.average.gap_w_m * pins.length_m
            fuel_share += prompt_share * (1.0 - direct_share(piece, design))
            peak_fuel_k = max(peak_fuel_k, centre_k(design, pins.hot))
            peak_clad_k = max(peak_clad_k, pins.hot.surface.temperature_k, pins.average.surface.temperature_k)
            peak_moderator_k = max(peak_moderator_k, heat.moderator_temperature_k)
    return Totals(thermal_w, fuel_gain_w, fuel_share, peak_fuel_k, peak_clad_k, peak_moderator_k)
