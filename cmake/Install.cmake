# The headers, the CMake package and the pkg-config files. Libraries and programs install themselves
# where they are defined. No installed file names the prefix, so an installation can be moved.
include(CMakePackageConfigHelpers)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/lanelife TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/NOTICES.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples/plugin/
        DESTINATION ${CMAKE_INSTALL_DATADIR}/lanelife/plugin-template)
install(TARGETS lanelife_plugin EXPORT lanelife-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/lanelife)
install(EXPORT lanelife-targets NAMESPACE lanelife:: DESTINATION ${package_folder})
write_basic_package_version_file(${PROJECT_BINARY_DIR}/lanelife-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
get_property(io_packages GLOBAL PROPERTY lanelife_io_packages)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_BINDIR
           BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/lanelife OUTPUT_VARIABLE programs_from_package)
configure_file(${CMAKE_CURRENT_LIST_DIR}/lanelife-config.cmake.in
               ${PROJECT_BINARY_DIR}/lanelife-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/lanelife-config.cmake
              ${PROJECT_BINARY_DIR}/lanelife-config-version.cmake
              ${CMAKE_CURRENT_LIST_DIR}/KernelTest.cmake
        DESTINATION ${package_folder})

set(pc_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${pc_folder} OUTPUT_VARIABLE pc_prefix)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
           OUTPUT_VARIABLE pc_includedir)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
           OUTPUT_VARIABLE pc_libdir)
list(JOIN lanelife_cxx_runtime " " pc_runtime)
get_property(io_modules GLOBAL PROPERTY lanelife_io_modules)
list(JOIN io_modules " " io_modules)
set(pc_files lanelife.pc)
if(TARGET lanelife_io)
  list(APPEND pc_files lanelife-io.pc lanelife-files.pc)
endif()
foreach(file IN LISTS pc_files)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/${file}.in ${PROJECT_BINARY_DIR}/${file} @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${file} DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()
