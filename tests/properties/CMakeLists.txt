find_package(rapidcheck REQUIRED)

lanelife_add_test(properties_test SOURCES stepping_test.cpp LIBRARIES rapidcheck)
