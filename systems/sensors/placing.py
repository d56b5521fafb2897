"""What each sensor is mounted on, and so what it means to the station."""

from typing import NamedTuple

from components.declare import NO_ROW, Position
from components.sensors import Quantity, Signal
from systems.physics.instruments import PLUMBED, is_channel, mounting_of, quantity_of
from systems.physics.loops import Host, Loops
from systems.physics.site import Finding, Part, Site
from world.space import neighbours, spell

_WHEREVER = {
    Quantity.FLUX: Signal.POWER,
    Quantity.COUNT_RATE: Signal.COUNT_RATE,
    Quantity.MODERATOR: Signal.MODERATOR_TEMPERATURE,
    Quantity.FUEL: Signal.FUEL_TEMPERATURE,
    Quantity.COOLANT: Signal.COOLANT_TEMPERATURE,
    Quantity.ACCELERATION: Signal.ACCELERATION,
    Quantity.CONTAINMENT: Signal.CONTAINMENT_PRESSURE,
    Quantity.LOCAL_POWER: Signal.LOCAL,
}
_SHARE_TOLERANCE = 1.1
"""Loops count as equal unless one would carry less than its equal share by this factor."""


class Placing(NamedTuple):
    signal: Signal
    mounted: bool = True
    node: int = NO_ROW
    through: int = NO_ROW
    owner: int = 0
    """The line or vessel that it votes with."""
    direction: float = 0.0
    flow_share: float = 0.0


def place_sensor(site: Site, loops: Loops, part: Part) -> Placing:
    quantity = quantity_of(part.block)
    if quantity not in PLUMBED:
        placing = Placing(_WHEREVER[quantity])
        if quantity == Quantity.CONTAINMENT and part.working and not site.indoors(part.position):
            rule = f"this {part.block.name} is in no containment, so it reads the open air"
            site.findings.append(Finding(False, part.position, rule, "Move it inside, or close the shell"))
    elif (host := _find_host(site, loops, part, quantity)) is None:
        placing = Placing(Signal.LOCAL, mounted=False)
    else:
        placing = _interpret(loops, quantity, host)
    return placing if is_channel(part.block) else placing._replace(signal=Signal.LOCAL, owner=0)


def _find_host(site: Site, loops: Loops, part: Part, quantity: Quantity) -> Host | None:
    parts, on_link = mounting_of(part.block).parts, quantity in (Quantity.FLOW, Quantity.SPEED)
    hosts: dict[Position, Host] = {}
    for place in filter(loops.hosts.__contains__, neighbours(part.position)):
        row, block = loops.hosts[place], site.blocks.get(place)
        if block and block.type.part in parts and (row.through if on_link else row.node) != NO_ROW:
            hosts[place] = row
    if not hosts:
        if part.working:
            rule = f"this {part.block.name} has no {'flow' if on_link else 'fluid'} beside it, so it reads as a fault"
            site.findings.append(Finding(False, part.position, rule, "Join up the block that it touches, or move it"))
        return None
    wired = [place for place in hosts if place in site.wires.get(part.position, ())]
    places = wired or [place for place in hosts if site.blocks[place].type.part != "fuel"] or list(hosts)[:1]
    if part.working and len({_subject(hosts[place], quantity) for place in places}) > 1:
        rule = f"this {part.block.name} could measure several things, and takes the block at {spell(places[0])}"
        site.findings.append(Finding(False, part.position, rule, "Move it, or link it to the one that is meant"))
    return hosts[places[0]]


def _subject(host: Host, quantity: Quantity) -> tuple[str, int]:
    """Two blocks of one line, or of one vessel, are the same thing to measure."""
    if quantity == Quantity.SPEED:
        return "link", host.through
    return ("line", host.line) if host.line >= 0 else ("node", host.node)


def _interpret(loops: Loops, quantity: Quantity, host: Host) -> Placing:
    node, through = host.node, host.through
    local = Placing(Signal.LOCAL, True, node, through)
    if quantity == Quantity.PRESSURE and node in loops.pressurised:
        return local._replace(signal=Signal.PRESSURE)
    if quantity == Quantity.PRESSURE and node in loops.steam_side:
        return local._replace(signal=Signal.STEAM_PRESSURE)
    if quantity == Quantity.FLUID_TEMPERATURE and node in loops.legs:
        return local._replace(signal=Signal.OUTLET_TEMPERATURE if loops.legs[node] else Signal.INLET_TEMPERATURE)
    if quantity == Quantity.LEVEL and node in loops.boilers:
        return local._replace(signal=Signal.BOILER_LEVEL, owner=node)
    if quantity == Quantity.LEVEL and node in loops.pressurised:
        return local._replace(signal=Signal.PRESSURIZER_LEVEL, owner=node)
    if quantity == Quantity.SPEED and through in loops.shares:
        return local._replace(signal=Signal.PUMP_SPEED, owner=host.line)
    if quantity == Quantity.FLOW and through in loops.shares:
        share, direction = abs(loops.shares[through]), 1.0 if loops.shares[through] > 0.0 else -1.0
        share = min(1.0 / round(1.0 / share), _SHARE_TOLERANCE * share)
        return Placing(Signal.FLOW, True, node, through, host.line, direction, share)
    return local
