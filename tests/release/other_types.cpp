// abidiff sees only the types that an exported function reaches. This one reaches the released
// types that no function of the shared library does.
#include <lanelife/io.hpp>
#include <lanelife/lanelife.hpp>
#include <lanelife/verify.hpp>

using namespace lanelife;

extern "C" void other_types(Error, LiveCells, LiveCells::Iterator, io::Pattern, io::Format,
                            io::ReadOptions, io::WriteOptions, verify::Options, verify::Result,
                            verify::Plugin, LanelifePluginDescriptor) {}
