"""What moves: rods, shafts, and the water in pipes and vessels."""

from systems.view.base import Viewpoint


class MachinesView(Viewpoint):
    pass
