"""The overlay of temperatures."""

from functools import partial

import numpy as np

from components.clock import AMBIENT_K
from components.declare import Integers, Vector
from render.overlays.cores import DOT_RADIUS_M
from render.overlays.overlay import Detail, Dots, Lines, Mark, Reading, Vantage
from render.overlays.plumbing import link_lines
from render.overlays.scales import HEAT_COLOURS, Ramp, round_stops
from render.play.figures import ZERO_CELSIUS_K, figure
from world.space import SECTION_SIZE, Box, positions_in, spell

_NOTICEABLE_K = 0.5
_LEAST_RISE_K = 30.0
"""Or a block that is barely warm would glow white."""


def celsius_ramp(low_k: float, high_k: float) -> Ramp:
    """Make a scale that takes in a range, and the air's temperature too, so that blue always means cool."""
    low_k, high_k = min(low_k, AMBIENT_K), max(high_k, AMBIENT_K + _LEAST_RISE_K)
    stops = round_stops(low_k - ZERO_CELSIUS_K, high_k - ZERO_CELSIUS_K)
    return Ramp({ZERO_CELSIUS_K + each: f"{each:g}" for each in stops}, HEAT_COLOURS, partial(figure, unit="K"))


def read_temperature(vantage: Vantage) -> Reading:
    sections = vantage.view.temperatures_k(vantage.chunks)
    warm = {place: np.where(abs(each - AMBIENT_K) > _NOTICEABLE_K, each, np.nan) for place, each in sections.items()}
    warm = {place: each for place, each in warm.items() if not np.isnan(each).all()}
    if not warm:
        return Reading(remarks=[f"All in sight is at the air's {figure(AMBIENT_K, 'K')}."])
    place = max(warm, key=lambda each: np.nanmax(warm[each]))
    coolest_k, hottest_k = min(float(np.nanmin(each)) for each in warm.values()), float(np.nanmax(warm[place]))
    position = positions_in(np.argwhere(warm[place] == hottest_k) + SECTION_SIZE * np.array(place))[0]
    mark = Mark(position, f"Hottest: {figure(hottest_k, 'K')}")
    reading, dots = Reading(warm, marks=[mark], scale=celsius_ramp(coolest_k, hottest_k)), []
    for station in vantage.stations:
        graph, core = vantage.view.fluid_graph(station.name), vantage.view.neutron_field(station.name)
        nodes = np.floor(graph.places[~np.isnan(graph.places[:, 0])]).astype(np.int64)
        if len((own := _dots(reading, np.vstack([nodes, core.cells]) if core else nodes)).values):
            dots.append(own.highest_on_top())
            reading.lines.append(_warm_only(reading, link_lines(graph, is_shut=False)))
    reading.add_dots(dots)
    return reading


def _warm_only(reading: Reading, lines: Lines) -> Lines:
    ends_k = reading.of_blocks(np.floor(lines.ends).astype(np.int64).reshape(-1, 3)).reshape(-1, 2)
    return Lines(lines.ends[~np.isnan(ends_k).any(axis=1)], is_faint=True)


def _dots(reading: Reading, cells: Integers) -> Dots:
    """Show those of some blocks that are warm through whatever covers them."""
    values_k = reading.of_blocks(cells)
    cells, values_k = cells[~np.isnan(values_k)], values_k[~np.isnan(values_k)]
    return Dots(cells.astype(np.float64) + 0.5, values_k, DOT_RADIUS_M, partial(_describe_dot, cells, values_k))


def _describe_dot(cells: Integers, values_k: Vector, dot: int) -> Detail:
    [position] = positions_in(cells[dot, None])
    rows = [("Temperature", figure(float(values_k[dot]), "K"))]
    return Detail(f"Block at {spell(position)}", rows, Box(position, position))
