"""One step of a storm, what came of it, and how an invariant objects to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from blocks.catalogue import Block
from components.damage import Loss
from components.declare import Position
from components.journal import Entry
from components.players import SERVER
from scrambox.scenarios.storm.probe import Probe
from scrambox.scenarios.storm.scene import Scene
from systems.console import COMMANDS
from systems.damage.cells import each_of
from world.words import split_option


class Outcome(StrEnum):
    ACCEPTED = "accepted"
    REFUSED = "refused"
    BAD_INPUT = "bad input"
    PASSED = "passed"
    """A wait, a reload or a crash, which nothing may refuse."""


@dataclass(frozen=True)
class Step:
    """A command, `wait`, `reload` or `crash`. Moves write these in lower case, with no quotes and no markers."""

    line: str
    player: str | None
    verb: str
    arguments: list[str]
    options: dict[str, str]

    @classmethod
    def read(cls, line: str) -> "Step":
        words = line.split()
        player, (verb, *rest) = (words[1], words[2:]) if words[0] == "as" else (None, words)
        arguments = [word for word in rest if not split_option(word)]
        return cls(line, player, verb, arguments, dict(filter(None, map(split_option, rest))))

    @property
    def only_reads(self) -> bool:
        command = COMMANDS.get(self.verb) or COMMANDS.get(" ".join([self.verb, *self.arguments[:1]]))
        return command is not None and not command.logged


@dataclass(frozen=True)
class Turn:
    box: Probe
    step: Step
    outcome: Outcome
    reason: str | None
    """The code of a refusal."""
    since_command: Sequence[Scene]
    """The scenes from the last logged command up to this step."""
    after: Scene

    @property
    def before(self) -> Scene:
        return self.since_command[-1]

    @property
    def went_back(self) -> bool:
        """Whether a crash has taken back some ticks, and with them all that happened in them."""
        return self.after.tick < self.before.tick

    @cached_property
    def losses(self) -> list[Loss]:
        """What accidents took in this step, in order."""
        return sorted(self.after.losses - self.before.losses, key=lambda loss: loss.sequence)

    @cached_property
    def lost(self) -> dict[Position, Loss]:
        return {cell: loss for loss in self.losses for cell in each_of(loss.cells)}

    @cached_property
    def timeline(self) -> list[tuple[Position, str]]:
        """Each cell that changed during a wait, in order, with the owner of the device or else the server."""
        if self.step.verb != "wait":
            return []
        lost = [(loss.id, cell, loss.author or SERVER) for loss in self.losses for cell in each_of(loss.cells)]
        return [(cell, actor) for _, cell, actor in sorted([*lost, *self.box.edits_since(self.before)])]

    @cached_property
    def device_work(self) -> list[tuple[Position, str]]:
        return [(cell, actor) for cell, actor in self.timeline if actor != SERVER]

    @cached_property
    def device_edits(self) -> set[Position]:
        """The cells that devices changed other than through the damage queue."""
        return {cell for _, cell, _ in self.box.edits_since(self.before)} if self.step.verb == "wait" else set()

    @property
    def blasts(self) -> bool:
        """Whether the damage queue took up a request."""
        return self.after.tags["world.damage.requests"] != self.before.tags["world.damage.requests"]

    def new_entries(self, station_id: int) -> list[Entry]:
        return self.box.entries_since(station_id, self.before)

    @cached_property
    def burnt(self) -> set[int]:
        """The loose assemblies that have gone, and that lava or the void can account for."""
        before = self.before.fuel
        gone = set(before.present).difference(self.after.fuel.present)
        if (self.step.verb, self.step.arguments[:1]) == ("item", ["drop"]):
            return gone.intersection(before.carried.values())
        fell = {fuel_id for cell, fuel_id in before.standing.items() if cell in self.lost}
        places = self.before.items | {fuel_id: cell for cell, fuel_id in before.standing.items()}
        loose = gone - (set(before.standing.values()) - fell) if self.step.verb == "wait" else set()
        return {each for each in loose if each in places and self.box.view.block(places[each]).name == "lava"}

    @cached_property
    def deaths(self) -> list[str]:
        """The players who died in this step."""
        counts = {name: f"player.{name}.deaths" for name in self.before.players}
        return [name for name, tag in counts.items() if int(self.after.tags[tag]) > int(self.before.tags[tag])]

    @cached_property
    def changed_blocks(self) -> dict[Position, tuple[Block, Block]]:
        return self.box.changed_blocks(self.before, self.after)

    @cached_property
    def touched(self) -> set[Position]:
        """The cells whose block or wires have changed, or whose fuel has been handled."""
        wired = (end for end, _ in self.before.wires ^ self.after.wires)
        return {*self.changed_blocks, *wired, *self.handled}

    @cached_property
    def handled(self) -> set[Position]:
        """The cells that a fuel command gave another assembly, or none. A swap of like fuel changes no block."""
        moved = self.before.fuel.standing.items() ^ self.after.fuel.standing.items()
        return {cell for cell, _ in moved} if self.step.verb == "fuel" else set()


@dataclass(frozen=True)
class Violation:
    """What is wrong, and the scenario lines that fail for as long as it is."""

    detail: str
    before: Sequence[str] = ()
    instead: str | None = None
    """The step as it should have gone, if that is not how it went."""
    after: Sequence[str] = ()
