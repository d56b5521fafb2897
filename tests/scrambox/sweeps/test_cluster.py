"""Real schedulers and workers, each in a process of its own. No worker can open a file of the client's."""

import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from scrambox import Sandbox
from scrambox.cli import cluster
from scrambox.sweeps.record import Record
from tests.scrambox.scenarios.storm.faults import FAULTS, PILE, POWER
from tests.scrambox.sweeps.cases import rows_of

ROOT = Path(__file__).parents[3]


class Cluster:
    def __init__(self, home, client_folder):
        self.home, self.client_folder, self.processes = home, client_folder, []
        self.address = ""

    def start(self, *roles):
        environment = os.environ | {"PYTHONPATH": str(ROOT), "DASK_TEMPORARY_DIRECTORY": str(self.home)}
        started = []
        for role in roles:
            command = [sys.executable, "-m", "tests.scrambox.sweeps.node", role, self.address, self.client_folder]
            started.append(subprocess.Popen(command, cwd=self.home, env=environment, stdout=subprocess.PIPE, text=True))
        self.processes += started
        for process in started:
            address = process.stdout.readline().strip()
            assert address.startswith("tcp://127.0.0.1:")
            self.address = self.address or address
        return started


@pytest.fixture
def dask(tmp_path, tmp_path_factory):
    made = Cluster(tmp_path_factory.mktemp("elsewhere"), tmp_path)
    try:
        made.start("scheduler")
        yield made
    finally:
        for process in made.processes:
            process.kill()
            process.communicate()


def test_a_cluster_that_loses_a_worker_gives_the_local_file(cli, dask, far_flung):
    command = "sweep", far_flung, "--vary", "pcm=0..140:20"
    _, doomed = dask.start("sound", "doomed")

    def kill_at_work():
        line = doomed.stdout.readline()
        doomed.kill()
        return line

    # The doomed worker never finishes a run, so the sweep can end only by making its runs elsewhere.
    with ThreadPoolExecutor(1) as killer:
        last_words = killer.submit(kill_at_work)
        try:
            remote = cli(*command, "--csv", "remote.csv", "--scheduler", dask.address)
        finally:
            doomed.kill()
    assert (remote.status, last_words.result()[:7]) == (0, "holding"), remote.err
    assert cli(*command, "--csv", "local.csv", "--fresh", "--jobs", 2).status == 0
    assert Path("remote.csv").read_bytes() == Path("local.csv").read_bytes()
    assert {row["outcome"] for row in rows_of("remote.csv")} == {"held", "failed"}


def test_a_storms_failure_comes_home(cli, dask, tmp_path, monkeypatch):
    with Sandbox.new(seed=7, path=tmp_path / "site.world") as box:
        for line in (*PILE, "as owner role pile mate operator", "as stranger claim 9 9", POWER):
            box.do(line)
        box.run(seconds=2)
    dask.start("faulty")
    ran = cli("storm", "--from=site.world", "--runs=1", "--steps=80", "--artifacts=kept", "--scheduler", dask.address)
    assert (ran.status, "scrambox run kept/storm-0.scn" in ran.out) == (1, True), ran.err
    assert cli("run", "kept/storm-0.scn").status == 0
    FAULTS["a stranger breaks a fan"].plant(monkeypatch)
    assert cli("run", "kept/storm-0.scn").status == 1


@pytest.mark.parametrize(("role", "cause"), [("bare", "has no Scrambox"), ("newer", "has another Scrambox")])
def test_an_unfit_worker_is_named(cli, dask, pile, role, cause):
    dask.start(role)
    ran = cli("sweep", pile, "--seeds", 2, "--scheduler", dask.address)
    assert (ran.status, "the worker at tcp://127.0.0.1:" in ran.err, cause in ran.err) == (2, True, True)


def test_a_lost_scheduler_costs_no_finished_run(cli, dask, pile, monkeypatch):
    dask.start("sound")
    keep = Record.keep
    monkeypatch.setattr(cluster, "CONNECT_TIMEOUT_S", 2.0)
    monkeypatch.setattr(Record, "keep", lambda *arguments: dask.processes[0].kill() or keep(*arguments))
    ran = cli("sweep", pile, "--seeds", 6, "--scheduler", dask.address)
    assert (ran.status, "lost the cluster" in ran.err) == (2, True)
    assert "Kept from an earlier start" in cli("sweep", pile, "--seeds", 6, "--jobs", 1).err


@pytest.mark.parametrize("listening", [False, True])
def test_an_address_where_nothing_answers(cli, pile, monkeypatch, listening):
    monkeypatch.setattr(cluster, "CONNECT_TIMEOUT_S", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listening:
            silent.listen()
        ran = cli("sweep", pile, "--seeds", 2, "--scheduler", f"127.0.0.1:{silent.getsockname()[1]}")
    assert (ran.status, "no dask scheduler answered" in ran.err) == (2, True)


def test_without_dask_the_extra_is_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    ran = cli("storm", "--scheduler", "tcp://127.0.0.1:0")
    assert (ran.status, "[cluster]" in ran.err) == (2, True)
