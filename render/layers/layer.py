"""One tool's share of a frame. Each takes only the hooks it needs."""

from render.context import Size
from render.panels.frame import Frame
from render.panels.sketch import Sketch
from render.play.game import Game
from render.play.seat import Mode
from render.scene.scene import Scene


class Layer:
    sheets: tuple[Mode, ...] = ()
    """The modes in which `draw_sheet` is called."""

    def __init__(self, game: Game, scene: Scene) -> None:
        self.game = game
        self.scene = scene

    def prepare(self) -> None:
        """Tell the scene what it needs to know for this frame."""

    def draw_world(self, viewport: Size) -> None:
        """Draw with GL, in the order of the layers."""

    def draw_hud(self, frame: Frame, sketch: Sketch) -> None:
        """Draw cards and marks over the world, while no sheet is open."""

    def draw_sheet(self, frame: Frame) -> None:
        """Draw the sheet that is open."""

    def close(self) -> None:
        """Free what it holds of GL."""
