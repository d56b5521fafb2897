"""When a large core's stand-ins take over from its slices, and when they hand back."""

import math

from components.clock import TICK_S, Clock
from components.core import Core
from components.declare import Rows
from components.fluid import FluidNode
from components.flux import FluxWeight
from components.fuel import FuelAssembly, FuelSlice
from components.heat import EFFECT_COUNT, Channel, Passage
from components.pins import PinDesign
from components.rules import Rules
from components.stand_ins import Group, Member, StandIn, StandInChannel
from systems.cooling.kernels import copy_water
from systems.flux.kernels import refresh_is_due
from systems.heat_structures.liquid_cooled import read_liquid_cooled
from systems.physics.flux_budget import sum_effects
from systems.stand_ins.gather import gather_heat, gather_power, gather_weights
from systems.stand_ins.spread import spread_heat
from world.kernel import kernel, rows_in

LEAST_CALM_DNBR = 1.3
"""Nearer to the boiling crisis, an assembly's own luck may decide."""
_RODS = EFFECT_COUNT - 1


@kernel
def _sum_effects(core: Core, stand_ins: Rows[StandIn], groups: Rows[Group]) -> None:
    grouped = core.heat.stand_ins
    doppler = moderator = coolant = boron = 0.0
    for row in range(grouped.rows.first, grouped.rows.first + grouped.rows.count):
        group, heat, water = groups[row], stand_ins[row].heat, stand_ins[row].coolant
        doppler += group.fuel_per_root_k * math.sqrt(heat.fuel_temperature_k)
        moderator += group.moderator_per_k * heat.moderator_temperature_k
        coolant += group.coolant_per_k * water.temperature_k + group.coolant_per_kg_m3 * water.density_kg_m3
        boron += group.boron_per_ppm_kg_m3 * water.boron_ppm * water.density_kg_m3
    for effect, total in enumerate((doppler, moderator, coolant, boron, core.rod_effect)):
        grouped.effects[effect] = grouped.datum[effect] + total


@kernel
def _take_over(
    core: Core,
    stand_in_channels: Rows[StandInChannel],
    stand_ins: Rows[StandIn],
    groups: Rows[Group],
    members: Rows[Member],
    assemblies: Rows[FuelAssembly],
    slices: Rows[FuelSlice],
    weights: Rows[FluxWeight],
    designs: Rows[PinDesign],
    passages: Rows[Passage],
    nodes: Rows[FluidNode],
) -> None:
    grouped, fission_w, own = core.heat.stand_ins, core.kinetics.mean_power_w, rows_in(slices, core.slices)
    rows = range(grouped.rows.first, grouped.rows.first + grouped.rows.count)
    for row in rows:
        stand_in, group, its = stand_ins[row], groups[row], rows_in(members, groups[row].members)
        gather_power(stand_in, group, its, assemblies, slices, fission_w)
        prompt_w = fission_w * stand_in.power_share * assemblies[stand_in.assembly].decay.prompt_share
        gather_heat(stand_in, group, its, slices, designs[stand_in.pins.design], prompt_w)
    copy_water(rows_in(stand_ins, grouped.rows), passages, nodes, core.cooling.inlet)
    read_liquid_cooled(core, rows_in(stand_in_channels, grouped.channels), assemblies, stand_ins, designs)
    for row in rows:
        its, slice_to_weight = rows_in(members, groups[row].members), core.flux.weights.first - core.slices.first
        gather_weights(stand_ins[row], groups[row], its, slices, weights, slice_to_weight)
    effects = sum_effects(core, own, rows_in(weights, core.flux.weights))
    for effect in range(EFFECT_COUNT):
        grouped.datum[effect] = 0.0
    _sum_effects(core, stand_ins, groups)
    for effect in range(EFFECT_COUNT):
        grouped.datum[effect], grouped.effects[effect] = effects[effect] - grouped.effects[effect], effects[effect]
    grouped.peak_moderator_temperature_k = 0.0
    for piece in own:
        grouped.peak_moderator_temperature_k = max(
            grouped.peak_moderator_temperature_k, piece.heat.moderator_temperature_k
        )
    grouped.active, grouped.ticks = True, 0


@kernel
def hand_back(
    core: Core,
    stand_ins: Rows[StandIn],
    groups: Rows[Group],
    members: Rows[Member],
    channels: Rows[Channel],
    assemblies: Rows[FuelAssembly],
    slices: Rows[FuelSlice],
    weights: Rows[FluxWeight],
    designs: Rows[PinDesign],
    passages: Rows[Passage],
    nodes: Rows[FluidNode],
) -> None:
    """Bring a core's slices up to date from its active stand-ins, with no step in reactivity."""
    grouped, own = core.heat.stand_ins, rows_in(slices, core.slices)
    for row in range(grouped.rows.first, grouped.rows.first + grouped.rows.count):
        stand_in, its = stand_ins[row], rows_in(members, groups[row].members)
        spread_heat(stand_in, groups[row], its, slices, designs[stand_in.pins.design], grouped.ticks * TICK_S)
    copy_water(own, passages, nodes, core.cooling.inlet)
    read_liquid_cooled(core, rows_in(channels, core.cooling.channels), assemblies, slices, designs)
    _sum_effects(core, stand_ins, groups)
    grouped.active = False
    effects = sum_effects(core, own, rows_in(weights, core.flux.weights))
    for effect in range(_RODS):
        core.flux.offset += grouped.effects[effect] - effects[effect]


@kernel
def choose_stand_ins(
    cores: Rows[Core],
    stand_in_channels: Rows[StandInChannel],
    stand_ins: Rows[StandIn],
    groups: Rows[Group],
    members: Rows[Member],
    channels: Rows[Channel],
    assemblies: Rows[FuelAssembly],
    slices: Rows[FuelSlice],
    weights: Rows[FluxWeight],
    designs: Rows[PinDesign],
    passages: Rows[Passage],
    nodes: Rows[FluidNode],
) -> None:
    """Have stand-ins take this tick for each large core that is calm. In an accident every slice takes its own."""
    for core in cores:
        grouped = core.heat.stand_ins
        is_wanted = grouped.rows.count > 0 and core.heat.mdnbr > LEAST_CALM_DNBR and not core.heat.straining
        if is_wanted and not grouped.active:
            _take_over(
                core,
                stand_in_channels,
                stand_ins,
                groups,
                members,
                assemblies,
                slices,
                weights,
                designs,
                passages,
                nodes,
            )
        elif grouped.active and not is_wanted:
            hand_back(core, stand_ins, groups, members, channels, assemblies, slices, weights, designs, passages, nodes)
        grouped.ticks += grouped.active


@kernel
def weigh_stand_ins(
    clock: Clock,
    rules: Rules,
    cores: Rows[Core],
    stand_ins: Rows[StandIn],
    groups: Rows[Group],
    members: Rows[Member],
    channels: Rows[Channel],
    assemblies: Rows[FuelAssembly],
    slices: Rows[FuelSlice],
    weights: Rows[FluxWeight],
    designs: Rows[PinDesign],
    passages: Rows[Passage],
    nodes: Rows[FluidNode],
) -> None:
    """Find the reactivity of this tick's changes, and hand back to the slices if the flux is about to be refreshed."""
    for core in cores:
        if not core.heat.stand_ins.active:
            continue
        _sum_effects(core, stand_ins, groups)
        if refresh_is_due(clock, rules, core, slices, weights):
            hand_back(core, stand_ins, groups, members, channels, assemblies, slices, weights, designs, passages, nodes)
