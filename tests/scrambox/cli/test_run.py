import csv
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from scrambox import Sandbox
from tests.saves.worlds import folder_contents

ODD_NAME = "=1+[/bold]<b>&"


def read_csv(path):
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.reader(stream))


def test_a_folder_runs_in_order_and_goes_on_past_failures(cli, write, tmp_path):
    write("s/c.scn", "print world.tick")
    write("s/b/x.scn", "wait 2t\nexpect world.tick == 0")
    write("s/a/x.scn", "wait 1t\nexpect world.tick == 0")
    write("s/._c.scn", b"\x00\x05\xff")
    assert cli("run", "s").status == 1
    write("s/bad.scn", "wiat 1s")
    ran = cli("run", "s", "--junit", "out.xml", "--artifacts", "kept/worlds")
    assert ran.status == 2
    assert "1 passed, 2 failed, 1 with bad input" in ran.out
    assert "bad.scn:1: unknown command 'wiat'; did you mean 'wait'?" in ran.err
    cases = ElementTree.parse(tmp_path / "out.xml").findall("testsuite/testcase")
    assert [(case.get("name"), case[0].tag) for case in cases] == [
        ("s/a/x.scn", "failure"),
        ("s/b/x.scn", "failure"),
        ("s/bad.scn", "error"),
        ("s/c.scn", "system-out"),
    ]
    for name, tick in (("x.world", 1), ("x-2.world", 2)):
        with Sandbox.open(tmp_path / "kept/worlds" / name) as box:
            assert box.tick == tick


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("b.scn", "did you mean 'a.scn'"),
        ("pile/peroid", "did you mean 'pile/period'"),
        ("empty", "holds no .scn file"),
        ("a.scn --set seed", "KEY=VALUE"),
        ("a.scn --set terain=flat", "did you mean 'terrain'"),
        ("a.scn --set terrain=moon", "moon"),
        ("a.scn pile --save w.world", "--save keeps one world"),
        ("a.scn --save absent/w.world", "cannot write absent/w.world"),
        ("a.scn --csv empty", "it is a folder"),
        ("a.scn --junit a.scn", "also an input"),
        ("a.scn --junit out --csv out", "also another output"),
        ("a.scn --artifacts a.scn/kept", "cannot write a.scn/kept"),
    ],
)
def test_a_bad_request_gets_one_message_and_runs_nothing(cli, write, tmp_path, arguments, cause):
    write("a.scn", "print world.tick")
    (tmp_path / "empty").mkdir()
    ran = cli("run", *arguments.split())
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (2, "", 1)
    assert cause in ran.err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.scn", "empty"]


@pytest.mark.parametrize(
    "arguments",
    [
        "run --junit b.scn a.scn",
        "run a.scn --csv plan.blueprint",
        "run a.scn --junit site.world",
        "run a.scn --csv plain",
        "run a.scn --save b.scn",
        "replay site.world --watch world.tick --csv plain",
        "shot site.world plain",
    ],
)
def test_a_slip_in_an_outputs_name_destroys_nothing(cli, write, tmp_path, arguments):
    for name in ("a.scn", "b.scn", "plan.blueprint"):
        write(name, "setblock 0 70 0 stone")
    for name in ("site.world", "plain"):
        Sandbox.new(path=name).close()
    before = folder_contents(tmp_path)
    ran = cli(*arguments.split())
    assert (ran.status, ran.out) == (2, "")
    assert folder_contents(tmp_path) == before


def test_a_world_in_use_is_not_saved_over_but_one_at_rest_is(cli, write):
    write("a.scn", "wait 3t")
    with Sandbox.new(path="site.world"):
        ran = cli("run", "a.scn", "--save", "site.world")
    assert (ran.status, ran.out) == (2, "")
    assert "open elsewhere" in ran.err
    assert cli("run", "a.scn", "--save", "site.world").status == 0
    assert "at tick 3 " in cli("inspect", "site.world").out


def test_a_failure_reads_as_the_manual_shows_it(cli, write):
    page = (Path(__file__).parents[3] / "docs" / "scenarios.md").read_text(encoding="utf-8")
    failure = re.search(r"```text\n(FAIL.*?)```", page, re.DOTALL)[1]
    write("late.scn", "wait 1.5s\nexpect world.tick < 7")
    assert cli("run", "late.scn").out.startswith(failure)


def test_set_reaches_the_scenarios_that_have_the_param(cli, write):
    write("a.scn", "param time=1s\nwait $time\nexpect world.tick == 60")
    write("b.scn", "world server.view_distance=3\njoin a\nexpect world.loaded_chunks == 25")
    assert cli("run", ".", "--set", "time=3s", "--set", "server.view_distance=2").status == 0


def test_a_path_beats_a_bundled_name(cli, write):
    write("pile/mine.scn", "wait 1t")
    assert "mine.scn" in cli("run", "pile").out


def test_csv_has_a_column_for_each_tag(cli, write, tmp_path):
    write("a.scn", "watch world.tick\nwait 1s\nwatch world.waited\nwait until world.tick == 30 within 1s")
    write("b.scn", "watch world.waited")
    cli("run", "a.scn", "--csv", "one.csv")
    assert read_csv(tmp_path / "one.csv") == [
        ["tick", "time_s", "world.tick", "world.waited"],
        ["0", "0", "0", ""],
        ["20", "1", "20", "0"],
        ["30", "1.5", "30", "0.5"],
    ]
    cli("run", ".", "--csv", "two.csv")
    assert read_csv(tmp_path / "two.csv")[-1] == ["b.scn", "0", "0", "", "0"]


def test_users_text_stays_text(cli, write, tmp_path):
    write(
        "\x1b[31m.scn",
        f"""join {ODD_NAME}
        as {ODD_NAME} paste t0_pile 16 64 16 name=pile
        as {ODD_NAME} scram pile
        watch pile.journal.last_actor
        watch pile.model.reactivity
        expect pile.journal.last_actor == nobody # \x07""",
    )
    ran = cli("run", ".", "--csv", "out.csv", "--junit", "out.xml", "--save", "w.world")
    assert f"is {ODD_NAME}, expected" in ran.out
    assert not {"\x1b", "\x07"} & set(ran.out)
    assert ODD_NAME in ElementTree.parse(tmp_path / "out.xml").find(".//failure").text
    *_, actor, reactivity = read_csv(tmp_path / "out.csv")[-1]
    assert actor == f"'{ODD_NAME}"
    assert float(reactivity) < 0
    assert ODD_NAME in cli("inspect", "w.world").out


@pytest.mark.parametrize("options", [[], ["--csv", "out.csv"]])
def test_sampling_does_not_change_what_a_crash_keeps(cli, write, options):
    write("crash.scn", "watch world.tick\nwait 30t\nwait 5t\ncrash\nexpect world.tick == 30")
    assert cli("run", "crash.scn", *options).status == 0
