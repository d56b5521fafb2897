"""Invariants about unloading. Chunks are reviewed in a tick, so limits are checked only once one has run."""

import math
from collections import Counter
from collections.abc import Iterator

from components.clock import TICKS_PER_SECOND
from scrambox.scenarios.storm.account import lacks_margin
from scrambox.scenarios.storm.oracle import Oracle
from scrambox.scenarios.storm.turn import Turn, Violation


def only_safe_stations_freeze(turn: Turn, oracle: Oracle) -> Iterator[Violation]:
    scene = turn.after
    quiet_ticks = float(scene.settings["safety.quiet_seconds"]) * TICKS_PER_SECOND
    for station_id, station in scene.stations.items():
        if station.tags["state"] != "FROZEN":
            continue
        witness = [f"expect {station.name}.state != FROZEN"]
        reactive_tick = oracle.reactive_ticks.get(station_id, -math.inf)
        if lacks_margin(station, scene):
            detail = f"{station.name} is frozen at {float(station.tags['model.reactivity']):.0f} pcm"
            yield Violation(detail, after=witness)
        elif not station.tags["safe"]:
            yield Violation(f"{station.name} is frozen, and not safe", after=witness)
        elif station.has_fuel and scene.tick - reactive_tick < quiet_ticks:
            yield Violation(f"{station.name} is frozen, but lacked its margin at tick {reactive_tick}", after=witness)


def tickets_stay_in_limits(turn: Turn, oracle: Oracle) -> Iterator[Violation]:
    if turn.after.tick <= turn.before.tick:
        return
    settings = turn.after.settings
    taken: Counter[str | None] = Counter()
    for station_id, station in turn.after.stations.items():
        owner, tickets = oracle.deeds[station_id].owner, int(station.tags["tickets"])
        limits = {
            "the limit for a station": int(settings["chunkload.max_chunks_per_station"]),
            "what its owner has left": int(settings["chunkload.max_chunks_per_owner"]) - taken[owner],
            "the number of its chunks": len(station.chunks),
        }
        if station.tags["state"] == "FROZEN":
            limits["the limit for a frozen station"] = 0
        for what, limit in limits.items():
            if tickets > limit:
                detail = f"{station.name} has {tickets} tickets, but {what} is {limit}"
                yield Violation(detail, after=[f"expect {station.name}.tickets <= {limit}"])
        taken[owner] += tickets


def stations_run_whole(turn: Turn, oracle: Oracle) -> Iterator[Violation]:
    """One that cannot have all its chunks is scrammed, and goes on only until it is safe."""
    if turn.after.tick <= turn.before.tick:
        return
    for station in turn.after.stations.values():
        name, state = station.name, station.tags["state"]
        if state == "HELD_DEGRADED" and station.tags["trip.state"] == "NORMAL":
            yield Violation(f"{name} is {state}, and not scrammed", after=[f"expect {name}.trip.state != NORMAL"])
        if state in ("ACTIVE", "HELD") and (missing := set(station.chunks) - turn.after.loaded):
            x, z = min(missing)
            yield Violation(f"{name} is {state} without chunk {x} {z}", after=[f"expect {name}.state != {state}"])
