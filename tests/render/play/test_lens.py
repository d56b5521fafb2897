from types import SimpleNamespace

import pytest

from render.play import lens
from render.play.profiler import SAMPLE_TICKS, Cost, Profiler, dearest
from systems.schedule import SCHEDULE


def test_the_console_chooses_an_overlay_by_name(game, enter):
    enter("overlay XENON")
    assert game.lens.overlay.name == "xenon"
    assert "did you mean 'flux'" in enter("overlay flax")
    assert game.lens.overlay.name == "xenon"
    enter("overlay off")
    assert game.lens.overlay is None
    game.console.line.insert("overlay t")
    assert game.console.suggestions() == ["temperature", "territory", "tickets"]


@pytest.mark.parametrize(("cost_s", "wait_s"), [(0.001, 0.5), (0.03, 1.5), (0.4, 2)])
def test_a_reading_that_takes_long_is_made_less_often(game, enter, monkeypatch, cost_s, wait_s):
    enter("overlay flux")
    clock = iter((0, cost_s, wait_s - 0.01, wait_s + 0.01, 9))
    monkeypatch.setattr(lens, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    first, second, third = (game.lens.look() or game.lens.reading for _ in range(3))
    assert first is second is not third


def test_the_debug_screen_runs_no_tick_and_times_none_once_it_is_closed(game, controls):
    before = game.box.state_hash()
    controls.press_key("F3")
    profiler = game.lens.profiler
    controls.update(0.1, typing=False)
    assert (profiler.costs, game.box.state_hash()) == ([], before)
    game.pace.step()
    controls.update(0.1, typing=False)
    assert [cost.system for cost in profiler.costs] == [*(system.name for system in SCHEDULE), "scripts"]
    assert sum(cost.share for cost in profiler.costs) == pytest.approx(1)
    game.lens.toggle_debug()
    game.pace.step()
    profiler.follow_frame(0)
    assert (game.lens.profiler, profiler.sampled_ticks) == (None, 1)


def test_a_list_of_costs_with_too_little_room_keeps_the_dearest_in_order_and_the_total():
    costs = [Cost(name, share, share) for name, share in zip("abcde", (2, 1, 9, 1, 0), strict=True)]
    assert dearest(costs, 5) == costs
    assert dearest(costs, 3) == [("a", 2, 2), ("c", 9, 9), ("3 others", 2, 2)]


def test_at_speed_one_second_of_play_is_timed_in_each_real_one_even_after_a_reload(game):
    profiler = Profiler(game.box, 0.0)
    game.box.reload()
    for frame in range(1, 13):
        game.box.run(ticks=50)
        profiler.follow_frame(frame / 4)
    assert profiler.rates == (0.25, 0.25, 10)
    assert profiler.sampled_ticks == 2 * SAMPLE_TICKS
    assert profiler.census.fluid_nodes == game.box["pile.model.hydraulic_nodes"]
    assert profiler.census.loaded_chunks == game.box["world.loaded_chunks"]
