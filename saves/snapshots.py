"""A whole simulation as bytes, and back."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import msgpack

from components.errors import BadInput
from saves.format import Snapshot
from saves.soundness.restoring import restore_checked
from saves.world_file import WorldFile
from systems.simulation import Simulation
from world.store import SectionStore


def pack_state(simulation: Simulation) -> bytes:
    return bytes(msgpack.packb(simulation.encode()))


def unpack_state(store: SectionStore, state: bytes) -> Simulation:
    return Simulation.restore(store, msgpack.unpackb(state, use_list=False))


def load_snapshot(file: WorldFile, snapshot: Snapshot) -> Simulation:
    state = file.get(snapshot.state)
    with distrusting(file, f"its snapshot of tick {snapshot.tick} is malformed"), ExitStack() as on_failure:
        simulation = restore_checked(file, state)
        on_failure.callback(simulation.close)
        if simulation.tick != snapshot.tick:
            raise BadInput(f"it holds tick {simulation.tick}")
        on_failure.pop_all()
    return simulation


@contextmanager
def distrusting(file: WorldFile, complaint: str) -> Iterator[None]:
    """Blame the file for whatever goes wrong inside: a stranger's data can be wrong in any way."""
    try:
        yield
    except Exception as error:
        cause = str(error) if isinstance(error, BadInput) else repr(error)
        raise BadInput(f"cannot read {file.name}: it is damaged: {complaint} ({cause[:200]})") from error
