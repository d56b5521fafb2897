"""Enrichment.

What the [design check](building.md#design-check) prices a kilogram of uranium at, with tails of 0.25 %.
"""

from systems.design.cost import enrich
from tests.validation.rows import CLOSED_FORM, Against


def rows():
    feed_kg, work_swu = enrich(0.044, 0.0025)
    yield Against(CLOSED_FORM, "balance of U-235", "kg", percent=0.2)("Feed for 4.4 %", 9.0, feed_kg)
    yield Against(CLOSED_FORM, "value function", "SWU", percent=0.2)("Work for 4.4 %", 6.66, work_swu)
