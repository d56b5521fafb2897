"""From a `Row` declaration to an array. Every field is eight bytes wide, so rows have no padding to spoil a hash."""

import inspect
import math
import operator
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from components.declare import NO_ROW, Field, Integers, Row, Rows, Span, Vector

RowT = TypeVar("RowT", bound=Row)


@dataclass(frozen=True)
class Column:
    """A field that holds numbers, with its place in the row counted in eight-byte words."""

    name: str
    """Dotted, for a field of a part: `kinetics.power_w`."""
    annotation: Any
    field: Field
    offset: int

    @property
    def width(self) -> int:
        return math.prod(self.field.shape)

    @property
    def is_float(self) -> bool:
        return self.annotation in (float, Vector)

    def of(self, rows: Rows[Row]) -> NDArray[Any]:
        """Return a writable view of this column, with one line for each row."""
        cells = words_of(rows)[:, self.offset : self.offset + self.width]
        return cells.view(np.float64) if self.is_float else cells


def _is_part(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, Row)


def _declared(kind: type[Row]) -> Iterator[tuple[str, Any, Field]]:
    """A kind has its parent's fields, so that the same compiled kernels work on both."""
    lineage = [each for each in reversed(kind.__mro__) if each not in (Row, object)]
    for name, annotation in {
        name: note for each in lineage for name, note in inspect.get_annotations(each).items()
    }.items():
        yield name, annotation, cast(Field, getattr(kind, name, None))


@cache
def dtype_of(kind: type[Row]) -> np.dtype[Any]:
    fields: list[Any] = []
    for name, annotation, field in _declared(kind):
        if hasattr(np.void, name):
            raise TypeError(f"{kind.__name__}.{name} would be hidden by NumPy's attribute of that name")
        if _is_part(annotation):
            fields.append((name, dtype_of(annotation)))
        else:
            fields.append((name, np.float64 if annotation in (float, Vector) else np.int64, field.shape))
    # Fields are properties, since np.record finds each by a search in Python that takes several times as long.
    row_type = type(kind.__name__, (np.void,), {"__slots__": ()} | {name: _attribute(name) for name, *_ in fields})
    return np.dtype((row_type, np.dtype(fields, align=True)), align=True)


def _attribute(name: str) -> property:
    return property(operator.itemgetter(name), lambda row, value: operator.setitem(row, name, value))


@cache
def columns_of(kind: type[Row]) -> Mapping[str, Column]:
    """Return every field of a row and of its parts, by dotted name."""

    def leaves(kind: type[Row], prefix: str) -> Iterator[tuple[str, Any, Field]]:
        for name, annotation, field in _declared(kind):
            if annotation is Span:
                yield f"{prefix}{name}.first", int, field
                yield f"{prefix}{name}.count", int, Field(field.writer)
            elif _is_part(annotation):
                # A part that is declared as a field passes its writer, and whether it is saved, to all its own.
                for leaf, leaf_annotation, own in leaves(annotation, f"{prefix}{name}."):
                    yield leaf, leaf_annotation, replace(field, shape=own.shape) if field else own
            else:
                yield prefix + name, annotation, field

    columns, offset = {}, 0
    for name, annotation, field in leaves(kind, ""):
        columns[name] = Column(name, annotation, field, offset)
        offset += columns[name].width
    return columns


@cache
def links_of(kind: type[Row]) -> tuple[Column, ...]:
    return tuple(column for column in columns_of(kind).values() if column.field.target)


@cache
def _link_words(kind: type[Row]) -> Integers:
    return np.array([column.offset + word for column in links_of(kind) for word in range(column.width)], np.int64)


def words_of(rows: Rows[Row]) -> Integers:
    """View rows as a table of raw eight-byte words."""
    # Both a type that is not quoted and NumPy's `view` would take longer than all the rest.
    array = cast("NDArray[Any]", rows)
    return np.ndarray((len(array), array.itemsize // 8), np.int64, array)


def rows_from(kind: type[RowT], words: Integers) -> Rows[RowT]:
    """View raw eight-byte words as rows."""
    dtype = dtype_of(kind)
    return cast("Rows[RowT]", np.ndarray(words.nbytes // dtype.itemsize, dtype, words))


def new_rows(kind: type[RowT], count: int) -> Rows[RowT]:
    """Make rows of zeros, whose links lead nowhere."""
    words = np.zeros((count, dtype_of(kind).itemsize // 8), np.int64)
    words[:, _link_words(kind)] = NO_ROW
    return rows_from(kind, words)


def join_rows(kind: type[RowT], parts: list[Rows[RowT]]) -> Rows[RowT]:
    """Copy runs of rows end to end, leaving their links as they are."""
    if not parts:
        return new_rows(kind, 0)
    return rows_from(kind, np.concatenate([words_of(part) for part in parts]))


def encode_rows(kind: type[Row], rows: Rows[Row]) -> dict[str, Any]:
    """Turn rows into plain data: their count, and each saved field by name as little-endian bytes."""
    words = words_of(rows).astype("<i8", copy=False)
    # `tobytes` would gather the words itself, but several times more slowly.
    return {"count": len(rows), "fields": {name: words[:, at].copy().tobytes() for name, at in _saved_words(kind)}}


@cache
def _saved_words(kind: type[Row]) -> list[tuple[str, slice]]:
    saved = (column for column in columns_of(kind).values() if column.field.saved)
    return [(column.name, slice(column.offset, column.offset + column.width)) for column in saved]


def decode_rows(kind: type[RowT], data: Mapping[str, Any]) -> Rows[RowT]:
    """Undo `encode_rows`. Data whose fields do not match the declaration raises `KeyError` or `ValueError`."""
    saved = [column for column in columns_of(kind).values() if column.field.saved]
    words = [np.frombuffer(data["fields"][column.name], "<i8").reshape(data["count"], column.width) for column in saved]
    rows = new_rows(kind, data["count"])
    for column, values in zip(saved, words, strict=True):
        column.of(rows).view(np.int64)[:] = values
    return rows
