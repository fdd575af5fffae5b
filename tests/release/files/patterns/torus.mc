[M2] (lanelife)
#R B3/S23:T128,8
#G 12345
#N Gleiter für Zoë
#O Richard Guy
#C A comment, with <signs> & "quotes".
#C 生命
$$$$$$.....*$......*$
$$$$$$....**$....**$
....***$
4 0 0 0 1
4 0 0 0 2
4 0 3 0 0
5 0 0 0 4
5 0 0 0 5
5 0 6 0 0
6 0 0 0 7
6 0 0 0 8
6 0 9 0 0
7 10 11 12 0
