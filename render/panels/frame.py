"""The part of the window that shows the world in one frame, and the cards that stack up from its corners."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum

from imgui_bundle import imgui

from components.declare import Position
from render.panels.icons import Icons
from render.panels.theme import MARGIN, Pair
from render.panels.widgets import card

HOTBAR_HEIGHT = 92.0
_GAP = 6.0


class Corner(Enum):
    TOP_LEFT = (0, 0)
    TOP_RIGHT = (1, 0)
    BOTTOM_LEFT = (0, 1)
    BOTTOM_RIGHT = (1, 1)


@dataclass
class Frame:
    area: Pair
    """The size of the world's picture, in the units of the panels."""
    icons: Icons
    target: Position | None
    """The block under the crosshair."""
    _taken: dict[Corner, float] = field(default_factory=dict)

    @contextmanager
    def card(self, name: str, corner: Corner, width: float = 0.0, *, clickable: bool = False) -> Iterator[None]:
        """Open a box in a corner, next to those that are there already. The lower corners are above the hotbar."""
        (right, bottom), taken = corner.value, self._taken.get(corner, 0.0)
        x = self.area[0] - MARGIN if right else MARGIN
        y = self.area[1] - HOTBAR_HEIGHT - 1.5 * MARGIN - taken if bottom else MARGIN + taken
        with card(name, (x, y), corner.value, (width, 0), clickable=clickable):
            yield
            self._taken[corner] = taken + imgui.get_window_height() + _GAP
