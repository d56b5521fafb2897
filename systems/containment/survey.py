"""Looking for the shell round a controller."""

from typing import NamedTuple

from components.declare import Position
from systems.containment.enclosure import Enclosure
from systems.containment.flood import flood, touches_border
from systems.containment.holes import find_hole
from systems.containment.region import find_region
from systems.containment.settings import MAX_VOLUME
from world.shells import ShellMap
from world.space import Box, subtract
from world.world import World


class Closed(NamedTuple):
    enclosure: Enclosure
    air_m3: float


class Unclosed(NamedTuple):
    searched: Box | None = None
    fault: tuple[Position, str, str] | None = None

    @property
    def corners(self) -> tuple[Position, Position] | None:
        return (self.searched.low, self.searched.high) if self.searched else None


def survey_shell(world: World, controller: Position, before: ShellMap | None, required: bool) -> Closed | Unclosed:
    """Fill from the controller through all that is not shell. One that leaves the shell's box has found a hole."""
    if (region := find_region(world, controller)) is None:
        return Unclosed()
    start, shell = subtract(controller, region.box.low), region.shell
    if shell[start]:
        return Unclosed(region.box)
    if touches_border(inside := flood(~shell, start)):
        # A brick hall with a door is no failed containment.
        is_meant = required or before is not None or any(block.type.shell for block in region.blocks)
        if not is_meant or (hole := find_hole(region, start, before)) is None:
            return Unclosed(region.box)
        if (block := world.block(hole)).type.ports:
            rule, remedy = f"this {block.name} makes a hole in the containment", "Use a containment_penetration"
        else:
            rule, remedy = "the containment is open here", "Close it with containment_wall"
        return Unclosed(region.box, (hole, rule, remedy))
    air_m3 = region.air_m3(inside)
    if air_m3 > (most_m3 := world.settings.whole(MAX_VOLUME)):
        rule = f"a containment holds at most {most_m3:,} m³, not {air_m3:,}"
        return Unclosed(region.box, (controller, rule, "Build a smaller one"))
    if air_m3 == 0:
        return Unclosed(region.box, (controller, "the containment holds no air", "Leave room round the core"))
    return Closed(Enclosure.around(region, inside), float(air_m3))
