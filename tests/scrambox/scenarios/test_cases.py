import pytest

from scrambox import Sandbox
from scrambox.scenarios.library import bundled_names
from tests.saves.worlds import replay_on_another_processor, replay_to_end

CASES = [name for name, path in bundled_names().items() if path.is_file()]
SHORT_CASES = [f"pile/{name}" for name in ("layers", "lost-shaft", "period", "stranger", "walk-away")]
"""Heavy mode hashes two worlds after every tick, which takes minutes for an hour of play."""
TWINS = ("accidents/meltdown-creative", "accidents/meltdown-realistic")
"""These run the same kernels as `meltdown-contained`."""
LONG_CASES = [
    f"cores/{name}" for name in ("positive-scram", "xenon-damping", "xenon-oscillation", "xenon-pit", "xenon-restart")
]
"""These follow a large core through many hours of xenon, so they run only once. `flat-scram` is replayed."""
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
def test_a_bundled_case_passes_and_replays(cli, name):
    ended = run_and_save(cli, name, "case.world")
    assert replay_to_end("case.world")[:2] == ended


@pytest.mark.parametrize("name", SHORT_CASES)
def test_heavy_mode_ends_a_case_in_the_same_state(cli, name):
    assert run_and_save(cli, name, "heavy.world", "--heavy") == run_and_save(cli, name, "plain.world")


def test_every_case_replays_in_a_new_process_on_another_processor(cli, tmp_path):
    paths = {name: tmp_path / f"{number}.world" for number, name in enumerate(REPLAYED) if name not in TWINS}
    ended = [run_and_save(cli, name, path) for name, path in paths.items()]
    assert [replayed[:2] for replayed in replay_on_another_processor(paths.values())] == ended
