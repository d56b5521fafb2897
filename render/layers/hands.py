"""The tooltip, the inventory, and a closer look at a build."""

from render.layers.layer import Layer
from render.panels.appraisal import draw_appraisal, mark_problems
from render.panels.frame import Frame
from render.panels.hands import draw_tooltip
from render.panels.inventory import InventoryPanel
from render.panels.properties import draw_properties
from render.panels.sketch import Sketch
from render.panels.wires import WireSketch
from render.play.game import Game
from render.play.seat import Mode
from render.scene.scene import Scene


class HandsLayer(Layer):
    sheets = (Mode.INVENTORY, Mode.PROPERTIES)

    def __init__(self, game: Game, scene: Scene) -> None:
        super().__init__(game, scene)
        self._inventory, self._wires = InventoryPanel(game), WireSketch(game)

    def draw_hud(self, frame: Frame, sketch: Sketch) -> None:
        inspector = self.game.inspector
        if frame.target:
            draw_tooltip(self.game, frame, frame.target)
        if appraisal := inspector.appraiser.appraisal:
            # With Shift the tooltip lists all of a block's findings, and needs the card's room.
            if not (self.game.show_detail and any(each.position == frame.target for each in appraisal.findings)):
                draw_appraisal(self.game, appraisal, frame)
            mark_problems(inspector.appraiser.problems, sketch, frame)
        if inspector.wiring.held:
            self._wires.draw(sketch, frame.target)

    def draw_sheet(self, frame: Frame) -> None:
        if self.game.mode is Mode.INVENTORY:
            self._inventory.draw(frame)
        elif (sheet := self.game.inspector.properties) and not sheet.is_gone:
            draw_properties(self.game, sheet, frame)
