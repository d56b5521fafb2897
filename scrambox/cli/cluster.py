"""Runs on a dask.distributed cluster. Tasks and results cross it as bytes, so its scheduler needs no Scrambox."""

import asyncio
import pickle
import time
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from components.errors import BadInput
from scrambox.cli.terminal import note
from scrambox.identity import identity

Task = TypeVar("Task")
Result = TypeVar("Result")

CONNECT_TIMEOUT_S = 10.0
_LOOK_EVERY_S = 1.0
_TASKS_AHEAD = 2
"""For each worker: one at work, and one waiting."""

_SANDBOX_THREAD = ThreadPoolExecutor(1, "scrambox")
"""A dask worker may have many threads, but all the sandboxes of a process belong on one."""


class Lost:
    """In place of the result of a task that no process survives."""

    def __str__(self) -> str:
        return "each process that tried this run died; it may need more memory"


def results_from_cluster(
    work: Callable[[Task], Result], tasks: Sequence[Task], address: str
) -> Iterator[tuple[int, Result | Lost]]:
    with _connected(address) as client:
        from distributed import KilledWorker, wait

        visit = _visitor(identity())
        for worker, fault in sorted(client.run(visit, on_error="ignore").items()):
            _require_fit(f"the worker at {worker}", fault)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            # As a task and not scattered, so that the scheduler can give it out again when workers die.
            packed_work = client.submit(bytes, pickle.dumps(work), pure=False)
        waiting, had_workers = enumerate(tasks), True
        running: dict[Any, tuple[int, str]] = {}
        left = len(tasks)
        while left:
            if not (workers := list(client.nthreads())) and had_workers:
                note(f"The cluster at {address} has no worker. Waiting for one.")
            had_workers = bool(workers)
            # Dask would count a worker's threads, and so leave whole processes idle.
            loads = Counter(worker for _, worker in running.values())
            places = [worker for load in range(_TASKS_AHEAD) for worker in workers if loads[worker] <= load]
            for worker, (index, task) in zip(places, waiting, strict=False):
                where = {"workers": [worker], "allow_other_workers": True}
                running[client.submit(visit, packed_work, pickle.dumps(task), pure=False, **where)] = index, worker
            if not running:
                time.sleep(_LOOK_EVERY_S)
                continue
            with suppress(TimeoutError):
                wait(list(running), _LOOK_EVERY_S, "FIRST_COMPLETED")
            for future in [each for each in running if each.done()]:
                (index, _), left = running.pop(future), left - 1
                try:
                    answer = future.result()
                except KilledWorker:
                    yield index, Lost()
                    continue
                _require_fit("a worker that joined later", answer)
                if isinstance(result := pickle.loads(answer), BadInput):
                    raise result
                yield index, result


def serve(packed_work: bytes, packed_task: bytes) -> bytes:
    """Do one task on a worker. Its process keeps the compiled kernels for the next."""
    try:
        return pickle.dumps(_SANDBOX_THREAD.submit(pickle.loads(packed_work), pickle.loads(packed_task)).result())
    except BadInput as error:
        return pickle.dumps(error)


def _visitor(wanted: str) -> Callable[..., bytes | str]:
    """A nested function travels whole, so it can report from a worker that has no Scrambox."""

    def scrambox_run(*packed: bytes) -> bytes | str:
        try:
            from scrambox.cli import cluster
            from scrambox.identity import identity
        except ImportError as error:
            return f"has no Scrambox that it can use ({error})"
        if (found := identity()) != wanted:
            return f"has another Scrambox ({found}; this is {wanted})"
        return cluster.serve(*packed) if packed else b""

    return scrambox_run


def _require_fit(worker: str, answer: bytes | str) -> None:
    if isinstance(answer, str):
        raise BadInput(f"{worker} {answer}; install this same one there, and restart the worker")


async def _greet(address: str) -> None:
    from distributed import Security, rpc

    async with rpc(address, connection_args=Security().get_connection_args("client")) as peer:
        if "workers" not in await peer.identity():
            raise ValueError("that is a worker's address; give the scheduler's")


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        raise BadInput(
            "--scheduler needs dask.distributed: install the extra, as in pip install '.[cluster]'"
        ) from None
    host, _, port = address.strip().rpartition(":")
    if not host or not port.isdecimal() or not 0 < int(port) < 2**16:
        raise BadInput(f"--scheduler takes an address such as tcp://HOST:8786, not {address[:80]!r}")
    try:
        # A client alone would wait for ever on a port that is open but silent.
        asyncio.run(asyncio.wait_for(_greet(address.strip()), CONNECT_TIMEOUT_S))
        client = Client(address.strip(), timeout=CONNECT_TIMEOUT_S, set_as_default=False)
    except (OSError, MemoryError):  # Dask takes the first bytes of another program's answer for a length.
        raise BadInput(f"no dask scheduler answered at {address} within {CONNECT_TIMEOUT_S:g} s") from None
    except (ValueError, TypeError, RuntimeError) as error:
        raise BadInput(f"--scheduler {address}: {error}") from None
    try:
        with client.as_current():
            yield client
    except (OSError, CancelledError, RuntimeError) as error:
        if isinstance(error, RuntimeError) and client.status == "running":
            raise
        raise BadInput(f"lost the cluster at {address}: {error}") from None
    finally:
        client.close()
