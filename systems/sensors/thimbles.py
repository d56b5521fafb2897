"""Which fuel block each in-core detector reads, and how much of the power's shape that tells."""

import numpy as np

from components.declare import NO_ROW, Integers, Rows
from components.fuel import FuelAssembly
from components.sensors import Quantity, Sensor
from systems.physics.site import Finding, Part, Site

REACH_M = 3.0
"""What a detector tells of the power elsewhere falls in a straight line, to nothing at this distance. An estimate."""
_WAYS = ((1, -1), (1, 1), (0, -1), (0, 1), (2, -1), (2, 1))
"""Each axis and sense in which a detector may look, downwards first."""


def aim_detectors(sensors: Rows[Sensor], parts: list[Part], assemblies: Rows[FuelAssembly], site: Site) -> None:
    """Give each detector among a station's sensors its slice. One whose tip is in no fuel is a fault."""
    sensors["watched_share"] = 0.0
    fuel = np.stack([assemblies[axis] for axis in "xyz"], axis=1)
    tips = {}
    for row in np.flatnonzero(sensors["quantity"] == Quantity.LOCAL_POWER).tolist():
        if (tip := _find_tip(fuel, parts[row], site)) == NO_ROW:
            sensors[row].intact = False
        else:
            sensors[row].slice = assemblies[tip].slices.first
            if sensors[row].intact:
                tips[row] = tip
    if tips:
        distances_m = np.sqrt(np.square(fuel[list(tips.values()), None] - fuel).sum(axis=2))
        told = np.maximum(1.0 - distances_m.min(axis=0) / REACH_M, 0.0) / len(fuel)
        sensors["watched_share"][list(tips)] = np.bincount(distances_m.argmin(axis=0), told, len(tips))


def _find_tip(fuel: Integers, part: Part, site: Site) -> int:
    """Return the row of the assembly that a detector reads."""
    offsets = fuel - part.position
    lengths = np.abs(offsets).sum(axis=1)
    lines = [np.flatnonzero(sign * offsets[:, axis] == np.maximum(lengths, 1)) for axis, sign in _WAYS]
    if not (met := [line for line in lines if len(line)]):
        rule, remedy = "has no fuel in line with it", "Place it above, below or beside a fuel block"
    else:
        line = lines[0] if len(lines[0]) else min(met, key=lambda line: int(lengths[line].min()))
        rows = dict(sorted(zip(lengths[line].tolist(), line.tolist(), strict=True)))
        depths = list(rows)
        if (depth := int(part.block.values.get("depth", depths[len(depths) // 2]))) in rows:
            return int(rows[depth])
        rule = f"has no fuel at its depth of {depth}"
        remedy = f"Set its depth to that of a fuel block, from {depths[0]} to {depths[-1]}"
    if part.working:
        site.findings.append(Finding(False, part.position, f"this {part.block.name} {rule}, and is dead", remedy))
    return NO_ROW
