"""`scrambox diff`."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from blocks.values import Value, show
from saves.divergence import differing, first_difference, name_components
from scrambox.cli.options import matching_tags, read_time
from scrambox.cli.terminal import Status, say, show_table
from scrambox.inquiry import difference
from scrambox.recording import Recording
from systems.inquiry.events import Event, Kind
from world.log import Given
from world.space import spell
from world.words import spell_time

_SHOWN_ROWS = 20


def compare_worlds(paths: Sequence[Path], at: str | None, patterns: Sequence[str]) -> Status:
    asked = read_time("--at", at)
    with Recording.open(paths[0]) as first, Recording.open(paths[1]) as second:
        runs, names = (first, second), [str(each) for each in paths]
        tick = min(first.end_tick, second.end_tick) if asked is None else asked
        settings = difference.differing_settings(first.view, second.view)
        for run in runs:
            run.seek(ticks=tick)
        tags = {*first.tags(), *second.tags()}
        outcomes = [tag for run in runs for tag in difference.outcome_tags(run.view)]
        values = difference.differing_tags(runs, matching_tags(sorted(tags), patterns) or outcomes)
        for pattern in set(patterns) - tags - {each for each in patterns if set(each) & set("*?")}:
            first[pattern]  # A misspelt tag is in neither world, which would pass for the same.
        uneven = asked is None and first.end_tick != second.end_tick
        if uneven:
            ends = " and ".join(f"{name} at {spell_time(run.end_tick)}" for name, run in zip(names, runs, strict=True))
            say(f"They end at different times, {ends}, and are compared at the earlier.")
        if not _show_parting(first, second, names, settings):
            say(f"They are the same, bit for bit, up to {spell_time(tick)}.")
            return Status.FAILED if uneven else Status.HELD
        _show_events(names, [[each for each in run.events() if each.tick <= tick] for run in runs])
        _show_values(f"Tags at {spell_time(tick)}", "tag", names, values)
        _show_blocks(first, second, names)
    return Status.FAILED


def _show_parting(
    first: Recording, second: Recording, names: list[str], settings: dict[str, tuple[Value, Value]]
) -> bool:
    if settings:
        say("They differ from the start.")
        _show_values("Settings", "key", names, settings)
    elif commands := difference.first_other_command(first.view.log(), second.view.log()):
        earliest = min((each for each in commands if each), key=lambda each: each.tick)
        say(f"They part at {spell_time(earliest.tick)}, at command {earliest.number}:")
        for name, given in zip(names, commands, strict=True):
            say(f"  {name}: {_spell_command(given)}")
    elif components := differing(first.replay.simulation.digests(), second.replay.simulation.digests()):
        sides = {f"in {name}": run.replay.simulation for name, run in zip(names, (first, second), strict=True)}
        say(f"Their commands are the same, but {name_components(components)}:\n  {first_difference(components, sides)}")
    else:
        return False
    return True


def _spell_command(given: Given | None) -> str:
    if given is None:
        return "no more commands"
    return f"{spell_time(given.tick)}  {given.line}" + f" (refused: {given.refusal})" * bool(given.refusal)


def _show_events(names: list[str], events: list[list[Event]]) -> None:
    if mishaps := difference.first_other_mishap(*events):
        say("The first mishap that differs:")
        for name, event in zip(names, mishaps, strict=True):
            say(f"  {name}: {event or 'nothing more goes wrong'}")
    for title, kind in (("Trips", Kind.TRIP), ("Releases", Kind.RELEASE)):
        lists = [
            [(spell_time(each.tick), ", ".join(each.stations), each.text) for each in own if each.kind is kind]
            for own in events
        ]
        rows = [
            [name, *row]
            for name, own, other in zip(names, lists, lists[::-1], strict=True)
            for row in own
            if row not in other
        ]
        _show_rows(f"{title} that only one has", ["world", "time", "station", "what"], rows)


def _show_values(title: str, noun: str, names: list[str], values: Mapping[str, Sequence[Value | None]]) -> None:
    show_table(title, [noun, *names], ([key, *_spell_apart(pair)] for key, pair in values.items()))


def _spell_apart(pair: Sequence[Value | None]) -> list[str]:
    """Give four figures, or as many more as it takes to tell the two apart."""
    one, other = pair
    if isinstance(one, float) and isinstance(other, float):
        spellings = ([f"{one:.{digits}g}", f"{other:.{digits}g}"] for digits in range(4, 18))
        return next((each for each in spellings if each[0] != each[1]), [show(one), show(other)])
    return ["absent" if each is None else show(each) for each in pair]


def _show_blocks(first: Recording, second: Recording, names: list[str]) -> None:
    changes = difference.changed_blocks(first.view, second.view)
    rows = [[f"{each.number:,}", each.first, each.second, spell(each.example)] for each in changes]
    _show_rows(f"Blocks that differ: {sum(each.number for each in changes):,}", ["count", *names, "one is at"], rows)


def _show_rows(title: str, headings: list[str], rows: list[list[str]]) -> None:
    show_table(
        title + f", the first {_SHOWN_ROWS} of {len(rows):,} rows" * (len(rows) > _SHOWN_ROWS),
        headings,
        rows[:_SHOWN_ROWS],
    )
