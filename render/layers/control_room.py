"""The control room, which takes the place of the world's picture."""

from collections.abc import Callable

from imgui_bundle import imgui

from render.layers.layer import Layer
from render.panels.frame import Frame
from render.panels.room.header import draw_header, draw_tabs
from render.panels.theme import AMBER, DIM, FIXED_WINDOW, GREEN, RED, SMALL_SIZE, font, paragraph
from render.play.desk import Desk
from render.play.game import Game
from render.play.messages import Tone
from render.play.seat import Mode
from render.scene.scene import Scene

_FOOT_HEIGHT = 22.0
_LINGER_S = 10.0
_COLOURS = {Tone.PROBLEM: RED, Tone.NOTICE: AMBER}


class ControlRoomLayer(Layer):
    sheets = (Mode.CONTROL_ROOM,)

    def __init__(self, game: Game, scene: Scene) -> None:
        super().__init__(game, scene)
        self._pages: dict[str, Callable[[Desk], None]] = {}
        """Each fills the child window that it is drawn in."""

    def draw_sheet(self, frame: Frame) -> None:
        game = self.game
        imgui.set_next_window_pos((0, 0))
        imgui.set_next_window_size(frame.area)
        # The cleared picture is its background: blending so many pixels is slow on software GL.
        imgui.begin("control room", None, FIXED_WINDOW | imgui.WindowFlags_.no_background)
        if desk := game.desk:
            draw_header(game, desk)
            draw_tabs(game)
            imgui.begin_child(game.room.page, (0, -_FOOT_HEIGHT))
            if draw := self._pages.get(game.room.page):
                draw(desk)
            imgui.end_child()
        else:
            paragraph("There is no station to control yet.", DIM)
        if messages := game.messages.recent(_LINGER_S):
            with font(size=SMALL_SIZE):
                imgui.text_colored(_COLOURS.get(messages[-1].tone, GREEN), messages[-1].text.partition("\n")[0])
        imgui.end()
