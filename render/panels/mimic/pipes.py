"""Pipes, bright where something flows, and the marks that move along them."""

import math
from itertools import pairwise
from typing import NamedTuple

from imgui_bundle import imgui

from render.control_room.mimic.geometry import Drawing, Point, Rect, span
from render.control_room.mimic.scheme import Circuit, Scheme
from render.panels.mimic.palette import CIRCUITS
from render.panels.mimic.pen import Pen, blend
from render.panels.theme import BACKGROUND, faded, packed

LEAST_FLOW_KG_S = 0.01
_PITCH = 16.0
_THICKNESS = 4.0
_MARK = faded(BACKGROUND, 0.5)


class Stream(NamedTuple):
    """A straight piece of pipe with a flow, in pixels."""

    axis: int
    low: float
    high: float
    across: float
    speed: float


def draw_pipes(pen: Pen, scheme: Scheme, drawing: Drawing, flows_kg_s: list[float]) -> list[Stream]:
    """Where lines share a pipe, the one with the most flow lies on top, and only it has marks."""
    pieces = sorted(
        (
            (abs(flow_kg_s), scheme.lines[pipe.line].circuit, *(pair if flow_kg_s > 0 else pair[::-1]))
            for pipe, flow_kg_s in zip(drawing.pipes, flows_kg_s, strict=True)
            for pair in pairwise(pipe.points)
        ),
    )
    for axis in (1, 0):
        for flow_kg_s, circuit, start, end in pieces:
            if start[axis] != end[axis]:
                colour = blend(BACKGROUND, CIRCUITS[circuit], 1.0 if flow_kg_s >= LEAST_FLOW_KG_S else 0.42)
                pen.bar(span(start, end), colour, _THICKNESS / 2 if circuit is Circuit.WIRE else _THICKNESS)
        for x, y in drawing.crossings * axis:
            pen.box(Rect(x - 4, y - 6, x + 4, y + 6), BACKGROUND)
    streams: list[Stream] = []
    for flow_kg_s, _, start, end in pieces[::-1]:
        if flow_kg_s >= LEAST_FLOW_KG_S:
            streams += _uncovered(_stream(pen, start, end, flow_kg_s), streams)
    return streams


def _stream(pen: Pen, start: Point, end: Point, flow_kg_s: float) -> Stream:
    """Marks have one speed for each tenfold flow, so that they give no reading which the plant has no sensor for."""
    axis, speed = int(start[0] == end[0]), 6.0 * (1 + int(math.log10(flow_kg_s / LEAST_FLOW_KG_S))) * pen.scale
    one, other = pen.pixel(*start), pen.pixel(*end)
    low, high = sorted((one[axis], other[axis]))
    return Stream(axis, low, high, one[1 - axis], math.copysign(speed, end[axis] - start[axis]))


def _uncovered(stream: Stream, others: list[Stream]) -> list[Stream]:
    for other in others:
        if (other.axis, other.across) == (stream.axis, stream.across):
            if other.low <= stream.low < other.high:
                stream = stream._replace(low=other.high)
            if other.low < stream.high <= other.high:
                stream = stream._replace(high=other.low)
    return [stream] * (stream.low < stream.high)


def draw_marks(streams: list[Stream], scale: float, seconds: float) -> None:
    add_mark, ink = imgui.get_window_draw_list().add_rect_filled, packed(_MARK)
    pitch, half = max(_PITCH * scale, 8.0), max(round(_THICKNESS * scale / 2), 1)
    for axis, low, high, across, speed in streams:
        along = low + (seconds * speed - low) % pitch
        while along < high:
            end = min(along + pitch / 4, high)
            if axis:
                add_mark((across - half, along), (across + half, end), ink)
            else:
                add_mark((along, across - half), (end, across + half), ink)
            along += pitch
