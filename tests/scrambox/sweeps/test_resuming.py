import os
import subprocess
import sys
from pathlib import Path

from scrambox.cli import sweep
from scrambox.cli.cluster import Lost
from scrambox.cli.workers import results_as_done
from systems import simulation

COMMAND = "sweep", "pile.scn", "--vary", "level=0.4..1:0.2", "--jobs", "1"

KILLED_IN_A_WRITE = """
import os
from scrambox.cli import main
from scrambox.sweeps.record import Record

keep = Record.keep

def keep_or_die(record, number, run):
    if number == 2:
        # With no cache, the pages of the open transaction reach the file.
        record._database.executescript("PRAGMA cache_size = 0; BEGIN")
        run.detail = "torn" * 100_000
        keep(record, number, run)
        os._exit(9)
    keep(record, number, run)

Record.keep = keep_or_die
main()
"""


def test_a_sweep_killed_in_a_write_goes_on_to_the_same_file(cli, pile):
    assert subprocess.run([sys.executable, "-c", KILLED_IN_A_WRITE, *COMMAND, "--csv", "a.csv"]).returncode == 9
    assert not Path("a.csv").exists()
    assert "2 of 4 runs" in cli(*COMMAND, "--csv", "a.csv").err
    assert cli(*COMMAND, "--csv", "whole.csv", "--fresh").err == ""
    assert Path("a.csv").read_bytes() == Path("whole.csv").read_bytes()


def test_after_ctrl_c_only_the_rest_is_run(cli, pile, monkeypatch):
    measure, levels = sweep.measure, []

    def interrupted(parcel, tags, scenario):
        levels.append(scenario.parameters["level"])
        if len(levels) == 3:
            raise KeyboardInterrupt
        return measure(parcel, tags, scenario)

    monkeypatch.setattr(sweep, "measure", interrupted)
    assert "Stopped after 2 of 4 runs" in cli(*COMMAND).err
    assert cli(*COMMAND).status == 0
    assert levels == ["0.4", "0.6", "0.8", "0.8", "1"]


def test_results_of_anything_else_are_not_used(cli, far_flung, write, monkeypatch):
    def is_reused(*options):
        ran = cli("sweep", far_flung, "--vary", "pcm=0", *options)
        assert ran.status == 0
        return "Kept" in ran.err

    assert [is_reused(), is_reused(), is_reused("--plot", "a.png")] == [False, True, True]
    assert not is_reused("--set", "server.mode=realistic")
    assert not is_reused("--measure", "world.tick")
    for name in (far_flung, "parts/extras.inc", "parts/slab.blueprint"):
        write(name, Path(name).read_text() + "setblock 0 99 9 glass\n")
        assert not is_reused()
    monkeypatch.setattr(simulation, "PHYSICS_REVISION", 99)
    assert not is_reused()


def test_only_a_sweeps_own_unchanged_file_is_replaced_unasked(cli, pile):
    command = *COMMAND, "--csv", "a.csv"
    assert [cli(*command).status, cli(*command).status] == [0, 0]
    assert "--overwrite" in cli(*command, "--seeds", 2).err
    written = Path("a.csv").read_bytes()
    Path("a.csv").write_bytes(resaved := written.replace(b",", b";"))
    assert (cli(*command).status, Path("a.csv").read_bytes()) == (2, resaved)
    assert (cli(*command, "--overwrite").status, Path("a.csv").read_bytes()) == (0, written)


def test_a_file_made_during_the_runs_is_spared(cli, pile, write, monkeypatch):
    measure = sweep.measure
    monkeypatch.setattr(sweep, "measure", lambda *arguments: write("a.csv", "mine") and measure(*arguments))
    assert (cli(*COMMAND, "--csv", "a.csv").status, Path("a.csv").read_text()) == (2, "mine")


def deadly(task):
    if task == "always" or (isinstance(task, Path) and not task.exists()):
        if isinstance(task, Path):
            task.touch()
        os._exit(9)
    return task


def test_a_dead_worker_process_loses_no_other_result(tmp_path):
    tasks = [tmp_path / "once", "always", 2]
    results = dict(results_as_done(deadly, tasks, 2))
    assert isinstance(results.pop(1), Lost)
    assert results == {index: task for index, task in enumerate(tasks) if index != 1}
