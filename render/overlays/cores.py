"""The overlays of what goes on inside fuel: flux and xenon."""

from collections.abc import Callable
from functools import partial

import numpy as np

from components.declare import Integers, Position, Vector
from render.overlays.overlay import Chart, Detail, Dots, Reading, Vantage, row_of
from render.overlays.scales import DANGER_COLOURS, GLOW_COLOURS, Ramp, ramp_to
from render.overlays.wording import scientific, title_of
from render.play.figures import figure
from systems.flux.picture import NeutronField
from world.space import Box, positions_in, spell

FLUX_UNIT = "n/cm²/s"
XENON_UNIT = "atoms/cm³"
_SHARES = {each / 100: str(each) for each in range(0, 101, 25)}
FLUX_SHARES = Ramp(_SHARES, GLOW_COLOURS, "{:.0%}".format)
XENON_SHARES = Ramp(_SHARES, DANGER_COLOURS, "{:.0%}".format)

_LEAST = 1e-12
"""A peak below this, in either unit, counts as nothing."""
_LEAST_XENON_PCM = 0.01
DOT_RADIUS_M = 0.2
_MOST_CHART_CELLS = 16


def read_flux(vantage: Vantage) -> Reading:
    return _read_cores(vantage, lambda core: core.thermal_per_cm2_s, FLUX_SHARES, FLUX_UNIT, _remark_on_flux)


def read_xenon(vantage: Vantage) -> Reading:
    return _read_cores(vantage, _xenon_per_cm3, XENON_SHARES, XENON_UNIT, _remark_on_xenon)


def _xenon_per_cm3(core: NeutronField) -> Vector:
    """Even fresh fuel has a trace, from its own fissions, which a fitted scale would pass off as a poisoning."""
    return core.xenon_per_cm3 * float(abs(core.xenon_pcm.sum()) >= _LEAST_XENON_PCM)


def _read_cores(
    vantage: Vantage,
    values_of: Callable[[NeutronField], Vector],
    shares: Ramp,
    unit: str,
    remark: Callable[[NeutronField], str],
) -> Reading:
    """Fit the scale to the peak. Cores may differ by many powers of ten, so of several each is set against its own."""
    cores = {title_of(each): core for each in vantage.stations if (core := vantage.view.neutron_field(each.name))}
    if not cores:
        return Reading(remarks=["No assembled core is in sight."])
    reading = Reading(
        remarks=[f"{name}: {remark(core)}" for name, core in cores.items()],
        detail_at=partial(_describe_block, list(cores.values())),
    )
    peaks = {core: peak for core in cores.values() if _LEAST < (peak := float(values_of(core).max())) < np.inf}
    if len(peaks) == 1:
        reading.scale, power_of_ten = ramp_to(max(peaks.values()), shares.colours)
        reading.unit = f"{power_of_ten} {unit}"
    elif peaks:
        reading.unit = "% of own peak"
    dots = []
    for core, peak in peaks.items():
        values = values_of(core) / (1.0 if reading.scale else peak)
        reading.add_blocks(core.cells, core.block_means(values))
        reading.charts = reading.charts or _charts(core, values, "Nearest, from" if len(peaks) > 1 else "From")
        dots.append(Dots(core.centres, values, DOT_RADIUS_M, partial(_describe_dot, core)).highest_on_top())
    reading.add_dots(dots)
    return reading


def _charts(core: NeutronField, values: Vector, seen_from: str) -> list[Chart]:
    """Average along each line of sight. Unlike the dots, these can be read from any distance."""
    low, size = core.cells.min(axis=0), np.ptp(core.cells, axis=0) + 1
    shape = np.minimum(size * (1, np.bincount(core.blocks).min(), 1), _MOST_CHART_CELLS)
    east, up, south = ((core.centres - low) / size * shape).astype(np.intp).T
    return [
        Chart(f"{seen_from} above", _means(south, east, values)),
        Chart("From the south", _means(up, east, values)[::-1]),
    ]


def _means(rows: Integers, columns: Integers, values: Vector) -> Vector:
    sums, counts = np.zeros((2, rows.max() + 1, columns.max() + 1))
    np.add.at(sums, (rows, columns), values)
    np.add.at(counts, (rows, columns), 1)
    return np.asarray(sums / np.where(counts, counts, np.nan))


def _remark_on_flux(core: NeutronField) -> str:
    flux = core.thermal_per_cm2_s
    if not flux.max() > _LEAST:
        return "no neutrons."
    return f"peak {scientific(flux.max())} {FLUX_UNIT}, {flux.max() / core.block_means(flux).mean():.2f} × the mean."


def _remark_on_xenon(core: NeutronField) -> str:
    if not (peak := _xenon_per_cm3(core).max()) > _LEAST:
        return "no xenon. It builds up at power."
    return f"worth {_pcm(core.xenon_pcm.sum())}, peak {scientific(peak)} /cm³."


def _describe_block(cores: list[NeutronField], position: Position) -> Detail | None:
    for core in cores:
        if (row := row_of(core.cells, position)) is not None:
            return _describe(core, np.flatnonzero(core.blocks == row), f"Fuel at {spell(position)}")
    return None


def _describe_dot(core: NeutronField, index: int) -> Detail:
    [position], siblings = positions_in(core.cells[core.blocks[index], None]), core.blocks == core.blocks[index]
    which = f", slice {siblings[: index + 1].sum()} of {siblings.sum()}" if siblings.sum() > 1 else ""
    detail = _describe(core, np.array([index]), f"Fuel at {spell(position)}{which}")
    return detail._replace(extent=Box(position, position))


def _describe(core: NeutronField, slices: Integers, heading: str) -> Detail:
    rows = [
        ("Thermal flux", f"{scientific(core.thermal_per_cm2_s[slices].mean())} {FLUX_UNIT}"),
        ("Fast flux", f"{scientific(core.fast_per_cm2_s[slices].mean())} {FLUX_UNIT}"),
        ("Xenon", f"{scientific(core.xenon_per_cm3[slices].mean())} {XENON_UNIT}"),
        ("Its worth", _pcm(core.xenon_pcm[slices].sum())),
    ]
    return Detail(heading, rows)


def _pcm(worth: float) -> str:
    return figure(round(float(worth), 2) + 0.0, "pcm")
