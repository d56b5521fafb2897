"""Stations of many shapes, as the commands that build them. Each is named `unit`."""

from importlib import resources

from scrambox import Sandbox

PILE = ("paste t0_pile 0 64 0 name=unit",)
PR300 = ("paste pr300 0 64 0 name=unit",)


def _core(length, enrichment=0.7):
    return (
        f"fill 0 65 0 {length} 66 0 fuel_channel[lattice=t2_hex,enrichment={enrichment}]",
        f"fill 0 64 0 {length} 64 0 core_inlet",
        f"fill 0 67 0 {length} 67 0 core_outlet",
        "setblock 0 65 -1 reactor_controller[rated_power=1e6]",
        "setblock 0 66 -1 flux_sensor",
    )


_ASSEMBLE = "assemble 0 65 -1 name=unit"

LOOP = (
    *_core(0),
    "fill 1 67 0 4 67 0 pipe",
    "fill 5 67 0 6 67 0 exchanger",
    "fill 5 68 0 6 68 0 vessel[fill=0.9]",
    "fill 7 64 0 7 67 0 pipe",
    "fill 1 64 0 6 64 0 pipe",
    "setblock 4 64 0 pump[facing=west,flow=0.1,head=10]",
    "setblock 2 68 0 pipe",
    "fill 2 69 0 2 70 0 vessel[fill=0.5]",
    "setblock 3 70 0 level_sensor",
    "setblock 7 65 1 temperature_sensor[measures=fluid]",
    _ASSEMBLE,
)
RING = (
    *_core(0),
    "fill 1 67 0 3 67 0 pipe",
    "fill 3 64 0 3 66 0 pipe",
    "setblock 2 64 0 pump[facing=west]",
    "setblock 1 64 0 pipe",
    _ASSEMBLE,
)
CHANNELS = (
    *_core(10),
    "fill 0 70 0 10 72 0 vessel[fill=0.6]",
    *(
        line
        for x in range(0, 11, 2)
        for line in (
            f"fill {x} 68 0 {x} 69 0 pipe",
            f"fill {x} 70 1 {x} 70 2 pipe",
            f"fill {x} 64 2 {x} 69 2 pipe",
            f"setblock {x} 66 2 pump[facing=down,flow=0.1,head=10]",
            f"setblock {x} 64 1 check_valve[facing=north]",
        )
    ),
    "setblock 11 72 0 valve[open=true]",
    "setblock 12 72 0 turbine",
    "setblock 13 72 0 condenser",
    "setblock 5 73 0 safety_valve",
    "setblock -1 70 0 feed_pump[running=false]",
    "setblock -2 70 0 water_supply",
    "setblock 3 71 -1 level_sensor",
    _ASSEMBLE,
)
BOILING = (
    *_core(0),
    "fill 0 68 0 0 71 0 vessel[fill=0.5]",
    "fill 0 68 1 0 68 2 pipe",
    "fill 0 64 2 0 67 2 pipe",
    "setblock 0 64 1 pump[facing=north,flow=0.1,head=10]",
    "setblock -1 66 2 feed_pump[running=false]",
    "setblock -2 66 2 water_supply",
    "fill 1 71 0 5 71 0 pipe",
    "setblock 2 71 0 valve[open=true]",
    "setblock 6 71 0 turbine",
    "setblock 5 70 0 pipe",
    "setblock 6 70 0 control_valve",
    "fill 7 70 0 7 71 0 condenser",
    "setblock 0 72 0 relief_valve",
    "setblock 0 71 -1 pressure_sensor",
    _ASSEMBLE,
)


def _by_hand():
    text = (resources.files("scrambox.scenarios") / "cases/water/by-hand.scn").read_text()
    lines = [
        line.removeprefix("as ada ") for line in text.partition("name=wren")[0].splitlines() if line[:6] == "as ada"
    ]
    return (
        *(line for line in lines[:-1] if "containment" not in line and " air " not in line),
        f"{lines[-1]}name=unit",
    )


PLANTS = {
    "pile": PILE,
    "pr300": PR300,
    "broken pr300": (
        *PR300,
        "setblock unit/cold_leg_a air",
        "inject break unit/steam_line_a area=0.01",
        "inject break unit/pressurizer area=0.001",
    ),
    **{name: (f"paste {name} 0 64 0 name=unit",) for name in ("t2b_boiling", "t3_heavy_water")},
    "loop": LOOP,
    "ring": RING,
    "channels": CHANNELS,
    "boiling": BOILING,
    "ruin": (*_core(0, enrichment=4), _ASSEMBLE),
    "by hand": _by_hand(),
}


def build(*lines):
    box = Sandbox.new(seed=1)
    for line in ("join owner team=north", "as owner tp 20 64 20"):
        box.do(line)
    for line in lines:
        box.do(line if line.startswith("inject") else f"as owner {line}")
    box.run(ticks=1)
    return box


def tangle(chance, size=9):
    """Plumbing that nobody would design: a lattice of pipes with gaps, machines, vessels and sensors at random."""
    joints = ("pipe", "pipe", "vessel[fill=0.5]", "vessel", "water_supply", "condenser", "exchanger")
    spans = ("pipe", "pipe", "pipe", "air", "air", "pump", "valve", "check_valve", "feed_pump", "turbine", "exchanger")
    lines = [
        *_core(0),
        "setblock 1 64 0 pipe",
        "fill 0 67 1 0 67 3 pipe",
        "fill 1 67 3 2 67 3 pipe",
        "fill 2 65 3 2 66 3 pipe",
    ]
    for x in range(size):
        for z in range(size):
            if x % 2 and z % 2:
                block = chance.choice(("air", "air", "flow_sensor", "pressure_sensor", "heater"))
            elif (block := chance.choice(spans if x % 2 or z % 2 else joints)) in spans[5:-1]:
                block += f"[facing={chance.choice(('east', 'west') if x % 2 else ('north', 'south'))}]"
            lines += [f"setblock {x + 2} 64 {z} {block}"] * (block != "air")
    return *lines, _ASSEMBLE
