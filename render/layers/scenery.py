"""The blocks, and all that moves among them."""

import math

from components.clock import TICK_S
from render.context import Size
from render.layers.layer import Layer
from render.panels.cutaway import draw_cutaway
from render.panels.frame import Frame
from render.panels.sketch import Sketch
from render.panels.theme import TEXT
from render.scene.figures import HEIGHT_M
from world.space import SECTION_SIZE

_NAMED_WITHIN_M = 48.0


class SceneryLayer(Layer):
    def prepare(self) -> None:
        game, actor = self.game, self.game.actor
        self.scene.show(game.sight()[1], actor.veil, game.scenery.sightings.props)
        self.scene.movers.show(game.scenery.workings, actor.veil, actor.camera.eye)

    def draw_world(self, viewport: Size) -> None:
        game = self.game
        hit = game.hands.aim() if game.show_hud and game.in_world else None
        sprites = game.scenery.sightings.sprites((game.box.tick + game.pace.part_tick) * TICK_S)
        sight_m, target = game.sight()[0] * SECTION_SIZE, hit.position if hit else None
        self.scene.draw(game.actor.camera, viewport, sight_m, target, sprites, game.scenery.motion_s)

    def draw_hud(self, frame: Frame, sketch: Sketch) -> None:
        scenery = self.game.scenery
        for player in reversed(scenery.workings.players):
            x, y, z = player.position
            if math.dist(head := (x + 0.5, y + HEIGHT_M, z + 0.5), self.game.actor.camera.eye) < _NAMED_WITHIN_M:
                sketch.label(head, player.name, TEXT)
        if scenery.show_card and (scenery.cutaway or scenery.xray):
            draw_cutaway(self.game, frame)

    def close(self) -> None:
        self.scene.close()
