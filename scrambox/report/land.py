"""The land from above: what stands on it, whose it is, and what it has suffered."""

from dataclasses import dataclass

import numpy as np

from components.declare import ChunkKey, Integers, Position
from scrambox.recording import Recording
from systems.damage.cells import unpack
from systems.view import View
from world.space import SECTION_SIZE, Box, positions_in
from world.volume import AIR

MOST_SECTIONS = 1024
_NEAR_M = 48


@dataclass(frozen=True)
class Land:
    lost: Integers
    """The x, y and z of each block that an accident or a device took."""
    built: Integers
    """The x and z of each column in which something stands."""
    fallout_bq_m2: dict[ChunkKey, float]
    claims: dict[ChunkKey, str]
    stations: dict[str, Position]
    is_whole: bool
    """Whether `built` covers every edited section, and not only the nearest."""

    def harm_near(self, place: Position) -> Box | None:
        near = self.lost[np.abs(self.lost - place).max(axis=1) <= _NEAR_M]
        return Box.around(positions_in(near)) if len(near) else None


def survey(recording: Recording) -> Land:
    view = recording.view
    losses = {each.sequence: each for each in view.losses()}
    for earlier in recording.snapshots_back(recording.tick) if min(losses, default=0) else ():
        losses |= {each.sequence: each for each in earlier.view.losses()}
        if not min(losses):
            break
    lost = np.vstack([np.empty((0, 3), np.int64), *(unpack(each.cells) for each in losses.values())])
    stations = {each.name: each.controller for each in view.stations()}
    middle = lost[0] if len(lost) else np.array(next(iter(stations.values()), (0, 0, 0)))
    sections = sorted(view.edited_sections(), key=lambda each: np.abs(np.multiply(each, SECTION_SIZE) - middle).max())
    built = np.vstack([np.empty((0, 2), np.int64), *(_built_in(view, each) for each in sections[:MOST_SECTIONS])])
    is_whole = len(sections) <= MOST_SECTIONS
    return Land(lost, np.unique(built, axis=0), view.contamination_bq_m2(), view.claims(), stations, is_whole)


def _built_in(view: View, section: Position) -> Integers:
    volume = view.section(section)
    is_built = np.array([text != AIR and view.catalogue.parse(text).type.group != "terrain" for text in volume.palette])
    columns: Integers = np.argwhere(is_built[volume.cells].any(axis=1)) + np.multiply(section[::2], SECTION_SIZE)
    return columns
