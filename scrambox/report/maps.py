"""The land as maps: one of the site, and one of the whole region if the fallout goes much further."""

from dataclasses import dataclass

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import BoundaryNorm, ListedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from components.declare import ChunkKey, Integers, Vector
from scrambox.report.land import Land
from scrambox.report.plots import quantity
from scrambox.report.svg import COLOURS, drawing, inline
from scrambox.text import printable, shortened
from world.space import SECTION_SIZE

MOST_LABELS = 12
_LEAST_SIDE_M, _MARGIN = 48, 1.5
_CELLS = 200
"""Across a map. On a wider one a cell holds several blocks, so that none is too small to see."""
_WIDER = 1.6

# These are drawn as pixels, which no style sheet can change, so each shows on both light and dark.
_BUILT, _LOST = "#7b8494a0", "#e5383b"
_FALLOUT = ("#f5eeb0", "#d9dc7c", "#9cc47f", "#5c9d96", "#4d62a0")
_TEAMS = ("#d04fd6", "#f08a1c", "#19a7f0", "#a9713a", "#8b6bf0")
_OTHER_TEAMS = "#8a93a3"
_BACKING = {"facecolor": COLOURS["card"], "edgecolor": "none", "alpha": 0.8, "boxstyle": "round,pad=0.2"}


@dataclass(frozen=True)
class Atlas:
    maps: dict[str, Markup]
    fills: list[tuple[str, str]]
    """The legend's colours, each with its meaning."""
    outlines: list[tuple[str, str]]


def draw_atlas(land: Land) -> Atlas | None:
    """A lone station on untouched land needs none."""
    places = np.array(list(land.stations.values()), np.int64).reshape(-1, 3)
    site = np.vstack([land.lost, places])[:, ::2]
    corners = _corners(list(land.fallout_bq_m2))
    region = np.vstack([site, corners, corners + SECTION_SIZE])
    if not len(region) or not (len(land.lost) or land.fallout_bq_m2 or land.claims or len(places) > 1):
        return None
    near, far = _frame(site if len(site) else region, land.built), _frame(region, land.built, 1.1)
    frames = (
        {"The site": near, "The region": far}
        if far[1] > _WIDER * near[1]
        else {"The site": max(near, far, key=lambda frame: frame[1])}
    )
    teams = list(dict.fromkeys(land.claims.values()))
    colours = dict(zip(teams, _TEAMS, strict=False))
    bounds = _decades(list(land.fallout_bq_m2.values()))
    fills = [(_BUILT, "built")] * bool(len(land.built)) + [(_LOST, "blocks lost")] * bool(len(land.lost))
    fills += [
        (colour, f"{quantity(low, 'Bq/m²')} or more")
        for colour, low in zip(_fallout_colours(bounds), bounds, strict=False)
    ]
    outlines = [(colour, f"claimed by {team}") for team, colour in colours.items()]
    outlines += [(_OTHER_TEAMS, "claimed by other teams")] * (len(teams) > len(colours))
    return Atlas({name: _draw(name, land, *frame, bounds, colours) for name, frame in frames.items()}, fills, outlines)


def _corners(chunks: list[ChunkKey]) -> Integers:
    return np.array(chunks, np.int64).reshape(-1, 2) * SECTION_SIZE


def _frame(points: Integers, built: Integers, margin: float = _MARGIN) -> tuple[Vector, float]:
    """Return the north-west corner and the side of a square round some points, and the buildings beside them."""
    beside = ((built > points.min(axis=0) - _LEAST_SIDE_M) & (built < points.max(axis=0) + _LEAST_SIDE_M)).all(axis=1)
    points = np.vstack([points, built[beside]])
    low, high = points.min(axis=0), points.max(axis=0) + 1
    side_m = max(margin * float((high - low).max()), _LEAST_SIDE_M)
    return (low + high - side_m) / 2, side_m


def _decades(levels: list[float]) -> list[float]:
    """Return the bounds of a few classes, each of whole powers of ten."""
    if not (levels := [each for each in levels if each > 0]):
        return []
    low, high = (int(np.floor(np.log10(each))) for each in (min(levels), max(levels)))
    step = (high - low) // len(_FALLOUT) + 1
    return [10.0**power for power in range(low, high + step + 1, step)]


def _fallout_colours(bounds: list[float]) -> tuple[str, ...]:
    places = np.linspace(0, len(_FALLOUT) - 1, max(len(bounds) - 1, 0))
    return tuple(_FALLOUT[round(place)] for place in places)


def _squares(corners: Integers, side_m: int, **style: object) -> PolyCollection:
    outlines = corners[:, None, :] + side_m * np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    squares = PolyCollection(list(outlines), linewidths=0, antialiased=False, rasterized=True)
    squares.set(**style)
    return squares


def _draw(name: str, land: Land, corner: Vector, side_m: float, bounds: list[float], teams: dict[str, str]) -> Markup:
    with drawing():
        figure = Figure((5.2, 4.9))
        axes = figure.add_axes((0.12, 0.09, 0.84, 0.84 * 5.2 / 4.9))
        axes.set(xlim=(corner[0], corner[0] + side_m), ylim=(corner[1] + side_m, corner[1]))
        axes.set(xlabel="x, to the east", ylabel="z, to the south")
        axes.ticklabel_format(style="plain")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(5, integer=True))
        axes.tick_params("y", labelrotation=90)
        if bounds:
            shades = ListedColormap(_fallout_colours(bounds))
            style = {"array": list(land.fallout_bq_m2.values()), "cmap": shades, "norm": BoundaryNorm(bounds, shades.N)}
            axes.add_collection(_squares(_corners(list(land.fallout_bq_m2)), SECTION_SIZE, **style))
        cell_m = int(side_m // _CELLS) + 1
        for columns, colour in ((land.built, _BUILT), (land.lost[:, ::2], _LOST)):
            axes.add_collection(_squares(np.unique(columns // cell_m, axis=0) * cell_m, cell_m, facecolor=colour))
        _draw_claims(axes, land.claims, teams)
        _draw_stations(axes, land, corner, side_m)
        _draw_scale(axes, side_m)
        return inline(figure, f"{name} from above")


def _draw_claims(axes: Axes, claims: dict[ChunkKey, str], teams: dict[str, str]) -> None:
    edges = {(-1, 0): ((0, 0), (0, 1)), (1, 0): ((1, 0), (1, 1)), (0, -1): ((0, 0), (1, 0)), (0, 1): ((0, 1), (1, 1))}
    borders = [
        (np.add((x, z), ends) * SECTION_SIZE, teams.get(team, _OTHER_TEAMS))
        for (x, z), team in claims.items()
        for (east, south), ends in edges.items()
        if claims.get((x + east, z + south)) != team
    ]
    lines, colours = [line for line, _ in borders], [colour for _, colour in borders]
    axes.add_collection(LineCollection(lines, colors=colours, linewidths=1.3, capstyle="projecting", rasterized=True))


def _draw_stations(axes: Axes, land: Land, corner: Vector, side_m: float) -> None:
    shares = {name: (np.add(place[::2], 0.5) - corner) / side_m for name, place in land.stations.items()}
    places = np.array(list(land.stations.values())).reshape(-1, 3) + 0.5
    axes.scatter(
        places[:, 0], places[:, 2], s=36, color=COLOURS["ink"], marker="D", edgecolors=COLOURS["card"], zorder=4
    )
    for name, (east, south) in list(shares.items())[:MOST_LABELS]:
        side, shift = ("right", -0.025) if east > 0.5 else ("left", 0.025)
        label = printable(shortened(name, 24))
        axes.text(east + shift, 1 - south, label, transform=axes.transAxes, ha=side, va="center", bbox=_BACKING)


def _draw_scale(axes: Axes, side_m: float) -> None:
    length_m = max(step * 10**power for power in range(9) for step in (1, 2, 5) if step * 10**power <= side_m / 4)
    ends = 0.04, 0.04 + length_m / side_m
    for colour, width in ((COLOURS["card"], 4), (COLOURS["ink"], 2)):
        axes.plot(ends, (0.04, 0.04), transform=axes.transAxes, color=colour, linewidth=width, solid_capstyle="butt")
    axes.text(sum(ends) / 2, 0.065, f"{length_m:,} m", transform=axes.transAxes, ha="center", bbox=_BACKING)
    axes.text(0.96, 0.96, "↑ N", transform=axes.transAxes, ha="right", va="top", bbox=_BACKING)
