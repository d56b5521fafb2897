"""One player's way through a lesson."""

from collections.abc import Callable, Iterable, Mapping

from blocks.values import Value
from components.errors import BadInput, Refused
from scrambox.sandbox import Sandbox
from scrambox.scenarios.conditions import Check, parse_condition
from scrambox.scenarios.lessons.lesson import Lesson, Step
from scrambox.scenarios.tags import Tags

Facts = Mapping[str, Callable[[], Value]]
"""Tags that are not the world's, such as which page of the window is open."""


class _LessonTags(Tags):
    def __init__(self, box: Sandbox, facts: Facts) -> None:
        super().__init__(box)
        self._facts = facts

    def read(self, tag: str) -> Value:
        return self._facts[tag]() if tag in self._facts else self._source[tag]

    def words(self, tag: str) -> Iterable[str]:
        return () if tag in self._facts else super().words(tag)


class Attempt:
    def __init__(self, lesson: Lesson, box: Sandbox, facts: Facts, steps_done: int = 0) -> None:
        self.lesson = lesson
        self.steps_done = steps_done
        self.reached: set[str] = set()
        """The present step's goals that are done."""
        self._box = box
        self._outcomes: list[bool] = []
        """Whether each command of the present step's last event was allowed."""
        own: Facts = {
            "event.allowed": lambda: self._outcomes.count(True),
            "event.refused": lambda: self._outcomes.count(False),
            "event.commands": lambda: len(self._outcomes),
        }
        self._tags = _LessonTags(box, {**facts, **own})
        self._checks: dict[str, Check] = {}

    @property
    def step(self) -> Step | None:
        """None once the lesson is over."""
        return self.lesson.steps[self.steps_done] if self.steps_done < len(self.lesson.steps) else None

    def review(self) -> bool:
        """Note the goals that hold. If that is the last of them, go on to the next step, and say so."""
        if (step := self.step) is None:
            return False
        self.reached |= {goal for goal, conditions in step.goals.items() if self.holds(conditions)}
        if len(self.reached) < len(step.goals):
            return False
        self.skip()
        return True

    def skip(self) -> None:
        self.steps_done, self.reached, self._outcomes = self.steps_done + 1, set(), []

    def advice(self) -> str:
        offered = (*self.lesson.advice.items(), *self.step.advice.items()) if self.step else ()
        return next((text for conditions, text in offered if self.holds(conditions)), "")

    def run_event(self) -> list[str]:
        """Give the commands of the step's event, and return what came of each."""
        self._outcomes, replies = [], []
        for line in self.step.event_commands if self.step else ():
            try:
                replies.append(f"{line}: {self._box.do(line)}")
                self._outcomes.append(True)
            except Refused as refusal:
                replies.append(f"Refused: {refusal}")
                self._outcomes.append(False)
            except BadInput as error:  # The player may have broken what it names.
                replies.append(f"{line}: {error}")
        return replies

    def holds(self, conditions: str) -> bool:
        """A tag that is gone, because its sensor or its station is, satisfies nothing."""
        try:
            return all(self.check(condition).holds() for condition in conditions.split(" and "))
        except BadInput:
            return False

    def check(self, condition: str) -> Check:
        if condition not in self._checks:
            self._checks[condition] = Check(parse_condition(condition.split()), self._tags)
        return self._checks[condition]
