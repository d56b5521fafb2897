"""When an accident has reached a turning point."""

from components.accidents import Accident, Escape, Melt
from components.clock import TICKS_PER_SECOND, Clock
from components.declare import Rows
from components.fuel import PRODUCT_COUNT
from world.kernel import fragment, kernel

HANDOVER_TICKS = 10 * TICKS_PER_SECOND
LEAST_RELEASE_BQ = 1e6
"""Less waits for more, so that a trace does not wake the land for ever."""
FIRE_W = 5e5
"""Oxidation that gives this much is called a fire, until it falls below a tenth of it."""


@fragment
def is_burning(accident: Accident) -> bool:
    return accident.fire_w > (0.1 * FIRE_W if accident.fire_reported else FIRE_W)


@fragment
def has_news(accident: Accident) -> bool:
    has_new_failure = accident.failed_share > 0.0 and not accident.failure_reported
    return has_new_failure or is_burning(accident) != accident.fire_reported


@fragment
def must_move(melt: Melt, tick: int) -> bool:
    return melt.mass_kg > 0.0 and (tick >= melt.look_tick or (melt.eaten_m >= 1.0 and not melt.asked))


@fragment
def has_release(escape: Escape, tick: int) -> bool:
    if not escape.loose or tick % HANDOVER_TICKS != 0:
        return False
    leaving_bq = 0.0
    for product in range(PRODUCT_COUNT):
        leaving_bq += escape.leaving_bq[product]
    return leaving_bq > LEAST_RELEASE_BQ


@kernel
def any_turning_point(clock: Clock, accidents: Rows[Accident], melts: Rows[Melt], escapes: Rows[Escape]) -> bool:
    for row, accident in enumerate(accidents):
        if accident.collapsing or has_news(accident):
            return True
        if must_move(melts[row], clock.tick) or has_release(escapes[row], clock.tick):
            return True
    return False
