"""A blueprint's ghost, which follows the crosshair until it is built or pinned as a guide."""

import math
from functools import cache, partial

import numpy as np

from blocks.catalogue import Block
from components.declare import Position
from render.play.aim import cast_ray
from render.play.messages import Tone
from render.play.seat import Seat
from render.workshop.ghost import Ghost
from render.workshop.library import Entry, Library
from render.workshop.scratch import scratch_folder
from render.workshop.wand import FAR_REACH_M, direction
from systems.building.design import Wire
from systems.building.regions import stride
from world.space import WORLD_HEIGHT, add, positions_in, subtract

_LEAST_GAP_M = 2.0
_PICKING_REACH_M = 32.0
_COMPARE_EVERY_S = 0.1
_CELLS_COMPARED_PER_S = 1e6


class Placement:
    def __init__(self, seat: Seat, library: Library, entry: Entry) -> None:
        self.entry = entry
        self._copy = library.borrow(entry, scratch_folder(self))
        self.quarter_turns = 0
        self.pinned = False
        self.layer: int | None = None
        """The only one that a pinned ghost shows, counted from its lowest."""
        self.unlaid_wires: list[Wire] = []
        self.ready_wires: list[Wire] = []
        """Those that a pinned ghost still needs, and those of them that have a machine at each end."""
        self._seat = seat
        self._turned = cache(partial(library.plan, self._copy))
        self._plan = self._turned(0)
        """As pasted at 0 0 0."""
        self._middle: Position = (0, 0, 0)
        """Of the lowest layer, before it is nudged."""
        self._nudge: Position = (0, 0, 0)
        self._pose: object = None
        self._compared: object = None
        self._wait_s = 0.0
        self.has_controller = any(map(self._is_controller, self._plan.materials))
        self._follow_crosshair()
        self.ghost = self._compare()

    @property
    def corner(self) -> Position:
        """Where `paste` is told to put it."""
        box = self._plan.box
        half = (box.low[0] + box.high[0]) // 2, box.low[1], (box.low[2] + box.high[2]) // 2
        return subtract(add(self._middle, self._nudge), half)

    @property
    def extent(self) -> str:
        return "all layers" if self.layer is None else f"layer {self.layer + 1} of {self._plan.box.shape[1]}"

    def update(self, seconds: float) -> None:
        if not self.pinned:
            self._follow_crosshair()
        self._wait_s -= seconds
        if self._wait_s <= 0:
            self._wait_s = _COMPARE_EVERY_S
            if self._state() != self._compared:
                self.ghost = self._compare()
            self._review_wires()
        elif (low := add(self.corner, self._plan.box.low)) != self.ghost.plan.box.low:
            self.ghost, self._compared = self.ghost.moved_to(low), None

    def rotate(self) -> None:
        self._plan = self._turned((self.quarter_turns + 1) % 4)
        self.quarter_turns = (self.quarter_turns + 1) % 4
        self.ghost = self._compare()

    def nudge(self, way: str) -> None:
        self._nudge = add(self._nudge, stride((1, 1, 1), direction(self._seat, way)))

    def toggle_pin(self) -> None:
        self.pinned, self.layer = not self.pinned, None

    def step_layer(self, step: int) -> None:
        """Go round the layers, and the whole."""
        stops = [None, *range(min(self._plan.box.shape[1], WORLD_HEIGHT))]
        self.layer = stops[(stops.index(self.layer) + step) % len(stops)]
        self.ghost = self._compare()

    def aimed_block(self) -> Block | None:
        """Return the first block under the crosshair that is yet to be placed."""
        actor, box = self._seat.actor, self.ghost.plan.box
        if (difference := self.ghost.difference) is None:
            return None

        def is_wanted(position: Position) -> bool:
            cell = subtract(position, box.low)
            return position in box and bool(difference.missing[cell] or difference.wrong[cell])

        eye, forward = actor.camera.eye, actor.camera.forward
        hit = cast_ray(eye, forward, lambda at: is_wanted(at) or actor.is_solid(at), _PICKING_REACH_M)
        if hit is None or not is_wanted(hit.position):
            return None
        return self._seat.box.view.catalogue.parse(difference.blocks[subtract(hit.position, box.low)])

    def build(self, *, assemble: bool = True) -> bool:
        """Paste it, and say whether that was done."""
        seat = self._seat
        name = seat.free_station_name()
        named = [f"name={name}"] * (assemble and self.has_controller and not self._mends_a_station())
        built = seat.actor.do("paste", self._copy.source, *self.corner, f"rotate={90 * self.quarter_turns}", *named)
        if built and named:
            seat.choose_station(name)
        elif named and not seat.box.view.obstacle(self._plan.shifted(self.corner), seat.actor.name):
            seat.messages.say(f"{seat.keys.spell('ghost_paste')} builds it without assembling it.", Tone.NOTICE)
        return built

    def _is_controller(self, block: str) -> bool:
        return bool(block) and self._seat.box.view.catalogue.parse(block).type.part == "controller"

    def _mends_a_station(self) -> bool:
        """A station that stands there already keeps its name."""
        if (blocks := self._plan.blocks) is None:
            return False
        places = np.argwhere(blocks.where(self._is_controller)) + add(self.corner, self._plan.box.low)
        return not {station.controller for station in self._seat.box.view.stations()}.isdisjoint(positions_in(places))

    def _review_wires(self) -> None:
        view = self._seat.box.view
        self.unlaid_wires = view.unlaid_wires(self.ghost.plan) if self.pinned and not self.ghost.obstacle else []
        self.ready_wires = [wire for wire in self.unlaid_wires if all(view.block(end).type.is_machine for end in wire)]

    def _state(self) -> object:
        return self.corner, self.layer, self._seat.box.view.edits_version, self._seat.actor.name

    def _compare(self) -> Ghost:
        self._compared = self._state()
        self._wait_s = _COMPARE_EVERY_S + self._plan.box.cell_count / _CELLS_COMPARED_PER_S * bool(self._plan.blocks)
        return Ghost.of(self._seat.box.view, self._plan.shifted(self.corner), self._seat.actor.name, self.layer)

    def _follow_crosshair(self) -> None:
        """Stand on what is aimed at, but far enough away to be seen whole."""
        actor, (width, height, depth) = self._seat.actor, self._plan.box.shape
        camera = actor.camera
        if (pose := (camera.eye, camera.forward)) == self._pose:
            return
        self._pose = pose
        least_m = math.hypot(width, depth) / 2 + max(_LEAST_GAP_M, height / 2)
        hit = cast_ray(camera.eye, camera.forward, actor.is_solid, FAR_REACH_M)
        if hit and math.dist(hit.in_front, camera.eye) >= least_m:
            self._middle = hit.in_front
            return
        x, z = camera.eye[0] + least_m * math.cos(camera.yaw_rad), camera.eye[2] + least_m * math.sin(camera.yaw_rad)
        ground = hit or cast_ray((x, camera.eye[1], z), (0.0, -1.0, 0.0), actor.is_solid, WORLD_HEIGHT)
        self._middle = math.floor(x), ground.in_front[1] if ground else actor.body.position[1], math.floor(z)
