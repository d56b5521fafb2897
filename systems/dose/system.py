"""The place of dose in the schedule, and its tags."""

from collections.abc import Callable

from blocks.values import Value
from components.dose import Exposure, Health
from components.players import Player
from systems.contamination.tags import EVERY_TICK
from systems.dose.field import dose_rate_sv_s
from systems.dose.health import exposure_of, pace_of
from systems.dose.kernels import dose_is_due
from systems.dose.review import review
from systems.dose.settings import SETTINGS
from world.system import PythonSystem
from world.tags import Cell, Tag, steady_tag
from world.world import World


def _reader(field: str) -> Callable[[World, Player], Value]:
    def read(world: World, player: Player) -> Value:
        value: Value = getattr(exposure_of(world, player), field)
        return value.value if isinstance(value, Health) else value

    return read


def _while_exposed(world: World, player: Player) -> Cell | None:
    exposure = world.entities.find(Exposure, player.id)
    return EVERY_TICK if exposure and exposure.rate_sv_s else None


DOSE = PythonSystem(
    "dose",
    dose_is_due,
    review,
    settings=SETTINGS,
    tags=[
        Tag("block", "dose_rate", "Sv/s", "What a player would take there.", dose_rate_sv_s),
        Tag("player", "dose", "Sv", "All that they have ever taken.", _reader("dose_sv"), cell=_while_exposed),
        Tag("player", "acute_dose", "Sv", "The part that has yet to heal.", _reader("acute_sv")),
        Tag("player", "dose_rate", "Sv/s", "How fast their dose is growing.", _reader("rate_sv_s"), steady=True),
        Tag("player", "health", "", "How it has left them.", _reader("health"), steady=True, words=tuple(Health)),
        Tag("player", "deaths", "", "How often it has killed them.", _reader("deaths"), steady=True),
        steady_tag("player", "pace", "The share of their speed that sickness and a cask leave them.", pace_of),
    ],
)
