"""The program's entry, and its list of commands."""

import io
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from components.errors import BadInput
from render.errors import NoDisplay
from scrambox.cli.commands import about, batches, inquiring, running, window
from scrambox.cli.terminal import Status, complain
from world.collector import collect_seldom

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


def main() -> None:
    collect_seldom()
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
        from importlib import metadata

        print(f"scrambox {metadata.version('scrambox')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        window.play()


_COMMANDS: tuple[Callable[..., None], ...] = (
    *(window.play, running.run, running.replay, inquiring.inspect, inquiring.log, inquiring.why, inquiring.diff),
    *(window.shot, batches.storm, batches.sweep, about.settings, about.bench),
)
for _command in _COMMANDS:
    # A negative coordinate would otherwise be taken for an option.
    app.command(context_settings={"ignore_unknown_options": _command is inquiring.why})(_command)
