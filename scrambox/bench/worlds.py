"""The worlds that the benchmark times."""

from scrambox import Sandbox

_REFERENCE_PLANTS = (("pr300", 512, 512), ("pr300", 448, 448), ("t1_channel", 448, 512), ("t0_pile", 528, 464))
_SITE_SPACING = 2048


def one_plant(blueprint: str) -> Sandbox:
    """A plant at power, named `unit`, with its owner nearby."""
    box = Sandbox.new(seed=1)
    for line in (
        "join owner team=north",
        f"as owner paste {blueprint} 16 64 16 name=unit",
        "as owner commission unit power",
    ):
        box.do(line)
    box.run(ticks=1)
    return box


def reference_world(sites: int = 1, players: int = 20) -> Sandbox:
    """Two PR-300s, the channel reactor and a pile at power on each site. The players are shared among the sites."""
    box = Sandbox.new(seed=1)
    for number in range(players):
        box.do(f"join player{number} team=team{number % sites}")
        box.do(
            f"as player{number} tp {number % sites * _SITE_SPACING + 470 + 3 * (number % 20)} 64 {498 + number // 20}"
        )
    for site in range(sites):
        for number, (blueprint, x, z) in enumerate(_REFERENCE_PLANTS):
            box.do(f"as player{site} paste {blueprint} {site * _SITE_SPACING + x} 64 {z} name=unit{site}_{number}")
            box.do(f"as player{site} commission unit{site}_{number} power")
    box.run(ticks=1)
    return box


def require_power(box: Sandbox) -> None:
    for station in box.view.stations():
        if not float(box[f"{station.name}.model.fission"]) > 0.8:
            raise RuntimeError(f"{station.name} did not stay at power")
