"""The selection, the ghost and the blueprint browser."""

from render.layers.layer import Layer
from render.play.seat import Mode


class WorkshopLayer(Layer):
    sheets = (Mode.BLUEPRINTS,)
