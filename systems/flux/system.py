"""The flux shape's place in the schedule, and the tags that take a converged solve."""

from functools import partial

from systems.flux.budget_tags import BUDGET_TAGS
from systems.flux.kernels import refresh_flux_shape
from systems.flux.power_coefficient import power_coefficient_pcm
from systems.flux.shape_tags import SHAPE_TAGS, THERMAL_FLUX
from systems.flux.static import Effect, coefficient_pcm, k_effective, k_infinite
from systems.physics.plant_computer import by_plant_computer
from world.system import KernelSystem
from world.tags import computed_tag

_COEFFICIENTS: dict[Effect, tuple[str, str]] = {
    "doppler": ("pcm/K", "For warmer fuel."),
    "moderator": ("pcm/K", "For a warmer moderator, or for warmer and thinner coolant where that moderates."),
    "void": ("pcm/%", "For a percentage point less coolant."),
    "boron": ("pcm/ppm", "For more boron in the coolant."),
}

_POWER_COEFFICIENT = computed_tag(
    "model.reactivity.power_coef",
    "pcm/%",
    "For one more percent of rated power, through fuel and coolant, at the present flow and pressure.",
    power_coefficient_pcm,
)

FLUX = KernelSystem(
    "flux",
    refresh_flux_shape,
    tags=[
        *BUDGET_TAGS,
        *SHAPE_TAGS,
        THERMAL_FLUX,
        _POWER_COEFFICIENT,
        by_plant_computer(_POWER_COEFFICIENT),
        *(by_plant_computer(tag) for tag in BUDGET_TAGS if tag.name.endswith(("xenon", "samarium"))),
        computed_tag("model.k_eff", "", "The multiplication factor of the core as it stands.", k_effective),
        computed_tag("model.k_inf", "", "The multiplication factor without leakage or rods.", k_infinite),
        *(
            computed_tag(f"model.coefficient.{effect}", unit, summary, partial(coefficient_pcm, effect=effect))
            for effect, (unit, summary) in _COEFFICIENTS.items()
        ),
    ],
)
