add_executable(torus-census torus_census.cpp)
target_link_libraries(torus-census PRIVATE lanelife::lanelife)
lanelife_configure_target(torus-census)
