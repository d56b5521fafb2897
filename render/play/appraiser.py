"""Follows the build that the player is working on, and keeps its faults and k_eff up to date."""

import math
import time
from collections import defaultdict
from typing import NamedTuple

from components.declare import Position
from render.play.seat import Seat
from systems.design.appraisal import Appraisal, Steps
from systems.physics.site import Finding
from world.space import Box

QUIET_S = 0.1
"""The wait after an edit, so that the edit itself is drawn first."""
FORGOTTEN_M = 32.0
"""A build further away than this is no longer followed."""
_SHARE_OF_A_FRAME_S = 0.005


class Problem(NamedTuple):
    """One rule, with every place where it is broken."""

    is_fault: bool
    rule: str
    remedy: str
    places: list[Position]


def problems_in(findings: list[Finding]) -> list[Problem]:
    """Gather the findings of each rule, and put faults first."""
    places: dict[tuple[bool, str, str], list[Position]] = defaultdict(list)
    for finding in findings:
        places[finding.blocking, finding.rule, finding.remedy].append(finding.position)
    return sorted((Problem(*rule, where) for rule, where in places.items()), key=lambda each: not each.is_fault)


class Appraiser:
    def __init__(self, seat: Seat) -> None:
        self.appraisal: Appraisal | None = None
        self.problems: list[Problem] = []
        self.change: float | None = None
        """What the last edit did to k_eff with the rods out."""
        self._seat, self._view = seat, seat.box.view
        self._muted = False
        self._work: Steps[None] | None = None
        self._wait_s = 0.0
        self._near: Box | None = None
        """Where the player has last built or asked, until that has been looked at."""
        self._version, self._last_edit, self._player = (
            self._view.builds_version,
            self._view.last_edit(),
            seat.actor.name,
        )
        self._appraised_blocks = 0

    @property
    def is_busy(self) -> bool:
        return self._work is not None

    def toggle(self) -> None:
        """Put the card away until it is asked for again, or else appraise what is under the crosshair."""
        seat, shown = self._seat, self.appraisal
        if shown and not shown.is_put_off:
            self._muted = True
            self._forget()
            seat.messages.say(f"{seat.keys.spell('appraise')} brings the faults and k_eff back.")
        else:
            self._muted, hit = False, seat.actor.aim()
            self._near = Box(hit.position, hit.position) if hit and not shown else None
            self._begin(asked=True)

    def update(self, seconds: float) -> None:
        """Take a few short steps of the work, or one long one."""
        view, actor = self._view, self._seat.actor
        if actor.name != self._player:
            self._player = actor.name
            self._forget()
        if (version := view.builds_version) != self._version:
            self._version, before, self._last_edit = version, self._last_edit, view.last_edit()
            if self._last_edit and self._last_edit != before and self._last_edit[1] == actor.title:
                self._near = self._last_edit[2]
            if not self._muted and (self._near or self.appraisal):
                self._begin()
        self._wait_s -= seconds
        if self._work is None:
            self._review()
        until_s = time.perf_counter() + _SHARE_OF_A_FRAME_S
        while self._work and self._wait_s <= 0 and time.perf_counter() < until_s:
            self._seat.messages.show_busy()
            if next(self._work, True):
                self._work = None

    def follow_jump(self) -> None:
        self._view = view = self._seat.box.view
        self._version, self._last_edit, self.change = view.builds_version, view.last_edit(), None
        self._forget()

    def _review(self) -> None:
        """Follow what changes with no edit: where the player is, and whether the core runs."""
        if (shown := self.appraisal) is None or self._wait_s > 0:
            return
        self._wait_s, eye = QUIET_S, self._seat.actor.camera.eye
        nearest = [min(max(at, low), high) for at, low, high in zip(eye, shown.box.low, shown.box.high, strict=True)]
        if math.dist(eye, nearest) > FORGOTTEN_M:
            self._forget()
        elif shown.station and (withheld := self._view.why_withheld(shown.station, self._player)) != shown.withheld:
            if withheld:  # It has been started, so the building is over.
                self._forget()
            else:
                self._begin()

    def _forget(self) -> None:
        self.appraisal, self.problems, self._work, self._near = None, [], None, None

    def _begin(self, *, asked: bool = False) -> None:
        self._work, self._wait_s = self._renew(asked), QUIET_S

    def _renew(self, asked: bool) -> Steps[None]:
        """A block that is part of nothing yet, such as a regulator before its wires, leaves the build as it was."""
        old, new = self.appraisal, None
        for near in (self._near, old and Box(old.anchor, old.anchor)):
            if near and new is None:
                new = yield from self._view.appraise(near, self._player, at_any_size=asked)
        if new is None and asked:
            self._seat.messages.say("Put the crosshair on a station, or on a build of yours with fuel or a controller.")
        if new is None or (new.withheld and not new.findings and not asked):
            self._forget()
            return
        if not (old and old.k_eff and new.k_eff and old.box.overlap(new.box)):
            self.change = None
        elif self._appraised_blocks != self._view.edits_version:
            self.change = new.k_eff.out - old.k_eff.out
        self._appraised_blocks, self._near = self._view.edits_version, None
        self.appraisal, self.problems = new, problems_in(new.findings)
