"""The arguments and options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

World = Annotated[Path, typer.Argument(metavar="WORLD", help="A world file.", show_default=False)]
Csv = Annotated[Path | None, typer.Option(metavar="FILE", help="Write the watched tags, a row each second.")]
At = Annotated[str | None, typer.Option(metavar="TIME", help="As it was at a time such as 90s or 1:37:51.")]
Jobs = Annotated[int | None, typer.Option(metavar="N", help="Runs at once. One a processor by default.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
