import gc
import random
import tempfile
from pathlib import Path

import pytest

from scrambox import BadInput, Recording, Refused, Sandbox
from scrambox.recording import open_at
from tests.scrambox.pasts import COMPUTER, PILE, go_on, play, saved

MOMENTS = (0, 1, 199, 200, 3010, 5999, 6000, 6001, 6020, 6400)


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    """A world that runs past a snapshot with a script, and its hash just after the commands of some ticks."""
    path, hashes = tmp_path_factory.mktemp("worlds") / "pile.world", {}
    with play(*PILE, *COMPUTER, "as ada script load 512 64 516 power_regulator level=0.6") as box:
        for tick in MOMENTS:
            box.run(ticks=tick - box.tick)
            if tick % 2 == 0:
                go_on(box, f"as eve setblock 490 {64 + tick % 97} 490 brick", "as eve rods pile 0")
            hashes[tick] = box.state_hash()
        box.save(path)
    return path, hashes


def test_seeking_in_any_order_gives_the_bits_that_were_played(history):
    path, hashes = history
    with Recording.open(path) as recording:
        for tick in random.Random(1).choices(MOMENTS, k=24):
            recording.seek(ticks=tick)
            assert (recording.tick, recording.state_hash()) == (tick, hashes[tick])


def test_a_seek_starts_from_the_nearest_snapshot(history):
    with Recording.open(history[0]) as recording:
        recording.seek(ticks=6400)
        assert recording.replay.hashes_checked < 5
        assert recording.finished


@pytest.mark.parametrize("tick", MOMENTS[:-1])
def test_a_world_that_is_taken_over_has_its_past_and_a_new_future_that_replays(history, tick, tmp_path):
    path, hashes = history
    before = path.read_bytes()
    with open_at(path, tick) as box:
        assert (box.state_hash(), box.notice) == (hashes[tick], None)
        go_on(box, 1.5, "as ada scram pile", 11)
        box.save(tmp_path / "new.world")
        ending, log = box.state_hash(), box.view.log()
    with Recording.open(tmp_path / "new.world") as recording:
        recording.run(ticks=recording.end_tick)
        assert (recording.state_hash(), recording.log()) == (ending, log)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_a_recording_answers_questions_and_refuses_changes(history):
    with Recording.open(history[0]) as recording:
        recording.seek(10)
        before = recording.state_hash()
        assert "formed" in recording.do("status pile")
        with pytest.raises(Refused):
            recording.do("as eve get pile.model.power")
        with pytest.raises(BadInput, match="take it over"):
            recording.do("as eve rods pile 0")
        with pytest.raises(BadInput, match=r"runs from 0:00:00.00 to 0:05:20.00, so it has no 0:05:20.05"):
            recording.seek(ticks=6401)
        assert recording.view.log() == [each for each in recording.log() if each.tick <= 200]
        assert recording.events()[-1].tick == 6400
        assert recording.state_hash() == before
    with pytest.raises(BadInput, match="closed"):
        recording.seek(0)


def test_a_recording_of_a_sandbox_has_what_is_not_yet_written_and_nothing_later():
    with play(*PILE, 0.55) as box, Recording.of(box) as recording:
        played = box.state_hash()
        go_on(box, "as ada scram pile", 2)
        recording.run(60)
        assert (recording.tick, recording.state_hash()) == (11, played)


def test_events_that_a_short_journal_has_dropped_come_from_earlier_snapshots(tmp_path):
    with play(*PILE, 1, "as eve scram pile", settings={"journal.max_entries_per_station": 4}) as box:
        box.save()
        go_on(box, *(step for _ in range(6) for step in (1, "as ada role pile ada OWNER", "as ada key pile in")))
        assert "trip" not in {each.kind for each in box.view.events()}
        with Recording.of(box) as recording:
            assert [each.actor for each in recording.events() if each.kind == "trip"] == ["eve"]


def test_a_recording_that_is_dropped_leaves_no_temporary_file(tmp_path, monkeypatch):
    path = saved(tmp_path / "pile.world", "join ada", 1)
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    Recording.open(path).seek(1)
    gc.collect()
    assert list(scratch.iterdir()) == []


def test_a_world_replays_and_forks_after_its_files_are_deleted(cli, tmp_path):
    (sources := tmp_path / "sources").mkdir()
    with Sandbox.new() as other:
        go_on(other, "fill 0 64 0 2 66 2 brick", "export 0 64 0 2 66 2 hut.schem", folder=sources)
    (sources / "wall.blueprint").write_text("fill ~ ~ ~ ~3 ~2 ~ loud")
    (sources / "loud.toml").write_text('[blocks.loud]\nlike = "brick"')
    (sources / "stop.lua").write_text("if time > 3 then request_trip() end")
    steps = ("pack add loud.toml", "paste wall.blueprint 480 64 480", "paste hut.schem 470 64 480")
    with play(*PILE, *COMPUTER, *steps, "as ada script load 512 64 516 stop.lua", 6, folder=sources) as box:
        assert box["pile.trip.source"] == "LUA"
        box.save(world := tmp_path / "site.world")
        played = box.state_hash()
    for file in sources.iterdir():
        file.unlink()
    before = {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in tmp_path.iterdir() if file.is_file()}

    assert played in cli("replay", world).out
    assert played in cli("replay", world, "--fork", sources / "same.world").out
    for arguments in (["log"], ["why"], ["inspect", "--at", "2s"], ["diff", sources / "same.world"]):
        assert cli(arguments[0], world, *arguments[1:]).status == 0
    assert {
        file: (file.read_bytes(), file.stat().st_mtime_ns) for file in Path().cwd().iterdir() if file.is_file()
    } == before
