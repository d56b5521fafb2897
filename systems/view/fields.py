"""Figures that vary from place to place, and what the server spends its time on."""

from systems.view.base import Viewpoint


class FieldsView(Viewpoint):
    pass
