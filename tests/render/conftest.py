from contextlib import ExitStack

import pytest

from render.play.start import first_world
from tests.render.desktop import x_server


@pytest.fixture(scope="session")
def display():
    with x_server() as environment:
        yield environment


@pytest.fixture
def fly(display, tmp_path):
    """Open the window in this process, on a world or else on the first one, and return its pilot."""
    from tests.render.pilot import flying

    with ExitStack() as stack:
        yield lambda box=None: stack.enter_context(flying(box or first_world(), display, tmp_path))
