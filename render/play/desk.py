"""One station as its operator has it: the readings, their record, and the controls."""

import math
import time
from typing import NamedTuple

from blocks.values import Value
from components.errors import Refused
from render.play.actor import Actor
from render.play.approach import Approach, Count
from render.play.figures import figure
from render.play.messages import Messages, Tone
from render.play.meters import PLANT, POWER, Meter
from render.play.trend import Trend
from scrambox.open_world import OpenWorld
from systems.design.check import DesignCheck
from systems.protection.listing import TripInfo
from systems.rods.listing import BankInfo
from systems.view import ContainmentInfo, StationInfo

_BUDGET = ("static", "rods", "doppler", "moderator", "coolant", "boron", "xenon", "samarium", "external")
_TRUTH_EVERY_S = 1.0
"""Reading k_eff solves the core, which is too slow for every frame."""
_TRIPS_EVERY_S = 0.5
"""Listing them takes a quarter of a frame."""
_WATER_TRUTH = (("Least DNBR", "mdnbr", ""), ("Hottest clad", "clad_temperature", "K"), ("Boron", "boron", "ppm"))
_ACTIONS = {"injection": "SAFETY INJECTION", "stepback": "STEPBACK", "rod_block": "ROD BLOCK"}


class Checked(NamedTuple):
    """A design check, and when and for whom it was made."""

    design: DesignCheck
    tick: int
    edits_version: int
    player: str | None


class Desk:
    def __init__(self, box: OpenWorld, actor: Actor, messages: Messages, station: StationInfo) -> None:
        self.station = station
        self.approach = Approach()
        self.trend = Trend(box, station.name)
        self.plotted = POWER
        self._box = box
        self._actor = actor
        self._messages = messages
        self._truth: list[tuple[str, str]] = []
        self._truth_read_s = -math.inf
        self._trips: list[TripInfo] = []
        self._trips_read_s = -math.inf
        self._checked: Checked | None = None
        self.sample()

    def read(self, tag: str) -> Value | None:
        """Read one of the station's tags. An instrument that it lacks gives None."""
        return self.trend.read(f"{self.station.name}.{tag}")

    @property
    def first_out(self) -> str | None:
        """Why the station has tripped, if it has."""
        return str(self.read("trip.first_out")) if self.read("trip.state") in ("TRIPPED", "RESET_ARMED") else None

    def plant_readings(self) -> list[tuple[Meter, Value]]:
        """Read the plant's instruments, leaving out those that it lacks."""
        return [(meter, value) for meter in PLANT if (value := self.read(meter.tag)) is not None]

    def alarms(self) -> list[str]:
        """Name what is under way, short of a trip."""
        alarms = [name for tag, name in _ACTIONS.items() if self.read(f"trip.{tag}")]
        alarms += ["CONTAINMENT BREACHED"] * (self.read("containment.state") == "BREACHED")
        source = self.read("electric.source")
        return alarms if source in ("GRID", None) else [*alarms, "NO POWER" if source == "NONE" else f"ON {source}"]

    def trips(self) -> list[TripInfo]:
        """List the trips, with those that are acting first and those that the station lacks last."""
        if time.monotonic() - self._trips_read_s > _TRIPS_EVERY_S:
            first_out = self.first_out
            self._trips = sorted(
                self._box.view.trips(self.station.name),
                key=lambda trip: (
                    trip.reason != first_out,
                    not (trip.votes or trip.status == "active"),
                    trip.status == "missing",
                ),
            )
            self._trips_read_s = time.monotonic()
        return self._trips

    def containment(self) -> ContainmentInfo:
        return self._box.view.containment(self.station.name)

    def banks(self) -> list[BankInfo]:
        return self._box.view.banks(self.station.name)

    def truth(self) -> list[tuple[str, str]]:
        """List what no instrument shows, as names and figures."""
        if time.monotonic() - self._truth_read_s > _TRUTH_EVERY_S:
            dollars, pcm = self.read("model.reactivity.dollars"), self.read("model.reactivity")
            self._truth = [
                ("k_eff", f"{self.read('model.k_eff'):.5f}"),
                ("Thermal power", figure(self.read("model.power"), "W")),
                ("Decay heat", figure(self.read("model.decay_heat"), "W")),
                ("Reactivity", f"{dollars:z.2f} $    {pcm:z,.0f} pcm"),
                *((f"    {part}", f"{self.read(f'model.reactivity.{part}'):z,.0f} pcm") for part in _BUDGET),
                ("Xenon's trend", f"{self.read('model.xenon.trend'):+z.2f} pcm/s"),
                ("Axial offset", f"{self.read('model.flux.axial_offset'):+z.1%}"),
                ("Radial tilt", f"{self.read('model.flux.radial_tilt'):z.1%}"),
                ("Burnup", figure(self.read("model.burnup"), "MWd/kg")),
            ]
            if self.read("core.pressure") is not None:
                self._truth += [(name, figure(self.read(f"model.{tag}"), unit)) for name, tag, unit in _WATER_TRUTH]
            self._truth_read_s = time.monotonic()
        return self._truth

    @property
    def checked(self) -> Checked | None:
        """The design check that is open. It is made only when asked for, and shown only to whoever asked."""
        return self._checked if self._checked and self._checked.player == self._actor.name else None

    def check_design(self) -> None:
        view, player = self._box.view, self._actor.name
        self._messages.show_busy()
        try:
            self._checked = Checked(view.design(self.station.name, player), self._box.tick, view.edits_version, player)
        except Refused as refusal:
            self._checked = None
            self._messages.say(str(refusal), Tone.PROBLEM)

    def close_check(self) -> None:
        self._checked = None

    def sample(self) -> None:
        self.trend.sample()

    def follow_jump(self) -> None:
        self.trend.follow_jump()
        self.approach, self._checked = Approach(), None
        self._truth_read_s = self._trips_read_s = -math.inf

    def take_count(self) -> None:
        rate_per_s = self.read("core.count_rate")
        if not (isinstance(rate_per_s, float) and rate_per_s > 0):
            remedy = "it needs a working count_rate_sensor, and a startup_source helps"
            self._messages.say(f"{self.station.name} has no count rate: {remedy}", Tone.PROBLEM)
            return
        banks = self.banks()
        withdrawn = sum(bank.rods * (1 - bank.insertion) for bank in banks) / max(sum(bank.rods for bank in banks), 1)
        self.approach.take(Count(rate_per_s, self.station.fuel_blocks, 100 * withdrawn))

    def drive(self, bank: int | None, insertion: float) -> None:
        which = [] if bank is None else [f"bank={bank}"]
        self._actor.do("rods", self.station.name, f"{min(max(insertion, 0.0), 1.0):.6g}", *which, quietly=True)

    def nudge(self, banks: list[BankInfo], step: float) -> None:
        """Move each bank's target by a step of insertion. A step of zero, or against its travel, starts where it is."""
        for bank in banks:
            start = bank.target if step * (bank.target - bank.insertion) > 0 else bank.insertion
            self.drive(bank.bank, start + step)

    def scram(self) -> None:
        self._actor.do("scram", self.station.name)

    def reset(self) -> None:
        self._actor.do("reset", self.station.name)
