lanelife_add_test(io_test
  SOURCES files_test.cpp npy_test.cpp pbm_test.cpp placement_test.cpp rle_test.cpp
          round_trip_test.cpp text_formats_test.cpp
  LIBRARIES lanelife::io)
