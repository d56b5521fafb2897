"""A containment, for people and for the window. Nothing here changes the world."""

from typing import NamedTuple

import numpy as np

from components.containment import Containment, Shell
from components.declare import Integers, Position, Vector
from components.stations import Station, Structure
from systems.physics.places import weakest_place
from world.shells import FULL_STRESS, grown, shell_map
from world.space import AROUND, spell
from world.stations import own_row
from world.world import World


class ContainmentReading(NamedTuple):
    formed: bool
    volume_m3: float
    sphericity: float
    failure_pa: float
    design_pa: float
    leak_percent_per_day: float
    open_m2: float
    weakest: Position | None
    described: str
    """What the weakest place is."""
    hole: Position | None

    def __str__(self) -> str:
        if self.weakest is None:
            return f"open at {spell(self.hole)}" if self.hole else "none"
        return (
            f"{self.volume_m3:,.0f} m³, designed for {self.design_pa / 1e3:,.0f} kPa, "
            f"leaking {self.leak_percent_per_day:.3g} % a day{', with a hatch open' * (self.open_m2 > 0.0)}; "
            f"it fails near {self.failure_pa / 1e3:,.0f} kPa, by {self.described} at {spell(self.weakest)}"
        )


def read_containment(world: World, station: Station) -> ContainmentReading:
    row, shell = own_row(world, station.id, Containment), world.entities.get(Shell, station.id)
    controller = world.entities.get(Structure, station.id).controller
    return ContainmentReading(
        bool(row.formed),
        float(row.volume_m3),
        float(row.sphericity),
        float(row.failure_pa),
        float(row.design_pa),
        100.0 * float(row.leak_per_day),
        float(row.open_m2),
        weakest_place(row) if row.formed else None,
        shell.weakest,
        shell.fault[0] if shell.fault and shell.fault[0] != controller else None,
    )


def shell_stresses(world: World, station: Station, overpressure_pa: float) -> tuple[Integers, Vector]:
    """Return a table of the shell's blocks, and the load on each over its median strength.

    The blocks behind the innermost share its figure, so that it can be seen from outside.
    """
    row, cells = own_row(world, station.id, Containment), shell_map(world, station.id)
    if cells is None or not row.formed:
        return np.zeros((0, 3), np.int64), np.zeros(0)
    stress, known = cells.stress.copy(), grown(cells.inside, by_corners=False)
    while (fresh := grown(known, by_corners=True) & cells.wall & ~known).any():
        places = np.argwhere(fresh)
        stress[fresh] = np.max([stress[tuple((places + step).T)] for step in AROUND], axis=0)
        known |= fresh
    scale = max(overpressure_pa, 0.0) / row.failure_pa / FULL_STRESS
    return np.argwhere(cells.wall) + cells.box.low, stress[cells.wall].astype(np.float64) * scale
