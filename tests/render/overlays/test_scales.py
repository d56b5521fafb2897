import itertools

import numpy as np
import pytest

from render.overlays.catalogue import OVERLAYS, find_overlay
from render.overlays.heat import celsius_ramp
from render.overlays.scales import GLOW_COLOURS, Ramp, ramp_to
from render.overlays.wording import scientific

# Full colour blindness of each kind, in linear RGB, by Machado, Oliveira and Fernandes (2009).
EYES = {
    "usual": np.eye(3),
    "protan": [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
    "deutan": [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.01182, 0.04294, 0.968881]],
    "tritan": [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.3039]],
}


@pytest.mark.parametrize("overlay", OVERLAYS, ids=lambda overlay: overlay.name)
def test_a_scale_paints_what_its_legend_shows_and_leaves_nan_clear(overlay):
    scale = overlay.scale
    if isinstance(scale, Ramp):
        values, colours = (min(scale.stops), max(scale.stops)), (scale.colours[0], scale.colours[-1])
    else:
        values, colours = range(len(scale.colours)), scale.colours.values()
    painted = scale.paint(np.array([*values, np.nan], float))
    assert painted[:-1, :3] / 255 == pytest.approx(np.array(list(colours)), abs=0.01)
    assert painted[:, 3].tolist() == [255] * len(values) + [0]


def test_a_figure_off_the_scale_takes_the_colour_of_its_end():
    low, least, most, high = find_overlay("contamination").scale.paint(np.array([0, 1e3, 1e15, np.inf])).tolist()
    assert (low, high) == (least, most)


@pytest.mark.parametrize("eyes", EYES)
def test_every_ramp_grows_lighter_and_all_classes_differ_to_colour_blind_eyes(eyes):
    for overlay in OVERLAYS:
        is_ramp = isinstance(overlay.scale, Ramp)
        colours = np.array(overlay.scale.colours if is_ramp else list(overlay.scale.colours.values()))
        seen = np.clip(colours**2.2 @ np.transpose(EYES[eyes]), 0, 1)
        if is_ramp:
            assert (np.diff(seen @ (0.2126, 0.7152, 0.0722)) > 0.01).all(), overlay.name
        else:
            assert min(np.linalg.norm(a - b) for a, b in itertools.combinations(seen ** (1 / 2.2), 2)) > 0.2, (
                overlay.name
            )


@pytest.mark.parametrize("peak", [1e-9, 0.999999, 1.0, 1.21, 2.85e13, 6.01e11, 9.9999e20])
def test_a_fitted_ramp_ends_at_a_round_figure_just_over_its_peak(peak):
    ramp, _ = ramp_to(peak, GLOW_COLOURS)
    assert peak <= max(ramp.stops) < 1.34 * peak
    assert min(ramp.stops) == 0
    assert len(ramp.stops) <= 8
    assert max(map(len, ramp.stops.values())) <= 4


@pytest.mark.parametrize(
    ("low_k", "high_k", "labels"),
    [
        (385, 425, "20 40 60 80 100 120 140 160"),
        (294, 294, "20 25 30 35 40 45 50"),
        (260, 3100, "-500 0 500 1000 1500 2000 2500 3000"),
    ],
)
def test_the_scale_of_temperature_takes_in_the_air_and_what_is_in_sight_and_is_never_narrow(low_k, high_k, labels):
    assert " ".join(celsius_ramp(low_k, high_k).stops.values()) == labels


def test_large_and_small_figures_are_written_with_a_power_of_ten():
    assert [scientific(each) for each in (9.996e12, 2.5e-7, 12.34, 0.0)] == ["1.00e13", "2.50e-7", "12.3", "0"]
