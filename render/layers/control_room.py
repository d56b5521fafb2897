"""The control room, which takes the place of the world's picture."""

from render.layers.layer import Layer
from render.play.seat import Mode


class ControlRoomLayer(Layer):
    sheets = (Mode.CONTROL_ROOM,)
