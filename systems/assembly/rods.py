"""Finding the rods of a core, the fuel that each enters, and the motor that holds it."""

import itertools
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from blocks.catalogue import Block
from components.declare import Position
from systems.physics.lattice.absorbers import most_fingers_per_m2
from systems.physics.site import Finding, RodStack, Site
from world.space import neighbours

_Blocks = Mapping[Position, Block]


class _Motor(NamedTuple):
    speed_m_s: float
    servo_speed_m_s: float
    position: Position


def find_rods(site: Site, failed: Collection[Position]) -> None:
    motors = _motors(site.blocks, failed)
    for stack in _stacks(site.blocks):
        (x, bottom_y, z), top = stack[0], stack[-1]
        if not (entered := _fuel_beside(site.blocks, stack) or _fuel_beneath(site.blocks, stack[0])):
            site.findings.append(Finding(False, top, "this rod enters no fuel", "Stand it beside fuel or above it"))
            continue
        head = site.blocks[top]
        joined = (motors[place] for position in stack for place in neighbours(position) if place in motors)
        speed_m_s, servo_speed_m_s, motor = max(joined, default=(0.0, 0.0, None))
        if not speed_m_s:
            remedy = "Join it to a running motor with shafts"
            site.findings.append(Finding(False, top, "this rod has no drive, so it stays in", remedy))
        _check_segments(site, top)
        fitted = tuple(_fitting(site, head, *each) for each in entered)
        stuck = any(position in failed for position in stack)
        site.rods.append(RodStack(x, z, bottom_y, top[1], motor, speed_m_s, servo_speed_m_s, stuck, fitted, head))


def _check_segments(site: Site, top: Position) -> None:
    head = site.blocks[top]
    if "bore" not in head.values and head.number("displacer_length"):
        site.findings.append(Finding(False, top, "this rod's displacer has no water to displace", "Give it a bore"))
    if "bore" in head.values and head.number("bore") < head.number("finger_diameter"):
        site.findings.append(Finding(False, top, "this rod's fingers are wider than their bore", "Widen the bore"))


def _fitting(site: Site, head: Block, fuel: Position, channel: Block, share: float) -> tuple[Position, Block, float]:
    """Leave out the fingers that a fuel block has no room for."""
    diameter_m = max(channel.number("finger_diameter"), float(head.values.get("bore", 0.0)))
    fingers, most = channel.number("fingers"), most_fingers_per_m2(diameter_m)
    if share * fingers <= most:
        return fuel, channel, share
    rule = f"this has room for only {most} of a rod's {share * fingers:.0f} fingers"
    site.findings.append(Finding(False, fuel, rule, "Give the rod fewer or thinner ones"))
    return fuel, channel, most / fingers


def _part(blocks: _Blocks, position: Position) -> str | None:
    return blocks[position].type.part if position in blocks else None


def _stacks(blocks: _Blocks) -> Iterator[list[Position]]:
    for (x, y, z), block in blocks.items():
        if block.type.part == "rod_channel" and _part(blocks, (x, y - 1, z)) != "rod_channel":
            upwards = ((x, level, z) for level in itertools.count(y))
            yield list(itertools.takewhile(lambda place: _part(blocks, place) == "rod_channel", upwards))


def _fuel_beside(blocks: _Blocks, stack: list[Position]) -> list[tuple[Position, Block, float]]:
    entered = []
    for position in stack:
        beside = [place for place in neighbours(position) if place[1] == position[1] and _part(blocks, place) == "fuel"]
        entered += [(place, blocks[position], 1.0 / len(beside)) for place in beside]
    return entered


def _fuel_beneath(blocks: _Blocks, bottom: Position) -> list[tuple[Position, Block, float]]:
    x, y, z = bottom
    downwards = ((x, level, z) for level in range(y - 1, -1, -1))
    column = itertools.takewhile(lambda place: _part(blocks, place) in ("fuel", "moderator"), downwards)
    return [(place, blocks[bottom], 1.0) for place in column if _part(blocks, place) == "fuel"]


def _motors(blocks: _Blocks, failed: Collection[Position]) -> dict[Position, _Motor]:
    """Give each sound motor, and each shaft that is joined to one, the fastest that is."""
    motors = [
        _Motor(
            block.number("speed") if block.values["running"] else 0.0,
            block.number("trip_speed") if block.values["kind"] == "servo" else 0.0,
            position,
        )
        for position, block in blocks.items()
        if block.type.part == "motor" and position not in failed
    ]
    reached: dict[Position, _Motor] = {}
    for motor in sorted(motors, reverse=True):
        pending = [motor.position]
        while pending:
            reached[position := pending.pop()] = motor
            pending += [
                place
                for place in neighbours(position)
                if _part(blocks, place) == "shaft" and place not in failed and place not in reached
            ]
    return reached
