"""Telling the journal, the team and the damage queue what has happened in a containment."""

from components.atmosphere import Atmosphere, News
from components.clock import AMBIENT_PA
from components.containment import Containment
from components.damage import DamageKind
from components.journal import Action, Severity
from components.players import SERVER
from components.stations import Station, Structure
from systems.atmosphere.hydrogen import HEAT_J_KG
from systems.atmosphere.kernels import ACCEPTED_SHARE
from systems.atmosphere.leak_test import ALLOWED_LEAK
from systems.physics.blast import tnt_kg
from systems.physics.places import weakest_place
from world import journal
from world.alarms import raise_alarm
from world.damage import request_damage
from world.notices import tell_team
from world.space import spell
from world.stations import own_row
from world.world import World

DETONATION_YIELD = 0.1
"""The share of the heat that becomes blast: an estimate, at the top of what is usual for a cloud of gas."""


def spread_news(world: World) -> None:
    for station_id in world.plants.running:
        station = world.entities.get(Station, station_id)
        air, shell = own_row(world, station_id, Atmosphere), own_row(world, station_id, Containment)
        news, air.news = int(air.news), 0
        if news & (News.BURN | News.DETONATION):
            _report_burn(world, station, air, shell, bool(news & News.DETONATION))
        if news & (News.BREACH | News.OVERPRESSURE):
            _report_overpressure(world, station, air, shell, bool(news & News.BREACH))
        if news & News.LEAK_TEST:
            _report_test(world, station, air)
        if news & News.TEST_VOID:
            _tell(world, station, Action.LEAK_TEST, Severity.WARNING, "the shell has changed, so its leak test is void")


def _report_burn(world: World, station: Station, air: Atmosphere, shell: Containment, detonates: bool) -> None:
    detail = (
        f"{air.burn.lit_kg:.3g} kg of hydrogen {'detonates' if detonates else 'burns'}, at {air.burn.lit_share:.1%}"
    )
    _tell(world, station, Action.HYDROGEN_BURN, Severity.CRITICAL, detail)
    if detonates:
        x, _, z = world.entities.get(Structure, station.id).controller
        middle, energy_j = (x, int(shell.floor_m + 0.5 * shell.height_m), z), float(HEAT_J_KG * air.burn.lit_kg)
        request_damage(world, station.id, DamageKind.BLAST, middle, DETONATION_YIELD * energy_j, "hydrogen detonation")


def _report_overpressure(world: World, station: Station, air: Atmosphere, shell: Containment, bursts: bool) -> None:
    place = weakest_place(shell)
    blast = f"at {spell(place)}, with a blast of {tnt_kg(air.blast_j):.3g} kg of TNT"
    if bursts:
        _tell(world, station, Action.CONTAINMENT_BREACH, Severity.CRITICAL, f"the containment bursts {blast}")
        cause = f"overpressure of {air.pressure_pa - AMBIENT_PA:.3g} Pa"
        request_damage(world, station.id, DamageKind.OVERPRESSURE_BREACH, place, float(air.blast_j), cause)
    else:
        _tell(world, station, Action.OVERPRESSURE, Severity.CRITICAL, f"the containment would have burst {blast}")


def _report_test(world: World, station: Station, air: Atmosphere) -> None:
    most = ACCEPTED_SHARE * world.settings.number(ALLOWED_LEAK)
    verdict, severity = ("passes", Severity.NOTICE) if air.leak_tested else ("fails", Severity.WARNING)
    detail = f"the leak test {verdict}: {100.0 * air.leak_test.lost_share:.3g} % lost in a day, of at most {most:.4g} %"
    _tell(world, station, Action.LEAK_TEST, severity, detail)


def _tell(world: World, station: Station, action: Action, severity: Severity, detail: str) -> None:
    journal.record(world, station.id, SERVER, action, severity, detail)
    if severity is Severity.CRITICAL:
        raise_alarm(world, station.id, action, 1, f"{station.name}: {detail}.")
    else:
        tell_team(world, station, f"{station.name}: {detail}.")
