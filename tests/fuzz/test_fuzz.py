import os
import subprocess
import sys
from pathlib import Path

import pytest

from components.errors import BadInput
from tests.fuzz import campaign
from tests.fuzz.samples import Samples

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory needs Linux")


def test_a_few_seeded_cases_of_each_reader_find_no_fault(tmp_path):
    options = ["--seed", "2", "--cases", "5", "--worlds", "pile", "--folder", tmp_path]
    command = [sys.executable, "-m", "tests.fuzz", *options]
    finished = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    assert finished.stdout.count(" 0 faults") == 7


def misbehaving(chance, folder, samples):
    match int(folder.name.rpartition("-")[2]):
        case 0:
            raise BadInput("that is wrong")
        case 1:
            raise KeyError("lost")
        case 2:
            bytearray(2 * campaign.MEMORY_BYTES)
        case 3:
            raise BadInput("the file is damaged") from IndexError("index is out of bounds")
        case 4:
            os._exit(7)
        case 5:
            while True:
                pass
    return True


def test_each_kind_of_fault_is_caught_and_the_cases_go_on(tmp_path, monkeypatch):
    monkeypatch.setattr(campaign, "CASE_LIMIT_S", 0.3)
    results = list(campaign.run_cases(misbehaving, 0, range(7), Samples(tmp_path, [])))
    faults = [result.fault and result.fault.partition(" at ")[0] for result in results]
    assert faults == [None, "KeyError", "MemoryError", "IndexError", "crashed with 7", "out of time", None]
    assert [result.accepted for result in results] == [False] * 6 + [True]
