"""What to do about each of the alarms that a station raises by itself."""

from blocks.values import Flag
from world.settings import Setting

SHOW_HINTS = Setting(
    "alarm.hints", Flag(), True, "Whether an alarm comes with what to do about it.", by_preset={"HARDCORE": False}
)

HINTS = {
    "TRIP": "See 'status' for the first cause, remove it, and then 'reset'.",
    "STEPBACK": "Start the pump again before you raise the power.",
    "SAFETY_INJECTION": "Look for a leak, and keep the core covered.",
    "PROMPT_CRITICAL": "Scram now.",
    "POSITIVE_POWER_COEFFICIENT": "Only the rods hold the power steady. Do not linger at this power and flow.",
    "RUPTURE": "Scram, shut the valves round the hole, and replace the block.",
    "EQUIPMENT_FAILURE": "Have it repaired or replaced. Bypass a failed channel meanwhile.",
    "FIRE": "Stop the fans, which feed it.",
    "FUEL_MELT": "Get water to the core, and keep the containment shut.",
    "STEAM_EXPLOSION": "Keep away, and look for holes in the containment.",
    "HYDROGEN_BURN": "Look at the containment's pressure. Igniters keep the next burn small.",
    "OVERPRESSURE": "Cool the core, or build a stronger containment.",
    "CONTAINMENT_BREACH": "Keep upwind, and patch the wall.",
    "GRID_LOST": "See that the generator starts before the batteries are empty.",
    "ISOLATED": "Undo the last change to its build.",
    "UNAUTHORIZED_INTERFERENCE": "Read the journal. The admin can roll the changes back.",
    "TRIP_REQUESTS": "Read the journal to find the computer.",
    "SCRIPT_HALTED": "See 'script status' for the error, and load the script again.",
    "BYPASS_KEY": "Take the key out when the work is done.",
    "TEST_FAILED": "Repair the rods or the cabinet before you start up.",
    "OUT_OF_STROKE": "Move another bank or change the boron, or ask for a level that the rods can reach.",
    "CALIBRATION_DUE": "'upkeep' lists the sensors; 'calibrate' them.",
    "BEARING_ROUGH": "'upkeep' lists the machines; plan to stop and 'repair' them.",
    "BEARING_FAILING": "Stop the machine and 'repair' it before it seizes.",
    "HIGH_RADIATION": "Leave the area, and then shield or clean it.",
    "MONITOR_LOST": "Replace the block, or 'monitor remove' it.",
    "AREA_INTRUSION": "Read the journal for the intruder's name.",
    "PORTAL": "'sources list' shows where your sources are.",
    "SOURCE_TAKEN": "'sources track' shows who has it.",
    "SOURCE_LOST": "'sources track' shows how it ended.",
    "SOURCE_SPILLED": "Fetch it with a sound cask.",
    "SOURCE_DISPERSED": "Fetch it with a sound cask, and clean the land.",
}
