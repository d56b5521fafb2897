import math

import pytest

from render.play.figures import clock_time, figure


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [
        (2e6, "W", "2 MW"),
        (999.9, "W", "1 kW"),
        (0.0123, "W", "12.3 mW"),
        (0.0, "W", "0 W"),
        (293.15, "K", "20.0 °C"),
        (12345.6, "1/s", "12,346 /s"),
        (-80.04, "s", "-80 s"),
        (9.28e-5, "%", "0 %"),
        (0.12, "%", "0.12 %"),
        (math.inf, "s", "∞"),
        (math.nan, "W", "FAULT"),
        (None, "W", "no sensor"),
        (False, "", "false"),
    ],
)
def test_figures(value, unit, text):
    assert figure(value, unit) == text


def test_clock_time():
    assert clock_time(20 * (3600 + 2 * 60 + 3) + 19) == "1:02:03"
