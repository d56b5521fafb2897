import gc
import math
import subprocess
import sys
import weakref

import esper
import numpy as np
import pytest

from scrambox import BadInput, Refused, Sandbox, Watch
from tests.saves.worlds import query, replay_to_end, start_transient


@pytest.fixture
def box():
    with Sandbox.new(seed=1) as box:
        yield box


def python(program, folder):
    return subprocess.run([sys.executable, "-c", program], cwd=folder, capture_output=True, text=True)


def test_the_package_and_its_errors_load_without_numba(tmp_path):
    child = python(
        "import sys\nfrom scrambox import BadInput, Diverged, Refused\nprint('numba' in sys.modules)", tmp_path
    )
    assert child.stdout == "False\n"


def test_a_users_file_that_hides_a_package_is_named_but_a_plain_folder_is_fine(tmp_path):
    (tmp_path / "saves").mkdir()
    assert python("from scrambox import Diverged", tmp_path).returncode == 0
    (tmp_path / "world.py").write_text("raise SystemExit('never run')")
    assert "world.py hides Scrambox's own package 'world'" in python("import scrambox", tmp_path).stderr


def test_a_save_in_mid_transient_continues_bit_for_bit(box, tmp_path):
    start_transient(box)
    box.run(ticks=53)
    box.save(tmp_path / "site.world")
    power = box["pile.model.power"]
    with Sandbox.open(tmp_path / "site.world") as reopened:
        for _ in range(300):
            assert reopened.state_hash() == box.state_hash()
            box.run(ticks=1)
            reopened.run(ticks=1)
    assert abs(box["pile.model.power"] / power - 1) > 0.05


def test_worlds_that_take_turns_do_not_touch_one_another():
    def play(box, seed):
        start_transient(box)
        for turn in range(4):
            yield
            box.do(f"setblock {seed} 80 {turn} stone")
            yield
            box.run(ticks=30 + seed)
            box.reload()

    alone = []
    for seed in range(3):
        with Sandbox.new(seed) as box:
            list(play(box, seed))
            alone.append(box.state_hash())
    with Sandbox.new(0) as first, Sandbox.new(1) as second, Sandbox.new(2) as third:
        list(zip(play(first, 0), play(second, 1), play(third, 2), strict=True))
        assert [box.state_hash() for box in (first, second, third)] == alone
    assert len(set(alone)) == 3


def test_collecting_a_forgotten_world_does_not_disturb_the_one_in_use(box):
    forgotten = Sandbox.new()
    box.do("join owner")
    in_use, worlds = esper.current_world, len(esper.list_worlds())
    del forgotten
    gc.collect()
    assert esper.current_world == in_use
    assert len(esper.list_worlds()) < worlds


def test_sections_leave_memory_with_their_chunks_and_come_back(box):
    box.do("join owner")
    box.do("as owner fill 0 64 0 15 70 15 glass")
    held = weakref.ref(box.view.section((0, 4, 0)))
    gc.collect()
    assert held() is not None
    box.do("as owner tp 5000 64 0")
    box.run(ticks=2)
    gc.collect()
    assert held() is None
    box.do("as owner tp 0 72 0")
    assert box["block@3,66,3"] == "glass"


def test_bad_input_is_not_logged_and_a_refusal_is(box, tmp_path):
    start_transient(box)
    box.do("join stranger team=south")
    before = box.state_hash()
    with pytest.raises(BadInput, match="did you mean 'setblock'"):
        box.do("setblok 0 70 0 stone")
    box.do("status pile")
    assert box.state_hash() == before
    with pytest.raises(Refused) as refusal:
        box.do("as stranger rods pile 0")
    box.save(tmp_path / "site.world")
    log = query(tmp_path / "site.world", "SELECT line, refusal FROM commands")
    assert log[-2:] == [("join stranger team=south", None), ("as stranger rods pile 0", refusal.value.reason)]


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"seconds": 1, "ticks": 20},
        *({"seconds": seconds} for seconds in (math.nan, math.inf, -0.01, 3_600_001, 10**400, "10", True)),
        *({"ticks": ticks} for ticks in (math.nan, -1, 1.5, 72_000_001, "10", True)),
    ],
)
def test_run_refuses_what_is_no_length_of_time(box, arguments):
    with pytest.raises(BadInput, match=r"seconds|ticks"):
        box.run(**arguments)
    assert box.tick == 0


def test_seconds_round_to_the_nearest_tick(box):
    for seconds, ticks in [(0, 0), (0.024, 0), (0.026, 1), (0.15, 3), (np.float32(0.35), 7), (np.int64(2), 40)]:
        start = box.tick
        box.run(seconds)
        assert box.tick - start == ticks
    box.run(ticks=np.int64(9))
    assert box["world.tick"] == 60


def test_watching_never_stops_late(box):
    start_transient(box)
    limit = box["pile.model.power"] * 1.05
    with pytest.raises(BadInput, match="did you mean"):
        box.run_watching(10, [Watch("pile.model.powr")])
    while box["pile.model.power"] < limit and box.tick < 2000:
        box.run_watching(2000, [Watch("pile.model.power", -math.inf, limit)])
    with Sandbox.new(seed=1) as stepped:
        start_transient(stepped)
        while stepped["pile.model.power"] < limit and stepped.tick < 2000:
            stepped.run(ticks=1)
        assert 1 < box.tick == stepped.tick < 2000


def test_saving_to_its_own_file_by_any_name_keeps_it_as_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Sandbox.new(path="site?#%20 é.world") as box:
        monkeypatch.chdir(tmp_path.parent)
        box.run(ticks=5)
        box.save(tmp_path / "site?#%20 é.world")
        assert replay_to_end(tmp_path / "site?#%20 é.world")[0] == 5
        box.run(ticks=5)
    assert replay_to_end(tmp_path / "site?#%20 é.world")[0] == 10


def test_a_world_that_cannot_be_made_leaves_no_file(tmp_path):
    with pytest.raises(BadInput, match="terrain"):
        Sandbox.new(settings={"terrain": "lava"}, path=tmp_path / "site.world")
    assert not any(tmp_path.iterdir())


def test_use_after_closing_is_a_clear_error(box):
    box.close()
    box.close()
    uses = [box.save, box.reload, box.crash, box.tags, box.state_hash, lambda: box.run(1), lambda: box.do("help")]
    for use in [*uses, lambda: box["world.tick"], lambda: box.tick, lambda: box.view]:
        with pytest.raises(BadInput, match="closed"):
            use()
