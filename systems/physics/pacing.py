"""What the systems that follow a station's pace need to know of it."""

from components.clock import TICK_S
from components.plant import Plant
from world.kernel import fragment


@fragment
def paced_step_s(plant: Plant) -> float:
    """Return the time that a station's heat and fluid take in this tick, which is zero while they rest."""
    return (1 + plant.pace.extra_ticks) * TICK_S
