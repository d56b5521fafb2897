import os
import random
import subprocess
import sys
import time

import pytest

from saves.recorder import SNAPSHOT_COMMANDS, SNAPSHOT_TICKS
from scrambox import Sandbox
from systems.simulation import Simulation
from tests.saves.worlds import folder_contents, query, replay_to_end, start_transient

PLAYER = """
import sys
from scrambox import Sandbox

path, copy, saving = sys.argv[1:]
box = Sandbox.open(path)
for turn in range(100_000):
    box.do(f"setblock {turn % 16} 90 0 {('stone', 'glass', 'wool')[turn % 3]}")
    box.do(f"rods pile {0.3 + turn % 2 / 10} bank=2")
    box.run(ticks=20)
    print(box.tick, flush=True)
    if saving == "own":
        box.save()
    if saving == "copy":
        box.save(copy)
    if saving == "close":
        box.close()
        box = Sandbox.open(path)
"""


@pytest.mark.parametrize("saving", ["never", "own", "copy", "close"])
def test_a_kill_at_any_moment_leaves_a_world_that_opens_whole(tmp_path, saving):
    path, copy = tmp_path / "site.world", tmp_path / "copy.world"
    with Sandbox.new(seed=4, path=path) as box:
        start_transient(box)
        box.run(ticks=20)
        box.save(copy)
    chance, copied = random.Random(saving), 20
    for _ in range(2):
        with subprocess.Popen([sys.executable, "-c", PLAYER, path, copy, saving], stdout=subprocess.PIPE) as child:
            first = child.stdout.readline()
            time.sleep(chance.uniform(0, 0.15))
            child.kill()
            *earlier, acknowledged = map(int, (first + child.stdout.read()).split())
        left = folder_contents(tmp_path)
        tick, state, _ = replay_to_end(path)
        assert folder_contents(tmp_path) == left
        assert tick in (acknowledged, acknowledged + 20)
        with Sandbox.open(path) as box:
            assert (box.tick, box.state_hash(), box.notice) == (tick, state, None)
        # A child that is killed in its first turn may not have made any copy.
        possible = (earlier[-1] if earlier else copied, acknowledged) if saving == "copy" else (20,)
        copied = replay_to_end(copy)[0]
        assert copied in possible
        assert [file.name for file in tmp_path.glob("site*")] == ["site.world"]


@pytest.mark.parametrize("written_bytes", [0, 16, 32, 33, 56, 2000])
def test_a_kill_early_in_the_first_write_leaves_the_world_as_it_was(tmp_path, tmp_path_factory, written_bytes):
    """SQLite's log begins with a header of 32 bytes, and each page in it with one of 24."""
    crashed = tmp_path_factory.mktemp("crashed") / "site.world"
    with Sandbox.new(path=tmp_path / "site.world") as box:
        saved = box.state_hash()
        box.do("join owner")
        subprocess.run(["cp", *tmp_path.iterdir(), crashed.parent], check=True)
    os.truncate(f"{crashed}-wal", written_bytes)
    assert replay_to_end(crashed)[:2] == (0, saved)
    with Sandbox.open(crashed) as box:
        assert (box.state_hash(), box.notice) == (saved, None)


def test_a_crash_loses_less_than_a_second_and_no_command():
    with Sandbox.new(seed=4) as box:
        start_transient(box)
        box.run(ticks=45)
        committed = box.state_hash()
        box.run(ticks=14)
        box.crash()
        assert (box.tick, box.state_hash(), box.notice) == (45, committed, None)
        box.run(ticks=3)
        box.do("scram pile")
        committed = box.state_hash()
        box.crash()
        assert (box.tick, box.state_hash()) == (48, committed)


def test_a_tail_that_cannot_be_repeated_is_reported_and_kept_until_play_goes_on(tmp_path):
    path = tmp_path / "site.world"
    with Sandbox.new(path=path) as box:
        box.do("join owner")
        box.run(ticks=40)
        box.save()
        saved = box.state_hash()
        box.do("mark here 0 70 0")
        box.run(ticks=200)
    query(path, "DELETE FROM snapshots WHERE tick = 240")
    query(path, "UPDATE commands SET line = 'mark there 0 70 0' WHERE line LIKE 'mark%'")
    before = path.read_bytes()
    with Sandbox.open(path) as box:
        assert (box.tick, box.state_hash()) == (40, saved)
        assert "Lost: 10 s of play and 1 command ('mark there 0 70 0')" in box.notice
    assert path.read_bytes() == before
    with Sandbox.open(path) as box:
        box.run(ticks=300)
        expected = box.state_hash()
    assert replay_to_end(path)[:2] == (340, expected)


def test_snapshots_come_with_time_and_with_building(tmp_path):
    with Sandbox.new(path=tmp_path / "site.world") as box:
        box.run(ticks=2 * SNAPSHOT_TICKS + 5)
        for count in range(SNAPSHOT_COMMANDS):
            box.do(f"mark here {count} 70 0")
        box.run(ticks=1)
        box.save()
        box.save()
    ticks = [tick for (tick,) in query(tmp_path / "site.world", "SELECT tick FROM snapshots")]
    assert ticks == [0, 6000, 12_000, 12_005, 12_006]


def test_an_interrupted_tick_is_not_saved(tmp_path, monkeypatch):
    def interrupted(simulation, ticks, watches):
        simulation.world.entities.new_id()
        raise KeyboardInterrupt

    with Sandbox.new(path=tmp_path / "site.world") as box:
        box.run(ticks=7)
        whole = box.state_hash()
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
            patch.setattr(Simulation, "advance", interrupted)
            box.run(ticks=100)
    assert replay_to_end(tmp_path / "site.world")[:2] == (7, whole)
