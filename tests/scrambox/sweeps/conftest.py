import pytest

from scrambox import Sandbox
from tests.scrambox.sweeps.cases import FAR_FLUNG, PILE


@pytest.fixture(autouse=True)
def own_records(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))


@pytest.fixture
def pile(write):
    return write("pile.scn", PILE)


@pytest.fixture
def far_flung(write, tmp_path):
    """A scenario that reads every kind of file, from more than one folder."""
    for name, text in FAR_FLUNG.items():
        write(name, text)
    with Sandbox.new(seed=7, path=tmp_path / "site.world") as box:
        box.do("join owner")
        box.do("paste t0_pile 0 64 0 name=pile")
        box.do("commission pile power")
    return "cases/far.scn"
