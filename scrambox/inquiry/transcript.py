"""Writing what was played as a scenario, which plays it again and expects the same ending."""

import math
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from blocks.blueprints import bundled_blueprints
from blocks.packs import bundled_packs
from blocks.scripts import bundled_scripts
from blocks.values import Value, show
from components.clock import TICKS_PER_SECOND
from components.errors import BadInput
from saves.builds.formats import encode_build
from saves.disk import explained
from scrambox.inquiry.difference import outcome_tags
from scrambox.recording import Recording
from scrambox.scenarios.scenario import MAX_LINES
from scrambox.scenarios.tags import read_if_present
from systems.building.builds import KeptBuild
from systems.inquiry.events import MISHAPS
from world.log import Given
from world.words import counted, join_words

_STORED = re.compile(r"(?P<option>[\w.]+=)?(?:(?P<name>.+)@)?sha256:(?P<digest>[0-9a-f]{64})")
_TOLERANCE = "1%"
"""It repeats exactly. This is room for whoever edits it, and for a later correction of the physics."""


def write_scenario(recording: Recording, file: Path) -> str:
    """Write a new file, and beside it a folder of what its commands read, if they read any. Return what to tell."""
    if file.suffix.casefold() != ".scn":
        file = file.with_name(f"{file.name}.scn")
    sources = _Sources(recording, f"{file.stem}-files")
    lines = list(_lines(recording, sources))
    if len(lines) >= MAX_LINES:
        raise BadInput(f"that would take {len(lines):,} lines; the limit for a scenario is {MAX_LINES:,}")
    for path in (file, *[file.parent / sources.folder] * bool(sources.contents)):
        if os.path.lexists(path):
            raise BadInput(f"{path} exists already; give another name")
    with explained(f"write {file}"):
        for name, content in sources.contents.items():
            (file.parent / name).parent.mkdir(parents=True, exist_ok=True)
            (file.parent / name).write_bytes(content)
        file.write_text("\n".join([*lines, ""]), encoding="utf-8")
    beside = f", and {counted(len(sources.contents), 'file')} that it reads to {sources.folder}" * bool(
        sources.contents
    )
    return f"Wrote {counted(len(lines), 'line')} to {file}{beside}."


class _Sources:
    """Gives back a name to each thing that the log knows only by its hash."""

    def __init__(self, recording: Recording, folder: str) -> None:
        self.folder = folder
        self.contents: dict[str, bytes] = {}
        self._file = recording.replay.file

    def named(self, verb: str, word: str) -> str:
        if (stored := _STORED.fullmatch(word)) is None or verb not in ("paste", "pack", "script", "config", "world"):
            return word
        option, name, content = stored["option"] or "", stored["name"] or "", self._file.get(stored["digest"])
        if verb == "paste" and name == "minecraft":
            name, content = "build.schem", encode_build("build.schem", KeptBuild.decode(content).build, 3)
        elif _bundled(verb).get(name, "").encode() == content:
            return name
        elif verb == "paste":
            name = "mapping.toml" if option else f"{name or 'design'}.blueprint"
        elif verb != "script":
            name = f"{name}.toml" if verb == "pack" else "table.txt"
        # The name may be a stranger's, and must stay inside the folder.
        plain_name = re.sub(r"[/\\:]|^\.|^$", "_", name)
        self.contents[path := f"{self.folder}/{stored['digest'][:8]}/{plain_name}"] = content
        return option + path


def _bundled(verb: str) -> Mapping[str, str]:
    readers = {"paste": bundled_blueprints, "pack": bundled_packs, "script": bundled_scripts}
    return readers[verb]() if verb in readers else {}


def _lines(recording: Recording, sources: _Sources) -> Iterator[str]:
    seed, settings = recording.beginning()
    chosen = (sources.named("world", f"{key}={show(value)}") for key, value in sorted(settings.items()))
    yield _spell(["world", f"seed={seed}", *chosen])
    tick, log = 0, recording.log()
    for event in recording.events():
        given = log[event.number - 1] if event.number else None
        if not given.is_script_order if given else event.kind in MISHAPS:
            yield from _wait(event.tick - tick)
            yield _command(given, sources) if given else f"# {', '.join(event.stations)} {event.summary}"
            tick = event.tick
    yield from _wait(recording.end_tick - tick)
    with recording.after_commands(recording.end_tick) as ending:
        values = {tag: read_if_present(ending.__getitem__, tag) for tag in outcome_tags(ending.view)}
    yield from ("", "# How it ended")
    yield from (_spell(["expect", tag, *test]) for tag, value in values.items() if (test := _test_for(value)))


def _wait(ticks: int) -> Iterator[str]:
    if ticks:
        yield f"wait {ticks / TICKS_PER_SECOND:.2f}".rstrip("0").rstrip(".") + "s"


def _command(given: Given, sources: _Sources) -> str:
    speaker = ["as", given.actor] * given.line.startswith("as ")
    line = _spell([*speaker, *(sources.named(given.words[0], word) for word in given.words)])
    # `deny` does not take an unloaded chunk for a refusal.
    if given.refusal == "CHUNK_UNLOADED":
        return f"# {given.refusal}: {line}"
    return f"{_spell(['deny', f'reason={given.refusal}'])} {line}" if given.refusal else line


def _test_for(value: Value | None) -> list[str]:
    if isinstance(value, float) and value:
        return ["~", f"{value:.4g}", "+-", _TOLERANCE] if math.isfinite(value) else []
    return [] if value is None else ["==", show(value)]


def _spell(words: list[str]) -> str:
    return join_words([word.replace("$", "$$") for word in words])
