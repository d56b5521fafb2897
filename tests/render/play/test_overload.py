import time

from render.play.body import Intent
from render.play.overload import EASY_SPANS, SETTING, SPAN_S, Overload


class Machine:
    def __init__(self):
        self.stages = [0]
        self.overload = Overload(lambda: self.stages[-1], lambda line: self.stages.append(int(line.split()[-1])))

    def play(self, spans, load, kept_share=1.0):
        for _ in range(4 * spans):
            self.overload.note_frame(SPAN_S / 4, kept_share * SPAN_S / 4, load * kept_share * SPAN_S / 4)


def test_load_is_shed_one_stage_at_a_time_and_taken_back_slowly():
    machine = Machine()
    machine.play(10, load=0.5)
    assert (machine.stages, machine.overload.notice) == ([0], "")
    machine.play(10, load=0.7)
    assert (machine.stages, machine.overload.notice) == ([0, 1, 2], "shedding load")
    machine.play(3, load=1.5, kept_share=0.6)
    assert (machine.stages, machine.overload.notice) == ([0, 1, 2, 3], "simulation lag 40%")
    machine.play(EASY_SPANS, load=0.1)
    assert machine.stages[4:] == [2]
    machine.play(2 * EASY_SPANS, load=0.1)
    assert machine.stages[4:] == [2, 1, 0]


def test_slow_drawing_sheds_no_physics():
    machine = Machine()
    machine.play(10, load=0.01, kept_share=0.5)
    assert machine.stages == [0]


def test_the_window_sheds_for_slow_ticks_but_not_for_assembly(game, monkeypatch):
    def play(frames, edit):
        for frame in range(frames):
            if edit:
                game.box.do(f"set pile/controller rated_power {2e6 + frame}")
                assert game.box.view.awaits_assembly
            game.update(Intent(), SPAN_S / 8)
        return game.box.view.setting(SETTING)

    monkeypatch.setattr(time, "perf_counter", lambda: float(game.box.tick))
    game.pace.toggle_pause()
    assert play(8, edit=True) == 0
    assert play(24, edit=False) == 3
    assert game.overload.notice == "simulation lag 80%"
    game.pace.toggle_pause()
    play(1, edit=False)
    assert game.overload.notice == "simulation lag"
