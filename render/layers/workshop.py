"""The selection, the ghost and the blueprint browser."""

from render.layers.layer import Layer
from render.panels.frame import Frame
from render.panels.sketch import Sketch
from render.panels.theme import GREEN
from render.play.seat import Mode


class WorkshopLayer(Layer):
    sheets = (Mode.BLUEPRINTS,)

    def draw_hud(self, frame: Frame, sketch: Sketch) -> None:
        if box := self.game.workshop.selection:
            sketch.box(box, GREEN)
