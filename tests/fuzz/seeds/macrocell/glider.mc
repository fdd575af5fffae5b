[M2] (lanelife)
#R B36/S23:P10,8
#G 12
#N Glider
#O Someone
#C A comment
.....*$......*$....***$
4 0 0 1 0
