"""Proportional and integral control. Of what it regulates, it sees only the sensors' readings."""

import math

from components.declare import NO_ROW, Rows
from components.drives import Drive, DriveKind, Regulator
from components.fluid import FlowLink, FluidNode
from components.sensors import Sensor
from systems.physics.mean_reading import mean_reading
from world.kernel import kernel, rows_in

HANDOVER_S = 10.0
"""A regulator that takes control fades out a whole stroke's difference in this time."""


@kernel
def regulate(
    regulator: Regulator,
    drives: Rows[Drive],
    sensors: Rows[Sensor],
    nodes: Rows[FluidNode],
    links: Rows[FlowLink],
    step_s: float,
) -> None:
    """Give the demands of a regulator's drives. One that is failed or blind holds its output."""
    own = rows_in(drives, regulator.drives)
    steerable = 0
    for drive in own:
        steerable += drive.steerable
    reading = mean_reading(regulator.sensors, sensors)
    sees = not (regulator.failed or math.isnan(reading))
    if sees:
        regulator.reading = reading
    if not (regulator.running and steerable):
        track(regulator, own)
        return
    if sees:
        flow_kg_s = mean_reading(regulator.flow_sensors, sensors)
        if not math.isnan(flow_kg_s):
            regulator.feed_forward = _share_of_feed(flow_kg_s, own, nodes, links)
        _act(regulator, step_s)
    for drive in own:
        if drive.steerable:
            drive.demand = max(drive.sense * regulator.output, 0.0)


@kernel
def track(regulator: Regulator, own: Rows[Drive]) -> None:
    """Follow the drives, so as to take over from where they are."""
    ahead, count, astern, astern_count = 0.0, 0, 0.0, 0
    for drive in own:
        if drive.sense > 0.0:
            ahead, count = ahead + drive.position, count + 1
        else:
            astern, astern_count = astern + drive.position, astern_count + 1
    regulator.output = ahead / max(count, 1) - astern / max(astern_count, 1)
    carries_load = regulator.reset_time_s > 0.0 and regulator.flow_sensors[0] == NO_ROW
    regulator.integral = regulator.output if carries_load else 0.0
    regulator.tracking = True


@kernel
def _act(regulator: Regulator, step_s: float) -> None:
    error = regulator.direction * (regulator.setpoint - regulator.reading) / regulator.band
    wanted = error + regulator.integral + regulator.feed_forward
    allowed = min(max(wanted, regulator.lowest), 1.0)
    if regulator.tracking:
        regulator.handover, regulator.tracking = regulator.output - allowed, False
    fade = step_s / HANDOVER_S
    regulator.handover -= min(max(regulator.handover, -fade), fade)
    regulator.output = min(max(allowed + regulator.handover, regulator.lowest), 1.0)
    winding_up = (wanted - allowed) * error > 0.0
    if regulator.reset_time_s > 0.0 and step_s < math.inf and not winding_up:
        regulator.integral += error * step_s / regulator.reset_time_s


@kernel
def _share_of_feed(flow_kg_s: float, own: Rows[Drive], nodes: Rows[FluidNode], links: Rows[FlowLink]) -> float:
    """Return the speed at which the feed pumps that are in service would deliver a flow."""
    full_kg_s = 0.0
    for drive in own:
        if drive.kind == DriveKind.FEED_PUMP and drive.steerable and drive.through != NO_ROW:
            link = links[drive.through]
            full_kg_s += link.rated_flow_m3_s * nodes[link.source].density_kg_m3
    return min(flow_kg_s / full_kg_s, 1.0) if full_kg_s > 0.0 else 0.0
