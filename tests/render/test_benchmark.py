import pytest

from render import benchmark


@pytest.mark.graphics
def test_an_edit_shows_in_the_next_frame(display, monkeypatch):
    for key in ("DISPLAY", "LIBGL_ALWAYS_SOFTWARE"):
        monkeypatch.setenv(key, display[key])
    assert benchmark.edit_frames(edits=2) == 1
