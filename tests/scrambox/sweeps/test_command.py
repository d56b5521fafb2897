import re
import shlex
from statistics import NormalDist

import pytest

from scrambox import Sandbox
from scrambox.cli import sweep
from tests.scrambox.sweeps.cases import rows_of


def test_a_grid_gives_ordered_rows_that_can_be_run_again(cli, pile):
    ran = cli("sweep", pile, "--vary", "level=1,0.5", "--seeds", "4,3", "--csv", "out.csv", "--jobs", 1)
    rows = rows_of("out.csv")
    assert ran.status == 0
    assert [(row["level"], row["seed"], row["outcome"]) for row in rows] == [
        *(("1", "4", "failed"), ("1", "3", "failed"), ("0.5", "4", "held"), ("0.5", "3", "held"))
    ]
    assert rows[0]["failed_line"] == "pile.scn:9: expect $start < 1.5e6"
    assert [cli(*shlex.split(row["again"])[1:]).status for row in rows[1:3]] == [1, 0]


def test_extremes_are_those_of_every_tick(cli, write):
    lines = ["paste t0_pile 0 64 0 name=pile", "commission pile power", "inject reactivity pile 1200"]
    write("a.scn", "\n".join([*lines, "wait 5s"]))
    cli("sweep", "a.scn", "--seeds", 1, "--measure", "pile.model.power", "--csv", "out.csv")
    with Sandbox.new() as box:
        for line in lines:
            box.do(line)
        powers = [box["pile.model.power"], *(box.run(ticks=1) or box["pile.model.power"] for _ in range(100))]
    found = [float(rows_of("out.csv")[0][f"pile.model.power.{each}"]) for each in ("last", "min", "max")]
    assert found == [powers[-1], min(powers), max(powers)]
    assert max(powers) > max(powers[::20])


def test_the_containment_fails_as_often_as_its_fragility_says(cli):
    ran = cli("sweep", "sweeps/containment", "--seeds", 30, "--set", "hydrogen_kg=51", "--csv", "a.csv", "--jobs", 1)
    rows = rows_of("a.csv")
    failed, low, high = re.search(r"fails in (\d+) of 30 .* interval (.*)% to (.*)%", ran.out).groups()
    assert int(failed) == sum(row["outcome"] == "failed" for row in rows)
    load_pa = max(float(row["unit.containment.pressure.max"]) for row in rows) - 101_325
    assert float(low) < 100 * NormalDist(1, 0.15).cdf(load_pa / 113_000) < float(high) < float(low) + 40


def test_the_flow_that_is_found_does_give_that_dnbr(cli, tmp_path):
    question = "--find", "unit.model.mdnbr.min=1.3", "--against", "flow", "--plot", "a.png", "--jobs", 1
    ran = cli("sweep", "sweeps/dnbr", "--vary", "speed=0.6,0.55", *question)
    flow, speed = re.search(r"reaches 1.3 at flow = (\S+) kg/s, with speed = (\S+) ", ran.out).groups()
    cli("sweep", "sweeps/dnbr", "--vary", f"speed={speed}", "--csv", "a.csv")
    [row] = rows_of("a.csv")
    assert (float(row["flow"]), float(row["unit.model.mdnbr.min"])) == pytest.approx((float(flow), 1.3), rel=0.01)
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_a_threshold_that_is_never_crossed_gives_status_1(cli, pile):
    ran = cli("sweep", pile, "--vary", "level=0.5,1", "--find", "start=5", "--jobs", 1)
    assert (ran.status, "start does not cross 5 W" in ran.out) == (1, True)


def test_users_text_stays_text(cli, pile, tmp_path):
    notes = r"note==1+1,$\frac{$,-5,_a"
    assert cli("sweep", pile, "--vary", notes, "--csv", "a.csv", "--plot", "a.svg", "--jobs", 1).status == 0
    rows = rows_of("a.csv")
    assert [row["note"] for row in rows] == ["'=1+1", r"$\frac{$", "-5", "_a"]
    assert shlex.split(rows[1]["again"])[-1] == r"note=$\frac{$"
    assert r"$\frac{$" in (tmp_path / "a.svg").read_text(encoding="utf-8")


def test_runs_read_the_files_as_they_were_and_write_none(cli, far_flung, tmp_path, monkeypatch):
    measure = sweep.measure

    def without_the_files(*arguments):
        for file in [*(tmp_path / "parts").iterdir(), *tmp_path.glob("site.world*")]:
            file.unlink()
        return measure(*arguments)

    monkeypatch.setattr(sweep, "measure", without_the_files)
    assert cli("sweep", far_flung, "--vary", "pcm=0,20", "--csv", "a.csv", "--jobs", 1).status == 0
    assert [(row["outcome"], row["pasted"]) for row in rows_of("a.csv")] == [("held", "glass"), ("failed", "glass")]
    assert [file.name for file in (tmp_path / "cases").iterdir()] == ["far.scn"]


@pytest.mark.parametrize("text", ["world chf.table=table.txt\nwait 1t", "config chf.table table.txt"])
def test_a_settings_file_travels_under_its_own_name(cli, write, tmp_path, text):
    write("table.txt", "no table\n")
    ran = cli("sweep", write("a.scn", text), "--seeds", 1)
    assert (ran.status, "table.txt" in ran.err, "cannot read" in ran.err) == (2, True, False)
    assert ran.err == cli("run", tmp_path / "a.scn").err


def test_one_bad_value_costs_only_its_own_run(cli, write):
    write("a.scn", "param block=glass\nsetblock 0 70 0 $block")
    ran = cli("sweep", "a.scn", "--vary", "block=glas,glass", "--csv", "a.csv", "--plot", "a.pdf", "--jobs", 1)
    assert (ran.status, [row["outcome"] for row in rows_of("a.csv")]) == (2, ["error", "held"])
    assert "did you mean 'glass'" in ran.out


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [("print world.tik", (), "world.tick"), ("wait 1t", ("--measure", "world.tik"), "cannot measure world.tik")],
)
def test_a_slip_that_needs_a_world_stops_the_sweep_early(cli, write, text, options, cause):
    ran = cli("sweep", write("a.scn", text), "--seeds", 100_000, "--jobs", 1, *options)
    assert (ran.status, ran.out, cause in ran.err) == (2, "", True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("pile.scn", "nothing to sweep"),
        ("water --seeds 2", "one scenario"),
        ("pile.scn --seeds 0", "--set seed=N"),
        ("pile.scn --seeds 1000 --vary level=1..101", "the limit is 100,000"),
        ("pile.scn --vary level=1..101 --vary note=1..100", "the limit is 10,000"),
        ("pile.scn --vary levle=1,2", "did you mean 'level'"),
        ("pile.scn --vary level=1,high", "pile.scn:4"),
        ("pile.scn --vary server.mode=contained,lawless", "lawless"),
        ("pile.scn --vary level=1 --vary LEVEL=2", "twice"),
        ("pile.scn --vary level=1 --set level=2", "both"),
        ("pile.scn --vary seed=1,2", "--seeds"),
        ("pile.scn --seeds 2 --find start=1", "need a --vary"),
        ("pile.scn --vary level=0.5,1 --find strat=1", "did you mean 'start'"),
        ("pile.scn --vary level=0.5,1 --find start=1,3", "decimal point"),
        ("pile.scn --vary level=0.5,1 --find failed=50", "50%"),
        ("pile.scn --seeds 2 --plot a.txt", ".png"),
        ("pile.scn --seeds 2 --csv pile.scn --overwrite", "an input"),
        ("pile.scn --seeds 2 --csv no/a.csv", "cannot write"),
        ("pile.scn --seeds 2 --jobs 0", "--jobs"),
        ("pile.scn --seeds 2 --scheduler 8786", "tcp://HOST:8786"),
        ("cases/far.scn --seeds 2", "keeps its seed"),
        ("lost.scn --seeds 2", "lost.scn:2: cannot read gone.blueprint"),
    ],
)
def test_a_bad_request_gets_one_message_and_runs_nothing(cli, pile, write, monkeypatch, arguments, cause):
    write("cases/far.scn", "world from=a.world")
    write("lost.scn", "wait 1h\npaste gone.blueprint 0 64 0")
    monkeypatch.setattr(sweep, "measure", lambda *arguments: pytest.fail("it ran"))
    ran = cli("sweep", *arguments.split())
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (2, "", 1)
    assert cause in ran.err
