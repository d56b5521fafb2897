"""The selection, the ghost and the blueprint browser."""

from render.context import Size
from render.layers.layer import Layer
from render.panels.blueprints import BlueprintBrowser
from render.panels.frame import Frame
from render.panels.sketch import Sketch
from render.panels.workshop import draw_card, draw_outlines
from render.play.game import Game
from render.play.seat import Mode
from render.scene.ghost import GhostPainter
from render.scene.scene import Scene


class WorkshopLayer(Layer):
    sheets = (Mode.BLUEPRINTS, Mode.CONSOLE)

    def __init__(self, game: Game, scene: Scene) -> None:
        super().__init__(game, scene)
        self._painter = GhostPainter()
        self._browser = BlueprintBrowser(game)

    def prepare(self) -> None:
        self.game.workshop.preview.follow(self.game.console)

    def draw_world(self, viewport: Size) -> None:
        if ghost := self.game.workshop.ghost:
            self._painter.draw(ghost.vertices, ghost.fault_count, ghost.plan.box.low, self.game.actor.camera, viewport)

    def draw_hud(self, frame: Frame, sketch: Sketch) -> None:
        draw_outlines(self.game, sketch)
        draw_card(self.game, frame)

    def draw_sheet(self, frame: Frame) -> None:
        if self.game.mode is Mode.CONSOLE:
            draw_outlines(self.game, Sketch(self.game.actor.camera, frame.area))
        else:
            self._browser.draw(frame)

    def close(self) -> None:
        self._painter.close()
