"""What each regulator reads, what it drives, and how it is tuned."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from components.declare import Position
from components.drives import MOST_INPUTS
from components.sensors import Quantity
from systems.physics.site import Finding, Part, RodLoop, Site
from world.space import neighbours, spell

_TEMPERATURES = (Quantity.MODERATOR, Quantity.FUEL, Quantity.COOLANT, Quantity.FLUID_TEMPERATURE)
_FLUXES = (Quantity.FLUX, Quantity.LOCAL_POWER)
_REGULATED = (*_FLUXES, Quantity.PRESSURE, Quantity.LEVEL, Quantity.FLOW, *_TEMPERATURES)
_RAISES = {"heater": True, "turbine": False, "feed_pump": True, "valve": False}
"""By part. Of a regulator's actuators, the first here decides its default tuning."""
_ON_OFF = ("valve", "relief", "check_valve", "pump", "fan", "motor")


@dataclass
class Loop:
    """A regulator with the rows of its sensors, and each of its actuators with whether that raises the reading."""

    part: Part
    quantity: Quantity | None = None
    sensors: list[int] = field(default_factory=list)
    flow_sensors: list[int] = field(default_factory=list)
    detectors: list[int] = field(default_factory=list)
    actuators: list[tuple[Part, bool]] = field(default_factory=list)
    complete: bool = False
    moves_rods: bool = False

    @property
    def raises(self) -> bool:
        """Whether more output raises the reading."""
        return any(raises for _, raises in self.actuators)

    def tuning(self) -> tuple[float, float]:
        """Return the band, and the reset time in seconds."""
        values = self.part.block.values
        band, reset_time_s = self._usual_tuning(float(values["setpoint"]))
        return float(values.get("band", band)), float(values.get("reset_time", reset_time_s))

    def _usual_tuning(self, setpoint: float) -> tuple[float, float]:
        parts = {part.block.type.part for part, _ in self.actuators}
        lead = next(part for part in _RAISES if part in parts)
        if self.quantity == Quantity.LEVEL:
            return 1.0 / 3.0 if self.flow_sensors else 0.1, 0.0
        if self.quantity == Quantity.FLOW:
            return max(4.0 * setpoint, 1e-3), 1.0
        if self.quantity == Quantity.LOCAL_POWER:
            return 0.2, 0.0
        if self.quantity != Quantity.PRESSURE:
            return 10.0, 200.0 if lead == "heater" else 0.0
        # Each band is for a large plant, and shrinks with the pressure of a small one.
        band_pa, reset_time_s = {"heater": (1e5, 100.0), "turbine": (5e5, 3.3)}.get(lead, (3e5, 0.0))
        return min(band_pa, max(0.08 * setpoint, 100.0)), reset_time_s


def find_loops(site: Site, sensors: Mapping[Position, tuple[int, Quantity]]) -> list[Loop]:
    """Wire up each regulator, given each sensor's row and quantity. For an actuator, a wire beats a touch.

    Those that move rods are not returned, but left in the site for the rods' system.
    """
    site.rod_loops = []
    if not (loops := [Loop(part) for part in site.parts("regulator")]):
        return []
    actuators = {part.position: part for part in site.parts(*_RAISES) if _throttles(part)}
    owners: dict[Position, Position] = {}
    for loop in sorted(loops, key=lambda loop: not actuators.keys() & site.wires.get(loop.part.position, ())):
        _Wiring(site, loop).join(sensors, actuators, owners)
    return [loop for loop in loops if not loop.moves_rods]


def _throttles(part: Part) -> bool:
    return part.block.type.part != "valve" or "opening" in part.block.values


class _Wiring:
    def __init__(self, site: Site, loop: Loop) -> None:
        self._site = site
        self._loop = loop
        self._position = loop.part.position
        self._wires = site.wires.get(self._position, ())

    def join(
        self,
        sensors: Mapping[Position, tuple[int, Quantity]],
        actuators: Mapping[Position, Part],
        owners: dict[Position, Position],
    ) -> None:
        loop, values = self._loop, self._loop.part.block.values
        # One that has lost what it was wired to must not take up with a neighbour instead.
        loose = self._check_wires(sensors, actuators)
        around = [] if loose else neighbours(self._position)
        inputs, outputs = (
            [place for place in self._wires if place in known] or [place for place in around if place in known]
            for known in (sensors, actuators)
        )
        self._take_sensors([sensors[place] for place in inputs])
        wired_rods = self._rods_at(self._wires)
        loop.moves_rods = loop.quantity == Quantity.FLUX or (
            loop.quantity in _FLUXES and bool(wired_rods or not outputs)
        )
        if loop.moves_rods:
            self._take_rods(wired_rods or self._rods_at(around))
            for place in sorted(actuators.keys() & self._wires):
                self._warn(f"a regulator of flux moves only rods, and is wired to {spell(place)}", "Unlink that")
            return
        for place in outputs:
            if (owner := owners.setdefault(place, self._position)) == self._position:
                usual = loop.quantity == Quantity.FLOW or _RAISES[str(actuators[place].block.type.part)]
                raises = usual if values["action"] == "auto" else values["action"] == "raises"
                loop.actuators.append((actuators[place], raises))
            else:
                name = actuators[place].block.name
                self._warn(f"the {name} at {spell(place)} obeys the regulator at {spell(owner)}", "Give it only one")
        if not outputs:
            self._warn("this regulator drives nothing", "Link it to a heater, control_valve, turbine or feed_pump")
        if loop.flow_sensors and not any(part.block.type.part == "feed_pump" for part, _ in loop.actuators):
            self._warn("a flow_sensor helps a level regulator only if that drives a feed_pump", "Unlink the sensor")
            loop.flow_sensors = []
        loop.complete = self._check_setpoint() and bool(loop.sensors and loop.actuators)

    def _check_wires(
        self, sensors: Mapping[Position, tuple[int, Quantity]], actuators: Mapping[Position, Part]
    ) -> bool:
        """Return whether a wire leads to something that should serve and cannot. Others only join the station."""
        loose = False
        wired, touched = (
            [sensors[at][1] for at in places if at in sensors] for places in (self._wires, neighbours(self._position))
        )
        reads_flux = any(quantity in _FLUXES for quantity in wired or touched)
        for place in self._wires:
            block = self._site.blocks.get(place)
            if place in sensors or place in actuators or (reads_flux and block and block.type.part == "motor"):
                continue
            if block is None or block.type.part == "sensor":
                self._warn(f"its wire to {spell(place)} leads to nothing that works", "Mend that, or unlink it")
            elif block.type.part in _ON_OFF:
                self._warn(f"a regulator cannot throttle the {block.name} at {spell(place)}", "Unlink it")
            else:
                continue
            loose = True
        return loose

    def _take_sensors(self, inputs: list[tuple[int, Quantity]]) -> None:
        loop, quantities = self._loop, sorted({quantity for _, quantity in inputs})
        if quantities == [Quantity.FLOW, Quantity.LEVEL]:
            loop.flow_sensors, quantities = self._rows_of(inputs, Quantity.FLOW), [Quantity.LEVEL]
        if quantities == [Quantity.FLUX, Quantity.LOCAL_POWER]:
            loop.detectors, quantities = self._rows_of(inputs, Quantity.LOCAL_POWER), [Quantity.FLUX]
        names = " and ".join(quantity.name.lower().replace("_", " ") for quantity in quantities)
        if not quantities:
            self._warn("this regulator has no sensor", "Link it to one, or place one against it")
        elif len(quantities) > 1:
            self._warn(f"this regulator has sensors of {names}", "Link it to those of one quantity")
        elif quantities[0] not in _REGULATED:
            self._warn(f"a regulator cannot hold {names}", "Give it a pressure, level, flow, temperature or flux")
        else:
            loop.quantity, loop.sensors = quantities[0], self._rows_of(inputs, quantities[0])

    def _take_rods(self, rods: list[int]) -> None:
        site, loop = self._site, self._loop
        for other in site.rod_loops:
            if not set(rods).isdisjoint(other.rods):
                self._warn(f"some of its rods obey the regulator at {spell(other.part.position)}", "Give them only one")
                rods = [rod for rod in rods if rod not in other.rods]
        if not rods:
            self._warn("this regulator drives no rod", "Link it to a control_rod_channel or to a motor")
        elif loop.part.block.values.get("setpoint") == 0.0:
            self._warn("a regulator cannot hold a flux of 0", "Set the reading at full power")
        else:
            site.rod_loops.append(RodLoop(loop.part, loop.sensors, loop.detectors, rods))

    def _rods_at(self, places: Collection[Position]) -> list[int]:
        """A motor stands for all the rods that it turns, and a rod for its whole bank."""
        stacks = self._site.rods
        banks = {
            stack.head.values["bank"]
            for stack in stacks
            for x, y, z in places
            if (x, z) == (stack.x, stack.z) and stack.bottom_y <= y <= stack.top_y
        }
        return [row for row, stack in enumerate(stacks) if stack.motor in places or stack.head.values["bank"] in banks]

    def _rows_of(self, inputs: list[tuple[int, Quantity]], quantity: Quantity) -> list[int]:
        if len(rows := [row for row, each in inputs if each == quantity]) > MOST_INPUTS:
            self._warn(f"a regulator reads only {MOST_INPUTS} sensors of a kind, not {len(rows)}", "Unlink some")
        return rows[:MOST_INPUTS]

    def _check_setpoint(self) -> bool:
        block = self._loop.part.block
        if "setpoint" not in block.values:
            self._warn("this regulator has no setpoint", "Set one, in the units of its sensor")
        elif self._loop.quantity == Quantity.LEVEL and block.number("setpoint") > 1.0:
            self._warn(f"a level runs from 0 to 1, so it cannot be {block.number('setpoint'):g}", "Set it again")
        else:
            return True
        return False

    def _warn(self, rule: str, remedy: str) -> None:
        self._site.findings.append(Finding(False, self._position, rule, remedy))
