"""The commands that make many runs."""

from pathlib import Path
from typing import Annotated

import typer

from scrambox.cli.commands.shared import Jobs

Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on the dask.distributed cluster at tcp://HOST:PORT.")
]


def sweep(
    target: Annotated[
        Path, typer.Argument(metavar="FILE", help="A scenario, or a bundled name such as sweeps/containment.")
    ],
    seeds: Annotated[
        str | None, typer.Option(metavar="COUNT_OR_RANGE", help="100 is seeds 0 to 99. Or 20..29, or 3,5,8.")
    ] = None,
    variations: Annotated[
        list[str] | None,
        typer.Option(
            "--vary", metavar="KEY=VALUES", help="A param or setting over a,b,c or FROM..TO:STEP. Several make a grid."
        ),
    ] = None,
    assignments: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Hold a param or a setting at one value.")
    ] = None,
    tags: Annotated[
        list[str] | None, typer.Option("--measure", metavar="TAG", help="Add a tag's last, least and greatest values.")
    ] = None,
    find: Annotated[
        str | None,
        typer.Option(metavar="MEASURE=VALUE", help="Where does a let, TAG.min, TAG.max or failed reach this value?"),
    ] = None,
    against: Annotated[
        str | None, typer.Option(metavar="MEASURE", help="Plot and answer by this, in place of the varied value.")
    ] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each run.")] = None,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the results as .png, .svg or .pdf.")] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace files that this sweep did not write.")
    ] = False,
    fresh: Annotated[bool, typer.Option("--fresh", help="Run everything again, using no kept result.")] = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Run one scenario over many seeds or values. The same command goes on with a sweep that was interrupted."""
    from scrambox.cli.compiling import compile_progress
    from scrambox.cli.sweep import Options, plan_sweep, run_sweep
    from scrambox.sweeps.question import Question

    with compile_progress():
        plan = plan_sweep(target, seeds, variations or [], assignments or [])
        question = Question(plan, tags or [], find, against)
        raise typer.Exit(run_sweep(plan, question, Options(csv, plot, overwrite, fresh, jobs, scheduler)))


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
    scheduler: Scheduler = None,
) -> None:
    """Let seeded players build, grief and unload, and check the invariants after every step."""
    from scrambox.cli.compiling import compile_progress
    from scrambox.cli.storm import Options, run_storms

    with compile_progress():
        raise typer.Exit(
            run_storms(seed, runs, assignments or [], Options(steps, artifacts, shrink, saved_world, jobs, scheduler))
        )
