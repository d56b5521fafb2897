"""The registry's place in the schedule."""

from systems.sources import areas, desk, hands, harm, inventory, monitors, packing, registry
from systems.sources.kernels import sources_are_due
from systems.sources.tags import TAGS
from world.custody import TRACKED
from world.items import WITHOUT_CASK
from world.system import PythonSystem
from world.world import World


def tend_sources(world: World) -> None:
    registry.review_registry(world)
    harm.work_hazards(world)
    areas.forget_areas(world)
    world.agenda.sources_due_tick = monitors.work_monitors(world)


SOURCES = PythonSystem(
    "sources",
    sources_are_due,
    tend_sources,
    commands=[
        *(desk.list_sources, desk.track, desk.offer, desk.accept, desk.recall),
        *(packing.new_cask, packing.scrap_cask, packing.pack_waste, packing.store_drum),
        *(inventory.take_item, inventory.put_item, inventory.drop_item, inventory.list_items),
        *(monitors.set_monitor, monitors.remove_monitor, monitors.list_monitors),
        *(areas.add_area, areas.remove_area, areas.admit, areas.bar, areas.list_areas),
    ],
    settings=[
        *(TRACKED, WITHOUT_CASK, hands.MAX_DRUMS, packing.MAX_ITEMS),
        *(harm.DISPERSAL, harm.DISPERSED_SHARE, harm.DROP_DAMAGE, monitors.PERIOD, monitors.MAX_MONITORS),
    ],
    tags=TAGS,
)
