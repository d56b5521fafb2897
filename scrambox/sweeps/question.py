"""What a sweep measures, and what it is asked to find."""

from collections.abc import Sequence
from dataclasses import dataclass

from components.errors import BadInput, unknown
from scrambox.scenarios.parcel import foreseen_steps
from scrambox.scenarios.steps import Let, Sample
from scrambox.sweeps.measuring import FAILED, STATISTICS
from scrambox.sweeps.plan import Sweep
from scrambox.sweeps.values import as_number, as_quantity


@dataclass(frozen=True)
class Threshold:
    measure: str
    value: float


class Question:
    def __init__(self, sweep: Sweep, tags: Sequence[str], find: str | None, against: str | None) -> None:
        steps = (step for scenario in sweep.scenarios for step, settled in foreseen_steps(scenario) if settled)
        named = dict.fromkeys(step for step in steps if isinstance(step, Let | Sample))
        self._lets = [step.name for step in named if isinstance(step, Let)]
        self._watched = [step.tag.casefold() for step in named if isinstance(step, Sample)]
        self.tags: list[str] = []
        """Those to follow besides the watched ones."""
        for tag in tags:
            self._add_tag(_split(tag.strip().casefold())[0])
        self.axis = next((key for key, values in sweep.varied.items() if is_numeric(values)), None)
        """The key along which a threshold is sought."""
        self.threshold = None if find is None else self._read_threshold(find)
        self.against = None if against is None else self._read_measure(against)
        if (find is not None or against is not None) and self.axis is None:
            raise BadInput("--find and --against need a --vary with two or more numbers")

    def _read_threshold(self, text: str) -> Threshold:
        name, sign, number = text.replace("==", "=").replace("−", "-").rpartition("=")
        if not sign or name.endswith(("<", ">", "!")):
            raise BadInput(f"--find takes MEASURE=VALUE, such as unit.model.mdnbr.min=1.3, not {text[:80]!r}")
        measure, number = self._read_measure(name), number.strip()
        is_percent = measure == FAILED and number.endswith("%")
        if (value := as_number(number[:-1].strip() if is_percent else number)) is None:
            raise BadInput(f"--find needs a number with a decimal point and no unit, not {number[:40]!r}")
        if measure == FAILED and not 0 <= (value := value / (100 if is_percent else 1)) <= 1:
            raise BadInput("--find: the share that failed is from 0 to 1; write failed=0.5 or failed=50%")
        return Threshold(measure, value)

    def _read_measure(self, text: str) -> str:
        name = text.strip().removeprefix("$").casefold()
        if name in (FAILED, *self._lets):
            return name
        tag, statistic = _split(name)
        if not set(tag) & set(".@"):
            columns = (f"{tag}.{each}" for tag in (*self._watched, *self.tags) for each in STATISTICS)
            raise unknown("measure", name, [FAILED, *self._lets, *columns])
        self._add_tag(tag)
        return f"{tag}.{statistic}"

    def _add_tag(self, tag: str) -> None:
        if not set(tag) & set(".@") and tag not in self._lets:
            raise BadInput(f"--measure takes a tag such as unit.model.power, not {tag[:80]!r}")
        if tag not in (*self._lets, *self._watched, *self.tags):
            self.tags.append(tag)


def is_numeric(values: Sequence[str]) -> bool:
    """Say whether values can lie along an axis: two or more numbers, or durations in one unit."""
    quantities = [as_quantity(value) for value in values]
    return len(values) > 1 and all(quantities) and len({each[1] for each in quantities if each}) == 1


def _split(name: str) -> tuple[str, str]:
    tag, _, statistic = name.rpartition(".")
    return (tag, statistic) if statistic in STATISTICS else (name, "last")
