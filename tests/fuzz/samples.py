"""The valid worlds that fuzzing starts from."""

from pathlib import Path
from typing import NamedTuple

from scrambox import Sandbox
from scrambox.scenarios.library import CASES

_SITE = """
join ada team=north
join bob team=south
as ada claim 0 0
pack add steel_reflector
as ada paste t0_pile 2 64 2 name=unit
as ada commission unit power level=0.5
paste t0_pile 34 64 2 name=frozen
inject heat 20 63 20 kelvin=600
as ada fill 20 64 2 22 65 4 graphite
as ada setblock 24 64 2 fuel_channel[lattice=t0_slug]
as ada break 24 64 2
zone add 100 100 120 120
inject release unit bq=1e12
inject nan frozen
"""
_MASSES = (CASES / "cores/two-masses.scn").read_text(encoding="utf-8").partition("\nexpect")[0].split("\n", 2)[2]

WORLDS = {
    "pile": _SITE,
    "water": "join ada team=north\nas ada paste pr300 2 64 2 name=unit\ncommission unit power",
    "channel": "join ada team=north\nas ada paste t1_channel 2 64 2 name=unit\ncommission unit power",
    "masses": "join ada team=north\n" + _MASSES.replace("tank", "unit"),
}


class Samples(NamedTuple):
    folder: Path
    worlds: list[Path]

    @classmethod
    def made(cls, folder, names):
        """Make those that the folder lacks. Running each also loads its kernels, which no case should pay for."""
        paths = [folder / f"{name}.world" for name in names]
        for path in paths:
            with Sandbox.open(path, readonly=True) if path.exists() else Sandbox.new(seed=1) as box:
                for line in () if path.exists() else WORLDS[path.stem].split("\n"):
                    box.do(line)
                box.run(ticks=45)
                if not path.exists():
                    box.save(path)
        return cls(folder, paths)

    def mostly_first(self, chance):
        """Choose a world. The others cost far more to open and edit."""
        return self.worlds[0] if chance.random() < 0.7 else chance.choice(self.worlds)
