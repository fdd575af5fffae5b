lanelife_add_test(io_test
  SOURCES files_test.cpp npy_test.cpp pbm_test.cpp placement_test.cpp rle_test.cpp
          round_trip_test.cpp text_formats_test.cpp
  LIBRARIES lanelife::io)

# The library can do without zlib and libpng, but these tests cannot.
find_package(PNG)
target_sources(io_test PRIVATE gzip_test.cpp macrocell_test.cpp png_test.cpp)
target_link_libraries(io_test PRIVATE PNG::PNG)
