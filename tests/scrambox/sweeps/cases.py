import csv
from pathlib import Path

PILE = """param level=1
param note=none
paste t0_pile 0 64 0 name=pile
commission pile power level=$level
let start = pile.model.power
watch pile.model.power
scram pile
wait 2s
expect $start < 1.5e6
"""

FAR_FLUNG = {
    "cases/far.scn": """param pcm=0
world from=../site.world
include ../parts/extras.inc
watch pile.model.power
inject reactivity pile $pcm
wait 2s
export 40 70 40 41 70 40 copy.blueprint
paste copy.blueprint 50 70 50
let pasted = block@51,70,50
expect pile.model.fission < 1.03
""",
    "parts/extras.inc": """pack add wide.toml
paste slab.blueprint 40 70 40
setblock 30 64 30 computer
script load 30 64 30 "my script.lua" station=pile
""",
    "parts/wide.toml": '[lattices.wide]\nlike = "t2_hex"\npitch_mm = 14.5\n',
    "parts/slab.blueprint": "fill 0 0 0 1 0 0 glass\n",
    "parts/my script.lua": "memory.seen = 1\n",
}


def rows_of(name):
    with Path(name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
