"""The patterns of chests, of the devices of mischief, and of blocks from elsewhere."""

import colorsys
import zlib

import numpy as np

from render.scene.patterns import BLACK, COLUMN, RADIUS, ROW, STEEL, Canvas, pattern

_at = np.s_
_DYES = {
    "light_blue": (0.35, 0.68, 0.87),
    "light_gray": (0.6, 0.6, 0.58),
    "white": (0.9, 0.91, 0.91),
    "gray": (0.33, 0.35, 0.37),
    "black": (0.13, 0.13, 0.15),
    "brown": (0.45, 0.3, 0.18),
    "red": (0.68, 0.2, 0.17),
    "orange": (0.9, 0.5, 0.15),
    "yellow": (0.93, 0.78, 0.22),
    "lime": (0.47, 0.73, 0.17),
    "green": (0.35, 0.47, 0.16),
    "cyan": (0.13, 0.55, 0.57),
    "blue": (0.22, 0.27, 0.63),
    "purple": (0.48, 0.22, 0.67),
    "magenta": (0.73, 0.3, 0.7),
    "pink": (0.92, 0.58, 0.69),
}
_HUES = 12
"""Few, since each takes a tile."""


def _lettering(*lines: str) -> tuple[np.ndarray, np.ndarray]:
    """Return the rows and columns of some marks, in the middle of a tile."""
    rows, columns = np.nonzero(np.array([list(line) for line in lines]) == "#")
    return rows + 8 - len(lines) // 2, columns + 8 - len(lines[0]) // 2


@pattern
def unknown(canvas: Canvas) -> None:
    """A question mark on the dye that the block's name begins with, or else on a dull hue that goes with that name."""
    if name := str(canvas.values.get("name", "")).rpartition(":")[2]:
        dull = colorsys.hsv_to_rgb(zlib.crc32(name.encode()) % _HUES / _HUES, 0.2, 0.68)
        canvas.paint(_at[:, :], np.array(next((_DYES[dye] for dye in _DYES if name.startswith(f"{dye}_")), dull)))
    canvas.shade(_lettering(" ## ", "#  #", "   #", "  # ", " #  ", "    ", " #  "), 0.75)
    canvas.roughen(0.03)
    canvas.bevel()


@pattern
def sticks(canvas: Canvas) -> None:
    canvas.shade(COLUMN % 4 == 3, 0.65)
    if canvas.side == "side":
        canvas.paint(_at[5:11, :], canvas.accent)
        canvas.paint(_lettering("### #  # ###", " #  ## #  # ", " #  # ##  # ", " #  #  #  # "), BLACK)
    else:
        canvas.shade(ROW % 4 == 3, 0.65)
        canvas.paint(RADIUS < 2, BLACK)


@pattern
def molten(canvas: Canvas) -> None:
    heat = (canvas.noise(4) + canvas.noise(2) + 0.4 * canvas.noise()) / 2.4
    canvas.paint(heat > 0.5, (canvas.colour + canvas.accent) / 2)
    canvas.paint(heat > 0.68, canvas.accent)
    canvas.shade(heat < 0.28, 0.65)


@pattern
def ram(canvas: Canvas) -> None:
    """Its top is the face that pushes."""
    if canvas.side == "top":
        canvas.shade(ROW % 4 == 3, 0.8)
        canvas.paint(_at[6:10, 6:10], STEEL)
    else:
        canvas.paint(_at[:, :], canvas.accent)
        canvas.paint(_at[4:12, 4:12], canvas.colour * 0.8)
        canvas.paint(_at[6:10, 6:10], BLACK)
    canvas.roughen(0.06)
    canvas.bevel()


@pattern
def mouth(canvas: Canvas) -> None:
    """Its top is the face that blocks come out of."""
    canvas.roughen(0.07, 2)
    if canvas.side == "top":
        canvas.paint(_at[3:13, 3:13], canvas.accent)
        canvas.paint(_at[4:12, 4:12], BLACK)
    else:
        canvas.paint(_at[2::11, 2::11], canvas.accent)
    canvas.bevel()


@pattern
def lid(canvas: Canvas) -> None:
    canvas.shade(ROW % 3 == 0, 0.9)
    canvas.paint((ROW % 15 == 0) | (COLUMN % 15 == 0) | ((ROW == 5) & (canvas.side == "side")), canvas.accent)
    if canvas.side == "side":
        canvas.paint(_at[4:8, 7:9], STEEL)
    canvas.roughen(0.04)
