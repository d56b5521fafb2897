"""All that shines as points: cores, fuel that is in none, melts, loose activity, and what clings to things."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from components.accidents import Escape, Melt
from components.clock import SLOW_CLOCK_FACTOR, TICK_S
from components.containment import Containment
from components.contamination import Smear
from components.core import Core
from components.decay_heat import DECAY_GROUPS, FAST_GROUPS
from components.declare import NO_ROW, ChunkKey, Integers, Position, Vector
from components.dose import Gauge
from components.fuel import FuelAssembly
from components.kinetics import FISSION_ENERGY_J
from components.places import Machine, Stowed
from components.players import Player
from components.rules import Rules
from components.sources import Custody, Drum, Holding
from components.stations import Shelved, Structure
from systems.building.stowage import spells_since, stored_assembly
from systems.contamination.decay import left_bq, total
from systems.contamination.kernels import fade
from systems.dose.attenuation import DECAY_PHOTONS, FAST_NEUTRONS, FISSION_PHOTONS, Radiation
from systems.dose.kernels import sum_of
from systems.dose.settings import CASK, CORE_SHIELD
from systems.physics import decay_groups
from systems.physics.nuclides.clocks import DAY_S
from systems.physics.nuclides.hazards import POINT_SV_M2_BQ_S
from systems.physics.nuclides.products import DECAY_PER_S
from systems.physics.places import place_of, squared_distance_m2
from systems.structure.thaw import MAX_CATCH_UP, THAW_MODE
from world.exact import power
from world.items import WITHOUT_CASK, Whereabouts, locate
from world.kernel import rows_in
from world.space import chunk_of
from world.stations import own_row
from world.world import World

RANGE_M = 256
"""Nothing shines further."""

# Dose is taken as the kerma in air, with its coefficients of energy absorption at 1 and 3 MeV from ANSI/ANS-6.4.3.
# The rest are from memory: half of decay heat is photons; of a fission's 200 MeV, 7 are prompt photons and 6 come
# from captures; it makes 2.43 neutrons, of 400 pSv cm² each.
_DECAY_SV_M2_J = 0.5 * 2.79e-3
_FISSION_SV_M2_J = {FISSION_PHOTONS: 13.0 / 200.0 * 2.05e-3, FAST_NEUTRONS: 2.43 * 4e-14 / FISSION_ENERGY_J}
_MELT_KG_M3 = 8000.0
_DRUM_KG_M2 = 600.0
"""From the middle of a drum of cement to its side."""
_ARMS_LENGTH_M2 = 0.25


class Source(NamedTuple):
    """Points near one another. One of strength S gives S / 4πr² through empty space."""

    cells: Integers
    strengths_sv_m2_s: Vector
    radiation: Radiation = DECAY_PHOTONS
    shield_kg_m2: float = 0.0
    own_kg_m2: float | None = 0.0
    """The thickness through which each is spread, or None for that of the block in its cell."""
    blur_m2: float = _ARMS_LENGTH_M2
    """Is added to r², so that a place inside it has a finite dose."""
    station_id: int = 0
    gauge: Gauge | None = None


def in_range(one: Position, other: Position) -> bool:
    return squared_distance_m2(one, other) <= RANGE_M**2


class StationSources(NamedTuple):
    controller: Position
    sources: list[Source]
    readings: dict[Gauge, float]


def station_sources(world: World, structure: Structure) -> StationSources:
    """A frozen station's are aged as a thaw would age them, but far more cheaply."""
    station_id, (pools, plant) = structure.id, world.plants.find(structure.id)
    shelved = world.entities.find(Shelved, station_id)
    rest_s = _rest_s(world, shelved) if shelved else 0.0
    found, heart = StationSources(structure.controller, [], dict.fromkeys(Gauge, 0.0)), structure.controller

    if plant.core != NO_ROW:
        core = pools[Core][plant.core]
        assemblies = rows_in(pools[FuelAssembly], core.assemblies)
        cells = np.stack([assemblies["x"], assemblies["y"], assemblies["z"]], axis=1)
        x, y, z = (cells.sum(axis=0) // len(cells)).tolist()
        heart, decay_w = (x, y, z), assemblies["decay"]["power_w"]
        if rest_s:
            left = _decay_heat_left(rest_s, rest_s * world.plants.live.one(Rules).decay_heat_clock_factor)
            decay_w = np.cumsum(assemblies["decay"]["groups_w"] * left, axis=1)[:, -1]
        shielded = Source(
            *(cells, decay_w * _DECAY_SV_M2_J, DECAY_PHOTONS, world.settings.number(CORE_SHIELD), None),
            station_id=station_id,
            gauge=Gauge.DECAY,
        )
        fission_w = 0.0 if shelved else float(core.kinetics.mean_power_w)
        found.readings.update({Gauge.FISSION: fission_w, Gauge.DECAY: float(core.decay_power_w)})
        found.sources.append(shielded)
        for radiation, sv_m2_j in _FISSION_SV_M2_J.items():
            strengths = assemblies["power_share"] * (fission_w * sv_m2_j)
            found.sources.append(
                shielded._replace(strengths_sv_m2_s=strengths, radiation=radiation, gauge=Gauge.FISSION)
            )

    def add(gauge: Gauge, products_bq: Vector, cell: Position, own_kg_m2: float | None, blur_m2: float) -> None:
        if products_bq.any():
            found.readings[gauge], left = sum_of(products_bq), products_bq.copy()
            fade(left, DECAY_PER_S, 0.0, rest_s * SLOW_CLOCK_FACTOR)
            point = _point(cell, left)
            found.sources.append(
                point._replace(own_kg_m2=own_kg_m2, blur_m2=blur_m2, station_id=station_id, gauge=gauge)
            )

    escape, melt = own_row(world, station_id, Escape), own_row(world, station_id, Melt)
    add(Gauge.CIRCUIT, escape.circuit_bq, heart, None, _ARMS_LENGTH_M2)
    # In the middle of a ball, the mean of 1/r² is 3/R².
    volume_m3 = float(own_row(world, station_id, Containment).volume_m3)
    blur_m2 = _ARMS_LENGTH_M2 + power(0.75 * volume_m3 / math.pi, 2.0 / 3.0) / 3.0
    add(Gauge.AIRBORNE, escape.airborne_bq, structure.controller, 0.0, blur_m2)
    add(Gauge.SETTLED, escape.settled_bq, structure.controller, 0.0, blur_m2)
    thickness_kg_m2 = _MELT_KG_M3 * power(float(melt.mass_kg) / _MELT_KG_M3, 1.0 / 3.0)
    add(Gauge.MELT, melt.products_bq, place_of(melt), thickness_kg_m2, _ARMS_LENGTH_M2)
    return found


def loose_sources(world: World, near: list[Position]) -> Iterator[tuple[Position, Source]]:
    """Yield the fuel outside cores, the drums and the smears that are in range of any of some places."""
    entities = world.entities
    # Items share their rays with those in the same chunk that have the same owner and are shielded alike.
    bundles: defaultdict[tuple[ChunkKey, float, float, int], list[tuple[Position, float]]] = defaultdict(list)
    items: list[Stowed | Drum] = [*(each for each in entities.all(Stowed) if each.content), *entities.all(Drum)]
    for item in items:
        where = _whereabouts(world, item.id)
        if not (where and (cell := where.position) and any(in_range(cell, at) for at in near)):
            continue
        if where.carrier and world.settings[WITHOUT_CASK] == "harmless":
            continue
        if isinstance(item, Stowed):
            own_kg_m2 = world.catalogue.parse(item.block).type.body.density_kg_m3
            strength = _stowed_decay_w(world, item) * _DECAY_SV_M2_J
        else:
            own_kg_m2, strength = _DRUM_KG_M2, _strength_sv_m2_s(left_bq(world, item))
        cask_kg_m2 = world.settings.number(CASK) if where.cask_id else 0.0
        owner_id = custody.station_id if (custody := entities.find(Custody, item.id)) else 0
        bundles[chunk_of(cell), cask_kg_m2, own_kg_m2, owner_id].append((cell, strength))
    for (_, cask_kg_m2, own_kg_m2, owner_id), bundle in bundles.items():
        cells, strengths = map(np.array, zip(*bundle, strict=True))
        yield bundle[0][0], Source(cells, strengths, DECAY_PHOTONS, cask_kg_m2, own_kg_m2, station_id=owner_id)
    for smear in entities.all(Smear):
        where = _whereabouts(world, smear.id)
        if where and (cell := where.position) and any(in_range(cell, at) for at in near):
            cask_kg_m2 = world.settings.number(CASK) if where.cask_id else 0.0
            yield cell, _point(cell, left_bq(world, smear))._replace(shield_kg_m2=cask_kg_m2)


def _point(cell: Position, products_bq: Vector) -> Source:
    return Source(np.array([cell]), np.array([_strength_sv_m2_s(products_bq)]))


def _strength_sv_m2_s(products_bq: Vector) -> float:
    return 4.0 * math.pi * total(products_bq * POINT_SV_M2_BQ_S)


def _whereabouts(world: World, entity_id: int) -> Whereabouts | None:
    """Find an item, a machine or a player. An offline player, with what they carry, is nowhere."""
    entities = world.entities
    if machine := entities.find(Machine, entity_id):
        return Whereabouts(Holding.BLOCK, machine.position)
    if player := entities.find(Player, entity_id):
        return Whereabouts(Holding.PLAYER, player.position) if player.online else None
    where = locate(world, entity_id)
    carrier = entities.lookup(Player, where.carrier) if where else None
    return None if carrier and not carrier.online else where


def _rest_s(world: World, shelved: Shelved) -> float:
    if shelved.fault != "NONE" or world.settings[THAW_MODE] == "FROZEN_TIME":
        return 0.0
    return min((world.tick - shelved.tick) * TICK_S, world.settings.number(MAX_CATCH_UP) * DAY_S / SLOW_CLOCK_FACTOR)


def _stowed_decay_w(world: World, stowed: Stowed) -> float:
    slow_s = sum(spell_s * rules.decay_heat_clock_factor for rules, spell_s in spells_since(world, stowed.since_tick))
    groups_w = stored_assembly(world, stowed.content)[0].decay.groups_w
    return total(groups_w * _decay_heat_left((world.tick - stowed.since_tick) * TICK_S, slow_s))


def _decay_heat_left(fast_s: float, slow_s: float) -> Vector:
    left = np.ones(DECAY_GROUPS)
    fade(left[:FAST_GROUPS], decay_groups.DECAY_PER_S[:FAST_GROUPS], 0.0, fast_s)
    fade(left[FAST_GROUPS:], decay_groups.DECAY_PER_S[FAST_GROUPS:], 0.0, float(slow_s))
    return left
