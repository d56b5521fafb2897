"""The test of the guards. It imports little, so that few edits have the fused loop compiled again."""

import numpy as np

from components.declare import Integers, Rows
from components.guards import Guard
from world.kernel import kernel


@kernel
def any_guard_fires(guards: Rows[Guard], memory: Integers) -> bool:
    fired = 0
    for guard in guards:
        bits = memory[guard.word]
        if guard.any_change:
            fired += bits != guard.bits
        else:
            value = float(np.int64(bits).view(np.float64)) if guard.is_float else float(bits)
            fired += not guard.low < value * guard.scale < guard.high
    return fired > 0
