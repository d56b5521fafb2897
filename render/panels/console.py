"""The console when it is open, and its last few messages when it is not."""

from imgui_bundle import imgui

from render.panels.frame import Corner, Frame
from render.panels.theme import AMBER, BLUE, DIM, GREEN, MARGIN, RED, SMALL_SIZE, TEXT, Colour, Pair, font, packed
from render.panels.widgets import card, paragraph
from render.panels.workshop import draw_counts
from render.play.game import Game
from render.play.messages import Message, Tone
from render.play.seat import Mode
from scrambox.text import first_line

_COLOURS = {Tone.ECHO: DIM, Tone.REPLY: TEXT, Tone.NOTICE: AMBER, Tone.PROBLEM: RED}
_LINGER_S = 7.0
_MOST_LINGERING = 3
_FOOT_LINES = 4
_FONT_SIZE = 15.0
_LOW_HEIGHT = 140.0
_LONG_REPLY = 200
_SETTLING_FRAMES = 2
"""The end of the messages is known only a frame after they or their box have changed."""


def draw_recent(game: Game, frame: Frame) -> None:
    if game.mode is Mode.BLUEPRINTS:  # The browser lies there, and has its own line for them.
        return
    if messages := [each for each in game.messages.recent(_LINGER_S) if each.tone is not Tone.ECHO]:
        with frame.card("recent", Corner.BOTTOM_LEFT), font(size=SMALL_SIZE):
            for message in messages[-_MOST_LINGERING:]:
                paragraph(first_line(message.text), _COLOURS[message.tone], min(frame.area[0] - 4 * MARGIN, 560))


def news_colour(message: Message) -> Colour:
    """At the foot of a sheet, a reply stands alone and means that all went well."""
    return _COLOURS[message.tone] if message.tone in (Tone.NOTICE, Tone.PROBLEM) else GREEN


def _characters_left() -> int:
    return max(int(imgui.get_content_region_avail().x / imgui.calc_text_size("m").x) - 2, 1)


class ConsolePanel:
    def __init__(self) -> None:
        self._newest: Message | None = None
        self._advice: tuple[object, str, list[str]] = (None, "", [])
        self._frame = self._scroll_frames = 0
        self._is_low = False
        """It keeps out of the way of a building command, and stays so to show the result."""

    def draw(self, game: Game, area: Pair) -> None:
        was_low = self._is_low
        self._follow(game)
        if self._is_low != was_low:
            self._scroll_frames = _SETTLING_FRAMES
        size = area[0] - 2 * MARGIN, _LOW_HEIGHT if self._is_low else min(area[1] * 0.6, 520)
        with card("console", (MARGIN, area[1] - MARGIN), (0, 1), size, clickable=True), font("fixed", _FONT_SIZE):
            self._draw_messages(game)
            imgui.separator()
            self._draw_line(game)
            self._draw_advice(game)

    def _follow(self, game: Game) -> None:
        console, newest = game.console, game.messages.all[-1] if game.messages.all else None
        if self._frame != imgui.get_frame_count() - 1:  # It has just been opened.
            self._is_low, self._scroll_frames = game.workshop.wand.held, _SETTLING_FRAMES
        elif newest is not self._newest:
            self._scroll_frames = _SETTLING_FRAMES
            self._is_low &= newest is None or (len(newest.text) < _LONG_REPLY and "\n" not in newest.text)
        self._frame, self._newest = imgui.get_frame_count(), newest
        if self._advice[0] != (state := (console.line.before, console.line.after, newest)):
            self._advice = state, console.hint(), console.suggestions() if console.line.text else []
            if (is_building := console.is_building()) is not None:
                self._is_low = is_building
        self._is_low &= not game.console_scroll

    def _draw_messages(self, game: Game) -> None:
        imgui.begin_child("messages", (0, -_FOOT_LINES * imgui.get_text_line_height_with_spacing() - 4))
        for message in game.messages.all:
            paragraph(message.text, _COLOURS[message.tone])
        if self._scroll_frames:
            self._scroll_frames -= 1
            imgui.set_scroll_here_y(1.0)
        elif game.console_scroll:
            imgui.set_scroll_y(imgui.get_scroll_y() + 0.9 * game.console_scroll * imgui.get_window_height())
        game.console_scroll = 0.0
        imgui.end_child()

    def _draw_line(self, game: Game) -> None:
        line = game.console.line
        imgui.text_colored(BLUE, f"{game.actor.title}>")
        imgui.same_line()
        before = line.before[-_characters_left() :]
        x, y = imgui.get_cursor_screen_pos()
        x += imgui.calc_text_size(before).x
        imgui.text(before + line.after)
        imgui.get_window_draw_list().add_rect_filled((x, y), (x + 2, y + _FONT_SIZE), packed(BLUE))

    def _draw_advice(self, game: Game) -> None:
        preview, (_, hint, suggestions) = game.workshop.preview, self._advice
        if ghost := preview.ghost:
            draw_counts(ghost)
            imgui.same_line(0, 12)
            imgui.text_colored(RED if ghost.obstacle else TEXT, ghost.obstacle or "Enter applies it")
        elif suggestions:
            listed, room = "  ".join(suggestions), _characters_left()
            imgui.text_colored(AMBER, listed if len(listed) <= room else listed[:room].rpartition(" ")[0] + "…")
        elif preview.remark:
            imgui.text_colored(AMBER, preview.remark)
        imgui.text_colored(DIM, hint)
