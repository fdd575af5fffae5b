find_package(benchmark REQUIRED)

add_executable(lanelife-bench main.cpp)
lanelife_configure_target(lanelife-bench)
target_link_libraries(lanelife-bench PRIVATE lanelife::lanelife benchmark::benchmark)
install(TARGETS lanelife-bench)
