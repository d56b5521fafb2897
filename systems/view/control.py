"""What a station's control room shows."""

from systems.view.base import Viewpoint


class ControlView(Viewpoint):
    pass
