import pytest

from render.play.start import begin
from render.workshop.library import blueprints_folder
from scrambox import Sandbox
from tests.render.play.conftest import controls, enter, face  # noqa: F401


@pytest.fixture
def game(tmp_path, monkeypatch):
    """Flat ground, with the player at 0 64 0 looking east, and an empty data folder."""
    monkeypatch.setattr("platformdirs.user_data_path", lambda *names, **options: tmp_path)
    with Sandbox.new() as box:
        game = begin(box)
        game.pace.paused = True
        yield game


@pytest.fixture
def library(game):
    game.workshop.library.refresh()
    return game.workshop.library


@pytest.fixture
def folder(library):
    return blueprints_folder()
