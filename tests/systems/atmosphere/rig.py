"""A containment with no blocks, round a network wired by hand, run by the tick's own kernels."""

from components.accidents import Melt
from components.atmosphere import Atmosphere
from components.clock import TICK_S, Clock
from components.containment import Containment
from components.plant import Plant
from components.rules import Rules
from systems.atmosphere.build import fit_to_shell
from systems.atmosphere.gas import AMBIENT_ENERGY_K, add_dry, settle
from systems.atmosphere.kernels import fill_containments, show
from systems.atmosphere.ledger import stock_j, stock_kg
from systems.physics.fluids import AIR_J_KG_K, HYDROGEN_J_KG_K
from tests.systems.hydraulics.rig import Rig
from world.rows import new_rows
from world.unchecked import bind

BOX = {
    "formed": True,
    "volume_m3": 10_000.0,
    "surface_m2": 2800.0,
    "height_m": 25.0,
    "design_pa": 398_675.0,
    "capacity_pa": 5e6,
    "blast_share": 0.05,
}
ADIABATIC = {"surface_m2": 1e-9}


class Hall:
    """Add to `network`, whose `indoors` boundary is the containment, and then `start`."""

    def __init__(self, seed=1, **shell):
        self.network, self._seed, self._shell = Rig(), seed, BOX | shell
        self.indoors = self.network.room()
        self.indoors.indoors = True

    def start(self):
        self.pools = pools = self.network.start().pools
        for kind in (Atmosphere, Containment, Melt):
            pools[kind] = new_rows(kind, 1)
            pools[kind]["plant"] = 0
        self.air, self.shell, self.melt, self.plant = map(pools.one, (Atmosphere, Containment, Melt, Plant))
        self.rules, self._clock = pools.one(Rules), pools.one(Clock)
        self.rules.containment_can_fail, self.rules.ignition_wait_s, self._clock.seed = True, 1e30, self._seed
        self.rules.allowed_leak_percent_day = 0.25
        self.rebuild(**self._shell)
        self._call = bind(fill_containments, pools)
        return self

    def rebuild(self, **shell):
        for name, value in shell.items():
            self.shell[name] = value
        fit_to_shell(self.pools)

    def charge(self, pressure_pa=None, hydrogen=0.0):
        """Add cold air up to a pressure, and then hydrogen up to a share of the volume."""
        air, per_pa = self.air, self.air.gas_m3 / self.air.temperature_k
        pressure_pa = pressure_pa or air.pressure_pa
        air_kg = (pressure_pa - air.pressure_pa) * per_pa / AIR_J_KG_K
        add_dry(air, air_kg, hydrogen / (1 - hydrogen) * pressure_pa * per_pa / HYDROGEN_J_KG_K, AMBIENT_ENERGY_K)
        return self.stir()

    def stir(self):
        settle(self.air)
        show(self.plant, self.air, self.shell)
        self.air.stirred = True
        return self

    def run(self, seconds, watch=lambda: None):
        """Return what `watch` gives after each tick. Both sets of books must close."""
        seen, is_plumbed = [], len(self.network.links) > 0
        for _ in range(round(seconds / TICK_S)):
            self._clock.tick += 1
            if is_plumbed:
                self.network.tick()
                assert not self.plant.network.unsolved
            self._call()
            seen.append(watch())
        self.check_books()
        return seen

    def check_books(self):
        air = self.air
        assert abs(stock_kg(air) - air.net_kg) <= 1e-11 * air.gross_kg
        assert abs(stock_j(air) - air.net_j) <= 1e-11 * air.gross_j
        assert self.network.imbalance() < 1e-10
