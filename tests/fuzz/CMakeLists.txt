# The fuzzer takes lanelife_io's objects, and its own copy of the little of the core that they need.
# So it builds without the engine and the vector kernels, which are slow to compile under sanitizers.
target_compile_options(lanelife_io PRIVATE -fsanitize=fuzzer-no-link)
set_target_properties(lanelife_io PROPERTIES OPTIMIZE_DEPENDENCIES ON)

set(source ${PROJECT_SOURCE_DIR}/src)
file(GLOB rules CONFIGURE_DEPENDS ${source}/rule/*.cpp)
list(APPEND rules ${source}/jobs/rules_file.cpp)
file(GLOB boards CONFIGURE_DEPENDS ${source}/board/*.cpp)
set(portable ${PROJECT_SOURCE_DIR}/kernels/isa/portable.cpp)
add_library(fuzz_core STATIC ${rules} ${boards} ${source}/system/error.cpp ${source}/system/memory.cpp
                             ${source}/runtime/memory.cpp ${portable} portable_only.cpp)
lanelife_family_sources(fuzz_core src/system machine.cpp pages.cpp)
target_include_directories(fuzz_core SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/kernels/generated)
lanelife_configure_target(fuzz_core)
set_source_files_properties(${rules} PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
set_source_files_properties(${portable} PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
set_target_properties(fuzz_core PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(fuzz_core PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(fuzz_core PRIVATE lanelife_xxhash lanelife_random123)

find_package(PNG)
add_executable(fuzz_reader fuzz_reader.cpp $<TARGET_OBJECTS:lanelife_io>)
lanelife_configure_target(fuzz_reader)
target_link_options(fuzz_reader PRIVATE -fsanitize=fuzzer)
target_link_libraries(fuzz_reader PRIVATE fuzz_core PNG::PNG)
