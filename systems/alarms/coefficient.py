"""The warning that a core's power feeds on itself."""

from components.clock import Clock
from components.core import Core
from components.declare import NO_ROW
from components.plant import Plant
from components.stations import Station
from systems.alarms.kernels import LOOK_TICKS, judged_power_w, needs_judging
from systems.flux.power_coefficient import power_coefficient_pcm
from world.alarms import clear_alarm, raise_alarm
from world.world import World

ALARM = "POSITIVE_POWER_COEFFICIENT"
DEADBAND_PCM = 0.2
"""For a percent of power. The coefficient must fall this far below zero, so that the alarm does not chatter."""


def judge_coefficients(world: World) -> None:
    if world.tick % LOOK_TICKS:
        return
    live = world.plants.live
    for plant in live[Plant]:
        if plant.core == NO_ROW:
            clear_alarm(world, int(plant.station_id), ALARM)
        elif needs_judging(live.one(Clock), plant, core := live[Core][plant.core]):
            judged, cooling = core.judged, core.cooling
            judged.tick, judged.power_w, judged.flow_kg_s = world.tick, judged_power_w(plant, core), cooling.flow_kg_s
            judged.pressure_pa, judged.boron_ppm = cooling.pressure_pa, cooling.boron_ppm
            judged.inlet_temperature_k = cooling.inlet_temperature_k
            _judge(world, world.entities.get(Station, int(plant.station_id)), bool(judged.power_w))


def _judge(world: World, station: Station, is_at_power: bool) -> None:
    pcm = power_coefficient_pcm(world.plants.copy_of(station.id)) if is_at_power else -DEADBAND_PCM
    if pcm > 0.0:
        text = f"The power coefficient at {station.name} is {pcm:+.1f} pcm a percent: a rise in power feeds itself."
        raise_alarm(world, station.id, ALARM, 2, text, lasting=True)
    elif pcm <= -DEADBAND_PCM:
        clear_alarm(world, station.id, ALARM)
