"""Quick hashes of large arrays. They show accidents, and would not stop a forger.

Each adds up the bits of every value, mixed one to one with its place. So a change of one value always shows.
"""

import numpy as np

from components.declare import Integers, Vector
from world.kernel import fragment, kernel

_PLACE, _FIRST, _SECOND = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_HALF = np.uint64(32)


@fragment
def _mixed(bits: np.uint64, place: np.uint64) -> np.uint64:
    word = bits + place * _PLACE
    word = (word ^ (word >> _HALF)) * _FIRST
    word = (word ^ (word >> _HALF)) * _SECOND
    return word ^ (word >> _HALF)


@kernel
def fingerprint(values: Vector) -> np.uint64:
    """Hash a vector that is mostly zero."""
    total = np.uint64(0)
    for place in range(np.uint64(len(values))):
        if values[place] != 0.0:
            total += _mixed(np.float64(values[place]).view(np.uint64), np.uint64(place))
    return total


@kernel
def fingerprint_rows(words: Integers, mask: Integers) -> np.uint64:
    """Hash a table, given for each of its columns all ones if it counts, and zero if it does not."""
    total, first = np.uint64(0), np.uint64(1)
    for row in range(np.uint64(len(words))):
        for column in range(np.uint64(len(mask))):
            total += _mixed(np.int64(words[row, column] & mask[column]).view(np.uint64), first + np.uint64(column))
        first += np.uint64(len(mask))
    return total
