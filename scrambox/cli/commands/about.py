"""The commands about Scrambox itself."""

from typing import Annotated

import typer

from scrambox.cli.commands.shared import Json


def settings(as_json: Json = False) -> None:
    """List every setting with its unit, range and default."""
    from scrambox.cli.settings import list_settings

    list_settings(as_json)


def bench(
    rows: Annotated[list[str] | None, typer.Argument(metavar="[ROW]...", help="Run only these rows.")] = None,
    as_json: Json = False,
) -> None:
    """Measure speed and memory on this machine, each beside its aim."""
    from scrambox.cli.bench import run_bench

    run_bench(rows or [], as_json)
