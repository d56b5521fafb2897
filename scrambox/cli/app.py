"""The commands and their options. Each imports its work only when called, so `--help` needs no numba or pyglet."""

import io
import sys
from importlib import metadata
from pathlib import Path
from typing import Annotated

import typer

from components.errors import BadInput
from render.errors import NoDisplay
from scrambox.cli.terminal import Status, complain

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

World = Annotated[Path, typer.Argument(metavar="WORLD", help="A world file.", show_default=False)]
Csv = Annotated[Path | None, typer.Option(metavar="FILE", help="Write the watched tags, a row each second.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="scrambox")
    except (BadInput, NoDisplay, OSError) as error:
        complain(str(error))
        sys.exit(Status.BAD_INPUT)


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    """Build reactors from blocks, test them from scripts, and replay them. With no command, open the window.

    Exit status: 0 all held; 1 an expectation failed or a replay diverged; 2 bad input.
    """
    if version:
        print(f"scrambox {metadata.version('scrambox')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        play()


@app.command()
def play(
    world: Annotated[Path | None, typer.Argument(metavar="[WORLD]", help="A world file, new or old.")] = None,
) -> None:
    """Open the sandbox in a window."""
    from render.window import play as open_window
    from scrambox.cli.compiling import compile_progress

    with compile_progress():
        open_window(world)


@app.command()
def run(
    targets: Annotated[
        list[Path],
        typer.Argument(metavar="FILE_OR_FOLDER...", help="Scenario files, folders, or bundled names such as pile."),
    ],
    save: Annotated[Path | None, typer.Option(metavar="WORLD", help="Keep the world of a single scenario.")] = None,
    artifacts: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep the world of each failure.")] = None,
    csv: Csv = None,
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the results as JUnit XML.")] = None,
    heavy: Annotated[bool, typer.Option("--heavy", help="Hash every tick, reload, and compare tick paths.")] = False,
    assignments: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Give a param, a setting or the seed.")
    ] = None,
) -> None:
    """Run scenarios without a window, each in a fresh world, going on past failures."""
    from scrambox.cli.compiling import compile_progress
    from scrambox.cli.run import Options, run_all

    with compile_progress():
        raise typer.Exit(run_all(targets, assignments or [], Options(save, artifacts, csv, junit, heavy)))


@app.command()
def replay(
    world: World,
    until: Annotated[
        str | None, typer.Option(metavar="TIME_OR_CONDITION", help="Stop at a time such as 90s, or when this holds.")
    ] = None,
    watch: Annotated[list[str] | None, typer.Option(metavar="TAG", help="Show and record a tag.")] = None,
    csv: Csv = None,
) -> None:
    """Simulate a world again from its log, and check every recorded hash."""
    from scrambox.cli.compiling import compile_progress
    from scrambox.cli.replay import replay_world

    with compile_progress():
        raise typer.Exit(replay_world(world, until, watch or [], csv))


@app.command()
def inspect(
    world: World,
    tags: Annotated[list[str] | None, typer.Option(metavar="GLOB", help="Show the tags that match.")] = None,
    as_json: Json = False,
) -> None:
    """Show a world's stations, players, settings and journals."""
    from scrambox.cli.compiling import compile_progress
    from scrambox.cli.inspect import inspect_world

    with compile_progress():
        inspect_world(world, tags or [], as_json)


@app.command()
def shot(
    world: World,
    out: Annotated[Path, typer.Argument(metavar="OUT.png", help="The picture to write.")],
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Look through this player's eyes.")] = None,
    overlay: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Paint temperature, flux, xenon, pressure, graph, stress, contamination, territory, "
            "chunks or tickets.",
        ),
    ] = None,
    cutaway: Annotated[
        bool | None,
        typer.Option(
            "--cutaway/--whole", help="Leave out the near half of a containment, or do not.", show_default=False
        ),
    ] = None,
    layers: Annotated[int, typer.Option("--slice", metavar="LAYERS", help="Take this many layers off one side.")] = 0,
    side: Annotated[
        str | None, typer.Option(metavar="NAME", help="Look at, and slice, the top, north, east, south or west.")
    ] = None,
    xray: Annotated[bool, typer.Option("--xray", help="Show the working parts through walls.")] = False,
) -> None:
    """Draw a picture of a world, without a display."""
    from scrambox.cli.outputs import require_writable, spare_users_work

    require_writable([out], inputs=[world])
    spare_users_work([out])

    from render.shot import shot as draw
    from scrambox.cli.compiling import compile_progress

    with compile_progress():
        draw(world, out, player=player, overlay=overlay, cutaway=cutaway, layers=layers, side=side, xray=xray)


@app.command()
def storm(
    seed: Annotated[int, typer.Option(metavar="N", help="The first run's seed. Each later run takes the next.")] = 0,
    runs: Annotated[int, typer.Option(metavar="N", help="How many storms, each in a world of its own.")] = 10,
    steps: Annotated[int, typer.Option(metavar="N", help="Commands, waits and reloads in each.")] = 200,
    artifacts: Annotated[Path, typer.Option(metavar="DIR", help="Where each failure's scenario goes.")] = Path(),
    shrink: Annotated[bool, typer.Option(help="Cut a failure down to the steps that matter.")] = True,
    assignments: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Hold a setting at one value.")
    ] = None,
    saved_world: Annotated[
        Path | None, typer.Option("--from", metavar="WORLD", help="Start each from a copy of this world.")
    ] = None,
    jobs: Annotated[int | None, typer.Option(metavar="N", help="Runs at once. One a processor by default.")] = None,
) -> None:
    """Let seeded players build, grief and unload, and check the invariants after every step."""
    from scrambox.cli.compiling import compile_progress
    from scrambox.cli.storm import Options, run_storms

    with compile_progress():
        raise typer.Exit(
            run_storms(seed, runs, assignments or [], Options(steps, artifacts, shrink, saved_world, jobs))
        )


@app.command()
def settings(as_json: Json = False) -> None:
    """List every setting with its unit, range and default."""
    from scrambox.cli.settings import list_settings

    list_settings(as_json)


@app.command()
def bench(
    rows: Annotated[list[str] | None, typer.Argument(metavar="[ROW]...", help="Run only these rows.")] = None,
    as_json: Json = False,
) -> None:
    """Measure speed and memory on this machine, each beside its aim."""
    from scrambox.cli.bench import run_bench

    run_bench(rows or [], as_json)
