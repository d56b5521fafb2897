import pytest

from tests.systems.yard import Yard


@pytest.fixture
def yard():
    """An empty world with an owner, a team-mate and a stranger at spawn."""
    with Yard() as yard:
        yard.do("join owner team=north", "join mate team=north", "join stranger team=south")
        yield yard


@pytest.fixture
def pile(yard):
    """The same with a cold pile, whose fuel runs from 2 65 2 to 6 69 6."""
    yard.do("as owner paste t0_pile 0 64 0 name=pile")
    return yard


@pytest.fixture
def hot_pile(pile):
    pile.do("as owner commission pile power")
    return pile


@pytest.fixture
def manned(hot_pile):
    """The hot pile with a control room, a backup panel at 0 64 3 and a computer at 0 64 4."""
    for place, block in (("-1 65 4", "control_room_core"), ("0 64 3", "backup_panel"), ("0 64 4", "computer")):
        hot_pile.do(f"as owner setblock {place} {block}")
    hot_pile.run()
    return hot_pile


@pytest.fixture(scope="session")
def commissioned_unit():
    with Yard() as yard:
        yard.do("join owner team=north", "as owner paste pr300 0 64 0 name=unit", "as owner commission unit power")
        yield yard


@pytest.fixture
def unit(commissioned_unit):
    """PR-300 at full power."""
    with Yard(like=commissioned_unit) as yard:
        yield yard


@pytest.fixture(scope="session")
def commissioned_channel():
    with Yard() as yard:
        yard.do("join owner team=north", "as owner paste t1_channel 0 64 0 name=unit", "as owner commission unit power")
        yield yard


@pytest.fixture
def channel(commissioned_channel):
    """The channel reactor at full power."""
    with Yard(like=commissioned_channel) as yard:
        yield yard
