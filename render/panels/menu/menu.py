"""The menu's frame: a column of buttons, and the page that one of them has opened. Time stands still behind it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from render.panels.console import news_colour
from render.panels.menu.keys import draw_keys
from render.panels.menu.lessons import draw_lessons
from render.panels.menu.options import draw_options
from render.panels.menu.players import draw_players
from render.panels.menu.rules import draw_rules
from render.panels.menu.scenarios import ScenariosPage
from render.panels.menu.worlds import NewWorldPage, WorldsPage
from render.panels.theme import AMBER, DIM, SMALL_SIZE, font
from render.panels.widgets import card, choice, paragraph
from render.play.game import Game
from scrambox.text import first_line

_SIZE = (900.0, 590.0)
_COLUMN_WIDTH = 180.0
_FOOT_HEIGHT = 38.0
_LINGER_S = 8.0


class Menu:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._pages: dict[str, Callable[[], None]] = {
            "Lessons": partial(draw_lessons, game),
            "New world": NewWorldPage(game).draw,
            "Worlds": WorldsPage(game).draw,
            "Scenarios": ScenariosPage(game).draw,
            "Rules": partial(draw_rules, game),
            "Players": partial(draw_players, game),
            "Keys": partial(draw_keys, game),
            "Options": partial(draw_options, game),
        }

    def draw(self) -> None:
        game, size = self._game, imgui.get_io().display_size
        page = game.menu_page or next(iter(self._pages))
        with card("menu", (size.x / 2, size.y / 2), (0.5, 0.5), _SIZE, clickable=True):
            self._draw_column(page)
            imgui.same_line(0, 20)
            imgui.begin_group()
            with font("bold", 22):
                imgui.text(page)
            imgui.begin_child(page, (0, -_FOOT_HEIGHT))
            self._pages[page]()
            imgui.end_child()
            self._draw_news()
            imgui.end_group()

    def _draw_column(self, page: str) -> None:
        game = self._game
        imgui.begin_child("column", (_COLUMN_WIDTH, 0))
        with font("bold", 22):
            imgui.text("Scrambox")
        with font(size=SMALL_SIZE):
            imgui.text_colored(DIM, game.title)
        imgui.push_style_var_y(imgui.StyleVar_.frame_padding, 8)
        if imgui.button("Back to the world", (-1, 0)):
            game.close_sheet()
        if game.show and imgui.button("Take over", (-1, 0)):
            game.ways.take_over()
        if game.show and game.show.source and imgui.button("Play on from its end", (-1, 0)):
            game.go(partial(Path, game.show.source))
        if not game.show and imgui.button("Replay what I played", (-1, 0)):
            game.ways.replay()
        imgui.dummy((0, 8))
        for name in self._pages:
            if choice(name, name == page, -1):
                game.menu_page, game.rebinding = name, None
        imgui.set_cursor_pos_y(imgui.get_window_height() - 2 * imgui.get_frame_height_with_spacing())
        imgui.begin_disabled(bool(game.show))
        if imgui.button("Save", (-1, 0)):
            game.console.save()
        imgui.end_disabled()
        if imgui.button("Quit" if game.show else "Save and quit", (-1, 0)):
            game.ask_to_quit()
        imgui.pop_style_var()
        imgui.end_child()

    def _draw_news(self) -> None:
        if self._game.next_world:
            imgui.text_colored(AMBER, "Opening the world…")
        elif messages := self._game.messages.recent(_LINGER_S):
            with font(size=SMALL_SIZE):
                paragraph(first_line(messages[-1].text), news_colour(messages[-1]))
