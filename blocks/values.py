"""The kinds of value that people type: in block properties, settings and commands alike."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from components.errors import BadInput, unknown

Value: TypeAlias = float | int | bool | str

MAX_TEXT_CHARACTERS = 1000

_TEXT = re.compile(rf"[\w.:/+=;-]{{0,{MAX_TEXT_CHARACTERS}}}", re.ASCII)
_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")


def show(value: Value) -> str:
    """Write a value so that it reads back the same."""
    if isinstance(value, bool):
        return str(value).lower()
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _read_number(text: str, what: str) -> float:
    if not _NUMBER.fullmatch(text) or not math.isfinite(value := float(text)):
        hint = "; write decimals with a point, and no thousands mark" if "," in text else ""
        raise BadInput(f"{what} must be a number, not {text[:40]!r}{hint}")
    return value


class Kind(Protocol):
    def parse(self, text: str, what: str) -> Value:
        """Read a value, or raise `BadInput` that calls it `what`."""

    def describe(self) -> str:
        """Say which values are allowed."""

    @property
    def options(self) -> tuple[str, ...]:
        """The words to offer for completion."""


@dataclass(frozen=True)
class Number:
    low: float
    high: float
    unit: str = ""
    options: tuple[str, ...] = ()

    def parse(self, text: str, what: str) -> float:
        if not self.low <= (value := _read_number(text, what)) <= self.high:
            raise BadInput(f"{what} must be from {self.describe()}, not {text[:40]}")
        return value + 0.0  # Turns −0 into 0, which would otherwise hash differently.

    def describe(self) -> str:
        return f"{self.low:.10g} to {self.high:.10g} {self.unit}".rstrip()


@dataclass(frozen=True)
class Whole(Number):
    def parse(self, text: str, what: str) -> int:
        value = _read_number(text, what)
        if not value.is_integer():
            raise BadInput(f"{what} must be a whole number, not {text[:40]}")
        exact = int(text) if text.lstrip("+-").isdigit() else int(value)  # A float would round a 64-bit seed.
        if not self.low <= exact <= self.high:
            raise BadInput(f"{what} must be from {self.describe()}, not {text[:40]}")
        return exact

    def describe(self) -> str:
        return f"{self.low} to {self.high} {self.unit}".rstrip()


@dataclass(frozen=True)
class Choice:
    options: tuple[str, ...]

    @classmethod
    def of(cls, options: Iterable[str]) -> "Choice":
        return cls(tuple(map(str, options)))

    def parse(self, text: str, what: str) -> str:
        for option in self.options:
            if option.casefold() == text.casefold():
                return option
        raise unknown(what, text, self.options)

    def describe(self) -> str:
        return "|".join(self.options)


@dataclass(frozen=True)
class Choices(Choice):
    """Any number of the options, separated by commas."""

    def parse(self, text: str, what: str) -> str:
        words = [word for word in map(str.strip, text.split(",")) if word and word.casefold() != "none"]
        chosen = {Choice.parse(self, word, what) for word in words}
        return ",".join(option for option in self.options if option in chosen)

    def describe(self) -> str:
        return f"any of {', '.join(self.options)}"


@dataclass(frozen=True)
class Text:
    """A word of the user's own, which can stand in a block's brackets."""

    options: tuple[str, ...] = ()

    def parse(self, text: str, what: str) -> str:
        if not _TEXT.fullmatch(text):
            raise BadInput(f"{what} must be {self.describe()}, not {text[:40]!r}")
        return text

    def describe(self) -> str:
        return f"up to {MAX_TEXT_CHARACTERS} letters, digits and _ . : / + - = ;"


@dataclass(frozen=True)
class Flag:
    options: tuple[str, ...] = ("true", "false")

    def parse(self, text: str, what: str) -> bool:
        if text.casefold() not in self.options:
            raise BadInput(f"{what} must be true or false, not {text[:40]!r}")
        return text.casefold() == "true"

    def describe(self) -> str:
        return "true|false"
