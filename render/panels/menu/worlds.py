"""The pages that make, open and copy worlds."""

import os
import random
from datetime import datetime
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from blocks.values import Value
from render.panels.menu.forms import FIELD_WIDTH, LABEL_WIDTH, begin_row, choose, heading, remark
from render.panels.menu.rules import choose_rules
from render.panels.theme import DIM, GREEN
from render.panels.widgets import choice
from render.play.game import Game
from render.play.worlds import free_name, list_worlds, make_world, new_path, typed_path, worlds_folder
from render.timeline.opening import open_replay
from world.settings import MODE, PRESET, TERRAIN

_BUTTON_WIDTH = 110.0
_REPLAY_WIDTH = 64.0
_FORMS_HEIGHT = 110.0


class NewWorldPage:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._name, self._seed = "", str(random.randrange(1_000_000))
        self._settings: dict[str, Value] = {each.key: each.default for each in (PRESET, MODE, TERRAIN)}

    def draw(self) -> None:
        begin_row("Name")
        self._name = imgui.input_text_with_hint("##name", "New world", self._name)[1]
        begin_row("Seed")
        self._seed = imgui.input_text("##seed", self._seed)[1]
        remark("It decides the hills, the wind and every chance.")
        self._settings[TERRAIN.key] = choose(
            "Land", {"flat": "Flat", "hills": "Hills"}, str(self._settings[TERRAIN.key])
        )
        self._settings |= choose_rules(self._settings)
        imgui.dummy((0, 12))
        imgui.set_cursor_pos_x(LABEL_WIDTH)
        if choice("Create", True, _BUTTON_WIDTH):
            self._game.go(self._make)
        remark("The world that you are in is saved first.")

    def _make(self) -> Path:
        return make_world(self._name.strip() or free_name("New world"), self._seed, self._settings)


class WorldsPage:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._worlds: dict[Path, os.stat_result] = {}
        self._folder = Path()
        self._copy_name = self._file = ""

    def draw(self) -> None:
        with self._game.messages.reporting():
            self._draw_list()
            self._draw_forms()

    def _draw_list(self) -> None:
        game = self._game
        if imgui.is_window_appearing():
            self._folder, self._worlds = worlds_folder(), list_worlds()
        remark(f"A world saves itself as you play. These are in {self._folder}", 0)
        imgui.begin_child("list", (0, -_FORMS_HEIGHT))
        for index, (path, status) in enumerate(self._worlds.items()):
            imgui.align_text_to_frame_padding()
            if path == game.path:
                imgui.text_colored(GREEN, "  Playing")
            elif imgui.button(f"Open##{index}", (64, 0)):
                game.go(partial(Path, path))
            imgui.same_line(68)
            if imgui.button(f"Replay##replay {index}", (_REPLAY_WIDTH, 0)):
                game.go(partial(open_replay, path))
            imgui.same_line(144)
            imgui.text(path.stem)
            imgui.same_line(max(imgui.get_window_width() - 210, imgui.calc_text_size(path.stem).x + 158))
            imgui.text_colored(
                DIM, f"{datetime.fromtimestamp(status.st_mtime):%Y-%m-%d %H:%M}    {status.st_size / 1e6:.1f} MB"
            )
        imgui.end_child()

    def _draw_forms(self) -> None:
        heading("More")
        begin_row("Keep a copy")
        self._copy_name = imgui.input_text_with_hint("##copy", "A name for it", self._copy_name)[1]
        imgui.same_line()
        if imgui.button("Save a copy", (_BUTTON_WIDTH, 0)):
            self._game.console.save(str(new_path(self._copy_name)))
            self._copy_name, self._worlds = "", list_worlds()
        begin_row("From elsewhere")
        imgui.set_next_item_width(FIELD_WIDTH - _REPLAY_WIDTH - imgui.get_style().item_spacing.x)
        self._file = imgui.input_text_with_hint("##file", "The path of a .world file", self._file)[1]
        imgui.same_line()
        if imgui.button("Open the file", (_BUTTON_WIDTH, 0)):
            self._game.go(partial(typed_path, self._file))
        imgui.same_line()
        if imgui.button("Replay##replay the file", (_REPLAY_WIDTH, 0)):
            self._game.go(partial(open_replay, typed_path(self._file)))
