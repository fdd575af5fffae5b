// Stands in for kernels/list.cpp, so that the fuzzer needs no vector kernel.
#include "kernels/list.hpp"

const lanelife::kernel::Kernel& lanelife::kernel::preferred() { return portable; }
