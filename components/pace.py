"""How long a step a station's heat and fluid take, and what an overloaded world does less often."""

from enum import IntEnum

from components.declare import Row, state

LONG_STEP_TICKS = 5
"""It divides a second, so that the slow step never falls on a tick of rest."""


class Shedding(IntEnum):
    """Each stage includes those before it. None touches kinetics, protection or the rods."""

    NONE = 0
    CHECKS = 1
    """The margin to the boiling crisis, and the flux shape while nothing hurries it, are found half as often."""
    SLOW_STEP = 2
    """Poisons, burnup and the long-lived decay heat take two seconds in a step."""
    LAG = 3
    """Game time falls behind the wall clock, which changes no result."""


class Pace(Row):
    """A calm station's heat and fluid take several ticks in one step, and then rest until the clock has caught up."""

    extra_ticks: int = state("pace")
    """How many ticks beyond this one they take now. It is −1 while they rest."""
    calm_steps: int = state("pace")
    """For how many spans of `LONG_STEP_TICKS` nothing has moved."""
    power_w: float = state("pace")
    """This and the rest are as they were at the start of the present span."""
    flow_kg_s: float = state("pace")
    fuel_temperature_k: float = state("pace")
