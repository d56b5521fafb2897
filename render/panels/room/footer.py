"""The foot of the control room: what the last command said, who is acting, and how time runs."""

import math
import textwrap
import time

from imgui_bundle import imgui

from render.panels.console import news_colour
from render.panels.theme import AMBER, DIM, SMALL_SIZE, Pair, font
from render.panels.widgets import choice, explain
from render.play.figures import clock_time
from render.play.game import Game
from render.play.messages import Message, Tone
from render.play.pace import SPEEDS
from scrambox.text import first_line

HEIGHT = 27.0
_LINGER_S = 10.0
_BUTTON_WIDTH = 46.0
_CALLOUT_CHARACTERS = 60
_CALLOUT_REACH = 80.0
_CALLOUT_GROUND = (0.45, 0.1, 0.09, 1.0)


class Footer:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._seen: Message | None = None
        self._callout: tuple[Message, Pair] | None = None

    def draw(self) -> None:
        game = self._game
        imgui.push_style_var_y(imgui.StyleVar_.frame_padding, 3)
        with font(size=SMALL_SIZE):
            who, notice = f"{game.actor.title}   {clock_time(game.box.tick)}", game.overload.notice
            words_width = sum(imgui.calc_text_size(text).x + 12 for text in (notice, who) if text)
            taken = 0 if game.show else words_width + (len(SPEEDS) + 1) * (_BUTTON_WIDTH + 2) + 26
            imgui.begin_child("news", (-taken, imgui.get_frame_height()))
            if messages := game.messages.recent(_LINGER_S):
                imgui.align_text_to_frame_padding()
                imgui.text_colored(news_colour(messages[-1]), first_line(messages[-1].text))
                explain(messages[-1].text)
            imgui.end_child()
            if game.show is None:  # Or else its own bar has these.
                self._draw_pace(who, notice)
            self._draw_callout()
        imgui.pop_style_var()

    def _draw_pace(self, who: str, notice: str) -> None:
        pace, spell = self._game.pace, self._game.tutor.spell
        imgui.same_line(0, 12)
        imgui.align_text_to_frame_padding()
        if notice:
            imgui.text_colored(AMBER, notice)
            explain("This machine cannot keep up. Kinetics, protection and the rods still take every tick.")
            imgui.same_line(0, 12)
        imgui.text_colored(DIM, who)
        explain(spell("Whom you act as, and the time of play. {next_player} turns to the next player."))
        imgui.same_line(0, 12)
        if choice("Pause", pace.paused, _BUTTON_WIDTH + 12):
            pace.toggle_pause()
        for speed in SPEEDS:
            imgui.same_line(0, 2)
            if choice(f"{speed}×", not pace.paused and speed == min(pace.speed, SPEEDS[-1]), _BUTTON_WIDTH):
                pace.speed, pace.paused = speed, False

    def _draw_callout(self) -> None:
        """The foot may be far from the button that was clicked, so a refusal takes the place of its tooltip too."""
        said, pointer = self._game.messages.all, imgui.get_mouse_pos()
        if self._callout and (
            imgui.is_mouse_clicked(imgui.MouseButton_.left) or math.dist(self._callout[1], (*pointer,)) > _CALLOUT_REACH
        ):
            self._callout = None
        if said and said[-1] is not self._seen:
            self._seen = said[-1]
            is_answer = said[-1].tone is Tone.PROBLEM and imgui.is_mouse_pos_valid() and not imgui.is_window_appearing()
            self._callout = (said[-1], (pointer.x, pointer.y)) if is_answer else None
        if self._callout and time.monotonic() - self._callout[0].said_s < _LINGER_S:
            imgui.push_style_color(imgui.Col_.popup_bg, _CALLOUT_GROUND)
            imgui.set_tooltip(textwrap.fill(self._callout[0].text, _CALLOUT_CHARACTERS))
            imgui.pop_style_color()
