"""The card of a scenario that is running, or of a replay that has stopped short."""

from render.layers.layer import Layer
from render.panels.frame import Corner, Frame
from render.panels.sketch import Sketch
from render.panels.theme import DIM, RED, SMALL_SIZE, font
from render.panels.timeline.script import draw_script
from render.panels.widgets import paragraph
from render.timeline.watching import Watching

_WIDTH = 420.0


class TimelineLayer(Layer):
    def draw_hud(self, frame: Frame, sketch: Sketch) -> None:
        if isinstance(show := self.game.show, Watching):
            draw_script(self.game, show, frame)
        elif show and show.problem:
            with frame.card("stopped", Corner.TOP_LEFT, _WIDTH), font(size=SMALL_SIZE):
                paragraph(show.problem, RED)
                paragraph("You can go back, take over here, or seek past the next snapshot.", DIM)
