# The headers, the CMake package and lanelife.pc. Libraries and programs install themselves where
# they are defined. No installed file names the prefix, so an installation can be moved.
include(CMakePackageConfigHelpers)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/lanelife TYPE INCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/lanelife)
install(EXPORT lanelife-targets NAMESPACE lanelife:: DESTINATION ${package_folder})
write_basic_package_version_file(${PROJECT_BINARY_DIR}/lanelife-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
configure_file(${CMAKE_CURRENT_LIST_DIR}/lanelife-config.cmake.in
               ${PROJECT_BINARY_DIR}/lanelife-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/lanelife-config.cmake
              ${PROJECT_BINARY_DIR}/lanelife-config-version.cmake
        DESTINATION ${package_folder})

set(pc_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${pc_folder} OUTPUT_VARIABLE pc_prefix)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
           OUTPUT_VARIABLE pc_includedir)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
           OUTPUT_VARIABLE pc_libdir)
list(JOIN lanelife_cxx_runtime " " pc_runtime)
configure_file(${CMAKE_CURRENT_LIST_DIR}/lanelife.pc.in ${PROJECT_BINARY_DIR}/lanelife.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/lanelife.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
