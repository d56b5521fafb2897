"""The reactor panel, down the right side of the window."""

import math
from collections.abc import Callable

from imgui_bundle import imgui

from blocks.values import Value
from render.panels import pages, plots
from render.panels.containment import draw_containment
from render.panels.design import draw_design
from render.panels.plant import draw_plant
from render.panels.rods import RodControls
from render.panels.theme import AMBER, DIM, GREEN, RED, SCRAM, SMALL_SIZE, TEXT, Colour, Pair, font
from render.panels.widgets import FIXED_WINDOW, paragraph, text_at_right
from render.play.desk import Desk
from render.play.figures import figure
from render.play.game import Game
from render.play.meters import HEAT, NEUTRONS, PERIOD, Meter

WIDTH = 400

_TRIP_STATES = {
    "TRIPPED": ("TRIPPED", RED),
    "TRIP_PENDING": ("TRIP PENDING", AMBER),
    "RESET_ARMED": ("RESETTING", AMBER),
    "FAILED_ARMED": ("CABINET JAMMED", RED),
}
_BRISK_PERIOD_S = 30.0
"""Operators keep the period longer than this."""
_TABS_HEIGHT = 34.0
_LEAST_PAGE_HEIGHT = 200.0
_CONTAINMENT = "Shell"


class ReactorPanel:
    def __init__(self) -> None:
        self.inspected: str | None = None
        """The station whose containment's page is open."""
        self._rods = RodControls()

    def draw(self, game: Game, size: Pair) -> None:
        self.inspected = None
        imgui.set_next_window_pos((size[0] - WIDTH, 0))
        imgui.set_next_window_size((WIDTH, size[1]))
        # The cleared picture is its background: blending so many pixels is slow on software GL.
        imgui.begin("reactor", None, FIXED_WINDOW | imgui.WindowFlags_.no_background)
        if desk := game.desk:
            _draw_heading(game, desk)
            _draw_buttons(desk)
            plant = desk.plant_readings()
            _draw_meters(desk, NEUTRONS, 24)
            if not plant or any(desk.read(meter.tag) is not None for meter in HEAT):
                _draw_meters(desk, HEAT, 17)
            plots.draw_trend(desk, game.box.tick, max((0.165 if plant else 0.19) * size[1], 100))
            self._rods.draw(desk, _TABS_HEIGHT + _LEAST_PAGE_HEIGHT)
            if _draw_pages(game, desk, plant) == _CONTAINMENT:
                self.inspected = desk.station.name
        else:
            with font("bold", 22):
                imgui.text("No station yet")
            if game.show is None:
                paragraph("Build a core, set a reactor controller against it, and right click the controller.")
                paragraph("Or type /paste t0_pile ~4 ~ ~ name=pile", DIM)
        imgui.end()
        if desk:
            draw_design(game, desk, (size[0] - WIDTH, size[1]))


def station_state(desk: Desk) -> tuple[str, Colour]:
    if not desk.station.formed:
        return "NOT FORMED", AMBER
    if desk.station.state != "ACTIVE":
        return desk.station.state, AMBER
    return _TRIP_STATES.get(str(desk.read("trip.state"))) or (
        "SHUT DOWN" if desk.read("shut_down") else "RUNNING",
        GREEN,
    )


def _draw_heading(game: Game, desk: Desk) -> None:
    station = desk.station
    if len(names := list(game.desks)) > 1:
        if imgui.arrow_button("next station", imgui.Dir.right):
            game.open_panel(names[(names.index(station.name) + 1) % len(names)])
        imgui.set_item_tooltip("Next station")
        imgui.same_line()
    with font("bold", 22):
        imgui.text(station.name)
        text_at_right(*station_state(desk))
    with font(size=SMALL_SIZE):
        rating = figure(station.rated_power_w, "W")
        imgui.text_colored(DIM, f"{station.owner}, {station.fuel_blocks} fuel blocks, {rating}")
        if reason := desk.first_out:
            text_at_right(reason, RED)


def _draw_buttons(desk: Desk) -> None:
    for part, colour in (
        (imgui.Col_.button, SCRAM),
        (imgui.Col_.button_hovered, (0.93, 0.2, 0.17, 1.0)),
        (imgui.Col_.button_active, RED),
    ):
        imgui.push_style_color(part, colour)
    with font("bold", 19):
        if imgui.button("SCRAM", (-170, 34)):
            desk.scram()
    imgui.pop_style_color(3)
    imgui.same_line()
    if imgui.button("Reset trip", (-70, 34)):
        desk.reset()
    imgui.same_line()
    if imgui.button("Check", (-1, 34)):
        desk.check_design()
    imgui.set_item_tooltip("Work out what this design will do")
    imgui.spacing()


def _draw_meters(desk: Desk, meters: tuple[Meter, ...], size: float) -> None:
    for column, meter in enumerate(meters):
        if column:
            imgui.same_line(12 + column * 122)
        value = desk.read(meter.tag)
        brisk = meter == PERIOD and isinstance(value, float) and 0 < value < _BRISK_PERIOD_S
        steady = meter == PERIOD and value == math.inf
        imgui.begin_group()
        with font(size=SMALL_SIZE - 2):
            imgui.text_colored(DIM, meter.name)
        imgui.set_cursor_pos_y(imgui.get_cursor_pos_y() - 4)
        with font("bold", size):
            imgui.text_colored(
                DIM if value is None else AMBER if brisk else TEXT, "steady" if steady else meter.show(value)
            )
        imgui.end_group()


def _draw_pages(game: Game, desk: Desk, plant: list[tuple[Meter, Value]]) -> str | None:
    """Return the label of the page that is open."""
    trips, findings, containment = desk.trips(), desk.station.findings, desk.containment()
    unarmed = sum(trip.status in ("disabled", "bypassed", "failed") for trip in trips)
    imgui.spacing()
    tabs: tuple[tuple[object, str, Callable[[], None]], ...] = (
        (plant, "Plant", lambda: draw_plant(desk, plant, game.box.tick)),
        (True, "1/M", lambda: plots.draw_approach(desk, game.keys["count"])),
        (True, f"Trips{f' ({unarmed} off)' * bool(unarmed)}###trips", lambda: pages.draw_trips(desk, trips)),
        (True, f"Findings{f' ({len(findings)})' * bool(findings)}###findings", lambda: pages.draw_findings(desk)),
        (True, "Truth", lambda: pages.draw_truth(desk)),
        (
            containment.required or containment.cells or containment.shell.hole,
            _CONTAINMENT,
            lambda: draw_containment(desk, game.room.show_truth),
        ),
    )
    draws = {label: draw for wanted, label, draw in tabs if wanted}
    if opened := _draw_tabs("plant pages" if plant else "pages", list(draws)):
        imgui.begin_child(opened, (0, max(imgui.get_content_region_avail().y, _LEAST_PAGE_HEIGHT)))
        draws[opened]()
        imgui.end_child()
    return opened


def _draw_tabs(name: str, labels: list[str]) -> str | None:
    """They are narrow, so that six fit with their counts."""
    opened = None
    imgui.push_style_var_x(imgui.StyleVar_.frame_padding, 5)
    if imgui.begin_tab_bar(name):
        for label in labels:
            if imgui.begin_tab_item(label)[0]:
                opened = label
                imgui.end_tab_item()
        imgui.end_tab_bar()
    imgui.pop_style_var()
    return opened
