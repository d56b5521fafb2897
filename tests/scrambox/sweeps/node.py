"""A dask scheduler or worker on loopback: `python node.py ROLE [ADDRESS]`. It prints a line when it is ready."""

import asyncio
import sys
import threading

LOOPBACK = "127.0.0.1"


def stay_on_loopback(event, arguments):
    if event in ("socket.bind", "socket.connect") and isinstance(arguments[1], tuple) and arguments[1][0] != LOOPBACK:
        raise SystemExit(f"{event} {arguments[1]}")


def spare_the_clients_folder(event, arguments):
    if event in ("open", "sqlite3.connect") and str(arguments[0]).startswith(sys.argv[3]):
        raise PermissionError(f"{arguments[0]} is on another machine")


def hold_a_task(*packed):
    print("holding", flush=True)
    threading.Event().wait()


def prepare(role):
    if role in ("scheduler", "bare"):
        sys.modules["scrambox"] = None
        return
    from scrambox.cli import cluster
    from systems import simulation

    if role == "doomed":
        cluster.serve = hold_a_task
    elif role == "newer":
        simulation.PHYSICS_REVISION += 1
    elif role == "faulty":
        import pytest

        from tests.scrambox.scenarios.storm.faults import FAULTS

        FAULTS["a stranger breaks a fan"].plant(pytest.MonkeyPatch())
    sys.addaudithook(spare_the_clients_folder)


async def serve(role):
    from distributed import Scheduler, Worker

    where = {"host": LOOPBACK, "port": 0, "dashboard": False, "dashboard_address": f"{LOOPBACK}:0"}
    async with Scheduler(**where) if role == "scheduler" else Worker(sys.argv[2], nthreads=3, **where) as node:
        print(node.address, flush=True)
        await node.finished()


if __name__ == "__main__":
    sys.addaudithook(stay_on_loopback)
    prepare(sys.argv[1])
    asyncio.run(serve(sys.argv[1]))
