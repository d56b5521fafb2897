"""The overlay with its legend, and the debug screen."""

from render.layers.layer import Layer
from render.panels.debug import draw_debug
from render.panels.frame import Frame
from render.panels.legend import draw_legend
from render.panels.sketch import Sketch
from render.panels.theme import BLUE
from render.panels.tracing import Tracing


class LensLayer(Layer):
    def prepare(self) -> None:
        self.scene.tints.show(self.game.lens.overlay, self.game.lens.reading)

    def draw_hud(self, frame: Frame, sketch: Sketch) -> None:
        game, lens = self.game, self.game.lens
        if overlay := lens.overlay:
            Tracing(game.actor.camera, frame.area).reading(lens.reading, overlay.scale_for(lens.reading))
            if (detail := lens.detail(frame.target)) and detail.extent:
                sketch.box(detail.extent, BLUE)
            draw_legend(game, overlay, detail, frame)
        if lens.profiler:
            draw_debug(game, lens.profiler, self.scene.triangles_drawn, frame)
