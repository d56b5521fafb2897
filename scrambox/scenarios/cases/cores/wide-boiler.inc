# A 1000 MW boiling core of twenty boxed columns, which share nine ways. It has no orifices, and no trips.
config containment.required_from_tier 9
join owner
fill -1 65 -1 5 70 4 water
fill 0 66 0 4 66 3 fuel_channel[lattice=t2_boxed,absorber=900,grain=0.6]
fill 0 67 0 4 67 3 fuel_channel[lattice=t2_boxed,absorber=560,grain=0.6]
fill 0 70 0 4 70 3 control_rod_channel[material=b4c,fingers=380,finger_diameter=0.007]
fill 0 71 0 4 71 3 shaft
setblock 0 72 0 motor[speed=0.004]
fill 6 65 -1 6 65 4 core_inlet
fill 6 70 -1 6 70 4 core_outlet

# A riser, a drum, and a downcomer with the pump and the feed.
fill 6 71 0 6 78 0 pipe[bore=1]
setblock 7 78 0 pipe[bore=1]
fill 8 74 -3 10 78 4 vessel[fill=0.55]
fill 9 65 2 9 73 2 pipe[bore=1]
setblock 8 65 2 pump[facing=west,bore=1,flow=5,head=40,speed=0.7]
setblock 7 65 2 pipe[bore=1]
setblock 10 71 2 feed_pump[facing=west,bore=0.6,flow=1,pressure_limit=10e6]
setblock 11 71 2 water_supply[temperature=450]
setblock 11 78 0 turbine[facing=east,bore=1,throat=0.1]
setblock 12 78 0 condenser
setblock 8 79 0 pressure_sensor
setblock 9 79 0 regulator[setpoint=7e6,reset_time=10]
link 9 79 0 11 78 0
setblock 11 75 2 level_sensor
setblock 11 79 0 flow_sensor[channel=false]
setblock 12 75 2 regulator[setpoint=0.55,reset_time=100]
link 12 75 2 11 75 2
link 12 75 2 10 71 2
link 12 75 2 11 79 0
setblock -2 66 0 reactor_controller[rated_power=1e9]
assemble -2 66 0 name=unit
mark pump 8 65 2
mark channel_foot 2 66 1
mark channel_top 2 67 1
