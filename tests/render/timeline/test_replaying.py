import pytest

from render.control_room.mimic.annunciators import Lamp
from render.play.body import Intent
from render.play.messages import Tone
from render.play.preferences import Preferences
from render.play.start import begin, first_world
from render.scene.appearances import Appearances
from render.scene.meshing import Mesher
from render.timeline.marks import Mark, clustered
from render.timeline.opening import open_replay
from scrambox import BadInput, Sandbox
from systems.simulation import Simulation


def test_keys_go_from_mark_to_mark_and_to_the_ends(viewer):
    kinds = {mark.kind: mark.tick for mark in reversed(viewer.game.timeline.marks())}
    assert (kinds["trip"], kinds["accident"], kinds["command"]) == (2006, 2037, 0)
    assert viewer.press("PERIOD") == 2006 - 40
    assert viewer.press("PERIOD", "COMMA") == 2006 - 40
    assert (viewer.press("COMMA"), viewer.said) == (2006 - 40, "There is no earlier mark.")
    assert viewer.press("LCTRL+COMMA") == 2000 - 40
    assert viewer.press("LEFT", "LSHIFT+N") == 1859
    assert (viewer.press("END"), viewer.press("RIGHT"), viewer.press("HOME")) == (3240, 3240, 0)


def test_it_pauses_at_the_end_and_then_plays_from_the_start(viewer):
    viewer.enter("seek 3239t")
    assert (viewer.press("P"), viewer.game.pace.paused) == (3240, True)
    viewer.press("P")
    viewer.frames(3)
    assert (0 < viewer.game.box.tick < 5, viewer.game.pace.paused) == (True, False)


def test_slow_speeds_and_a_drag_hold_time_back(viewer):
    game = viewer.game
    viewer.press("MINUS", "MINUS")
    game.pace.paused = False
    viewer.frames(21)
    assert game.box.tick == 1804
    for _ in range(10):
        game.timeline.seek(1900, dragging=True)
        viewer.frames(1)
        assert game.box.tick in (1804, 1900)
    viewer.frames()
    assert (game.box.tick, game.pace.is_held, game.pace.paused) == (1900, False, False)


def test_a_seek_of_unknown_cost_first_leaves_a_frame_to_say_so(viewer):
    game = viewer.game
    game.timeline.seek(3240)
    viewer.frames(1)
    assert (game.box.tick, game.timeline.is_busy) == (1800, True)
    viewer.frames(1)
    assert (game.box.tick, game.timeline.is_busy) == (3240, False)


def test_nothing_of_the_accident_is_left_after_going_back(viewer):
    game = viewer.game
    desk, trace = game.desk, game.desk.trend.follow("unit.core.pressure")
    viewer.enter("seek 1:43")
    game.messages.say("an announcement", Tone.NOTICE)
    assert desk.trips()[0].reason == "HIGH_CONTAINMENT_PRESSURE"
    assert Lamp.FLASHING in {tile.lamp for tile in game.annunciators.board("unit").tiles()}
    assert len(game.scenery.sightings.sprites(103.0))

    viewer.enter("seek 30s")
    assert (game.desk, desk.first_out, desk.alarms()) == (desk, None, [])
    assert {tile.lamp for tile in game.annunciators.board("unit").tiles()} == {Lamp.DARK}
    assert not any(trip.votes for trip in desk.trips())
    assert (len(game.scenery.sightings.sprites(30.0)), game.actor.titles.showing) == (0, None)
    assert game.messages.recent(60) == []
    assert "an announcement" not in [each.text for each in game.messages.all]
    assert trace.since(0)[0].tolist() == list(range(0, 601, 20))


def test_a_seek_meshes_only_what_differs(viewer):
    game = viewer.game
    mesher = Mesher(game.box.view, Appearances(game.box.view.catalogue))
    meshes = mesher.update(chunks := game.sight()[1])

    def changes_at(time):
        viewer.enter(f"seek {time}")
        mesher.take_up(game.box.view)
        return mesher.update(chunks)

    assert changes_at("70s") == {}
    assert (32, 4, 34) in (changes := changes_at("30s"))
    assert len(changes) < 10 < len(meshes)


def test_acting_is_refused_but_asking_is_not(viewer, blown):
    game, before = viewer.game, (blown.read_bytes(), viewer.game.box.state_hash())
    for line in ("scram unit", "as ada scram unit", "/config server.mode contained", "save"):
        assert "Take over first" in viewer.enter(line)
    game.desk.scram()
    game.actor.move(Intent(forward=1), 1.0)
    assert "Take over first" in viewer.said
    assert (blown.read_bytes(), game.box.state_hash()) == before
    viewer.press("END")
    viewer.enter("player eve")
    assert "eve, command 14: break unit/cold_leg_a" in viewer.enter("why")
    assert "it has no 0:10:00.00" in viewer.enter("seek 10m")


def test_the_camera_stands_with_a_player_until_it_is_moved(viewer):
    actor = viewer.game.actor
    viewer.enter("player eve")
    viewer.press("HOME")
    assert (actor.name, actor.body.position) == ("eve", (530, 64, 560))
    actor.move(Intent(up=1), 0.5)
    viewer.frames(20)
    assert (actor.name, actor.body.position) == (None, (530, 67, 560))
    assert "unknown player 'zoe'" in viewer.enter("player zoe")


def test_taking_over_forks_at_the_tick_and_never_overwrites(viewer):
    game, paths = viewer.game, []
    viewer.press("M", "RIGHT", "M", "LEFT", "N")
    for _ in range(2):
        viewer.enter("takeover")
        paths.append(game.next_world())
    assert [path.name for path in paths] == ["blown from 0.01.30.world", "blown from 0.01.30 2.world"]
    with Sandbox.open(paths[0]) as box:
        live = begin(box, game.preferences, paths[0], game)
        assert (box.tick, box.state_hash()) == (1801, game.box.state_hash())
        assert (live.actor.camera.eye, live.timeline.markers) == (game.actor.camera.eye, [1800])
        box.run(30)
        assert box["unit.containment.state"] == "INTACT"


def test_markers_are_kept_with_the_preferences(view, blown):
    preferences = Preferences()
    view(open_replay(blown, 100), preferences).press("M", "RIGHT", "M", "M")
    again = view(open_replay(blown, 0), Preferences.model_validate_json(preferences.model_dump_json()))
    assert (again.press("PERIOD"), again.press("PERIOD")) == (100, 1966)


def test_what_was_just_played_is_replayed_and_written_down(view, tmp_path):
    with first_world() as box:
        box.run(ticks=30)
        game = begin(box)
        box.run(ticks=10)
        game.actor.do("setblock", 3, 64, 3, "brick")
        game.ways.transcribe()
        game.ways.transcribe()
        game.ways.replay()
        viewer = view(game.next_world())
    assert (viewer.game.box.tick, viewer.game.box["block@3,64,3"]) == (30, "air")
    viewer.frames(12)
    assert (viewer.game.box.tick, viewer.game.box["block@3,64,3"]) == (40, "brick")
    first, second = (tmp_path / "scrambox/scenarios").glob("*.scn")
    assert "setblock 3 64 3 brick" in first.read_text()
    assert "exists already" in viewer.enter(f"scenario '{second}'")


def test_a_replay_that_diverges_stops_before_it_and_says_so(view, blown, monkeypatch):
    apply = Simulation.apply
    monkeypatch.setattr(Simulation, "apply", lambda self, line, files: apply(self, line.replace("0.05", "0.5"), files))
    viewer = view(open_replay(blown, 0))
    viewer.enter("seek 60s")
    stopped_tick = viewer.game.box.tick
    assert 380 <= stopped_tick < 1200
    assert "diverged from the recording" in viewer.said
    assert (viewer.press("P"), viewer.game.pace.paused) == (stopped_tick, True)
    assert (viewer.press("HOME"), viewer.game.show.problem, viewer.press("END")) == (0, "", 3240)


def test_a_time_past_the_end_is_refused(blown):
    with pytest.raises(BadInput, match="runs from"):
        open_replay(blown, 3241)


def test_close_marks_are_joined_under_the_gravest_but_not_with_commands():
    marks = [Mark(0, "command", ""), Mark(1, "alarm", ""), Mark(5, "accident", ""), Mark(11, "trip", "")]
    found = [(each.kind, len(each.marks)) for each in clustered(marks, 10)]
    assert found == [("command", 1), ("accident", 2), ("trip", 1)]
