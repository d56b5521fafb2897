"""How a component is declared. Saving, hashing and inspecting all follow from the declaration.

Numbers that kernels work on are `Row` classes, stored in pools. Everything else is a `Record`, held by an entity.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

Vector: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
Position: TypeAlias = tuple[int, int, int]
ChunkKey: TypeAlias = tuple[int, int]

NO_ROW = -1
"""The value of a link that leads nowhere."""

STRUCTURE = "structure"
"""The writer of a field that only commands and structural steps change."""

QUEUE = "queue"
"""The writer of a bounded queue, which any system may add to."""


@dataclass(frozen=True)
class Field:
    """Who writes a field in a tick, whether it is saved, and the pool that it points into."""

    writer: str
    shape: tuple[int, ...] = ()
    saved: bool = True
    target: str | None = None


def state(writer: str, *shape: int) -> Any:
    """Declare a field that is saved and hashed, and that one system writes."""
    return Field(writer, shape)


def scratch(writer: str, *shape: int) -> Any:
    """Declare a field that is written before it is read in each tick, so it is neither saved nor hashed."""
    return Field(writer, shape, saved=False)


def fixed(*shape: int) -> Any:
    """Declare a field that no kernel changes."""
    return Field(STRUCTURE, shape)


def derived(*shape: int) -> Any:
    """Declare a field of a shared row that is filled from a setting's file, and so is neither saved nor hashed."""
    return Field(STRUCTURE, shape, saved=False)


def link(pool: str, *shape: int) -> Any:
    """Declare a row index, or a `Span`, into the named pool. Repacking keeps it pointing at the same rows."""
    return Field(STRUCTURE, shape, target=pool)


class _Kind(type):
    """Lets the type checker see that a kind of row can be the key of a cache."""

    __hash__ = type.__hash__


class Row(metaclass=_Kind):
    """A row of numbers. With `pool=` it has a pool of its own; without, it is a part of other rows.

    Fields are `float`, `int`, `bool`, an `IntEnum`, `Vector`, `Integers` or another `Row`. A `shared` pool has one
    row for the whole world; the rows of any other belong to stations.
    """

    pool: ClassVar[str]
    shared: ClassVar[bool]
    pooled: ClassVar[dict[str, type["Row"]]] = {}

    def __init_subclass__(cls, pool: str = "", shared: bool = False) -> None:
        cls.pool, cls.shared = pool, shared
        if pool:
            Row.pooled[pool] = cls


class Span(Row):
    """A run of consecutive rows in another pool."""

    first: int = fixed()
    count: int = fixed()


RowT_co = TypeVar("RowT_co", bound=Row, covariant=True)


class Rows(Protocol[RowT_co]):
    """A structured array as the type checker should see it."""

    @overload
    def __getitem__(self, index: int | np.uint64, /) -> RowT_co: ...
    @overload
    def __getitem__(self, rows: slice | Integers, /) -> "Rows[RowT_co]": ...
    @overload
    def __getitem__(self, column: str, /) -> NDArray[Any]: ...
    def __setitem__(self, index: int | slice | str, value: Any, /) -> None: ...
    def __iter__(self) -> Iterator[RowT_co]: ...
    def __len__(self) -> int: ...
    def copy(self) -> "Rows[RowT_co]": ...


@dataclass(frozen=True)
class Record:
    """An immutable component of an entity: a frozen dataclass of plain values, saved under `kind`.

    `key` names a field that is unique among records of its kind, by which they can be looked up.
    """

    id: int
    """The entity's stable id."""

    kind: ClassVar[str]
    key: ClassVar[str | None]
    kinds: ClassVar[dict[str, type["Record"]]] = {}

    def __init_subclass__(cls, kind: str, key: str | None = None) -> None:
        cls.kind, cls.key = kind, key
        Record.kinds[kind] = cls
