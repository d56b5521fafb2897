"""The control room, which takes the place of the world's picture."""

from collections.abc import Callable
from functools import partial

from imgui_bundle import imgui

from render.layers.layer import Layer
from render.panels.frame import Frame
from render.panels.mimic.page import MimicPage
from render.panels.room import footer
from render.panels.room.containment import draw_containment_page
from render.panels.room.core import CorePage
from render.panels.room.header import draw_header, draw_no_station, draw_tabs
from render.panels.room.journal import JournalPage
from render.panels.room.lua import LuaPage
from render.panels.room.protection import ProtectionPage
from render.panels.room.reactivity import draw_reactivity
from render.panels.room.roles import draw_roles
from render.panels.room.trends import TrendsPage
from render.panels.widgets import FIXED_WINDOW
from render.play.desk import Desk
from render.play.game import Game
from render.play.seat import Mode
from render.scene.scene import Scene

# The cleared picture is its background: blending so many pixels is slow on software GL.
_FLAGS = FIXED_WINDOW | imgui.WindowFlags_.no_background | imgui.WindowFlags_.no_scrollbar


class ControlRoomLayer(Layer):
    sheets = (Mode.CONTROL_ROOM,)

    def __init__(self, game: Game, scene: Scene) -> None:
        super().__init__(game, scene)
        self._footer = footer.Footer(game)
        self._pages: dict[str, Callable[[Desk], None]] = {
            "Mimic": MimicPage(game).draw,
            "Trends": TrendsPage(game).draw,
            "Reactivity": partial(draw_reactivity, game),
            "Core": CorePage(game).draw,
            "Protection": ProtectionPage(game).draw,
            "Containment": partial(draw_containment_page, game),
            "Roles": partial(draw_roles, game),
            "Journal": JournalPage(game).draw,
            "Lua": LuaPage(game).draw,
        }
        """Each fills the child window that it is drawn in."""

    def draw_sheet(self, frame: Frame) -> None:
        game = self.game
        imgui.set_next_window_pos((0, 0))
        imgui.set_next_window_size(frame.area)
        imgui.begin("control room", None, _FLAGS)
        if desk := game.desk:
            draw_header(game, desk)
            draw_tabs(game)
        imgui.begin_child(game.room.page, (0, -footer.HEIGHT))
        if desk is None:
            draw_no_station(game)
        elif draw := self._pages.get(game.room.page):
            draw(desk)
        imgui.end_child()
        self._footer.draw()
        imgui.end()
