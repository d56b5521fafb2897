"""Starting states for point kinetics."""

from components.core import Core
from components.reactivity import PCM
from systems.physics.masses import hold_power

NEARLY_CRITICAL = -1.0 * PCM
"""Closer to critical than this, a source would take hours to reach its steady level."""


def set_steady_power(core: Core, power_w: float) -> None:
    """Put a core at a power that it has held for long enough to fill its precursors."""
    hold_power(core.kinetics, power_w)


def set_source_level(core: Core) -> None:
    """Put one mass of fuel at the power that its source sustains.

    A core that is not subcritical has no such level. It starts from what prompt neutrons alone make of the source.
    """
    kinetics = core.kinetics
    if core.budget.total < NEARLY_CRITICAL:
        set_steady_power(core, kinetics.source_w / -core.budget.total)
    else:
        set_steady_power(core, kinetics.source_w / kinetics.beta)
        kinetics.precursors_j[:] = 0.0
