import random
from functools import cache
from itertools import combinations, pairwise

import pytest

from render.control_room.mimic.describing import describe, place_names
from render.control_room.mimic.geometry import span
from render.control_room.mimic.layout import lay_out
from render.control_room.mimic.scheme import Circuit, Kind
from tests.render.mimic.plants import LOOP, PLANTS, build, tangle

PAGE, LESSON_PAGE = (832, 480), (832, 384)
TANGLES = {f"tangle {seed}": tangle(random.Random(seed)) for seed in range(6)}


def scheme_of(box):
    return describe(box.view.network("unit"), place_names(box.view.markers()))


@cache
def described(name):
    with build(*(PLANTS | TANGLES)[name]) as box:
        return box.view.network("unit"), scheme_of(box)


@cache
def drawn(name, page=PAGE):
    return lay_out(described(name)[1], page)


def kinds(name, *wanted):
    return sorted((unit.kind.value, unit.count) for unit in described(name)[1].units if unit.kind in wanted)


def check_apart(drawing):
    for one, other in combinations(drawing.symbols, 2):
        assert not any(a.meets(b) for a in one.rects for b in other.rects), (one, other)


def check_joined(scheme, drawing):
    symbols = {symbol.unit: symbol for symbol in drawing.symbols}
    assert sorted(symbol.unit for symbol in drawing.symbols) == list(range(len(scheme.units)))
    for index, line in enumerate(scheme.lines):
        stops = [line.start.unit, *(unit for unit, _ in line.items), line.end.unit]
        pipes = [pipe for pipe in drawing.pipes if pipe.line == index]
        for pipe, (start, end) in zip(pipes, pairwise(stops), strict=True):
            assert symbols[start].body.holds(pipe.points[0])
            assert symbols[end].body.holds(pipe.points[-1])
            for one, other in pairwise(pipe.points):
                assert (one[0] == other[0]) != (one[1] == other[1])
                in_the_way = (rect for unit, each in symbols.items() for rect in each.rects[unit in (start, end) :])
                assert not any(span(one, other).grown(1).meets(rect) for rect in in_the_way), (line, pipe)


def check_unmixed(scheme, drawing):
    """Two lines run along one another only on their way to a hub that they share."""
    pieces = [
        (scheme.lines[pipe.line], pipe.line, span(*pair)) for pipe in drawing.pipes for pair in pairwise(pipe.points)
    ]
    for (one, first, a), (other, second, b) in combinations(pieces, 2):
        if first != second and bool(a.width) == bool(b.width) and a.grown(1).meets(b.grown(1)):
            assert {one.start, one.end} & {other.start, other.end}, (one, other)


@pytest.mark.parametrize("page", [PAGE, LESSON_PAGE])
@pytest.mark.parametrize("name", PLANTS | TANGLES)
def test_nothing_overlaps_and_every_pipe_joins_its_ends(name, page):
    scheme, drawing = described(name)[1], drawn(name, page)
    check_apart(drawing)
    check_joined(scheme, drawing)
    check_unmixed(scheme, drawing)


@pytest.mark.parametrize("name", PLANTS | TANGLES)
def test_every_machine_and_mounted_sensor_is_there_once(name):
    network, scheme = described(name)
    shown = sorted(piece.drive for unit in scheme.units for piece in unit.pieces if piece.drive >= 0)
    assert shown == sorted(piece.drive for piece in network.pieces if piece.drive >= 0)
    rows = [row for unit in scheme.units for rows in unit.sensors for row in rows]
    assert len(rows) == len(set(rows))
    assert set(rows) >= {row for row, sensor in enumerate(network.sensors) if sensor.node >= 0}


@pytest.mark.parametrize("name", ["pile", "pr300", "loop", "channels", "boiling", "by hand"])
def test_plants_fit_legibly_with_few_crossings(name):
    for page in (PAGE, LESSON_PAGE):
        bounds = drawn(name, page).bounds
        assert min(page[0] / bounds.width, page[1] / bounds.height) > 0.78
        assert len(drawn(name, page).crossings) <= 2


def test_the_order_of_building_and_the_work_of_machines_change_nothing():
    *parts, assemble = LOOP
    with build("paste t0_pile 40 64 0 name=other", *parts[:5], assemble, *parts[5:], "set 4 64 0 running false") as box:
        assert lay_out(scheme_of(box), PAGE) == drawn("loop")


def test_vessels_and_circuits_are_told_by_how_they_are_joined():
    scheme = described("pr300")[1]
    assert kinds("pr300", Kind.BOILER, Kind.PRESSURIZER, Kind.ACCUMULATOR, Kind.HEADER, Kind.CONDENSER, Kind.TANK) == [
        (kind, 1) for kind in ("accumulator", "boiler", "boiler", "condenser", "header", "pressurizer")
    ]
    circuits = {scheme.units[unit].name: line.circuit for line in scheme.lines for unit, _ in line.items}
    assert [circuits[name] for name in ("hot leg a", "pump b", "steam valve a", "steam dump", "dilution pump")] == [
        *(Circuit.HOT, Circuit.COLD, Circuit.STEAM, Circuit.STEAM, Circuit.WATER)
    ]
    assert kinds("loop", Kind.COOLER, Kind.TANK) == [("cooler", 1), ("tank", 1)]
    assert kinds("boiling", Kind.DRUM) == [("drum", 1)]
    assert {line.circuit for line in described("pile")[1].lines} == {Circuit.AIR}


def test_a_pump_points_the_way_that_it_drives():
    scheme, symbols = described("pr300")[1], drawn("pr300").symbols
    by_name = {scheme.units[symbol.unit].name: symbol for symbol in symbols}
    reactor = next(symbol for symbol in symbols if scheme.units[symbol.unit].kind is Kind.REACTOR)
    for pump, target in (("pump a", reactor), ("dilution pump", reactor), ("feed pump b", by_name["boiler b"])):
        assert by_name[pump].facing * (target.at[0] - by_name[pump].at[0]) > 0


def test_like_branches_are_folded_and_a_few_fans_are_not():
    assert kinds("channels", Kind.PUMP, Kind.CHECK_VALVE, Kind.PIPE) == [("check valve", 6), ("pipe", 6), ("pump", 6)]
    assert kinds("pile", Kind.FAN) == [("fan", 1)] * 4


def test_a_broken_line_keeps_its_place_and_shows_the_break():
    scheme = described("broken pr300")[1]
    (line,) = (each for each in scheme.lines if any(scheme.units[unit].name == "pump a" for unit, _ in each.items))
    assert Kind.BREAK in [scheme.units[unit].kind for unit, _ in line.items]
    assert {scheme.units[end.unit].kind for end in (line.start, line.end)} == {Kind.REACTOR, Kind.BOILER}
    assert kinds("broken pr300", Kind.BREAK) == [("break", 1)] * 3
