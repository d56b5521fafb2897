"""Conditions: `A OP B` and `A ~ B +- TOLERANCE`."""

import difflib
import math
import operator
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from blocks.values import Choice, Flag, Number, Value, show
from components.errors import BadInput
from scrambox.scenarios.lines import Remembered
from scrambox.scenarios.tags import Tags
from systems.readings import Watch

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
}
_OPERATORS = (*_COMPARISONS, "~")
_OPERATOR = re.compile(f"({'|'.join(_OPERATORS)})")
_TOLERANCE = re.compile(r"(.+?) ?(?:\+-|\+/-|±) ?(\S+?) ?(%?)")
_STARTS_NUMBER = re.compile(r"[+−-]?([0-9.]|(nan|inf)$)", re.IGNORECASE)
_ANY_NUMBER = Number(-sys.float_info.max, sys.float_info.max)
_INFINITIES = {"inf": math.inf, "+inf": math.inf, "-inf": -math.inf}
_GRAMMAR = "write A OP B, where OP is one of < <= > >= == !=, or A ~ B +- TOLERANCE"


@dataclass(frozen=True)
class Condition:
    left: str
    operator: str
    right: str
    tolerance: float = 0.0
    percent: bool = False


def parse_condition(words: Sequence[str]) -> Condition:
    written = " ".join(words)[:120]
    if len(words) < 2 or words[1] not in _OPERATORS:
        words = _split_at_operator(words)
    if len(words) < 3 or words[1] not in _OPERATORS or (words[1] != "~" and len(words) > 3):
        raise BadInput(f"{written!r} is no condition; {_GRAMMAR}")
    left, sign, right = words[:3]
    tolerance, percent = 0.0, False
    if sign == "~":
        if not (match := _TOLERANCE.fullmatch(" ".join(words[2:]))):
            raise BadInput(f"{written!r} needs a tolerance: write A ~ B +- 0.5, or A ~ B +- 2%")
        right = right if right == match[1] else match[1]  # A `Remembered` word must stay one.
        tolerance, percent = _parse_number(match[2], "the tolerance"), bool(match[3])
        if not 0 <= tolerance < math.inf:
            raise BadInput(f"the tolerance must be finite and not negative, not {match[2]}")
    if sign not in ("==", "!=") and _is_number(right):
        _parse_number(right, "the right side")
    return Condition(left, sign, right, tolerance, percent)


def _split_at_operator(words: Sequence[str]) -> list[str]:
    """Part an operator from the words that it was typed against."""
    for index, word in enumerate(words[:2]):
        if len(pieces := _OPERATOR.split(word, maxsplit=1)) > 1:
            return [*words[:index], *filter(None, pieces), *words[index + 1 :]]
    return list(words)


def _is_number(word: str) -> bool:
    """Say whether a word was meant as a number. A station's name, and so a tag, may begin with a digit too."""
    return (
        not isinstance(word, Remembered) and bool(_STARTS_NUMBER.match(word)) and not re.search(r"\.[^\W\d]{2}", word)
    )


def _parse_number(word: str, what: str) -> float:
    return _INFINITIES.get(word.casefold()) or _ANY_NUMBER.parse(word, what)


def _kind_of(value: Value) -> str:
    return "true or false" if isinstance(value, bool) else "a word" if isinstance(value, str) else "a number"


def read_operand(tags: Tags, word: str) -> Value:
    return word.value if isinstance(word, Remembered) else tags.read(word)


class Check:
    """A condition bound to a world. Making one rejects any comparison that a slip of the keys could make true."""

    def __init__(self, condition: Condition, tags: Tags) -> None:
        self._condition = condition
        self._tags = tags
        self._left = read_operand(tags, condition.left)
        self._constant = self._read_constant(condition.right)
        self._right = tags.read(condition.right) if self._constant is None else self._constant
        kind = _kind_of(self._left)
        if kind != _kind_of(self._right):
            raise BadInput(f"{condition.left} is {kind}, but {condition.right} is {_kind_of(self._right)}")
        self._numeric = kind == "a number"
        if not self._numeric and condition.operator not in ("==", "!="):
            raise BadInput(f"{condition.left} is {kind}, so compare it with == or !=, not {condition.operator}")

    def holds(self) -> bool:
        """Read both sides afresh and compare them. Nothing holds for nan, not even `!=`."""
        condition = self._condition
        self._left = left = read_operand(self._tags, condition.left)
        self._right = right = self._tags.read(condition.right) if self._constant is None else self._constant
        if not self._numeric:
            return _COMPARISONS[condition.operator](show(left).casefold(), show(right).casefold())
        if math.isnan(float(left)) or math.isnan(float(right)):
            return False
        if condition.operator == "~":
            low, high = self._band()
            return low <= float(left) <= high
        return _COMPARISONS[condition.operator](left, right)

    def watches(self) -> list[Watch]:
        """Return ranges within which the last answer of `holds` stands."""
        left, right = self._condition.left, self._condition.right
        watches = [] if isinstance(left, Remembered) else self._tags.watches(Watch(left, *self._quiet_range()))
        return watches if self._constant is not None else watches + self._tags.watches(Watch(right))

    def describe(self, link: str = "expected") -> str:
        """Give both values, as `holds` last read them."""
        condition, right = self._condition, show(self._right)
        wanted = f"{condition.operator} {right if self._constant is not None else f'{condition.right} = {right}'}"
        if condition.operator == "~":
            low, high = self._band()
            wanted += f" +- {show(condition.tolerance)}{'%' * condition.percent} ({low:.10g} to {high:.10g})"
        return f"{condition.left} is {show(self._left)}, {link} {wanted}"

    def _band(self) -> tuple[float, float]:
        middle, condition = float(self._right), self._condition
        relative = condition.percent and math.isfinite(middle)
        reach = abs(middle) * condition.tolerance / 100 if relative else condition.tolerance
        return middle - reach, middle + reach

    def _quiet_range(self) -> tuple[float, float] | tuple[None, None]:
        """Return the open interval about the left value that holds no edge of the condition, if it is not on one."""
        if not self._numeric:
            return None, None
        value, (low, high) = float(self._left), self._band()
        for below, above in ((-math.inf, low), (low, high), (high, math.inf)):
            if below < value < above:
                return below, above
        return None, None

    def _read_constant(self, word: str) -> Value | None:
        """Return the value that the right side spells, or None if it is a tag."""
        if isinstance(word, Remembered):
            return word.value
        left, tag_like = self._condition.left, "." in word or "@" in word
        if isinstance(self._left, str):
            return self._read_word(word, tag_like)
        if tag_like and not _is_number(word):
            return None
        what = f"a value for {left}"
        return Flag().parse(word, what) if isinstance(self._left, bool) else _parse_number(word, what)

    def _read_word(self, word: str, tag_like: bool) -> str | None:
        left = self._condition.left
        if not isinstance(left, Remembered) and (words := Choice.of(self._tags.words(left))).options:
            return None if tag_like and not _is_number(word) else words.parse(word, f"value of {left}")
        if word.casefold() in map(str.casefold, self._tags.players()):
            return word
        if _is_number(word) and " " not in word:
            raise BadInput(f"{left} is a word, but {word} is a number")
        if tag_like and " " not in word:
            names = [name.casefold() for name in self._tags.names()]
            if "@" in word or difflib.get_close_matches(word.casefold(), names, n=1):
                return None
        return word
