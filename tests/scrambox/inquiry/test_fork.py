import sqlite3
from contextlib import closing

import pytest

from scrambox import BadInput, Recording, Sandbox
from scrambox.inquiry.fork import Fork, WhatIf
from tests.scrambox.pasts import COMPUTER, PILE, play, saved

REGULATED = (*PILE, *COMPUTER, "as ada script load 512 64 516 power_regulator level=0.6")


def outcomes(fork):
    fork.run(ticks=fork.end_tick)
    return {given.line: outcome for given, outcome in fork.departures}


def number_of(recording, text):
    return next(each.number for each in recording.log() if text in each.line)


@pytest.mark.parametrize("from_tick", [0, 20, 45, 100, 300])
def test_a_fork_that_changes_nothing_gives_the_same_bits_and_log_with_its_script_run_live(from_tick):
    with (
        play(*REGULATED, 5, "as eve break pile/fan", "as eve rods pile 0", 10) as box,
        Recording.of(box) as recording,
        Fork(recording, WhatIf(from_tick=from_tick)) as fork,
    ):
        assert outcomes(fork) == {}
        assert (fork.state_hash(), fork.view.log()) == (box.state_hash(), recording.log())


def test_a_script_answers_to_what_now_happens():
    with (
        play(*REGULATED, 420) as box,
        Recording.of(box) as recording,
        Fork(recording, WhatIf(commands=["inject reactivity pile -60"], from_tick=400)) as fork,
    ):
        outcomes(fork)
        assert fork["pile.model.fission"] == pytest.approx(0.6, abs=0.03)
        assert fork["pile.model.rods"] < box["pile.model.rods"] - 0.005


def test_commands_that_go_otherwise_are_listed():
    steps = (*PILE, "as ada claim 30 30", "as eve setblock 485 64 485 brick", 1, "config server.mode realistic")
    with play(*steps, "as eve break pile/fan", 1) as box, Recording.of(box) as recording:
        what_if = WhatIf({"server.mode": "contained"}, [number_of(recording, "claim")])
        with Fork(recording, what_if) as fork:
            assert {line: outcome.partition(":")[0] for line, outcome in outcomes(fork).items()} == {
                "as ada claim 30 30": "left out",
                "as eve setblock 485 64 485 brick": "now allowed",
                "config server.mode realistic": "left out, since the fork holds that setting",
                "as eve break pile/fan": "now refused",
            }
            assert (fork["block@pile/fan"], box["block@pile/fan"]) == ("fan", "air")
        with Fork(recording, WhatIf(without=[number_of(recording, "paste")])) as fork:
            assert outcomes(fork)["as ada commission pile power"].startswith("no longer applies")


def test_another_seed_and_terrain_give_the_world_that_they_would_have():
    steps = ("join ada", "as ada paste t0_pile 0 100 0 name=pile", "as ada commission pile power", 2)
    with (
        play(*steps) as box,
        Recording.of(box) as recording,
        Fork(recording, WhatIf({"seed": "9", "terrain": "hills"})) as fork,
    ):
        outcomes(fork)
        with Sandbox.new(9, {"server.mode": "realistic", "terrain": "hills"}) as wanted:
            for step in steps[:-1]:
                wanted.do(step)
            wanted.run(2)
            assert fork.state_hash() == wanted.state_hash()
        with Recording.of(fork.box) as again:
            again.run(2)
            assert again.state_hash() == fork.state_hash()


@pytest.mark.parametrize(
    ("what_if", "message"),
    [
        (WhatIf({"seed": "2"}, from_tick=5), "only from the start"),
        (WhatIf({"server.mod": "contained"}), "server.mode"),
        (WhatIf({"server.mode": "wild"}), "wild"),
        (WhatIf(without=[999]), "no command 999"),
        (WhatIf(without=[13]), "script's order"),
        (WhatIf(without=[3], from_tick=5), "before the fork begins"),
        (WhatIf(from_tick=41), "has no 0:00:02.05"),
        (WhatIf(commands=["as eve rods pile 0"], from_tick=5), "NOT_A_MEMBER"),
    ],
)
def test_a_what_if_that_cannot_be_played_says_why(what_if, message):
    with play(*REGULATED, 2) as box, Recording.of(box) as recording, pytest.raises(BadInput, match=message):
        Fork(recording, what_if)


def test_a_line_in_a_log_reads_and_writes_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.blueprint").write_text("setblock ~ ~ ~ brick")
    path = saved(tmp_path / "sent.world", "setblock 0 64 0 brick", "setblock 1 64 0 brick", "setblock 2 64 0 brick", 1)
    with closing(sqlite3.connect(path)) as database, database:
        for old, new in (("1 64 0", "export 0 64 0 0 64 0 out.blueprint"), ("2 64 0", "paste mine.blueprint 5 64 5")):
            database.execute("UPDATE commands SET line = ? WHERE line LIKE ?", (new, f"%{old}%"))
    with Recording.open(path) as recording, Fork(recording, WhatIf()) as fork:
        assert ["reads and writes no file" in each for each in outcomes(fork).values()] == [True, True]
    assert sorted(each.name for each in tmp_path.iterdir()) == ["mine.blueprint", "sent.world"]
