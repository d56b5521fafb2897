"""Running cases in a child process, under caps on memory and on the processor time of each."""

import multiprocessing
import resource
import shutil
import signal
import time
import traceback
from pathlib import Path
from random import Random
from typing import NamedTuple

from components.errors import BadInput
from saves.user_files import UserFiles

MEMORY_BYTES = 2 * 2**30
"""Beyond what the child has when it starts."""
CASE_LIMIT_S = 20


class Result(NamedTuple):
    case: int
    spent_s: float
    accepted: bool = False
    fault: str | None = None
    """A line that is the same for faults of one kind."""
    detail: str = ""


def is_fault(error):
    """Blaming the file does not excuse a kernel that left its pools, or memory that ran out."""
    while error:
        if isinstance(error, MemoryError) or (isinstance(error, IndexError) and str(error) == "index is out of bounds"):
            return True
        error = error.__cause__ or error.__context__
    return False


def _confine(folder):
    """A spoiled file name must not lead out of the scratch folder."""
    path_of = UserFiles.path_of

    def inside(files, name):
        if not (path := path_of(files, name)).is_relative_to(folder):
            raise BadInput(f"{name!r} is outside the scratch folder")
        return path

    UserFiles.path_of = inside


def _attempt(reader, seed, case, samples):
    folder = samples.folder / f"{reader.__name__}-{seed}-{case}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    began_s = time.process_time()
    signal.setitimer(signal.ITIMER_PROF, CASE_LIMIT_S)  # With no handler, so that it ends a kernel too.
    try:
        accepted = reader(Random(folder.name), folder, samples)
    except Exception as error:
        if not isinstance(error, BadInput) or is_fault(error):
            cause = error.__cause__ or error
            place = traceback.extract_tb(cause.__traceback__ or error.__traceback__)[-1]
            kind = f"{type(cause).__name__} at {place.filename}:{place.lineno}"
            return Result(case, time.process_time() - began_s, False, kind, traceback.format_exc())
        accepted = False
    shutil.rmtree(folder)
    return Result(case, time.process_time() - began_s, accepted)


def _serve(reader, seed, samples, pipe):
    pages = int(Path("/proc/self/statm").read_text().split()[0])
    limit = pages * resource.getpagesize() + MEMORY_BYTES
    resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
    _confine(samples.folder)
    while True:
        pipe.send(_attempt(reader, seed, pipe.recv(), samples))


def run_cases(reader, seed, cases, samples):
    """Yield each case's result. One that ends its process is a fault too, and the rest go on in another."""
    context, child = multiprocessing.get_context("fork"), None
    try:
        for case in cases:
            if child is None:
                pipe, far_end = context.Pipe()
                child = context.Process(target=_serve, args=(reader, seed, samples, far_end))
                child.start()
                far_end.close()
            pipe.send(case)
            try:
                yield pipe.recv()
            except EOFError:
                child.join()
                status, child = child.exitcode, None
                hung = status == -signal.SIGPROF
                yield Result(case, CASE_LIMIT_S * hung, fault="out of time" if hung else f"crashed with {status}")
    finally:
        if child:
            child.kill()
            child.join()
