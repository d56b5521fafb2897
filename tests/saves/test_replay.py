import math
import re
import struct

import pytest

from blocks.blueprints import bundled_blueprints
from saves.replay import Replay
from scrambox import BadInput, Diverged, Refused, Sandbox, Watch
from systems import simulation
from tests.saves.worlds import (
    PASTE,
    query,
    replay_to_end,
    rewrite_snapshot,
    start_transient,
)


@pytest.fixture
def world(tmp_path):
    """Commands at ticks 0 and 200, on both sides of a save, and a last snapshot at tick 450."""
    path = tmp_path / "site.world"
    with Sandbox.new(seed=2, path=path) as box:
        start_transient(box)
        box.do("join stranger team=south")
        box.run(ticks=200)
        box.do("mark here 1 70 1")
        box.save()
        with pytest.raises(Refused):
            box.do("as stranger rods pile 0")
        box.do("inject reactivity pile 25")
        box.run(ticks=250)
    return path


def test_a_replay_ends_where_play_did_in_steps_of_any_size(world):
    with Sandbox.open(world) as box:
        expected = box.state_hash()
    for stride in (1, 7, 200, 10_000):
        with Replay(world) as replay:
            ran = 0
            while not replay.finished:
                ran += replay.advance(stride)
            assert (ran, replay.commands_applied, replay.hashes_checked) == (450, 9, 5)
            assert replay.simulation.state_hash() == expected


def test_a_watching_replay_stops_on_both_sides_of_a_ticks_commands(world):
    seen = []
    with Replay(world) as replay:
        while not replay.finished:
            replay.advance(1000, [Watch("world.tick", -math.inf, 300)])
            seen.append((replay.simulation.tick, replay.commands_applied))
    assert {(0, 6), (200, 6), (200, 9), (300, 9)} <= set(seen)


def test_a_tampered_command_is_traced_to_its_tick_component_and_field(world):
    query(world, "UPDATE commands SET line = replace(line, '25', '26') WHERE line LIKE 'inject%25'")
    with pytest.raises(Diverged, match=r"tick 400: .*cores.* differ; at the next snapshot \(tick 450\)") as caught:
        replay_to_end(world)
    assert caught.value.tick == 400
    assert re.search(
        rf"{caught.value.component} record 0, field \S+: \S+ in replay, \S+ in the file", str(caught.value)
    )


def test_a_divergence_shows_its_cause_as_well_as_its_consequences(world):
    query(world, "UPDATE commands SET line = replace(line, '25', '26') WHERE line LIKE 'inject%25'")
    with pytest.raises(Diverged, match=r"journal_entry record \d+, field detail: .*26' in replay, .*25' in the file"):
        replay_to_end(world)


def test_a_divergence_after_the_last_snapshot_says_why_it_names_no_record(world):
    query(world, "DELETE FROM snapshots WHERE tick = 450")
    query(world, "UPDATE commands SET line = replace(line, '25', '26') WHERE line LIKE 'inject%25'")
    with pytest.raises(Diverged, match=r"tick 400: .*cores.* differ; no later snapshot shows in which record"):
        replay_to_end(world)


def test_a_tampered_record_is_shown_with_both_values(world):
    query(world, "UPDATE commands SET line = 'mark here 1 71 1' WHERE line LIKE 'mark here%'")
    with pytest.raises(Diverged, match=r"tick 200: marker .* field position.*71.* in replay, .*70.* in the file"):
        replay_to_end(world)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ("line = 'as stranger rods pile 0' WHERE line LIKE 'mark here%'", "was accepted, but in replay it is refused"),
        ("line = 'as owner rods pile 0' WHERE refusal IS NOT NULL", "was refused .*, but in replay it is accepted"),
    ],
)
def test_another_outcome_of_a_command_is_a_divergence(world, change, complaint):
    query(world, f"UPDATE commands SET {change}")
    with pytest.raises(Diverged, match=f"tick 200: .*{complaint}"):
        replay_to_end(world)


@pytest.mark.parametrize("line", ["explode now", "", "fill 'open", "help", "export 0 0 0 1 1 1 out", "\x1b[2J"])
def test_a_malformed_log_line_is_bad_input(world, line, monkeypatch):
    monkeypatch.chdir(world.parent)
    query(world, "UPDATE commands SET line = ? WHERE line LIKE 'mark here%'", line)
    with pytest.raises(BadInput, match=r"site\.world: it is damaged: the logged command .* at tick 200") as caught:
        replay_to_end(world)
    assert str(caught.value).isprintable()
    assert [file.name for file in world.parent.iterdir()] == ["site.world"]


def overwrite_field(pool, field, packed):
    def change(state):
        fields = state["plants"][1][pool]["fields"]
        fields[field] = packed + fields[field][len(packed) :]

    return change


def test_a_tampered_snapshot_is_named(world):
    rewrite_snapshot(world, -1, overwrite_field("cores", "kinetics.power_w", struct.pack("<d", 123.0)))
    with pytest.raises(Diverged, match=r"tick 450: cores differs from the snapshot.*kinetics\.power_w.* 123\.0 in the"):
        replay_to_end(world)
    with pytest.raises(BadInput, match=r"snapshot of tick 450 does not match the hashes saved with it \(cores differs"):
        Sandbox.open(world)


def test_a_snapshot_whose_links_lead_nowhere_never_reaches_a_kernel(world):
    rewrite_snapshot(world, -1, overwrite_field("plants", "core", struct.pack("<q", 10**9)))
    with pytest.raises(BadInput, match=r"plants\.core leads outside its pool"):
        Sandbox.open(world)


def test_a_pasted_file_is_not_needed_again_and_its_path_is_not_kept(tmp_path):
    design = tmp_path / "private-folder" / "secret-name.blueprint"
    design.parent.mkdir()
    design.write_text(bundled_blueprints()["t0_pile"] + "setblock 0 5 0 glass\n", encoding="utf-8")
    with Sandbox.new(path=tmp_path / "site.world") as box:
        box.do("join owner")
        box.do(f"paste {design} 2 64 2 name=pile")
        box.do(f"paste {design.name} 22 64 2", folder=design.parent)
        box.run(seconds=3)
        expected = box.state_hash()
    design.unlink()
    assert replay_to_end(tmp_path / "site.world")[:2] == (60, expected)
    for trace in (b"private-folder", b"secret-name"):
        assert trace not in (tmp_path / "site.world").read_bytes()


def test_a_file_that_was_pasted_by_mistake_is_not_kept(tmp_path):
    (tmp_path / "diary.txt").write_text("dear diary")
    with Sandbox.new(path=tmp_path / "site.world") as box:
        with pytest.raises(BadInput):
            box.do("paste diary.txt 0 64 0", folder=tmp_path)
        box.do("join owner")
    assert not query(tmp_path / "site.world", "SELECT 1 FROM content WHERE digest NOT IN (SELECT state FROM snapshots)")


def test_later_physics_opens_a_world_whole_and_starts_a_new_stretch(world, monkeypatch):
    _, saved, _ = replay_to_end(world)
    old = simulation.PHYSICS_REVISION
    monkeypatch.setattr(simulation, "PHYSICS_REVISION", old + 1)
    with Sandbox.open(world) as box:
        assert f"physics revision {old}" in box.notice
        assert "Nothing was lost" in box.notice
        assert box.state_hash() == saved
        box.run(ticks=50)
        expected = box.state_hash()
    assert query(world, "SELECT tick, revision FROM snapshots")[-3:] == [(450, old), (450, old + 1), (500, old + 1)]
    assert replay_to_end(world)[:2] == (500, expected)

    query(world, "UPDATE commands SET line = replace(line, '25', '26') WHERE line LIKE 'inject%25'")
    with pytest.raises(Diverged, match=f"recorded under physics revision {old} .* to be expected"):
        replay_to_end(world)


def test_worlds_replay_in_a_new_process_on_another_processor(tmp_path, replay_on_another_processor):
    untripped = {"protection.disabled": "HIGH_FLUX,SHORT_PERIOD"}
    runs = {
        "hills": ({"terrain": "hills"}, ["fill -20 40 -20 20 90 -19 glass", "break 5 50 40", "undo"]),
        "transient": ({}, [PASTE, "commission pile power", "rods pile 0.2 bank=2", "set pile/fan running false"]),
        "burst": (untripped, [PASTE, "commission pile power level=0.01", "inject reactivity pile 1200"]),
    }
    expected = []
    for name, (settings, lines) in runs.items():
        with Sandbox.new(seed=7, settings=settings, path=tmp_path / name, heavy=True) as box:
            for line in ["join owner", *lines]:
                box.do(line)
                box.run(ticks=3)
            if name == "burst":
                assert box["pile.model.reactivity.dollars"] > 1
            box.run(seconds=20)
            expected.append((box.tick, box.state_hash(), box.tick + 2))
    assert [replay_on_another_processor(tmp_path / name) for name in runs] == expected
