"""The rod controls: a row for each bank, and one for all."""

from imgui_bundle import imgui

from render.panels.theme import AMBER, CLEAR, DIM, RED, SMALL_SIZE, TEXT, WELL, font, packed
from render.panels.widgets import choice
from render.play.desk import Desk
from systems.rods.listing import BankInfo

_BAR = (0.17, 0.33, 0.53, 1.0)
_STEPS = (0.1, 0.01, 0.001)
_LABEL_WIDTH = 60.0
_FIGURE_WIDTH = 52.0
_BUTTON_WIDTH = 42.0
_LEAST_ROWS = 2


class RodControls:
    def __init__(self) -> None:
        self._step = _STEPS[0]
        self._dragged_percent = 0.0

    def draw(self, desk: Desk, spare_height: float) -> None:
        """The banks scroll if they would leave less than some height beneath them."""
        if not (banks := desk.banks()):
            imgui.text_colored(DIM, "No control rods.")
            return
        imgui.align_text_to_frame_padding()
        with font(size=SMALL_SIZE):
            imgui.text_colored(DIM, "RODS WITHDRAWN")
        imgui.same_line(imgui.get_window_width() - 3 * _BUTTON_WIDTH - 60)
        imgui.text_colored(DIM, "step")
        for step in _STEPS:
            imgui.same_line(0, 3)
            if choice(f"{100 * step:g}%", step == self._step, _BUTTON_WIDTH + 2):
                self._step = step
        self._draw_row(desk, "All rods", banks)
        if len(banks) > 1:
            pitch = imgui.get_frame_height_with_spacing()
            rows = min(len(banks), max((imgui.get_content_region_avail().y - spare_height) // pitch, _LEAST_ROWS))
            imgui.begin_child("banks", (0, rows * pitch - imgui.get_style().item_spacing.y))
            for bank in banks:
                self._draw_row(desk, f"Bank {bank.bank}", [bank])
            imgui.end_child()

    def _draw_row(self, desk: Desk, label: str, banks: list[BankInfo]) -> None:
        rods, driven = sum(bank.rods for bank in banks), sum(bank.driven for bank in banks)
        imgui.push_id(label)
        imgui.align_text_to_frame_padding()
        imgui.text_colored(TEXT if driven == rods else RED, label)
        imgui.set_item_tooltip(f"{driven} of {rods} rods have a drive")
        imgui.same_line(imgui.get_cursor_start_pos().x + _LABEL_WIDTH)
        if (wanted := self._draw_slider(banks, rods)) is not None:
            desk.drive(banks[0].bank if len(banks) == 1 else None, wanted)
        for name, sign in (("In", 1), ("Stop", 0), ("Out", -1)):
            imgui.same_line(0, 3)
            if imgui.button(name, (_BUTTON_WIDTH + 2, 0)):
                desk.nudge(banks, sign * self._step)
        imgui.pop_id()

    def _draw_slider(self, banks: list[BankInfo], rods: int) -> float | None:
        """Show the position as a bar and the target as a handle. Return the insertion at which the handle is let go."""
        out = 1 - sum(bank.rods * bank.insertion for bank in banks) / rods
        target = 1 - sum(bank.rods * bank.target for bank in banks) / rods
        imgui.text_colored(TEXT if abs(out - target) < 5e-4 else AMBER, f"{100 * out:.1f}%")
        imgui.same_line(imgui.get_cursor_start_pos().x + _LABEL_WIDTH + _FIGURE_WIDTH)
        width, height = imgui.get_content_region_avail().x - 3 * (_BUTTON_WIDTH + 5), imgui.get_frame_height()
        (x, y), canvas = imgui.get_cursor_screen_pos(), imgui.get_window_draw_list()
        canvas.add_rect_filled((x, y), (x + width, y + height), packed(WELL), 3)
        canvas.add_rect_filled((x, y), (x + width * out, y + height), packed(_BAR), 3)
        for part in (imgui.Col_.frame_bg, imgui.Col_.frame_bg_hovered, imgui.Col_.frame_bg_active):
            imgui.push_style_color(part, CLEAR)
        imgui.push_style_var(imgui.StyleVar_.grab_min_size, 4)
        imgui.set_next_item_width(width)
        changed, percent = imgui.slider_float("##target", 100 * target, 0, 100, "", imgui.SliderFlags_.no_input)
        imgui.pop_style_var()
        imgui.pop_style_color(3)
        if changed:
            self._dragged_percent = percent
        if imgui.is_item_active() or imgui.is_item_hovered():
            imgui.set_tooltip(f"Target {self._dragged_percent if imgui.is_item_active() else percent:.1f}% withdrawn")
        return 1 - self._dragged_percent / 100 if imgui.is_item_deactivated_after_edit() else None
