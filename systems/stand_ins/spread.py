"""Handing one stand-in's heat back to its members, joule for joule."""

from components.boiling import Surface
from components.declare import Rows
from components.fuel import FuelSlice
from components.pins import RINGS, Pin, PinDesign
from components.stand_ins import Group, Member
from systems.heat_structures.pins import level_pin
from world.kernel import fragment, kernel


@fragment
def _scaled(value: float, unheated: float, ratio: float) -> float:
    """Scale the part of a value that is due to power."""
    return value + (ratio - 1.0) * max(value - unheated, 0.0)


@fragment
def _scale_surface(into: Surface, surface: Surface, fluid_k: float, ratio: float) -> None:
    into.temperature_k = _scaled(surface.temperature_k, fluid_k, ratio)
    into.flux_w_m2 = _scaled(surface.flux_w_m2, 0.0, ratio)
    into.dry, into.regime = surface.dry, surface.regime


@kernel
def _scale_pin(into: Pin, pin: Pin, unheated: Pin, ratio: float) -> None:
    for ring in range(RINGS):
        into.rings_j_kg[ring] = _scaled(pin.rings_j_kg[ring], unheated.rings_j_kg[ring], ratio)
    into.clad_j_m = _scaled(pin.clad_j_m, unheated.clad_j_m, ratio)
    into.gap_w_m = _scaled(pin.gap_w_m, 0.0, ratio)
    _scale_surface(into.surface, pin.surface, unheated.surface.temperature_k, ratio)


@kernel
def spread_heat(
    stand_in: FuelSlice,
    group: Group,
    members: Rows[Member],
    slices: Rows[FuelSlice],
    design: PinDesign,
    elapsed_s: float,
) -> None:
    """Each pin stands above its coolant in proportion to its power. Each moderator keeps the heat that it had."""
    pins, fluid_k = stand_in.pins, stand_in.coolant.temperature_k
    level_pin(design, group.unheated, fluid_k)
    gained_j = (stand_in.heat.moderator_energy_j - group.gathered_moderator_j) / len(members)
    per_hottest = 1.0 / (1.0 + pins.extra_peaking)
    for member in members:
        piece = slices[member.slice]
        _scale_pin(piece.pins.average, pins.average, group.unheated, member.ratio)
        _scale_pin(piece.pins.hot, pins.hot, group.unheated, member.ratio * per_hottest)
        _scale_surface(piece.pins.channel_wall, pins.channel_wall, fluid_k, member.ratio)
        piece.pins.critical_w_m2 = pins.critical_w_m2
        piece.heat.moderator_energy_j += gained_j + member.moderator_lead_w * elapsed_s
        if piece.coolant.wall_surface_m2 == 0.0:
            piece.heat.moderator_temperature_k = stand_in.heat.moderator_temperature_k
