# The channel reactor, steady at some level, with its regulators on.
param level=1
join owner team=north
as owner tp 512 65 532
as owner paste t1_channel 497 64 497 name=unit
as owner commission unit power level=$level
