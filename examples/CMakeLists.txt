# plugin/ is a project of its own, for authors to copy. Here it is compiled as C++, which it is
# too, so that lanelife needs no second compiler.
add_library(life_plugin MODULE plugin/life_plugin.c)
set_source_files_properties(plugin/life_plugin.c PROPERTIES LANGUAGE CXX)
lanelife_configure_target(life_plugin)
set_target_properties(life_plugin PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY plugin)
target_link_libraries(life_plugin PRIVATE lanelife::plugin)

add_subdirectory(torus_census)
