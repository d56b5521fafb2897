"""A world as a window or a program may look at it. Nothing here changes it."""

from systems.view.accidents import AccidentsView
from systems.view.annunciators import AnnunciatorsView
from systems.view.assembly import AssemblyView
from systems.view.control import ControlView
from systems.view.edits import EditsView
from systems.view.fields import FieldsView
from systems.view.machines import MachinesView
from systems.view.network import NetworkView
from systems.view.past import PastView
from systems.view.stations import ContainmentInfo, StationInfo, StationsView
from systems.view.world import WorldView

__all__ = ["ContainmentInfo", "StationInfo", "View"]


class View(
    WorldView,
    EditsView,
    AssemblyView,
    StationsView,
    MachinesView,
    ControlView,
    FieldsView,
    AccidentsView,
    NetworkView,
    AnnunciatorsView,
    PastView,
):
    """Every way of looking at a world. Each topic has a file of its own."""
