"""The plant's terms in plain words."""

import math

from components.protection import Function
from systems.design.outlook import Outlook

TRIPS = {
    "MANUAL": "Scram button",
    "CABINET_FAILURE": "Cabinet lost",
    "HIGH_FLUX": "Power too high",
    "SHORT_PERIOD": "Power rising fast",
    "HIGH_COOLANT_TEMP": "Core too hot",
    "HIGH_FUEL_TEMP": "Fuel too hot",
    "LOSS_OF_DRIVE_POWER": "Rod drive or pump lost",
    "HIGH_PRIMARY_PRESSURE": "Pressure too high",
    "LOW_PRIMARY_PRESSURE": "Pressure too low",
    "LOW_COOLANT_FLOW": "Flow too low",
    "LOW_DNBR": "Fuel near boiling dry",
    "LOW_SG_LEVEL": "Boiler level low",
    "TURBINE_TRIP": "Turbine stopped",
    "SEISMIC": "Earthquake",
    "HIGH_CONTAINMENT_PRESSURE": "Containment pressure",
    "LUA_REQUEST": "A computer's request",
    "SAFETY_INJECTION": "Safety injection",
    "ROD_BLOCK": "Rod block",
    "STEPBACK": "Stepback on a lost pump",
}
FUNCTIONS = {
    Function.HIGH_MODERATOR_TEMPERATURE: "Moderator too hot",
    Function.HIGH_OUTLET_TEMPERATURE: "Hot leg too hot",
    Function.LOW_PUMP_SPEED: "Pump too slow",
    Function.INJECTION_PRESSURE: "Inject: pressure low",
    Function.INJECTION_CONTAINMENT_PRESSURE: "Inject: containment",
    Function.ROD_BLOCK_FLUX: "Hold rods: power",
    Function.ROD_BLOCK_PERIOD: "Hold rods: fast rise",
}
"""Those that the name of their trip does not tell apart."""
_PERIOD = "The period is the time in which power grows 2.7 times."
REMARKS = {
    Function.SHORT_PERIOD: _PERIOD,
    Function.ROD_BLOCK_PERIOD: _PERIOD,
    Function.LOW_FLOW: "Each reads one loop, scaled up to the whole core.",
    Function.LOW_DNBR: "This is the DNBR. At 1, steam blankets the hottest fuel and it overheats.",
}
BUDGET = {
    "fuel": ("Fuel", "What the core would have to spare if it were cold and clean, with its rods out."),
    "xenon": ("Xenon", "A fission product that soaks up neutrons. It builds up at power, and decays in a few days."),
    "samarium": ("Samarium", "Another that does so. It never decays."),
    "doppler": ("Fuel heat", "Hot uranium catches more neutrons, which checks a rise in power at once."),
    "moderator": ("Moderator heat", "Hot graphite or heavy water leaves the neutrons a little faster."),
    "coolant": ("Coolant", "Hot water is thinner, and steam far thinner, so it slows and absorbs fewer neutrons."),
    "boron": ("Boron", "Dissolved in the water, it soaks up neutrons. Clean water takes it away."),
    "rods": ("Rods", "They soak up more neutrons the further in they are."),
    "external": ("Injected", "What the admin has added."),
}


def spell_name(name: str) -> str:
    """Turn SHIFT_SUPERVISOR into Shift supervisor."""
    return name.replace("_", " ").capitalize()


def spell_minutes(seconds: float) -> str:
    return f"{seconds / 60:.3g} min"


def restart_verdict(outlook: Outlook, is_down: bool) -> tuple[str, bool]:
    """Say when the rods alone could start the core again, and whether that is at any time."""
    lead = "As it stands" if is_down else "After a trip now"
    if (dead := outlook.dead_time_s()) is None:
        return f"{lead}, the rods could restart it at any time, with {outlook.spare_pcm.min():,.0f} pcm to spare.", True
    start, end = map(spell_minutes, dead)
    if math.isinf(dead[1]):
        when = f"after {start}" if outlook.spare_pcm[0] >= 0.0 else f"within {spell_minutes(outlook.times_s[-1])}"
        text = f"{lead}, the rods could not restart it {when}."
    elif outlook.spare_pcm[0] >= 0.0:
        text = f"{lead}, restart within {start}, or xenon holds it down until {end} from now."
    else:
        text = f"{lead}, xenon holds it down for {end}."
    if outlook.dead_time_s(outlook.boron_pcm) is None:
        text += " Diluting the boron would get round that."
    return text, False
