from contextlib import ExitStack
from pathlib import Path

import pytest

from render.play.controls import Controls
from render.play.start import begin
from render.timeline.opening import open_replay, open_scenario


@pytest.fixture(autouse=True)
def _own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))


@pytest.fixture(scope="session")
def blown(tmp_path_factory):
    """It trips at tick 2006, bursts at 2037 and ends at 3240."""
    show, path = open_scenario(Path("accidents/it-blew-up")), tmp_path_factory.mktemp("replay") / "blown.world"
    with show.box:
        show.run(ticks=10_000)
        show.fork(path)
    return path


class Viewer:
    """The window's logic on a show, with no window."""

    def __init__(self, show, preferences=None):
        self.game = begin(show, preferences)
        self.controls = Controls(self.game)

    @property
    def said(self):
        return self.game.messages.all[-1].text

    def frames(self, count=2):
        for _ in range(count):
            self.controls.update(0.05)
            self.game.look()

    def press(self, *chords):
        for chord in chords:
            for act in (self.controls.press_key, self.controls.release_key):
                for key in chord.split("+"):
                    act(key)
            self.frames()
        return self.game.box.tick

    def enter(self, line):
        self.game.console.line.insert(line)
        self.game.console.submit()
        said = self.said
        self.frames()
        return said


@pytest.fixture
def view():
    with ExitStack() as stack:

        def view(show, preferences=None):
            stack.enter_context(show.box)
            return Viewer(show, preferences)

        yield view


@pytest.fixture
def viewer(view, blown):
    """Paused at 1:30, before anything has gone wrong."""
    return view(open_replay(blown, 1800))
