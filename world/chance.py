"""Chance as a hash of (world seed, stable id, tick, purpose). There is no generator to save and no order to keep."""

from enum import IntEnum

import numpy as np

from world.kernel import kernel

# The constants of SplitMix64 (Steele, Lea and Flood, 2014).
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_MIX_FIRST = np.uint64(0xBF58476D1CE4E5B9)
_MIX_SECOND = np.uint64(0x94D049BB133111EB)


class Purpose(IntEnum):
    """Keeps draws for the same thing and tick independent. Worlds depend on these numbers, so they never change."""

    TERRAIN = 1
    SENSOR_ERROR = 2
    SENSOR_NOISE = 3
    BOILING_CRISIS = 4
    CONTAINMENT_CAPACITY = 5
    BLAST_RAY = 6
    ITEM_DROP = 7
    FIRE = 8
    WIND = 9
    RUPTURE = 10
    MISSILE = 11
    EQUIPMENT_FAILURE = 12
    IGNITION = 13
    CLAD_STRENGTH = 14
    STEAM_EXPLOSION = 15
    SENSOR_FAILURE = 16
    SENSOR_DRIFT = 17
    BEARING_WEAR = 18
    LUA_RANDOM = 19
    LAVA = 20
    COLUMN_GROUPS = 21


@kernel
def _mix(bits: np.uint64) -> np.uint64:
    bits = bits + _GOLDEN
    bits = (bits ^ (bits >> np.uint64(30))) * _MIX_FIRST
    bits = (bits ^ (bits >> np.uint64(27))) * _MIX_SECOND
    return bits ^ (bits >> np.uint64(31))


@kernel
def _draw(seed: int, stable_id: int, tick: int, purpose: int) -> np.uint64:
    return _mix(_mix(_mix(_mix(np.uint64(seed)) ^ np.uint64(purpose)) ^ np.uint64(stable_id)) ^ np.uint64(tick))


@kernel
def uniform(seed: int, stable_id: int, tick: int, purpose: int) -> float:
    """Return a number from 0 up to, but not including, 1."""
    return float(_draw(seed, stable_id, tick, purpose) >> np.uint64(11)) / 9007199254740992.0


@kernel
def normal(seed: int, stable_id: int, tick: int, purpose: int) -> float:
    """Return a number of mean 0 and deviation 1: the sum of twelve uniform ones, so never beyond ±6."""
    bits = _draw(seed, stable_id, tick, purpose)
    total = np.uint64(0)
    for _ in range(3):
        bits = _mix(bits)
        for piece in range(4):
            total += (bits >> np.uint64(16 * piece)) & np.uint64(0xFFFF)
    return (float(total) + 6.0) / 65536.0 - 6.0
