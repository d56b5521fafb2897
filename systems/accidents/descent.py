"""A melt's way down. It leaves a plain block only when the damage queue has taken that away."""

import itertools
import math

from blocks.catalogue import Block
from components.accidents import Melt
from components.atmosphere import Atmosphere
from components.clock import TICKS_PER_SECOND
from components.damage import DamageKind
from components.declare import NO_ROW, Position
from components.journal import Action, Severity
from components.players import SERVER
from components.stations import Station
from systems.accidents.steam_explosion import explode, mixing_in_pour
from systems.corium.kernels import sump_over_m3
from systems.physics.places import place_of
from world import journal
from world.damage import request_damage
from world.exact import power
from world.ruptures import rupture
from world.space import add, spell
from world.stations import mark_stale, own_row
from world.world import World

SPREAD_DEPTH_M = 0.25
"""How thin a melt runs on a floor before it stops. An estimate."""
MOST_REACH = 2
"""It eats a square of at most this many blocks to each side, so that no melt asks for more than 25 at a time."""
VESSEL_HOLE_M2 = 0.1
"""An estimate of a failed penetration after the jet has widened it."""
LOOK_TICKS = 10 * TICKS_PER_SECOND
SETTLED_LOOK_TICKS = 60 * TICKS_PER_SECOND
_DOWN = (0, -1, 0)


def move_melt(world: World, station: Station) -> None:
    melt = own_row(world, station.id, Melt)
    place = start = place_of(melt)
    left_vessel = bool(melt.in_vessel) and (melt.eaten_m >= 1.0 or melt.node == NO_ROW)
    if left_vessel:
        if melt.eaten_m >= 1.0:
            rupture(world, station.id, place, VESSEL_HOLE_M2, "corium has melted through it")
            request_damage(world, station.id, DamageKind.MELT_THROUGH, place, 0.0, "corium")
        mark_stale(world, station.id, SERVER)
        melt.in_vessel, melt.node = False, NO_ROW
    while not melt.in_vessel and place[1] > 0 and _lets_through(world, world.block(add(place, _DOWN))):
        place = add(place, _DOWN)
    if left_vessel or place != start:
        melt.x, melt.y, melt.z = place
        melt.eaten_m, melt.asked = 0.0, False
        detail = f"the corium has run down to {spell(place)}"
        journal.record(world, station.id, SERVER, Action.FUEL_MELT, Severity.CRITICAL, detail)
    _lay(melt, world.block(place if melt.in_vessel or place[1] == 0 else add(place, _DOWN)))
    melt.bed.flooded = world.catalogue.is_water(world.block(place))
    if melt.eaten_m >= 1.0 and not melt.asked:
        melt.asked = True
        for cell in _footprint(world, add(place, _DOWN), melt.bed.area_m2):
            request_damage(world, station.id, DamageKind.MELT_THROUGH, cell, 0.0, "corium")
    melt.look_tick = world.tick + (LOOK_TICKS if melt.unsettled else SETTLED_LOOK_TICKS)
    if left_vessel:
        air = own_row(world, station.id, Atmosphere)
        water_m3 = sump_over_m3(melt, air) + melt.bed.area_m2 * melt.bed.flooded
        explode(world, station, place, mixing_in_pour(world, station, water_m3, air.pressure_pa))


def _lets_through(world: World, block: Block) -> bool:
    """A melt runs down the channels of a core, and sinks in a tank."""
    is_open = block.type.part in ("fuel", "rod_channel", "source") or block.name == "empty_channel"
    return is_open or not block.type.solid or world.catalogue.is_water(block)


def _lay(melt: Melt, block: Block) -> None:
    bed, body = melt.bed, block.type.body
    bed.melting_k, bed.density_kg_m3, bed.water_share = body.melting_k, body.density_kg_m3, body.water_share
    bed.heat_capacity_j_kg_k, bed.latent_heat_j_kg = body.heat_capacity_j_kg_k, body.latent_heat_j_kg
    bed.conductivity_w_m_k = body.conductivity_w_m_k
    if melt.in_vessel:
        bed.area_m2 = power(melt.volume_m3, 2.0 / 3.0)
    else:
        bed.area_m2 = min(melt.volume_m3 / SPREAD_DEPTH_M, (2 * MOST_REACH + 1) * (2 * MOST_REACH + 1))


def _footprint(world: World, centre: Position, area_m2: float) -> list[Position]:
    """List the blocks under a melt that are like the one under its middle, from there outwards."""
    steps = itertools.product(range(-MOST_REACH, MOST_REACH + 1), (0,), range(-MOST_REACH, MOST_REACH + 1))
    nearest = sorted(steps, key=lambda step: (step[0] * step[0] + step[2] * step[2], step))[: math.ceil(area_m2)]
    cells = [add(centre, step) for step in nearest if centre[1] >= 0]
    return [cell for cell in cells if world.block(cell).name == world.block(centre).name]
