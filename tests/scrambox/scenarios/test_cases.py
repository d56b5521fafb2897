import pytest

from scrambox import Sandbox
from scrambox.scenarios.library import bundled_names

CASES = [name for name, path in bundled_names().items() if path.is_file()]
SHORT_CASES = [f"pile/{name}" for name in ("layers", "lost-shaft", "period", "stranger", "walk-away")]
"""Heavy mode hashes two worlds after every tick, which takes minutes for an hour of play."""
LONG_CASES = [
    *(f"cores/xenon-{name}" for name in ("damping", "oscillation", "pit", "restart")),
    *("cores/positive-scram", "water/by-hand", "accidents/meltdown-contained", "accidents/meltdown-creative"),
]
"""These take hours of play, so they run only once. `flat-scram` and `meltdown-realistic` are replayed for them."""
REPLAYED = [name for name in CASES if name not in LONG_CASES]


def run_and_save(cli, name, path, *options):
    """Return the tick and the state hash at which a case ended."""
    ran = cli("run", name, "--save", path, *options)
    assert ran.status == 0, ran.out + ran.err
    with Sandbox.open(path, readonly=True) as box:
        return box.tick, box.state_hash()


def test_the_cases_are_found():
    assert {"pile/period", "pile/walk-away"} <= set(CASES)


@pytest.mark.parametrize("name", LONG_CASES)
def test_a_long_case_passes(cli, name):
    ran = cli("run", name)
    assert ran.status == 0, ran.out + ran.err


@pytest.mark.parametrize("name", REPLAYED)
def test_a_bundled_case_passes_and_replays_on_another_processor(cli, name, replay_on_another_processor):
    ended = run_and_save(cli, name, "case.world")
    assert replay_on_another_processor("case.world")[:2] == ended


@pytest.mark.parametrize("name", SHORT_CASES)
def test_heavy_mode_ends_a_case_in_the_same_state(cli, name):
    assert run_and_save(cli, name, "heavy.world", "--heavy") == run_and_save(cli, name, "plain.world")
