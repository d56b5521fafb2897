"""The runs of a sweep, all read and checked before the first is made."""

import hashlib
import itertools
import math
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from components.errors import BadInput, unknown
from scrambox.identity import identity
from scrambox.scenarios.library import find_scenarios
from scrambox.scenarios.parcel import Parcel
from scrambox.scenarios.scenario import WORLD_KEYS, Scenario, load_scenario
from scrambox.sweeps.values import MAX_RUNS

MAX_COMBINATIONS = 10_000


@dataclass(frozen=True)
class Case:
    point: tuple[str, ...]
    """The value of each varied key."""
    seed: int | None
    """None leaves it to the scenario."""
    scenario: Scenario

    def seeded(self) -> Scenario:
        is_own = self.seed is None or "seed" in self.scenario.parameters
        return self.scenario if is_own else replace(self.scenario, seed=self.seed)


class Sweep:
    """Cases come in the order of the values as given, with the last key changing fastest, and then of the seeds."""

    def __init__(
        self, target: Path, seeds: Sequence[int], varied: Mapping[str, Sequence[str]], fixed: Mapping[str, str]
    ) -> None:
        self.target, self.seeds, self.varied, self.fixed = target, seeds, varied, fixed
        self.parcel = Parcel()
        self.scenarios: list[Scenario] = []
        """One for each time that the text was read with other values."""
        self.cases: list[Case] = []
        file, *others = find_scenarios(target)
        if others:
            raise BadInput(f"a sweep takes one scenario, but {target} holds {len(others) + 1}, such as {file.name}")
        self._check_size()
        for point in itertools.product(*varied.values()):
            scenario = self._load(file, point, seeds[0] if seeds else None)
            for number, seed in enumerate(seeds or [None]):
                if number and "seed" in scenario.parameters:
                    scenario = self._load(file, point, seed)
                self.cases.append(Case(point, seed, scenario))
        known = {*WORLD_KEYS, *(name for scenario in self.scenarios for name in scenario.parameters)}
        if strays := [key for key in (*varied, *fixed) if key not in known]:
            raise unknown("setting or param", strays[0], known)
        texts = sorted({file for scenario in self.scenarios for file in scenario.files})
        self.inputs = [*texts, *map(Path, self.parcel.contents)]
        self._digests = [hashlib.sha256(each).digest() for each in map(Path.read_bytes, texts)]

    def command_for(self, case: Case) -> str:
        name = f"./{self.target}" if str(self.target).startswith("-") else self.target.as_posix()
        given = self._overrides(case.point, case.seed).items()
        return shlex.join(["scrambox", "run", name, *(word for pair in given for word in ("--set", "=".join(pair)))])

    def fingerprint(self, tags: Sequence[str]) -> str:
        """Hash all that a result can depend on."""
        files = [hashlib.sha256(content).digest() for content in self.parcel.contents.values()]
        options = list(self.seeds), list(self.varied.items()), sorted(self.fixed.items()), list(tags)
        name = self.scenarios[0].file.name
        return hashlib.sha256(ascii((identity(), name, self._digests, files, options)).encode()).hexdigest()[:32]

    def _check_size(self) -> None:
        if both := sorted(self.varied.keys() & self.fixed.keys()):
            raise BadInput(f"{both[0]} is given to both --vary and --set")
        if "seed" in self.varied or (self.seeds and "seed" in self.fixed):
            raise BadInput("give several seeds with --seeds, or one with --set seed=N")
        if not self.seeds and not self.varied:
            raise BadInput("there is nothing to sweep; give --seeds COUNT, --vary KEY=VALUES, or both")
        if (points := math.prod(map(len, self.varied.values()))) > MAX_COMBINATIONS:
            raise BadInput(f"that is {points:,} combinations of values; the limit is {MAX_COMBINATIONS:,}")
        if (runs := points * len(self.seeds)) > MAX_RUNS:
            raise BadInput(f"that is {runs:,} runs; the limit is {MAX_RUNS:,}")

    def _overrides(self, point: Sequence[str], seed: int | None) -> dict[str, str]:
        seeding = {} if seed is None else {"seed": str(seed)}
        return {**self.fixed, **dict(zip(self.varied, point, strict=True)), **seeding}

    def _load(self, file: Path, point: Sequence[str], seed: int | None) -> Scenario:
        scenario = load_scenario(file, self._overrides(point, seed))
        if scenario.saved_world and scenario.seed is not None:
            raise BadInput(f"{file} starts from a saved world, which keeps its seed; vary a param or a setting")
        self.parcel.add_scenario(scenario)
        if self.scenarios and scenario.script == self.scenarios[-1].script:
            scenario.script = self.scenarios[-1].script  # One copy of a long script is enough.
        self.scenarios.append(scenario)
        return scenario
