"""A build on its way to being a station: its wires, faults and multiplication."""

from systems.view.base import Viewpoint


class AssemblyView(Viewpoint):
    pass
