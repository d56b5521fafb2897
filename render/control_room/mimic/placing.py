"""Setting the clusters out, rank by rank, to either side of the root."""

from itertools import groupby, pairwise
from statistics import fmean

from render.control_room.mimic.clusters import Cluster
from render.control_room.mimic.geometry import GRID, Rect, around, snap, snap_up, spaced
from render.control_room.mimic.ranking import Ranking


def place(clusters: dict[int, Cluster], ranking: Ranking, gap: float) -> list[Cluster]:
    root = clusters[ranking.root]
    placed = [root]
    for side in (1, -1):
        half = {ranking.root: root.moved(0, 0, side)}
        hubs = sorted(
            (hub for hub in clusters if hub != ranking.root and ranking.sides[hub] == side),
            key=ranking.ranks.__getitem__,
        )
        for _, rank in groupby(hubs, ranking.ranks.__getitem__):
            _place_rank({hub: clusters[hub] for hub in rank}, half, ranking, gap)
        placed += (half[hub].moved(0, 0, side) for hub in hubs)
    return placed


def _place_rank(rank: dict[int, Cluster], placed: dict[int, Cluster], ranking: Ranking, gap: float) -> None:
    feeds = {
        hub: {index: line.start.unit for index, line in ranking.lines.items() if line.end.unit == hub} for hub in rank
    }
    bounds = {hub: cluster.bounds for hub, cluster in rank.items()}
    wanted = {
        hub: fmean(_level(placed[inner], index) - _level(rank[hub], index) for index, inner in feeds[hub].items())
        for hub in rank
    }
    names = {hub: next((each.words for each in rank[hub].symbols if each.words), ()) for hub in rank}
    order = sorted(rank, key=lambda hub: (wanted[hub], names[hub], hub))
    pitches = [snap_up(bounds[upper].bottom - bounds[lower].top + gap) for upper, lower in pairwise(order)]
    levels = dict(zip(order, spaced([wanted[hub] for hub in order], pitches), strict=True))
    stack = around(bounds[hub].moved(0, levels[hub]) for hub in order)
    shift = _shift_into(stack, around(each.bounds for each in placed.values()))
    lefts = {hub: _left_of(rank[hub], feeds[hub], placed) - bounds[hub].left for hub in order}
    # Lanes that are alone in their clusters look best with their first machines in a column.
    lanes = {hub: rank[hub].symbols[0].at[0] for hub in order if hub in ranking.leaves}
    column = max((lefts[hub] + first for hub, first in lanes.items()), default=0.0)
    for hub in order:
        x, y = snap_up(lefts[hub]), levels[hub] + shift
        if hub in lanes:
            rank[hub] = _slid(rank[hub], column - lanes[hub] - x)
        taken = [each.bounds for each in placed.values()]
        while any(rank[hub].bounds.moved(x, y).meets(each) for each in taken):
            y += GRID
        placed[hub] = rank[hub].moved(x, y)


def _level(cluster: Cluster, line: int) -> float:
    return (cluster.ports[line] if line in cluster.ports else cluster.lanes[line].points)[0][1]


def _shift_into(stack: Rect, so_far: Rect) -> int:
    """Move a stack so that it makes the picture no taller than it must."""
    if stack.height > so_far.height:
        return snap(so_far.middle[1] - stack.middle[1])
    return snap(max(so_far.top - stack.top, 0) + min(so_far.bottom - stack.bottom, 0))


def _left_of(cluster: Cluster, feeds: dict[int, int], placed: dict[int, Cluster]) -> int:
    """Leave a track for each port that pipes must find their way to."""
    inners = [placed[inner] for inner in feeds.values()]
    tracks = {tip for each in inners for wall, tip in each.ports.values() if tip[0] > wall[0]}
    tracks |= {tip for wall, tip in cluster.ports.values() if tip[0] < wall[0]}
    return snap_up(max(each.bounds.right for each in inners)) + GRID * len(tracks)


def _slid(cluster: Cluster, x: float) -> Cluster:
    """Move a lane's items along it, and leave its open end on the grid."""
    slid = cluster.moved(x, 0)
    slid.lanes = {index: lane._replace(points=((0, 0), *lane.points[1:])) for index, lane in slid.lanes.items()}
    return slid
