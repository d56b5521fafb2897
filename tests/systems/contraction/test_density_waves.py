"""Density waves in the channel reactor, with its power pinned so that the neutrons have no part in them."""

import numpy as np

from components.core import Core
from components.drives import Drive, DriveKind
from components.fluid import FlowLink, FluidNode
from components.heat import Passage
from systems.kinetics.steady import set_steady_power
from systems.structure.commission.pins import make_pins
from systems.structure.commission.rig import Rig


def slowed(channel, orifices):
    """Return the flows into each way in every tick of ten seconds, and the water that the ways hold."""
    plants = channel.world.plants
    pools = plants.copy_of(plants.running[0])
    rig, passages, drives, links = Rig(pools, plants.live), pools[Passage], pools[Drive], pools[FlowLink]
    feeds, pins = passages["through"][passages["counts_flow"] != 0], make_pins([])
    links["throat_m2"][feeds] *= orifices
    set_steady_power(pools.one(Core), 0.6 * 4.235e9)
    for speed in np.linspace(1.0, 0.2, 40):
        drives["setting"][drives["kind"] == DriveKind.PUMP] = speed
        rig.run(20, pins)
    rig.run(300, pins)
    flows = []
    for _ in range(200):
        rig.run(1, pins)
        flows.append(links["flow_kg_s"][feeds].copy())
    return np.array(flows), pools[FluidNode]["lower"]["water_kg"][passages["node"]].sum()


def test_channels_without_orifices_swing_against_one_another_in_about_their_transit_time(channel):
    flows, held_kg = slowed(channel, orifices=False)
    whole, way = flows.sum(axis=1), flows[:, np.ptp(flows, axis=0).argmax()]
    assert np.ptp(way) > way.mean()
    assert np.ptp(whole) < 0.25 * whole.mean()
    period_s = 10.0 / np.abs(np.fft.rfft(way - way.mean())).argmax()
    assert 0.5 < period_s / (held_kg / whole.mean()) < 2.0


def test_orifices_keep_them_still(channel):
    flows, _ = slowed(channel, orifices=True)
    assert (np.ptp(flows, axis=0) < 0.05 * flows.mean(axis=0)).all()
