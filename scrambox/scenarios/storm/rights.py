"""Which role has which right, and which command needs it. No table here is shared with the gate."""

_IN_CHARGE = {"operate", "acknowledge", "reset", "bypass", "set up", "chemistry", "build", "appoint"}
RIGHTS = {
    "owner": _IN_CHARGE | {"monitor", "maintain", "commission"},
    "shift_supervisor": _IN_CHARGE,
    "operator": {"operate", "acknowledge"},
    "engineer": {"acknowledge", "set up", "build"},
    "chemist": {"acknowledge", "chemistry"},
    "health_physicist": {"acknowledge", "monitor"},
    "maintenance": {"maintain", "build"},
    "visitor": set(),
}
RIGHT_FOR_VERB = {
    **dict.fromkeys(("rods", "permit", "regulate"), "operate"),
    **dict.fromkeys(("leaktest", "scramtest", "alarm define", "alarm remove"), "set up"),
    **dict.fromkeys(("reset", "panel", "alarm shelve", "alarm unshelve"), "reset"),
    **dict.fromkeys(("monitor set", "monitor remove", "area add", "area remove", "area admit", "area bar"), "monitor"),
    "alarm ack": "acknowledge",
    "key": "bypass",
    "commission": "commission",
}
RIGHT_FOR_VERB_AT_A_PLACE = {
    "bypass": "bypass",
    "test": "set up",
    "droptest": "set up",
    "calibrate": "maintain",
    "repair": "maintain",
}
OPERATING_KEYS = {
    "fan": ("flow",),
    "pump": ("speed",),
    "feed_pump": ("speed",),
    "valve": ("open",),
    "containment_hatch": ("open",),
    "control_valve": ("opening",),
    "turbine": ("opening",),
    "heater": ("power",),
    "regulator": ("setpoint",),
    "water_supply": ("temperature",),
    "boron_injection_tank": ("temperature",),
}
"""What an operator may set, besides whether any machine is running."""
ADMIN_VERBS = (
    "config",
    "chunk",
    "inject",
    "restore",
    "rollback",
    "computer",
    "journal export",
    "team set",
    "sources recall",
)


def right_to_set(block: str, key: str) -> str:
    if key == "boron":
        return "chemistry"
    return "operate" if key == "running" or key in OPERATING_KEYS.get(block, ()) else "set up"
