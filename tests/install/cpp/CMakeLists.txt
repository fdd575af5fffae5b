enable_language(CXX)

add_consumers(cpp uses_core.cpp)

if(TARGET lanelife::io)
  add_executable(uses_io uses_io.cpp)
  target_link_libraries(uses_io PRIVATE lanelife::io)
endif()

if(TARGET lanelife::mpi)
  find_package(lanelife 0.1 REQUIRED COMPONENTS mpi)
  # The parent folder imported lanelife::mpi, and must see what it links.
  set_target_properties(MPI::MPI_CXX PROPERTIES IMPORTED_GLOBAL TRUE)
  add_executable(uses_mpi uses_mpi.cpp)
  target_link_libraries(uses_mpi PRIVATE lanelife::mpi)
endif()
