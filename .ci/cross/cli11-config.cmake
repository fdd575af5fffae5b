# Debian's own file would add /usr/include, with the host's C library in it.
if(NOT TARGET CLI11::CLI11)
  add_library(CLI11::CLI11 INTERFACE IMPORTED)
endif()
