"""Playing steps in a world, up to the first that breaks an invariant."""

import traceback
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from components.errors import BadInput, Refused
from scrambox.scenarios.storm.invariants import INVARIANTS, NO_EXCEPTION
from scrambox.scenarios.storm.oracle import Oracle
from scrambox.scenarios.storm.origin import Origin
from scrambox.scenarios.storm.probe import Probe
from scrambox.scenarios.storm.scene import Scene
from scrambox.scenarios.storm.turn import Outcome, Step, Turn, Violation
from world.words import parse_duration


class Played(NamedTuple):
    line: str
    outcome: Outcome
    reason: str | None = None


class Breach(NamedTuple):
    invariant: str
    violation: Violation
    trace: str = ""


@dataclass
class Trial:
    """What happened in one world. If there is a breach, the last step made it."""

    origin: Origin
    oracle: Oracle
    played: list[Played] = field(default_factory=list)
    breach: Breach | None = None
    ended: bool = False
    """Whether every step held, so that only the checks at the end were left."""
    scene: Scene = field(init=False)
    """The latest."""

    @property
    def lines(self) -> list[str]:
        return [step.line for step in self.played]

    @property
    def outcomes(self) -> Counter[Outcome]:
        return Counter(step.outcome for step in self.played)


def play(origin: Origin, script: Callable[[Trial, Probe], Iterable[str]], check_end: bool = True) -> Trial:
    """Play a script, which is asked for each line only once the one before has been played."""
    with origin.open() as box:
        trial = Trial(origin, Oracle(box.register()))
        oracle, turn = trial.oracle, None
        trial.scene = box.scene()
        since_command = [trial.scene]
        for step in map(Step.read, script(trial, box)):
            trial.played.append(Played(step.line, Outcome.ACCEPTED))
            try:
                trial.played[-1] = played = _take(box, step)
                trial.scene = box.scene()
                turn = Turn(box, step, played.outcome, played.reason, since_command, trial.scene)
                trial.breach = _first_breach(turn, oracle, at_end=False)
            except Exception as error:  # From the checks too: a damaged world may not even be readable.
                trial.breach = _raised(error)
            if trial.breach or turn is None:
                return trial
            oracle.learn(turn)
            logged = played.outcome in (Outcome.ACCEPTED, Outcome.REFUSED) and not step.only_reads
            since_command = [trial.scene] if logged else [*since_command, trial.scene]
        trial.ended = True
        try:
            trial.breach = _first_breach(turn, oracle, at_end=True) if turn and check_end else None
        except Exception as error:
            trial.breach = _raised(error)
    return trial


def play_lines(origin: Origin, lines: Iterable[str], check_end: bool = True) -> Trial:
    return play(origin, lambda trial, box: lines, check_end)


def _take(box: Probe, step: Step) -> Played:
    match step.verb:
        case "wait":
            box.run(ticks=parse_duration(step.arguments[0]))
        case "reload":
            box.reload()
        case "crash":
            box.crash()
        case _:
            return _give(box, step.line)
    return Played(step.line, Outcome.PASSED)


def _give(box: Probe, line: str) -> Played:
    try:
        box.do(line)
    except Refused as refusal:
        return Played(line, Outcome.REFUSED, refusal.reason)
    except BadInput:
        return Played(line, Outcome.BAD_INPUT)
    return Played(line, Outcome.ACCEPTED)


def _first_breach(turn: Turn, oracle: Oracle, at_end: bool) -> Breach | None:
    due = (invariant for invariant in INVARIANTS if invariant.at_end == at_end)
    return next((Breach(each.name, violation) for each in due for violation in each.check(turn, oracle)), None)


def _raised(error: Exception) -> Breach:
    name = type(error).__name__
    return Breach(f"{NO_EXCEPTION} ({name})", Violation(f"{name}: {error}"), "".join(traceback.format_exception(error)))
