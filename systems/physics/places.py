"""Between rows and the places in the world that they stand for."""

from typing import Any

from components.containment import Containment
from components.declare import Integers, Position, Rows
from components.rods import Rod
from world.space import subtract


def squared_distance_m2(one: Position, other: Position) -> int:
    return sum(step * step for step in subtract(one, other))


def place_of(row: Any) -> Position:
    """Return the place of a row that has an x, a y and a z."""
    return int(row.x), int(row.y), int(row.z)


def rows_at(rows: Rows[Any], position: Position) -> Integers:
    """Return the indexes of those of such rows that are at a place."""
    x, y, z = position
    found: Integers = ((rows["x"] == x) & (rows["y"] == y) & (rows["z"] == z)).nonzero()[0]
    return found


def head_of(rod: Rod) -> Position:
    """Return the top block of a rod's stack."""
    return int(rod.x), int(rod.top_y), int(rod.z)


def rod_at(rods: Rows[Rod], position: Position) -> Rod | None:
    x, y, z = position
    found = ((rods["x"] == x) & (rods["z"] == z) & (rods["bottom_y"] <= y) & (y <= rods["top_y"])).nonzero()[0]
    return rods[int(found[0])] if len(found) else None


def weakest_place(shell: Containment) -> Position:
    return int(shell.weakest_x), int(shell.weakest_y), int(shell.weakest_z)
