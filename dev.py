"""From a fresh clone to a running sandbox or a test run. Only Python 3.11 or later is needed.

python dev.py play [WORLD]            open the sandbox
python dev.py test [PYTEST ARGUMENTS] run the tests
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
SCRAMBOX = (PYTHON, "-m", "scrambox")
STAMP = VENV / "scrambox-installed"

MINIMUM_PYTHON = (3, 11)
GRAPHICS_PACKAGES = (
    "xvfb",
    "xauth",
    "xdotool",
    "libegl1",
    "libgl1",
    "libgl1-mesa-dri",
    "libglx-mesa0",
    "libfontconfig1",
)
DEMONSTRATION = "pile/period"
WARM_UP = "pile/lost-shaft"
OTHER_PROCESSOR = {
    "NUMBA_BOUNDSCHECK": "0",
    "NUMBA_CPU_NAME": "generic",
    "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-FMA,-FMA4,-AVX2",
    "NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4 AVX512_ICL AVX512_SPR",
    "OPENBLAS_CORETYPE": "Nehalem",
}
"""The tests replay worlds in this environment, for which the kernels are compiled again, unchecked as in play."""


def say(text: str) -> None:
    print(text, flush=True)


def call(*command: "str | Path", cwd: "Path | None" = None) -> int:
    return subprocess.call(command, cwd=cwd)


def install_project() -> None:
    """Make .venv and install the project into it, unless that was done for this pyproject.toml in this folder."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    if PYTHON.exists() and STAMP.exists() and STAMP.read_text() == wanted:
        return
    say(f"Installing Scrambox and its tools into {VENV}.")
    if not PYTHON.exists() or not STAMP.exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    if call(PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--editable", ".[dev]", cwd=ROOT):
        sys.exit("The installation failed; pip gave the reason above.")
    STAMP.write_text(wanted)


def is_installed(package: str) -> bool:
    query = subprocess.run(["dpkg-query", "--show", "--showformat=${db:Status-Status}\n", package], capture_output=True)
    return b"installed" in query.stdout.split()


def install_graphics() -> None:
    """Install what the window's tests need if that takes no password; otherwise name it."""
    has_apt = bool(shutil.which("apt-get"))
    missing = [package for package in GRAPHICS_PACKAGES if not (has_apt and is_installed(package))]
    if not missing:
        return
    if has_apt and (os.geteuid() == 0 or (shutil.which("sudo") and call("sudo", "-n", "true") == 0)):
        say(f"Installing system packages for the window's tests: {' '.join(missing)}")
        apt = [*["sudo", "-n"] * (os.geteuid() != 0), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        call(*apt, "update")
        if call(*apt, "install", "--yes", "--no-install-recommends", *missing) == 0:
            return
    say(f"The window's tests are skipped unless these are there (Debian's names): {' '.join(missing)}")


def has_display() -> bool:
    return sys.platform in ("win32", "darwin") or bool(os.environ.get("DISPLAY"))


def play(arguments: "list[str]") -> int:
    if has_display() or "--help" in arguments:
        return call(*SCRAMBOX, "play", *arguments)
    say(f"There is no display for the window. Running the scenario {DEMONSTRATION} and replaying it instead.")
    with tempfile.TemporaryDirectory() as folder:
        status = call(*SCRAMBOX, "run", DEMONSTRATION, "--save", "pile.world", cwd=Path(folder))
        return status or call(*SCRAMBOX, "replay", "pile.world", "--watch", "pile.model.power", cwd=Path(folder))


def test(arguments: "list[str]") -> int:
    install_graphics()
    os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
    say("Running one scenario first, so that the test workers do not each compile the kernels.")
    warm_up = (*SCRAMBOX, "run", WARM_UP, "--heavy")
    with subprocess.Popen(warm_up, cwd=ROOT, env=os.environ | OTHER_PROCESSOR, stdout=subprocess.DEVNULL):
        call(*warm_up, cwd=ROOT)
    return call(
        PYTHON, "-m", "pytest", "--numprocesses=auto", "--maxprocesses=8", "--dist=worksteal", *arguments, cwd=ROOT
    )


def main(arguments: "list[str]") -> int:
    tasks = {"play": play, "test": test}
    if not arguments or arguments[0] not in tasks:
        say(__doc__)
        return 0 if arguments in (["-h"], ["--help"]) else 2
    if sys.version_info < MINIMUM_PYTHON:
        sys.exit(f"Scrambox needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    install_project()
    return tasks[arguments[0]](arguments[1:])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
