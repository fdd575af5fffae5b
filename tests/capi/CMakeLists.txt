enable_language(C)

function(add_c_test name program source library)
  add_executable(${program} ${source})
  set_target_properties(${program} PROPERTIES
    C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
  target_compile_options(${program} PRIVATE
    -Wall -Wextra -pedantic -Wstrict-prototypes $<$<BOOL:${LANELIFE_WERROR}>:-Werror>)
  target_link_libraries(${program} PRIVATE ${library})
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name})
  file(MAKE_DIRECTORY ${folder})
  add_test(NAME C99.${name} COMMAND ${program} WORKING_DIRECTORY ${folder})
  add_dependencies(lanelife_tests ${program})
endfunction()

add_c_test(EveryFunction c99_test c99_test.c lanelife::lanelife)
if(TARGET lanelife::files)
  add_c_test(SharedFiles c99_shared_files_test files_test.c lanelife::files)
  add_c_test(StaticFiles c99_static_files_test files_test.c lanelife::io)
endif()
