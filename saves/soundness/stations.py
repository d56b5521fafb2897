"""What kernels take for granted about rows. They check no bounds, so every number that they index with is held here."""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import cache
from typing import Any

import numpy as np

from components.clock import TICKS_PER_SECOND
from components.core import Core, Mass
from components.declare import NO_ROW, Integers, Row
from components.dose import DoseWatch
from components.errors import BadInput
from components.events import EVENT_CAPACITY
from components.flux import FluxCoupling, FluxEquation
from components.fuel import FuelSlice
from components.pace import LONG_STEP_TICKS
from components.sensors import Quantity
from systems.hydraulics.kernels import MOST_HALVINGS
from world.kernel import rows_in
from world.pools import Pools
from world.rows import Column, columns_of, links_of
from world.space import WORLD_HEIGHT, WORLD_RADIUS

_ONE_A_STATION = ("plants", "accidents", "atmospheres", "containments", "escapes", "melts")
_IN_STEP = {
    **dict.fromkeys(("flux_weights", "flux_nodes", "flux_equations", "flux_lattices"), "slices"),
    "groups": "stand_ins",
}
"""Pools whose rows go by the numbers of another's."""

_MAY_LEAD_NOWHERE = {
    "cores": ("cooling.air", "cooling.inlet", "cooling.top", "cooling.outlet"),
    "drives": ("through", "node"),
    "fluid_blocks": ("node", "through"),
    "fluid_branches": ("coupling",),
    "melts": ("node",),
    "passages": ("through",),
    "plants": ("core",),
    "regulators": ("node", "sensors", "flow_sensors"),
    "rod_regulators": ("sensors", "detectors"),
    "rods": ("regulator", "fluid_slice"),
    "sensors": ("slice", "node", "through"),
    "slices": ("coolant.through", "coolant.passage", "pins.design"),
    "tube_walls": ("through",),
    "walls": ("beyond", "tubes"),
}
"""Kernels follow any other link unasked. `NO_ROW` then reads a pool's last row, so there must be one."""

_SENSED_POOLS = {
    "slices": (Quantity.MODERATOR, Quantity.FUEL, Quantity.COOLANT, Quantity.LOCAL_POWER),
    "fluid_nodes": (Quantity.PRESSURE, Quantity.LEVEL, Quantity.FLUID_TEMPERATURE),
    "flow_links": (Quantity.FLOW, Quantity.SPEED),
}

_NOT_EMPTY = (1, np.inf)
_PLACE = {"x": (-WORLD_RADIUS, WORLD_RADIUS), "y": (0, WORLD_HEIGHT), "z": (-WORLD_RADIUS, WORLD_RADIUS)}
_RANGES: dict[str, Mapping[str, tuple[float, float]]] = {
    "assemblies": {"slices.count": _NOT_EMPTY, **_PLACE},
    "channels": {"slices.count": _NOT_EMPTY},
    "clock": {"tick": (0, 2**53)},
    "cores": {"slices.count": _NOT_EMPTY, "assemblies.count": _NOT_EMPTY, "heat.stand_ins.active": (0, 1)},
    "dose_watch": {"count": (0, columns_of(DoseWatch)["station_ids"].width)},
    "events": {"count": (0, EVENT_CAPACITY)},
    "fluid_blocks": _PLACE,
    "fluid_circuits": {"cells.count": _NOT_EMPTY, "halvings": (0, MOST_HALVINGS)},
    "groups": {"members.count": _NOT_EMPTY},
    "plants": {"pace.extra_ticks": (-1, LONG_STEP_TICKS - 1)},
    "sensors": {"oldest": (0, TICKS_PER_SECOND - 1)},
}


def require_sound_counts(encoded: Mapping[str, Any], *, shared: bool) -> None:
    """Look at pools before they are decoded, since those with nothing saved could claim any number of rows."""
    for name, rows in encoded.items():
        _require(Row.pooled[name].shared == shared, f"{name} is in the wrong place")
        _require(rows["count"] == 1 if shared else rows["count"] >= 0, f"{name} has the wrong number of rows")
    if shared:
        _require(all(name in encoded for name, kind in Row.pooled.items() if kind.shared), "a shared pool is missing")


def require_sound_station(pools: Pools) -> None:
    sizes = dict.fromkeys(Row.pooled, 0) | {kind.pool: len(pools[kind]) for kind in pools}
    for name in _ONE_A_STATION:
        _require(sizes[name] == 1, f"{name} has the wrong number of rows")
    for name, leader in _IN_STEP.items():
        _require(sizes[name] == sizes[leader], f"{name} has the wrong number of rows")
    _require(sizes["cores"] == min(sizes["slices"], 1), "cores has the wrong number of rows")
    require_sound_rows(pools)
    for name in _pools_needed(pools):
        _require(sizes[name] > 0, f"{name} is empty")
    _require_sound_cores(pools)
    sharers = _field(pools, "fingers", "next_sharer")
    _require((sharers == NO_ROW) | (sharers > np.arange(len(sharers))), "fingers.next_sharer leads backwards")
    vents, branches = (_field(pools, "fluid_circuits", name) for name in ("vents", "branches.count"))
    _require((vents >= 0) & (vents <= branches), "fluid_circuits.vents is out of range")


def require_sound_rows(pools: Pools) -> None:
    """Check what each row says by itself: its links, its enumerations and its counters."""
    for kind in pools:
        rows, columns = pools[kind], columns_of(kind)
        for column in links_of(kind):
            size, links = len(pools[Row.pooled[str(column.field.target)]]), column.of(rows)
            if span := columns.get(column.name.removesuffix(".first") + ".count"):
                counts = span.of(rows)
                within = (counts == 0) | ((links >= 0) & (counts > 0) & (links <= size - counts))
            else:
                within = (links >= NO_ROW) & (links < size) & (size > 0 or column.name in _of(_MAY_LEAD_NOWHERE, kind))
            _require(within, f"{kind.pool}.{column.name} leads outside its pool")
        for column, low, high in _ranges_of(kind):
            values = column.of(rows)
            _require(low <= values.min() and values.max() <= high, f"{kind.pool}.{column.name} is out of range")


@cache
def _ranges_of(kind: type[Row]) -> list[tuple[Column, float, float]]:
    columns = columns_of(kind)
    ranges = [(columns[name], low, high) for name, (low, high) in dict(_of(_RANGES, kind)).items()]
    for column in columns.values():
        if column.field.saved and isinstance(column.annotation, type) and issubclass(column.annotation, IntEnum):
            ranges.append((column, min(0, *column.annotation), max(column.annotation)))
    return ranges


def _of(table: Mapping[str, Any], kind: type[Row]) -> Any:
    """A kind comes under the rules of the one whose fields it has."""
    pools = (getattr(each, "pool", "") for each in kind.__mro__)
    return next((table[pool] for pool in pools if pool in table), ())


def _pools_needed(pools: Pools) -> Iterator[str]:
    """Yield the pools that kernels reach by links which may lead nowhere, when another field tells them to."""
    quantities = _field(pools, "sensors", "quantity")[_field(pools, "sensors", "intact") != 0]
    yield from (name for name, sensed in _SENSED_POOLS.items() if set(sensed) & set(quantities.tolist()))
    if _field(pools, "plants", "protection.has_calculator").any():
        yield "cores"
    if len(pools[Row.pooled["passages"]]):
        yield from ("pin_designs", "flow_links")
    if len(pools[Row.pooled["stand_ins"]]) or _field(pools, "channels", "flooded").any():
        yield from ("pin_designs", "passages")


def _require_sound_cores(pools: Pools) -> None:
    """The flux of a core, or of each of its masses, goes by numbers that count from its own first slice."""
    for core in pools[Core]:
        _require(core.slices.count == len(pools[FuelSlice]), "a core leaves out some of its slices")
    for core in (*pools[Core], *pools[Mass]):
        flux, first, count = core.flux, core.slices.first, core.slices.count
        spans = (flux.weights, flux.nodes, flux.equations, flux.lattices)
        _require(all((each.first, each.count) == (first, count) for each in spans), "a flux is not that of its slices")
        owners = rows_in(pools[FuelSlice], core.slices)["assembly"] - core.assemblies.first
        _require((owners >= 0) & (owners < core.assemblies.count), "slices.assembly leads outside its core")
        neighbours = rows_in(pools[FluxCoupling], flux.couplings)["node"]
        _require((neighbours >= 0) & (neighbours < count), "flux_couplings.node leads outside its core")
        ends = rows_in(pools[FluxEquation], flux.equations)["couplings_end"]
        _require((ends >= 0) & (ends <= flux.couplings.count), "flux_equations.couplings_end leads outside its core")
        _require(0 <= core.history.next_slice < count, "history.next_slice leads outside its core")


def _field(pools: Pools, pool: str, name: str) -> Integers:
    return columns_of(Row.pooled[pool])[name].of(pools[Row.pooled[pool]])[:, 0]


def _require(holds: Any, complaint: str) -> None:
    if not np.all(holds):
        raise BadInput(complaint)
