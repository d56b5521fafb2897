"""When the alarms have work."""

from components.agenda import Agenda
from components.clock import TICKS_PER_SECOND, Clock
from components.core import Core
from components.declare import Rows
from components.plant import Plant
from components.sensors import Signal
from world.kernel import fragment, kernel

LEAST_JUDGED_SHARE = 0.01
"""Of rated power. Below it, fission hardly heats a core."""
LOOK_TICKS = 5 * TICKS_PER_SECOND
STALE_TICKS = 600 * TICKS_PER_SECOND
"""Burnup, poisons and the shape of the flux move the power coefficient too, but slowly."""
_MOVED_SHARE = 0.03
_MOVED_K = 2.0
_MOVED_PPM = 50.0


@fragment
def judged_power_w(plant: Plant, core: Core) -> float:
    """Return the power, or zero if the plant's computer has no coefficient to warn of."""
    is_known = plant.panel.serving[Signal.POWER.value] > 0
    power_w = core.kinetics.mean_power_w
    return power_w if is_known and power_w >= LEAST_JUDGED_SHARE * plant.rated_power_w else 0.0


@fragment
def _has_moved(now: float, then: float) -> bool:
    return abs(now - then) > _MOVED_SHARE * abs(then)


@kernel
def needs_judging(clock: Clock, plant: Plant, core: Core) -> bool:
    """Tell whether a core's power coefficient may have changed, so that a steady core costs nothing."""
    judged, cooling = core.judged, core.cooling
    return _has_moved(judged_power_w(plant, core), judged.power_w) or (
        judged.power_w > 0.0
        and (
            clock.tick - judged.tick >= STALE_TICKS
            or _has_moved(cooling.flow_kg_s, judged.flow_kg_s)
            or _has_moved(cooling.pressure_pa, judged.pressure_pa)
            or abs(cooling.inlet_temperature_k - judged.inlet_temperature_k) > _MOVED_K
            or abs(cooling.boron_ppm - judged.boron_ppm) > _MOVED_PPM
        )
    )


@kernel
def alarms_are_due(clock: Clock, agenda: Agenda, plants: Rows[Plant], cores: Rows[Core]) -> bool:
    is_due = clock.tick >= agenda.alarms_due_tick
    if clock.tick % LOOK_TICKS == 0:
        for core in cores:
            is_due |= needs_judging(clock, plants[core.plant], core)
    return is_due
