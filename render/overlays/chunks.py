"""The overlays of what the server keeps loaded: chunk states and tickets."""

import math
from collections import Counter
from functools import partial

import numpy as np

from components.declare import ChunkKey, Position
from components.places import Pinning
from components.stations import ChunkState
from render.overlays.overlay import Detail, Lines, Mark, Reading, Vantage
from render.overlays.scales import NAVY, PLUM, RUST, SKY, YELLOW, Classes
from render.play.figures import clock_time
from systems.chunks.listing import ChunkHold
from world.space import SECTION_SIZE, chunk_of, spell
from world.words import counted

STATES = Classes({"LOADED": SKY, "TICKETED": YELLOW, "UNLOADED": PLUM})
_HELD, _REFUSED, _SPARED = "Held by a ticket", "Refused a ticket", "A station's, needing none"
TICKETS = Classes({_HELD: YELLOW, _REFUSED: RUST, _SPARED: NAVY})

_PINS = {Pinning.LOADED: "pinned", Pinning.DROPPED: "dropped", Pinning.BARRED: "dropped and barred"}
_ALARMING = (ChunkState.HELD_DEGRADED, ChunkState.ISOLATED)
_MOST_LISTED = 3


def read_chunks(vantage: Vantage) -> Reading:
    view, holds = vantage.view, _nearest_first(vantage)
    states = Counter(hold.state for hold in holds)
    tally = ", ".join(f"{states[state]:,} {state}" for state in ChunkState if states[state])
    return Reading(
        chunks={chunk: STATES.value_of(view.chunk_state(chunk)) for chunk in vantage.chunks},
        marks=[_mark(hold, hold.state) for hold in _in_sight(vantage, holds)],
        remarks=[
            f"{counted(len(view.loaded_chunks), 'chunk')} loaded in all.",
            f"Stations: {tally}." if holds else "There is no station.",
        ],
        detail_at=partial(_describe_chunk, vantage, holds),
    )


def read_tickets(vantage: Vantage) -> Reading:
    if not (holds := _nearest_first(vantage)):
        return Reading(remarks=["There is no station, and only stations take tickets."])
    reading = Reading(detail_at=partial(_describe_chunk, vantage, holds))
    for hold in _in_sight(vantage, holds):
        for chunk in hold.chunks:
            kind = _HELD if chunk in hold.tickets else _REFUSED if hold.state is ChunkState.HELD_DEGRADED else _SPARED
            reading.chunks[chunk] = min(TICKETS.value_of(kind), reading.chunks.get(chunk, math.inf))
        reading.marks.append(_mark(hold, f"{len(hold.tickets)} of {counted(len(hold.chunks), 'chunk')} held"))
        reading.lines.append(_tethers(hold))
    if reading.is_empty:
        reading.remarks.append("No station is in sight.")
    holders = [hold for hold in holds if hold.tickets or hold.state is ChunkState.HELD_DEGRADED]
    if not holders:
        reading.remarks.append("No ticket is held.")
    reading.remarks += [_account(hold, vantage.tick) for hold in holders[:_MOST_LISTED]]
    if rest := holders[_MOST_LISTED:]:
        reading.remarks.append(f"{counted(sum(len(hold.tickets) for hold in rest), 'more ticket')} further away.")
    return reading


def _nearest_first(vantage: Vantage) -> list[ChunkHold]:
    return sorted(vantage.view.chunk_holds(), key=lambda hold: math.dist(hold.controller, vantage.position))


def _in_sight(vantage: Vantage, holds: list[ChunkHold]) -> list[ChunkHold]:
    return [hold for hold in holds if not vantage.chunks.isdisjoint(hold.chunks)]


def _mark(hold: ChunkHold, text: str) -> Mark:
    return Mark(hold.controller, f"{hold.station}: {text}", is_alarm=hold.state in _ALARMING)


def _tethers(hold: ChunkHold) -> Lines:
    """Join a controller to the middle of each chunk that it holds."""
    ends = np.tile(np.add(hold.controller, 0.5), (len(hold.tickets), 2, 1))
    ends[:, 1, ::2] = (np.reshape(hold.tickets, (-1, 2)) + 0.5) * SECTION_SIZE
    return Lines(ends)


def _account(hold: ChunkHold, tick: int) -> str:
    held = f"{hold.station} in chunk {spell(chunk_of(hold.controller))} holds {counted(len(hold.tickets), 'ticket')}"
    so_far = "" if hold.since_tick is None else f", for {clock_time(tick - hold.since_tick)} so far"
    to_come = "" if hold.until_tick is None else f", until {clock_time(hold.until_tick)} at most"
    return f"{held}{so_far}{to_come}: {hold.reason}."


def _describe_chunk(vantage: Vantage, holds: list[ChunkHold], position: Position) -> Detail:
    chunk: ChunkKey = chunk_of(position)
    pin = vantage.view.chunk_pins().get(chunk)
    rows = [("By the admin", _PINS[pin])] if pin else []
    for hold in [each for each in holds if chunk in each.chunks][:_MOST_LISTED]:
        rows.append((hold.station, f"{hold.state}, {'has a' if chunk in hold.tickets else 'no'} ticket"))
    return Detail(f"Chunk {spell(chunk)}: {vantage.view.chunk_state(chunk)}", rows)
