"""The blocks, and all that moves among them."""

from components.clock import TICK_S
from render.context import Size
from render.layers.layer import Layer
from world.space import SECTION_SIZE


class SceneryLayer(Layer):
    def prepare(self) -> None:
        game = self.game
        self.scene.show(game.sight()[1], game.actor.hidden, game.scenery.sightings.props)

    def draw_world(self, viewport: Size) -> None:
        game = self.game
        hit = game.hands.aim() if game.show_hud and game.in_world else None
        sprites = game.scenery.sightings.sprites((game.box.tick + game.pace.part_tick) * TICK_S)
        self.scene.draw(
            game.actor.camera, viewport, game.sight()[0] * SECTION_SIZE, hit.position if hit else None, sprites
        )
