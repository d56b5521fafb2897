"""What each sensor block measures, and what it must sit beside."""

from typing import NamedTuple, get_args

from blocks.block_types import CORE_PARTS, FluidPart, InlinePart
from blocks.catalogue import Block
from components.sensors import Quantity


class Mounting(NamedTuple):
    parts: frozenset[str]
    """One of these must touch the sensor. With none, it may be anywhere."""
    described: str


_ON_CORE = Mounting(frozenset(CORE_PARTS), "the core")
_IN_FLUID = Mounting(frozenset({*get_args(FluidPart), *get_args(InlinePart), "fuel"}), "a block that holds fluid")
_MOUNTINGS = {
    Quantity.PRESSURE: _IN_FLUID,
    Quantity.FLUID_TEMPERATURE: _IN_FLUID,
    Quantity.FLOW: Mounting(frozenset({"pipe", "tubes", *get_args(InlinePart)}), "a pipe, pump or valve"),
    Quantity.LEVEL: Mounting(frozenset({"vessel"}), "a vessel"),
    Quantity.SPEED: Mounting(frozenset({"pump", "feed_pump"}), "a pump"),
    Quantity.ACCELERATION: Mounting(frozenset(), "the station"),
    Quantity.CONTAINMENT: Mounting(frozenset(), "the station"),
    Quantity.LOCAL_POWER: Mounting(frozenset(), "the station"),
}
PLUMBED = frozenset(quantity for quantity, mounting in _MOUNTINGS.items() if mounting.parts)
"""The quantities that are read from the fluid network."""


def quantity_of(sensor: Block) -> Quantity:
    measures = str(sensor.values["measures"])
    return Quantity.FLUID_TEMPERATURE if measures == "fluid" else Quantity[measures.upper()]


def is_channel(sensor: Block) -> bool:
    """Whether the panel and the cabinet may count on it."""
    return quantity_of(sensor) != Quantity.LOCAL_POWER and bool(sensor.values.get("channel", True))


def mounting_of(sensor: Block) -> Mounting:
    return _MOUNTINGS.get(quantity_of(sensor), _ON_CORE)
