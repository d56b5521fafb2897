"""A core as its control room shows it: slice by slice, and as a whole."""

from typing import NamedTuple

import numpy as np

from components.core import Core
from components.declare import NO_ROW, Vector
from components.fuel import FuelSlice
from components.reactivity import PCM
from components.rods import Rod
from components.sensors import Quantity, Sensor
from systems.burnup.system import slice_burnups_mwd_kg
from systems.design.outlook import Outlook, look_ahead
from systems.flux.budget_tags import COMPONENTS, static_core
from systems.flux.picture import NeutronField, neutron_field
from systems.view.base import Viewpoint


class RodOnMap(NamedTuple):
    x: int
    z: int
    bank: int
    insertion: float
    driven: bool


class CoreSlices(NamedTuple):
    """Each vector has a figure for each slice of the field."""

    field: NeutronField
    power_shares: Vector
    burnups_mwd_kg: Vector
    temperatures_k: Vector
    """The mean over the pellets."""
    measured_k: Vector
    """What a working fuel thermocouple there reads, or NaN."""
    rods: list[RodOnMap]


class CoreView(Viewpoint):
    """Each gives None for a station with no core."""

    def core_slices(self, station: str) -> CoreSlices | None:
        station_id = self._station(station).id
        if (field := neutron_field(self._world, station_id)) is None:
            return None
        pools = self._world.plants.copy_of(station_id)
        slices, sensors = pools[FuelSlice], pools[Sensor]
        measuring = (sensors["quantity"] == Quantity.FUEL) & (sensors["working"] != 0) & (sensors["slice"] != NO_ROW)
        measured_k = np.full(len(slices), np.nan)
        measured_k[sensors["slice"][measuring]] = sensors["reading"][measuring]
        rods = [
            RodOnMap(int(rod.x), int(rod.z), int(rod.bank), float(rod.insertion), bool(rod.drive_speed_m_s > 0.0))
            for rod in pools[Rod]
        ]
        temperatures_k = slices["heat"]["fuel_temperature_k"]
        return CoreSlices(field, slices["power_share"], slice_burnups_mwd_kg(pools), temperatures_k, measured_k, rods)

    def reactivity_budget(self, station: str) -> dict[str, float] | None:
        """Return all that the tags `model.reactivity.*` give, and the `total`, in pcm, for the price of one."""
        core = static_core(self._world, self._station(station))
        return (
            None if core is None else {part: float(getattr(core.budget, part)) / PCM for part in (*COMPONENTS, "total")}
        )

    def outlook(self, station: str) -> Outlook | None:
        pools = self._world.plants.copy_of(self._station(station).id)
        return look_ahead(pools) if len(pools[Core]) else None
