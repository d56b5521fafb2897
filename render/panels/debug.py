"""The debug screen: where we are, how fast it all runs, and what each system costs."""

import math

from imgui_bundle import imgui

from render.overlays.wording import counted
from render.panels.frame import Corner, Frame
from render.panels.theme import BLUE, DIM, TEXT, WELL, font, packed
from render.play.game import Game
from render.play.profiler import Cost, Profiler
from world.space import chunk_of, spell

_FONT_SIZE = 14.0
_COLUMNS = 2
_COLUMN_WIDTH = 184.0
_GAP = 8.0
_NOTABLE_SHARE = 0.02


def draw_debug(game: Game, profiler: Profiler, triangles: int, frame: Frame) -> None:
    with frame.card("debug", Corner.TOP_LEFT), font("fixed", _FONT_SIZE):
        imgui.push_style_var(imgui.StyleVar_.item_spacing, imgui.ImVec2(0, 1))
        for line in _facts(game, profiler, triangles):
            imgui.text(line)
        imgui.dummy((_COLUMNS * (_COLUMN_WIDTH + _GAP) - _GAP, 4))
        if costs := profiler.costs:
            total_us = 1e6 * sum(cost.tick_s for cost in costs)
            imgui.text(f"{total_us:,.0f} µs a tick, the mean of {profiler.sampled_ticks}. In order, by µs and %:")
            _draw_costs(costs)
            imgui.text_colored(DIM, "The cost of an empty call is taken off each.")
        else:
            imgui.text_colored(DIM, "Each system is timed as soon as a tick runs.")
        imgui.pop_style_var()


def _facts(game: Game, profiler: Profiler, triangles: int) -> list[str]:
    position, rates, pace = game.actor.body.position, profiler.rates, game.pace
    frames, speed = "measuring", "paused" if pace.paused else f"{pace.speed}× asked"
    if rates:
        mean_ms, worst_ms = 1e3 * rates.frame_s, 1e3 * rates.longest_frame_s
        frames = f"{1 / rates.frame_s:.0f} fps, {mean_ms:.1f} ms, worst {worst_ms:.0f} ms"
        speed += "" if pace.paused else f", {rates.speed:.1f}× reached"
    census = profiler.census
    stations = counted(census.stations, "station")
    return [
        f"{frames}, {triangles:,} triangles",
        f"block {spell(position)}, chunk {spell(chunk_of(position))}",
        f"tick {game.box.tick:,}, {speed}",
        f"{counted(census.loaded_chunks, 'chunk')} loaded, {census.running:,} of {stations} running",
        f"{counted(census.fluid_nodes, 'fluid node')}, {counted(census.flux_nodes, 'flux node')}",
    ]


def _draw_costs(costs: list[Cost]) -> None:
    """Write down each column in turn, over bars that the dearest system fills."""
    (left, top), height = imgui.get_cursor_screen_pos(), imgui.get_text_line_height()
    canvas, rows = imgui.get_window_draw_list(), math.ceil(len(costs) / _COLUMNS)
    most = max(cost.share for cost in costs)
    well, bar, bright, dim = (packed(each) for each in (WELL, (*BLUE[:3], 0.45), TEXT, DIM))
    for index, cost in enumerate(costs):
        x, y = left + index // rows * (_COLUMN_WIDTH + _GAP), top + index % rows * height
        for width, ink in ((_COLUMN_WIDTH, well), (_COLUMN_WIDTH * cost.share / most, bar)):
            canvas.add_rect_filled((x, y + 1), (x + width, y + height), ink)
        micro_s = 1e6 * cost.tick_s
        line = f"{cost.system:<15}{micro_s:>6.{int(micro_s < 999.9)}f}{100 * cost.share:>4.0f}"
        canvas.add_text((x + 3, y), bright if cost.share >= _NOTABLE_SHARE else dim, line)
    imgui.dummy((0, rows * height + 2))
