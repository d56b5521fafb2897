"""The page on which a computer's script is written, loaded and watched."""

import re

from imgui_bundle import imgui

from blocks.scripts import bundled_scripts
from components.declare import Position
from render.control_room.drafts import Drafts
from render.panels.room.parts import bay
from render.panels.theme import AMBER, BLUE, DIM, GREEN, RED, SMALL_SIZE, TEXT, font
from render.panels.widgets import choice, explain, paragraph, pick, write
from render.play.desk import Desk
from render.play.game import Game
from systems.view.control import ComputerInfo
from world.space import spell

_SIDE_WIDTH = 232.0
_GUTTER_WIDTH = 30.0
_OUTPUT_HEIGHT = 82.0
_LINE_IN_ERROR = re.compile(r"[\w.-]+:(\d+):")
_CRIB = {
    'read("core.power")': "A reading, or nil",
    "rods(0.5)": "From 0, out, to 1, in",
    'set("fan", "running", true)': "Work a machine",
    "request_trip()": "Scram",
    "print(...)": "Show a line below",
    "memory": "The one table that lasts",
}
_NO_COMPUTER = (
    "A computer runs a Lua script once a second. It can read the instruments, move the rods and work machines.",
    "Place a computer block against the controller, or link it to the station. Add a control room core too, so that "
    "the computer can take your key card: without one it can only read, and ask for a trip.",
)


class LuaPage:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._drafts = Drafts(game.actor, game.path)
        self._chosen: Position | None = None
        self._options: dict[Position, str] = {}
        self._complaints: dict[Position, str] = {}
        """Why the last text was not loaded."""

    def draw(self, desk: Desk) -> None:
        game = self._game
        if not (
            computers := game.room.recent(game.box.view.computers, desk.station.name, game.actor.name, within_s=0.5)
        ):
            with bay("No computer yet"):
                for text in _NO_COMPUTER:
                    paragraph(text, TEXT, 520)
            return
        computer = next((each for each in computers if each.position == self._chosen), computers[0])
        imgui.push_id(spell(computer.position))
        imgui.begin_group()
        with bay("Script", (-_SIDE_WIDTH - 6, -_OUTPUT_HEIGHT - 5)):
            self._draw_buttons(computer)
            self._draw_text(computer)
        with bay("Output", (-_SIDE_WIDTH - 6, 0)):
            self._draw_output(computer)
        imgui.end_group()
        imgui.same_line()
        with bay("Computer"):
            places = {each.position: f"At {spell(each.position)}" for each in computers}
            self._chosen = pick("computer", places[computer.position], places, -1) or computer.position
            self._draw_rights(desk, computer)
            _draw_crib()
        imgui.pop_id()

    def _draw_buttons(self, computer: ComputerInfo) -> None:
        drafts, position, examples = self._drafts, computer.position, bundled_scripts()
        is_edited = drafts.is_edited(computer)
        options = self._options.get(position, f"period={computer.period_s:g}s")
        if choice("Load", is_edited, 52):
            with self._game.messages.reporting():
                loaded = drafts.load(computer, options)
                self._complaints[position] = "" if loaded else self._game.messages.all[-1].text
        explain("Have the computer run this text, with its memory begun afresh.")
        imgui.same_line(0, 3)
        if imgui.button("Stop"):
            drafts.stop(computer)
        imgui.same_line(0, 3)
        imgui.begin_disabled(not is_edited)
        if pick("discard", "Discard", {True: "Throw away what is not loaded"}, 84):
            drafts.discard(position)
            self._complaints[position] = ""
        imgui.end_disabled()
        imgui.same_line(0, 3)
        imgui.begin_disabled(is_edited and drafts.text(computer) not in ("", *examples.values()))
        tip = "Start from a bundled script. Load or discard your own first."
        if example := pick("example", "Examples", {name: name for name in examples}, 96, tip):
            drafts.edit(position, examples[example])
        imgui.end_disabled()
        imgui.same_line(0, 3)
        imgui.set_next_item_width(-1)
        changed, options = imgui.input_text("##options", options)
        explain("How often it runs, and what starts in its memory, as in: period=1s level=0.6")
        if changed:
            self._options[position] = options

    def _draw_text(self, computer: ComputerInfo) -> None:
        (left, top), height = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().y
        imgui.set_cursor_pos_x(imgui.get_cursor_pos_x() + _GUTTER_WIDTH)
        with font("fixed", SMALL_SIZE):
            flags = imgui.InputTextFlags_.allow_tab_input
            changed, text = imgui.input_text_multiline("##script", self._drafts.text(computer), (-1, -1), flags)
            if changed:
                self._drafts.edit(computer.position, text)
            # The field is a child window, and entering it again is the only way to learn how far it has scrolled.
            imgui.begin_child("##script")
            scrolled = imgui.get_scroll_y()
            imgui.end_child()
            pitch, top_line = imgui.get_font_size(), top + imgui.get_style().frame_padding.y - scrolled
            wrong = _LINE_IN_ERROR.match(self._error(computer))
            for line in range(
                int(scrolled // pitch) + 1, min(text.count("\n") + 1, int((scrolled + height) // pitch)) + 1
            ):
                if (y := top_line + (line - 1) * pitch) >= top - 2:
                    write(
                        (left + _GUTTER_WIDTH - 5, y),
                        str(line),
                        RED if wrong and int(wrong[1]) == line else DIM,
                        (1, 0),
                    )

    def _error(self, computer: ComputerInfo) -> str:
        return self._complaints.get(computer.position) or (computer.program.error if computer.program else "")

    def _draw_output(self, computer: ComputerInfo) -> None:
        program = computer.program
        with font("fixed", SMALL_SIZE):
            for text, colour in (
                (self._drafts.problem and f"Draft: {self._drafts.problem}", RED),
                (self._error(computer), RED),
                (program and program.refusal and f"Its order was refused: {program.refusal}", AMBER),
                (program and program.printed, TEXT),
            ):
                if text:
                    paragraph(text, colour)

    def _draw_rights(self, desk: Desk, computer: ComputerInfo) -> None:
        game, program, station = self._game, computer.program, desk.station
        if program is None:
            paragraph("Idle", DIM)
        elif program.error:
            paragraph("Halted until it is loaded again", RED)
        else:
            paragraph(f"Running for {program.programmer}, every {computer.period_s:g} s", GREEN)
        if program and computer.source is None:
            paragraph("Its script is another team's.", DIM)
        if self._drafts.is_edited(computer):
            paragraph("This text is not loaded yet.", AMBER)
        imgui.separator()
        changed, wanted = imgui.checkbox(
            f"Key card{f' of {computer.card}' * bool(computer.card)}###card", bool(computer.card)
        )
        explain("With your card, it gives orders in your role. Without, it can only read and ask for a trip.")
        if changed and not wanted:
            game.actor.do("card", "eject", *computer.position)
        elif changed:
            has_card = any(
                each.has_card and each.player.name == game.actor.name for each in game.box.view.crew(station.name)
            )
            if has_card or game.actor.name is None or game.actor.do("card", "issue", station.name, game.actor.name):
                game.actor.do("card", "insert", station.name, *computer.position)
        mode = game.room.recent(desk.trend.read, f"mode@{','.join(map(str, station.controller))}")
        changed, wanted = imgui.checkbox("Rods obey computers", mode == "REMOTE")
        explain("Put the controller in REMOTE mode. Other machines need that too: see the mode command.")
        if changed:
            game.actor.do("mode", *station.controller, "REMOTE" if wanted else "LOCAL")
        imgui.separator()


def _draw_crib() -> None:
    for call, meaning in _CRIB.items():
        with font("fixed", SMALL_SIZE - 1):
            imgui.text_colored(BLUE, call)
        imgui.set_cursor_pos_y(imgui.get_cursor_pos_y() - 4)
        with font(size=SMALL_SIZE - 1):
            imgui.text_colored(DIM, meaning)
