"""The reactivity budget as tags."""

from components.core import Core, Mass
from components.declare import NO_ROW
from components.reactivity import PCM
from components.stations import Station
from systems.flux.static import settle_shape
from systems.physics.masses import each_mass
from world.kernel import rows_in
from world.pools import Pools
from world.tags import Tag
from world.world import World

_FAINT_SOURCE = 1.0 * PCM
"""A source that gives less than this share of a core's neutrons does not bend its shape."""
OVERWHELMING_W = 1e30
"""At this power no source bends the shape."""

COMPONENTS = {
    "static": "The core at ambient temperature with its rods out, with its burnup and poisons.",
    "rods": "The rods' part.",
    "doppler": "The fuel temperature's part.",
    "moderator": "The moderator temperature's part.",
    "coolant": "The part of the coolant's temperature and density.",
    "boron": "The part of boron in the coolant.",
    "xenon": "Xenon's part of static.",
    "samarium": "Samarium's part of static.",
    "external": "What the admin has injected.",
}


def static_core(world: World, station: Station) -> Core | None:
    """Return a core with the budget that people mean by reactivity, whose total is 1 − 1/k.

    Kinetics weighs with the present shape, which near a strong source gives a much lower figure for the same power.
    """
    pools, plant = world.plants.find(station.id)
    if plant.core == NO_ROW:
        return None
    core = pools[Core][plant.core]
    masses: list[Core] = [*rows_in(pools[Mass], core.masses)] or [core]
    if all(mass.kinetics.source_w <= _FAINT_SOURCE * mass.kinetics.power_w for mass in masses):
        return core
    settle_eigenshape(pools := world.plants.copy_of(station.id))
    return pools.one(Core)


def settle_eigenshape(pools: Pools) -> None:
    """Give a copy of a core the shape that it would have with no source. Its power is lost."""
    for mass in each_mass(pools):
        mass.one(Core).kinetics.power_w = OVERWHELMING_W
        settle_shape(mass)


def _tags(name: str, summary: str, field: str) -> list[Tag]:
    def read(world: World, station: Station, in_dollars: bool = False) -> float:
        core = static_core(world, station)
        return 0.0 if core is None else float(getattr(core.budget, field) / (core.kinetics.beta if in_dollars else PCM))

    return [
        Tag("station", name, "pcm", summary, read),
        Tag("station", f"{name}.dollars", "$", f"`{name}`, over β.", lambda world, station: read(world, station, True)),
    ]


BUDGET_TAGS = [
    *_tags("model.reactivity", "The sum of its parts.", "total"),
    *(tag for part, summary in COMPONENTS.items() for tag in _tags(f"model.reactivity.{part}", summary, part)),
]
