"""`scrambox bench`."""

import os
import platform
from collections.abc import Sequence
from typing import Any

from components.errors import unknown
from scrambox.bench.launching import Unavailable
from scrambox.bench.rows import ROWS, Row
from scrambox.cli.terminal import note, say, show_json, show_table


def run_bench(names: Sequence[str], as_json: bool) -> None:
    for name in names:
        if name not in ROWS:
            raise unknown("row", name, ROWS)
    results = [_measure(ROWS[name]) for name in dict.fromkeys(names or ROWS)]
    machine = f"{platform.platform()}, {os.cpu_count()} processors, Python {platform.python_version()}"
    if as_json:
        show_json({"machine": machine, "rows": results})
        return
    say(machine)
    show_table("", ["row", "measured", "aim", "met", "baseline", "what"], map(_cells, results))


def _measure(row: Row) -> dict[str, object]:
    note(f"measuring {row.name}")
    result: dict[str, object] = {"name": row.name, "summary": row.summary, "unit": row.unit, "aim": row.aim}
    try:
        value = row.measure()
    except Unavailable as reason:
        return result | {"value": None, "met": None, "unavailable": str(reason)}
    aim = row.aim
    if row.baseline:
        result["baseline"] = {"name": row.baseline[0], "value": (baseline := row.baseline[1]())}
        result["aim"] = aim = baseline if aim is None else aim
    assert aim is not None
    return result | {"value": value, "met": value >= aim if row.higher_is_better else value <= aim}


def _cells(result: dict[str, Any]) -> list[str]:
    def spell(value: float | None) -> str:
        return "" if value is None else f"{float(f'{value:.3g}'):,g} {result['unit']}"

    if result["value"] is None:
        return [result["name"], "unavailable", spell(result["aim"]), "", "", result["unavailable"]]
    baseline = f"{spell(result['baseline']['value'])}: {result['baseline']['name']}" if "baseline" in result else ""
    met = "yes" if result["met"] else "no"
    return [result["name"], spell(result["value"]), spell(result["aim"]), met, baseline, result["summary"]]
