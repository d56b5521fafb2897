"""The tooltip, the inventory, and a closer look at a build."""

from render.layers.layer import Layer
from render.panels.frame import Frame
from render.panels.hands import draw_tooltip
from render.panels.inventory import draw_inventory
from render.panels.sketch import Sketch
from render.play.seat import Mode


class HandsLayer(Layer):
    sheets = (Mode.INVENTORY, Mode.PROPERTIES)

    def draw_hud(self, frame: Frame, sketch: Sketch) -> None:
        if frame.target:
            draw_tooltip(self.game, frame, frame.target)

    def draw_sheet(self, frame: Frame) -> None:
        draw_inventory(self.game, frame)
