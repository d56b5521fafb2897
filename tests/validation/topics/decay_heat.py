"""Decay heat.

Shares of the power before shutdown, for U-235 without actinides and on one clock unless a row says otherwise. The
references are sums over Table 7 of ANS-5.1-1979, from public transcriptions. The game uses the same table, so these
rows check its stepping. The scram is a prescribed S-curve of worth, with no feedback.
"""

from tests.systems.decay_heat.test_kernels import (
    ENDLESS_PERCENT,
    ONE_YEAR_PERCENT,
    SCRAM_TIMES_S,
    TIMES_S,
    after_shutdown,
    one_year,
    scram,
    standard_fuel,
)
from tests.validation.rows import PUBLISHED, TARGET, Against

AFTER = ("1 s", "10 s", "100 s", "1 h", "10 h", "1 day", "10 days")


def rows():
    standard = Against(PUBLISHED, "ANS-5.1-1979", "%", within=0.01)
    for after, percent, found in zip(AFTER, ENDLESS_PERCENT, after_shutdown(standard_fuel(), *TIMES_S), strict=True):
        yield standard(f"{after} after endless operation", percent, found)
    ours = after_shutdown(one_year(), *TIMES_S)
    yield standard.worst("The same times after one year", ONE_YEAR_PERCENT, ours)
    for clocks, factor in (("one clock", 1.0), ("the game's two clocks", 72.0)):
        [found] = after_shutdown(standard_fuel(clock_factor=factor), 900.0)
        yield standard(f"15 min after, on {clocks}", 1.95, found)

    fission, thermal = scram(1.0)
    for time_s, percent, found in zip(SCRAM_TIMES_S, (37.5, 7.7, 6.4, 2.4, 0.45), fission, strict=True):
        yield Against(TARGET, unit="%", percent=3)(f"Fission {time_s:g} s into a scram of 8000 pcm", percent, found)
    for time_s, percent, found in zip(SCRAM_TIMES_S, (41, 13, 12, 7, 3.5), thermal, strict=True):
        within = 1.2 if time_s < 60 else 0.2
        yield Against(TARGET, unit="%", within=within)(f"All heat {time_s:g} s into it", percent, found)
