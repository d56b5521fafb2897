"""What an edit would do, before it is made."""

from collections.abc import Sequence

from systems.building.plans import Difference, Plan, difference, obstacle, plan_of
from systems.console import COMMANDS
from systems.view.base import Viewpoint
from world.arguments import find_player
from world.commands import Call, Files, find_command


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

    def obstacle(self, plan: Plan, player: str | None = None) -> str:
        """Say why a plan cannot be built, if it leaves the world or meets a foreign claim or an unloaded chunk."""
        return obstacle(self._call_of(player), plan)

    def _call_of(self, player: str | None, files: Files | None = None, words: Sequence[str] = ()) -> Call:
        return Call(self._world, find_player(self._world, player) if player else None, files, list(words))
