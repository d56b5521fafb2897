"""The page of the containment: its pressure against what it was built for, its condition, and the leak test."""

import math

from imgui_bundle import imgui

from components.clock import AMBIENT_PA
from render.control_room.pens import Pen
from render.panels.hud import CONCERN_COLOURS
from render.panels.room.chart import Curve, draw_chart, draw_time_axis, trace_curve
from render.panels.room.parts import bay, offer_truth
from render.panels.theme import AMBER, BLUE, DIM, GREEN, RED, SMALL_SIZE, TEXT, VIOLET, font, packed
from render.panels.widgets import explain, paragraph, text_at_right, write
from render.play.desk import Desk
from render.play.game import Game
from render.play.integrity import Concern, Line, kilopascals, rows, truth_rows
from render.play.meters import CONTAINMENT
from render.play.trend import TREND_S
from systems.atmosphere.leak_test import TEST_TICKS
from systems.containment.listing import ContainmentReading
from systems.view import ContainmentInfo

_DIAL_START_RAD, _DIAL_SWEEP_RAD = 0.85 * math.pi, 1.3 * math.pi
_PAST_FAILURE = 1.2
"""The dial's end, over the median failure pressure."""
_PURPOSE = (
    "A containment is a sealed shell round the reactor. If a pipe bursts, it holds the steam and the radioactivity."
)


def draw_containment_page(game: Game, desk: Desk) -> None:
    containment, (width, height) = game.room.recent(desk.containment), imgui.get_content_region_avail()
    imgui.begin_group()
    with bay("Pressure over the air outside", (0.46 * width, 0.62 * height)):
        if containment.shell.formed:
            _draw_dial(containment.shell, _over_pressure_pa(game, desk, containment), game.room.show_truth)
        else:
            paragraph(_PURPOSE)
            paragraph("Build one of containment wall, with a floor and a dome, round the controller.", DIM)
    with bay("Absolute pressure, by the sensors", (0.46 * width, 0)):
        if desk.read(CONTAINMENT.tag) is None:
            paragraph("No sensor measures it.", DIM)
        else:
            curve, tick = game.room.recent(_trace, game, desk)
            draw_chart(curve, tick, TREND_S, max(imgui.get_content_region_avail().y - 15, 20), BLUE, None)
            draw_time_axis(TREND_S)
    imgui.end_group()
    imgui.same_line()
    with bay("Condition"):
        _draw_condition(game, desk, containment)


def _trace(game: Game, desk: Desk) -> tuple[Curve, int]:
    tag, tick = f"{desk.station.name}.{CONTAINMENT.tag}", game.box.tick
    return trace_curve(Pen(tag, CONTAINMENT, desk.trend.follow(tag)), tick, TREND_S), tick


def _over_pressure_pa(game: Game, desk: Desk, containment: ContainmentInfo) -> float | None:
    reading = containment.air.pressure_pa if game.room.show_truth and containment.air else desk.read(CONTAINMENT.tag)
    return float(reading) - AMBIENT_PA if reading else None


def _draw_dial(shell: ContainmentReading, over_pa: float | None, is_truth: bool) -> None:
    (left, top), (width, height) = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail()
    radius, canvas = max(min(width / 2 - 66, (height - 52) / 1.5), 20), imgui.get_window_draw_list()
    x, y, end_pa = left + width / 2, top + (height - 1.5 * radius) / 2 + radius + 10, _PAST_FAILURE * shell.failure_pa

    def angle_rad(pressure_pa: float) -> float:
        return _DIAL_START_RAD + _DIAL_SWEEP_RAD * min(max(pressure_pa / end_pa, 0.0), 1.0)

    def place(pressure_pa: float, reach: float) -> tuple[float, float]:
        return x + reach * math.cos(angle_rad(pressure_pa)), y + reach * math.sin(angle_rad(pressure_pa))

    bands = (0.0, shell.design_pa, GREEN, ""), (shell.design_pa, shell.failure_pa, AMBER, "design")
    for from_pa, to_pa, colour, name in (*bands, (shell.failure_pa, end_pa, RED, "bursts near")):
        canvas.path_arc_to((x, y), radius, angle_rad(from_pa), angle_rad(to_pa))
        canvas.path_stroke(packed(colour), thickness=10)
        canvas.add_line(place(from_pa, radius - 12), place(from_pa, radius + 9), packed(TEXT), 2)
        pivot = (1 - math.cos(angle_rad(from_pa))) / 2, (1 - math.sin(angle_rad(from_pa))) / 2
        with font(size=SMALL_SIZE - 2):
            write(place(from_pa, radius + 14), f"{name}\n{kilopascals(from_pa)}" if name else "0", DIM, pivot)
    if over_pa is not None:
        canvas.add_line((x, y), place(over_pa, radius - 14), packed(TEXT), 3)
    canvas.add_circle_filled((x, y), 6, packed(TEXT))
    with font("bold", 24):
        reading = "no signal" if over_pa is None else kilopascals(over_pa)
        write((x, y + 0.42 * radius), reading, VIOLET if is_truth else DIM if over_pa is None else TEXT)


def _draw_condition(game: Game, desk: Desk, containment: ContainmentInfo) -> None:
    shell = containment.shell
    lines = rows(desk, containment)
    if shell.formed:
        lines += [
            Line("Weakest part", shell.described.replace("_", " ")),
            Line("Air inside", f"{shell.volume_m3:,.0f} m³"),
            Line("Leak as built", f"{shell.leak_percent_per_day:.3g} % a day"),
        ]
    _draw_lines(lines)
    imgui.spacing()
    if imgui.button("Leak test", (100, 0)):
        game.actor.do("leaktest", desk.station.name)
    explain("Start a leak test, or begin it again.")
    if ticks_left := int(desk.read("containment.leak_test.ticks_left") or 0):
        imgui.same_line()
        imgui.push_style_color(imgui.Col_.plot_histogram, BLUE)
        imgui.progress_bar(1 - ticks_left / TEST_TICKS, (-1, 0), "")
        imgui.pop_style_color()
    paragraph(
        "The test measures how much air the shell would lose in a day at its design pressure. Where the start "
        "interlock applies, the rods stay in until the shell is closed and has passed.",
        DIM,
    )
    if containment.air:
        imgui.separator()
        if game.room.show_truth:
            _draw_lines(truth_rows(containment), is_truth=True)
        else:
            offer_truth(game, "No instrument measures its hydrogen, steam or flood water.")


def _draw_lines(lines: list[Line], *, is_truth: bool = False) -> None:
    for name, text, concern in lines:
        imgui.text_colored(DIM, name)
        text_at_right(text, VIOLET if is_truth and concern is Concern.NONE else CONCERN_COLOURS[concern])
        imgui.separator()
