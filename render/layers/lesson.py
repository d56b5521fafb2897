"""The lesson's card, and the places that it points out."""

from render.layers.layer import Layer
from render.overlays.overlay import Mark
from render.panels.frame import Frame
from render.panels.lesson import draw_lesson_card
from render.panels.sketch import Sketch


class LessonLayer(Layer):
    def draw_hud(self, frame: Frame, sketch: Sketch) -> None:
        tutor = self.game.tutor
        if tutor.attempt and tutor.shown:
            draw_lesson_card(self.game, tutor.attempt, frame)
        if tutor.attempt and tutor.shown and (step := tutor.attempt.step) and step.places:
            markers = self.game.box.view.markers()
            sketch.marks(Mark(markers[name], label) for name, label in step.places.items() if name in markers)
