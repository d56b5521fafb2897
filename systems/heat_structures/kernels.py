"""The tick of the heat structures. Whatever the solids lose, the nodes are given."""

from components.chf import ChfTable
from components.clock import AMBIENT_K, TICK_S, TICKS_PER_SECOND, Clock
from components.core import Core
from components.declare import NO_ROW, Rows
from components.fluid import FlowLink, FluidNode
from components.fuel import FuelAssembly, FuelSlice
from components.heat import NEIGHBOURS, Channel, Passage
from components.pins import PinDesign
from components.plant import Plant
from components.rules import Rules
from components.stand_ins import StandIn, StandInChannel
from components.tubes import TubeWall
from systems.heat_structures.air_cooled import heat_air_cooled
from systems.heat_structures.liquid_cooled import fill_passages, heat_liquid_cooled, read_liquid_cooled
from systems.heat_structures.margin import check_margins
from systems.heat_structures.moderator_cooler import cool_moderator
from systems.heat_structures.reserve import boil_off_j
from systems.heat_structures.totals import NO_TOTALS, add_up
from systems.heat_structures.tubes import heat_tubes
from systems.physics.lumps import radiation_w_m2_k
from systems.physics.pacing import check_ticks, paced_step_s
from world.kernel import fragment, kernel, rows_in

TICKS_PER_MARGIN_CHECK = 2
DECAY_MEMORY_S = 100.0
"""Half of the decay heat comes from fissions more recent than this."""


@kernel
def follow_decay_shape(core: Core, assemblies: Rows[FuelAssembly], slices: Rows[FuelSlice], weight: float) -> None:
    """Move each assembly's decay heat some way towards the shape of its fissions, as far as those still feed it."""
    for assembly in rows_in(assemblies, core.assemblies):
        fed_w = core.kinetics.mean_power_w * assembly.power_share * (1.0 - assembly.decay.prompt_share)
        if assembly.slices.count == 1 or not fed_w > 0.0:
            continue
        own, total = rows_in(slices, assembly.slices), 0.0
        for piece in own:
            total += piece.power_share
        approach = min(weight * fed_w / max(assembly.decay.power_w, 1e-3 * fed_w), 1.0)
        for piece in own:
            piece.heat.decay_share += approach * (piece.power_share / total - piece.heat.decay_share)


@kernel
def refresh_paths(core: Core, slices: Rows[FuelSlice]) -> float:
    """Work out radiation and conduction between blocks, which change slowly. Return the solids' room for heat."""
    own = rows_in(slices, core.slices)
    spare_j = 0.0
    for piece in own:
        heat = piece.heat
        in_air = piece.pins.design == NO_ROW
        rods_k = heat.fuel_temperature_k if in_air else piece.pins.average.surface.temperature_k
        heat.gap_w_k = min(heat.radiating_m2 * radiation_w_m2_k(rods_k, heat.moderator_temperature_k), heat.stable_w_k)
        if in_air:
            surface_w_k = heat.gap_w_k + piece.coolant.rod_film_w_k
            heat.fuel_to_moderator_w_k = heat.gap_w_k / (1.0 + heat.pellet_k_w * surface_w_k)
        heat.conducted_w = 0.0
        spare_j += max(heat.fuel_limit_j - heat.fuel_energy_j, 0.0)
        spare_j += max(heat.moderator_limit_j - heat.moderator_energy_j, 0.0)
    for piece in own:
        heat = piece.heat
        for side in range(NEIGHBOURS):
            if heat.neighbours[side] != NO_ROW:
                other = slices[int(heat.neighbours[side])].heat
                flow_w = heat.neighbours_w_k[side] * (heat.moderator_temperature_k - other.moderator_temperature_k)
                heat.conducted_w -= flow_w
                other.conducted_w += flow_w
    return spare_j


@fragment
def _warm_surroundings(plant: Plant, core: Core, slices: Rows[FuelSlice]) -> None:
    """Let each moderator trade a second's heat with the blocks round the core."""
    for row in range(core.slices.first, core.slices.first + core.slices.count):
        heat = slices[row].heat
        lost_j = heat.outside_w_k * (heat.moderator_temperature_k - AMBIENT_K - heat.warmth_k)
        heat.moderator_energy_j -= lost_j
        heat.lost_j += lost_j
        plant.ledger.heat_net_j -= lost_j
        plant.ledger.heat_gross_j += abs(lost_j)


@kernel
def _take_reaction_heat(plant: Plant, core: Core, slices: Rows[FuelSlice]) -> None:
    for piece in rows_in(slices, core.slices):
        rods_j, moderator_j = piece.damage.rods_w * TICK_S, piece.damage.moderator_w * TICK_S
        if piece.pins.design == NO_ROW:
            piece.heat.fuel_energy_j += rods_j
        else:
            piece.pins.average.clad_j_m += rods_j / piece.pins.length_m
            piece.pins.hot.clad_j_m += rods_j / piece.pins.length_m
        piece.heat.moderator_energy_j += moderator_j
        plant.ledger.heat_net_j += rods_j + moderator_j
        plant.ledger.heat_gross_j += rods_j + moderator_j


@kernel
def read_core(
    core: Core,
    channels: Rows[Channel],
    assemblies: Rows[FuelAssembly],
    slices: Rows[FuelSlice],
    designs: Rows[PinDesign],
) -> float:
    """Bring a core's temperatures and totals into step with its heat. Return the power that its air would take."""
    air, cooled_w = heat_air_cooled(core, channels, assemblies, slices, 0.0)
    add_up(
        core.heat, air, read_liquid_cooled(core, rows_in(channels, core.cooling.channels), assemblies, slices, designs)
    )
    return cooled_w


@kernel
def refresh_core(
    plant: Plant,
    core: Core,
    channels: Rows[Channel],
    assemblies: Rows[FuelAssembly],
    slices: Rows[FuelSlice],
    designs: Rows[PinDesign],
    passages: Rows[Passage],
    walls: Rows[TubeWall],
    nodes: Rows[FluidNode],
    links: Rows[FlowLink],
) -> float:
    """Do the same for its paths too, with no time passing. They need the temperatures, and the totals need them."""
    read_core(core, channels, assemblies, slices, designs)
    core.heat.spare_capacity_j = refresh_paths(core, slices) + boil_off_j(plant, core, passages, walls, nodes, links)
    return read_core(core, channels, assemblies, slices, designs)


@kernel
def conduct_heat(
    chf: ChfTable,
    plants: Rows[Plant],
    cores: Rows[Core],
    channels: Rows[Channel],
    assemblies: Rows[FuelAssembly],
    slices: Rows[FuelSlice],
    stand_in_channels: Rows[StandInChannel],
    stand_ins: Rows[StandIn],
    designs: Rows[PinDesign],
    passages: Rows[Passage],
    walls: Rows[TubeWall],
    nodes: Rows[FluidNode],
    links: Rows[FlowLink],
    clock: Clock,
    rules: Rules,
) -> None:
    """Heat every core by its last tick's fissions and its decay heat, and let all solids trade heat with the fluid."""
    for plant in plants:
        if plant.core != NO_ROW and cores[plant.core].heat.reacting:
            _take_reaction_heat(plant, cores[plant.core], slices)
        step_s = paced_step_s(plant)
        if step_s == 0.0:
            continue
        for node in rows_in(nodes, plant.network.nodes):
            node.wall_heat_w = node.dome_heat_w = 0.0
        heat_tubes(chf, rows_in(walls, plant.tube_walls), nodes, links, step_s)
        if plant.core == NO_ROW:
            continue
        core = cores[plant.core]
        air, liquid, grouped = NO_TOTALS, NO_TOTALS, core.heat.stand_ins
        if core.cooling.air != NO_ROW:
            air, cooled_w = heat_air_cooled(core, channels, assemblies, slices, step_s)
            nodes[core.cooling.air].wall_heat_w += cooled_w
        if core.cooling.passages.count > 0:
            pieces: Rows[FuelSlice] = slices
            own, runs = rows_in(slices, core.slices), rows_in(channels, core.cooling.channels)
            if grouped.active:
                pieces, own = stand_ins, rows_in(stand_ins, grouped.rows)
                runs = rows_in(stand_in_channels, grouped.channels)
            fill_passages(core, passages, nodes, links)
            heat_liquid_cooled(chf, core, assemblies, own, designs, passages, nodes, step_s)
            if step_s > TICK_S or clock.tick % check_ticks(rules, TICKS_PER_MARGIN_CHECK) == 0:
                check_margins(chf, core, runs, pieces, designs, passages, nodes, links)
            liquid = read_liquid_cooled(core, runs, assemblies, pieces, designs)
        add_up(core.heat, air, liquid)
        if grouped.active:
            core.heat.peak_moderator_temperature_k = grouped.peak_moderator_temperature_k
        plant.ledger.heat_net_j += core.heat.thermal_power_w * step_s
        plant.ledger.heat_gross_j += core.heat.thermal_power_w * step_s
        if clock.tick % TICKS_PER_SECOND == 0:
            follow_decay_shape(core, assemblies, slices, 1.0 / DECAY_MEMORY_S)
            _warm_surroundings(plant, core, slices)
            cool_moderator(plant, core, slices)
            solids_j = refresh_paths(core, slices)
            core.heat.spare_capacity_j = solids_j + boil_off_j(plant, core, passages, walls, nodes, links)
