"""Figures that vary from place to place: neutrons, fluid nodes and chunks, and how many there are."""

from typing import NamedTuple

from components.declare import ChunkKey
from components.fluid import FluidNode, NodeKind
from components.flux import FluxNode
from components.places import Pin, Pinning
from components.stations import Station
from systems.chunks.listing import ChunkHold, list_holds
from systems.flux.picture import NeutronField, neutron_field
from systems.hydraulics.picture import FluidGraph, fluid_graph
from systems.view.base import Viewpoint


class Census(NamedTuple):
    """How much a tick has to do. The nodes are those of running stations, without boundaries."""

    loaded_chunks: int
    stations: int
    running: int
    fluid_nodes: int
    flux_nodes: int


class FieldsView(Viewpoint):
    def neutron_field(self, station: str) -> NeutronField | None:
        """Return the true flux and xenon in each slice of a station's fuel, or None if it has no core."""
        return neutron_field(self._world, self._station(station).id)

    def fluid_graph(self, station: str) -> FluidGraph:
        """Return the nodes and links that a station's plumbing contracts to, with their true states."""
        return fluid_graph(self._world, self._station(station).id)

    def chunk_state(self, chunk: ChunkKey) -> str:
        """Return LOADED, TICKETED or UNLOADED, as `chunk@` does."""
        return self._world.chunks.state(chunk)

    def chunk_pins(self) -> dict[ChunkKey, Pinning]:
        """Return the chunks that the admin has loaded or unloaded by command."""
        return {pin.chunk: pin.pinning for pin in self._world.entities.all(Pin)}

    def chunk_holds(self) -> list[ChunkHold]:
        """List each station with the chunks that it needs, the tickets that it holds, and why."""
        return list_holds(self._world)

    def census(self) -> Census:
        """Count the chunks, stations and nodes that a tick works on."""
        world, live = self._world, self._world.plants.live
        return Census(
            len(world.chunks.loaded),
            len(world.entities.all(Station)),
            len(world.plants.running),
            int((live[FluidNode]["kind"] != NodeKind.BOUNDARY).sum()),
            len(live[FluxNode]),
        )
