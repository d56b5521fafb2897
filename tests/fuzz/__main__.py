"""Fuzz the readers on Linux: `python -m tests.fuzz [READER]... --seconds N --seed S`."""

import argparse
import os
import shutil
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

os.environ["NUMBA_BOUNDSCHECK"] = "1"  # A kernel that leaves its pools must raise.

from tests.fuzz import builds, forged, typed
from tests.fuzz.campaign import run_cases
from tests.fuzz.samples import WORLDS, Samples

READERS = {
    reader.__name__: reader
    for reader in (
        *(typed.commands, typed.scenarios, typed.blueprints, typed.packs),
        *(builds.builds, forged.worlds, forged.rows),
    )
}


def fuzz(name, options, samples):
    """Print each kind of fault once, and return how many cases had one."""
    faults, count, accepted, spent_s = Counter(), 0, 0, 0.0
    cases = range(options.first, options.first + options.cases)
    with closing(run_cases(READERS[name], options.seed, cases, samples)) as results:
        for result in results:
            if result.fault and not faults[result.fault]:
                again = f"{name} --seed {options.seed} --first {result.case} --cases 1"
                print(f"FAULT {result.fault}; to repeat it: {again}\n{result.detail}", flush=True)
            faults.update([result.fault] if result.fault else [])
            count, accepted, spent_s = count + 1, accepted + result.accepted, spent_s + result.spent_s
            if spent_s >= options.seconds:
                break
    print(f"{name}: {count} cases, {accepted} accepted, {faults.total()} faults, {spent_s:.0f} s", flush=True)
    return faults.total()


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz", description=__doc__)
    parser.add_argument("readers", nargs="*", metavar="READER", help=f"any of {', '.join(READERS)}; all by default")
    parser.add_argument("--seconds", type=float, default=30, help="of processor time, for each reader")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--first", type=int, default=0, help="the number of the first case")
    parser.add_argument("--cases", type=int, default=10**9, help="at most, for each reader")
    parser.add_argument("--worlds", nargs="+", choices=WORLDS, default=list(WORLDS), help="those to start from")
    parser.add_argument("--folder", type=Path, help="keeps the valid worlds from run to run, and each faulty input")
    options = parser.parse_args()
    if unknown := set(options.readers) - set(READERS):
        parser.error(f"there is no reader {min(unknown)}")
    folder = (options.folder or Path(tempfile.mkdtemp(prefix="scrambox-fuzz-"))).resolve()
    folder.mkdir(exist_ok=True)
    # What a child that is killed leaves behind then goes with the folder.
    tempfile.tempdir = str(folder)
    samples = Samples.made(folder, options.worlds)
    if sum(fuzz(name, options, samples) for name in options.readers or READERS):
        sys.exit(f"The faulty inputs are in {folder}")
    if not options.folder:
        shutil.rmtree(folder)


if __name__ == "__main__":
    main()
