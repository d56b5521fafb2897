"""The accidents' place in the schedule."""

import math

from components.accidents import Accident, Escape, Failure, Melt
from components.core import Core
from components.damage import DamageKind
from components.fuel import FuelAssembly, FuelSlice
from components.journal import Action, Severity
from components.players import SERVER
from components.stations import Station
from systems.accidents.collapse import collapse
from systems.accidents.descent import move_melt
from systems.accidents.kernels import any_turning_point, has_news, has_release, is_burning, must_move
from systems.accidents.outlet import outlet_of
from systems.accidents.salvage import clean_wreckage
from systems.physics.places import place_of
from world import journal
from world.alarms import raise_alarm
from world.announcements import announce
from world.damage import request_damage
from world.kernel import rows_in
from world.releases import release
from world.space import spell
from world.stations import own_row
from world.system import PythonSystem
from world.world import World

CLAD_FAILURE_LEVEL = 2
_CAUSES = {
    Failure.CLAD_OVERHEATED: "its clad has overheated",
    Failure.PELLET_EXPANDED: "a burst of power has split its clad",
    Failure.PHASE_CHANGE: "it has changed phase and split its clad",
}


def follow_accidents(world: World) -> None:
    for station_id in list(world.plants.running):
        station = world.entities.get(Station, station_id)
        if has_news(own_row(world, station_id, Accident)):
            _report(world, station)
        if own_row(world, station_id, Accident).collapsing:
            collapse(world, station)
        if must_move(own_row(world, station_id, Melt), world.tick):
            move_melt(world, station)
        if has_release(escape := own_row(world, station_id, Escape), world.tick):
            release(world, station_id, outlet_of(world, station), escape.leaving_bq.tolist())
            escape.gone_bq += (total_bq := math.fsum(escape.leaving_bq.tolist()))
            escape.released_bq += total_bq
            escape.leaving_bq[:] = 0.0


def _report(world: World, station: Station) -> None:
    accident = own_row(world, station.id, Accident)
    if accident.failed_share > 0.0 and not accident.failure_reported:
        accident.failure_reported = True
        detail = _CAUSES.get(Failure(accident.first_failure), "it was open when it was loaded")
        journal.record(world, station.id, SERVER, Action.CLAD_FAILURE, Severity.CRITICAL, f"fuel has failed: {detail}")
        announce(world, station.id, CLAD_FAILURE_LEVEL, f"Fuel has failed at {station.name}: {detail}.")
    was_burning, accident.fire_reported = accident.fire_reported, is_burning(accident)
    if accident.fire_reported and not was_burning:
        pools, plant = world.plants.find(station.id)
        slices = rows_in(pools[FuelSlice], pools[Core][plant.core].slices)
        worst = pools[FuelAssembly][slices[int(slices["damage"]["moderator_w"].argmax())].assembly]
        place = place_of(worst)
        journal.record(world, station.id, SERVER, Action.FIRE, Severity.CRITICAL, f"the core burns at {spell(place)}")
        request_damage(world, station.id, DamageKind.FIRE_SPREAD, place, float(accident.fire_w), "a fire in the core")
        raise_alarm(world, station.id, Action.FIRE, 1, f"The core of {station.name} is on fire.")


ACCIDENTS = PythonSystem("accidents", any_turning_point, follow_accidents, commands=[clean_wreckage])
