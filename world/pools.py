"""Pools: one array for each kind of row, shared by all running stations."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import accumulate
from typing import Any, cast, get_args, get_origin

import numpy as np

from components.declare import Integers, Row, Rows, Span
from world.fingerprint import fingerprint_rows
from world.rows import RowT, columns_of, decode_rows, dtype_of, encode_rows, links_of, new_rows, rows_from, words_of


class Pools:
    """A set of pools whose links point only at one another: one station's rows, or those of many, packed together."""

    def __init__(self) -> None:
        self._rows: dict[type[Row], Rows[Any]] = {}
        self._borrowed: dict[type[Row], Rows[Any]] = {}

    def __getitem__(self, kind: type[RowT]) -> Rows[RowT]:
        if kind not in self._rows:
            if is_derived(kind):
                if kind not in self._borrowed:
                    self._borrowed[kind] = new_rows(kind, 1)
                return self._borrowed[kind]
            self._rows[kind] = new_rows(kind, int(kind.shared))
        return self._rows[kind]

    def __setitem__(self, kind: type[RowT], rows: Rows[RowT]) -> None:
        self._rows[kind] = rows

    def __iter__(self) -> Iterator[type[Row]]:
        """Yield the kinds that have rows, in order of name."""
        return iter(sorted((kind for kind, rows in self._rows.items() if len(rows)), key=lambda kind: kind.pool))

    def one(self, kind: type[RowT]) -> RowT:
        """Return the only row of a kind."""
        return self[kind][0]

    def allot(self, kind: type[RowT], count: int, span: Span) -> Rows[RowT]:
        """Replace one station's pool with new rows, and make a span cover them."""
        self[kind] = new_rows(kind, count)
        span.first, span.count = 0, count
        return self[kind]

    def borrow(self, other: "Pools") -> None:
        """See another set's derived rows, so that builders use the world's tables. They are never packed with these."""
        self._borrowed |= other._borrowed | {kind: rows for kind, rows in other._rows.items() if is_derived(kind)}

    def copy(self) -> "Pools":
        twin = Pools()
        twin._borrowed = dict(self._borrowed)
        for kind in self:
            twin[kind] = rows_from(kind, words_of(self[kind]).copy())
        return twin

    def arguments_for(self, function: Callable[..., Any]) -> list[Any]:
        """Give a kernel what its annotations ask for: a pool for `Rows[Kind]`, and the only row for `Kind`."""
        return [self[kind] if whole else self.one(kind) for kind, whole in pool_parameters(function)]

    def call(self, function: Callable[..., Any], *extra: Any) -> Any:
        """Call a kernel with the pools that it asks for, and then any other arguments."""
        return function(*self.arguments_for(function), *extra)

    def encode(self) -> dict[str, Any]:
        return {kind.pool: encode_rows(kind, self[kind]) for kind in self}

    @classmethod
    def decode(cls, data: Mapping[str, Any]) -> "Pools":
        pools = cls()
        for name, rows in data.items():
            pools[Row.pooled[name]] = decode_rows(Row.pooled[name], rows)
        return pools

    def shift_links(self, offsets: Mapping[str, int], kind: type[Row], rows: slice) -> None:
        """Move the links of some rows, because the rows that they point at have moved."""
        for column in links_of(kind):
            if offset := offsets.get(cast(str, column.field.target), 0):
                links = column.of(self[kind][rows])
                links[links >= 0] += offset


class PackedPools(Pools):
    """Several sets of pools end to end in one block of memory, in which any field has an index."""

    def __init__(self, parts: Sequence[Pools]) -> None:
        super().__init__()
        self._lay_out([_counts_of(part) for part in parts])
        for index, part in enumerate(parts):
            self._write_part(index, part)

    def spliced(self, start: int, stop: int, parts: Sequence[Pools]) -> "PackedPools":
        """Return a copy that has these parts in place of some. The others move in bulk, however many they are."""
        twin = PackedPools([])
        twin._lay_out([*self._counts[:start], *map(_counts_of, parts), *self._counts[stop:]])
        heads, old_tails, tails = self._starts[start], self._starts[stop], twin._starts[start + len(parts)]
        offsets = {pool: tails.get(pool, 0) - old_tails.get(pool, 0) for pool in tails | old_tails}
        for kind in twin:
            if kind.pool in heads:
                words, old_words, head = words_of(twin[kind]), words_of(self[kind]), heads[kind.pool]
                words[:head], words[tails[kind.pool] :] = old_words[:head], old_words[old_tails[kind.pool] :]
                twin.shift_links(offsets, kind, slice(tails[kind.pool], None))
        for index, part in enumerate(parts, start):
            twin._write_part(index, part)
        return twin

    def _lay_out(self, counts: list[dict[str, int]]) -> None:
        self._counts = counts
        self._starts = [dict.fromkeys(sorted({pool for each in counts for pool in each}), 0)]
        """Each part's first row in each pool, and last the pools' lengths."""
        for each in counts:
            self._starts.append({pool: start + each.get(pool, 0) for pool, start in self._starts[-1].items()})
        lengths = {Row.pooled[pool]: length for pool, length in self._starts[-1].items()}
        sizes = [length * dtype_of(kind).itemsize // 8 for kind, length in lengths.items()]
        self.memory: Integers = np.zeros(sum(sizes), np.int64)
        self._first_word = dict(zip(lengths, accumulate(sizes, initial=0), strict=False))
        for (kind, first_word), size in zip(self._first_word.items(), sizes, strict=True):
            self[kind] = rows_from(kind, self.memory[first_word : first_word + size])

    def _write_part(self, index: int, part: Pools) -> None:
        # A borrowed row keeps all of its lender's memory alive.
        self._borrowed |= {kind: rows for kind, rows in part._borrowed.items() if kind not in self._rows}
        for kind in part:
            rows = self.rows_of_part(index, kind)
            words_of(self[kind][rows])[:] = words_of(part[kind])
            self.shift_links(self._starts[index], kind, rows)

    def rows_of_part(self, index: int, kind: type[Row]) -> slice:
        start = self._starts[index].get(kind.pool, 0)
        return slice(start, start + self._counts[index].get(kind.pool, 0))

    def part(self, index: int) -> Pools:
        """Copy one part back out, with its links counting from zero again."""
        views = Pools()
        for pool in self._counts[index]:
            kind = Row.pooled[pool]
            views[kind] = self[kind][self.rows_of_part(index, kind)]
        part = views.copy()
        offsets = {pool: -start for pool, start in self._starts[index].items()}
        for kind in part:
            part.shift_links(offsets, kind, slice(None))
        return part

    def digests(self) -> dict[str, bytes]:
        """Hash the saved fields of each pool, by its name. SHA-256 would cost a tenth of a large core's tick."""
        return {name: int(fingerprint_rows(words, mask)).to_bytes(8) for name, words, mask in self._hashed}

    @cached_property
    def _hashed(self) -> list[tuple[str, Integers, Integers]]:
        return [(kind.pool, words_of(self[kind]), _saved_mask(kind)) for kind in self if not is_derived(kind)]

    def word_index(self, kind: type[Row], row: int, field: str) -> int:
        """Return where a field of one row is in `memory`."""
        return self._first_word[kind] + row * (dtype_of(kind).itemsize // 8) + columns_of(kind)[field].offset


def _counts_of(part: Pools) -> dict[str, int]:
    return {kind.pool: len(part[kind]) for kind in part}


@cache
def pool_parameters(function: Callable[..., Any]) -> tuple[tuple[type[Row], bool], ...]:
    """List the pools that a kernel's leading parameters name, each with whether it takes the whole pool."""
    wanted = []
    for parameter in inspect.signature(function).parameters.values():
        annotation = parameter.annotation
        if get_origin(annotation) is Rows:
            wanted.append((get_args(annotation)[0], True))
        elif isinstance(annotation, type) and issubclass(annotation, Row):
            wanted.append((annotation, False))
        else:
            break
    return tuple(wanted)


@cache
def is_derived(kind: type[Row]) -> bool:
    """Return whether a kind is a shared row with nothing to save, because all of it follows from settings."""
    return kind.shared and not any(column.field.saved for column in columns_of(kind).values())


@cache
def _saved_mask(kind: type[Row]) -> Integers:
    """Return all ones for each saved word of a row, and zero for the others."""
    return np.array([-each.field.saved for each in columns_of(kind).values() for _ in range(each.width)], np.int64)
