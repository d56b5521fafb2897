"""Moving about in a replay's time: seeking, and the marks that it goes by."""

import time
from collections.abc import Callable, Iterable
from functools import partial

from components.clock import NEVER, TICKS_PER_SECOND
from components.errors import BadInput
from render.play.keymap import Action
from render.play.messages import Tone
from render.play.seat import Mode, Seat
from render.play.tool import Tool, Word
from render.timeline.marks import OWN, Cluster, Mark, clustered
from render.timeline.replaying import Replaying
from world.words import parse_time, spell_time

SKIP_TICKS = 5 * TICKS_PER_SECOND
_QUICK_S = 0.1
"""A seek that should take less is made at once, and follows a drag."""
_GRACE_TICKS = TICKS_PER_SECOND
"""While it plays, going back passes over a mark that has only just been left."""


class Timeline(Tool):
    group = "Replay"

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.replay = seat.show if isinstance(seat.show, Replaying) else None
        self.markers: list[int] = []
        """The ticks of the player's own."""
        self.wanted_tick: int | None = None
        """Where the next seek goes."""
        self.is_busy = False
        """That seek will hold a frame, so one is first drawn to say so."""
        self._is_dragged = self._rested_at_end = False
        self._jumps_s: dict[int, float] = {}
        self._tick_s = _QUICK_S / SKIP_TICKS
        """What the jump to each snapshot, and one of the last ticks, have cost."""
        self._news = ""
        """What to say on arriving."""
        self._clusters: tuple[object, list[Cluster]] = (None, [])

    def actions(self) -> Iterable[Action]:
        def seeking(name: str, label: str, chord: str, run: Callable[[], object]) -> Action:
            return Action(name, label, chord, run, lambda: bool(self.replay) and self._has_keys())

        return (
            seeking("next_mark", "Next mark", "PERIOD", partial(self.go_to_mark, 1)),
            seeking("previous_mark", "Previous mark", "COMMA", partial(self.go_to_mark, -1)),
            seeking("next_command", "Next mark or command", "CTRL+PERIOD", partial(self.go_to_mark, 1, faint=True)),
            seeking("last_command", "Previous mark or command", "CTRL+COMMA", partial(self.go_to_mark, -1, faint=True)),
            seeking("skip_on", "Five seconds on", "RIGHT", partial(self.skip, SKIP_TICKS)),
            seeking("skip_back", "Five seconds back", "LEFT", partial(self.skip, -SKIP_TICKS)),
            seeking("step_back", "One tick back", "SHIFT+N", self._step_back),
            seeking("to_start", "To the start", "HOME", partial(self.seek, 0)),
            seeking("to_end", "To the end", "END", partial(self.seek, NEVER)),
            Action("marker", "Drop a marker, or take it up", "M", self.toggle_marker, self._has_keys),
        )

    def words(self) -> dict[str, Word]:
        return {"seek": Word("seek TIME", "In a replay, go to a time such as 90s or 1:37:51.", range(1, 2), self._seek)}

    @property
    def tick(self) -> int:
        """Where it stands, or is about to."""
        return self.seat.box.tick if self.wanted_tick is None else self.wanted_tick

    def marks(self) -> list[Mark]:
        if self.replay is None:
            return []
        span = range(self.replay.first_tick, self.replay.end_tick + 1)
        own = [Mark(tick, OWN, "Your marker") for tick in self.markers if tick in span]
        return sorted([*self.replay.marks, *own], key=lambda mark: mark.tick)

    def clusters(self, within_ticks: float) -> list[Cluster]:
        if (key := (within_ticks, *self.markers)) != self._clusters[0]:
            self._clusters = key, clustered(self.marks(), within_ticks)
        return self._clusters[1]

    def seek(self, tick: int, *, dragging: bool = False) -> None:
        """Ask for the moment nearest to a tick. It is reached between two frames."""
        if self.replay:
            self.wanted_tick = min(max(tick, self.replay.first_tick), self.replay.end_tick)
            self._is_dragged, self.seat.pace.is_held = dragging, True
            self._news = ""

    def skip(self, ticks: int) -> None:
        self.seek(self.tick + ticks)

    def go_before(self, mark: Mark) -> None:
        self.seek(mark.lead_tick)
        self._news = f"{spell_time(mark.tick)}  {mark.text}"

    def go_to_mark(self, way: int, *, faint: bool = False) -> None:
        """Go to just before the next mark, or the previous one. Commands count if there is nothing else."""
        if self.replay is None:
            return
        marks = self.marks()
        marks = marks if faint else [mark for mark in marks if not mark.is_faint] or marks
        now = self.tick - _GRACE_TICKS * (way < 0 and not self.seat.pace.paused)
        beyond = [mark for mark in marks if way * (max(mark.lead_tick, self.replay.first_tick) - now) > 0]
        if mark := min(beyond, key=lambda mark: way * mark.lead_tick, default=None):
            self.go_before(mark)
        else:
            self.seat.messages.say(f"There is no {'later' if way > 0 else 'earlier'} mark.")

    def toggle_marker(self) -> None:
        if is_there := (tick := self.tick) in self.markers:
            self.markers.remove(tick)
        else:
            self.markers.append(tick)
        self.seat.messages.say(f"{'Took up the' if is_there else 'Dropped a'} marker at {spell_time(tick)}.")

    def update(self, seconds: float) -> None:
        seat = self.seat
        if self.replay and self.wanted_tick is not None:
            self._follow_wish(self.replay, self.wanted_tick)
        if seat.show and seat.show.finished and not (seat.pace.paused or seat.pace.is_held):
            if self._rested_at_end and self.replay and self.replay.first_tick < self.replay.end_tick:
                self.seek(0)  # Asked to play at the end, it starts again.
            else:
                seat.pace.paused = True
        self._rested_at_end = bool(seat.show and seat.show.finished and seat.pace.paused)

    def arrive(self, replay: Replaying, tick: int) -> None:
        """Go to a tick now. The instruments are recorded on the way, so that the trends lead up to it."""
        seat, view, began_s = self.seat, self.seat.box.view, time.perf_counter()
        replay.jump_before(tick)
        seat.follow_jump()
        first_tick, jumped_s = seat.box.tick, time.perf_counter()
        while seat.box.tick < tick and not (replay.problem or replay.finished):
            seat.run_ticks(min(tick - seat.box.tick, TICKS_PER_SECOND))
            seat.review_stations()
        if seat.box.view is not view:
            self._jumps_s[first_tick] = jumped_s - began_s
        if seat.box.tick - first_tick >= TICKS_PER_SECOND:
            self._tick_s = (time.perf_counter() - jumped_s) / (seat.box.tick - first_tick)
        seat.follow_jump()
        if replay.problem:
            seat.pace.paused = True
            seat.messages.say(replay.problem, Tone.PROBLEM)

    def _follow_wish(self, replay: Replaying, tick: int) -> None:
        start_tick, now = replay.start_for(tick), self.seat.box.tick
        jump_s = 0.0 if start_tick == now else self._jumps_s.get(start_tick, _QUICK_S)
        is_quick = jump_s + self._tick_s * (tick - start_tick) < _QUICK_S
        is_due = is_quick or (self.is_busy and not self._is_dragged)
        if is_due and tick != now:
            if not is_quick:
                self.seat.messages.show_busy()
            self.arrive(replay, tick)
        # A drag asks again in each frame, so one whose bar has gone ends by itself.
        self.is_busy, is_dragged, self._is_dragged = not (is_due or self._is_dragged), self._is_dragged, False
        if is_due and not is_dragged:
            self.wanted_tick, self.seat.pace.is_held = None, False
            if self._news and not replay.problem:
                self.seat.messages.say(self._news)

    def _has_keys(self) -> bool:
        return self.seat.in_world or self.seat.mode is Mode.CONTROL_ROOM

    def _step_back(self) -> None:
        self.seat.pace.paused = True
        self.skip(-1)

    def _seek(self, text: str) -> None:
        if self.replay is None:
            raise BadInput("only a replay can seek; the word replay opens one")
        self.seek(self.replay.recording.require_moment(parse_time(text)))
