"""`scrambox inspect`."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from blocks.values import show
from components.clock import TICKS_PER_SECOND
from scrambox import Sandbox
from scrambox.cli.options import matching_tags, read_time
from scrambox.cli.terminal import note, say, show_json, show_table
from scrambox.recording import open_at
from scrambox.scenarios.runner import spell_tick
from systems.view import StationInfo, View
from world.space import spell

_SHOWN_ENTRIES = 50


def inspect_world(world: Path, patterns: Sequence[str], as_json: bool, at: str | None) -> None:
    with open_at(world, read_time("--at", at)) as box:
        if box.notice:
            note(box.notice)
        tags = {name: box[name] for name in matching_tags(box.tags(), patterns)}
        if as_json:
            show_json(_summarise(box) | {"tags": tags})
        elif patterns:
            rows = ([name, show(value), box.declared(name).unit] for name, value in tags.items())
            show_table("", ["tag", "value", "unit"], rows)
        else:
            say(f"{world}: seed {box.view.seed}, at {spell_tick(box.tick)}\nstate hash {box.state_hash()}")
            _show_tables(box.view)


def _summarise(box: Sandbox) -> dict[str, Any]:
    view = box.view
    return {
        "seed": view.seed,
        "tick": box.tick,
        "time_s": box.tick / TICKS_PER_SECOND,
        "state_hash": box.state_hash(),
        "stations": [asdict(station) for station in view.stations()],
        "players": [asdict(player) for player in view.players()],
        "settings": view.settings(),
        "journal": {station.name: [asdict(each) for each in view.journal(station.name)] for station in view.stations()},
    }


def _station_cells(station: StationInfo) -> list[str]:
    names = [station.name, station.owner, station.team, show(station.formed), station.state]
    return [*names, spell(station.controller), show(station.fuel_blocks), show(station.rated_power_w)]


def _show_tables(view: View) -> None:
    stations = view.stations()
    show_table(
        "Stations",
        ["name", "owner", "team", "formed", "state", "controller", "fuel blocks", "rated W"],
        map(_station_cells, stations),
    )
    show_table(
        "Players",
        ["name", "team", "online", "position"],
        ([player.name, player.team, show(player.online), spell(player.position)] for player in view.players()),
    )
    show_table("Settings", ["key", "value"], ([key, show(value)] for key, value in view.settings().items()))
    for station in stations:
        entries = view.journal(station.name)
        cut = f", the last {_SHOWN_ENTRIES} of {len(entries)} (--json gives all)" * (len(entries) > _SHOWN_ENTRIES)
        show_table(
            f"Journal of {station.name}{cut}",
            ["tick", "actor", "action", "count", "detail"],
            ([str(e.tick), e.actor, e.action, str(e.count), e.detail] for e in entries[-_SHOWN_ENTRIES:]),
        )
