"""Whether records hold what their fields are declared to."""

import dataclasses
from collections.abc import Callable
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin

from components.declare import Position, Record
from components.errors import BadInput
from world.entities import Entities
from world.space import WORLD_RADIUS

_ALIKE: dict[Any, Any] = {float: int | float, bool: int}
"""As Python has it, a whole number will do for either."""


def require_sound_records(entities: Entities) -> None:
    if not isinstance(entities.next_id, int) or not 0 < entities.next_id < 2**62:
        raise BadInput("next_id is out of range")
    for kind in entities.kinds():
        records = entities.all(kind)
        for name, fits in _tests_of(kind.kind).items():
            if not all(fits(getattr(record, name)) for record in records):
                raise BadInput(f"{kind.kind}.{name} holds the wrong kind of value")
        if records[-1].id >= entities.next_id:
            raise BadInput(f"a {kind.kind} has an id that is yet to be given")
        if kind.key and len(entities.keys(kind)) != len(records):
            raise BadInput(f"{kind.kind}.{kind.key} is the same in two records")


@cache
def _tests_of(kind_name: str) -> dict[str, Callable[[Any], bool]]:
    return {field.name: _test_for(field.type) for field in dataclasses.fields(Record.kinds[kind_name])}


def _test_for(annotation: Any) -> Callable[[Any], bool]:
    if annotation == Position:
        return _is_position
    tests = [_test_for(each) for each in get_args(annotation) if each is not ...]
    if get_origin(annotation) is UnionType:
        return lambda value: any(test(value) for test in tests)
    if ... in get_args(annotation):
        return lambda value: isinstance(value, tuple) and all(map(tests[0], value))
    if get_origin(annotation) is tuple:
        return lambda value: (
            isinstance(value, tuple)
            and len(value) == len(tests)
            and all(test(each) for test, each in zip(tests, value, strict=True))
        )
    allowed = _ALIKE.get(annotation, annotation)
    return lambda value: isinstance(value, allowed)


def _is_position(value: Any) -> bool:
    """Effects reach a little beyond the world's edge."""
    return (
        isinstance(value, tuple)
        and len(value) == 3
        and all(isinstance(each, int) and abs(each) <= 2 * WORLD_RADIUS for each in value)
    )
