import shlex

import pytest

from scrambox import Sandbox
from scrambox.scenarios.storm import shrink
from scrambox.scenarios.storm.origin import Origin
from scrambox.scenarios.storm.trial import play_lines
from tests.scrambox.scenarios.storm.faults import FAULTS, PILE, POWER


def test_storms_that_hold_leave_no_file(cli, tmp_path):
    ran = cli("storm", "--seed", -1, "--runs", 2, "--steps", 12, "--jobs", 1, "--artifacts", "kept")
    assert ran.status == 0
    assert [line.split(":")[0] for line in ran.out.splitlines()] == [
        "PASS  seed -1",
        "PASS  seed 0",
        "2 passed, 0 failed",
    ]
    assert not list(tmp_path.iterdir())


def test_several_processes_report_what_one_does(cli):
    one, two = (cli("storm", "--runs", 3, "--steps", 10, "--jobs", jobs) for jobs in (1, 2))
    assert (two.status, two.out) == (0, one.out)


def test_a_storm_starts_from_a_saved_world_and_leaves_it_as_it_was(cli, tmp_path):
    with Sandbox.new(seed=7, path=tmp_path / "my site.world") as box:
        for line in (*PILE, "as owner role pile mate operator", "as stranger claim 9 9", POWER):
            box.do(line)
        box.run(seconds=2)
    saved = (tmp_path / "my site.world").read_bytes()
    arguments = "storm", "--from", "my site.world", "--runs", 1, "--steps", 80
    assert cli(*arguments).status == 0
    with pytest.MonkeyPatch.context() as patch:
        FAULTS["a stranger breaks a fan"].plant(patch)
        ran = cli(*arguments)
        assert (ran.status, " at pile, and may not build" in ran.out) == (1, True)
        assert cli("run", "storm-0.scn").status == 1
    assert cli("run", "storm-0.scn").status == 0
    assert (tmp_path / "my site.world").read_bytes() == saved


def test_a_storm_finds_a_missing_guard_and_says_how_to_see_it_again(cli, write, tmp_path):
    earlier = write("kept/storm-1.scn", "# Edited since.")
    with pytest.MonkeyPatch.context() as patch:
        FAULTS["a stranger breaks a fan"].plant(patch)
        ran = cli("storm", "--seed", 1, "--runs", 1, "--set", "server.mode=contained", "--artifacts", "kept")
        where, what, again, kept, short, total = ran.out.splitlines()
        assert (ran.status, total) == (1, "0 passed, 1 failed (seed 1)")
        assert where.startswith("FAIL  seed 1, step ")
        assert what.endswith(", and may not build")
        assert kept == "  kept in kept/storm-1-2.scn"
        assert short.endswith("steps: scrambox run kept/storm-1-2.scn")
        assert len((tmp_path / "kept/storm-1-2.scn").read_text().splitlines()) <= 10
        assert cli("run", "kept/storm-1-2.scn").status == 1
        assert cli(*shlex.split(again)[2:], "--no-shrink").out.splitlines()[:2] == [where, what]
    assert cli("run", "kept/storm-1-2.scn").status == 0
    assert earlier.read_text() == "# Edited since."


def test_shrinking_keeps_only_what_the_failure_needs(monkeypatch):
    FAULTS["a stranger drives the rods"].plant(monkeypatch)
    lines = [*PILE, "wait 1s", "as mate claim 0 0", "as stranger undo", "reload", "as stranger rods pile 0"]
    failed = play_lines(Origin(0, {"terrain": "hills"}), lines)
    short = shrink.shrink(failed)
    assert (short.lines, short.origin.settings) == ([PILE[0], PILE[2], PILE[3], lines[-1]], {})
    monkeypatch.setattr(shrink, "BUDGET_STEPS", 1)
    assert len(short.lines) < len(shrink.shrink(failed).lines) < len(lines)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--runs 0", "--runs"),
        ("--jobs 0", "--jobs"),
        ("--from missing.world --jobs 1", "missing.world"),
        ("--from file --jobs 1", "file"),
        ("--steps -3", "--steps"),
        (f"--seed {2**63}", "--seed"),
        (f"--seed {2**63 - 1000} --runs 2000", "the last run's seed"),
        ("--set terrain", "KEY=VALUE"),
        ("--set terain=flat", "did you mean 'terrain'"),
        ("--set server.mode=lawless", "lawless"),
        ("--set seed=1", "--seed"),
        ("--artifacts file/kept", "cannot write file/kept"),
    ],
)
def test_a_bad_request_gets_one_message_and_runs_nothing(cli, write, arguments, cause):
    write("file", "")
    ran = cli("storm", *arguments.split())
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (2, "", 1)
    assert cause in ran.err
