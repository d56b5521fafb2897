"""What each vessel and line is for, judged by how it is joined and never by how it happens to stand."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from components.sensors import Quantity
from render.control_room.mimic.scheme import PUMPS, VESSELS, Circuit, End, Kind, Line, Scheme, Tier, Unit
from systems.view.network import NetworkInfo

_PASSED = (Kind.JUNCTION, Kind.HEADER, Kind.BREAK)


def tell_vessels(scheme: Scheme, network: NetworkInfo) -> Scheme:
    ends: dict[int, list[tuple[End, Line]]] = defaultdict(list)
    for line in scheme.lines:
        for end in (line.start, line.end):
            ends[end.unit].append((end, line))
    units = (
        replace(unit, kind=_purpose(unit, ends[index], network)) if unit.kind is Kind.TANK else unit
        for index, unit in enumerate(scheme.units)
    )
    return replace(scheme, units=tuple(units))


def _purpose(vessel: Unit, ends: list[tuple[End, Line]], network: NetworkInfo) -> Kind:
    node, designs = network.nodes[vessel.nodes[0]], [piece.block.values for piece in vessel.pieces]
    has_top_line = any(end.tier is Tier.HIGH for end, _ in ends)
    is_low = node.height_m < 2 and Quantity.LEVEL not in vessel.quantities
    if any(end.coil for end, _ in ends):
        return Kind.BOILER if has_top_line else Kind.COOLER
    if any(line.circuit is Circuit.WIRE for _, line in ends):
        return Kind.PRESSURIZER if node.primary else Kind.TANK
    if any("charge" in each for each in designs):
        return Kind.ACCUMULATOR
    if len(ends) > 1 and not any(each.get("fill") for each in designs) and is_low:
        return Kind.HEADER
    return Kind.DRUM if node.primary and has_top_line and len(ends) > 2 else Kind.TANK


def tell_circuits(scheme: Scheme, network: NetworkInfo) -> Scheme:
    """Spread each circuit from where it must begin, through junctions and headers. The first to reach a line has it."""
    units, lines = scheme.units, scheme.lines
    told: dict[int, Circuit] = {
        index: line.circuit for index, line in enumerate(lines) if line.circuit is not Circuit.WATER
    }
    meeting: dict[int, list[int]] = defaultdict(list)
    for index, line in enumerate(lines):
        for end in (line.start, line.end):
            meeting[end.unit] += [index] * (units[end.unit].kind in _PASSED)

    def spread(seeds: Iterable[tuple[int, Circuit]]) -> None:
        for index, circuit in (pending := list(seeds)):
            if index not in told and not (circuit is Circuit.STEAM and index in wet):
                told[index] = circuit
                pending += ((other, circuit) for end in ends[index] for other in meeting[end.unit])

    def joining(kinds: Iterable[Kind], tier: Tier | None = None) -> list[int]:
        return [
            index
            for index, pair in enumerate(ends)
            if any(units[end.unit].kind in kinds and tier in (None, end.tier) for end in pair)
        ]

    def holding(kinds: Iterable[Kind]) -> list[int]:
        return [index for index, line in enumerate(lines) if any(units[unit].kind in kinds for unit, _ in line.items)]

    ends = [(line.start, line.end) for line in lines]
    inlets, outlets = joining([Kind.REACTOR], Tier.LOW), joining([Kind.REACTOR], Tier.HIGH)
    wet = {*inlets, *holding(PUMPS), *(index for index, pair in enumerate(ends) if pair[0].coil or pair[1].coil)}
    for index in (*joining([Kind.SUPPLY, Kind.ACCUMULATOR]), *holding([Kind.FEED_PUMP])):
        told.setdefault(index, Circuit.WATER)
    spread((index, Circuit.STEAM) for index in holding([Kind.TURBINE]))
    spread([*((index, Circuit.HOT) for index in outlets), *((index, Circuit.COLD) for index in inlets)])
    spread((index, Circuit.STEAM) for index in joining(VESSELS, Tier.HIGH) if not _feeds_back(scheme, index))
    for index, line in enumerate(lines):
        if any(network.nodes[network.links[link].source].primary for link, _ in line.flows[0]):
            told.setdefault(index, Circuit.COLD)
    return replace(
        scheme, lines=tuple(replace(line, circuit=told.get(at, line.circuit)) for at, line in enumerate(lines))
    )


def _feeds_back(scheme: Scheme, index: int) -> bool:
    """Whether a line from the top of a vessel ends under the water of another."""
    line = scheme.lines[index]
    return any(scheme.units[end.unit].kind in VESSELS and end.tier is not Tier.HIGH for end in (line.start, line.end))
