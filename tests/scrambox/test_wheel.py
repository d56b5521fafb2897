import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).parents[2]


def output_of(*command, cwd):
    finished = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout


def test_a_wheel_installed_elsewhere_runs_and_replays_a_bundled_case(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    output_of(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT, cwd=tmp_path)
    [wheel] = tmp_path.glob("*.whl")
    home = tmp_path / "environment"
    venv.create(home, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    python, scrambox = Path(paths["scripts"], "python"), Path(paths["scripts"], "scrambox")
    output_of(
        sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--no-compile", wheel, cwd=tmp_path
    )
    # This lends the dependencies, but not the checkout: the .pth files in a folder named this way are not read.
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    assert str(home) in output_of(python, "-c", "import scrambox; print(scrambox.__file__)", cwd=tmp_path)
    assert "1 passed" in output_of(scrambox, "run", "pile/lost-shaft", "--save", "pile.world", cwd=tmp_path)
    assert "hashes matched" in output_of(scrambox, "replay", "pile.world", "--report", "a.html", cwd=tmp_path)
    assert "Sequence of events" in (tmp_path / "a.html").read_text(encoding="utf-8")
