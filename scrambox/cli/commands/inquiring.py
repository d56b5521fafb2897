"""The commands that look into a saved world."""

from pathlib import Path
from typing import Annotated

import typer

from saves.blame import Blame
from scrambox.cli.commands.shared import At, Jobs, Json, World


def inspect(
    world: World,
    tags: Annotated[list[str] | None, typer.Option(metavar="GLOB", help="Show the tags that match.")] = None,
    at: At = None,
    as_json: Json = False,
) -> None:
    """Show a world's stations, players, settings and journals."""
    from scrambox.cli.compiling import compile_progress
    from scrambox.cli.inspect import inspect_world

    with compile_progress(), Blame(str(world)):
        inspect_world(world, tags or [], as_json, at)


def log(
    world: World,
    kinds: Annotated[
        list[str] | None,
        typer.Option(
            "--kind",
            metavar="KIND",
            help="command, refusal, trip, alarm, accident, damage, release or journal; also script, move and all.",
        ),
    ] = None,
    players: Annotated[list[str] | None, typer.Option("--player", metavar="NAME", help="Only what they did.")] = None,
    stations: Annotated[
        list[str] | None, typer.Option("--station", metavar="NAME", help="Only what touched it.")
    ] = None,
    start: Annotated[str | None, typer.Option("--from", metavar="TIME", help="From this time.")] = None,
    until: Annotated[str | None, typer.Option(metavar="TIME", help="Up to this time.")] = None,
    text: Annotated[str, typer.Option("--grep", metavar="TEXT", help="Only what has this text in it.")] = "",
    as_json: Json = False,
    scenario: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the whole log as a scenario instead.")
    ] = None,
) -> None:
    """List a world's commands, refusals, trips, alarms and damage by time."""
    from scrambox.cli.compiling import compile_progress
    from scrambox.cli.log import Filters, list_log, transcribe

    filters = Filters(kinds or [], players or [], stations or [], start, until, text)
    with compile_progress(), Blame(str(world)):
        if scenario:
            transcribe(world, scenario, filters, as_json)
        else:
            list_log(world, filters, as_json)


def why(
    world: World,
    target: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TARGET]", help="X Y Z, a marker, chunk CX CZ, trip STATION, or a station."),
    ] = None,
    at: At = None,
    prove: Annotated[
        bool, typer.Option("--prove", help="Play it again without each command, to see which it needed.")
    ] = False,
    jobs: Jobs = None,
) -> None:
    """Trace a lost block, fallout, a trip, or else the worst that happened, back to the commands before it."""
    from scrambox.cli.compiling import compile_progress
    from scrambox.cli.why import explain_target

    with compile_progress(), Blame(str(world)):
        raise typer.Exit(explain_target(world, target or [], at, prove, jobs))


def diff(
    world: World,
    other: Annotated[Path, typer.Argument(metavar="WORLD", help="Another, such as a fork of it.", show_default=False)],
    at: At = None,
    tags: Annotated[list[str] | None, typer.Option(metavar="GLOB", help="Compare the tags that match.")] = None,
) -> None:
    """Show where two runs first part, and how their tags, trips, blocks and releases differ."""
    from scrambox.cli.compiling import compile_progress
    from scrambox.cli.diff import compare_worlds

    with compile_progress(), Blame(f"{world} and {other}"):
        raise typer.Exit(compare_worlds([world, other], at, tags or []))
