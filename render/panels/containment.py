"""The reactor panel's page on the containment."""

from imgui_bundle import imgui

from components.clock import AMBIENT_PA
from render.panels.hud import CONCERN_COLOURS
from render.panels.theme import AMBER, BLUE, DIM, GREEN, RED, SMALL_SIZE, TEXT, WELL, font, packed
from render.panels.widgets import text_at_right
from render.play.desk import Desk
from render.play.integrity import kilopascals, rows, truth_rows
from systems.containment.listing import ContainmentReading

_BAR_HEIGHT = 10.0


def draw_containment(desk: Desk, show_truth: bool) -> None:
    containment = desk.containment()
    truth = truth_rows(containment) if show_truth else []
    with font(size=SMALL_SIZE - 1):
        if containment.shell.formed:
            _draw_pressure(desk, containment.shell)
        for heading, lines in (("", rows(desk, containment)), ("TRUTH, WITH NO INSTRUMENT", truth)):
            if heading and lines:
                with font(size=SMALL_SIZE - 2):
                    imgui.text_colored(BLUE, heading)
            for name, text, concern in lines:
                imgui.text_colored(DIM, name)
                text_at_right(text, CONCERN_COLOURS[concern])


def _draw_pressure(desk: Desk, shell: ContainmentReading) -> None:
    """The bar runs from ambient to the median failure, with a line at the design pressure."""
    reading = desk.read("core.containment_pressure")
    over_pa = reading - AMBIENT_PA if isinstance(reading, float) and reading > 0 else None
    share, design = min(max((over_pa or 0.0) / shell.failure_pa, 0.0), 1.0), shell.design_pa / shell.failure_pa
    colour = DIM if over_pa is None else RED if share > design else AMBER if share > 0.1 * design else GREEN
    text = ("no sensor" if reading is None else "no signal") if over_pa is None else kilopascals(over_pa)
    imgui.text_colored(DIM, "Pressure over ambient")
    with font("bold", SMALL_SIZE):
        text_at_right(f"{text}, design {kilopascals(shell.design_pa)}", colour)
    (x, y), width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x
    canvas = imgui.get_window_draw_list()
    canvas.add_rect_filled((x, y), (x + width, y + _BAR_HEIGHT), packed(WELL))
    canvas.add_rect_filled((x, y), (x + width * share, y + _BAR_HEIGHT), packed(colour))
    canvas.add_rect_filled((x + width * design - 1, y - 1), (x + width * design + 1, y + _BAR_HEIGHT + 1), packed(TEXT))
    imgui.dummy((width, _BAR_HEIGHT))
