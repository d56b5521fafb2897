"""The commands that run one world at a time."""

from pathlib import Path
from typing import Annotated

import typer

from scrambox.cli.commands.shared import Csv, World

Report = Annotated[
    Path | None, typer.Option(metavar="FILE.html", help="Write a page with plots, events, a map and pictures.")
]


def run(
    targets: Annotated[
        list[Path],
        typer.Argument(metavar="FILE_OR_FOLDER...", help="Scenario files, folders, or bundled names such as pile."),
    ],
    save: Annotated[Path | None, typer.Option(metavar="WORLD", help="Keep the world of a single scenario.")] = None,
    artifacts: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep the world of each failure.")] = None,
    csv: Csv = None,
    report: Report = None,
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
        raise typer.Exit(run_all(targets, assignments or [], Options(save, artifacts, csv, junit, heavy, report)))


def replay(
    world: World,
    until: Annotated[
        str | None, typer.Option(metavar="TIME_OR_CONDITION", help="Stop at a time such as 90s, or when this holds.")
    ] = None,
    watch: Annotated[list[str] | None, typer.Option(metavar="TAG", help="Show and record a tag.")] = None,
    csv: Csv = None,
    report: Report = None,
    assignments: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="What if a setting, or the seed, were this?")
    ] = None,
    without: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NUMBER_OR_PLAYER", help="What if this command, range such as 4-9, or player's were left out?"
        ),
    ] = None,
    commands: Annotated[
        list[str] | None, typer.Option("--do", metavar="COMMAND", help="What if this were given at --from?")
    ] = None,
    start: Annotated[str | None, typer.Option("--from", metavar="TIME", help="When the what-if begins.")] = None,
    fork: Annotated[Path | None, typer.Option(metavar="NEW", help="Keep the what-if as a new world.")] = None,
) -> None:
    """Simulate a world again from its log and check every recorded hash, or play it with something changed."""
    from scrambox.cli.compiling import compile_progress
    from scrambox.cli.fork import Changes
    from scrambox.cli.replay import replay_world

    changes = Changes(fork, assignments or [], without or [], commands or [], start)
    with compile_progress():
        raise typer.Exit(replay_world(world, until, watch or [], csv, report, changes))
