"""The commands that draw."""

import gc
from pathlib import Path
from typing import Annotated

import typer

from saves.blame import Blame
from scrambox.cli.commands.shared import At, World


def play(
    target: Annotated[
        Path | None,
        typer.Argument(metavar="[WORLD|SCENARIO]", help="A .world file, new or old, or a scenario to watch."),
    ] = None,
    replay: Annotated[bool, typer.Option("--replay", help="Watch the world's past, and leave its file alone.")] = False,
    at: Annotated[str | None, typer.Option(metavar="TIME", help="Replay, paused at a time such as 1:37:51.")] = None,
) -> None:
    """Open the sandbox in a window: to play, to replay a world, or to watch a scenario."""
    from render.window import play as open_window
    from scrambox.cli.compiling import compile_progress
    from scrambox.cli.options import read_time

    gc.freeze()  # Searching all that was just imported for garbage would hold up a frame now and then.
    with compile_progress():
        open_window(target, replay=replay, tick=read_time("--at", at))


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
    at: At = None,
) -> None:
    """Draw a picture of a world, without a display."""
    from scrambox.cli.outputs import require_writable, spare_users_work

    require_writable([out], inputs=[world])
    spare_users_work([out])

    from render.context import DEFAULT_SIZE
    from render.shot import shot as draw
    from scrambox.cli.compiling import compile_progress
    from scrambox.cli.options import read_time

    with compile_progress(), Blame(str(world)):
        draw(world, out, DEFAULT_SIZE, player, overlay, cutaway, layers, side, xray, read_time("--at", at))
