"""The ways between playing and watching: into a replay or a scenario, out by taking over, and to a scenario's file."""

import re
from functools import partial
from pathlib import Path

from components.errors import BadInput
from render.play.seat import Seat
from render.play.tool import Tool, Word
from render.play.worlds import MAX_NAME_CHARACTERS, as_name, free_name, new_path, typed_path
from render.timeline.opening import bundled_cases, free_scenario_file, open_scenario
from render.timeline.replaying import Replaying
from render.timeline.show import Show
from render.timeline.timeline import Timeline
from saves.divergence import Diverged
from scrambox.inquiry.transcript import write_scenario
from scrambox.recording import Recording
from world.words import parse_time, spell_time

_FORKED = re.compile(r" from \d+\.\d\d\.\d\d( \d+)?$")
_ROOM_FOR_TIME = 20


class Ways(Tool):
    def __init__(self, seat: Seat, timeline: Timeline) -> None:
        super().__init__(seat)
        self._timeline = timeline
        self._opening_tick = seat.box.tick

    def words(self) -> dict[str, Word]:
        return {
            "replay": Word("replay [TIME]", "Replay what has just been played, or from a time.", range(2), self.replay),
            "takeover": Word("takeover", "Play on from this moment, in a new world.", range(1), self.take_over),
            "scenario": Word("scenario [FILE]", "Write all that was played as a scenario.", range(2), self.transcribe),
            "watch": Word("watch NAME|FILE", "Watch a scenario run.", range(1, 2), self.watch, bundled_cases),
        }

    def replay(self, time: str | None = None) -> None:
        """Without a time, it plays from where this world was opened."""
        tick = None if time is None else parse_time(time)
        self.seat.go(partial(self._open_replay, tick), keeping_place=True)

    def take_over(self) -> None:
        if (show := self.seat.show) is None:
            raise BadInput("you are playing already; only a replay or a scenario can be taken over")
        self.seat.go(partial(self._fork, show), keeping_place=True)

    def watch(self, target: str) -> None:
        self.seat.go(partial(open_scenario, typed_path(target)))

    def transcribe(self, file: str | None = None) -> None:
        path = typed_path(file) if file else free_scenario_file(as_name(self.seat.title))
        with self._record() as recording:
            try:
                self.seat.messages.say(write_scenario(recording, path))
            except Diverged as error:
                raise BadInput(f"no scenario was written, since the replay has {error}") from None

    def _record(self) -> Recording:
        seat = self.seat
        seat.actor.report_position()
        return seat.show.record() if seat.show else Recording.of(seat.sandbox())

    def _open_replay(self, tick: int | None) -> Replaying:
        seat = self.seat
        replay = Replaying(self._record(), seat.title, seat.show.source if seat.show else seat.path, tick)
        if tick is None and seat.show is None and self._opening_tick < replay.end_tick:
            replay.opening_tick = max(self._opening_tick, replay.first_tick)
        return replay

    def _fork(self, show: Show) -> Path:
        tick, stem = show.box.tick, as_name(_FORKED.sub("", show.name))[: MAX_NAME_CHARACTERS - _ROOM_FOR_TIME]
        path = new_path(free_name(f"{stem} from {spell_time(tick).partition('.')[0].replace(':', '.')}"))
        show.fork(path)
        self.seat.preferences.markers[path] = [each for each in self._timeline.markers if each <= tick]
        return path
