"""The commands that make many runs."""

from pathlib import Path
from typing import Annotated

import typer

from scrambox.cli.commands.shared import Jobs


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
    jobs: Jobs = None,
) -> None:
    """Let seeded players build, grief and unload, and check the invariants after every step."""
    from scrambox.cli.compiling import compile_progress
    from scrambox.cli.storm import Options, run_storms

    with compile_progress():
        raise typer.Exit(
            run_storms(seed, runs, assignments or [], Options(steps, artifacts, shrink, saved_world, jobs))
        )
