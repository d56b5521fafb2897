"""A station's fuel, and the masses of it that each have one chain reaction."""

from components.declare import Row, Span, fixed, link, state
from components.flux import CoreFlux
from components.fuel import CoreHistory
from components.heat import CoreCooling, CoreHeat
from components.kinetics import Kinetics
from components.reactivity import Budget, Judged


class Core(Row, pool="cores"):
    """Each part has its own file. A core has at least one assembly."""

    station_id: int = fixed()
    plant: int = link("plants")
    assemblies: Span = link("assemblies")
    """In order of mass, x, z and y, so that each column of fuel is a run of rows from the bottom up."""
    slices: Span = link("slices")
    masses: Span = link("masses")
    """Empty if all its fuel is one mass. Otherwise its power is their sum, and its budget the most reactive one's."""

    rod_travel: float = state("rods")
    """The running sum, over ticks, of the largest share of its stroke that any rod moved."""
    rod_effect: float = state("rods")
    """The running sum of the reactivity that moving rods have added, in the ticks that stand-ins have taken."""
    decay_power_w: float = state("decay_heat")

    cooling: CoreCooling
    heat: CoreHeat
    flux: CoreFlux
    budget: Budget
    judged: Judged
    kinetics: Kinetics
    history: CoreHistory


class Mass(Core, pool="masses"):
    """Fuel that shares next to no neutrons with the rest of its core. Flux, reactivity and kinetics take it for a core.

    While they work, the power shares of its slices add up to one. At all other times they are shares of the core's.
    """
