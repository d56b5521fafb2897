"""A containment's condition, in words."""

from enum import Enum, auto
from typing import NamedTuple

from components.clock import AMBIENT_PA
from render.play.desk import Desk
from render.play.figures import clock_time, figure
from systems.view import ContainmentInfo
from world.space import spell

_FLAMMABLE_SHARE = 0.04
"""Hydrogen's lower limit in air."""


class Concern(Enum):
    NONE = auto()
    GOOD = auto()
    WATCH = auto()
    BAD = auto()


class Line(NamedTuple):
    name: str
    text: str
    concern: Concern = Concern.NONE


def kilopascals(pressure_pa: float) -> str:
    return f"{pressure_pa / 1e3:z,.0f} kPa"


def rows(desk: Desk, containment: ContainmentInfo) -> list[Line]:
    """List what an operator would know."""
    shell, breached = containment.shell, desk.read("containment.state") == "BREACHED"
    if not shell.formed:
        state, bar = Line("State", str(shell), Concern.WATCH), "no closed containment"
    elif breached:
        state, bar = Line("State", "BREACHED", Concern.BAD), "breached"
    elif shell.open_m2:
        state, bar = Line("State", f"HATCH OPEN, {shell.open_m2:g} m²", Concern.WATCH), "a hatch is open"
    else:
        state, bar = (
            Line("State", "INTACT", Concern.GOOD),
            "" if desk.read("containment.leak_tested") else "no leak test",
        )
    if not containment.required:
        interlock = Line("Start interlock", "not needed for this core")
    else:
        interlock = Line(
            "Start interlock", *((f"holds the rods: {bar}", Concern.WATCH) if bar else ("clear", Concern.GOOD))
        )
    if not shell.weakest:
        return [state, interlock]
    weakest = Line("Fails near", f"{kilopascals(shell.failure_pa)}, at {spell(shell.weakest)}")
    return [state, _leak_test(desk), interlock, weakest]


def truth_rows(containment: ContainmentInfo) -> list[Line]:
    """List what no sensor measures."""
    if (air := containment.air) is None:
        return []
    concern = Concern.BAD if air.burning else Concern.WATCH if air.hydrogen_share >= _FLAMMABLE_SHARE else Concern.NONE
    pressure = kilopascals(air.pressure_pa - AMBIENT_PA)
    return [
        Line("Hydrogen", f"{100 * air.hydrogen_share:.1f} %{', BURNING' * air.burning}", concern),
        Line("Gas", f"{pressure}, {figure(air.temperature_k, 'K')}, {100 * air.steam_share:.0f} % steam"),
        Line("Water on the floor", f"{air.sump_depth_m:z.2f} m"),
    ]


def _leak_test(desk: Desk) -> Line:
    lost_share = float(desk.read("containment.leak_test.lost") or 0.0)
    lost = figure(100 * lost_share, "%")
    if ticks := int(desk.read("containment.leak_test.ticks_left") or 0):
        return Line("Leak test", f"{clock_time(ticks)} to go, {lost} lost", Concern.WATCH)
    if desk.read("containment.leak_tested"):
        return Line("Leak test", f"passed, at {lost} a day", Concern.GOOD)
    return Line("Leak test", f"due; the last lost {lost}" if lost_share else "due", Concern.WATCH)
