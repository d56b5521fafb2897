"""What can be seen only from outside the process."""

import json
import os
import subprocess
import sys
from importlib import metadata

import pytest


def python(*arguments, **environment):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, env=os.environ | environment)


def imported_by(*arguments):
    finished = python("-X", "importtime", "-m", "scrambox", *arguments)
    assert finished.returncode == 0, finished.stderr
    return {line.rpartition("|")[2].strip() for line in finished.stderr.splitlines()}


def test_help_imports_no_numba():
    modules = imported_by("--help")
    assert "typer" in modules
    assert not {"numba", "numpy", "pyglet", "matplotlib", "jinja2"} & modules


def test_a_headless_run_imports_no_pyglet(write):
    modules = imported_by("run", write("a.scn", "wait 1t"))
    assert "numba" in modules
    assert not {"pyglet", "matplotlib", "jinja2", "PIL"} & modules


def test_a_report_leaves_gl_to_another_process(write, tmp_path):
    modules = imported_by("run", write("a.scn", "paste t0_pile 8 64 8"), "--report", tmp_path / "a.html")
    assert {"matplotlib", "jinja2"} <= modules
    assert "pyglet" not in modules


def test_version(cli):
    assert cli("--version").out == f"scrambox {metadata.version('scrambox')}\n"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_a_bare_command_with_no_display_says_so(tmp_path):
    finished = python("-m", "scrambox", DISPLAY="", XDG_DATA_HOME=str(tmp_path))
    assert finished.returncode == 2
    assert "display" in finished.stderr
    assert "Traceback" not in finished.stderr


def test_progress_shows_only_while_kernels_really_compile(write, tmp_path):
    script = write(
        "small.py",
        "from scrambox.cli.compiling import compile_progress\n"
        "from world.exact import exp\n"
        "with compile_progress():\n    exp(1.0)\n",
    )
    cold, warm = (python(script, SCRAMBOX_CACHE=str(tmp_path)) for _ in range(2))
    assert cold.stderr.startswith("Compiling")
    assert (warm.returncode, warm.stderr) == (0, "")


def test_a_kernel_is_loaded_without_the_compiler(write, tmp_path):
    script = write(
        "small.py", "import sys\nfrom world.exact import exp\nprint(exp(0.0), 'numba.np.linalg' in sys.modules)\n"
    )
    cold, warm = (python(script, SCRAMBOX_CACHE=str(tmp_path)).stdout for _ in range(2))
    assert (cold, warm) == ("1.0 True\n", "1.0 False\n")


def test_bench_names_the_nearest_row(cli):
    assert "did you mean 'idle_tick'" in cli("bench", "idle_tik").err


def test_bench_gives_each_figure_beside_its_aim(cli, monkeypatch):
    monkeypatch.setattr("scrambox.bench.rows.probe", lambda name: {"idle_tick_s": 5e-7}[name])
    monkeypatch.setattr("scrambox.bench.rows.figures", lambda name: {"mean_s": 2e-5, "uncompiled_s": 0.25})
    rows = json.loads(cli("bench", "pile_tick", "idle_tick", "--json").out)["rows"]
    assert [(row["value"], row["aim"], row["met"]) for row in rows] == [(20, 10, False), (0.5, 1, True)]
    assert rows[0]["baseline"]["value"] == 250_000
