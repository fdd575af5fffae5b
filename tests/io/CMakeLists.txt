# The library can do without zlib and libpng, but these tests cannot.
find_package(PNG)

lanelife_add_test(io_test
  SOURCES files_test.cpp large_output_test.cpp placement_test.cpp round_trip_test.cpp
          formats/grid_test.cpp formats/image_test.cpp formats/macrocell_test.cpp
          formats/mcell_test.cpp formats/npy_test.cpp formats/pbm_test.cpp formats/png_test.cpp
          formats/rle_test.cpp formats/text_formats_test.cpp stream/gzip_test.cpp
  LIBRARIES lanelife::io PNG::PNG)
if(WIN32)
  target_sources(io_test PRIVATE windows_files_test.cpp)
elseif(lanelife_tests_linux)
  target_sources(io_test PRIVATE linux_files_test.cpp)
endif()
lanelife_family_sources(io_test tests/support this_system.cpp)
lanelife_unity_build(io_test)
