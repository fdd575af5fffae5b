# The page, and lanelife's C functions as one script that works from a file, with no server.
set(functions error_message board_create board_destroy board_fill_soup universe_create
    universe_from_text universe_destroy universe_step universe_population universe_generation
    universe_bounding_box universe_density universe_kernel)
list(TRANSFORM functions PREPEND _lanelife_)
list(JOIN functions , functions)

file(CONFIGURE OUTPUT nothing.cpp CONTENT "")
add_executable(lanelife_web ${CMAKE_CURRENT_BINARY_DIR}/nothing.cpp)
target_link_libraries(lanelife_web PRIVATE lanelife::io)
target_link_options(lanelife_web PRIVATE --no-entry -sMODULARIZE -sEXPORT_NAME=loadLanelife
  -sSINGLE_FILE -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sEXPORTED_FUNCTIONS=_malloc,_free,${functions}
  -sEXPORTED_RUNTIME_METHODS=HEAPU8,getValue,setValue,UTF8ToString,stringToNewUTF8)
set(site ${PROJECT_BINARY_DIR}/web)
set_target_properties(lanelife_web PROPERTIES OUTPUT_NAME lanelife RUNTIME_OUTPUT_DIRECTORY ${site})
file(MAKE_DIRECTORY ${site})
foreach(file index.html page.js ../../NOTICES.md)
  configure_file(${file} ${site}/ COPYONLY)
endforeach()
