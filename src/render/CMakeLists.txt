add_library(lanelife_render STATIC picture.cpp)
lanelife_configure_target(lanelife_render)
target_link_libraries(lanelife_render PUBLIC lanelife::static)
set_target_properties(lanelife_render PROPERTIES POSITION_INDEPENDENT_CODE ON)

# Apart from the rest, so that the Python package needs no giflib.
add_library(lanelife_picture_files STATIC picture_files.cpp)
lanelife_configure_target(lanelife_picture_files)
target_link_libraries(lanelife_picture_files PUBLIC lanelife_render lanelife::io)

# Both are optional, for cross builds.
find_package(PNG 1.6)
if(PNG_FOUND)
  target_compile_definitions(lanelife_picture_files PRIVATE LANELIFE_HAS_LIBPNG)
  target_link_libraries(lanelife_picture_files PRIVATE PNG::PNG)
endif()
find_package(GIF 5.1)
if(GIF_FOUND)
  target_compile_definitions(lanelife_picture_files PRIVATE LANELIFE_HAS_GIFLIB)
  target_link_libraries(lanelife_picture_files PRIVATE GIF::GIF)
endif()
