"""Filling one stand-in from its members."""

import math

from components.boiling import Surface
from components.declare import Rows
from components.flux import FluxWeight
from components.fuel import FuelAssembly, FuelSlice
from components.pins import RINGS, Pin, PinDesign
from components.stand_ins import Group, Member
from world.kernel import fragment, kernel


@kernel
def gather_power(
    stand_in: FuelSlice,
    group: Group,
    members: Rows[Member],
    assemblies: Rows[FuelAssembly],
    slices: Rows[FuelSlice],
    fission_w: float,
) -> None:
    """Sum the members' powers, and give each its ratio."""
    prompt_share = decay_w = 0.0
    hottest, stand_in.assembly = 0, slices[members[0].slice].assembly
    for index, member in enumerate(members):
        piece = slices[member.slice]
        decay = assemblies[piece.assembly].decay
        own_share, own_w = piece.power_share * decay.prompt_share, decay.power_w * piece.heat.decay_share
        prompt_share, decay_w, member.ratio = prompt_share + own_share, decay_w + own_w, fission_w * own_share + own_w
        if decay.power_w > assemblies[stand_in.assembly].decay.power_w:
            stand_in.assembly = piece.assembly
        if member.ratio > members[hottest].ratio:
            hottest = index
    # Its decay heat rises and falls with that of the member which has most.
    leader, mean_w = assemblies[stand_in.assembly].decay, (fission_w * prompt_share + decay_w) / len(members)
    stand_in.power_share = prompt_share / leader.prompt_share
    stand_in.heat.decay_share = decay_w / leader.power_w if leader.power_w > 0.0 else 0.0
    column = hottest_column = 0.0
    for index, member in enumerate(members):
        member.ratio = member.ratio / mean_w if mean_w > 0.0 else 1.0
        column = member.ratio + (column if index % group.depth else 0.0)
        hottest_column = max(hottest_column, column)
    stand_in.pins.column_shortfall = 1.0 - hottest_column / (group.depth * members[hottest].ratio)
    stand_in.pins.extra_peaking = members[hottest].ratio - 1.0


@fragment
def _mix_surface(mean: Surface, surface: Surface, weight: float) -> None:
    mean.temperature_k += weight * (surface.temperature_k - mean.temperature_k)
    mean.flux_w_m2 += weight * (surface.flux_w_m2 - mean.flux_w_m2)
    mean.dry, mean.regime = surface.dry, surface.regime


@kernel
def _mix_pin(mean: Pin, pin: Pin, weight: float) -> None:
    """Take one more pin into a running mean. The first has a weight of 1."""
    for ring in range(RINGS):
        mean.rings_j_kg[ring] += weight * (pin.rings_j_kg[ring] - mean.rings_j_kg[ring])
    mean.clad_j_m += weight * (pin.clad_j_m - mean.clad_j_m)
    mean.gap_w_m += weight * (pin.gap_w_m - mean.gap_w_m)
    _mix_surface(mean.surface, pin.surface, weight)


@kernel
def gather_heat(
    stand_in: FuelSlice,
    group: Group,
    members: Rows[Member],
    slices: Rows[FuelSlice],
    design: PinDesign,
    prompt_w: float,
) -> None:
    """Give a stand-in all its members' heat, and note how their moderators are drifting apart."""
    heat, pins = stand_in.heat, stand_in.pins
    heat.moderator_energy_j = heat.gap_w_k = mean_k = 0.0
    hottest = members[0].slice
    for index, member in enumerate(members):
        piece, weight = slices[member.slice], 1.0 / (index + 1)
        _mix_pin(pins.average, piece.pins.average, weight)
        _mix_surface(pins.channel_wall, piece.pins.channel_wall, weight)
        heat.moderator_energy_j += piece.heat.moderator_energy_j
        heat.gap_w_k += piece.heat.gap_w_k
        mean_k += weight * (piece.heat.moderator_temperature_k - mean_k)
        if piece.pins.hot.rings_j_kg[0] > slices[hottest].pins.hot.rings_j_kg[0]:
            hottest = member.slice
    _mix_pin(pins.hot, slices[hottest].pins.hot, 1.0)
    pins.critical_w_m2 = slices[hottest].pins.critical_w_m2
    group.gathered_moderator_j = heat.moderator_energy_j
    if stand_in.coolant.wall_surface_m2 > 0.0:
        direct_w = prompt_w * heat.direct_share / len(members)
        wall_w_k = design.channel_w_m2_k * stand_in.coolant.wall_surface_m2 / len(members)
        for member in members:
            own = slices[member.slice].heat
            cooled_w = wall_w_k * (own.moderator_temperature_k - mean_k)
            member.moderator_lead_w = (member.ratio - 1.0) * direct_w - cooled_w + own.conducted_w


@kernel
def gather_weights(
    stand_in: FuelSlice,
    group: Group,
    members: Rows[Member],
    slices: Rows[FuelSlice],
    weights: Rows[FluxWeight],
    slice_to_weight: int,
) -> None:
    """Sum the members' worths. A member's fuel warms by its ratio times as much as the stand-in's."""
    group.fuel_per_root_k = group.moderator_per_k = 0.0
    group.coolant_per_k = group.coolant_per_kg_m3 = group.boron_per_ppm_kg_m3 = 0.0
    for member in members:
        weight, fuel_k = weights[member.slice + slice_to_weight], slices[member.slice].heat.fuel_temperature_k
        group.fuel_per_root_k += (
            weight.fuel_per_root_k * member.ratio * math.sqrt(stand_in.heat.fuel_temperature_k / fuel_k)
        )
        group.moderator_per_k += weight.moderator_per_k
        group.coolant_per_k += weight.coolant_per_k
        group.coolant_per_kg_m3 += weight.coolant_per_kg_m3
        group.boron_per_ppm_kg_m3 += weight.boron_per_ppm_kg_m3
