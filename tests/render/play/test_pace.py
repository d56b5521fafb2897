from render.play import pace as pace_module
from render.play.pace import Pace


def test_time_follows_the_speed_and_keeps_its_fractions(monkeypatch):
    monkeypatch.setattr(pace_module.time, "perf_counter", lambda: 0.0)
    ran = []
    pace = Pace(ran.append)
    for _ in range(64):
        pace.pass_time(1 / 64)
    assert sum(ran) == 20
    pace.next_speed()
    pace.pass_time(1)
    assert sum(ran) == 120
    pace.step()
    pace.pass_time(1)
    assert (sum(ran), pace.paused) == (121, True)


def test_slow_ticks_are_dropped_and_not_owed(monkeypatch):
    ran = []
    monkeypatch.setattr(pace_module.time, "perf_counter", lambda: float(len(ran)))
    pace = Pace(ran.append)
    pace.pass_time(0.25)
    pace.pass_time(0.05)
    pace.speed = 100
    pace.pass_time(0.25)
    assert ran == [1, 1, 20]


def test_slow_drawing_does_not_cost_the_ticks_their_time(monkeypatch):
    ran = []
    monkeypatch.setattr(pace_module.time, "perf_counter", lambda: 0.02 * len(ran))
    assert Pace(ran.append).pass_time(0.25) == 5
