from pathlib import Path

import pytest

from render.timeline.opening import open_scenario, open_show
from scrambox import BadInput


@pytest.fixture
def watch(view, tmp_path):
    def watch(*lines):
        (file := tmp_path / "case.scn").write_text("\n".join(lines))
        return view(open_scenario(file))

    return watch


def test_it_runs_at_the_chosen_speed_and_counts_a_wait_only_once_it_is_over(watch):
    viewer = watch("join ada", "", "# Time passes.", "wait until world.tick >= 40 within 5s", "expect world.tick == 40")
    show = viewer.game.show
    viewer.frames(11)
    assert (show.box.tick, show.line.number, show.verdict) == (10, 4, "Passed 0 checks so far")
    assert [line.number for line in show.neighbours(1, 1)] == [3, 4, 5]
    viewer.frames(40)
    assert (show.verdict, viewer.game.pace.paused) == ("Passed 2 checks", True)


@pytest.mark.parametrize(
    ("lines", "number", "passed", "detail"),
    [
        (["expect world.tick == 0", "wait 2t", "expect world.tick == 5"], 3, 1, "at tick 2"),
        (["always world.tick < 5", "expect world.tick == 0", "wait 1s"], 1, 1, "at tick 5"),
        (["always world.tick < 5", "wait until world.tick > 9 within 1s"], 1, 0, "at tick 5"),
        (["wait until world.tick > 9 within 2t"], 1, 0, "time ran out"),
        (["expect world.tick == 0", "scram nowhere"], 2, 1, "unknown station"),
    ],
)
def test_a_failure_stops_it_at_the_line_to_blame(watch, lines, number, passed, detail):
    viewer = watch(*lines)
    viewer.frames(20)
    show = viewer.game.show
    assert (show.line.number, show.checks_passed, viewer.game.pace.paused) == (number, passed, True)
    assert detail in show.problem
    assert show.problem in viewer.said


def test_it_survives_reload_and_crash_and_turns_to_the_station(watch):
    viewer = watch("join ada", "paste pr300 512 64 512 name=unit", "wait 1s", "reload", "wait 5t", "crash", "wait 1s")
    game = viewer.game
    assert "Take over first" in viewer.enter("setblock 1 64 1 brick")
    viewer.frames(60)
    assert (game.show.verdict, game.jumps) == ("Passed 0 checks", 2)
    assert [station.name for station in game.nearest_stations(1)] == ["unit"]
    assert game.annunciators.board("unit").tiles()
    game.ways.replay()
    with (replay := game.next_world()).box:
        assert replay.end_tick == game.box.tick


@pytest.mark.parametrize(
    ("target", "replay", "words"),
    [
        ("accidents/it-blewup", False, "did you mean 'accidents/it-blew-up'"),
        ("mine", False, "ends in .world"),
        ("gone.scn", False, "no scenario found"),
        ("pile", False, "choose one: pile/"),
        ("accidents/it-blew-up", True, "leave out --replay"),
        ("gone.world", True, "gone.world"),
    ],
)
def test_a_wrong_name_is_refused_and_makes_no_world(tmp_path, monkeypatch, target, replay, words):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(BadInput, match=words):
        open_show(Path(target), replay=replay, tick=None)
    assert list(tmp_path.iterdir()) == []


def test_a_world_is_not_taken_for_a_scenario(tmp_path):
    (old := tmp_path / "old").touch()
    assert [open_show(path, replay=False, tick=None) for path in (old, tmp_path / "new.world")] == [None, None]
