import pytest

from render.play.preferences import Preferences
from render.play.start import begin, default_world, open_world
from scrambox import BadInput


def test_a_first_start_is_beside_a_pile_and_a_second_goes_on(tmp_path):
    path, preferences = tmp_path / "new.world", Preferences()
    with open_world(path, preferences) as box:
        game = begin(box, preferences, path)
        assert game.tutor.attempt.lesson.name == "first_pile"
        game.tutor.skip()
        assert game.actor.aim().position == box.view.markers()["pile/controller"]
        game.actor.do("tp", 5, 80, 5)
        box.do("leave builder")
        box.run(ticks=3)
    with open_world(default_world(preferences), preferences) as box:
        game = begin(box, preferences, path)
        assert (game.tutor.attempt.steps_done, box.tick, box["player.builder.online"]) == (1, 3, True)
        assert (game.actor.body.position, game.actor.body.flying) == ((5, 80, 5), True)


def test_a_foreign_file_is_refused_and_left_alone(tmp_path):
    (path := tmp_path / "notes.world").write_text("my notes")
    with pytest.raises(BadInput, match=r"notes\.world"):
        open_world(path, Preferences())
    assert path.read_text() == "my notes"


def test_a_world_that_cannot_be_saved_stays_open_once(game, monkeypatch):
    def fail():
        raise BadInput("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(game.box, "close", fail)
        game.ask_to_quit()
        assert not game.may_close()
        assert "save FILE" in game.messages.all[-1].text
        game.ask_to_quit()
        with pytest.raises(BadInput):
            game.may_close()
