"""The page for the mouse, the view and the size of the panels."""

from imgui_bundle import imgui

from render.context import LEAST_SIZE
from render.panels.menu.forms import begin_row, choose, remark
from render.play.game import Game
from render.play.preferences import FIELDS_OF_VIEW_DEGREES, SCALES, SENSITIVITIES

_WITHIN_RANGE = imgui.SliderFlags_.always_clamp


def draw_options(game: Game) -> None:
    own = game.preferences
    begin_row("Mouse speed")
    flags = _WITHIN_RANGE | imgui.SliderFlags_.logarithmic
    moved, sensitivity = imgui.slider_float("##sensitivity", own.sensitivity, *SENSITIVITIES, "%.2f ×", flags)
    if moved:
        own.sensitivity = round(sensitivity, 2)
    begin_row("Invert mouse")
    own.invert_mouse = imgui.checkbox("##invert", own.invert_mouse)[1]
    begin_row("Field of view")
    own.field_of_view_degrees = imgui.slider_int(
        "##view", own.field_of_view_degrees, *FIELDS_OF_VIEW_DEGREES, "%d°", _WITHIN_RANGE
    )[1]
    own.scale = choose("Interface scale", {scale: f"{scale:.0%}" for scale in SCALES}, own.scale)
    needed = " × ".join(f"{side * own.scale:.0f}" for side in LEAST_SIZE)
    remark(f"This scale needs a window of {needed}. In a smaller one, the panels are as large as fits.")
