# The example is C, and valid C++ too, so the project needs no second compiler.
add_library(life_plugin MODULE life_plugin.c)
set_source_files_properties(life_plugin.c PROPERTIES LANGUAGE CXX)
lanelife_configure_target(life_plugin)
set_target_properties(life_plugin PROPERTIES PREFIX "")
target_include_directories(life_plugin PRIVATE ${PROJECT_SOURCE_DIR}/include)
