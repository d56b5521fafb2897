"""What each unit and pipe shows just now. Without the truth, figures come only from sensors and machines' dials."""

import statistics
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from components.declare import NO_ROW
from components.sensors import Quantity
from render.control_room.mimic.scheme import PUMPS, VALVES, VESSELS, Flow, Kind, Unit
from render.play.desk import Desk
from render.play.figures import figure
from systems.view.network import DriveState, NetworkState

MOVING = 0.005
"""The speed or opening below which a machine counts as stopped or shut."""
_MOST_COUNTS_PER_S = 1e5
"""More are given with an exponent, to fit."""
DIALS = {
    Quantity.FLUX: ("power", "W"),
    Quantity.COUNT_RATE: ("counts", "/s"),
    Quantity.FUEL: ("fuel", "K"),
    Quantity.MODERATOR: ("moderator", "K"),
    Quantity.COOLANT: ("coolant", "K"),
    Quantity.PRESSURE: ("pressure", "Pa"),
    Quantity.FLOW: ("flow", "kg/s"),
    Quantity.LEVEL: ("level", "%"),
    Quantity.FLUID_TEMPERATURE: ("temperature", "K"),
    Quantity.SPEED: ("speed", "%"),
    Quantity.ACCELERATION: ("shaking", "m/s²"),
    Quantity.CONTAINMENT: ("pressure", "Pa"),
}


class Mood(Enum):
    READING = auto()
    TRUTH = auto()
    ON = auto()
    OFF = auto()
    FAULT = auto()


class Note(NamedTuple):
    name: str
    text: str
    mood: Mood


@dataclass
class Status:
    notes: list[Note] = field(default_factory=list)
    truths: list[Note] = field(default_factory=list)
    mood: Mood = Mood.OFF
    share: float | None = None
    """A level, an opening, a speed, a charge or the core's power, if it is known."""
    rods: tuple[float, ...] = ()
    """How far in each bank is."""


def spell_dial(quantity: Quantity, value: float) -> str:
    unit = DIALS[quantity][1]
    if unit == "%":
        return f"{100 * value:z.0f} %"
    if quantity is Quantity.COUNT_RATE and value >= _MOST_COUNTS_PER_S:
        return f"{value:.1e} {unit}".replace("e+0", "e").replace("e+", "e")
    return figure(round(value, 3) + 0.0 if unit in ("kg/s", "m/s²") else value, unit)


def total(flow: Flow, state: NetworkState) -> float:
    return sum(sign * state.flows_kg_s[link] for link, sign in flow) + 0.0


def status_of(unit: Unit, state: NetworkState, desk: Desk, truth: bool) -> Status:
    status, values = Status(), {}
    for quantity, rows in zip(unit.quantities, unit.sensors, strict=True):
        name = DIALS[quantity][0]
        if working := [reading for row in rows if (reading := state.readings[row]) is not None]:
            # The flow sensors of lines that are folded together each see only their own.
            values[quantity] = statistics.median(working) * (unit.count if quantity is Quantity.FLOW else 1)
            status.notes.append(Note(name, spell_dial(quantity, values[quantity]), Mood.READING))
        else:
            status.notes.append(Note(name, "no signal", Mood.FAULT))
    status.share = values.get(Quantity.LEVEL)
    if drives := [state.drives[piece.drive] for piece in unit.pieces if piece.drive != NO_ROW]:
        note = _machine_note(unit, drives, values.get(Quantity.SPEED), status)
        status.notes = [note, *(each for each in status.notes if each.name != "speed" or each.mood is Mood.FAULT)]
    elif unit.kind is Kind.REACTOR:
        power_w = float(desk.read("model.power") or 0.0) if truth else values.get(Quantity.FLUX, 0.0)
        status.share = power_w / (desk.station.rated_power_w or 1.0)
        status.rods = tuple(bank.insertion for bank in desk.banks())
        status.truths += [Note("heat", figure(power_w, "W"), Mood.TRUTH)] * truth
    elif unit.kind in VESSELS and not status.notes:
        status.notes.append(Note("readings", "no gauge", Mood.OFF))
    elif fixture := _fixture_note(unit, desk, status):
        status.notes.insert(0, fixture)
        status.mood = fixture.mood
    if truth and unit.kind is not Kind.HEATER:
        _add_truths(unit, state, desk, status)
    return status


def _machine_note(unit: Unit, drives: list[DriveState], speed: float | None, status: Status) -> Note:
    status.share = share = statistics.fmean(each.position for each in drives)
    moving = sum(each.position > MOVING for each in drives)
    switched_on = any(piece.block.values.get("running", True) for piece in unit.pieces)
    status.mood = Mood.ON if moving and switched_on else Mood.OFF
    name = "opening" if unit.kind in VALVES else "speed" if unit.kind in PUMPS else "output"
    text = f"{100 * (share if speed is None else speed):.0f} %"
    if any(each.failed for each in drives):
        status.mood, text = Mood.FAULT, "failed"
    elif unit.kind in PUMPS | {Kind.HEATER} and switched_on and all(each.cut_out for each in drives):
        status.mood, text = Mood.FAULT, "cut out"
    elif len(drives) > 1:
        text = f"{moving} of {len(drives)}"
    elif unit.kind is Kind.TURBINE and switched_on:
        text = figure(drives[0].power_w, "W")
    elif drives[0].regulated and switched_on:
        text = f"auto {text}"
    elif not moving:
        text = "shut" if unit.kind in VALVES else "off" if unit.kind is Kind.HEATER else "stopped"
    elif unit.kind in VALVES and share > 1 - MOVING:
        text = "open"
    if unit.kind is Kind.RELIEF and moving:
        status.mood = Mood.FAULT
    return Note(name, text, status.mood)


def _fixture_note(unit: Unit, desk: Desk, status: Status) -> Note | None:
    values, kind = unit.pieces[0].block.values if unit.pieces else {}, unit.kind
    running = any(piece.block.values.get("running") for piece in unit.pieces)
    if kind is Kind.SUPPLY:
        return Note("gives", f"{values['boron']:.0f} ppm" if values.get("boron") else "water", Mood.OFF)
    if kind is Kind.BREAK:
        return Note("state", "leaking", Mood.FAULT)
    if kind is Kind.MOTOR:
        return Note("state", "on", Mood.ON) if running else Note("state", "off", Mood.FAULT)
    if kind not in (Kind.GRID, Kind.DIESEL, Kind.BATTERY):
        return None
    source = desk.read("electric.source")
    if kind is Kind.GRID:
        return Note("state", "live", Mood.ON) if source == "GRID" else Note("state", "lost", Mood.FAULT)
    if kind is Kind.DIESEL:
        return Note(
            "state", *(("running", Mood.ON) if source == "GENERATOR" else ("standby" if running else "off", Mood.OFF))
        )
    status.share = float(desk.read("electric.battery") or 0.0)
    return Note("charge", f"{100 * status.share:.0f} %", Mood.FAULT if source in ("BATTERY", "NONE") else Mood.OFF)


def _add_truths(unit: Unit, state: NetworkState, desk: Desk, status: Status) -> None:
    """The first matter most, since a small symbol has room for only one or two."""
    nodes = unit.nodes or tuple(piece.node for piece in unit.pieces if piece.node != NO_ROW)
    truths = [(Quantity.FLOW, abs(total(unit.flow, state)))] if unit.flow else []
    if nodes:
        hottest = max(nodes, key=state.temperatures_k.__getitem__)
        heat = [
            (Quantity.PRESSURE, state.pressures_pa[hottest]),
            (Quantity.FLUID_TEMPERATURE, state.temperatures_k[hottest]),
        ]
        truths = heat + truths if unit.nodes else truths + heat
    if unit.kind in VESSELS:
        status.share = statistics.fmean(state.levels[node] for node in nodes)
        truths.append((Quantity.LEVEL, status.share))
    status.truths += (Note(DIALS[each][0], spell_dial(each, value), Mood.TRUTH) for each, value in truths)
    if unit.kind is Kind.REACTOR and (fuel_k := desk.read("model.fuel_temperature")):
        status.truths.append(Note("fuel", figure(fuel_k, "K"), Mood.TRUTH))
