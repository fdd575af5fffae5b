enable_language(C)

add_executable(c99_test c99_test.c)
set_target_properties(c99_test PROPERTIES
  C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
target_compile_options(c99_test PRIVATE
  -Wall -Wextra -pedantic -Wstrict-prototypes $<$<BOOL:${LANELIFE_WERROR}>:-Werror>)
target_link_libraries(c99_test PRIVATE lanelife::lanelife)
add_test(NAME C99.EveryFunction COMMAND c99_test)
add_dependencies(lanelife_tests c99_test)
