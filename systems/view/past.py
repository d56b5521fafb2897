"""What has happened in a world, and why."""

from collections.abc import Sequence

from components.errors import BadInput
from systems.inquiry.chains import Chain, trace_back
from systems.inquiry.events import Event, list_events
from systems.inquiry.evidence import Evidence
from systems.inquiry.system import TargetArgument
from systems.inquiry.targets import Finding, Mishap, Target
from systems.view.base import Viewpoint
from world.commands import Call
from world.log import Given


class PastView(Viewpoint):
    def log(self) -> list[Given]:
        """List the commands that have led here."""
        return list(self._world.read_log())

    def events(self) -> list[Event]:
        """List those commands, among the events that the world still remembers."""
        return list_events(Evidence(self._world), self._world.read_log())

    def read_target(self, words: list[str]) -> Target:
        """Read what follows `why`."""
        argument = TargetArgument()
        if words and len(words) > argument.width(words[0]):
            raise BadInput(f"{' '.join(words)[:80]!r} is more than one target; give one of {argument.placeholder}")
        return argument.read(Call(self._world, None), words) if words else Mishap()

    def find(self, target: Target, events: Sequence[Event]) -> Finding | None:
        return target.find(self._world, events)

    def trace_back(self, finding: Finding, events: Sequence[Event]) -> Chain:
        return trace_back(self._world, events, finding)
