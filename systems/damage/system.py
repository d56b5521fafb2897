"""The damage queue's place in the schedule, and its tags."""

from collections.abc import Callable

from components.damage import DamageKind, DenyReason, Dropped
from components.declare import Position
from systems.damage import commands, listing, settings
from systems.damage.books import tally_of
from systems.damage.kernels import damage_is_due
from systems.damage.trace import culprit_of, trace
from systems.damage.work import work
from world.system import PythonSystem
from world.tags import Tag
from world.world import World


def _count(name: str, summary: str, read: Callable[[World], int], steady: bool = True) -> Tag:
    return Tag("world", f"damage.{name}", "", summary, lambda world, _: read(world), steady)


def _denied(reason: DenyReason) -> Tag:
    summary = f"The blocks that were denied as {reason}."
    return _count(f"denied.{reason.lower()}", summary, lambda world: dict(tally_of(world).denied).get(reason, 0))


def _kind_at(world: World, position: Position) -> str:
    return found.loss.damage.value if (found := trace(world, position)) else "NONE"


def _station_at(world: World, position: Position) -> str:
    return culprit_of(world, found.loss) if (found := trace(world, position)) else "NONE"


DAMAGE = PythonSystem(
    "damage",
    damage_is_due,
    work,
    commands=[commands.inject_blast, commands.inject_damage, commands.trace_block],
    settings=settings.SETTINGS,
    tags=[
        _count("requests", "The requests that the queue has taken up.", lambda world: tally_of(world).requests),
        _count("applied", "The blocks that accidents have removed.", lambda world: tally_of(world).applied),
        _count("last_tick", "The blocks removed in the last tick.", lambda world: tally_of(world).last_tick),
        _count("pending", "The blocks that are queued, waiting or burning.", listing.pending_blocks),
        _count("waiting", "The pending blocks in unloaded chunks.", lambda world: tally_of(world).waiting),
        _count("burning", "The blocks that are alight.", lambda world: len(listing.flames(world))),
        _count(
            "denied",
            "The blocks that the rules have saved. A request that is refused whole counts as one.",
            lambda world: sum(count for _, count in tally_of(world).denied),
        ),
        *map(_denied, DenyReason),
        _count("effects", "The requests of the last three seconds.", lambda world: len(listing.effects(world)), False),
        _count("items", "The debris that lies about.", lambda world: len(listing.debris(world)), False),
        _count("dropped_fuel", "The assemblies that lie about.", lambda world: len(world.entities.all(Dropped))),
        Tag("block", "damage.kind", "", "What last took a block there.", _kind_at, True, words=(*DamageKind, "NONE")),
        Tag("block", "damage.station", "", "Whose accident or device that was, or NONE.", _station_at, True),
    ],
)
