# lanelife_add_kernel_test(TARGET [OPTION...])
#
# Adds the test TARGET.check, which runs `lanelife check --plugin` on that library, with any further
# options. CTest lists it as skipped if no case could run, as on a CPU that lacks its instructions.
function(lanelife_add_kernel_test target)
  if(NOT TARGET ${target})
    message(FATAL_ERROR "lanelife_add_kernel_test: there is no target '${target}'.")
  endif()
  get_target_property(type ${target} TYPE)
  if(NOT type MATCHES "^(MODULE|SHARED)_LIBRARY$")
    message(FATAL_ERROR "lanelife_add_kernel_test: '${target}' must be a MODULE or SHARED library.")
  endif()
  get_property(program GLOBAL PROPERTY lanelife_installed_program)
  if(TARGET lanelife_program)
    set(program $<TARGET_FILE:lanelife_program>)
  elseif(NOT EXISTS "${program}")
    message(FATAL_ERROR "lanelife_add_kernel_test needs the lanelife program. Build lanelife with "
                        "LANELIFE_BUILD_TOOLS=ON.")
  endif()
  add_test(NAME ${target}.check COMMAND ${program} check --plugin $<TARGET_FILE:${target}> ${ARGN})
  set_tests_properties(${target}.check PROPERTIES SKIP_RETURN_CODE 3)
endfunction()
