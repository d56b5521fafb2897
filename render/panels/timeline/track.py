"""A replay's length as a strip: its marks above, and below them the handle that seeks."""

import math

from imgui_bundle import imgui

from components.clock import TICKS_PER_SECOND
from render.panels.theme import AMBER, BLUE, DIM, GREEN, RAISED, RED, SMALL_SIZE, TEXT, VIOLET, Colour, font, packed
from render.panels.widgets import paragraph, write
from render.play.figures import clock_time
from render.timeline.marks import OWN, Cluster
from render.timeline.replaying import Replaying
from render.timeline.timeline import Timeline
from scrambox.text import shortened
from systems.inquiry.events import Kind
from world.words import spell_time

HEIGHT = 44.0

_COLOURS: dict[str, Colour] = {
    Kind.ACCIDENT: RED,
    Kind.DAMAGE: RED,
    Kind.RELEASE: VIOLET,
    Kind.TRIP: (1.0, 0.58, 0.2, 1.0),
    Kind.ALARM: (0.95, 0.88, 0.4, 1.0),
    OWN: GREEN,
    Kind.REFUSAL: (0.72, 0.5, 0.5, 1.0),
    Kind.COMMAND: DIM,
}
_MARK_WIDTH = 8.0
_LANES = {False: (0.0, 15.0), True: (15.0, 8.0)}
"""The top and the height of the marks, and of the faint ones."""
_STRIP_TOP = 23.0
_MOST_TOLD = 8
_TOLD_CHARACTERS = 200
_TIP_WIDTH = 440.0
_RULED_S = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600)
_RULING_GAP = 90.0


def draw_track(timeline: Timeline, replay: Replaying) -> None:
    (left, top), width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x - _MARK_WIDTH
    left, canvas = left + _MARK_WIDTH / 2, imgui.get_window_draw_list()
    tick_width = width / max(replay.end_tick - replay.first_tick, 1)

    def x_of(tick: int) -> float:
        return round(left + (tick - replay.first_tick) * tick_width)

    for cluster in timeline.clusters(_MARK_WIDTH / tick_width):
        _draw_cluster(timeline, cluster, x_of(cluster.marks[0].tick), top)
    imgui.set_cursor_screen_pos((left - _MARK_WIDTH / 2, top + _STRIP_TOP))
    imgui.invisible_button("track", (width + _MARK_WIDTH, HEIGHT - _STRIP_TOP))
    if imgui.is_item_active() or imgui.is_item_hovered():
        share = min(max((imgui.get_mouse_pos().x - left) / width, 0.0), 1.0)
        pointed_tick = replay.first_tick + round(share * (replay.end_tick - replay.first_tick))
        if imgui.is_item_active():
            timeline.seek(pointed_tick, dragging=True)
        else:
            imgui.set_tooltip(spell_time(pointed_tick))
    y, now_x = top + _STRIP_TOP + 2, x_of(timeline.tick)
    canvas.add_rect_filled((left, y), (left + width, y + 5), packed(RAISED))
    canvas.add_rect_filled((left, y), (x_of(timeline.seat.box.tick), y + 5), packed(BLUE))
    with font(size=SMALL_SIZE - 3):
        for tick in _ruled_ticks(replay, _RULING_GAP / tick_width):
            if (x := x_of(tick)) < left + width - _RULING_GAP / 2:
                canvas.add_rect_filled((x, y + 5), (x + 1, y + 12), packed(RAISED))
                write((x + 4, y + 8), clock_time(tick), DIM, (0, 0))
    canvas.add_circle_filled((now_x, y + 2.5), 6, packed(AMBER if timeline.is_busy else TEXT))


def _ruled_ticks(replay: Replaying, least_gap_ticks: float) -> range:
    least_s = least_gap_ticks / TICKS_PER_SECOND
    gap_s = next((each for each in _RULED_S if each >= least_s), math.ceil(least_s / _RULED_S[-1]) * _RULED_S[-1])
    gap_ticks = gap_s * TICKS_PER_SECOND
    return range(math.ceil(replay.first_tick / gap_ticks) * gap_ticks, replay.end_tick, gap_ticks)


def _draw_cluster(timeline: Timeline, cluster: Cluster, x: float, top: float) -> None:
    first, canvas = cluster.marks[0], imgui.get_window_draw_list()
    offset, height = _LANES[first.is_faint]
    imgui.set_cursor_screen_pos((x - _MARK_WIDTH / 2, y := top + offset))
    if imgui.invisible_button(f"{'command' if first.is_faint else 'mark'} {first.tick}", (_MARK_WIDTH, height)):
        timeline.go_before(first)
    is_pointed = imgui.is_item_hovered()
    ink = packed(TEXT if is_pointed else _COLOURS[cluster.kind])
    if first.is_faint:
        canvas.add_rect_filled((x - 1, y + 2), (x + 1, y + height), ink)
    else:
        canvas.add_rect_filled((x - 3, y + 1), (x + 3, y + 9), ink)
        canvas.add_triangle_filled((x - 3, y + 9), (x + 3, y + 9), (x, y + height), ink)
    if is_pointed:
        # Under the pointer it would hide the bar.
        share = x / imgui.get_io().display_size.x
        imgui.set_next_window_pos((x, top - 10), imgui.Cond_.always, (share, 1))
        imgui.begin_tooltip()
        with font(size=SMALL_SIZE):
            _tell(cluster)
        imgui.end_tooltip()


def _tell(cluster: Cluster) -> None:
    for mark in cluster.marks[:_MOST_TOLD]:
        imgui.text_colored(_COLOURS[mark.kind], spell_time(mark.tick))
        imgui.same_line(0, 10)
        paragraph(shortened(mark.text, _TOLD_CHARACTERS), TEXT, _TIP_WIDTH)
    if (untold := len(cluster.marks) - _MOST_TOLD) > 0:
        imgui.text_colored(DIM, f"and {untold:,} more")
