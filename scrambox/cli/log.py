"""`scrambox log`."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, astuple, dataclass
from pathlib import Path

from components.clock import NEVER, TICKS_PER_SECOND
from components.errors import BadInput, unknown
from components.players import SERVER
from scrambox.cli.options import blamed, read_time
from scrambox.cli.terminal import say, show_json
from scrambox.inquiry.transcript import write_scenario
from scrambox.recording import Recording
from scrambox.text import printable
from systems.inquiry.events import ROUTINE, Event, Kind
from world.words import spell_time

_ALL = "all"


@dataclass(frozen=True)
class Filters:
    kinds: Sequence[str]
    players: Sequence[str]
    stations: Sequence[str]
    start: str | None
    end: str | None
    text: str


def list_log(world: Path, filters: Filters, as_json: bool) -> None:
    kinds = _chosen("--kind", "kind", filters.kinds, [*Kind, _ALL]) or set(Kind) - ROUTINE
    start, end = read_time("--from", filters.start) or 0, read_time("--until", filters.end)
    with Recording.open(world) as recording:
        events = recording.events()
        recording.seek(ticks=recording.end_tick)
        actors = {*(each.name for each in recording.view.players()), *(each.actor for each in events)}
        players = _chosen("--player", "player", filters.players, actors)
        stations = _chosen("--station", "station", filters.stations, [each.name for each in recording.view.stations()])
    shown = [
        each
        for each in events
        if (each.kind in kinds or _ALL in kinds)
        and start <= each.tick <= (NEVER if end is None else end)
        and (not players or each.actor in players)
        and (not stations or stations.intersection(each.stations))
        and filters.text.casefold() in each.summary.casefold()
    ]
    if as_json:
        show_json([{"time_s": each.tick / TICKS_PER_SECOND, **asdict(each)} for each in shown])
    else:
        _show_events(shown)


def transcribe(world: Path, scenario: Path, filters: Filters, as_json: bool) -> None:
    if as_json or any(astuple(filters)):
        raise BadInput("--scenario writes the whole log, and takes no other option")
    with Recording.open(world) as recording:
        say(write_scenario(recording, scenario))


def _show_events(events: Sequence[Event]) -> None:
    """Columns are padded by hand, since a log can be far too long to lay out as a table."""
    rows = [("time", "number", "kind", "who", "station", "what")]
    for each in events:
        who, station = (
            each.actor * (each.actor != SERVER),
            ", ".join(each.stations) if len(each.stations) < 3 else "many",
        )
        rows.append((spell_time(each.tick), str(each.number or ""), each.kind, who, station, each.summary))
    widths = [*(max(map(len, column)) for column in list(zip(*rows, strict=True))[:-1]), 0]
    lines = ("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)) for row in rows)
    print(printable("\n".join(lines) if events else "Nothing matches."))


def _chosen(option: str, noun: str, given: Sequence[str], known: Iterable[str]) -> set[str]:
    """A kind may be given in the plural, and several with commas between them."""
    by_folded = {name.casefold(): name for name in known}
    if noun == "kind":
        given = [word.strip().removesuffix("s") for words in given for word in words.split(",")]
    with blamed(option):
        if (stray := next((name for name in given if name.casefold() not in by_folded), None)) is not None:
            raise unknown(noun, stray, by_folded.values())
    return {by_folded[name.casefold()] for name in given}
