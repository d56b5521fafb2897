"""What the systems that follow a station's pace need to know of it."""

from components.clock import TICK_S, TICKS_PER_SECOND, Clock
from components.pace import Shedding
from components.plant import Plant
from components.rules import Rules
from world.kernel import fragment


@fragment
def paced_step_s(plant: Plant) -> float:
    """Return the time that a station's heat and fluid take in this tick, which is zero while they rest."""
    return (1 + plant.pace.extra_ticks) * TICK_S


@fragment
def check_ticks(rules: Rules, usual_ticks: int) -> int:
    """Return the ticks between two checks of something that overload may put off."""
    return 2 * usual_ticks if rules.shed_load >= Shedding.CHECKS.value else usual_ticks


@fragment
def is_slow_step(clock: Clock, rules: Rules) -> bool:
    return clock.tick % (TICKS_PER_SECOND * (2 if rules.shed_load >= Shedding.SLOW_STEP.value else 1)) == 0
