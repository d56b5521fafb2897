"""The page of reactivity: where it goes now, and what xenon will do to it."""

import itertools

import numpy as np
from imgui_bundle import imgui, implot

from render.control_room.wording import BUDGET, restart_verdict, spell_minutes
from render.panels.room.parts import FIXED_AXIS, PLOT_FLAGS, bay, offer_truth
from render.panels.theme import AMBER, BLUE, DIM, GREEN, RAISED, RED, SMALL_SIZE, TEXT, VIOLET, faded, font, packed
from render.panels.widgets import explain, paragraph, write
from render.play.desk import Desk
from render.play.game import Game
from systems.design.outlook import Outlook

_COMPUTED = ("xenon", "samarium")
"""The parts that the plant's computer works out from its flux sensors."""
_NAME_WIDTH = 104.0
_FIGURE_WIDTH = 62.0
_FOOT_HEIGHT = 74.0
_INTRODUCTION = "Above zero, power grows. Below it, power dies away. A pcm is one more neutron in 100,000."


def draw_reactivity(game: Game, desk: Desk) -> None:
    room, view, name = game.room, game.box.view, desk.station.name
    if (budget := room.recent(view.reactivity_budget, name)) is None:
        paragraph(f"{name} has no fuel.", DIM)
        return
    is_computed = desk.read("core.power") is not None
    with bay("Reactivity, in pcm", (0.47 * imgui.get_content_region_avail().x, 0)):
        parts = {**budget, "fuel": budget["static"] - budget["xenon"] - budget["samarium"]}
        known = [*BUDGET, "total"] if room.show_truth else _COMPUTED * is_computed
        paragraph(_INTRODUCTION, DIM)
        if is_computed or room.show_truth:
            tag = f"{'model' if room.show_truth else 'core'}.reactivity.power_coef"
            _draw_coefficient(float(room.recent(desk.read, tag, within_s=1.0) or 0.0))
        _draw_budget({part: parts[part] for part in known})
        if not room.show_truth:
            offer_truth(game, "No instrument measures the rest. Operators judge it by the period.")
    imgui.same_line()
    with bay("Xenon in the next hour"):
        if not (is_computed or room.show_truth):
            offer_truth(game, "The plant's computer needs a flux sensor for a forecast.")
        elif outlook := room.recent(view.outlook, name, within_s=1.0):
            _draw_outlook(outlook, bool(desk.first_out or desk.read("shut_down")))


def _draw_coefficient(pcm: float) -> None:
    with font("bold", SMALL_SIZE):
        verdict = ": a rise feeds itself" * (pcm > 0.0)
        paragraph(f"Power coefficient {pcm:+z.1f} pcm a percent{verdict}", AMBER if pcm > 0.0 else TEXT)
    explain("What one more percent of rated power would add, through hotter fuel and thinner coolant.")


def _draw_budget(known: dict[str, float]) -> None:
    """Each bar starts where the one above it ends, so the last one ends at the total."""
    parts = [part for part in BUDGET if part != "external" or known.get(part)]
    ends = [0.0, *itertools.accumulate(known.get(part, 0.0) for part in parts)]
    (left, _), (width, spare) = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail()
    height = min(max((spare - _FOOT_HEIGHT * ("total" not in known)) // (len(parts) + 1) - 5, 16), 46)
    scale = (width - _NAME_WIDTH - _FIGURE_WIDTH - 2) / (max(ends) - min(ends) or 1.0)
    zero, canvas = left + _NAME_WIDTH - min(ends) * scale, imgui.get_window_draw_list()
    for part, start, end in (*zip(parts, ends, ends[1:], strict=False), ("total", 0.0, ends[-1])):
        label, meaning = BUDGET.get(
            part, ("Total", "The sum of all. At zero the core is critical: its power is steady.")
        )
        top = imgui.get_cursor_screen_pos().y
        imgui.invisible_button(label, (max(width, 1), height))
        explain(meaning)
        canvas.add_rect_filled(
            (left, top - 3), (left + width, top - 2), packed(DIM if part == "total" else faded(RAISED, 0.5))
        )
        with font("bold" if part == "total" else "plain", SMALL_SIZE):
            write((left, top + height / 2), label, TEXT if part in known else DIM, (0, 0.5))
            colour = DIM if part not in known else TEXT if part in _COMPUTED else VIOLET
            text = "?" if part not in known else f"{known[part]:+z,.0f}" if round(known[part]) else "0"
            write((left + width, top + height / 2), text, colour, (1, 0.5))
        if round(known.get(part, 0.0)):
            low, high = sorted((zero + start * scale, zero + end * scale))
            corners = (low, top + 0.15 * height), (max(high, low + 1), top + 0.85 * height)
            canvas.add_rect_filled(*corners, packed(AMBER if end > start else BLUE))
        canvas.add_rect_filled((zero, top - 2), (zero + 1, top + height + 3), packed(DIM))


def _draw_outlook(outlook: Outlook, is_down: bool) -> None:
    verdict, is_free = restart_verdict(outlook, is_down)
    with font("bold", SMALL_SIZE):
        paragraph(verdict, GREEN if is_free else AMBER)
    deepest = int(np.argmin(outlook.tripped_pcm))
    peak = f"It would peak at {-outlook.tripped_pcm[deepest]:,.0f} pcm in {spell_minutes(outlook.times_s[deepest])}."
    course = peak if outlook.tripped_pcm[deepest] < outlook.tripped_pcm[0] - 1.0 else "Here it would only fall."
    paragraph(f"With no neutrons to burn it, xenon can go on growing after a trip. {course}", DIM)
    curves = {
        "At this power": (-outlook.held_pcm, BLUE),
        "After a trip": (-outlook.tripped_pcm, AMBER),
        "Most that rods can beat": (outlook.spare_pcm - outlook.tripped_pcm, RED),
    }
    minutes, top = outlook.times_s / 60, max(1.0, *(float(values.max()) for values, _ in curves.values()))
    with font(size=SMALL_SIZE - 2):
        if implot.begin_plot("##xenon", (-1, -1), PLOT_FLAGS & ~implot.Flags_.no_legend):
            implot.setup_axes("minutes of play from now", "pcm taken by xenon", FIXED_AXIS, FIXED_AXIS)
            implot.setup_axes_limits(0, minutes[-1], 0, 1.1 * top, implot.Cond_.always)
            flags = implot.LegendFlags_.outside | implot.LegendFlags_.horizontal | implot.LegendFlags_.no_menus
            implot.setup_legend(implot.Location_.south, flags)
            if dead := outlook.dead_time_s():
                span = np.minimum(dead, outlook.times_s[-1]) / 60
                implot.plot_shaded("##dead", span, np.full(2, 1.1 * top), 0, implot.Spec(fill_color=faded(RED, 0.15)))
            for label, (values, colour) in curves.items():
                implot.plot_line(label, minutes, values, implot.Spec(line_color=colour, line_weight=2))
            implot.end_plot()
