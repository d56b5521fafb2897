"""The reactivity budget's place in the schedule, and the admin's way to disturb it."""

from typing import Annotated

from blocks.values import Number
from components.core import Core, Mass
from components.declare import NO_ROW
from components.errors import BadInput
from components.journal import Action
from components.reactivity import PCM
from components.rules import Rules
from systems.physics.margin import is_shut_down
from systems.reactivity.kernels import sum_reactivity
from world.arguments import AnyStation
from world.commands import Call, command
from world.kernel import rows_in
from world.stations import running_plant
from world.system import KernelSystem

MAX_EXTERNAL_PCM = 20_000.0


@command("inject reactivity", admin_only=True, action=Action.ADMIN)
def inject_reactivity(
    call: Call, station: AnyStation, pcm: Annotated[float, Number(-MAX_EXTERNAL_PCM, MAX_EXTERNAL_PCM, "pcm")]
) -> str:
    """Add a step of reactivity. It stays until the opposite step takes it away."""
    if (plant := running_plant(call.world, station)).core == NO_ROW:
        raise BadInput(f"{station.name} has no fuel")
    core = call.world.plants.live[Core][plant.core]
    if abs(total_pcm := core.budget.external / PCM + pcm) > MAX_EXTERNAL_PCM:
        raise BadInput(f"that makes {total_pcm:g} pcm in all; the limit is ±{MAX_EXTERNAL_PCM:g}")
    for each in (core, *rows_in(call.world.plants.live[Mass], core.masses)):
        each.budget.external += pcm * PCM
        each.budget.total += pcm * PCM
        each.flux.cold_reactivity += pcm * PCM
    # The rules that ask for a shut-down core must see the step before the next tick does.
    plant.safety.shut_down = is_shut_down(call.world.plants.live.one(Rules), core)
    plant.safety.safe &= plant.safety.shut_down
    return f"{station.name} has {total_pcm:g} pcm injected."


REACTIVITY = KernelSystem("reactivity", sum_reactivity, commands=[inject_reactivity])
