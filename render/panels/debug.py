"""The debug screen: where we are, how fast it all runs, and what each system costs."""

import math

from imgui_bundle import imgui

from render.panels.frame import HOTBAR_HEIGHT, Corner, Frame
from render.panels.theme import BLUE, DIM, MARGIN, TEXT, WELL, faded, font, packed
from render.play.game import Game
from render.play.profiler import Cost, Profiler, dearest
from world.space import chunk_of, spell
from world.words import counted

_FONT_SIZE = 14.0
_NAME_WIDTH = 66.0
_COLUMNS = 2
_COLUMN_WIDTH = 190.0
_GAP = 8.0
_LEAST_ROWS = 3
_BEARINGS = ("east (+x)", "south (+z)", "west (-x)", "north (-z)")


def draw_debug(game: Game, profiler: Profiler, triangles: int, frame: Frame) -> None:
    with frame.card("debug", Corner.TOP_LEFT), font("fixed", _FONT_SIZE):
        imgui.push_style_var(imgui.StyleVar_.item_spacing, imgui.ImVec2(0, 1))
        for name, text in (_place(game) | _pace(game, profiler, triangles) | _load(profiler)).items():
            imgui.text_colored(DIM, name)
            imgui.same_line(_NAME_WIDTH)
            imgui.text(text)
        imgui.dummy((_COLUMNS * (_COLUMN_WIDTH + _GAP) - _GAP, 4))
        if profiler.costs:
            _draw_costs(profiler.costs, frame.area[1] - HOTBAR_HEIGHT - 2 * MARGIN)
        imgui.pop_style_var()


def _place(game: Game) -> dict[str, str]:
    body = game.actor.body
    bearing = _BEARINGS[round(game.actor.camera.yaw_rad / math.tau * len(_BEARINGS)) % len(_BEARINGS)]
    chunk = chunk_of(body.position)
    return {
        "Place": f"{' '.join(f'{at:.2f}' for at in body.feet)}, facing {bearing}",
        "Block": f"{spell(body.position)}, in chunk {spell(chunk)}",
    }


def _pace(game: Game, profiler: Profiler, triangles: int) -> dict[str, str]:
    rates, pace = profiler.rates, game.pace
    frames, speed = "measuring", "paused" if pace.paused else f"{pace.speed:g}× asked"
    if rates:
        mean_ms, worst_ms = 1e3 * rates.frame_s, 1e3 * rates.longest_frame_s
        frames = f"{mean_ms:.1f} ms ({1 / rates.frame_s:.0f} fps), worst {worst_ms:.0f} ms"
        speed += "" if pace.paused else f", {rates.speed:.1f}× reached"
    return {"Frame": frames, "Drawn": counted(triangles, "triangle"), "Tick": f"{game.box.tick:,}, {speed}"}


def _load(profiler: Profiler) -> dict[str, str]:
    census, total_us = profiler.census, 1e6 * sum(cost.tick_s for cost in profiler.costs)
    stations = f"{census.running:,} of {counted(census.stations, 'station')} running"
    cost = f"{total_us:,.0f} µs a tick, over {counted(profiler.sampled_ticks, 'tick')}"
    return {
        "World": f"{counted(census.loaded_chunks, 'chunk')} loaded, {stations}",
        "Nodes": f"{census.fluid_nodes:,} of fluid, {census.flux_nodes:,} of flux",
        "Cost": cost if profiler.costs else "not known until a tick runs",
    }


def _draw_costs(costs: list[Cost], bottom: float) -> None:
    """Write down each column in turn, over bars that the dearest system fills."""
    (left, top), height = imgui.get_cursor_screen_pos(), imgui.get_text_line_height()
    costs = dearest(costs, _COLUMNS * max(int((bottom - top) / height) - 1, _LEAST_ROWS))
    canvas, rows = imgui.get_window_draw_list(), math.ceil(len(costs) / _COLUMNS)
    most = max(cost.share for cost in costs)
    well, bar, ink = (packed(each) for each in (WELL, faded(BLUE, 0.35), TEXT))
    for column in range(_COLUMNS):
        x = left + column * (_COLUMN_WIDTH + _GAP)
        canvas.add_text((x + 6, top), packed(BLUE), _row("system", "µs", "%"))
        canvas.add_rect_filled((x, top + height + 1), (x + _COLUMN_WIDTH, top + (rows + 1) * height + 1), well)
        for row, cost in enumerate(costs[column * rows : (column + 1) * rows], 1):
            y, micro_s = top + row * height, 1e6 * cost.tick_s
            canvas.add_rect_filled((x, y + 1), (x + _COLUMN_WIDTH * cost.share / most, y + height), bar)
            line = _row(cost.system, f"{micro_s:.{int(micro_s < 999.9)}f}", f"{100 * cost.share:.0f}")
            canvas.add_text((x + 6, y), ink, line)
    imgui.dummy((0, (rows + 1) * height))


def _row(system: str, micro_s: str, percent: str) -> str:
    return f"{system:<15}{micro_s:>6}{percent:>4}"
