#include <lanelife/version.hpp>

std::string_view lanelife::version() { return LANELIFE_VERSION; }
