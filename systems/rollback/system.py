"""The commands that show who changed a block, and take a player's changes back."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import Annotated

from blocks.values import Number
from components.clock import TICK_S
from components.damage import Dropped, Loss
from components.errors import BadInput
from components.journal import Action, Severity
from components.mischief import Armed, Device
from components.places import Stowed
from components.players import ADMIN, SERVER, Player
from components.stations import Stale
from systems.building.change_log import MAX_CHANGES
from systems.building.history import describe, forget_steps, place
from systems.rollback.plan import Plan, Scope, plan_rollback
from systems.rollback.trail import Step, trail_at
from world import journal
from world.arguments import OptionalPlace, Place, Ticks, find_player
from world.commands import Argument, Call, command
from world.space import spell
from world.system import Feature
from world.volume import AIR
from world.words import MAX_DURATION_TICKS, counted, join_words

_LISTED = 10


class _ActorArgument(Argument):
    placeholder = "PLAYER"

    def read(self, call: Call, words: list[str]) -> str:
        return words[0].casefold() if words[0].casefold() in (ADMIN, SERVER) else find_player(call.world, words[0]).name

    def suggest(self, call: Call) -> Iterable[str]:
        return (ADMIN, SERVER, *(player.name for player in call.world.entities.all(Player)))


@command("rollback", admin_only=True, sees_structure=True)
def rollback(
    call: Call,
    player: Annotated[str, _ActorArgument()],
    centre: OptionalPlace = None,
    *,
    time: Ticks = MAX_DURATION_TICKS,
    radius: Annotated[float | None, Number(0, 1e8, "m")] = None,
    preview: bool = False,
) -> str:
    """Take back what a player and their devices did to blocks, of late or round a place. `server` means accidents."""
    if (centre is None) != (radius is None):
        raise BadInput("a place and radius= go together")
    world, scope = call.world, Scope(player, call.world.tick - time, centre or call.origin, radius)
    plan = plan_rollback(world, scope)
    skipped = f" It leaves {counted(plan.skipped, 'block')} that others have changed since." * (plan.skipped > 0)
    if preview:
        return _preview(plan) + skipped
    for armed in world.entities.all(Armed):
        if world.entities.get(Device, armed.id).owner == player and scope.holds(armed.position):
            world.entities.remove(Armed, armed.id)
    for removed in plan.returning.values():
        if world.entities.find(Dropped, removed.id):
            world.entities.remove(Dropped, removed.id)
            world.entities.remove(Stowed, removed.id)
    forget_steps(world, plan.spent_steps)
    done = describe(place(call, plan.design, plan.returning))
    for stale in world.entities.all(Stale):
        journal.record(world, stale.id, call.actor, Action.ROLLBACK, Severity.WARNING, join_words(call.words))
    return f"Rolled back {done} of {player}.{skipped}"


@command("history", logged=False)
def block_history(call: Call, position: Place) -> str:
    """List who has changed the block at a place, newest first."""
    lines = map(_describe, islice(trail_at(call.world, position), _LISTED))
    return "\n".join(lines) or f"No change is remembered at {spell(position)}."


def _preview(plan: Plan) -> str:
    if (box := plan.design.bounds()) is None:
        return f"That would change {counted(len(plan.design.wires), 'wire')}, and no block."
    counts = Counter[str]()
    for blocks, mask in plan.design.patches.values():
        for index, count in Counter(blocks.cells[mask].tolist()).items():
            counts[blocks.palette[index].partition("[")[0]] += count
    cleared = counts.pop(AIR, 0)
    kinds = ", ".join(f"{count:,} {name}" for name, count in counts.most_common(_LISTED))
    return (
        f"That would remove {counted(cleared, 'block')} and restore {counts.total():,}{f' ({kinds})' * bool(kinds)}, "
        f"between {spell(box.low)} and {spell(box.high)}."
    )


def _describe(step: Step) -> str:
    record, when = step.record, f"{step.record.tick * TICK_S:.2f} s"
    if isinstance(record, Loss):
        return f"{when}  {record.author or SERVER}: {step.old} lost to a {record.damage} ({record.cause})"
    return f"{when}  {record.actor}: {step.old} to {step.new}"


ROLLBACK = Feature(commands=[rollback, block_history], settings=[MAX_CHANGES])
