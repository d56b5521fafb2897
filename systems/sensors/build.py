"""Giving a station's sensors their rows."""

from itertools import groupby
from typing import Any, NamedTuple

from components.clock import TICK_S
from components.declare import NO_ROW, Position, Rows
from components.fuel import FuelAssembly
from components.plant import Plant
from components.sensors import SIGNAL_COUNT, Gauge, Quantity, Sensor, Signal
from systems.physics.instruments import quantity_of
from systems.physics.loops import Loops
from systems.physics.site import Part, Site
from systems.sensors.kernels import settle_readings
from systems.sensors.placing import Placing, place_sensor
from systems.sensors.thimbles import aim_detectors
from world.chance import Purpose, uniform
from world.exact import expm1
from world.pools import Pools
from world.rows import words_of

PRECISION_FACTOR = 0.25
_IN_FUEL = (Quantity.MODERATOR, Quantity.FUEL, Quantity.COOLANT)
_GROUPED = (Signal.FLOW, Signal.PUMP_SPEED, Signal.BOILER_LEVEL, Signal.PRESSURIZER_LEVEL)


class _Duty(NamedTuple):
    signal: int
    group: int
    flow_share: float


def fit_sensors(pools: Pools, site: Site, seed: int) -> None:
    """Sensors that were there go on as they were; new ones start settled. Rows are in order of signal and group."""
    plant, loops, old = pools.one(Plant), Loops(pools, site), pools[Sensor]
    kinds = {part.position: quantity_of(part.block) for part in site.sensors}
    old_rows = {
        (x, y, z): row
        for row, (x, y, z, quantity) in enumerate(_table(old, "x", "y", "z", "quantity"))
        if kinds.get((x, y, z)) == quantity
    }
    old_ids, described = old["id"].tolist(), _table(old, *_Duty._fields)
    old_duties = {position: _Duty(*described[row]) for position, row in old_rows.items()}
    placings = {part.position: place_sensor(site, loops, part) for part in site.sensors}
    duties = _assign_duties(placings, old_duties, bool(plant.safety.shut_down))
    parts = sorted(site.sensors, key=lambda part: duties[part.position][:2])
    places = [part.position for part in parts]

    sensors = pools.allot(Sensor, len(parts), plant.sensors)
    kept = [index for index, place in enumerate(places) if place in old_rows]
    words_of(sensors)[kept] = words_of(old)[[old_rows[places[index]] for index in kept]]
    for index, part in enumerate(parts):
        if part.position not in old_rows or old_ids[old_rows[part.position]] != part.id:
            _install(sensors[index], part, kinds[part.position], seed)
    signals = [duties[place].signal for place in places]
    sensors["bypassed"] = sensors["bypassed"] * (sensors["signal"] == signals)
    for name in _Duty._fields:
        sensors[name] = [getattr(duties[place], name) for place in places]
    for name in ("node", "through", "direction"):
        sensors[name] = [getattr(placings[place], name) for place in places]
    sensors["slice"] = [_nearest_slice(pools, place) if kinds[place] in _IN_FUEL else NO_ROW for place in places]
    sensors["indoors"] = [kinds[place] == Quantity.CONTAINMENT and site.indoors(place) for place in places]
    sensors["intact"] = [
        part.working and placings[part.position].mounted and bool(site.fuel or kinds[part.position] not in _IN_FUEL)
        for part in parts
    ]
    aim_detectors(sensors, parts, pools[FuelAssembly], site)

    plant.panel.present[:] = [signals.count(signal) for signal in range(SIGNAL_COUNT)]
    runs = groupby(range(len(places)), key=lambda index: duties[places[index]][:2])
    spans = [(signal, list(run)) for (signal, _), run in runs if signal != Signal.LOCAL]
    gauges = pools.allot(Gauge, len(spans), plant.panel.gauges)
    if spans:
        gauges["signal"], gauges["sensors"] = [signal for signal, _ in spans], [(run[0], len(run)) for _, run in spans]
    pools.call(settle_readings)


def settle_sensors(pools: Pools) -> None:
    """Make one station's sensors read as if its present state had always held."""
    pools[Sensor]["working"] = False
    pools.call(settle_readings)


def renew_sensor(sensor: Sensor, renewals: int) -> None:
    """Make a sensor as good as new, with a life and a drift that are yet to be drawn."""
    age = sensor.age
    age.renewals = renewals
    age.served_h = age.life_h = age.drift_rate = age.intervals = age.drift = 0.0


def _table(sensors: Rows[Sensor], *names: str) -> list[tuple[Any, ...]]:
    return list(zip(*(sensors[name].tolist() for name in names), strict=True))


def _assign_duties(
    placings: dict[Position, Placing], old: dict[Position, _Duty], shut_down: bool
) -> dict[Position, _Duty]:
    """Let a channel keep its duty while the core runs, so that cutting a loop cannot excuse its sensors."""
    duties: dict[Position, _Duty] = {}
    groups: dict[tuple[int, int], int] = {}
    for position, placing in placings.items():
        before = old.get(position)
        if before is not None and before.signal != Signal.LOCAL and not (shut_down and placing.mounted):
            duties[position] = before
            if placing.signal == before.signal:
                groups[placing.signal, placing.owner] = before.group
    for position, placing in placings.items():
        if position not in duties:
            signal = placing.signal
            if (signal, placing.owner) not in groups:
                taken = [duty.group for duty in duties.values() if duty.signal == signal and signal in _GROUPED]
                groups[signal, placing.owner] = max(taken, default=-1) + 1
            duties[position] = _Duty(signal, groups[signal, placing.owner], placing.flow_share)
    return duties


def _install(sensor: Sensor, part: Part, quantity: Quantity, seed: int) -> None:
    instrument = part.block.type.instrument
    assert instrument is not None
    sensor.id, sensor.quantity, sensor.working = part.id, quantity, False
    sensor.x, sensor.y, sensor.z = part.position
    renew_sensor(sensor, 0)
    factor = PRECISION_FACTOR if part.block.values.get("grade") == "precision" else 1.0
    sensor.error_share, sensor.noise_share = factor * instrument.error, factor * instrument.noise
    sensor.gain = 1.0 + sensor.error_share * (2.0 * uniform(seed, part.id, 0, Purpose.SENSOR_ERROR.value) - 1.0)
    sensor.response = -expm1(-TICK_S / instrument.lag_s)


def _nearest_slice(pools: Pools, position: Position) -> int:
    if not len(assemblies := pools[FuelAssembly]):
        return NO_ROW
    dx, dy, dz = (assemblies[axis] - at for axis, at in zip("xyz", position, strict=True))
    slices = assemblies[int((dx * dx + dy * dy + dz * dz).argmin())].slices
    return slices.first + slices.count // 2
