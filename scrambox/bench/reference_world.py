"""The reference world: four reactors at power, and twenty players among them."""

import statistics

from scrambox import Sandbox
from scrambox.bench.timing import wall_s

PLANTS = {
    "east": ("pr300", "512 64 512"),
    "west": ("pr300", "448 64 448"),
    "channel": ("t1_channel", "448 64 512"),
    "pile": ("t0_pile", "528 64 464"),
}
PLAYERS = 20
BATCH_TICKS = 6000
"""From one snapshot to the next."""


def reference_world() -> Sandbox:
    box = Sandbox.new(seed=1)
    for number in range(PLAYERS):
        box.do(f"join player{number} team=north")
        box.do(f"as player{number} tp {470 + 3 * number} 64 {498 + number % 5}")
    for name, (blueprint, place) in PLANTS.items():
        box.do(f"as player0 paste {blueprint} {place} name={name}")
        box.do(f"as player0 commission {name} power")
    box.run(ticks=1)
    return box


def require_power(box: Sandbox) -> None:
    for name in PLANTS:
        if not float(box[f"{name}.model.fission"]) > 0.8:
            raise RuntimeError(f"{name} did not stay at power")


def reference_tick_s() -> float:
    with reference_world() as box:
        box.run(ticks=BATCH_TICKS)
        tick_s = statistics.median(wall_s(lambda: box.run(ticks=BATCH_TICKS)) for _ in range(5)) / BATCH_TICKS
        require_power(box)
        return tick_s
