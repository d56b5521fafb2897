-- Damps xenon tilt in a large core, from its in-core detectors. The places are the markers of t1_channel.
-- Part-length rods lean against the axial offset, and each quarter's reserve bank against that quarter's excess.
-- When you load it, offset= chooses the difference between upper and lower detectors that it aims for.
local AXIAL = { rod = "part_length_rod", bank = 14, gain = 0.6, reach = 0.1 }
local AXIAL_FILTER_S = 60 -- Xenon is slow, and quick moves of these rods would shake the power.
local QUARTERS = { "south_east", "south_west", "north_west", "north_east" }
local FIRST_QUARTER_BANK, QUARTER_GAIN, QUARTER_REACH = 10, 4, 0.4
local QUARTER_BAND = 0.015 -- A smaller excess is left to any regulators of zones, which the script would fight.
local LEAST_MOVE = 0.004 -- Of the stroke. It keeps noise from working the drives.
local LEAST_POWER = 0.1  -- Of the rating. Below it xenon hardly burns, and a start-up is the operator's.

local function clamp(value, low, high)
  return math.max(low, math.min(high, value))
end

-- Moves a bank by some way from where the script found it.
local function lean(rod, bank, by, reach)
  local now = read("insertion@" .. rod)
  if not now then return end
  memory.rest[rod] = memory.rest[rod] or now
  local wanted = clamp(memory.rest[rod] + clamp(by, -reach, reach), 0, 1)
  if math.abs(wanted - now) > LEAST_MOVE then rods(wanted, bank) end
end

if read("trip.first_out") ~= "NONE" or (read("core.power") or 0) < LEAST_POWER * read("rated_power") then
  memory.rest, memory.error = nil, nil
  print("waiting for power")
  return
end
memory.rest = memory.rest or {}

local upper, lower, powers = 0, 0, {}
for index, quarter in ipairs(QUARTERS) do
  local above, below = read("reading@" .. quarter .. "_upper") or 0, read("reading@" .. quarter .. "_lower") or 0
  if above == 0 or below == 0 then
    print("no reading from", quarter)
    return
  end
  upper, lower, powers[index] = upper + above, lower + below, above + below
end

local offset = (upper - lower) / (upper + lower)
local last = memory.error or 0
memory.error = last + ((memory.offset or 0) - offset - last) * math.min(period / AXIAL_FILTER_S, 1)
lean(AXIAL.rod, AXIAL.bank, AXIAL.gain * memory.error, AXIAL.reach)
for index, quarter in ipairs(QUARTERS) do
  local excess = powers[index] * #QUARTERS / (upper + lower) - 1
  local beyond = excess - clamp(excess, -QUARTER_BAND, QUARTER_BAND)
  lean(quarter .. "_rod", FIRST_QUARTER_BANK + index - 1, QUARTER_GAIN * beyond, QUARTER_REACH)
end
print(string.format("axial offset %+.3f", offset))
