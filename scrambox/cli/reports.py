"""The results of runs, as CSV, as JUnit XML and as a page."""

import csv
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from components.clock import TICKS_PER_SECOND
from scrambox.cli.progress import progress_bar
from scrambox.cli.terminal import Status, note
from scrambox.report.dossier import Dossier
from scrambox.scenarios.samples import Samples
from scrambox.text import csv_cell, printable


@dataclass
class Result:
    file: Path
    name: str
    status: Status = Status.HELD
    message: str = ""
    seconds: float = 0.0
    output: list[str] = field(default_factory=list)
    samples: Samples = field(default_factory=Samples)


def write_page(path: Path, dossier: Dossier) -> None:
    # Only a run that wants a page pays for importing matplotlib and jinja2.
    from scrambox.report.page import write_report

    with progress_bar(f"writing {path}", 1) as bar:
        write_report(path, dossier.runs, bar.update)
    note(f"wrote {path}")


def write_csv(path: Path, runs: Mapping[str, Samples]) -> None:
    """Write a column for each watched tag. With several runs, a first column names each row's scenario."""
    columns = {tag.casefold(): tag for samples in runs.values() for tag in samples.tags}
    several = len(runs) > 1
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(map(csv_cell, [*["scenario"] * several, "tick", "time_s", *columns.values()]))
        for name, samples in runs.items():
            keys = [tag.casefold() for tag in samples.tags]
            for tick, row in sorted(samples.rows.items()):
                values = dict(zip(keys, row, strict=False))
                cells = [*[name] * several, tick, tick / TICKS_PER_SECOND, *map(values.get, columns)]
                writer.writerow(map(csv_cell, cells))


def write_junit(path: Path, results: Sequence[Result]) -> None:
    statuses = [result.status for result in results]
    totals = {
        "name": "scrambox",
        "tests": str(len(results)),
        "failures": str(statuses.count(Status.FAILED)),
        "errors": str(statuses.count(Status.BAD_INPUT)),
        "time": f"{sum(result.seconds for result in results):.3f}",
    }
    root = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(root, "testsuite", totals, skipped="0")
    for result in results:
        names = {"classname": result.file.absolute().parent.name, "name": result.name, "file": str(result.file)}
        case = ElementTree.SubElement(suite, "testcase", {key: printable(text) for key, text in names.items()})
        case.set("time", f"{result.seconds:.3f}")
        if result.status != Status.HELD:
            kind, message = "failure" if result.status == Status.FAILED else "error", printable(result.message)
            ElementTree.SubElement(case, kind, message=message).text = message
        if result.output:
            ElementTree.SubElement(case, "system-out").text = printable("\n".join(result.output))
    ElementTree.indent(root)
    ElementTree.ElementTree(root).write(path, encoding="utf-8", xml_declaration=True)
