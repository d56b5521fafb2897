"""The masses' two places in the schedule, and the tags that tell one mass from another."""

from collections.abc import Callable

from components.core import Core, Mass
from components.declare import NO_ROW, Position
from components.fuel import FuelAssembly
from components.reactivity import PCM
from components.stations import Station
from systems.flux.static import k_effective
from systems.masses.kernels import ready_masses, total_masses
from systems.physics.masses import mass_views
from systems.physics.places import rows_at
from world.kernel import rows_in
from world.space import spell
from world.stations import station_at
from world.system import KernelSystem
from world.tags import Tag
from world.world import World


def _count(world: World, station: Station) -> int:
    pools, plant = world.plants.find(station.id)
    return 0 if plant.core == NO_ROW else max(int(pools[Core][plant.core].masses.count), 1)


def _mass_at(world: World, position: Position) -> tuple[int, Core] | None:
    """Return the number and the row of the mass that a fuel block is part of."""
    if (station := station_at(world, position)) is None:
        return None
    pools, plant = world.plants.find(station.id)
    if plant.core != NO_ROW:
        core = pools[Core][plant.core]
        masses: list[Core] = [*rows_in(pools[Mass], core.masses)] or [core]
        for number, mass in enumerate(masses):
            if len(rows_at(rows_in(pools[FuelAssembly], mass.assemblies), position)):
                return number, mass
    return None


def _lacks_fuel(world: World, position: Position) -> str | None:
    return None if _mass_at(world, position) else f"no core has fuel at {spell(position)}"


def _tag(name: str, unit: str, summary: str, compute: Callable[[World, int, Core], float]) -> Tag:
    def read(world: World, position: Position) -> float:
        found = _mass_at(world, position)
        return float(compute(world, *found)) if found else 0.0

    return Tag("block", f"model.mass.{name}", unit, summary, read, missing=_lacks_fuel)


def _k_effective(world: World, number: int, mass: Core) -> float:
    return k_effective(mass_views(world.plants.copy_of(int(mass.station_id)))[number])


MASSES = KernelSystem(
    "masses",
    ready_masses,
    tags=[
        Tag("station", "model.masses", "", "How many chain reactions its fuel has.", _count, steady=True),
        _tag("k_eff", "", "Of the mass of fuel that the block there is part of.", _k_effective),
        _tag(
            "power",
            "W",
            "The fission power of the mass of fuel there.",
            lambda world, number, mass: mass.kinetics.power_w,
        ),
        _tag(
            "cold_reactivity",
            "pcm",
            "What it would have cold and without xenon, with its rods and boron as they are.",
            lambda world, number, mass: mass.flux.cold_reactivity / PCM,
        ),
    ],
)
MASS_TOTALS = KernelSystem("mass_totals", total_masses)
