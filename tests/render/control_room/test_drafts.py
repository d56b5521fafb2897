from pathlib import Path

import pytest

from components.errors import BadInput
from render.control_room import drafts as module
from render.control_room.drafts import Drafts
from tests.render.sites import PILE, site

PLACE = (512, 64, 516)
WORLD = Path("/worlds/it's #1.world")


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "data_folder", lambda: tmp_path / "a=b c")
    with site(*PILE, "as owner setblock 512 64 516 computer", "join eve team=south") as game:
        game.run_ticks(1)
        yield game


def computer(game):
    [only] = game.box.view.computers("pile", game.actor.name)
    return only


def test_a_draft_outlives_the_window_and_belongs_to_one_world(game):
    Drafts(game.actor, WORLD).edit(PLACE, "-- ünfinished %s ##\nif")
    assert Drafts(game.actor, WORLD).text(computer(game)) == "-- ünfinished %s ##\nif"
    assert Drafts(game.actor, Path("/elsewhere") / WORLD.name).text(computer(game)) == ""


def test_a_draft_goes_only_once_the_world_has_it_and_comes_back_when_it_is_stopped(game):
    drafts, text = Drafts(game.actor, WORLD), "print(memory.level * period)"
    drafts.edit(PLACE, "\nx = = 1")
    assert not drafts.load(computer(game), "")
    assert ":2: unexpected symbol" in game.messages.all[-1].text
    drafts.edit(PLACE, text)
    with pytest.raises(BadInput, match="quoting"):
        drafts.load(computer(game), "level='")
    assert drafts.path(PLACE).read_text() == text
    assert drafts.load(computer(game), "period=2s level=3")
    game.run_ticks(50)
    assert (computer(game).source, computer(game).program.printed) == (text, "6.0")
    assert not drafts.path(PLACE).exists()
    assert not drafts.is_edited(computer(game))
    drafts.stop(computer(game))
    assert (computer(game).program, Drafts(game.actor, WORLD).text(computer(game))) == (None, text)


def test_another_team_can_neither_read_nor_replace_a_script(game):
    game.actor.do("script", "load", *PLACE, "guardian")
    game.actor.become("eve")
    drafts = Drafts(game.actor, WORLD)
    assert (computer(game).program.name, drafts.text(computer(game))) == ("guardian", "")
    drafts.edit(PLACE, "request_trip()")
    assert not drafts.load(computer(game), "")
    assert "eve may not" in game.messages.all[-1].text
    assert drafts.text(computer(game)) == "request_trip()"


def test_text_that_cannot_be_written_is_kept_and_the_cause_is_given(game, tmp_path):
    (tmp_path / "a=b c").write_text("a file where the folder should be")
    drafts = Drafts(game.actor, WORLD)
    assert not drafts.edit(PLACE, "print(1)")
    with pytest.raises(BadInput, match="cannot write"):
        drafts.load(computer(game), "")
    assert drafts.text(computer(game)) == "print(1)"
