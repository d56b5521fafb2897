"""What an edit would do, before it is made."""

from systems.view.base import Viewpoint


class EditsView(Viewpoint):
    pass
