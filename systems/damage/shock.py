"""What a blast does to the stations that it leaves standing."""

import math

from components.damage import Incident
from components.declare import Position
from components.stations import Shelved, Station, Structure
from systems.damage.authors import note_reached
from systems.damage.cells import squared_distances
from systems.damage.rules import border_of, mode_allows
from systems.physics.blast import ground_acceleration_m_s2, overpressure_pa, scaled_distance
from systems.physics.places import squared_distance_m2
from world.chance import Purpose, normal
from world.exact import exp
from world.ruptures import fail_machines
from world.shells import is_indoors
from world.space import positions_in
from world.stations import places_of
from world.world import World

FELT_SCALED = 40.0
"""Beyond this scaled distance the shaking is under 0.025 g, and is left out."""
FAILING_PA = 5e4
FAILING_SPREAD = 0.4
"""The median overpressure that stops a sensor or a cabinet, and the deviation of its logarithm. Both are estimates."""


def shake_stations(world: World, incident: Incident, energy_j: float) -> None:
    """A blast's own team feels all its energy in every mode. Others feel only what could have changed their blocks."""
    entities, border, is_allowed = world.entities, border_of(world, incident), mode_allows(world, incident.damage)
    team = None if incident.author else entities.get(Station, incident.station_id).team
    for structure in entities.all(Structure):
        if not structure.chunks or entities.find(Shelved, structure.id):
            continue
        places = places_of(structure)
        squares = squared_distances(places, incident.origin)
        nearest = positions_in(places[[squares.argmin()]])[0]
        is_own = entities.get(Station, structure.id).team == team
        if not (is_own or (is_allowed and border.admits(nearest))):
            continue
        scaled = scaled_distance(energy_j if is_own else incident.energy_j, math.sqrt(squares.min()))
        if scaled > FELT_SCALED:
            continue
        if incident.author:
            note_reached(world, incident.id, [structure.id])
        plant = world.plants.find(structure.id)[1]
        plant.ground_acceleration_m_s2 = max(plant.ground_acceleration_m_s2, ground_acceleration_m_s2(scaled))
        if is_allowed:
            exposed = [place for place, _ in structure.bound if border.admits(place)]
            cause = f"the TNT of {incident.author}" if incident.author else "a blast"
            fail_machines(world, structure.id, _overpressed(world, incident, structure.id, exposed), cause)


def _overpressed(world: World, incident: Incident, station_id: int, places: list[Position]) -> list[Position]:
    """List the instruments that a blast stops. A containment shields each of its sides from the other."""
    side, failed = is_indoors(world, station_id, incident.origin), []
    for serial, place in enumerate(places):
        distance_m = math.sqrt(squared_distance_m2(place, incident.origin))
        spread = FAILING_SPREAD * normal(world.seed, incident.id, serial, Purpose.EQUIPMENT_FAILURE.value)
        is_too_much = overpressure_pa(scaled_distance(incident.energy_j, distance_m)) > FAILING_PA * exp(spread)
        if is_too_much and is_indoors(world, station_id, place) == side:
            failed.append(place)
    return failed
