"""What an edit would do, before it is made."""

from collections.abc import Sequence

from systems.building.design import Wire
from systems.building.plans import Difference, Plan, difference, obstacle, plan_of
from systems.console import COMMANDS
from systems.view.base import Viewpoint
from world.commands import Call, Files, find_command
from world.space import add
from world.wires import wired_to


class EditsView(Viewpoint):
    def plan(self, words: Sequence[str], player: str | None = None, files: Files | None = None) -> Plan | None:
        """Return the blocks that a command would place and break, or None if there are none.

        Raises `BadInput` for words that make no sense, and `Refused` if there is nothing to undo or redo.
        """
        call = self._call_of(player, files, words)
        return plan_of(call, find_command(COMMANDS, call.words)) if words else None

    def difference(self, plan: Plan) -> Difference | None:
        """Compare a plan with the blocks that stand there now, unless its box is huge."""
        return None if plan.blocks is None else difference(plan.blocks, self._world.sections.read(plan.box))

    def unlaid_wires(self, plan: Plan) -> list[Wire]:
        """List the wires of a plan that the world does not have, by their places in the world."""
        wires = ((add(one, plan.box.low), add(other, plan.box.low)) for one, other in plan.wires)
        return [(one, other) for one, other in wires if other not in wired_to(self._world, one)]

    def obstacle(self, plan: Plan, player: str | None = None) -> str:
        """Say why a plan cannot be built, if it leaves the world or meets a foreign claim or an unloaded chunk."""
        return obstacle(self._call_of(player), plan)

    def _call_of(self, player: str | None, files: Files | None = None, words: Sequence[str] = ()) -> Call:
        return Call(self._world, self._actor(player), files, list(words))
