"""Spreading runs that share nothing over this machine's processors, or over a cluster."""

import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager
from itertools import islice
from multiprocessing import get_context
from multiprocessing.connection import Connection
from typing import TypeVar

from blocks.values import Whole
from components.errors import BadInput
from scrambox.cli.cluster import Lost, results_from_cluster
from scrambox.cli.terminal import note
from scrambox.sandbox import Sandbox

Task = TypeVar("Task")
Result = TypeVar("Result")

JOBS = Whole(1, 256)
_TASKS_AHEAD = 2
"""For each process: one at work, and one waiting."""


def check_workers(jobs: int | None, scheduler: str | None) -> None:
    if jobs is not None:
        JOBS.parse(str(jobs), "--jobs")
        if scheduler is not None:
            raise BadInput("--jobs counts local processes, so it cannot go with --scheduler")


def results_in_order(
    work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int | None, scheduler: str | None = None
) -> Iterator[Result]:
    """Yield each task's result. Without a number of jobs or a scheduler there is a job for each processor."""
    early: dict[int, Result | Lost] = {}
    with closing(results_as_done(work, tasks, jobs, scheduler)) as results:
        for index in range(len(tasks)):
            while index not in early:
                early.update([next(results)])
            if isinstance(result := early.pop(index), Lost):
                raise BadInput(f"run {index + 1} of {len(tasks)}: {result}")
            yield result


def results_as_done(
    work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int | None, scheduler: str | None = None
) -> Generator[tuple[int, Result | Lost]]:
    """Yield each task's index and result as soon as it is there. A task whose process dies is run again."""
    check_workers(jobs, scheduler)
    if scheduler is not None:
        yield from results_from_cluster(work, tasks, scheduler)
    elif (processes := min(jobs or os.cpu_count() or 1, len(tasks))) <= 1:
        yield from enumerate(map(work, tasks))
    else:
        _compile_once()
        waiting = enumerate(tasks)
        while suspects := (yield from _until_a_death(work, waiting, processes)):
            note("A worker process died. The runs that were under way are made again.")
            # Alone, so that a task which kills its process takes no other with it.
            for index in suspects:
                if (yield from _until_a_death(work, iter([(index, tasks[index])]), 1)):
                    yield index, Lost()


def _until_a_death(
    work: Callable[[Task], Result], waiting: Iterator[tuple[int, Task]], processes: int
) -> Generator[tuple[int, Result], None, list[int]]:
    """Return the indexes of the tasks that were under way when a process died, if one did."""
    running: dict[Future[Result], int] = {}
    suspects: list[int] = []
    with _pool(processes) as pool:
        while True:
            for index, task in islice(waiting, 0 if suspects else _TASKS_AHEAD * processes - len(running)):
                try:
                    running[pool.submit(work, task)] = index
                except BrokenProcessPool:
                    suspects.append(index)
            if not running:
                return sorted(suspects)
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                index = running.pop(future)
                if isinstance(future.exception(), BrokenProcessPool):
                    suspects.append(index)
                else:
                    yield index, future.result()


@contextmanager
def _pool(processes: int) -> Iterator[ProcessPoolExecutor]:
    context = get_context("spawn")
    lifeline, held_end = context.Pipe(duplex=False)
    with tempfile.TemporaryDirectory(prefix="scrambox-workers-", ignore_cleanup_errors=True) as folder, lifeline:
        pool = ProcessPoolExecutor(processes, context, _start_worker, (lifeline, folder))
        try:
            yield pool
        finally:
            held_end.close()
            pool.shutdown(cancel_futures=True)


def _start_worker(lifeline: Connection, folder: str) -> None:
    """A worker ends as soon as its parent lets go or is killed, even in the middle of a run, and leaves no file."""

    def end_with_parent() -> None:
        lifeline.poll(None)
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # At Ctrl-C the parent speaks for all.
    tempfile.tempdir = folder
    threading.Thread(target=end_with_parent, daemon=True).start()


def _compile_once() -> None:
    with Sandbox.new() as box:
        box.do("paste t0_pile 0 64 0 name=pile")
        box.run(seconds=1)
