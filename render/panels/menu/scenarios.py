"""The page of scenarios: those that can be watched, and writing one from what was played."""

from pathlib import Path

from imgui_bundle import imgui

from components.errors import BadInput
from render.panels.menu.forms import begin_row, heading
from render.panels.theme import DIM, SMALL_SIZE, font
from render.panels.widgets import clipped, explain
from render.play.game import Game
from render.timeline.opening import bundled_cases, own_scenarios
from saves.user_files import UserFiles
from scrambox.text import opening_comments

_BUTTON_WIDTH = 130.0
_FORMS_HEIGHT = 110.0
_NAME_WIDTH = 310.0


class ScenariosPage:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._rows: list[tuple[str, Path, str]] = []
        self._query = self._file = ""

    def draw(self) -> None:
        if imgui.is_window_appearing():
            self._refresh()
        imgui.set_next_item_width(-1)
        self._query = imgui.input_text_with_hint("##search scenarios", "Search", self._query)[1]
        self._draw_list()
        heading("More")
        begin_row("From elsewhere")
        self._file = imgui.input_text_with_hint("##scenario file", "The path of a .scn file", self._file)[1]
        imgui.same_line()
        if imgui.button("Watch the file", (_BUTTON_WIDTH, 0)):
            with self._game.messages.reporting():
                self._game.ways.watch(self._file)
        begin_row("From this world")
        if imgui.button("Write what was played as a scenario"):
            with self._game.messages.reporting():
                self._game.ways.transcribe()
            self._refresh()

    def _refresh(self) -> None:
        files = bundled_cases()
        with self._game.messages.reporting():
            files = {f"yours/{name}": file for name, file in own_scenarios().items()} | files
        self._rows = [(name, file, _summary_of(file)) for name, file in files.items()]

    def _draw_list(self) -> None:
        words = self._query.casefold().split()
        imgui.begin_child("list", (0, -_FORMS_HEIGHT))
        for index, (name, file, summary) in enumerate(self._rows):
            if all(word in f"{name} {summary}".casefold() for word in words):
                if imgui.button(f"Watch##{index}", (64, 0)):
                    self._game.ways.watch(str(file))
                imgui.same_line(76)
                imgui.text(name)
                imgui.same_line(max(_NAME_WIDTH, imgui.calc_text_size(name).x + 90))
                with font(size=SMALL_SIZE - 1):
                    imgui.text_colored(DIM, clipped(summary, 20))
                if summary:
                    explain(summary)
        imgui.end_child()


def _summary_of(file: Path) -> str:
    try:
        return " ".join(opening_comments(UserFiles(Path()).read_text(str(file))))
    except BadInput as error:
        return str(error)
