"""In a large core, a few rows stand in for all the slices between one refresh of the flux and the next."""

from components.declare import Row, Span, fixed, link, scratch, state
from components.fuel import FuelSlice
from components.heat import Channel
from components.pins import Pin


class StandIn(FuelSlice, pool="stand_ins"):
    """The like slices of one group of columns in one node, as one slice with the hot pin of the hottest."""


class StandInChannel(Channel, pool="stand_in_channels"):
    """A group's stand-ins, from the bottom up."""

    slices: Span = link("stand_ins")


class Group(Row, pool="groups"):
    """Whom a stand-in stands for, and what its changes are worth. These rows are in the order of the stand-ins."""

    members: Span = link("members")
    depth: int = fixed()
    """How many members, one after another, each column has."""
    gathered_moderator_j: float = state("stand_ins")
    fuel_per_root_k: float = state("stand_ins")
    """This and the next four are the sums of the members' `FluxWeight`."""
    moderator_per_k: float = state("stand_ins")
    coolant_per_k: float = state("stand_ins")
    coolant_per_kg_m3: float = state("stand_ins")
    boron_per_ppm_kg_m3: float = state("stand_ins")
    unheated: Pin = scratch("stand_ins")
    """A pin at the coolant's temperature."""


class Member(Row, pool="members"):
    slice: int = link("slices")
    ratio: float = state("stand_ins")
    """Its power, against the mean of its group."""
    moderator_lead_w: float = state("stand_ins")
    """How much faster than that mean its moderator gains heat."""
