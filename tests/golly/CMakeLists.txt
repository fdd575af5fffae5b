lanelife_add_test(golly_test SOURCES golly_test.cpp LIBRARIES lanelife_sandbox lanelife::io)
