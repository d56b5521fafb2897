"""Wires in the world, which show only while the player is wiring."""

import numpy as np
from numpy.typing import NDArray

from components.declare import Position
from render.panels.sketch import Sketch
from render.panels.theme import AMBER, BLUE, GREEN, RED
from render.play.game import Game
from world.space import Box

MOST_WIRES = 96
"""The nearest are drawn."""
_LOOSE_END_M = 4.0
_PLUG = np.array([[-1, 0, 0], [1, 0, 0], [0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1]]) * 0.1


class WireSketch:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._version: int | None = None
        self._ends: NDArray[np.float64] = np.zeros((0, 2, 3))

    def draw(self, sketch: Sketch, target: Position | None) -> None:
        """Those of the block under the crosshair stand out."""
        view, wiring, camera = self._game.box.view, self._game.inspector.wiring, self._game.actor.camera
        if self._version != view.wires_version:
            self._version, self._ends = view.wires_version, np.reshape(view.wires(), (-1, 2, 3)) + 0.5
        distances_m = np.linalg.norm(self._ends - camera.eye, axis=2).min(axis=1)
        nearest = self._ends[np.argsort(distances_m)[:MOST_WIRES]]
        sketch.lines(nearest, AMBER)
        sketch.lines(np.unique(nearest.reshape(-1, 3), axis=0)[:, None] + _PLUG, AMBER, 3)
        if target:
            own = [(target, end) for end in view.wired_to(target)[:MOST_WIRES]]
            sketch.lines(np.add(own, 0.5), BLUE, 3)
        if source := wiring.source:
            sketch.box(Box(source, source), GREEN)
            if target and wiring.takes_wire(target):
                sketch.lines(np.add([source, target], 0.5), RED if wiring.would_cut(target) else GREEN, 3)
            else:
                loose_end = np.add(camera.eye, np.multiply(camera.forward, _LOOSE_END_M))
                sketch.lines([np.add(source, 0.5), loose_end], GREEN)
