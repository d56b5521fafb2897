import math

import pytest
from scipy.stats import binomtest

from scrambox.sweeps.measuring import HELD, Run
from scrambox.sweeps.question import Threshold
from scrambox.sweeps.results import Point, crossings, wilson_interval


@pytest.mark.parametrize(("count", "total"), [(0, 1), (0, 20), (3, 20), (20, 20), (24, 200)])
def test_the_interval_is_scipys(count, total):
    assert wilson_interval(count, total) == pytest.approx(binomtest(count, total).proportion_ci(method="wilson"))


@pytest.mark.parametrize(
    ("values", "places"),
    [
        ([0, 4, -4], [0.25, 1.375]),
        ([0, 1, 2], [1]),
        ([1, 1, 1, 3], [2]),
        ([0, math.nan, 2], [1]),
        ([2, 3, math.inf], []),
    ],
)
def test_crossings(values, places):
    curve = [Point({"x": str(place)}, [Run(HELD, measures={"y": value})]) for place, value in enumerate(values)]
    assert [each.place("x") for each in crossings(curve, Threshold("y", 1))] == places
