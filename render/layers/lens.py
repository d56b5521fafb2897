"""The overlay with its legend, and the debug screen."""

from imgui_bundle import imgui

from render.layers.layer import Layer
from render.panels.frame import Corner, Frame
from render.panels.legend import draw_legend
from render.panels.sketch import Sketch
from render.panels.theme import SMALL_SIZE, font
from world.space import chunk_of, spell


class LensLayer(Layer):
    def prepare(self) -> None:
        self.scene.tints.show(self.game.lens.overlay, self.game.lens.reading)

    def draw_hud(self, frame: Frame, sketch: Sketch) -> None:
        lens, box, position = self.game.lens, self.game.box, self.game.actor.body.position
        if lens.overlay:
            draw_legend(lens.overlay, lens.reading, frame)
        if lens.show_debug:
            with frame.card("debug", Corner.TOP_LEFT), font("fixed", SMALL_SIZE):
                imgui.text(f"{imgui.get_io().framerate:.0f} fps, {self.scene.triangles_drawn:,} triangles")
                imgui.text(f"block {spell(position)}, chunk {spell(chunk_of(position))}")
                imgui.text(f"tick {box.tick}, {len(box.view.loaded_chunks)} chunks loaded")
